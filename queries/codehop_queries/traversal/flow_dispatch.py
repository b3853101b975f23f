"""Dispatch for a walk along whole DATA_FLOWS edges, which end at the declared method."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from codehop_queries.db.view import View
from codehop_queries.model.answers import Direction
from codehop_queries.traversal.adjacency import Adjacency, spelled_out
from codehop_queries.traversal.dispatch import DispatchGroup, untaken
from codehop_queries.traversal.edges import AdjacentEdge
from codehop_queries.traversal.flow_walk import EDGE_TYPE

_OPPOSITE: dict[Direction, Direction] = {"inbound": "outbound", "outbound": "inbound"}


class DispatchedFlows(Adjacency):
    """A caller's flow to or from a method also holds for each override that its calls reach."""

    def __init__(self, view: View, edge_types: Sequence[str]) -> None:
        super().__init__(view, edge_types)
        self._calls, self._flows = Adjacency(view, ["CALLS"]), Adjacency(view, [EDGE_TYPE])
        self._roles: dict[str, tuple[bool, bool]] = {}

    def of(
        self, key: str, heading: Direction, taken: set[Hashable] | None = None
    ) -> list[AdjacentEdge]:
        stored = super().of(key, heading, taken)
        calls_overridden, overrides = self._roles[key]
        flows = {step.id: step for step in stored if step.edge_type == EDGE_TYPE}
        down = self._calls.grouped(key, "outbound")[1] if calls_overridden else []
        down = [fan for fan in down if fan.method.id in flows]
        up = self._calls.grouped(key, "inbound")[1] if overrides else []
        if taken is not None:
            down, up = (untaken(fans, taken, purpose=heading) for fans in (down, up))
        return [
            *stored,
            *(_as_flow(call, flows[call.via or ""]) for call in spelled_out(down)),
            *self._to_callers(up, heading),
        ]

    def fetch(self, keys: Iterable[str], headings: Sequence[Direction], ahead: int = 0) -> None:
        keys = list(keys)
        super().fetch(keys, headings, ahead)
        if wanted := [key for key in keys if key not in self._roles]:
            rows = self._view.run("flows/dispatch_roles", keys=wanted)[0]["nodes"]
            self._roles.update((key, (calls, overrides)) for key, calls, overrides in rows)
        overriding = [key for key in keys if self._roles[key][1]]
        self._calls.fetch([key for key in keys if self._roles[key][0]], ["outbound"])
        self._calls.fetch(overriding, ["inbound"])
        fans = {
            fan.key: fan for key in overriding for fan in self._calls.grouped(key, "inbound")[1]
        }
        callers = {end.key for fan in fans.values() for end in fan.ends}
        self._flows.fetch(callers, [_OPPOSITE[heading] for heading in headings])

    def _to_callers(self, fans: list[DispatchGroup], heading: Direction) -> Iterator[AdjacentEdge]:
        for call in spelled_out(fans):
            for flow in self._flows.of(call.key, _OPPOSITE[heading]):
                if flow.id == call.via:
                    yield _as_flow(call, flow)


def _as_flow(call: AdjacentEdge, flow: AdjacentEdge) -> AdjacentEdge:
    return call._replace(edge_type=EDGE_TYPE, lines=flow.lines)
