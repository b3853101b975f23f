"""Follows one parameter's value from slot to slot, breadth first.

A walk that has gone into a function through a call never leaves it through another. It need not
come back at all, since the caller's own edges already say what the call hands back to it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import partial
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.errors import RequestError
from codehop_queries.model import flow_slots
from codehop_queries.model.flow_slots import RETURN, VALUE
from codehop_queries.traversal.edges import AdjacentEdge
from codehop_queries.traversal.flow_edges import FlowStep, FlowSteps
from codehop_queries.traversal.lookup import Found, constructors_of
from codehop_queries.traversal.walk import Visit

EDGE_TYPE = "DATA_FLOWS"


class Arrival(NamedTuple):
    """How a node was first reached, and all its slots that hold the value within the depth."""

    visit: Visit
    lines_file: str | None
    slots: set[str]


class _State(NamedTuple):
    key: str
    slot: str
    may_leave: bool
    """Whether the value may go on to the node's callers: false once it came in by a call."""


def parameter_slot(view: View, root: Found, steps: FlowSteps, name: str) -> str:
    """The slot of the root's parameter that a user names."""
    steps.fetch_nodes([root.key])
    node = steps.nodes[root.key]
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
    steps: FlowSteps, root: str, slot: str, depth: int, include_tests: bool
) -> dict[str, Arrival]:
    """The nodes that the value of a slot reaches, or comes from, by element id."""
    steps.fetch_nodes([root])
    arrivals: dict[str, Arrival] = {}
    frontier = seen = {_State(root, slot, may_leave=True)}
    for hop in range(1, depth + 1):
        exits = {exit_ for state in frontier for exit_ in _exits(steps, state)}
        steps.fetch((state.key, state.slot) for state in exits)
        ways: dict[str, list[tuple[_State, FlowStep]]] = defaultdict(list)
        takers: dict[Hashable, str] = {}
        for node_id, state in sorted((steps.nodes[state.key].id, state) for state in exits):
            for step in steps.of((state.key, state.slot), partial(_takes, takers, node_id, state)):
                if include_tests or not steps.nodes[step.key].is_test:
                    ways[step.key].append((state, step))
        for key in ways.keys() - {root}:
            if key not in arrivals:
                arrivals[key] = _arrival(steps, hop, ways[key])
            arrivals[key].slots.update(step.slot for _, step in ways[key])
        frontier = {_after(steps, *way) for found in ways.values() for way in found} - seen
        seen = seen | frontier
    return arrivals


def _takes(takers: dict[Hashable, str], node_id: str, state: _State, group: Hashable) -> bool:
    """Of the nodes that would leave the value in the same states, the least id wins anyway."""
    manner = state.may_leave, state.slot == RETURN, flow_slots.is_shared(state.slot)
    return takers.setdefault((group, manner), node_id) == node_id


def _exits(steps: FlowSteps, state: _State) -> Iterator[_State]:
    """The slots of the same node from which the value may take an edge."""
    node = steps.nodes[state.key]
    if steps.heading == "outbound":
        yield state
        if state.may_leave and state.slot in node.returned_slots:
            yield state._replace(slot=RETURN)
        return
    for slot in node.returned_slots if state.slot == RETURN else [state.slot]:
        if state.may_leave or not (node.takes(slot) or flow_slots.is_outer(slot)):
            yield state._replace(slot=slot)


def _after(steps: FlowSteps, state: _State, step: FlowStep) -> _State:
    if flow_slots.is_shared(state.slot) or flow_slots.is_shared(step.slot):
        return _State(step.key, step.slot, may_leave=True)
    enters = state.slot != RETURN if steps.heading == "outbound" else step.slot == RETURN
    return _State(step.key, step.slot, state.may_leave and not enters)


def _arrival(steps: FlowSteps, hop: int, ways: list[tuple[_State, FlowStep]]) -> Arrival:
    """A stored edge beats dispatch, and then the least id wins, as in any trace."""

    def rank(way: tuple[_State, FlowStep]) -> tuple[bool, str, str, str]:
        state, step = way
        return step.via is not None, steps.nodes[state.key].id, step.via or "", _file(steps, *way)

    best = min(ways, key=rank)
    (state, step), chosen = best, rank(best)
    lines = sorted({way[1].line for way in ways if rank(way) == chosen})
    node = steps.nodes[step.key]
    reached = AdjacentEdge(
        node.key, node.id, node.is_test, EDGE_TYPE, lines, step.via, None, node.project
    )
    return Arrival(
        Visit(hop, steps.heading, state.key, reached), _file(steps, *best) or None, set()
    )


def _file(steps: FlowSteps, state: _State, step: FlowStep) -> str:
    """The file of a step's line: its source's, unless a result or a variable is being used."""
    source, target = (state, step) if steps.heading == "outbound" else (step, state)
    return steps.nodes[target.key if source.slot in (RETURN, VALUE) else source.key].file or ""
