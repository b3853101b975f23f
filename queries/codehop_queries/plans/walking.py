"""Follows a hop's edges from many seeds at once, and scores the nodes that they lead to."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from codehop_queries.db.vocabulary import check_edge_types
from codehop_queries.model.answers import Direction
from codehop_queries.model.options import MAX_DEPTH
from codehop_queries.plans.attribution import Attribution, Pair
from codehop_queries.plans.hops import FUNCTIONS, HISTORY, RELATIONS, TYPES, Hop
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode
from codehop_queries.plans.operations import action_behind, is_idle, performs
from codehop_queries.plans.routes import handlers_of, routes_of, runs_action
from codehop_queries.plans.selecting import fits
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.breadth_first import BreadthFirst
from codehop_queries.traversal.dispatch import expand
from codehop_queries.traversal.edges import AdjacentEdge, directions_of

_DECAY = 0.95
_RUNNING = ("uses", "covers", "reaches")
_REASONS = {
    "CALLS": ("calls", "called by"),
    "REFERENCES": ("refers to", "referred to by"),
    "INHERITS": ("extends", "extended by"),
    "OVERRIDES": ("overrides", "overridden by"),
    "DECORATES": ("decorates", "decorated by"),
    "IMPORTS": ("imports", "imported by"),
    "CONTAINS": ("holds", "in"),
    "HANDLES": ("routes to", "serves"),
    "HTTP_CALLS": ("requests", "requested by"),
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
    if hop.relation == "calls" and any(seed.node.kind == "route" for seed in seeds):
        types = (*types, "HANDLES")
    edges = Adjacency(reader.view, types)
    starts = _starts(reader, hop, seeds)
    return [
        result
        for direction in directions_of(hop.direction)
        for result in _HopSearch(reader, hop, edges, direction).run(starts, reach or hop.reach)
    ]


def spread(reader: NodeReader, hop: Hop, doers: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The wanted nodes among some that do a thing themselves, and among those that reach them."""
    if hop.reach == 1 or not doers:
        return lifted(reader, hop, doers)
    relation = "reaches" if hop.does or hop.operation or hop.relation == "uses" else hop.relation
    further = replace(hop, relation=relation, direction="inbound")
    edges = Adjacency(reader.view, further.followed)
    search = _HopSearch(reader, further, edges, "inbound", is_begun=True)
    starts = [replace(each, origin=each.key) for each in doers if each.node.kind != "file"]
    return [*lifted(reader, hop, doers), *search.run(starts, hop.reach - 1)]


