"""Strongly connected components of a graph that is already in memory."""

from collections.abc import Iterator, Mapping, Sequence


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
