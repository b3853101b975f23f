"""`codehop index`: progress by stage, then a summary and a command to try."""

from __future__ import annotations

import gc
import shlex
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import click

from codehop.cli.commands.search import embedding_summary
from codehop.cli.group import FAILED
from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.progress import show_progress
from codehop.render.text import bold, count, dim, plain

if TYPE_CHECKING:
    from codehop.indexing.result import Calls, CutSearch, FileProblems, IndexResult, SkippedFile
    from codehop_queries.errors import CodehopError

_EXAMPLES = 3
_REASONS = 10


@click.command()
@click.argument("path", default=".")
@click.option("--project", metavar="NAME", help="The project's name. Default: the folder's name.")
@click.option(
    "--embed/--no-embed",
    default=None,
    help="Whether to make vectors for search once the graph is ready. Default: yes.",
)
@click.option("--watch", is_flag=True, help="Keep the graph up to date until interrupted.")
@click.option(
    "--force",
    is_flag=True,
    help="Allow it to empty the project, or to replace one that was made from another repository.",
)
@click.option("--rebuild", is_flag=True, help="Make and write the whole graph, whatever is stored.")
@pass_invocation
def index(
    run: Invocation,
    path: str,
    project: str | None,
    embed: bool | None,
    watch: bool,
    force: bool,
    rebuild: bool,
) -> None:
    """Index the folder PATH, or bring its graph up to date."""
    from codehop.indexing.result import shortfall, with_vectors

    if watch:
        _watch(
            run, partial(run.graph.watch, path, project, embed=embed, force=force, rebuild=rebuild)
        )
        return
    with show_progress() as progress, _never_collected():
        result = run.graph.index(
            path, project, embed=False, force=force, rebuild=rebuild, progress=progress
        )
    _warn(result["warnings"])
    if not run.as_json:
        run.print(_summary(result, run.overrides))  # the graph can be used from now on
    if run.settings.embed if embed is None else embed:
        warned = len(result["warnings"])
        with show_progress() as progress:
            result = with_vectors(result, partial(run.graph.embed, progress=progress))
        _warn(result["warnings"][warned:])
    run.answer(result, _embedding)
    if message := shortfall(result):
        click.echo(f"Error: {plain(message)}", err=True)
        click.get_current_context().exit(FAILED)


@contextmanager
def _never_collected() -> Iterator[None]:
    """The process is about to end, so a pass over the resolver's dead objects would be wasted."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _watch(run: Invocation, watch: Callable[..., Iterator[IndexResult]]) -> None:
    from codehop.indexing.result import shortfall

    with show_progress() as progress:
        results = watch(on_error=_not_updated, progress=progress)
        first = next(results)
    _warn([*first["warnings"], shortfall(first)])
    run.answer(first, lambda result: _summary(result, run.overrides))
    click.echo("Watching for changes. Ctrl-C stops.", err=True)
    for result in results:
        _warn([warning for warning in result["warnings"] if warning not in first["warnings"]])
        _warn([shortfall(result)])
        run.answer(result, _update)


def _not_updated(error: CodehopError) -> None:
    _warn([f"The graph was not updated. {error}"])


def _update(result: IndexResult) -> Iterator[str]:
    broken = len(result["syntax_problems"])
    yield (
        f"{dim(time.strftime('%H:%M:%S'))} Updated {plain(result['project'])}{_revision(result)}: "
        f"{count(result['changed_files'], 'file')} changed"
        + (f", {count(broken, 'file')} with syntax errors" if broken else "")
    )


def _warn(warnings: Iterable[str | None]) -> None:
    for warning in filter(None, warnings):
        click.echo(f"Warning: {plain(warning)}", err=True)


def _embedding(result: IndexResult) -> Iterator[str]:
    if result["embedding"] and result["embedding"]["stored"]:
        yield from embedding_summary(result["embedding"])


def _summary(result: IndexResult, connection: dict[str, str]) -> Iterator[str]:
    yield f"Indexed {bold(plain(result['project']))}{_revision(result)}"
    yield (
        f"  {count(result['files'], 'file')} ({result['changed_files']:,} changed), "
        f"{count(result['symbols'], 'symbol')}, {count(result['edges'], 'edge')}"
    )
    yield f"  {_calls(result['calls'])}"
    if masked := result["masked_secrets"]:
        yield f"  {count(masked, 'secret')} masked"
    yield from _skipped(result["skipped"])
    yield from _problems(result["syntax_problems"])
    yield from _cuts(result["cuts"])
    if symbol := result["most_called"]:
        yield ""
        yield f"Try: {bold(_trace_command(symbol, result['project'], connection))}"


def _revision(result: IndexResult) -> str:
    if result["commit"] is None:
        return ""
    return f" at {result['commit'][:12]}" + (", with uncommitted changes" * result["dirty"])


def _calls(calls: Calls) -> str:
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
        yield f"  {plain(reason)}: {', '.join(map(plain, files[:_EXAMPLES]))}{_more(len(files))}"
    if len(skipped) > sum(len(files[:_EXAMPLES]) for _, files in shown):
        yield dim("  --json lists them all.")


def _problems(files: list[FileProblems]) -> Iterator[str]:
    if not files:
        return
    yield f"\nSyntax errors in {count(len(files), 'file')}, indexed as far as possible:"
    for entry in files[:_EXAMPLES]:
        yield f"  {plain(entry['file'])}: {plain(entry['problems'][0])}"
    if len(files) > _EXAMPLES:
        yield dim("  --json lists them all.")


def _cuts(cuts: list[CutSearch]) -> Iterator[str]:
    if not cuts:
        return
    yield f"\nA search ran out of steps in {count(len(cuts), 'place')}, so edges may be missing:"
    for cut in cuts[:_EXAMPLES]:
        yield f"  {plain(cut['file'])}:{cut['line']}: {cut['sought']}"
    if len(cuts) > _EXAMPLES:
        yield dim("  --json lists them all.")


def _more(total: int) -> str:
    return f" and {total - _EXAMPLES:,} more" if total > _EXAMPLES else ""


def _trace_command(symbol: str, project: str, connection: dict[str, str]) -> str:
    options = ["--direction", "inbound", "--project", project]
    for name, value in connection.items():
        if name != "neo4j_password":
            options += ["--" + name.replace("_", "-"), value]
    words = [*options, "--", symbol] if symbol.startswith("-") else [symbol, *options]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return plain(join(["codehop", "trace", *words]))
