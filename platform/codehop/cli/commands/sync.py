"""`codehop sync`: the job, run once or kept running, and its reports."""

from __future__ import annotations

import json
import signal
import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import click

from codehop.cli.group import fail
from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import embed_option
from codehop.durations import seconds_in
from codehop.render.text import count, plain, table
from codehop_queries.errors import RequestError

if TYPE_CHECKING:
    from codehop.sync.job import RepositoryResult, Synced

_HOST = "127.0.0.1"
_PORT = 8766
_INTERVAL = "1h"


@click.command()
@click.argument("config")
@click.option(
    "--force",
    is_flag=True,
    help="Let an update empty a project, or replace one that was made from another repository.",
)
@embed_option
@click.option(
    "--lease-seconds",
    type=float,
    default=60,
    show_default=True,
    metavar="N",
    help="How long after this worker dies another may take over its repository.",
)
@click.option(
    "--interval",
    metavar="TIME",
    help=f"Stay running, and look at each repository this often, such as 5m. With --webhook, "
    f"{_INTERVAL} by default.",
)
@click.option(
    "--webhook",
    is_flag=True,
    help="Stay running, and sync a repository when GitHub or GitLab reports a push to it. "
    "It needs CODEHOP_WEBHOOK_SECRET.",
)
@click.option("--host", help=f"The address to listen on for webhooks, {_HOST} by default.")
@click.option(
    "--port", type=click.IntRange(0, 65_535), help=f"{_PORT} by default; 0 takes any free port."
)
@pass_invocation
def sync(
    run: Invocation,
    interval: str | None,
    webhook: bool,
    host: str | None,
    port: int | None,
    **arguments: Any,
) -> None:
    """Fetch and index every repository that the TOML file CONFIG lists.

    Run it on several machines at once to divide the work. The status is 1 if any repository failed.
    With --interval or --webhook it goes on after a failure, and prints a line for each result.
    """
    if not webhook and (host, port) != (None, None):
        raise RequestError("--host and --port apply to webhooks, so add --webhook.")
    if webhook or interval is not None:
        if (seconds := seconds_in(_INTERVAL if interval is None else interval)) is None:
            raise RequestError("--interval takes a length of time, such as 30s, 5m or 1h.")
        address = (host or _HOST, _PORT if port is None else port) if webhook else None
        _keep_running(run, interval=seconds, webhook=address, **arguments)
        return
    result = run.graph.sync(**arguments)
    run.answer(result, _report)
    if result["failed"]:
        names = [each["name"] for each in result["repositories"] if each["status"] == "failed"]
        fail(f"could not sync {', '.join(names)}.")


def _keep_running(run: Invocation, **arguments: Any) -> None:
    """As text, a repository that is still unchanged is not reported again."""

    def announce(url: str) -> None:
        run.print([json.dumps({"url": url}) if run.as_json else f"Taking webhooks at {url}"])

    # Unwinding gives the lease up, so that no other worker has to wait it out.
    handler = signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGTERM, handler))
    current: set[str] = set()
    with closing(run.graph.keep_synced(on_listening=announce, **arguments)) as outcomes:
        for outcome in outcomes:
            if run.as_json or outcome["status"] != "unchanged" or outcome["name"] not in current:
                run.answer(outcome, _log_lines)
            (current.discard if outcome["status"] == "failed" else current.add)(outcome["name"])


def _log_lines(outcome: RepositoryResult) -> Iterator[str]:
    start = f"{datetime.now(UTC).isoformat(timespec='seconds')} {outcome['name']}"
    index = outcome["index"]
    if outcome["error"] or index is None:
        yield plain(f"{start} failed: {outcome['error']}")
    else:
        commit = f" at {index['commit'][:12]}" if index["commit"] else ""
        changed = f"{count(index['changed_files'], 'file')} changed, {outcome['seconds']:.1f} s"
        yield plain(f"{start} {outcome['status']}{commit} ({changed})")
    for warning in index["warnings"] if index else ():
        yield plain(f"{start}: {warning}")


def _report(result: Synced) -> Iterator[str]:
    header = ("project", "status", "commit", "files", "changed", "seconds")
    yield from table(header, [_row(outcome) for outcome in result["repositories"]])
    yield ""
    for outcome in result["repositories"]:
        if outcome["error"]:
            yield f"{plain(outcome['name'])} failed: {plain(outcome['error'])}"
        for warning in outcome["index"]["warnings"] if outcome["index"] else ():
            yield f"{plain(outcome['name'])}: {plain(warning)}"
    yield (
        f"{result['updated']:,} updated, {result['unchanged']:,} unchanged, "
        f"{result['failed']:,} failed."
    )


def _row(outcome: RepositoryResult) -> list[str]:
    figures = ["-"] * 3
    if index := outcome["index"]:
        commit = (index["commit"] or "-")[:12]
        figures = [commit, f"{index['files']:,}", f"{index['changed_files']:,}"]
    return [outcome["name"], outcome["status"], *figures, f"{outcome['seconds']:.1f}"]
