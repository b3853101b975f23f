"""Breadth-first search over steps: each node once, at its least hop, by a reproducible parent."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from codehop_queries.model.answers import Direction
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import AdjacentEdge


class Visit(NamedTuple):
    """How a node was first reached. `parent` is an element id."""

    hop: int
    heading: Direction
    parent: str
    step: AdjacentEdge


class Walk:
    """A search from one node that advances a level at a time. `visits` never holds the start.

    Without `include_tests`, it goes as though the graph held no test code.
    """

    def __init__(
        self, steps: Adjacency, start: str, headings: Sequence[Direction], include_tests: bool
    ) -> None:
        self.start = start
        self.hop = 0
        self.frontier = [start]
        self.visits: dict[str, Visit] = {}
        self._steps = steps
        self._taken: set[Hashable] = set()
        self._headings = headings
        self._include_tests = include_tests

    def advance(self, ahead: int = 0) -> None:
        """Visit the next level, and fetch what `ahead` more levels will need."""
        self._steps.fetch(self.frontier, self._headings, ahead)
        self.hop += 1
        level: dict[str, Visit] = {}
        for parent in self.frontier:
            for heading in self._headings:
                for step in self._steps.of(parent, heading, self._taken):
                    if not self.has_reached(step.key) and (self._include_tests or not step.is_test):
                        _keep_better(level, Visit(self.hop, heading, parent, step))
        self.visits.update(level)
        self.frontier = sorted(level, key=lambda key: (level[key].step.id, level[key].step.project))

    def has_reached(self, key: str) -> bool:
        """Whether the node is the start or has been visited."""
        return key == self.start or key in self.visits

    def way_back(self, key: str) -> list[str]:
        """The nodes from a reached one back to the start."""
        keys = [key]
        while keys[-1] != self.start:
            keys.append(self.visits[keys[-1]].parent)
        return keys


def _keep_better(level: dict[str, Visit], visit: Visit) -> None:
    """A stored edge beats dispatch. Then the first parent wins, and parents come in order of id."""
    held = level.setdefault(visit.step.key, visit)
    if held is visit:
        return
    if (visit.step.via is None) != (held.step.via is None):
        better = visit.step.via is None
    else:
        better = visit.parent == held.parent and _tie_breaker(visit) < _tie_breaker(held)
    if better:
        level[visit.step.key] = visit


def _tie_breaker(visit: Visit) -> tuple[str, str, str]:
    return visit.step.edge_type, visit.heading, visit.step.via or ""
