"""How far a change spreads: all that the rules reach, the best way to each, and the tests."""

import heapq
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from codehop_queries.impact.outline import Item
from codehop_queries.impact.rules import Rules
from codehop_queries.impact.states import Aspect, Basis, Link, State
from codehop_queries.impact.uses import Uses


class Way(NamedTuple):
    """The cheapest way to a state. A changed item has neither `before` nor `link`."""

    state: State
    cost: float
    before: "Way | None" = None
    link: Link | None = None


class Spread:
    """The states that some changed items lead to, however many steps away."""

    def __init__(self, rules: Rules, uses: Uses, changed: Sequence[Item]) -> None:
        self._starts = [State(item) for item in changed]
        self._links: dict[State, list[Link]] = {}
        frontier, starts = set(self._starts), set(self._starts)
        while frontier:
            uses.fetch({state.item for state in frontier})
            for state in frontier:
                links = [*rules.links(state)]
                links += rules.links_of_change(state.item) if state in starts else ()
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
                if link.basis in bases and link.target not in ways:
                    onward = Way(link.target, cost + link.cost, way, link)
                    heapq.heappush(queue, (onward.cost, next(ticket), onward))
        return ways

    def runners(self, ends: Iterable[State]) -> set[State]:
        """Those of the ends, which are tests, that may run a changed item.

        A test reaches a method by an unresolved call only if it also makes an instance of the
        method's class. So each state gets the set of tests that reach it, as the bits of a number.
        """
        bit_of = {end: 1 << position for position, end in enumerate(ends)}
        bits: dict[State, int] = defaultdict(int, bit_of)
        waiting: dict[State, list[tuple[State, Link]]] = defaultdict(list)
        for state, links in self._links.items():
            for link in links:
                if link.basis is not Basis.DATA:
                    for awaited in filter(None, (link.target, link.needs)):
                        waiting[awaited].append((state, link))
        queue, queued = deque(bit_of), set(bit_of)
        while queue:
            queued.remove(risen := queue.popleft())
            for state, link in waiting[risen]:
                more = bits[link.target] & bits[link.needs] if link.needs else bits[link.target]
                if (merged := bits[state] | more) != bits[state]:
                    bits[state] = merged
                    if state not in queued:
                        queued.add(state)
                        queue.append(state)
        found = 0
        for start in self._starts:
            found |= bits[start]
        return {end for end, bit in bit_of.items() if found & bit}


def _order(link: Link) -> tuple[str, Aspect, bool, str, str]:
    """Ties break the same way in every run, and a stored edge beats dispatch."""
    item, aspect = link.target
    return item.id, aspect, link.via is not None, link.edge_type, link.via or ""
