"""Wording for the `symbol` answer: numbered source lines, and the titles of neighbour lists."""

from collections.abc import Iterator

from codehop.render.symbols import location
from codehop.render.text import plain
from codehop_queries.model.answers import Direction, Reached
from codehop_queries.reports.definition import Neighbours, Source

# Inbound, then outbound.
_TITLES = {
    "CALLS": ("called by", "calls"),
    "CONTAINS": ("defined in", "contains"),
    "DEPENDS_ON": ("needed by", "depends on"),
    "DECORATES": ("decorated by", "decorates"),
    "HANDLES": ("handles", "handled by"),
    "HTTP_CALLS": ("requested by", "requests"),
    "IMPORTS": ("imported by", "imports"),
    "INHERITS": ("inherited by", "inherits"),
    "OVERRIDES": ("overridden by", "overrides"),
    "REFERENCES": ("used by", "uses"),
    "TOUCHES": ("changed by", "changed"),
}


def neighbours_title(group: Neighbours) -> str:
    titles = _TITLES.get(group["edge_type"])
    if titles is None:
        return f"{group['direction']} {group['edge_type']}"
    return titles[group["direction"] == "outbound"]


def neighbour_place(group: Neighbours, node: Reached) -> str:
    return location(node, next(iter(own_lines(node, group["direction"])), None))


def own_lines(node: Reached, direction: Direction) -> list[int]:
    """The lines of the edge, if they lie in this node: a caller's calls, but not a callee's."""
    # The lines of DECORATES lie in the edge's target, and those of DATA_FLOWS at either end.
    is_own = (direction == "inbound") != (node["edge_type"] == "DECORATES")
    return node["lines"] if is_own and node["edge_type"] != "DATA_FLOWS" else []


def source_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Each line with its number. Tabs stay, and other control characters are escaped."""
    for number, line in enumerate(source["text"].split("\n"), source["line"]):
        if number <= source["end_line"]:
            yield number, "\t".join(map(plain, line.split("\t")))
