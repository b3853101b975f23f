"""Records each value that passes between two symbols, and merges these into DATA_FLOWS edges."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from functools import cache
from typing import Any

from codehop_ingest.dataflow.origins import slots_of
from codehop_ingest.dataflow.solver import Value, Vertex
from codehop_ingest.resolve import Symbol
from codehop_queries.model.flow_slots import CONSTANT, LOCAL, RETURN, VALUE
from codehop_queries.model.rows import Edge

_Flow = tuple[int, str, str]


class FlowEdges:
    """Flows, whose slots are known only after solving. A line of 0 is one that is not known."""

    def __init__(self) -> None:
        self._taken: list[tuple[Symbol, str, Symbol, int]] = []
        self._passed: list[tuple[Symbol, Value, Symbol, str, int]] = []
        self._written: list[tuple[Symbol, Value, Symbol, int]] = []

    def take(self, source: Symbol, slot: str, user: Symbol, line: int) -> None:
        """A function's result or a variable's value is used."""
        self._taken.append((source, slot, user, line))

    def pass_on(self, source: Symbol, value: Value, target: Symbol, slot: str, line: int) -> None:
        """A value is passed on, which is no edge if it turns out to be a constant."""
        if value:
            self._passed.append((source, value, target, slot, line))

    def write(self, writer: Symbol, value: Value, variable: Symbol, line: int) -> None:
        self._written.append((writer, value, variable, line))

    def users_of(self, vertices: Set[Vertex]) -> Iterator[tuple[Symbol, int]]:
        """Who passes on or writes a value that is made from one of some vertices, and where."""
        for flows in (self._passed, self._written) if vertices else ():
            for each in flows:
                if any(vertex in vertices for vertex, _, _ in each[1]):
                    yield each[0], each[-1] or _line_of(each[0])

    def edges(self) -> list[Edge]:
        """It empties the lists as it goes, so that the edges take their memory."""
        flows: dict[tuple[Symbol, Symbol], list[_Flow]] = defaultdict(list)
        while self._taken:
            source, slot, target, line = self._taken.pop()
            flows[source, target].append((line, slot, source.id))
        while self._passed:
            source, value, target, slot, line = self._passed.pop()
            slots = slots_of(value)
            for each in slots - {LOCAL} or slots:
                flows[source, target].append((line, each, slot))
        while self._written:
            writer, value, variable, line = self._written.pop()
            slots = slots_of(value)
            # Even a constant changes what readers see, unless it is the variable's declaration.
            otherwise = set() if writer is variable.parent else slots or {CONSTANT}
            for each in slots - {LOCAL} or otherwise:
                flows[writer, variable].append((line, each, VALUE))
        listed: Callable[..., list[Any]] = cache(list)
        return [_edge(*flows.popitem(), listed) for _ in range(len(flows))]


def _edge(
    ends: tuple[Symbol, Symbol], flows: list[_Flow], listed: Callable[..., list[Any]]
) -> Edge:
    (source, target), ordered = ends, sorted(set(flows))
    if not ordered[0][0]:
        # The line of the code's own symbol stands in, for a flow that is seen on no other.
        located = {flow[1:] for flow in ordered if flow[0]}
        ordered = sorted(
            (line or _line_of(target if ours in (RETURN, VALUE) else source), ours, theirs)
            for line, ours, theirs in ordered
            if line or (ours, theirs) not in located
        )
    lines, source_slots, target_slots = map(listed, zip(*ordered, strict=True))
    properties = {"source_slots": source_slots, "target_slots": target_slots, "lines": lines}
    return Edge("DATA_FLOWS", source.id, target.id, properties)


def _line_of(symbol: Symbol) -> int:
    return symbol.definition.line if symbol.definition else 1
