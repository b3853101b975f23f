"""Gives an edge to the code that a reader would say has it.

The graph gives what a route's lambda does, and what a decorator's arguments name, to the code
around them. The edge's lines tell them apart.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from codehop_queries.model.schema import TEMPLATE
from codehop_queries.plans.hops import TYPES, Hop
from codehop_queries.plans.lines import Block, inline_handlers
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode
from codehop_queries.plans.operations import access_in
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import AdjacentEdge, line_numbers

Pair = tuple[ScoredNode, AdjacentEdge]


class Attribution:
    def __init__(self, reader: NodeReader, hop: Hop, edges: Adjacency) -> None:
        self._reader, self._hop, self._edges = reader, hop, edges
        self._applies = bool(hop.relation and hop.follows_calls)
        self.holders: dict[tuple[str, str], NodeRow] = {}
        """By the keys of an inline route and of what it uses, the node that has their edge."""

    def moved(self, pairs: list[Pair], is_first: bool) -> list[Pair]:
        """Some inbound edges, each from where its lines lie."""
        if not self._applies or self._hop.is_only("file"):
            return pairs
        parts: dict[str, list[Block]] = defaultdict(list)
        users = self._reader.nodes(edge.key for _, edge in pairs)
        users = [node for node in users if not (node.is_test or node.language == TEMPLATE)]
        outer = {node.key for node in users if self._hop.is_web or node.kind == "file"}
        for block in (
            inline_handlers(self._reader) if outer and not self._hop.is_only(*TYPES) else ()
        ):
            if block.holder.key in outer:
                parts[block.holder.key].append(block)
        if is_first and self._hop.relation == "uses":
            for block in self._decorators(users):
                parts[block.holder.key].append(block)
        return [each for pair in pairs for each in self._split(*pair, parts.get(pair[1].key, ()))]

    def added(self, frontier: Mapping[str, ScoredNode]) -> Iterator[Pair]:
        """The outbound edges of some routes' lambdas, and of some classes' decorators."""
        nodes = [each.node for each in frontier.values()] if self._applies else []
        blocks = inline_handlers(self._reader) if any(n.kind == "route" for n in nodes) else []
        blocks = [each for each in blocks if each.node.key in frontier]
        if self._hop.relation == "uses":
            decorated = [n for n in nodes if n.kind == "class" and n.first_line and n.owner]
            owners = self._reader.owners(decorated)
            blocks += [Block(n, owners[n.key][0], range(n.first_line, n.line)) for n in decorated]
        self._edges.fetch((each.holder.key for each in blocks), ["outbound"])
        for block in blocks:
            edges = self._edges.of(block.holder.key, "outbound")
            self._reader.nodes(edge.key for edge in edges)
            for edge in edges:
                if own := self._part(edge, block, *self._reader.nodes([edge.key])):
                    yield frontier[block.node.key], own

    def _decorators(self, users: Sequence[NodeRow]) -> Iterator[Block]:
        holders = {node.key: node for node in users if node.kind in ("file", "class")}
        for nodes in self._reader.symbols_in(node.file for node in holders.values()).values():
            for node in nodes:
                if node.owner in holders and node.first_line and node.kind != "variable":
                    yield Block(node, holders[node.owner], range(node.first_line, node.line))

    def _split(
        self, used: ScoredNode, edge: AdjacentEdge, blocks: Sequence[Block]
    ) -> Iterator[Pair]:
        lines = line_numbers(edge.lines) if blocks else ()
        rest = [line for line in lines if not any(line in block.lines for block in blocks)]
        for block in blocks:
            if own := self._part(edge, block, used.node):
                yield used, own._replace(key=block.node.key, id=block.node.id)
        if len(rest) == len(lines):
            yield used, edge
        elif rest:
            yield used, edge._replace(lines=rest)

    def _part(self, edge: AdjacentEdge, block: Block, used: NodeRow) -> AdjacentEdge | None:
        """The edge as far as it lies in the block. A route has its own edge to its middleware."""
        lines = [line for line in line_numbers(edge.lines) if line in block.lines]
        is_route = block.node.kind == "route"
        is_middleware = is_route and "middleware" in used.roles and edge.edge_type != "CALLS"
        if not lines or is_middleware:
            return None
        if is_route and "middleware" not in used.roles:
            self.holders[block.node.key, used.key] = block.holder
        access = access_in(self._reader, block, lines, used.name, edge.access)
        return edge._replace(lines=lines, access=access)
