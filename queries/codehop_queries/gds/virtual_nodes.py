"""Dispatch for a projection, where N callers and N overrides would make too many pairs.

A hub stands between some sources and the targets that they share. A source must reach no target
twice, nor itself, or PageRank would differ. So one that has such exceptions gets the hubs of the
halves, quarters and so on that hold none of them.
"""

from bisect import bisect_left
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.model.answers import Direction
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.dispatch import DispatchGroup

MOST_PAIRS = 30
"""For each caller and override of a method. Up to this, pairs are spelled out."""


class Hub(NamedTuple):
    sources: list[str]
    targets: list[tuple[str, float]]
    weight: float


class Relays(NamedTuple):
    """The parameters of gds/project.cypher that have these names."""

    wide: Sequence[str] = ()
    pairs: Sequence[tuple[str, str, float]] = ()
    hubs: Sequence[Sequence[object]] = ()


def relays_for(
    view: View,
    projects: Sequence[str],
    edge_types: Sequence[str],
    headings: Sequence[Direction],
    include_tests: bool,
) -> Relays:
    """What stands for the dispatch of the widest methods. Most projects have none."""
    if "CALLS" not in edge_types:
        return Relays()
    wide = view.run(
        "gds/wide", projects=projects, include_tests=include_tests, most_pairs=MOST_PAIRS
    )
    callers, overrides = (
        {row["key"]: set(row[side]) for row in wide} for side in ("callers", "overrides")
    )
    sides = {"outbound": (callers, overrides), "inbound": (overrides, callers)}
    sources = sorted({key for h in headings for keys in sides[h][0].values() for key in keys})
    steps, groups = Adjacency(view, edge_types), _Groups()
    steps.fetch(sources, headings)
    pairs, hubs = [], []
    for source in sources:
        shared, others = [], {source}
        for heading in headings:
            near, far = sides[heading]
            stored, fans = steps.grouped(source, heading)
            others.update(step.key for step in stored)
            for fan in fans:
                if source not in near.get(fan.method.key, ()):
                    others.update(end.key for end in fan.ends)
                elif len(group := groups.of(fan, far[fan.method.key])) > MOST_PAIRS:
                    shared.append(group)
                else:
                    others.update(group.confidences)
                    pairs += [(source, *end) for end in group.targets if end[0] != source]
        for group in groups.merged(shared):
            exceptions = group.confidences.keys() & others
            pairs += [(source, key, group.confidences[key]) for key in exceptions - {source}]
            for targets in group.spans_without(exceptions):
                if targets not in group.hubs:
                    hubs.append(group.new_hub(targets))
                group.hubs[targets].sources.append(source)
    return Relays(list(callers), pairs, [list(hub) for hub in hubs])


class _Group:
    """Some targets, each with the confidence of the surest step to it."""

    def __init__(self, ends: list[tuple[str, float]]) -> None:
        self.confidences = dict(sorted(ends))
        self.targets = list(self.confidences.items())
        self.hubs: dict[range, Hub] = {}

    def __len__(self) -> int:
        return len(self.targets)

    def new_hub(self, span: range) -> Hub:
        targets = self.targets[span.start : span.stop]
        self.hubs[span] = Hub([], targets, sum(confidence for _, confidence in targets))
        return self.hubs[span]

    def spans_without(self, keys: Collection[str]) -> Iterator[range]:
        places = sorted(bisect_left(self.targets, (key,)) for key in keys)
        pending = [range(len(self))]
        for span in pending:
            if bisect_left(places, span.start) == bisect_left(places, span.stop):
                yield span
            elif half := len(span) // 2:
                pending += [span[:half], span[half:]]


class _Groups:
    """Makes each group once, so that sources share its hubs."""

    def __init__(self) -> None:
        self._made: dict[Hashable, _Group] = {}
        self._overlaps: dict[tuple[_Group, _Group], bool] = {}

    def of(self, fan: DispatchGroup, allowed: Collection[str]) -> _Group:
        name = fan.key, None if fan.overrides is None else fan.calls[0].confidence
        if name not in self._made:
            ends = [(step.key, step.certainty) for step in fan.edges() if step.key in allowed]
            self._made[name] = _Group(ends)
        return self._made[name]

    def merged(self, groups: list[_Group]) -> Iterator[_Group]:
        """The same targets, in groups that have none in common."""
        rest = list(dict.fromkeys(groups))
        while rest:
            joined = [rest.pop()]
            for group in joined:
                joined += (near := [other for other in rest if self._overlap(group, other)])
                rest = [other for other in rest if other not in near]
            if len(joined) > 1 and (name := frozenset(joined)) not in self._made:
                self._made[name] = _Group([end for group in joined for end in group.targets])
            yield joined[0] if len(joined) == 1 else self._made[name]

    def _overlap(self, one: _Group, other: _Group) -> bool:
        if (one, other) not in self._overlaps:
            grouped = one.confidences.keys().isdisjoint(other.confidences.keys())
            self._overlaps[one, other] = not grouped
        return self._overlaps[one, other]
