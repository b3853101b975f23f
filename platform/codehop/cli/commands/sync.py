"""`codehop sync`: the nightly job, and its report."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from codehop.cli.group import fail
from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import embed_option
from codehop.render.text import plain, table

if TYPE_CHECKING:
    from codehop.sync.job import RepositoryResult, Synced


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
@pass_invocation
def sync(run: Invocation, **arguments: Any) -> None:
    """Fetch and index every repository that the TOML file CONFIG lists.

    Run it on several machines at once to divide the work. The status is 1 if any repository failed.
    """
    result = run.graph.sync(**arguments)
    run.answer(result, _report)
    if result["failed"]:
        names = [each["name"] for each in result["repositories"] if each["status"] == "failed"]
        fail(f"could not sync {', '.join(names)}.")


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
