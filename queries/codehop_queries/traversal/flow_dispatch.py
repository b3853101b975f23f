"""Extends DATA_FLOWS edges, which end at a declared method, to the overrides behind it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from codehop_queries.db.view import View
from codehop_queries.model.answers import Direction
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.dispatch import DispatchGroup, expand, unvisited
from codehop_queries.traversal.edges import AdjacentEdge
from codehop_queries.traversal.flow_walk import EDGE_TYPE

_OPPOSITE: dict[Direction, Direction] = {"inbound": "outbound", "outbound": "inbound"}


class DispatchedFlows(Adjacency):
    """A caller's flow to or from a method also holds for each override that its calls reach."""

    def __init__(self, view: View, edge_types: Sequence[str], from_project: bool = False) -> None:
        super().__init__(view, edge_types, from_project)
        self._calls = Adjacency(view, ["CALLS"], from_project)
        self._flows = Adjacency(view, [EDGE_TYPE])
        self._roles: dict[str, tuple[bool, bool]] = {}

    def of(
        self, key: str, direction: Direction, visited: set[Hashable] | None = None
    ) -> list[AdjacentEdge]:
        stored = super().of(key, direction, visited)
        calls_overridden, overrides = self._roles[key]
        flows = {edge.id: edge for edge in stored if edge.edge_type == EDGE_TYPE}
        down = self._calls.grouped(key, "outbound")[1] if calls_overridden else []
        down = [group for group in down if group.method.id in flows]
        up = self._calls.grouped(key, "inbound")[1] if overrides else []
        if visited is not None:
            down, up = (unvisited(groups, visited, purpose=direction) for groups in (down, up))
        return [
            *stored,
            *(_as_flow(call, flows[call.via or ""]) for call in expand(down)),
            *self._to_callers(up, direction),
        ]

    def fetch(self, keys: Iterable[str], directions: Sequence[Direction], ahead: int = 0) -> None:
        keys = list(keys)
        super().fetch(keys, directions, ahead)
        if wanted := [key for key in keys if key not in self._roles]:
            rows = self._view.run("flows/dispatch_roles", keys=wanted)[0]["nodes"]
            self._roles.update((key, (calls, overrides)) for key, calls, overrides in rows)
        overriding = [key for key in keys if self._roles[key][1]]
        self._calls.fetch([key for key in keys if self._roles[key][0]], ["outbound"])
        self._calls.fetch(overriding, ["inbound"])
        groups = (g for key in overriding for g in self._calls.grouped(key, "inbound")[1])
        callers = {end.key for ends in {g.key: g.ends for g in groups}.values() for end in ends}
        self._flows.fetch(callers, [_OPPOSITE[direction] for direction in directions])

    def _to_callers(
        self, groups: list[DispatchGroup], direction: Direction
    ) -> Iterator[AdjacentEdge]:
        for call in expand(groups):
            for flow in self._flows.of(call.key, _OPPOSITE[direction]):
                if flow.id == call.via:
                    yield _as_flow(call, flow)


def _as_flow(call: AdjacentEdge, flow: AdjacentEdge) -> AdjacentEdge:
    return call._replace(edge_type=EDGE_TYPE, lines=flow.lines)
