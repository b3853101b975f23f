"""Algorithms on a graph that is already in memory: reachability and strong components."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def reachable(starts: Iterable[T], next_of: Callable[[T], Iterable[T]]) -> list[T]:
    """The starts and all that can be reached from them, each once, breadth first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for other in next_of(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def strong_components(following: Mapping[str, Sequence[str]]) -> Iterator[list[str]]:
    """Each component, after all those that it leads to. Tarjan's method, without recursion."""
    low: dict[str, int] = {}
    unplaced: list[str] = []
    placed = len(following)
    for start in following:
        if start in low:
            continue
        low[start] = 0
        unplaced.append(start)
        path = [(start, 0, iter(following[start]))]
        while path:
            node, position, others = path[-1]
            other = next(others, None)
            if other is None:
                path.pop()
                if low[node] == position:
                    component = unplaced[position:]
                    del unplaced[position:]
                    low.update(dict.fromkeys(component, placed))
                    yield component
                elif path:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
            elif other in low:
                low[node] = min(low[node], low[other])
            else:
                low[other] = len(unplaced)
                path.append((other, len(unplaced), iter(following[other])))
                unplaced.append(other)
