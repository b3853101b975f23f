"""Follows a hop's edges from many seeds at once, with the trace's own steps and dispatch."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from codehop_queries.db.vocabulary import check_edge_types
from codehop_queries.model.answers import Direction
from codehop_queries.model.schema import RELATIONSHIPS
from codehop_queries.plans.hops import FUNCTIONS, HISTORY, RELATIONS, TYPES, Hop
from codehop_queries.plans.nodes import Card, Hit, Reader
from codehop_queries.plans.selecting import fits
from codehop_queries.traversal.adjacency import Adjacency, spelled_out
from codehop_queries.traversal.edges import AdjacentEdge

_DECAY = 0.95
_USES = ("uses", "covers")
_REASONS = {
    "CALLS": ("calls", "called by"),
    "REFERENCES": ("refers to", "referred to by"),
    "INHERITS": ("extends", "extended by"),
    "OVERRIDES": ("overrides", "overridden by"),
    "DECORATES": ("decorates", "decorated by"),
    "IMPORTS": ("imports", "imported by"),
    "CONTAINS": ("holds", "in"),
    "HANDLES": ("routes to", "serves"),
    "DATA_FLOWS": ("passes a value to", "gets a value from"),
    "TOUCHES": ("touches", "touched by"),
}


class _Front(NamedTuple):
    """A place that the walk has come to, from the seed whose key is `origin`."""

    hit: Hit
    origin: str


def walk(reader: Reader, hop: Hop, seeds: Sequence[Hit], reach: int | None = None) -> list[Hit]:
    """The nodes of the hop's kinds and roles that its edges lead to, each with its chain."""
    types = (
        check_edge_types(reader.view, hop.edge_types)
        if hop.edge_types
        else [name for name in hop.followed if name in RELATIONSHIPS]
    )
    if not types or not seeds:
        return []
    steps = Adjacency(reader.view, types)
    starts = _starts(reader, hop, seeds)
    return [
        hit
        for heading in hop.headings
        for hit in _Walk(reader, hop, steps, heading).run(starts, reach or hop.reach)
    ]


def with_members(reader: Reader, hits: Sequence[Hit]) -> Iterator[tuple[Hit, Hit]]:
    """Each hit with itself, and then with each node that it holds."""
    by_key = {hit.card.key: hit for hit in hits}
    rows = sorted(reader.value("members", keys=list(by_key)), key=lambda row: row[2])
    cards = {card.key: card for card in reader.cards(key for _, key, _ in rows)}
    yield from ((hit, hit) for hit in hits)
    for holder, key, _ in rows:
        yield by_key[holder], by_key[holder].on_to(cards[key], "CONTAINS")


def lifted(reader: Reader, hop: Hop, hits: Sequence[Hit]) -> list[Hit]:
    """Each hit as the nearest wanted node around it: who uses a model's field uses the model."""
    lifts = hop.role or hop.is_only(*TYPES, "file")
    if not lifts or hop.relation in ("inherits", "contains"):
        return [hit for hit in hits if fits(hop, hit.card)]
    owners = reader.owners([hit.card for hit in hits if not fits(hop, hit.card)])
    found = []
    for hit in hits:
        if fits(hop, hit.card):
            found.append(hit)
        elif owner := next((c for c in owners[hit.card.key] if _stands_for(hop, c)), None):
            found.append(hit.on_to(owner, "CONTAINS"))
    return found


def _stands_for(hop: Hop, owner: Card) -> bool:
    """A script is an entry point, but that does not make its functions stand for it."""
    return fits(hop, owner) and (owner.kind != "file" or "file" in hop.kind)


def _starts(reader: Reader, hop: Hop, seeds: Sequence[Hit]) -> list[_Front]:
    if hop.relation == "imports":
        owners = reader.owners([seed.card for seed in seeds])
        seeds = [
            seed.on_to(owners[seed.card.key][-1], "CONTAINS") if owners[seed.card.key] else seed
            for seed in seeds
        ]
    if hop.relation and RELATIONS[hop.relation].members:
        return [_Front(hit, seed.card.key) for seed, hit in with_members(reader, seeds)]
    return [_Front(seed, seed.card.key) for seed in seeds]


