"""How far a change spreads: all that the rules reach, the best way to each, and the tests."""

import heapq
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from itertools import count
from operator import or_
from typing import NamedTuple

from codehop_queries.impact.areas import Areas
from codehop_queries.impact.outline import Item
from codehop_queries.impact.states import Aspect, Basis, Link, State

Bits = dict[State, int]
"""A set of tests for each state, as the bits of a number."""

_EVERY_TEST = -1


class Runners(NamedTuple):
    """Tests that may run a change, and those of them that make the instances to dispatch on."""

    likely: set[State]
    possible: set[State]


class Way(NamedTuple):
    """The cheapest way to a state. A changed item has neither `before` nor `link`."""

    state: State
    cost: float
    before: "Way | None" = None
    link: Link | None = None
    is_by_data: bool = False


class Spread:
    """The states that some changed items lead to, however many steps away."""

    def __init__(self, areas: Areas, changed: Sequence[Item]) -> None:
        self._starts = [State(item) for item in changed]
        self._links: dict[State, list[Link]] = {}
        frontier, starts = set(self._starts), set(self._starts)
        while frontier:
            areas.fetch({state.item for state in frontier})
            for state in frontier:
                links = [*areas.links(state)]
                links += areas.links_of_change(state.item) if state in starts else ()
                self._links[state] = sorted(links, key=_order)
            links = [link for state in frontier for link in self._links[state]]
            reached = {link.target for link in links} | {link.needs for link in links if link.needs}
            frontier = reached - self._links.keys()

    def ways(self, *bases: Basis) -> dict[State, Way]:
        """The cheapest way to each state along links of some kinds, cheapest first."""
        ways: dict[State, Way] = {}
        ticket = count()
        queue = [(0.0, next(ticket), Way(start, 0.0)) for start in self._starts]
        while queue:
            cost, _, way = heapq.heappop(queue)
            if ways.setdefault(way.state, way) is not way:
                continue
            for link in self._links[way.state]:
                # Data in one object says little of all who call its methods through an interface.
                is_far_fetched = way.is_by_data and link.via
                if link.basis in bases and link.target not in ways and not is_far_fetched:
                    is_by_data = way.is_by_data or link.basis is Basis.DATA
                    onward = Way(link.target, cost + link.cost, way, link, is_by_data)
                    heapq.heappush(queue, (onward.cost, next(ticket), onward))
        return ways

    def runners(self, tests: Iterable[State]) -> Runners:
        """Those of some tests that can run a changed item.

        A test reaches a method by an unresolved call only if it also makes an instance of the
        method's class. The same is likely of dispatch, but there a framework may make the instance.
        """
        bit_of = {test: 1 << position for position, test in enumerate(tests)}
        loose = self._reach(bit_of, lambda link, bits: _needed(link, bits, Basis.POSSIBLE))
        tight = self._reach(
            bit_of,
            lambda link, _: (
                _needed(link, loose, Basis.POSSIBLE)
                & (_needed(link, loose, Basis.RUNS) or _EVERY_TEST)
            ),
        )
        found = (reduce(or_, (bits[s] for s in self._starts), 0) for bits in (tight, loose))
        return Runners(*({test for test, bit in bit_of.items() if bit & each} for each in found))

    def _reach(self, bit_of: Bits, admitted: Callable[[Link, Bits], int]) -> Bits:
        """For each state, the tests that reach it by links which admit them."""
        bits = defaultdict(int, bit_of)
        queue, queued = deque(bit_of), set(bit_of)
        while queue:
            queued.remove(risen := queue.popleft())
            for state, link in self._waiting.get(risen, ()):
                more = bits[link.target] & admitted(link, bits) if link.needs else bits[link.target]
                if (merged := bits[state] | more) != bits[state]:
                    bits[state] = merged
                    if state not in queued:
                        queued.add(state)
                        queue.append(state)
        return bits

    @cached_property
    def _waiting(self) -> dict[State, list[tuple[State, Link]]]:
        """For each state, the links that may carry more tests when it gains some."""
        waiting = defaultdict(list)
        for state, links in self._links.items():
            for link in links:
                if link.basis is not Basis.DATA:
                    for awaited in filter(None, (link.target, link.needs)):
                        waiting[awaited].append((state, link))
        return waiting


def _needed(link: Link, bits: Bits, basis: Basis) -> int:
    return bits[link.needs] if link.needs and link.basis is basis else _EVERY_TEST


def _order(link: Link) -> tuple[str, str, Aspect, bool, str, str]:
    """Ties break the same way in every run, and a stored edge beats dispatch."""
    item, aspect = link.target
    return item.id, item.project, aspect, link.via is not None, link.edge_type, link.via or ""
