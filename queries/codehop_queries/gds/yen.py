"""Yen's algorithm over steps, for a project whose projection has hubs.

GDS's would take a hub for a node, and so miss the paths that call a method twice.
"""

import heapq
from collections.abc import Collection, Hashable, Iterator
from itertools import count

from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import AdjacentEdge

_Route = tuple[tuple[str, float], ...]
"""Each node's key, with the cost up to it."""


class SeveralPaths:
    """The best routes to one node that visit no node twice."""

    def __init__(self, steps: Adjacency, end: str, *, by_cost: bool, include_tests: bool) -> None:
        self._steps, self._end = steps, end
        self._by_cost, self._include_tests = by_cost, include_tests

    def best(self, start: str, k: int) -> list[list[str]]:
        found: list[list[str]] = []
        candidates = set(self._onward(((start, 0.0),), ()))
        while candidates:
            route = min(candidates, key=lambda route: (route[-1][1], route))
            found.append(keys := [key for key, _ in route])
            if len(found) == k:
                break
            for n in range(1, len(route)):
                used = {other[n] for other in found if other[:n] == keys[:n]}
                candidates.update(self._onward(route[:n], used))
            candidates = {each for each in candidates if [key for key, _ in each] != keys}
        return found

    def _onward(self, root: _Route, used: Collection[str]) -> Iterator[_Route]:
        """The best route that begins as `root` does and goes next to none of `used`, if any."""
        spur, so_far = root[-1]
        self._steps.fetch([spur], ["outbound"])
        before = {key: (spur, 0.0) for key, _ in root}
        entered: dict[Hashable, float] = {}
        ticket = count()
        queue: list[tuple[float, int, str, str]] = []

        def offer(step: AdjacentEdge, parent: str, cost: float) -> None:
            if step.key not in before and (self._include_tests or not step.is_test):
                heapq.heappush(queue, (cost + self._cost(step), next(ticket), step.key, parent))

        for step in self._steps.of(spur, "outbound"):
            if step.key not in used:
                offer(step, spur, so_far)
        while queue:
            cost, _, key, parent = heapq.heappop(queue)
            if key in before:
                continue
            before[key] = parent, cost
            if key == self._end:
                tail = []
                while key != spur:
                    tail.append((key, before[key][1]))
                    key = before[key][0]
                yield (*root, *reversed(tail))
                return
            if not self._steps.has(key, "outbound"):
                self._steps.fetch([key, *(entry[2] for entry in queue)], ["outbound"])
            stored, fans = self._steps.grouped(key, "outbound")
            for step in stored:
                offer(step, key, cost)
            for fan in fans:
                # Its steps all cost the same, so only a cheaper way in makes them worth offering.
                through = cost + self._cost(next(fan.edges()))
                if through < entered.get(fan.key, float("inf")):
                    entered[fan.key] = through
                    for step in fan.edges():
                        offer(step, key, cost)

    def _cost(self, step: AdjacentEdge) -> float:
        return step.cost if self._by_cost else 1.0
