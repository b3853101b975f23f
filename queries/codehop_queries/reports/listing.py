"""`symbols` and `routes`: paged lists of a project's symbols, by role and kind, and HTTP routes."""

from collections.abc import Sequence

from codehop_queries.db.database import Row
from codehop_queries.db.frameworks import unread_framework_notes
from codehop_queries.db.view import View
from codehop_queries.model import options
from codehop_queries.model.answers import Answer
from codehop_queries.model.runtime import Runtimes
from codehop_queries.model.schema import LABELS, ROLES, Symbol
from codehop_queries.traversal.symbols import as_shape, as_symbol

KINDS = tuple(label.kind for label in LABELS.values())
LIMIT = 1000


class ListedSymbol(Symbol):
    roles: list[str]
    is_test: bool


class ListedRoute(Symbol):
    """`inline` is true when a lambda answers it, which is no symbol and so not in `handlers`.
    `cut` is true when the search for it reached a bound, so that it may have further paths and
    handlers. `runs`, `authenticated_by` and `may_authenticate` are as on the node, and None in a
    graph that an earlier release stored."""

    method: str
    path: str
    framework: str
    is_test: bool
    inline: bool
    cut: bool
    handlers: list[Symbol]
    runs: list[str] | None
    authenticated_by: list[str] | None
    may_authenticate: list[str] | None


class Page(Answer):
    include_tests: bool
    offset: int
    total: int
    truncated: bool


class Symbols(Page):
    nodes: list[ListedSymbol]


class Routes(Page):
    nodes: list[ListedRoute]
    notes: list[str]


def symbols(
    view: View,
    *,
    roles: str | Sequence[str],
    kinds: str | Sequence[str],
    include_tests: bool,
    limit: int,
    offset: int,
) -> Symbols:
    """`CodeGraph.symbols` documents the arguments."""
    roles = [options.check_choice("role", each, ROLES) for each in options.as_list(roles)]
    kinds = [options.check_choice("kind", each, KINDS) for each in options.as_list(kinds)]
    include_tests = include_tests or "test" in roles
    page, rows = _page(view, "symbols", include_tests, limit, offset, roles=roles, kinds=kinds)
    nodes = [
        ListedSymbol(**as_symbol(row), roles=row["roles"] or [], is_test=bool(row["is_test"]))
        for row in rows
    ]
    return Symbols(**page, nodes=nodes)


def routes(
    view: View, *, runtimes: Runtimes, include_tests: bool, limit: int, offset: int
) -> Routes:
    """`CodeGraph.routes` documents the arguments."""
    page, rows = _page(view, "routes", include_tests, limit, offset)
    for row in rows:
        row["handlers"] = sorted(map(as_symbol, row["handlers"]), key=lambda each: each["id"])
    nodes = [as_shape(ListedRoute, row) for row in rows]
    return Routes(**page, nodes=nodes, notes=unread_framework_notes(view, runtimes))


def _page(
    view: View, listing: str, include_tests: bool, limit: int, offset: int, **filters: object
) -> tuple[Page, list[Row]]:
    """Run a statement of `cypher/listing/`, for the page's figures and its nodes."""
    # Cypher takes the bounds of a slice as 32 bits, so their sum must fit too.
    options.check_number("limit", limit, 1, 10**9)
    options.check_number("offset", offset, 0, 10**9)
    asked = {"include_tests": bool(include_tests), "limit": limit, "offset": offset, **filters}
    (found,) = view.run(f"listing/{listing}", **asked)
    page = Page(
        **view.answer,
        include_tests=bool(include_tests),
        offset=offset,
        total=found["total"],
        truncated=found["total"] > offset + limit,
    )
    return page, found["nodes"]
