"""`codehop symbols` and `codehop routes`: list what a project has."""

from collections.abc import Iterator

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import include_tests_option, project_option
from codehop.render.symbols import label, location, provenance
from codehop.render.text import count, table
from codehop_queries.model.schema import ROLES
from codehop_queries.reports.listing import KINDS, LIMIT, ListedRoute, Page, Routes, Symbols

_limit_option = click.option(
    "--limit", type=int, default=LIMIT, show_default=True, help="Rows to list."
)
_offset_option = click.option("--offset", type=int, default=0, help="Rows to pass over first.")


@click.command()
@click.option(
    "--role",
    "roles",
    type=click.Choice(ROLES, case_sensitive=False),
    multiple=True,
    help="List only what has this role; repeat it for any of several.",
)
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(KINDS, case_sensitive=False),
    multiple=True,
    help="List only this kind of node; repeat it for any of several.",
)
@include_tests_option
@_limit_option
@_offset_option
@project_option
@pass_invocation
def symbols(
    run: Invocation,
    roles: tuple[str, ...],
    kinds: tuple[str, ...],
    include_tests: bool,
    limit: int,
    offset: int,
    project: str | None,
) -> None:
    """List symbols by role and kind: models, middleware, tests and so on."""
    result = run.graph.symbols(
        project, roles=roles, kinds=kinds, include_tests=include_tests, limit=limit, offset=offset
    )
    run.answer(result, _symbols_text)


@click.command()
@include_tests_option
@_limit_option
@_offset_option
@project_option
@pass_invocation
def routes(
    run: Invocation, include_tests: bool, limit: int, offset: int, project: str | None
) -> None:
    """List HTTP routes with their full paths and handlers."""
    result = run.graph.routes(project, include_tests=include_tests, limit=limit, offset=offset)
    run.answer(result, _routes_text)


def _symbols_text(answer: Symbols) -> Iterator[str]:
    rows = [(label(n), n["kind"], ", ".join(n["roles"]), location(n)) for n in answer["nodes"]]
    yield from _listed(answer, "symbol", ("symbol", "kind", "roles", "defined at"), rows)


def _routes_text(answer: Routes) -> Iterator[str]:
    rows = [(n["method"], n["path"], _handlers(n), location(n)) for n in answer["nodes"]]
    yield from _listed(answer, "route", ("method", "path", "handler", "declared at"), rows)


def _handlers(route: ListedRoute) -> str:
    """A view's method says enough, unless the view inherits it."""
    ids = [each["id"] for each in route["handlers"]]
    shown = [h for h in route["handlers"] if not any(i.startswith(f"{h['id']}.") for i in ids)]
    names = ", ".join(map(label, shown)) or ("(inline)" if route["inline"] else "")
    return f"{names} (search cut short)".lstrip() if route["cut"] else names or "(not found)"


def _listed(
    page: Page, noun: str, header: tuple[str, ...], rows: list[tuple[str, str, str, str]]
) -> Iterator[str]:
    if rows:
        yield from table(header, rows)
        yield ""
    yield f"{count(page['total'], noun)}. {provenance(page)}"
    if page["truncated"]:
        yield f"Showing {len(rows):,}. For the next, add --offset {page['offset'] + len(rows)}."
    if not page["include_tests"]:
        yield "Test code is left out. Add --include-tests to list it too."