def with_members(reader: NodeReader, results: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The results, and then each node that they hold."""
    by_key = {result.key: result for result in results}
    rows = reader.value("members", keys=list(by_key)) if results else []
    rows.sort(key=lambda row: row[2])
    nodes = {node.key: node for node in reader.nodes(key for _, key, _ in rows)}
    return [*results, *(by_key[holder].on_to(nodes[key], "CONTAINS") for holder, key, _ in rows)]


def lifted(reader: NodeReader, hop: Hop, results: Sequence[ScoredNode]) -> list[ScoredNode]:
    """Each result as the nearest wanted node around it: who uses a model's field uses the model.

    A handler stands for its routes, and a route for its handler, where those are wanted.
    """
    results = [
        r.on_to(reader.nodes([r.node.owner])[0], "CONTAINS")
        if r.node.is_settings and r.node.owner and hop.direction == "inbound"
        else r
        for r in results
    ]
    found = [each for each in results if _is_wanted(reader, hop, each)]
    if hop.is_only("route"):
        return [*found, *routes_of(reader, results)]
    if hop.role == ("endpoint",):
        routes = [each for each in results if each.edges[-1:] != ("HANDLES",)]
        found += [r for r in handlers_of(reader, routes) if fits(reader, hop, r.node)]
    lifts = hop.role or hop.is_only(*TYPES, "file")
    if not lifts or hop.relation in ("inherits", "contains", "decorates"):
        return found
    rest = [each for each in results if not fits(reader, hop, each.node)]
    owners = reader.owners([each.node for each in rest])
    for result in rest:
        # A script is an entry point, but that does not make its functions stand for it.
        around = (c for c in owners[result.key] if c.kind != "file" or "file" in hop.kind)
        if owner := next((c for c in around if fits(reader, hop, c)), None):
            found.append(result.on_to(owner, "CONTAINS"))
    return found


def _is_wanted(reader: NodeReader, hop: Hop, result: ScoredNode) -> bool:
    """A variable that makes calls holds a function, as `const view = wrap(() => ...)` does."""
    is_caller = result.edges[-1:] == ("CALLS",) and hop.direction == "inbound"
    is_lambda = result.node.kind == "route" and "endpoint" in result.node.roles
    is_lambda &= hop.direction == "inbound" and len(result.edges) == 1
    if hop.kind == FUNCTIONS and (is_lambda or (is_caller and result.node.kind == "variable")):
        hop = replace(hop, kind=())
    return fits(reader, hop, result.node)


def _starts(reader: NodeReader, hop: Hop, seeds: Sequence[ScoredNode]) -> list[ScoredNode]:
    seeds = reader.files(seeds) if hop.relation == "imports" else seeds
    starts = [replace(seed, origin=seed.key) for seed in seeds]
    is_inbound = hop.direction == "inbound"
    if hop.relation and RELATIONS[hop.relation].members and not (hop.operation and is_inbound):
        starts = with_members(reader, starts)
    if hop.relation in ("requests", "links", "redirects") and is_inbound:
        return [*starts, *routes_of(reader, starts)]
    return (
        [*starts, *handlers_of(reader, starts)] if hop.follows_calls and not is_inbound else starts
    )


class _HopSearch(BreadthFirst[str, ScoredNode]):
    """Searches from all the seeds at once, in one direction.

    It `is_begun` if the seeds are not what was asked about, but already a hop away from that.
    """

    def __init__(
        self,
        reader: NodeReader,
        hop: Hop,
        edges: Adjacency,
        direction: Direction,
        is_begun: bool = False,
    ) -> None:
        super().__init__({})
        self._reader, self._wanted, self._edges, self._direction = reader, hop, edges, direction
        self._is_inbound, self._is_begun = direction == "inbound", is_begun
        self._is_running = not hop.edge_types and (hop.relation in _RUNNING or bool(hop.operation))
        self._is_impact = hop.depth == MAX_DEPTH and not hop.negate
        self._models: set[str] = set()
        self._attribution = Attribution(reader, hop, edges)

    def run(self, starts: Sequence[ScoredNode], reach: int) -> list[ScoredNode]:
        found: list[ScoredNode] = []
        self._models = {start.key for start in starts if "model" in start.node.roles}
        self.advance((start.key, start) for start in starts)
        for _ in self.hops(1 + reach):
            self._reader.passed += [each.node for each in self.frontier.values()]
            level, arrived = self._next_level()
            found += (wanted := lifted(self._reader, self._wanted, arrived))
            self.advance((result.key, result) for result in self._onward(level, wanted))
        if self.frontier and reach > 1 and not self._wanted.depth and self._next_level()[0]:
            self._reader.notes.append(
                f"The walk ended at {reach} hops. Say 'transitively', or set depth, for more."
            )
        return found

    def _next_level(self) -> tuple[list[ScoredNode], list[ScoredNode]]:
        """The frontier's neighbours that lead on, and those that have the relation.

        One seed may lead to another, but not to a part of itself.
        """
        self._reader.seconds_left()
        self._edges.fetch(self.frontier, [self._direction])
        pairs = list(self._pairs())
        if self._is_inbound:
            pairs = self._attribution.moved(pairs, is_first=self.hop == 1 and not self._is_begun)
        else:
            pairs += self._attribution.added(self.frontier)
        pairs.sort(key=lambda pair: _preference(*pair))
        nodes = {node.key: node for node in self._reader.nodes(edge.key for _, edge in pairs)}
        if self._wanted.operation:
            self._reader.details([*self.frontier, *nodes])
        level: dict[str, ScoredNode] = {}
        arrived: dict[str, ScoredNode] = {}
        for parent, edge in pairs:
            earlier = self.reached.get(edge.key)
            if earlier and earlier.origin == parent.origin:
                continue
            leads_on, arrives = self._judge(parent, edge, nodes[edge.key])
            wanting = [kept for kept, so in ((level, leads_on), (arrived, arrives)) if so]
            if any(edge.key not in kept for kept in wanting):
                result = self._step(parent, edge, nodes[edge.key], arrives)
                for kept in wanting:
                    kept.setdefault(edge.key, result)
        return list(level.values()), list(arrived.values())

    def _judge(self, parent: ScoredNode, edge: AdjacentEdge, node: NodeRow) -> tuple[bool, bool]:
        """Whether the walk may go on by the edge, and whether the node then has the relation."""
        hop = self._wanted
        if hop.indirect and not hop.operation and edge.indirect not in hop.indirect:
            return False, False
        user, used = (node, parent.node) if self._is_inbound else (parent.node, node)
        if hop.relation and is_idle(self._reader, user, edge, used):
            return False, False
        if user.kind == "class" and edge.indirect in ("model", "signal"):
            way = action_behind(self._reader, used)
            self._reader.inherited.setdefault(user.key, set()).add(way)
        if edge.edge_type == "HANDLES" and not runs_action(self._reader, user, used.key):
            return False, False
        if not self._is_running:
            return True, True
        is_first = self.hop == 1 and not self._is_begun
        if hop.operation and (is_first or not self._is_inbound):
            holder = self._attribution.holders.get((user.key, used.key), user)
            is_done = performs(self._reader, hop, holder, edge, used)
            return is_done if self._is_inbound else self._runs(parent, user, edge, used), is_done
        runs = self._runs(parent, user, edge, used) or (is_first and self._is_inbound)
        return runs, runs

    def _runs(self, parent: ScoredNode, user: NodeRow, edge: AdjacentEdge, used: NodeRow) -> bool:
        """Whether what `used` does is part of what `user` does."""
        relation = self._wanted.relation
        if edge.edge_type == "HTTP_CALLS" or used.kind == "route":
            # A page that links to a view does not run it, but a test that names one does.
            return user.is_test and relation == "covers"
        if relation == "requests":
            return user.is_test or bool(self._wanted.depth)
        if relation == "renders" and not self._is_inbound and user.kind != "file":
            # What a view's template includes is not the view's own.
            return used.kind in FUNCTIONS
        if edge.edge_type != "REFERENCES":
            return edge.edge_type != "DATA_FLOWS"
        is_inline = (user.key, used.key) in self._attribution.holders
        if user.kind == "route" and relation != "covers" and not is_inline:
            # A route depends on its middleware, but what that does is not the endpoint's doing.
            owners = self._reader.nodes([used.owner] if used.owner else [])
            is_near = "CALLS" not in parent.edges or self._is_impact
            is_depended_on = relation == "uses" and self._is_inbound and is_near
            is_depended_on &= parent.origin not in self._models
            runs = is_depended_on or any("endpoint" in owner.roles for owner in owners)
            if not runs and self._is_inbound and self._wanted.is_web and used.kind in FUNCTIONS:
                self._reader.notes.append(
                    f"Not counted: {used.local_name}, which runs for some routes, does so too."
                )
            return runs
        return relation in ("uses", "covers") or used.kind in FUNCTIONS

    def _step(
        self, parent: ScoredNode, edge: AdjacentEdge, node: NodeRow, arrives: bool
    ) -> ScoredNode:
        hop = self._wanted
        verbs = _REASONS.get(edge.edge_type, (edge.edge_type,) * 2)
        is_operation = hop.relation and hop.operation and arrives
        if hop.relation and is_operation and (self.hop == 1 or not self._is_inbound):
            verbs = hop.relation, RELATIONS[hop.relation].passive
        why = f"{verbs[not self._is_inbound]} {parent.node.local_name}"
        why += f" indirectly ({edge.indirect})" if edge.indirect and not is_operation else ""
        why += " by dispatch" if edge.via else ""
        if self._is_inbound and self._is_running and (self.hop > 1 or self._is_begun):
            why += f", which {parent.why}"
        score = parent.score * _DECAY / edge.cost
        return replace(parent.on_to(node, edge.edge_type), score=score, why=why)

    def _pairs(self) -> Iterator[Pair]:
        """Each node of the frontier with its edges, less the dispatch that better nodes share.

        Two origins are enough for a group, since a node is barred only to its own origin.
        """
        origins: dict[Hashable, set[str]] = defaultdict(set)
        for parent in sorted(self.frontier.values(), key=lambda each: -each.score):
            stored, groups = self._edges.grouped(parent.key, self._direction)
            # A call of a linked library's method does not say which class here its receiver has.
            groups = [g for g in groups if g.method.project == self._reader.view.name]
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
        if not self._is_inbound and hop.follows_calls:
            # What a linked library does inside is not the project's doing.
            level = [r for r in level if r.node.symbol["project"] == self._reader.view.name]
        if not self._is_running:
            return [each for each in level if each.node.kind not in HISTORY]
        # Naming a class runs none of its code, and what a model uses is not its user's doing.
        ends = {id for each in wanted for id in each.chain[-2:]} if "model" in hop.role else set()
        runs = [each for each in level if _is_running_code(each, self._is_inbound)]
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


def _is_running_code(result: ScoredNode, is_inbound: bool) -> bool:
    """A variable that is called holds a function, and a file that is called is a template."""
    kind, is_called = result.node.kind, result.edges[-1] in ("CALLS", "HANDLES")
    if kind == "file":
        return is_called and (
            not is_inbound or "(template)" in result.why or "render" in result.why
        )
    return kind in (*FUNCTIONS, "route") or (kind == "variable" and is_called)


def _preference(parent: ScoredNode, edge: AdjacentEdge) -> tuple[str, bool, float, str]:
    return edge.id, edge.via is not None, -parent.score, edge.edge_type
