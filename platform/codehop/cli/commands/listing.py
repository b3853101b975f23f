"""`codehop symbols` and `codehop routes`: list what a project has."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import filter_option, include_tests_option, limit_option, project_option
from codehop.render.routes import also_runs, authentication, common_note, run_by_all
from codehop.render.symbols import label, location, provenance
from codehop.render.text import count, plain, table
from codehop_queries.model.schema import ROLES
from codehop_queries.reports.listing import KINDS, LIMIT, ListedRoute, Page, Routes, Symbols

_offset_option = click.option("--offset", type=int, default=0, help="Rows to pass over first.")


@click.command()
@filter_option("--role", ROLES, "List only what has this role")
@filter_option("--kind", KINDS, "List only this kind of node")
@include_tests_option
@limit_option(LIMIT, "Rows to list.")
@_offset_option
@project_option
@pass_invocation
def symbols(run: Invocation, **arguments: Any) -> None:
    """List symbols by role and kind: models, middleware, tests and so on."""
    run.answer(run.graph.symbols(**arguments), _symbols_text)


@click.command()
@include_tests_option
@limit_option(LIMIT, "Rows to list.")
@_offset_option
@project_option
@pass_invocation
def routes(run: Invocation, **arguments: Any) -> None:
    """List HTTP routes with their full paths, handlers and authentication."""
    run.answer(run.graph.routes(**arguments), _routes_text)


def _symbols_text(answer: Symbols) -> Iterator[str]:
    rows = [(label(n), n["kind"], ", ".join(n["roles"]), location(n)) for n in answer["nodes"]]
    yield from _listed(answer, "symbol", ("symbol", "kind", "roles", "defined at"), rows)


def _routes_text(answer: Routes) -> Iterator[str]:
    common = run_by_all(answer["nodes"])
    header = ("method", "path", "handler", "declared at", "authentication", "also runs")
    rows = [
        (n["method"], n["path"], _handlers(n), location(n), authentication(n), also_runs(n, common))
        for n in answer["nodes"]
    ]
    yield from _listed(answer, "route", header, rows)
    if common:
        yield plain(common_note(common))
    yield from answer["notes"]


def _handlers(route: ListedRoute) -> str:
    """A view's method says enough, unless the view inherits it."""
    ids = [each["id"] for each in route["handlers"]]
    shown = [h for h in route["handlers"] if not any(i.startswith(f"{h['id']}.") for i in ids)]
    names = ", ".join(map(label, shown)) or ("(inline)" if route["inline"] else "")
    return f"{names} (search cut short)".lstrip() if route["cut"] else names or "(not found)"


def _listed(
    page: Page, noun: str, header: tuple[str, ...], rows: Sequence[tuple[str, ...]]
) -> Iterator[str]:
    if rows:
        yield from table(header, rows)
        yield ""
    yield f"{count(page['total'], noun)}. {provenance(page)}"
    if page["truncated"]:
        yield f"Showing {len(rows):,}. For the next, add --offset {page['offset'] + len(rows)}."
    if not page["include_tests"]:
        yield "Test code is left out. Add --include-tests to list it too."
