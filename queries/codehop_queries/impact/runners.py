"""Which tests can run a change. Each state has those that reach it, as the bits of a number."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from codehop_queries.impact.states import Basis, Link, State

_EVERY_TEST = -1


class Runners(NamedTuple):
    """Tests that may run a change, and those of them that make the instances to dispatch on."""

    likely: set[State]
    possible: set[State]


class _Gate(NamedTuple):
    """What some links ask of a test: that it reaches the state with the number `needs`."""

    needs: int
    basis: Basis


Bits = list[int]


def find_runners(
    links: Mapping[State, Sequence[Link]], starts: Sequence[State], tests: Sequence[State]
) -> Runners:
    """Those of the tests that reach a start, against the links."""
    flow = _Flow(links, starts, tests)
    loose = flow.settled(
        lambda gate, bits: bits[gate.needs] if gate.basis is Basis.POSSIBLE else _EVERY_TEST
    )
    tight = flow.settled(
        lambda gate, _: loose[gate.needs] or (_EVERY_TEST if gate.basis is Basis.RUNS else 0)
    )
    return Runners(flow.at_starts(tight), flow.at_starts(loose))


class _Flow:
    """States are numbered so that, but for cycles, each comes after those that it gets tests from.

    A few sweeps in that order then settle them all.
    """

    def __init__(
        self, links: Mapping[State, Sequence[Link]], starts: Sequence[State], tests: Sequence[State]
    ) -> None:
        number = {state: n for n, state in enumerate(_sources_first(links, starts))}
        self._starts, self._tests = [number[start] for start in starts], tests
        self._own = {number[test]: bit for bit, test in enumerate(tests) if test in number}
        self._sources: list[dict[_Gate | None, list[int]]] = []
        self._waiting: list[set[int]] = [set() for _ in number]
        for state, n in number.items():
            sources: dict[_Gate | None, list[int]] = defaultdict(list)
            for link in links[state]:
                if link.basis is not Basis.DATA:
                    gate = link.needs and _Gate(number[link.needs], link.basis)
                    sources[gate].append(number[link.target])
            for gate, targets in sources.items():
                for awaited in [*targets, gate.needs] if gate else targets:
                    self._waiting[awaited].add(n)
            self._sources.append(sources)

    def settled(self, admitted: Callable[[_Gate, Bits], int]) -> Bits:
        """For each state, the tests that reach it through gates which admit them."""
        bits = [1 << self._own[n] if n in self._own else 0 for n in range(len(self._sources))]
        stale = set(range(len(bits)))
        while stale:
            for n, sources in enumerate(self._sources):
                if n not in stale:
                    continue
                stale.remove(n)
                merged = bits[n]
                for gate, targets in sources.items():
                    more = 0
                    for target in targets:
                        more |= bits[target]
                    merged |= more & admitted(gate, bits) if gate else more
                if merged != bits[n]:
                    bits[n] = merged
                    stale |= self._waiting[n]
        return bits

    def at_starts(self, bits: Bits) -> set[State]:
        found = 0
        for start in self._starts:
            found |= bits[start]
        return {test for bit, test in enumerate(self._tests) if found >> bit & 1}


def _sources_first(links: Mapping[State, Sequence[Link]], starts: Sequence[State]) -> list[State]:
    """The states that the starts get tests from, in the order that a deep search leaves them."""

    def sources(state: State) -> Iterator[State]:
        for link in links[state]:
            if link.basis is not Basis.DATA:
                yield link.target
                if link.needs:
                    yield link.needs

    order, seen = [], set()
    path: list[tuple[State | None, Iterator[State]]] = [(None, iter(starts))]
    while path:
        state, rest = path[-1]
        for source in rest:
            if source not in seen:
                seen.add(source)
                path.append((source, sources(source)))
                break
        else:
            path.pop()
            if state:
                order.append(state)
    return order