class _Walk:
    def __init__(self, reader: Reader, hop: Hop, steps: Adjacency, heading: Direction) -> None:
        self._reader, self._hop, self._steps, self._heading = reader, hop, steps, heading
        self._origins: dict[str, str] = {}

    def run(self, starts: Sequence[_Front], reach: int) -> list[Hit]:
        found: list[Hit] = []
        frontier = self._unvisited(starts)
        inside = dict(self._origins)
        for _ in range(reach):
            # One seed may lead to another, but not to a part of itself.
            level = [f for f in self._advance(frontier) if inside.get(f.hit.card.key) != f.origin]
            wanted = lifted(self._reader, self._hop, [front.hit for front in level])
            found += wanted
            frontier = self._unvisited(self._onward(level, wanted))
            if not frontier:
                break
        else:
            if reach > 1 and not self._hop.depth and self._advance(frontier):
                self._reader.notes.append(
                    f"The walk ended at {reach} hops. Say 'transitively', or set depth, for more."
                )
        return found

    def _unvisited(self, fronts: Sequence[_Front]) -> list[_Front]:
        fresh = []
        for front in fronts:
            if front.hit.card.key not in self._origins:
                self._origins[front.hit.card.key] = front.origin
                fresh.append(front)
        return fresh

    def _advance(self, frontier: Sequence[_Front]) -> list[_Front]:
        self._reader.seconds_left()
        self._steps.fetch((front.hit.card.key for front in frontier), [self._heading])
        pairs = list(self._pairs(frontier))
        pairs.sort(
            key=lambda pair: (
                pair[1].id,
                pair[1].via is not None,
                -pair[0].hit.score,
                pair[1].edge_type,
            )
        )
        cards = {card.key: card for card in self._reader.cards(step.key for _, step in pairs)}
        level: dict[str, _Front] = {}
        for front, step in pairs:
            is_inner = self._origins.get(step.key) == front.origin
            if step.key in level or is_inner:
                continue
            verb = _REASONS.get(step.edge_type, (step.edge_type,) * 2)[self._heading == "outbound"]
            hit = replace(
                front.hit.on_to(cards[step.key], step.edge_type),
                score=front.hit.score * _DECAY / step.cost,
                why=f"{verb} {front.hit.card.local_name}" + (" by dispatch" if step.via else ""),
            )
            level[step.key] = _Front(hit, front.origin)
        return list(level.values())

    def _pairs(self, frontier: Sequence[_Front]) -> Iterator[tuple[_Front, AdjacentEdge]]:
        """Each front with its steps, best first, less dispatch that better fronts share.

        Two origins are enough for a fan, since a node is barred only to its own origin.
        """
        origins: dict[Hashable, set[str]] = defaultdict(set)
        for front in sorted(frontier, key=lambda front: -front.hit.score):
            stored, fans = self._steps.grouped(front.hit.card.key, self._heading)
            fans = [
                f for f in fans if len(origins[f.key]) < 2 and front.origin not in origins[f.key]
            ]
            for fan in fans:
                origins[fan.key].add(front.origin)
            yield from ((front, step) for step in (*stored, *spelled_out(fans)))

    def _onward(self, level: Sequence[_Front], wanted: Sequence[Hit]) -> list[_Front]:
        """Where the walk goes on from."""
        hop = self._hop
        passes_tests = hop.wants_tests or hop.relation == "covers"
        level = [f for f in level if passes_tests or not f.hit.card.is_test]
        if hop.relation not in _USES:
            return [front for front in level if front.hit.card.kind not in HISTORY]
        # Naming a class runs none of its code, and what a model uses is not its user's doing.
        ends = {id for hit in wanted for id in hit.chain[-2:]} if "model" in hop.role else set()
        runs = [f for f in level if f.hit.card.kind in (*FUNCTIONS, "route")]
        runs = [f for f in runs if f.hit.card.id not in ends or f.hit.card.kind == "route"]
        return runs + self._enclosing(runs) if self._heading == "inbound" else runs

    def _enclosing(self, fronts: Sequence[_Front]) -> list[_Front]:
        """A wrapper or a callback runs for whoever uses the function that defines it."""
        owners = self._reader.owners([front.hit.card for front in fronts])
        return [
            _Front(front.hit.on_to(owner, "CONTAINS"), front.origin)
            for front in fronts
            for owner in owners[front.hit.card.key]
            if owner.kind in FUNCTIONS and owner.is_test
        ]
