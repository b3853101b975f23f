"""`symbols` and `routes`: paged lists of a project's symbols, by role and kind, and HTTP routes."""

from collections.abc import Sequence

from codehop_queries.db.view import View
from codehop_queries.model import options
from codehop_queries.model.answers import Answer
from codehop_queries.model.schema import LABELS, ROLES, Symbol
from codehop_queries.traversal.symbols import as_symbol

KINDS = tuple(label.kind for label in LABELS.values())
LIMIT = 1000


class ListedSymbol(Symbol):
    roles: list[str]
    is_test: bool


class ListedRoute(Symbol):
    """`inline` is true when a lambda answers it, which is no symbol and so not in `handlers`.
    `cut` is true when the search for it reached a bound, so that it may have further paths and
    handlers."""

    method: str
    path: str
    framework: str
    is_test: bool
    inline: bool
    cut: bool
    handlers: list[Symbol]


class Page(Answer):
    include_tests: bool
    offset: int
    total: int
    truncated: bool


class Symbols(Page):
    nodes: list[ListedSymbol]


class Routes(Page):
    nodes: list[ListedRoute]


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
    window = _window(include_tests or "test" in roles, limit, offset)
    (found,) = view.run("listing/symbols", roles=roles, kinds=kinds, **window)
    nodes = [
        ListedSymbol(**as_symbol(node), roles=node["roles"] or [], is_test=bool(node["is_test"]))
        for node in found["nodes"]
    ]
    return Symbols(**_page(view, window, found["total"]), nodes=nodes)


def routes(view: View, *, include_tests: bool, limit: int, offset: int) -> Routes:
    """`CodeGraph.routes` documents the arguments."""
    window = _window(include_tests, limit, offset)
    (found,) = view.run("listing/routes", **window)
    nodes = [
        ListedRoute(
            **as_symbol(node),
            method=node["method"],
            path=node["path"],
            framework=node["framework"],
            is_test=node["is_test"],
            inline=node["inline"],
            cut=node["cut"],
            handlers=sorted(map(as_symbol, node["handlers"]), key=lambda each: each["id"]),
        )
        for node in found["nodes"]
    ]
    return Routes(**_page(view, window, found["total"]), nodes=nodes)


def _window(include_tests: bool, limit: int, offset: int) -> dict[str, int]:
    # Cypher takes the bounds of a slice as 32 bits, so their sum must fit too.
    return {
        "include_tests": bool(include_tests),
        "limit": options.check_number("limit", limit, 1, 10**9),
        "offset": options.check_number("offset", offset, 0, 10**9),
    }


def _page(view: View, window: dict[str, int], total: int) -> Page:
    return Page(
        **view.answer,
        include_tests=bool(window["include_tests"]),
        offset=window["offset"],
        total=total,
        truncated=total > window["offset"] + window["limit"],
    )
