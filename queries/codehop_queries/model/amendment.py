"""A change to some functions of a stored graph, and the rows that it comes to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from codehop_queries.model.flow_slots import RETURN, VALUE
from codehop_queries.model.interface import Interface
from codehop_queries.model.rows import Edge, Graph, Node

EdgeKey = tuple[str, str, str]
"""A type, a source and a target."""
LINES_AT_TARGET = ("DATA_FLOWS", "DECORATES")
"""The edges whose lines may lie in their target's file."""

_NODE_LINES = ("line", "first_line", "end_line", "main_line")
_FLOW = ("lines", "source_slots", "target_slots")


class Unfit(Exception):
    """An edit may reach further than its own functions, so the whole graph has to be built."""


class Move(NamedTuple):
    """Lines `first` to `last` of a file were rewritten, and those after them moved by `shift`."""

    first: int
    last: int
    shift: int


@dataclass
class Amendment:
    """`before` and `after` hold what the functions' old and new code says, and nothing else.

    So a node there may lack properties, and a DATA_FLOWS edge the flows that other code makes.
    """

    before: Graph
    after: Graph
    moves: dict[str, list[Move]]
    interface: Interface | None
    """The project's whole interface, if it has changed."""
    history: Graph | None = None
    """All its commits and pull requests, if they may have. Edges may lead to what is gone."""


def moved(line: int, moves: Sequence[Move]) -> int:
    """Where a line that was not rewritten is now."""
    shift = 0
    for move in moves:
        if line < move.first:
            break
        if line <= move.last:
            raise Unfit("other code refers to a line of an edited function")
        shift = move.shift
    return line + shift


def amended_nodes(amendment: Amendment, stored: Iterable[Node]) -> list[Node]:
    """The edited files' nodes, as they are to be."""
    before, after = (
        {node.id: node.properties for node in graph.nodes}
        for graph in (amendment.before, amendment.after)
    )
    nodes = []
    for node in stored:
        old, moves = before.get(node.id, {}), amendment.moves[node.properties["file"]]
        if any(node.properties.get(name) != value for name, value in old.items()):
            raise Unfit(f"the stored {node.id} is not what its old code gives")
        kept = {name: value for name, value in node.properties.items() if name not in old}
        kept |= {name: moved(kept[name], moves) for name in _NODE_LINES if name in kept}
        if "external_lines" in kept:
            kept["external_lines"] = [moved(line, moves) for line in kept["external_lines"]]
        nodes.append(Node(node.label, node.id, kept | after.get(node.id, {})))
    return nodes


def amended_edges(
    amendment: Amendment, stored: Mapping[EdgeKey, dict[str, Any]], files: Mapping[str, str]
) -> dict[EdgeKey, dict[str, Any] | None]:
    """The properties of each edge that is to change, or None for one that is to go.

    `stored` has every edge with a line at or after an edit. `files` has the edited files' nodes.
    """
    before, after = _by_key(amendment.before.edges), _by_key(amendment.after.edges)
    changes = {}
    for key in stored.keys() | before.keys() | after.keys():
        kind, source, target = key
        at_source, at_target = (amendment.moves.get(files.get(end, ""), ()) for end in key[1:])
        now = stored.get(key)
        if kind == "DATA_FLOWS":
            old, kept = _flows(before.get(key)), _flows(now)
            if not old <= kept:
                raise Unfit(f"the stored flow from {source} to {target} is not its old code's")
            flows = _flows(after.get(key)) | {
                (moved(line, at_target if ours in (RETURN, VALUE) else at_source), ours, theirs)
                for line, ours, theirs in kept - old
            }
            new = dict(zip(_FLOW, map(list, zip(*sorted(flows), strict=True)), strict=False))
            changes[key] = new or None
        elif key in before or key in after:
            if now != before.get(key):
                raise Unfit(f"the stored {kind} from {source} to {target} is not its old code's")
            changes[key] = after.get(key)
        elif now and "lines" in now:
            moves = at_target if kind in LINES_AT_TARGET else at_source
            changes[key] = now | {"lines": [moved(line, moves) for line in now["lines"]]}
    return {key: new for key, new in changes.items() if new != stored.get(key)}


def _by_key(edges: Iterable[Edge]) -> dict[EdgeKey, dict[str, Any]]:
    return {(edge.type, edge.source, edge.target): edge.properties for edge in edges}


def _flows(properties: Mapping[str, Any] | None) -> set[tuple[int, str, str]]:
    return set(zip(*(properties[name] for name in _FLOW), strict=True)) if properties else set()
