"""Follows a hop's edges from many seeds at once, with the trace's own edges and dispatch."""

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
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.breadth_first import BreadthFirst
from codehop_queries.traversal.dispatch import expand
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
    edges = Adjacency(reader.view, types)
    starts = _starts(reader, hop, seeds)
    return [
        hit
        for direction in hop.directions
        for hit in _HopSearch(reader, hop, edges, direction).run(starts, reach or hop.reach)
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


class _HopSearch:
    """Searches from all the seeds at once, in one direction."""

    def __init__(self, reader: Reader, hop: Hop, edges: Adjacency, direction: Direction) -> None:
        self._reader, self._hop, self._edges, self._direction = reader, hop, edges, direction
        self._search: BreadthFirst[str, _Front] = BreadthFirst({})

    def run(self, starts: Sequence[_Front], reach: int) -> list[Hit]:
        found: list[Hit] = []
        search = self._search
        search.advance((front.hit.card.key, front) for front in starts)
        for _ in search.hops(1 + reach):
            level = self._next_level()
            wanted = lifted(self._reader, self._hop, [front.hit for front in level])
            found += wanted
            search.advance((front.hit.card.key, front) for front in self._onward(level, wanted))
        if search.frontier and reach > 1 and not self._hop.depth and self._next_level():
            self._reader.notes.append(
                f"The walk ended at {reach} hops. Say 'transitively', or set depth, for more."
            )
        return found

    def _next_level(self) -> list[_Front]:
        """The frontier's neighbours. One seed may lead to another, but not to a part of itself."""
        self._reader.seconds_left()
        self._edges.fetch(self._search.frontier, [self._direction])
        pairs = sorted(self._pairs(), key=lambda pair: _preference(*pair))
        cards = {card.key: card for card in self._reader.cards(edge.key for _, edge in pairs)}
        level: dict[str, _Front] = {}
        for front, edge in pairs:
            earlier = self._search.reached.get(edge.key)
            if edge.key in level or (earlier and earlier.origin == front.origin):
                continue
            verb = _REASONS.get(edge.edge_type, (edge.edge_type,) * 2)[
                self._direction == "outbound"
            ]
            hit = replace(
                front.hit.on_to(cards[edge.key], edge.edge_type),
                score=front.hit.score * _DECAY / edge.cost,
                why=f"{verb} {front.hit.card.local_name}" + (" by dispatch" if edge.via else ""),
            )
            level[edge.key] = _Front(hit, front.origin)
        return list(level.values())

    def _pairs(self) -> Iterator[tuple[_Front, AdjacentEdge]]:
        """Each front with its edges, best first, less dispatch that better fronts share.

        Two origins are enough for a group, since a node is barred only to its own origin.
        """
        origins: dict[Hashable, set[str]] = defaultdict(set)
        for front in sorted(self._search.frontier.values(), key=lambda front: -front.hit.score):
            stored, groups = self._edges.grouped(front.hit.card.key, self._direction)
            groups = [
                f for f in groups if len(origins[f.key]) < 2 and front.origin not in origins[f.key]
            ]
            for group in groups:
                origins[group.key].add(front.origin)
            yield from ((front, edge) for edge in (*stored, *expand(groups)))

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
        return runs + self._enclosing(runs) if self._direction == "inbound" else runs

    def _enclosing(self, fronts: Sequence[_Front]) -> list[_Front]:
        """A wrapper or a callback runs for whoever uses the function that defines it."""
        owners = self._reader.owners([front.hit.card for front in fronts])
        return [
            _Front(front.hit.on_to(owner, "CONTAINS"), front.origin)
            for front in fronts
            for owner in owners[front.hit.card.key]
            if owner.kind in FUNCTIONS and owner.is_test
        ]


def _preference(front: _Front, edge: AdjacentEdge) -> tuple[str, bool, float, str]:
    return edge.id, edge.via is not None, -front.hit.score, edge.edge_type
