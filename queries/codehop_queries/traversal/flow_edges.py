"""The steps that a value can take from a slot: along DATA_FLOWS, and on by dispatch."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.model.answers import Direction
from codehop_queries.model.flow_slots import RETURN, counterparts, slot_of
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.dispatch import DispatchGroup

Place = tuple[str, str]
"""A node's element id, and one of its slots."""


class FlowNode(NamedTuple):
    """`declared` holds the element ids of all the methods that the node overrides."""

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


class FlowStep(NamedTuple):
    """A way to a slot. `via` is the declared method, where the step is by dispatch."""

    key: str
    slot: str
    line: int
    via: str | None = None


class FlowSteps:
    """The steps in one direction, fetched in batches and kept for one guarded read.

    A stored edge names the declared method. Which of its overrides a caller may reach is what
    CALLS says, so that the two kinds of trace agree.
    """

    def __init__(self, view: View, heading: Direction) -> None:
        self.heading = heading
        self.nodes: dict[str, FlowNode] = {}
        self._view, self._calls = view, Adjacency(view, ["CALLS"])
        self._stored: dict[Place, list[FlowStep]] = {}
        self._by_end: dict[Place, dict[str, list[FlowStep]]] = {}
        self._fetched: set[Place] = set()

    def of(self, place: Place, is_wanted: Callable[[Hashable], bool]) -> Iterator[FlowStep]:
        """The steps from a place that has been fetched. The nodes at their ends are in `nodes`.

        Steps by dispatch come in groups that many places share. `is_wanted` is asked about each,
        by a name that is the same for groups that lead to the same slots.
        """
        yield from self._stored[place]
        yield from self._to_overrides(place, is_wanted)
        yield from self._to_dispatchers(place, is_wanted)

    def fetch(self, places: Iterable[Place]) -> None:
        """Fetch the steps from places whose nodes have been fetched."""
        wanted = set(places) - self._fetched
        self._fetched |= wanted
        self.fetch_nodes(each for key, _ in wanted for each in self.nodes[key].declared)
        declared = {place: list(self._declared(*place)) for place in wanted}
        self._fetch_stored({*wanted, *(each for found in declared.values() for each in found)})
        self.fetch_nodes(step.key for place in wanted for step in self._stored[place])
        callers = {place[0] for place in wanted if any(map(self._is_virtual, self._stored[place]))}
        overrides = {key for (key, _), found in declared.items() if found}
        sides: dict[Direction, set[str]] = {"outbound": callers, "inbound": overrides}
        fans: dict[Hashable, DispatchGroup] = {}
        for heading, keys in sides.items():
            self._calls.fetch(keys, [heading])
            fans |= {fan.key: fan for key in keys for fan in self._calls.grouped(key, heading)[1]}
        self.fetch_nodes(end.key for fan in fans.values() for end in fan.ends)

    def fetch_nodes(self, keys: Iterable[str]) -> None:
        if wanted := set(keys) - self.nodes.keys():
            rows = self._view.run("flows/nodes", keys=list(wanted))[0]["nodes"]
            self.nodes.update((row[0], FlowNode._make(row)) for row in rows)

    def _fetch_stored(self, places: set[Place]) -> None:
        if wanted := places - self._stored.keys():
            self._stored.update((place, []) for place in wanted)
            rows = self._view.run(f"flows/{self.heading}", slots=[list(each) for each in wanted])
            for key, slot, *step in rows[0]["flows"]:
                self._stored[key, slot].append(FlowStep(*step))

    def _declared(self, key: str, slot: str) -> Iterator[Place]:
        """The same slot in the methods that a node overrides, where its callers' edges end."""
        node = self.nodes[key]
        for declared in map(self.nodes.__getitem__, node.declared):
            if slot == RETURN and self.heading == "outbound":
                yield declared.key, RETURN
            elif self.heading == "inbound":
                pairs = _slot_pairs(declared, node)
                yield from ((declared.key, theirs) for theirs, ours in pairs if ours == slot)

    def _is_virtual(self, step: FlowStep) -> bool:
        """Whether a step leads into a call of a method that has overrides."""
        node = self.nodes[step.key]
        return node.is_overridden and (step.slot == RETURN or node.takes(step.slot))

    def _to_overrides(
        self, place: Place, is_wanted: Callable[[Hashable], bool]
    ) -> Iterator[FlowStep]:
        steps = list(filter(self._is_virtual, self._stored[place]))
        fans = defaultdict(list)
        for fan in self._calls.grouped(place[0], "outbound")[1] if steps else ():
            fans[fan.method.key].append(fan)
        for step in steps:
            declared = self.nodes[step.key]
            is_into_callee = (step.slot == RETURN) == (self.heading == "inbound")
            for fan in fans[declared.key] if is_into_callee else ():
                for end in fan.ends if is_wanted((fan.key, step.slot)) else ():
                    pairs = [(RETURN, RETURN), *_slot_pairs(declared, self.nodes[end.key])]
                    for theirs, ours in pairs:
                        if theirs == step.slot:
                            yield FlowStep(end.key, ours, step.line, declared.id)

    def _to_dispatchers(
        self, place: Place, is_wanted: Callable[[Hashable], bool]
    ) -> Iterator[FlowStep]:
        for declared in self._declared(*place):
            for fan in self._calls.grouped(place[0], "inbound")[1]:
                if fan.method.key == declared[0] and is_wanted((fan.key, declared[1])):
                    by_end = self._stored_by_end(declared)
                    steps = (step for end in fan.ends for step in by_end.get(end.key, ()))
                    yield from (step._replace(via=fan.method.id) for step in steps)

    def _stored_by_end(self, place: Place) -> dict[str, list[FlowStep]]:
        if place not in self._by_end:
            by_end = self._by_end[place] = defaultdict(list)
            for step in self._stored[place]:
                by_end[step.key].append(step)
        return self._by_end[place]


def _slot_pairs(declared: FlowNode, override: FlowNode) -> list[tuple[str, str]]:
    theirs, ours = declared.parameters, override.parameters
    return [(slot_of(theirs[a]), slot_of(ours[b])) for a, b in counterparts(theirs, ours)]
