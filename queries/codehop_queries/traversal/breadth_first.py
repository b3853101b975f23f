"""Breadth-first search, driven a level at a time so that each level can be fetched in one query."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Generic, TypeVar

State = TypeVar("State", bound=Hashable)
Value = TypeVar("Value")


class BreadthFirst(Generic[State, Value]):
    """The states reached so far, each with the value that it was first reached with."""

    def __init__(self, starts: Mapping[State, Value]) -> None:
        self.hop = 0
        self.frontier = dict(starts)
        self.reached = dict(starts)

    def hops(self, depth: int) -> Iterator[int]:
        """The number of each next level, up to `depth`. The loop's body must call `advance`."""
        while self.frontier and self.hop < depth:
            yield self.hop + 1

    def advance(self, neighbours: Iterable[tuple[State, Value]]) -> None:
        """Make the frontier of those of its neighbours that are new, in the order given."""
        level: dict[State, Value] = {}
        for state, value in neighbours:
            if state not in self.reached:
                level.setdefault(state, value)
        self.reached |= level
        self.frontier = level
        self.hop += 1
