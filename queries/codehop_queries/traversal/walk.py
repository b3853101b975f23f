"""Walks outwards from one node, reaching each other node once, by a reproducible parent."""

from collections.abc import Hashable, Sequence
from operator import itemgetter
from typing import NamedTuple

from codehop_queries.model.answers import Direction
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.breadth_first import BreadthFirst
from codehop_queries.traversal.edges import AdjacentEdge

# A walk that is still narrow after this many hops is on a chain, and fetches far ahead.
_CHAIN_HOPS = 8
_CHAIN_WIDTH = 4
_CHAIN_AHEAD = 100


class Visit(NamedTuple):
    """How a node was first reached. `parent` is an element id.

    A walk that follows a value also gives the node's slots that hold it, and the file of its lines.
    """

    hop: int
    direction: Direction
    parent: str
    edge: AdjacentEdge
    slots: set[str] | None = None
    lines_file: str | None = None


class Walk(BreadthFirst[str, Visit | None]):
    """A search by element id, in which only the start has no `Visit`.

    Without `include_tests`, it goes as though the graph held no test code.
    """

    def __init__(
        self, adjacency: Adjacency, start: str, directions: Sequence[Direction], include_tests: bool
    ) -> None:
        super().__init__({start: None})
        self._adjacency, self._directions = adjacency, directions
        self._include_tests = include_tests
        self._visited_groups: set[Hashable] = set()

    def run(self, depth: int) -> list[Visit]:
        """Walk up to `depth` hops. The first level fetches ahead for the others."""
        for hop in self.hops(depth):
            self.next_level(ahead=depth - 1 if hop == 1 else 0)
        return list(filter(None, self.reached.values()))

    def next_level(self, ahead: int = 0) -> None:
        """Visit the next level in order of id, and fetch what `ahead` more levels will need."""
        self._adjacency.fetch(self.frontier, self._directions, ahead)
        # Of several ways to a node, a stored edge beats dispatch, and then the first parent wins.
        ways = [
            ((e.id, e.project, e.via is not None, n, e.edge_type, way, e.via or ""), way, parent, e)
            for n, parent in enumerate(self.frontier)
            for way in self._directions
            for e in self._adjacency.of(parent, way, self._visited_groups)
            if e.key not in self.reached and (self._include_tests or not e.is_test)
        ]
        ways.sort(key=itemgetter(0))
        self.advance((e.key, Visit(self.hop + 1, way, parent, e)) for _, way, parent, e in ways)

    def path_back(self, key: str) -> list[str]:
        """The nodes from a reached one back to the start."""
        keys = [key]
        while visit := self.reached[keys[-1]]:
            keys.append(visit.parent)
        return keys


def fewest_hops(adjacency: Adjacency, start: str, end: str, include_tests: bool) -> list[str]:
    """A shortest path, or none. It searches from both ends, always widening the narrower search."""
    if start == end:
        return [start]
    forward = Walk(adjacency, start, ["outbound"], include_tests)
    backward = Walk(adjacency, end, ["inbound"], include_tests)
    while forward.frontier and backward.frontier:
        walk, other = sorted((forward, backward), key=lambda each: len(each.frontier))
        on_chain = walk.hop >= _CHAIN_HOPS and len(walk.frontier) <= _CHAIN_WIDTH
        walk.next_level(_CHAIN_AHEAD if on_chain else 0)
        for key in walk.frontier:
            if key in other.reached:
                return forward.path_back(key)[::-1] + backward.path_back(key)[1:]
    return []
