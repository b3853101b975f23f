"""Follows a hop's edges from many seeds at once, and scores the nodes that they lead to."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from codehop_queries.db.vocabulary import check_edge_types
from codehop_queries.model.answers import Direction
from codehop_queries.plans.hops import FUNCTIONS, HISTORY, RELATIONS, TYPES, Hop
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode
from codehop_queries.plans.selecting import fits
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.breadth_first import BreadthFirst
from codehop_queries.traversal.dispatch import expand
from codehop_queries.traversal.edges import AdjacentEdge, directions_of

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


def walk(
    reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode], reach: int | None = None
) -> list[ScoredNode]:
    """The nodes of the hop's kinds and roles that its edges lead to, each with its chain."""
    types = check_edge_types(reader.view, hop.edge_types) if hop.edge_types else hop.followed
    if not seeds:
        return []
    edges = Adjacency(reader.view, types)
    starts = _starts(reader, hop, seeds)
    return [
        result
        for direction in directions_of(hop.direction)
        for result in _HopSearch(reader, hop, edges, direction).run(starts, reach or hop.reach)
    ]


def with_members(reader: NodeReader, results: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The results, and then each node that they hold."""
    by_key = {result.key: result for result in results}
    rows = reader.value("members", keys=list(by_key)) if results else []
    rows.sort(key=lambda row: row[2])
    nodes = {node.key: node for node in reader.nodes(key for _, key, _ in rows)}
    return [*results, *(by_key[holder].on_to(nodes[key], "CONTAINS") for holder, key, _ in rows)]


def lifted(reader: NodeReader, hop: Hop, results: Sequence[ScoredNode]) -> list[ScoredNode]:
    """Each result as the nearest wanted node around it: who uses a model's field uses the model."""
    lifts = hop.role or hop.is_only(*TYPES, "file")
    if not lifts or hop.relation in ("inherits", "contains"):
        return [result for result in results if fits(hop, result.node)]
    owners = reader.owners([result.node for result in results if not fits(hop, result.node)])
    found = []
    for result in results:
        if fits(hop, result.node):
            found.append(result)
        elif owner := next((c for c in owners[result.key] if _stands_for(hop, c)), None):
            found.append(result.on_to(owner, "CONTAINS"))
    return found


def _stands_for(hop: Hop, owner: NodeRow) -> bool:
    """A script is an entry point, but that does not make its functions stand for it."""
    return fits(hop, owner) and (owner.kind != "file" or "file" in hop.kind)


def _starts(reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode]) -> list[ScoredNode]:
    seeds = reader.files(seeds) if hop.relation == "imports" else seeds
    starts = [replace(seed, origin=seed.key) for seed in seeds]
    has_members = hop.relation and RELATIONS[hop.relation].members
    return with_members(reader, starts) if has_members else starts


class _HopSearch(BreadthFirst[str, ScoredNode]):
    """Searches from all the seeds at once, in one direction."""

    def __init__(
        self, reader: NodeReader, hop: Hop, edges: Adjacency, direction: Direction
    ) -> None:
        super().__init__({})
        self._reader, self._wanted, self._edges, self._direction = reader, hop, edges, direction

    def run(self, starts: Sequence[ScoredNode], reach: int) -> list[ScoredNode]:
        found: list[ScoredNode] = []
        self.advance((start.key, start) for start in starts)
        for _ in self.hops(1 + reach):
            level = self._next_level()
            found += (wanted := lifted(self._reader, self._wanted, level))
            self.advance((result.key, result) for result in self._onward(level, wanted))
        if self.frontier and reach > 1 and not self._wanted.depth and self._next_level():
            self._reader.notes.append(
                f"The walk ended at {reach} hops. Say 'transitively', or set depth, for more."
            )
        return found

    def _next_level(self) -> list[ScoredNode]:
        """The frontier's neighbours. One seed may lead to another, but not to a part of itself."""
        self._reader.seconds_left()
        self._edges.fetch(self.frontier, [self._direction])
        pairs = sorted(self._pairs(), key=lambda pair: _preference(*pair))
        nodes = {node.key: node for node in self._reader.nodes(edge.key for _, edge in pairs)}
        level: dict[str, ScoredNode] = {}
        for parent, edge in pairs:
            earlier = self.reached.get(edge.key)
            if edge.key in level or (earlier and earlier.origin == parent.origin):
                continue
            verbs = _REASONS.get(edge.edge_type, (edge.edge_type,) * 2)
            why = f"{verbs[self._direction == 'outbound']} {parent.node.local_name}"
            why += f" indirectly ({edge.indirect})" if edge.indirect else ""
            level[edge.key] = replace(
                parent.on_to(nodes[edge.key], edge.edge_type),
                score=parent.score * _DECAY / edge.cost,
                why=f"{why} by dispatch" if edge.via else why,
            )
        return list(level.values())

    def _pairs(self) -> Iterator[tuple[ScoredNode, AdjacentEdge]]:
        """Each node of the frontier with its edges, less the dispatch that better nodes share.

        Two origins are enough for a group, since a node is barred only to its own origin.
        """
        origins: dict[Hashable, set[str]] = defaultdict(set)
        for parent in sorted(self.frontier.values(), key=lambda each: -each.score):
            stored, groups = self._edges.grouped(parent.key, self._direction)
            groups = [g for g in groups if parent.origin not in origins[g.key]]
            groups = [g for g in groups if len(origins[g.key]) < 2]
            for group in groups:
                origins[group.key].add(parent.origin)
            yield from ((parent, edge) for edge in (*stored, *expand(groups)))

    def _onward(self, level: list[ScoredNode], wanted: list[ScoredNode]) -> list[ScoredNode]:
        """Where the walk goes on from."""
        hop = self._wanted
        passes_tests = hop.wants_tests or hop.relation == "covers"
        level = [each for each in level if passes_tests or not each.node.is_test]
        if hop.relation not in _USES:
            return [each for each in level if each.node.kind not in HISTORY]
        # Naming a class runs none of its code, and what a model uses is not its user's doing.
        ends = {id for each in wanted for id in each.chain[-2:]} if "model" in hop.role else set()
        runs = [each for each in level if each.node.kind in (*FUNCTIONS, "route")]
        runs = [each for each in runs if each.node.id not in ends or each.node.kind == "route"]
        return runs + self._enclosing(runs) if self._direction == "inbound" else runs

    def _enclosing(self, results: Sequence[ScoredNode]) -> list[ScoredNode]:
        """A wrapper or a callback runs for whoever uses the function that defines it."""
        owners = self._reader.owners([result.node for result in results])
        return [
            result.on_to(owner, "CONTAINS")
            for result in results
            for owner in owners[result.key]
            if owner.kind in FUNCTIONS and owner.is_test
        ]


def _preference(parent: ScoredNode, edge: AdjacentEdge) -> tuple[str, bool, float, str]:
    return edge.id, edge.via is not None, -parent.score, edge.edge_type
