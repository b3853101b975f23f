"""How far a change spreads: all that the rules reach, the best way to each, and the tests."""

import heapq
import math
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from codehop_queries.impact.runners import Runners, find_runners
from codehop_queries.impact.states import Aspect, Basis, Link, State
from codehop_queries.impact.web import Web


class Way(NamedTuple):
    """The cheapest way to a state. A changed item has neither `before` nor `link`."""

    state: State
    cost: float
    before: "Way | None" = None
    link: Link | None = None
    is_by_data: bool = False


class Spread:
    """The ways through a web, from its starts."""

    def __init__(self, web: Web) -> None:
        self._web = web

    def ways(self, *bases: Basis) -> dict[State, Way]:
        """The cheapest way to each state along links of some kinds, cheapest first."""
        ways: dict[State, Way] = {}
        starts, states, _, links, targets = self._web
        least = [math.inf] * len(states)
        for n in starts:
            least[n] = 0.0
        ticket = count()
        queue = [(0.0, next(ticket), n, Way(states[n], 0.0)) for n in starts]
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
        return find_runners(self._web, list(tests))
