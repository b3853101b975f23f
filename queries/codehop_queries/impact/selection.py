"""Selects the tests that can run a change, by propagating bit sets of tests through the states."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from codehop_queries.impact.states import Certainty, State, StateGraph

_EVERY_TEST = -1


class Selection(NamedTuple):
    """Tests that may run a change, and those of them that make the instances to dispatch on."""

    likely: set[State]
    possible: set[State]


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


def select_tests(graph: StateGraph, tests: Sequence[State]) -> Selection:
    """Those of some tests that can run a changed item.

    A test reaches a method by an unresolved call only if it also makes an instance of the
    method's class. The same is likely of dispatch, but there a framework may make the instance.
    """
    reachability = _Reachability(graph, tests)
    loose = reachability.solve(
        lambda gate, bits: bits[gate.needs] if gate.certainty is Certainty.POSSIBLE else _EVERY_TEST
    )
    tight = reachability.solve(
        lambda gate, _: (
            loose[gate.needs] or (_EVERY_TEST if gate.certainty is Certainty.RUNS else 0)
        )
    )
    return Selection(reachability.at_starts(tight), reachability.at_starts(loose))


class _Reachability:
    """States are ordered so that, but for cycles, each comes after those that it gets tests from.

    A few sweeps in that order then reach the fixed point.
    """

    def __init__(self, graph: StateGraph, tests: Sequence[State]) -> None:
        self._graph, self._tests = graph, tests
        self._own = {graph.numbers[test]: bit for bit, test in enumerate(tests)}
        self._sources: dict[int, list[_Sources]] = {}
        self._waiting: dict[int, list[int]] = defaultdict(list)
        self._order: list[int] = []
        # The order is that in which a depth-first search leaves them.
        path: list[tuple[int | None, Iterator[int]]] = [(None, iter(graph.starts))]
        while path:
            n, rest = path[-1]
            for source in rest:
                if source not in self._sources:
                    path.append((source, self._enter(source)))
                    break
            else:
                path.pop()
                if n is not None:
                    self._order.append(n)

    def solve(self, admitted: Callable[[_Gate, Bits], int]) -> Bits:
        """For each state, the tests that reach it through gates which admit them."""
        bits = [0] * len(self._graph.transitions)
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

    def at_starts(self, bits: Bits) -> set[State]:
        found = reduce(_union, (bits[start] for start in self._graph.starts), 0)
        digits = zip(self._tests, reversed(f"{found:b}"), strict=False)
        return {test for test, digit in digits if digit == "1"}

    def _enter(self, n: int) -> Iterator[int]:
        """Note a state's sources. It returns the states that it waits for."""
        _, _, numbers, transitions, targets = self._graph
        by_gate: dict[_Gate | None, list[int]] = defaultdict(list)
        for transition, target in zip(transitions[n], targets[n], strict=True):
            if transition.certainty is not Certainty.DATA:
                needs = transition.needs
                by_gate[needs and _Gate(numbers[needs], transition.certainty)].append(target)
        self._sources[n], awaited = [], []
        for gate, sources in by_gate.items():
            tests = [
                self._own[each] for each in sources if not transitions[each] and each in self._own
            ]
            states = [each for each in sources if transitions[each]]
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
