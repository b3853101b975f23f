"""Follows one parameter's value from slot to slot, breadth first.

A walk that has gone into a function through a call never leaves it through another. It need not
come back at all, since the caller's own edges already say what the call returns to it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import partial
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.errors import RequestError
from codehop_queries.model import flow_slots
from codehop_queries.model.flow_slots import RETURN, VALUE
from codehop_queries.traversal.breadth_first import BreadthFirst
from codehop_queries.traversal.edges import AdjacentEdge
from codehop_queries.traversal.flow_edges import FlowAdjacency, FlowEdge
from codehop_queries.traversal.lookup import Found, constructors_of
from codehop_queries.traversal.walk import Visit

EDGE_TYPE = "DATA_FLOWS"


class _State(NamedTuple):
    key: str
    slot: str
    may_leave: bool
    """Whether the value may go on to the node's callers: false once it came in by a call."""


def parameter_slot(view: View, root: Found, edges: FlowAdjacency, name: str) -> str:
    """The slot of the root's parameter that a user names."""
    edges.fetch_nodes([root.key])
    node = edges.nodes[root.key]
    slot = flow_slots.slot_of(name.strip().removeprefix("..."))
    if node.takes(slot):
        return slot
    if node.parameters:
        advice = f"Its parameters are {', '.join(map(repr, node.parameters))}."
    elif constructors := [each.id for each in constructors_of(view, root)]:
        advice = f"Trace its constructor: {', '.join(map(repr, constructors))}."
    else:
        advice = f"This {root.kind} has none."
    raise RequestError(f"{root.id!r} has no parameter {name!r}. {advice}")


def follow(
    edges: FlowAdjacency, root: str, slot: str, depth: int, include_tests: bool
) -> list[Visit]:
    """The nodes that the value of a slot reaches, or comes from, in the direction of the edges."""
    edges.fetch_nodes([root])
    visits: dict[str, Visit] = {}
    slots: dict[str, set[str]] = defaultdict(set)
    search = BreadthFirst({_State(root, slot, may_leave=True): None})
    for hop in search.hops(depth):
        exits = {exit_ for state in search.frontier for exit_ in _exits(edges, state)}
        edges.fetch((state.key, state.slot) for state in exits)
        ways: dict[str, list[tuple[_State, FlowEdge]]] = defaultdict(list)
        takers: dict[Hashable, str] = {}
        for node_id, state in sorted((edges.nodes[state.key].id, state) for state in exits):
            for edge in edges.of((state.key, state.slot), partial(_takes, takers, node_id, state)):
                if include_tests or not edges.nodes[edge.key].is_test:
                    ways[edge.key].append((state, edge))
        for key in ways.keys() - {root}:
            if key not in visits:
                visits[key] = _visit(edges, hop, ways[key])
            slots[key].update(edge.slot for _, edge in ways[key])
        search.advance((_after(edges, *way), None) for found in ways.values() for way in found)
    return [visit._replace(slots=slots[key]) for key, visit in visits.items()]


def _takes(takers: dict[Hashable, str], node_id: str, state: _State, group: Hashable) -> bool:
    """Of the nodes that would leave the value in the same states, the least id wins anyway."""
    manner = state.may_leave, state.slot == RETURN, flow_slots.is_shared(state.slot)
    return takers.setdefault((group, manner), node_id) == node_id


def _exits(edges: FlowAdjacency, state: _State) -> Iterator[_State]:
    """The slots of the same node from which the value may take an edge."""
    node = edges.nodes[state.key]
    if edges.direction == "outbound":
        yield state
        if state.may_leave and state.slot in node.returned_slots:
            yield state._replace(slot=RETURN)
        return
    for slot in node.returned_slots if state.slot == RETURN else [state.slot]:
        if state.may_leave or not (node.takes(slot) or flow_slots.is_outer(slot)):
            yield state._replace(slot=slot)


def _after(edges: FlowAdjacency, state: _State, edge: FlowEdge) -> _State:
    if flow_slots.is_shared(state.slot) or flow_slots.is_shared(edge.slot):
        return _State(edge.key, edge.slot, may_leave=True)
    enters = state.slot != RETURN if edges.direction == "outbound" else edge.slot == RETURN
    return _State(edge.key, edge.slot, state.may_leave and not enters)


def _visit(edges: FlowAdjacency, hop: int, ways: list[tuple[_State, FlowEdge]]) -> Visit:
    """A stored edge beats dispatch, and then the least id wins, as in any trace."""

    def rank(way: tuple[_State, FlowEdge]) -> tuple[bool, str, str, str]:
        state, edge = way
        return edge.via is not None, edges.nodes[state.key].id, edge.via or "", _file(edges, *way)

    best = min(ways, key=rank)
    (state, edge), chosen = best, rank(best)
    lines = sorted({way[1].line for way in ways if rank(way) == chosen})
    node = edges.nodes[edge.key]
    taken = AdjacentEdge(node.key, node.id, node.is_test, node.project, EDGE_TYPE, edge.via, lines)
    return Visit(hop, edges.direction, state.key, taken, lines_file=_file(edges, *best) or None)


def _file(edges: FlowAdjacency, state: _State, edge: FlowEdge) -> str:
    """The file of an edge's line: its source's, unless a result or a variable is being used."""
    source, target = (state, edge) if edges.direction == "outbound" else (edge, state)
    return edges.nodes[target.key if source.slot in (RETURN, VALUE) else source.key].file or ""
