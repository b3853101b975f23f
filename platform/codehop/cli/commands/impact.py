"""`codehop impact`: what a change may break, and the tests to run."""

import gc
import os
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from codehop.cli.browsing import browser_option, draw
from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import choice_option, project_option
from codehop.render.impact import caveats, impact_text
from codehop.render.impact_markdown import impact_markdown
from codehop.render.symbols import provenance
from codehop.render.text import plain
from codehop_ingest.ecosystems.runtimes import RUNNERS
from codehop_queries.impact.answers import Impact
from codehop_queries.impact.commands import in_folder
from codehop_queries.model import options
from codehop_queries.model.garbage_collection import collector_paused

READABLE_LIMIT = 20


@click.command()
@click.argument("symbols", nargs=-1, metavar="[SYMBOL]...")
@click.option("--diff", metavar="REV", help="The working tree against its merge base with REV.")
@click.option(
    "--patch", type=click.File("rb"), metavar="FILE", help="A unified diff; `-` is standard input."
)
@click.option(
    "--checkout",
    metavar="FOLDER",
    help="The project's folder. Default: in the current checkout, or in none the indexed one.",
)
@click.option("--depth", type=int, help="The most hops to go. 1 lists all the places to edit.")
@click.option("--tests-only", is_flag=True, help="Print only ids for the test runner, one a line.")
@click.option("--commands", is_flag=True, help="Print only shell commands that run the tests.")
@click.option("--certain-only", is_flag=True, help="With --tests-only, leave out possible tests.")
@click.option(
    "--runner",
    type=click.Choice(list(RUNNERS), case_sensitive=False),
    help="With --tests-only, only this runner's tests. `jest` serves vitest too.",
)
@click.option(
    "--limit",
    type=int,
    help=f"Rows in each list. Default: {READABLE_LIMIT}, or {options.TRACE_LIMIT} with --json or "
    "--depth 1. With --json it bounds only the affected symbols and the mentions.",
)
@choice_option(
    "--format",
    "output_format",
    of=["text", "markdown"],
    help="Text for a terminal, or Markdown for a pull request's comment.",
)
@browser_option
@project_option
@pass_invocation
def impact(
    run: Invocation,
    patch: BinaryIO | None,
    tests_only: bool,
    commands: bool,
    certain_only: bool,
    runner: str | None,
    limit: int | None,
    output_format: str,
    in_browser: bool,
    **arguments: Any,
) -> None:
    """Show what a change may break: symbols, routes, and the tests to run.

    The change is some SYMBOLs or files, a comparison with a revision, or a patch.
    """
    if (certain_only or runner) and not tests_only:
        raise click.UsageError("--certain-only and --runner go with --tests-only.")
    if commands and tests_only:
        raise click.UsageError("Give --commands or --tests-only, not both.")
    if limit is None:
        limit = options.TRACE_LIMIT if run.as_json or arguments["depth"] == 1 else READABLE_LIMIT
    with collector_paused():
        arguments |= {"patch": patch.read() if patch else None, "commands": commands or run.as_json}
        result = run.graph.impact(limit=limit, **arguments)
        gc.freeze()  # The process is about to end, and collecting a large outline takes long.
    if (tests_only or commands) and not run.as_json:
        lines = _commands(result) if commands else _runner_lines(result, certain_only, runner)
        run.print(lines if commands else map(plain, lines))
        version = [provenance(result)] if {"stale", "synced_at"} & result.keys() else []
        for caveat in (*version, *caveats(result), *_tests_elsewhere(result)):
            click.echo(plain(caveat), err=True)
        if result["widened"] and not (result["tests"] or result["possible_tests"]):
            raise click.ClickException(
                "Any test may be affected, and codehop knows none. Run the whole suite."
            )
    else:
        render = impact_markdown if output_format == "markdown" else impact_text
        run.answer(result, lambda answer: render(answer, limit))
    if in_browser:
        affected = [*result["nodes"], *result["routes"], *result["tests"]]
        affected.sort(key=lambda each: each["hop"])
        draw(run, result["project"], [*result["changed"], *affected])


def _commands(result: Impact) -> list[str]:
    """They lead from the current folder to the checkout that was read."""
    folder = os.path.relpath(result["checkout"]) if result["checkout"] else ""
    return [in_folder(folder, each) for each in result["commands"]]


def _tests_elsewhere(result: Impact) -> Iterator[str]:
    """A runner in this project's folder could take another project's id for one of its own."""
    projects = {test["project"] for test in (*result["tests"], *result["possible_tests"])}
    if others := sorted(projects - {result["project"]}):
        yield f"Tests in {', '.join(others)} are affected too. --json lists them."


def _runner_lines(result: Impact, certain_only: bool, runner: str | None) -> list[str]:
    """Each id once, in the order of the files."""
    tests = result["tests"] + ([] if certain_only else result["possible_tests"])
    tests = [test for test in tests if test["project"] == result["project"]]
    tests = [test for test in tests if runner in (None, test["runner"])]
    tests.sort(key=lambda test: (test["file"], test["line"]))
    ids = list(dict.fromkeys(each for test in tests for each in test["runner_ids"]))
    for known in RUNNERS.values():
        ids = known.merge(ids)
    return ids
