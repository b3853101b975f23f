"""`codehop overview`: a project at a glance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import (
    include_generated_option,
    include_tests_option,
    limit_option,
    project_option,
)
from codehop.render.symbols import generated_note, label, location, provenance
from codehop.render.text import bold, count, plain, table
from codehop_queries.errors import list_some
from codehop_queries.model import options

if TYPE_CHECKING:
    from codehop_queries.reports.overview import Overview, Package, Resolution

_NAMES_SHOWN = 4


@click.command()
@click.option("--depth", type=int, help="Merge the folders below this depth into one package.")
@include_tests_option
@include_generated_option
@limit_option(options.OVERVIEW_LIMIT, "Rows of each list.")
@project_option
@pass_invocation
def overview(run: Invocation, **arguments: Any) -> None:
    """Show a project's packages, central symbols and entry points, and how much was resolved."""
    run.answer(run.graph.overview(**arguments), _text)


def _text(answer: Overview) -> Iterator[str]:
    totals = answer["totals"]
    yield provenance(answer)
    for size in answer["languages"]:
        amounts = count(size["files"], "file"), count(size["lines"], "line")
        yield f"{size['name']}: {', '.join(amounts)}, {count(size['symbols'], 'symbol')}"
    yield f"tests: {count(answer['test_files'], 'file')}"
    packages = [
        (each["name"], f"{each['files']:,}", f"{each['lines']:,}", _dependencies(each))
        for each in answer["packages"]
    ]
    header = ("folder", "files", "lines", "imports from")
    yield from _section("Packages", header, packages, totals["packages"])
    outside = [(each["name"], f"{each['files']:,}") for each in answer["outside_packages"]]
    header_of_outside = ("package", "importing files")
    yield from _section("Outside packages", header_of_outside, outside, totals["outside_packages"])
    for title, symbols, total in (
        ("Most central", answer["central"], 0),
        ("Entry points", answer["entry_points"], totals["entry_points"]),
        ("Routes", answer["routes"], totals["routes"]),
    ):
        rows = [(label(each), location(each)) for each in symbols]
        yield from _section(title, ("name", "defined at"), rows, total)
    yield ""
    yield from _resolution(answer["resolution"])
    yield from answer["notes"]
    yield from generated_note(answer["generated_left_out"], "Add --include-generated")
    if answer["truncated"]:
        yield "For longer lists, raise --limit."


def _section(
    title: str, header: Sequence[str], rows: Sequence[Sequence[str]], total: int
) -> Iterator[str]:
    if rows:
        yield ""
        yield bold(f"{title} ({len(rows):,} of {total:,})" if total > len(rows) else title)
        yield from table(header, rows)


def _dependencies(package: Package) -> str:
    names = [each["name"] for each in package["depends_on"]]
    return list_some(names, _NAMES_SHOWN) + (" (in a cycle)" if package["in_cycle"] else "")


def _resolution(calls: Resolution) -> Iterator[str]:
    if calls["share"] is not None:
        yield (
            f"Calls: {calls['share']:.1%} bound ({calls['resolved']:,} in the project, "
            f"{calls['external']:,} outside it), {calls['unresolved']:,} unresolved."
        )
    if names := [each["name"] for each in calls["most_unresolved"][:_NAMES_SHOWN]]:
        yield plain(f"Most often unresolved: {', '.join(names)}.")
    yield (
        f"Skipped files and folders: {calls['skipped']:,}. "
        f"Files with syntax errors: {calls['syntax_problems']:,}."
    )
