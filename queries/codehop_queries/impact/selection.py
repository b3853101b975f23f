"""Selects the tests that can run a change, by propagating bit sets of tests through the states."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from codehop_queries.impact.state_graph import StateGraph
from codehop_queries.impact.states import Certainty

_EVERY_TEST = -1


class Selection(NamedTuple):
    """The states of the tests that may run a change, and of those that are sure to."""

    sure: set[int]
    possible: set[int]


class _Gate(NamedTuple):
    """What some transitions ask of a test: that it reaches the state with the number `needs`."""

    needs: int
    certainty: Certainty


class _Sources(NamedTuple):
    """What a state gets tests from through one gate. Most are tests that lead nowhere."""

    gate: _Gate | None
    tests: int
    states: list[int]


Bits = list[int]
_Step = tuple[int, _Gate | None]
"""A target, and the gate before it."""


def select_tests(graph: StateGraph, tests: Sequence[int], running: Container[int]) -> Selection:
    """Those of some tests that can run a changed item. No guess leads to those `running`.

    A test reaches a method by an unresolved call only if it also makes an instance of the
    method's class. The same is likely of dispatch, but there a framework may make the instance.
    """
    free = _Free(graph, graph.starts)
    doubtful = _open_gates(graph, free, set(tests))
    sure = {test for test in tests if test in running}
    if not doubtful:
        return Selection(sure, set(tests))
    if sure.isdisjoint(doubtful):
        # A free state that a doubtful test reaches has let it through already, so none is needed.
        reachability = _Reachability(graph, sorted(doubtful), free.gated(), free.states)
        passing = reachability.at_root(reachability.solve(_loosely))
        return Selection(sure, free.states.intersection(tests) | passing)
    reachability = _Reachability(graph, tests, [(start, None) for start in graph.starts])
    loose = reachability.solve(_loosely)
    tight = reachability.solve(
        lambda gate, _: (
            loose[gate.needs] or (_EVERY_TEST if gate.certainty is Certainty.RUNS else 0)
        )
    )
    return Selection(sure & reachability.at_root(tight), reachability.at_root(loose))


def _loosely(gate: _Gate, bits: Bits) -> int:
    return bits[gate.needs] if gate.certainty is Certainty.POSSIBLE else _EVERY_TEST


class _Free:
    """The states that some others lead to with no gate on the way."""

    def __init__(self, graph: StateGraph, starts: Iterable[int]) -> None:
        self._graph = graph
        self._passes_data = [kind.certainty is Certainty.DATA for kind in graph.all_kinds]
        self._gated: list[int] = []
        self.states: set[int] = set()
        self.add(starts)

    def add(self, starts: Iterable[int]) -> None:
        graph = self._graph
        begins, ends, targets, needs = graph.begins, graph.ends, graph.targets, graph.needs
        level = set(starts) - self.states
        while level:
            self.states |= level
            found: set[int] = set()
            for n in level - graph.conditional:
                found.update(targets[begins[n] : ends[n]])
            for n in level & graph.conditional:
                for each in range(begins[n], ends[n]):
                    if each in needs:
                        self._gated.append(each)
                    elif not self._passes_data[graph.kinds[each]]:
                        found.add(targets[each])
            level = found - self.states

    def gated(self) -> list[_Step]:
        """The steps from these states to others."""
        graph = self._graph
        leaving = (each for each in self._gated if graph.targets[each] not in self.states)
        return [(graph.targets[e], _Gate(graph.needs[e], graph.kind(e).certainty)) for e in leaving]


def _open_gates(graph: StateGraph, free: _Free, tests: set[int]) -> set[int]:
    """Free what lies behind the gates that all tests in doubt pass. It returns those left.

    All pass where an instance is made on import. This is only a short cut, so its effort is capped.
    """
    doubtful, effort = tests - free.states, 0
    behind = defaultdict(list)
    for target, gate in free.gated() if doubtful else ():
        if gate:
            behind[gate.needs].append(target)
    for needs, targets in behind.items():
        if not doubtful or effort > len(graph.items):
            break
        passing = _Free(graph, [needs]).states
        effort += len(passing)
        if doubtful <= passing:
            free.add(targets)
            doubtful -= free.states
    return doubtful


def _steps(graph: StateGraph, n: int) -> Iterator[_Step]:
    for each in graph.leaving(n):
        certainty, needs = graph.kind(each).certainty, graph.needs.get(each)
        if certainty is not Certainty.DATA:
            yield graph.targets[each], None if needs is None else _Gate(needs, certainty)


class _Reachability:
    """States are ordered so that, but for cycles, each comes after those that it gets tests from.

    A few sweeps in that order then reach the fixed point.
    """

    def __init__(
        self,
        graph: StateGraph,
        tests: Sequence[int],
        first: Iterable[_Step],
        without: Container[int] = (),
    ) -> None:
        """A root of its own has the steps `first`. No test gets through the states `without`."""
        self._graph, self._tests, self._without = graph, tests, without
        self._own = {test: bit for bit, test in enumerate(tests)}
        self._sources: dict[int, list[_Sources]] = {}
        self._waiting: dict[int, list[int]] = defaultdict(list)
        self._order: list[int] = []
        self._root = len(graph)
        # The order is that in which a depth-first search leaves them.
        path = [(self._root, self._enter(self._root, first))]
        while path:
            n, rest = path[-1]
            for source in rest:
                if source not in self._sources:
                    path.append((source, self._enter(source, self._steps(source))))
                    break
            else:
                path.pop()
                self._order.append(n)

    def solve(self, admitted: Callable[[_Gate, Bits], int]) -> Bits:
        """For each state, the tests that reach it through gates which admit them."""
        bits = [0] * (self._root + 1)
        for n in self._own.keys() & self._sources.keys():
            bits[n] = 1 << self._own[n]
        stale = set(self._order)
        while stale:
            for n in self._order:
                if n not in stale:
                    continue
                stale.remove(n)
                merged = bits[n]
                for gate, more, states in self._sources[n]:
                    for state in states:
                        more = _union(more, bits[state])
                    if gate and (passing := admitted(gate, bits)) != _EVERY_TEST:
                        more &= passing
                    merged = _union(merged, more)
                if merged != bits[n]:
                    bits[n] = merged
                    stale.update(self._waiting.get(n, ()))
        return bits

    def at_root(self, bits: Bits) -> set[int]:
        digits = zip(self._tests, reversed(f"{bits[self._root]:b}"), strict=False)
        return {test for test, digit in digits if digit == "1"}

    def _steps(self, n: int) -> Iterable[_Step]:
        graph = self._graph
        if n in self._without:
            return ()
        if n in graph.conditional:
            return _steps(graph, n)
        return zip(graph.targets[graph.begins[n] : graph.ends[n]], repeat(None))

    def _enter(self, n: int, steps: Iterable[_Step]) -> Iterator[int]:
        """Note a state's sources. It returns the states that it waits for."""
        begins, ends, own = self._graph.begins, self._graph.ends, self._own
        by_gate: dict[_Gate | None, list[int]] = defaultdict(list)
        for target, gate in steps:
            by_gate[gate].append(target)
        self._sources[n], awaited = [], []
        for gate, sources in by_gate.items():
            tests = [own[each] for each in sources if each in own and begins[each] == ends[each]]
            states = [each for each in sources if begins[each] != ends[each]]
            self._sources[n].append(_Sources(gate, _as_bits(tests), states))
            awaited += [*states, gate.needs] if gate else states
        for each in awaited:
            self._waiting[each].append(n)
        return iter(awaited)


def _union(some: int, others: int) -> int:
    """`|` copies a long number even when the other is 0."""
    return some | others if some and others else some or others


def _as_bits(positions: list[int]) -> int:
    if not positions:
        return 0
    # Tests that are reached together lie close, so the number stays short until the last shift.
    lowest, bits = min(positions), 0
    for position in positions:
        bits |= 1 << position - lowest
    return bits << lowest
