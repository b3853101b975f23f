"""`symbol`: one node's definition, its source as it was indexed, and its direct neighbours."""

from collections import defaultdict
from typing import TypedDict

from codehop_queries.db import source
from codehop_queries.db.view import View
from codehop_queries.db.vocabulary import edge_types_of
from codehop_queries.errors import RequestError
from codehop_queries.mentions import seek_mentions
from codehop_queries.model import options
from codehop_queries.model.answers import Answer, Direction, Mentions, Reached
from codehop_queries.model.runtime import Runtimes
from codehop_queries.model.schema import RELATIONSHIPS, Symbol
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import AdjacentEdge
from codehop_queries.traversal.lookup import Found, constructors_of, find
from codehop_queries.traversal.symbols import as_shape, describe

_DIRECTIONS: tuple[Direction, ...] = ("inbound", "outbound")
# Data flows run beside the calls and references, and an unresolved call leads to no symbol.
_NOT_NEIGHBOURS = {"DATA_FLOWS", "CALLS_UNRESOLVED"}


class Defined(Symbol):
    """A node, and what its declaration says."""

    end_line: int | None
    qualified_name: str | None
    signature: str | None
    doc: str | None
    language: str | None
    roles: list[str]
    decorators: list[str]
    is_test: bool


class Source(TypedDict):
    """Lines `line` to `end_line` of the file. It is `truncated` if the symbol goes on."""

    line: int
    end_line: int
    text: str
    truncated: bool


class Neighbour(Reached):
    """A node one edge away."""

    is_test: bool


class Neighbours(TypedDict):
    """The first of the nodes that edges of one type and direction join to the symbol."""

    edge_type: str
    direction: Direction
    total: int
    nodes: list[Neighbour]


class Definition(Answer, Mentions):
    """`source` is None for a node in no file. `truncated` says that a list of neighbours is cut."""

    symbol: Defined
    source: Source | None
    neighbours: list[Neighbours]
    truncated: bool


def definition(
    view: View,
    name: str,
    *,
    runtimes: Runtimes,
    from_line: int | None,
    source_lines: int,
    limit: int,
    mention_limit: int,
) -> Definition:
    """`CodeGraph.symbol` documents the arguments."""
    options.check_number("source_lines", source_lines, 0)
    options.check_number("limit", limit, 0)
    options.check_number("mention_limit", mention_limit, 0)
    found = find(view, name)
    mentions = seek_mentions(view, runtimes, found.indexed, mention_limit)
    row = view.run("symbol/definition", key=found.key)[0]
    # A team's own node may hold anything under these names.
    node = dict.fromkeys(row["node"]) if found.is_own else row["node"]
    node |= {**found.symbol, "roles": node["roles"] or [], "is_test": found.is_test}
    node["decorators"] = node["decorators"] or []
    symbol = as_shape(Defined, node)
    # All the declared types, whichever this node has, so that Neo4j plans one statement and not
    # one for each combination.
    types = sorted(edge_types_of(view, [*RELATIONSHIPS, *row["types"]]) - _NOT_NEIGHBOURS)
    neighbours = _neighbours(view, found, types, limit)
    return Definition(
        **view.answer,
        symbol=symbol,
        source=_source(view, symbol, node["first_line"], from_line, source_lines),
        neighbours=neighbours,
        truncated=any(group["total"] > limit for group in neighbours),
        **mentions.result(),
    )


def _source(
    view: View, symbol: Defined, first_line: int | None, from_line: int | None, most: int
) -> Source | None:
    file, end = symbol["file"], symbol["end_line"]
    text = source.text_of(view, file) if file and end is not None and most else None
    if text is None or end is None:
        return None
    lines = text.removesuffix("\n").split("\n") if text else []
    start, end = first_line or symbol["line"] or 1, min(end, len(lines))
    if from_line is not None:
        if type(from_line) is not int or not start <= from_line <= max(start, end):
            raise RequestError(
                f"{symbol['id']!r} spans lines {start} to {end}, so its source cannot start at "
                f"{from_line!r}. For other lines, ask for the file."
            )
        start = from_line
    last = min(end, start + most - 1)
    shown = "\n".join(lines[start - 1 : last])
    return Source(line=start, end_line=last, text=shown, truncated=last < end)


def _neighbours(view: View, found: Found, types: list[str], limit: int) -> list[Neighbours]:
    adjacency = Adjacency(view, types, from_project=True)
    adjacency.fetch([found.key], _DIRECTIONS)
    adjacency.add_constructor_calls(found.key, constructors_of(view, found))
    groups: dict[tuple[str, Direction], dict[str, AdjacentEdge]] = defaultdict(dict)
    for direction in _DIRECTIONS:
        for edge in sorted(adjacency.of(found.key, direction), key=_order):
            groups[edge.edge_type, direction].setdefault(edge.key, edge)
    groups.pop(("TOUCHES", "inbound"), None)  # A symbol's history is a question of its own.
    pages = {kind: list(group.values())[:limit] for kind, group in sorted(groups.items())}
    symbols = describe(view, (edge.key for page in pages.values() for edge in page))
    return [
        Neighbours(
            edge_type=edge_type,
            direction=direction,
            total=len(groups[edge_type, direction]),
            nodes=[Neighbour(**s.reaching(symbols[s.key]), is_test=s.is_test) for s in page],
        )
        for (edge_type, direction), page in pages.items()
    ]


def _order(edge: AdjacentEdge) -> tuple[bool, str, str]:
    """Tests last, and a stored edge before one by dispatch."""
    return edge.is_test, edge.via or "", edge.id
