"""Finds a symbol that may lie in a linked project."""

import re
from contextlib import suppress

from codehop_queries.db.guard import View
from codehop_queries.errors import RequestError
from codehop_queries.model.options import check_name
from codehop_queries.traversal.lookup import Found, find
from codehop_queries.traversal.symbols import UnknownSymbol

_QUALIFIED = re.compile(r"\[(.+?)\] ?(.+)", re.DOTALL)


def find_linked(view: View, text: str) -> Found:
    """`[project] symbol`; or a symbol of this project, or else of the one linked that has it."""
    check_name("symbol", text)
    views = {view.name: view, **view.linked}
    if (qualified := _QUALIFIED.fullmatch(text)) and qualified[1] in views:
        return find(views[qualified[1]], qualified[2])
    try:
        return find(view, text)
    except UnknownSymbol:
        found = _elsewhere(view, text)
        if not found:
            raise
    if len(found) > 1:
        choices = ", ".join(repr(f"[{each.symbol['project']}] {each.id}") for each in found)
        raise RequestError(f"{text!r} is in several linked projects. Name one of {choices}.")
    return found[0]


def _elsewhere(view: View, text: str) -> list[Found]:
    found = []
    for other in view.linked.values():
        with suppress(UnknownSymbol):
            found.append(find(other, text))
    return found
