"""How far a change spreads: all that the rules reach, the best way to each, and the tests."""

import heapq
import math
from collections.abc import Iterable, Sequence
from itertools import count, islice
from typing import NamedTuple

from codehop_queries.impact.areas import Areas
from codehop_queries.impact.outline import Item
from codehop_queries.impact.runners import Runners, find_runners
from codehop_queries.impact.states import Aspect, Basis, Link, State, Web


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
        numbers = {state: n for n, state in enumerate(dict.fromkeys(map(State, changed)))}
        self._web, self._starts = Web(numbers, [], []), range(len(numbers))
        self._states: list[State] = []
        while frontier := list(islice(reversed(numbers), len(numbers) - len(self._states)))[::-1]:
            areas.fetch({state.item for state in frontier if state.aspect is not Aspect.NAME})
            for state in frontier:
                links = [*areas.links(state)]
                if len(self._states) in self._starts:
                    links += areas.links_of_change(state.item)
                self._add(state, links)

    def _add(self, state: State, links: list[Link]) -> None:
        numbers = self._web.numbers
        if len(links) > 1:
            links.sort(key=_order)
        self._states.append(state)
        self._web.links.append(links)
        self._web.targets.append([numbers.setdefault(e.target, len(numbers)) for e in links])
        for link in links:
            if link.needs:
                numbers.setdefault(link.needs, len(numbers))

    def ways(self, *bases: Basis) -> dict[State, Way]:
        """The cheapest way to each state along links of some kinds, cheapest first."""
        ways: dict[State, Way] = {}
        states, (_, links, targets) = self._states, self._web
        least = [0.0 if n in self._starts else math.inf for n in range(len(states))]
        ticket = count()
        queue = [(0.0, next(ticket), n, Way(states[n], 0.0)) for n in self._starts]
        while queue:
            cost, _, n, way = heapq.heappop(queue)
            if cost > least[n]:
                continue
            before = way.before
            if way.state.aspect is not Aspect.NAME:
                before = ways[way.state] = way
            for target, link in zip(targets[n], links[n], strict=True):
                if cost + link.cost >= least[target] or link.basis not in bases:
                    continue
                # Data in one object says little of all who call its methods through an interface.
                if not (way.is_by_data and link.via):
                    is_by_data = way.is_by_data or link.basis is Basis.DATA
                    least[target] = cost + link.cost
                    onward = Way(states[target], least[target], before, link, is_by_data)
                    heapq.heappush(queue, (onward.cost, next(ticket), target, onward))
        return ways

    def runners(self, tests: Iterable[State]) -> Runners:
        """Those of some tests that can run a changed item.

        A test reaches a method by an unresolved call only if it also makes an instance of the
        method's class. The same is likely of dispatch, but there a framework may make the instance.
        """
        return find_runners(self._web, self._starts, list(tests))


def _order(link: Link) -> tuple[str, str, Aspect, bool, str, str]:
    """Ties break the same way in every run, and a stored edge beats dispatch."""
    item, aspect = link.target
    return item.id, item.project, aspect, link.via is not None, link.edge_type, link.via or ""
