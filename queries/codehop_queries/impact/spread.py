"""How far a change spreads: all that the rules reach, the best way to each, and the tests."""

import heapq
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from codehop_queries.impact.areas import Areas
from codehop_queries.impact.outline import Item
from codehop_queries.impact.runners import Runners, find_runners
from codehop_queries.impact.states import Aspect, Basis, Link, State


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
            areas.fetch({state.item for state in frontier if state.aspect is not Aspect.NAME})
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
            before = way.before if way.state.aspect is Aspect.NAME else way
            for link in self._links[way.state]:
                # Data in one object says little of all who call its methods through an interface.
                is_far_fetched = way.is_by_data and link.via
                if link.basis in bases and link.target not in ways and not is_far_fetched:
                    is_by_data = way.is_by_data or link.basis is Basis.DATA
                    onward = Way(link.target, cost + link.cost, before, link, is_by_data)
                    heapq.heappush(queue, (onward.cost, next(ticket), onward))
        return {state: way for state, way in ways.items() if state.aspect is not Aspect.NAME}

    def runners(self, tests: Iterable[State]) -> Runners:
        """Those of some tests that can run a changed item.

        A test reaches a method by an unresolved call only if it also makes an instance of the
        method's class. The same is likely of dispatch, but there a framework may make the instance.
        """
        return find_runners(self._links, self._starts, list(tests))


def _order(link: Link) -> tuple[str, str, Aspect, bool, str, str]:
    """Ties break the same way in every run, and a stored edge beats dispatch."""
    item, aspect = link.target
    return item.id, item.project, aspect, link.via is not None, link.edge_type, link.via or ""
