"""`codehop index`: progress by stage, then a summary and a command to try."""

import gc
import shlex
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import click

from codehop.cli.commands.search import embedding_summary
from codehop.cli.group import fail, warn
from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import embed_option
from codehop.cli.progress import show_progress
from codehop.indexing.result import (
    CallTotals,
    IndexResult,
    SkippedFile,
    failure_message,
    with_vectors,
)
from codehop.render.text import bold, count, dim, plain
from codehop_queries.errors import list_some

_EXAMPLES = 3
_REASONS = 10


@click.command()
@click.argument("path", default=".")
@click.option("--project", metavar="NAME", help="The project's name. Default: the folder's name.")
@embed_option
@click.option("--watch", is_flag=True, help="Keep the graph up to date until interrupted.")
@click.option(
    "--force",
    is_flag=True,
    help="Allow it to empty the project, or to replace the team's or another repository's.",
)
@click.option("--rebuild", is_flag=True, help="Make and write the whole graph, whatever is stored.")
@click.option("--why", is_flag=True, help="Say why each file was resolved again.")
@pass_invocation
def index(run: Invocation, embed: bool | None, watch: bool, why: bool, **arguments: Any) -> None:
    """Index the folder PATH, or bring its graph up to date.

    In a checkout of a project that `sync` keeps, it makes or updates this branch's view.
    """
    if watch:
        _watch(run, partial(run.graph.watch, embed=embed, **arguments), why)
        return
    with show_progress() as progress, _never_collected():
        result = run.graph.index(embed=False, progress=progress, **arguments)
    warn(result["warnings"])
    if not run.as_json:
        run.print(_summary(result, run.overrides, why))  # the graph can be used from now on
    if run.settings.embed if embed is None else embed:
        warned = len(result["warnings"])
        with show_progress() as progress:
            result = with_vectors(result, partial(run.graph.embed, progress=progress))
        warn(result["warnings"][warned:])
    run.answer(result, _embedding)
    if message := failure_message(result):
        fail(message)


@contextmanager
def _never_collected() -> Iterator[None]:
    """The process is about to end, so a pass over the resolver's dead objects would be wasted."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _watch(run: Invocation, watch: Callable[..., Iterator[IndexResult]], why: bool) -> None:
    with show_progress() as progress:
        results = watch(
            on_error=lambda error: warn([f"The graph was not updated. {error}"]), progress=progress
        )
        first = next(results)
    warn([*first["warnings"], failure_message(first)])
    run.answer(first, lambda result: _summary(result, run.overrides, why))
    click.echo("Watching for changes. Ctrl-C stops.", err=True)
    for result in results:
        warn([warning for warning in result["warnings"] if warning not in first["warnings"]])
        warn([failure_message(result)])
        run.answer(result, partial(_update, why=why))


def _update(result: IndexResult, why: bool) -> Iterator[str]:
    broken = len(result["syntax_problems"])
    yield (
        f"{dim(time.strftime('%H:%M:%S'))} Updated {plain(result['project'])}{_revision(result)}: "
        f"{count(result['changed_files'], 'file')} changed, {result['resolved_files']:,} resolved"
        + (f", {count(broken, 'file')} with syntax errors" if broken else "")
    )
    yield from _reasons(result) if why else ()


def _reasons(result: IndexResult) -> Iterator[str]:
    for each in result["why_resolved"]:
        if not each["files"]:
            yield f"  All files were resolved, because {plain(each['reason'])}."
        yield from (f"  {plain(file)}: {dim(plain(each['reason']))}" for file in each["files"])


def _embedding(result: IndexResult) -> Iterator[str]:
    if result["embedding"] and result["embedding"]["stored"]:
        yield from embedding_summary(result["embedding"])


def _summary(result: IndexResult, connection: dict[str, str], why: bool) -> Iterator[str]:
    yield f"Indexed {bold(plain(result['project']))}{_revision(result)}"
    if base := result.get("view_of"):
        yield plain(f"  This is your view of the team's project {base}, which is unchanged.")
    yield (
        f"  {count(result['files'], 'file')} ({result['changed_files']:,} changed), "
        f"{count(result['symbols'], 'symbol')}, {count(result['edges'], 'edge')}"
    )
    if result["resolved_files"] and result["parsed_files"] < result["files"]:
        yield f"  {count(result['resolved_files'], 'file')} resolved again"
    yield from _reasons(result) if why else ()
    yield f"  {_calls(result['calls'])}"
    if masked := result["masked_secrets"]:
        yield f"  {count(masked, 'secret')} masked"
    yield from _skipped(result["skipped"])
    if files := result["syntax_problems"]:
        yield f"\nSyntax errors in {count(len(files), 'file')}, indexed as far as possible:"
        yield from _examples([f"{each['file']}: {each['problems'][0]}" for each in files])
    if cuts := result["cuts"]:
        places = count(len(cuts), "place")
        yield f"\nA search ran out of steps in {places}, so edges may be missing:"
        yield from _examples([f"{cut['file']}:{cut['line']}: {cut['sought']}" for cut in cuts])
    if symbol := result["most_called"]:
        yield ""
        yield f"Try: {bold(_trace_command(symbol, result['project'], connection))}"


def _revision(result: IndexResult) -> str:
    if result["commit"] is None:
        return ""
    return f" at {result['commit'][:12]}" + (", with uncommitted changes" * result["dirty"])


def _calls(calls: CallTotals) -> str:
    known = calls["resolved"] + calls["external"]
    total = known + calls["unresolved"]
    if not total:
        return "No calls"
    # Rounded down, so that 100% means all.
    return (
        f"{100 * known // total}% of {count(total, 'call')} resolved: {calls['resolved']:,} in the "
        f"project, {calls['external']:,} outside it, {calls['unresolved']:,} unresolved"
    )


def _skipped(skipped: list[SkippedFile]) -> Iterator[str]:
    if not skipped:
        return
    by_reason: dict[str, list[str]] = defaultdict(list)
    for entry in skipped:
        by_reason[entry["reason"]].append(entry["file"])
    # The rarest come first: one unreadable file matters more than a hundred ignored ones.
    shown = sorted(by_reason.items(), key=lambda pair: len(pair[1]))[:_REASONS]
    yield f"\nSkipped {len(skipped):,}:"
    for reason, files in shown:
        yield plain(f"  {reason}: {list_some(files, _EXAMPLES)}")
    if len(skipped) > sum(len(files[:_EXAMPLES]) for _, files in shown):
        yield dim("  --json lists them all.")


def _examples(lines: list[str]) -> Iterator[str]:
    yield from (f"  {plain(line)}" for line in lines[:_EXAMPLES])
    if len(lines) > _EXAMPLES:
        yield dim("  --json lists them all.")


def _trace_command(symbol: str, project: str, connection: dict[str, str]) -> str:
    options = ["--direction", "inbound", "--project", project]
    for name, value in connection.items():
        if name != "neo4j_password":
            options += ["--" + name.replace("_", "-"), value]
    words = [*options, "--", symbol] if symbol.startswith("-") else [symbol, *options]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return plain(join(["codehop", "trace", *words]))
