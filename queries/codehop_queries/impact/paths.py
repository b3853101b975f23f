"""The cheapest paths through a graph of states, and the rows of an answer that they make."""

from __future__ import annotations

import heapq
import math
from typing import NamedTuple

import msgspec

from codehop_queries.impact.answers import Affected
from codehop_queries.impact.state_graph import FACETS, StateGraph, is_hop
from codehop_queries.impact.states import Certainty, Facet
from codehop_queries.model.answers import manner
from codehop_queries.model.runtime import Item

_HOP_LENGTH = 1e6
"""More than any path costs."""


class StatePath(msgspec.Struct, eq=False):
    """The cheapest path to a state of an item. That to a changed item has nothing `before`."""

    item: Item
    cost: float
    before: StatePath | None = None
    transition: int = 0


def cheapest_paths(
    graph: StateGraph, *allowed: Certainty, depth: int | None = None
) -> dict[int, StatePath]:
    """Dijkstra's search from the starts, along transitions of some certainties, by state.

    With a `depth`, fewer hops beat a lower cost, so that nothing within that depth is missed.
    """
    items, begins, ends, shared = graph.items, graph.begins, graph.ends, Facet.SHARED.value
    targets, kinds, all_kinds = graph.targets, graph.kinds, graph.all_kinds
    costs = [kind.cost if kind.certainty in allowed else math.inf for kind in all_kinds]
    passes_data = [kind.certainty is Certainty.DATA for kind in all_kinds]
    # Data in one object says little of all who call its methods through an interface.
    costs_of_data = [math.inf if k.via else cost for k, cost in zip(all_kinds, costs, strict=True)]
    least = [math.inf] * len(graph)
    for n in graph.starts:
        least[n] = 0.0
    # Few lengths occur, so the heap holds those, and each has a queue.
    lengths = [0.0]
    queues: dict[float, list[tuple[int, float, int, bool, StatePath | None, int]]]
    queues = {0.0: [(n, 0.0, 0, False, None, 0) for n in graph.starts]}
    paths: dict[int, StatePath] = {}
    while lengths:
        length = heapq.heappop(lengths)
        for n, cost, hops, is_by_data, path, arrival in queues[length]:
            if length > least[n]:
                continue
            if n % FACETS != shared and (item := items[n // FACETS]):
                path = paths[n] = StatePath(item, cost, path, arrival)
            steps = costs_of_data if is_by_data else costs
            for transition, target in enumerate(targets[begins[n] : ends[n]], begins[n]):
                if least[target] <= length:
                    continue
                kind = kinds[transition]
                far = onward = cost + steps[kind]
                more = hops
                if depth:
                    more += is_hop(n, target)
                    far = onward + more * _HOP_LENGTH if more <= depth else math.inf
                if far < least[target]:
                    least[target] = far
                    if far not in queues:
                        queues[far] = []
                        heapq.heappush(lengths, far)
                    by_data = is_by_data or passes_data[kind]
                    queues[far].append((target, onward, more, by_data, path, transition))
        del queues[length]
    return paths


class _Trail(NamedTuple):
    """The hops of a path. `last` is the transition of the last one, if there is any."""

    ids: list[str]
    projects: list[str]
    edge_types: list[str]
    last: int | None


class Rows:
    """Makes the rows for paths through one graph. Many paths begin alike, so it keeps those."""

    def __init__(self, graph: StateGraph) -> None:
        self._graph = graph
        self._trails: dict[StatePath, _Trail] = {}

    def of(self, path: StatePath, item: Item | None = None) -> Affected:
        """With an `item`, the path is shown as leading to that."""
        item = item or path.item
        ids, projects, edge_types, last = self._extended(self._trail(path.before), path, item)
        kind = None if last is None else self._graph.kind(last)
        row: Affected = {
            "id": item.id,
            "project": item.project,
            "name": item.name,
            "kind": item.kind,
            "file": item.file,
            "line": item.line,
            "edge_type": kind.edge_type if kind else "",
            "lines": [] if last is None else list(self._graph.lines_of(last)),
            "via": kind.via if kind else None,
            "hop": len(edge_types),
            "score": round(1 / max(path.cost, 1), 4),
            "parent": ids[-2] if edge_types else None,
            "path": ids,
            "path_projects": projects,
            "path_edges": edge_types,
        }
        if kind and (kind.indirect or kind.access):
            row.update(manner(kind.indirect, kind.access))  # type: ignore[typeddict-item]
        return row

    def _trail(self, path: StatePath | None) -> _Trail | None:
        if path is None:
            return None
        if path not in self._trails:
            steps, at = [], path
            while at.before and at not in self._trails:
                if at.before.item is not at.item:
                    steps.append(at)
                at = at.before
            steps.reverse()
            known = self._trails.get(at) or _Trail([at.item.id], [at.item.project], [], None)
            self._trails[path] = _Trail(
                known.ids + [each.item.id for each in steps],
                known.projects + [each.item.project for each in steps],
                known.edge_types + [self._graph.kind(each.transition).edge_type for each in steps],
                steps[-1].transition if steps else known.last,
            )
        return self._trails[path]

    def _extended(
        self, trail: _Trail | None, path: StatePath, item: Item
    ) -> tuple[list[str], list[str], list[str], int | None]:
        """A transition between two facets of one item is no hop to the reader."""
        if trail is None or path.before is None:
            return [item.id], [item.project], [], None
        ids, projects, edge_types, last = trail
        if path.before.item is item:
            return [*ids], [*projects], [*edge_types], last
        edge_type = self._graph.kind(path.transition).edge_type
        return [*ids, item.id], [*projects, item.project], [*edge_types, edge_type], path.transition
