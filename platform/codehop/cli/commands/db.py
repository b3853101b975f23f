"""`codehop db`: start, stop, inspect and back up codehop's own Neo4j."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.render.text import plain

if TYPE_CHECKING:
    from codehop.server import LocalServer
    from codehop.server.backups import Restored


@click.group()
def db() -> None:
    """Manage codehop's own Neo4j, which other commands start when they need it."""


@db.command()
@pass_invocation
def start(run: Invocation) -> None:
    """Start the local Neo4j, downloading it on first use. It then stays up even when idle."""
    _server(run).start(run.progress)
    run.answer(_report(run), _render)


@db.command()
@pass_invocation
def stop(run: Invocation) -> None:
    """Stop the local Neo4j. The graph is kept."""
    was_running = _server(run).stop(run.progress)
    words = "Stopped the local Neo4j." if was_running else "The local Neo4j was not running."
    run.answer({**_report(run), "was_running": was_running}, lambda _: [words])


@db.command()
@pass_invocation
def status(run: Invocation) -> None:
    """Say whether the local Neo4j runs, where its Browser is, and how to log in."""
    run.answer(_report(run), _render)


@db.command()
@click.argument("file", type=click.Path(path_type=Path))
@pass_invocation
def backup(run: Invocation, file: Path) -> None:
    """Write the local graph, with all its projects, to a new FILE.

    The server is stopped meanwhile, and started again if it was running.
    """
    from codehop.server.backups import back_up

    done = back_up(run.settings, file.absolute(), run.progress)
    run.answer(done, lambda _: [f"Wrote {plain(done['file'])} ({done['bytes'] / 1e6:,.1f} MB)."])


@db.command()
@click.argument("file", type=click.Path(path_type=Path))
@pass_invocation
def restore(run: Invocation, file: Path) -> None:
    """Replace the local graph with the backup in FILE. The old data is set aside, not deleted."""
    from codehop.server import backups

    done = backups.restore(run.settings, file.absolute(), run.progress)
    run.answer(done, _render_restore)


def _server(run: Invocation) -> LocalServer:
    from codehop.server import LocalServer

    return LocalServer(run.settings)


def _report(run: Invocation) -> dict[str, Any]:
    found = _server(run).status()
    return {
        "running": found.state == "running",
        **asdict(found),
        "configured_uri": run.settings.neo4j_uri,
    }


def _render(report: dict[str, Any]) -> Iterator[str]:
    rows = {"Data": report["home"], "Log": report["log"]}
    if report["state"] == "stopped":
        yield "The local Neo4j is stopped. `codehop db start` starts it."
    else:
        yield f"The local Neo4j is {report['state']} (pid {report['pid']})."
        login = f"as {report['user']}, with the password in {report['password_file']}"
        rows = {"Browser": report["browser"], "Log in": login, "Bolt": report["uri"], **rows}
    for label, value in rows.items():
        if value is not None:
            yield f"  {label:<8} {plain(value)}"
    if seconds := report["idle_timeout"]:
        yield f"It stops after {seconds / 60:.4g} idle minutes, unless you run `codehop db start`."
    if report["configured_uri"]:
        yield f"CODEHOP_NEO4J_URI is set, so other commands use {plain(report['configured_uri'])}."


def _render_restore(done: Restored) -> Iterator[str]:
    yield f"Restored {plain(', '.join(done['projects']) or 'a graph with no project')}."
    if done["previous_data"]:
        yield f"The data from before is in {plain(done['previous_data'])}. Delete it when sure."
