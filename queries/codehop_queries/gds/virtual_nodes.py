"""Puts dynamic dispatch into a GDS projection, without a quadratic number of relationships.

Most methods get a relationship from each caller to each override. A wide method, which has many of
both, gets a virtual node between them instead. A source must reach no target twice, nor itself, or
PageRank would differ. So a source with such exceptions is joined to virtual nodes for the halves,
quarters and so on of the targets that hold none of them.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from codehop_queries.model.answers import Direction
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.dispatch import DeclaredMethod, DispatchGroup

MOST_PAIRS = 30
"""A method is wide if it has more pairs than this for each of its callers and overrides."""

Biclique = tuple[list[str], list[tuple[str, float]]]
"""Some sources' element ids, and those of the targets that each reaches, with confidences."""


class ProjectedDispatch(NamedTuple):
    """`direct` and `virtual` are the parameters of gds/project.cypher that have those names."""

    direct: list[Biclique]
    virtual: list[Biclique]
    has_wide_methods: bool


def project_dispatch(
    adjacency: Adjacency, methods: Sequence[DeclaredMethod], directions: Sequence[Direction]
) -> ProjectedDispatch:
    """The methods' dispatch. `adjacency` follows the edge types that the projection holds."""
    sets, wide = _TargetSets(), set(filter(_is_wide, methods))
    small: dict[str, list[_Targets]] = defaultdict(list)
    large: dict[str, list[_Targets]] = defaultdict(list)
    for method in methods:
        for source, group in (pair for each in directions for pair in method.groups(each)):
            is_large = method in wide and len(group.ends) > MOST_PAIRS
            (large if is_large else small)[source].append(sets.of(group))

    sources: dict[_Targets, list[str]] = defaultdict(list)
    for source, found in small.items():
        for targets in found:
            sources[targets].append(source)
    direct = [(keys, targets.ends) for targets, keys in sources.items()]

    virtual: dict[tuple[_Targets, range], list[str]] = defaultdict(list)
    adjacency.fetch(large, directions)
    for source, found in large.items():
        others = {source, *(key for targets in small[source] for key in targets.confidences)}
        others.update(e.key for each in directions for e in adjacency.grouped(source, each)[0])
        for targets in sets.merged(found):
            if exceptions := targets.confidences.keys() & others:
                direct.append(([source], [(key, targets.confidences[key]) for key in exceptions]))
            for span in targets.spans_without(exceptions):
                virtual[targets, span].append(source)
    spans = [(keys, each.ends[span.start : span.stop]) for (each, span), keys in virtual.items()]
    return ProjectedDispatch(direct, spans, bool(wide))


def _is_wide(method: DeclaredMethod) -> bool:
    calls, overrides = method.call_count, len(method.overrides)
    return calls * overrides > MOST_PAIRS * (calls + overrides)


class _Targets:
    """Some nodes in order of key, each with the confidence of the surest edge to it."""

    def __init__(self, ends: list[tuple[str, float]]) -> None:
        self.confidences = dict(sorted(ends))
        self.ends = list(self.confidences.items())

    def spans_without(self, keys: Collection[str]) -> Iterator[range]:
        """The largest halves, quarters and so on of `ends` that hold none of the keys."""
        places = sorted(bisect_left(self.ends, (key,)) for key in keys)
        pending = [range(len(self.ends))]
        for span in pending:
            if bisect_left(places, span.start) == bisect_left(places, span.stop):
                yield span
            elif half := len(span) // 2:
                pending += [span[:half], span[half:]]


class _TargetSets:
    """Makes each set of targets once, so that sources share its virtual nodes."""

    def __init__(self) -> None:
        self._made: dict[Hashable, _Targets] = {}
        self._overlaps: dict[tuple[_Targets, _Targets], bool] = {}

    def of(self, group: DispatchGroup) -> _Targets:
        name = group.key, group.call and group.call.confidence
        if name not in self._made:
            self._made[name] = _Targets([(edge.key, edge.certainty) for edge in group.edges()])
        return self._made[name]

    def merged(self, sets: list[_Targets]) -> Iterator[_Targets]:
        """The same targets, in sets that have none in common."""
        rest = list(dict.fromkeys(sets))
        while rest:
            joined = [rest.pop()]
            for targets in joined:
                joined += (near := [other for other in rest if self._overlap(targets, other)])
                rest = [other for other in rest if other not in near]
            if len(joined) > 1 and (name := frozenset(joined)) not in self._made:
                self._made[name] = _Targets([end for targets in joined for end in targets.ends])
            yield joined[0] if len(joined) == 1 else self._made[name]

    def _overlap(self, one: _Targets, other: _Targets) -> bool:
        if (one, other) not in self._overlaps:
            disjoint = one.confidences.keys().isdisjoint(other.confidences.keys())
            self._overlaps[one, other] = not disjoint
        return self._overlaps[one, other]
