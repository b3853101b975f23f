"""Yen's algorithm for the k shortest paths, for a project whose projection has virtual nodes.

GDS's own cannot serve there. It visits no node twice, virtual ones included, so it misses every
path that goes through the same wide method twice, as from a composite to one of its parts.
"""

import heapq
from collections.abc import Collection, Hashable, Iterator
from itertools import count

from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import AdjacentEdge

_Path = tuple[tuple[str, float], ...]
"""Each node's key, with the cost up to it."""


class YenSearch:
    """The best paths to one node that visit no node twice."""

    def __init__(self, edges: Adjacency, end: str, *, by_cost: bool, include_tests: bool) -> None:
        self._edges, self._end = edges, end
        self._by_cost, self._include_tests = by_cost, include_tests

    def best(self, start: str, k: int) -> list[list[str]]:
        found: list[list[str]] = []
        candidates = set(self._onward(((start, 0.0),), ()))
        while candidates:
            path = min(candidates, key=lambda path: (path[-1][1], path))
            found.append(keys := [key for key, _ in path])
            if len(found) == k:
                break
            for n in range(1, len(path)):
                used = {other[n] for other in found if other[:n] == keys[:n]}
                candidates.update(self._onward(path[:n], used))
            candidates = {each for each in candidates if [key for key, _ in each] != keys}
        return found

    def _onward(self, root: _Path, used: Collection[str]) -> Iterator[_Path]:
        """The best path that begins as `root` does and goes next to none of `used`, if any."""
        spur, so_far = root[-1]
        self._edges.fetch([spur], ["outbound"])
        before = {key: (spur, 0.0) for key, _ in root}
        entered: dict[Hashable, float] = {}
        ticket = count()
        queue: list[tuple[float, int, str, str]] = []

        def offer(edge: AdjacentEdge, parent: str, cost: float) -> None:
            if edge.key not in before and (self._include_tests or not edge.is_test):
                heapq.heappush(queue, (cost + self._cost(edge), next(ticket), edge.key, parent))

        for edge in self._edges.of(spur, "outbound"):
            if edge.key not in used:
                offer(edge, spur, so_far)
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
            if not self._edges.has(key, "outbound"):
                self._edges.fetch([key, *(entry[2] for entry in queue)], ["outbound"])
            stored, groups = self._edges.grouped(key, "outbound")
            for edge in stored:
                offer(edge, key, cost)
            for group in groups:
                # Its edges all cost the same, so only a cheaper way in makes them worth offering.
                through = cost + self._cost(next(group.edges()))
                if through < entered.get(group.key, float("inf")):
                    entered[group.key] = through
                    for edge in group.edges():
                        offer(edge, key, cost)

    def _cost(self, edge: AdjacentEdge) -> float:
        return edge.cost if self._by_cost else 1.0
