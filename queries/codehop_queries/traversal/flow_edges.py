"""The edges along which a value moves from slot to slot: DATA_FLOWS, and on by dispatch.

A slot is a place in a function that holds a value, such as a parameter or its result.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.model.answers import Direction
from codehop_queries.model.flow_slots import RETURN, counterparts, slot_of
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.dispatch import DispatchGroup

NodeSlot = tuple[str, str]
"""A node's element id, and one of its slots."""


class FlowNode(NamedTuple):
    """A row of flows/nodes.cypher. `declared` holds the keys of the methods that it overrides."""

    key: str
    id: str
    file: str | None
    is_test: bool
    parameters: list[str]
    returned_slots: list[str]
    is_overridden: bool
    declared: list[str]
    project: str

    def takes(self, slot: str) -> bool:
        return any(slot_of(each) == slot for each in self.parameters)


class FlowEdge(NamedTuple):
    """An edge to a slot. `via` is the declared method, where the edge is by dispatch."""

    key: str
    slot: str
    line: int
    via: str | None = None


class FlowAdjacency:
    """The edges in one direction, fetched in batches and kept for one guarded read.

    A stored edge names the declared method. Which of its overrides a caller may reach is what
    CALLS says, so that the two kinds of trace agree.
    """

    def __init__(self, view: View, direction: Direction) -> None:
        self.direction = direction
        self.nodes: dict[str, FlowNode] = {}
        self._view, self._calls = view, Adjacency(view, ["CALLS"], from_project=True)
        self._stored: dict[NodeSlot, list[FlowEdge]] = {}
        self._by_end: dict[NodeSlot, dict[str, list[FlowEdge]]] = {}
        self._fetched: set[NodeSlot] = set()

    def of(self, place: NodeSlot, is_wanted: Callable[[Hashable], bool]) -> Iterator[FlowEdge]:
        """The edges from a place that has been fetched. The nodes at their ends are in `nodes`.

        Edges by dispatch come in groups that many places share. `is_wanted` is asked about each,
        by a name that is the same for groups that lead to the same slots.
        """
        yield from self._stored[place]
        yield from self._to_overrides(place, is_wanted)
        yield from self._to_dispatchers(place, is_wanted)

    def fetch(self, places: Iterable[NodeSlot]) -> None:
        """Fetch the edges from places whose nodes have been fetched."""
        wanted = set(places) - self._fetched
        self._fetched |= wanted
        self.fetch_nodes(each for key, _ in wanted for each in self.nodes[key].declared)
        declared = {place: list(self._declared(*place)) for place in wanted}
        self._fetch_stored({*wanted, *(each for found in declared.values() for each in found)})
        self.fetch_nodes(edge.key for place in wanted for edge in self._stored[place])
        callers = {place[0] for place in wanted if any(map(self._is_virtual, self._stored[place]))}
        overrides = {key for (key, _), found in declared.items() if found}
        sides: dict[Direction, set[str]] = {"outbound": callers, "inbound": overrides}
        groups: dict[Hashable, DispatchGroup] = {}
        for direction, keys in sides.items():
            self._calls.fetch(keys, [direction])
            groups |= {
                group.key: group for key in keys for group in self._calls.grouped(key, direction)[1]
            }
        self.fetch_nodes(end.key for group in groups.values() for end in group.ends)

    def fetch_nodes(self, keys: Iterable[str]) -> None:
        if wanted := set(keys) - self.nodes.keys():
            rows = self._view.run("flows/nodes", keys=list(wanted))[0]["nodes"]
            self.nodes.update((row[0], FlowNode._make(row)) for row in rows)

    def _fetch_stored(self, places: set[NodeSlot]) -> None:
        if wanted := places - self._stored.keys():
            self._stored.update((place, []) for place in wanted)
            slots = [list(each) for each in wanted]
            rows = self._view.run("flows/edges", slots=slots, inbound=self.direction == "inbound")
            for key, slot, *edge in rows[0]["flows"]:
                self._stored[key, slot].append(FlowEdge(*edge))

    def _declared(self, key: str, slot: str) -> Iterator[NodeSlot]:
        """The same slot in the methods that a node overrides, where its callers' edges end."""
        node = self.nodes[key]
        for declared in map(self.nodes.__getitem__, node.declared):
            if slot == RETURN and self.direction == "outbound":
                yield declared.key, RETURN
            elif self.direction == "inbound":
                pairs = _slot_pairs(declared, node)
                yield from ((declared.key, theirs) for theirs, ours in pairs if ours == slot)

    def _is_virtual(self, edge: FlowEdge) -> bool:
        """Whether an edge leads into a call of a method that has overrides."""
        node = self.nodes[edge.key]
        return node.is_overridden and (edge.slot == RETURN or node.takes(edge.slot))

    def _to_overrides(
        self, place: NodeSlot, is_wanted: Callable[[Hashable], bool]
    ) -> Iterator[FlowEdge]:
        edges = list(filter(self._is_virtual, self._stored[place]))
        groups = defaultdict(list)
        for group in self._calls.grouped(place[0], "outbound")[1] if edges else ():
            groups[group.method.key].append(group)
        for edge in edges:
            declared = self.nodes[edge.key]
            is_into_callee = (edge.slot == RETURN) == (self.direction == "inbound")
            for group in groups[declared.key] if is_into_callee else ():
                for end in group.ends if is_wanted((group.key, edge.slot)) else ():
                    pairs = [(RETURN, RETURN), *_slot_pairs(declared, self.nodes[end.key])]
                    for theirs, ours in pairs:
                        if theirs == edge.slot:
                            yield FlowEdge(end.key, ours, edge.line, declared.id)

    def _to_dispatchers(
        self, place: NodeSlot, is_wanted: Callable[[Hashable], bool]
    ) -> Iterator[FlowEdge]:
        for declared in self._declared(*place):
            for group in self._calls.grouped(place[0], "inbound")[1]:
                if group.method.key == declared[0] and is_wanted((group.key, declared[1])):
                    by_end = self._stored_by_end(declared)
                    edges = (edge for end in group.ends for edge in by_end.get(end.key, ()))
                    yield from (edge._replace(via=group.method.id) for edge in edges)

    def _stored_by_end(self, place: NodeSlot) -> dict[str, list[FlowEdge]]:
        if place not in self._by_end:
            by_end = self._by_end[place] = defaultdict(list)
            for edge in self._stored[place]:
                by_end[edge.key].append(edge)
        return self._by_end[place]


def _slot_pairs(declared: FlowNode, override: FlowNode) -> list[tuple[str, str]]:
    theirs, ours = declared.parameters, override.parameters
    return [(slot_of(theirs[a]), slot_of(ours[b])) for a, b in counterparts(theirs, ours)]
