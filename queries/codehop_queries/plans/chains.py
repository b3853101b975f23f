"""Answers "how does A reach B" and "how does A work" with the calls in order, and their lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from codehop_queries.errors import list_some
from codehop_queries.plans.effects import EFFECTS
from codehop_queries.plans.hops import FUNCTIONS, RELATIONS, Hop
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode, Unmatched
from codehop_queries.plans.routes import handlers_of
from codehop_queries.plans.targets import related
from codehop_queries.plans.walking import walk, with_members
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import line_numbers

_DEPTH = 6
# A longer account keeps only the calls that lead to an effect.
_SHORT = 20
_MOST_STARTS = 4
_BACKWARDS = Hop(relation="reaches")


def chain(reader: NodeReader, hop: Hop, starts: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The links of the chain, from its start on."""
    if hop.target or hop.does:
        return _between(reader, hop, starts)
    if len({each.node.name for each in starts if each.node.kind != "route"}) > _MOST_STARTS:
        ids = [each.node.id for each in starts]
        raise Unmatched(" ".join(hop.name), f"That may mean {list_some(ids)}. Name one.", ids)
    return _links(reader, [way for start in starts for way in _ways_through(reader, hop, start)])


def _between(reader: NodeReader, hop: Hop, starts: Sequence[ScoredNode]) -> list[ScoredNode]:
    backwards = replace(_BACKWARDS, target=hop.target, does=hop.does, depth=hop.depth)
    inside = {each.key for each in with_members(reader, starts)}
    try:
        reaching = related(reader, backwards, [])
    except Unmatched:
        if len(hop.target) != 1 or " " not in hop.target[0]:
            raise
        # "The bcrypt comparison" is a function or a library's call that has those words.
        worded = replace(backwards, target=(), does=hop.target[0])
        reaching = related(reader, worded, [])
    ways = [each for each in reaching if each.key in inside]
    if not ways:
        raise Unmatched(
            " or ".join(hop.target) or hop.does,
            "No chain of resolved calls leads there. `impact` also has possible ones.",
        )
    way = min(ways, key=lambda each: (len(each.chain), -each.score, each.chain))
    links = _links(reader, [(way.chain[::-1], way.edges[::-1])])
    if outside := reader.outside.get(links[-1].key):
        links[-1] = replace(links[-1], why=f"{links[-1].why}; {outside}")
    return links


_Way = tuple[tuple[str, ...], tuple[str, ...]]


def _ways_through(reader: NodeReader, hop: Hop, start: ScoredNode) -> Iterator[_Way]:
    """The way in from a route or an entry point, and then on to each call that matters."""
    start = ScoredNode.at(start.node, 1.0, "")
    entries = (
        Hop(kind=("route",), relation="reaches"),
        Hop(role=("entry_point",), relation="reaches"),
    )
    found = (
        [] if start.node.kind == "route" else [r for e in entries for r in walk(reader, e, [start])]
    )
    way_in = min(found, key=lambda each: (len(each.chain), each.chain), default=start)
    before, edges = way_in.chain[::-1], way_in.edges[::-1]
    yield before, edges
    onwards = Hop(relation="reaches", direction="outbound", depth=hop.depth or _DEPTH)
    reached = [*handlers_of(reader, [start]), *walk(reader, onwards, [start])]
    calls = [r for r in reached if r.node.kind in (*FUNCTIONS, "file") and not r.node.is_test]
    templates = {each.node.id for each in calls if each.node.kind == "file"}
    calls = [each for each in calls if templates.isdisjoint(each.chain[:-1])]
    if len(calls) > _SHORT:
        first = min(len(each.chain) for each in calls) + (start.node.kind == "route")
        kept = [each for each in calls if len(each.chain) <= first or _matters(each)]
        reader.notes.append("Deeper calls that lead to no effect are left out. `trace` lists all.")
        calls = kept
    for each in sorted(calls, key=lambda each: len(each.chain)):
        yield (*before, *each.chain[1:]), (*edges, *each.edges)


def _matters(result: ScoredNode) -> bool:
    return any(_effects(result.node)) or ("indirectly" in result.why and result.node.kind != "file")


def _effects(node: NodeRow) -> list[str]:
    return [
        effect.name
        for effect in EFFECTS
        if effect.name != "log" and any(map(effect.is_done_by, node.external_calls))
    ]


def _links(reader: NodeReader, ways: Sequence[_Way]) -> list[ScoredNode]:
    """The nodes on the ways, each once: a caller, then its callees in the order of its lines."""
    found = reader.lookup("identified", (id for ids, _ in ways for id in ids))
    nodes = {id: each[0] for id, each in found.items()}
    adjacency = Adjacency(reader.view, RELATIONS["reaches"].edge_types)
    adjacency.fetch((node.key for node in nodes.values()), ["outbound"])
    following: dict[str, dict[str, str]] = defaultdict(dict)
    for ids, edges in ways:
        for (caller, callee), edge in zip(pairwise(ids), edges, strict=True):
            if caller in nodes and callee in nodes:
                following[caller].setdefault(callee, edge)
    links: dict[str, ScoredNode] = {}

    def visit(link: ScoredNode) -> None:
        if link.key in links:
            return
        effects = _effects(link.node)[-1:]
        links[link.key] = replace(link, why="; ".join([link.why, *(f"can {e}" for e in effects)]))
        caller = link.node
        edges = sorted(adjacency.of(caller.key, "outbound"), key=lambda e: e.edge_type == "CALLS")
        sites = {edge.id: edge for edge in edges}
        lines = {id: line_numbers(edge.lines)[:1] for id, edge in sites.items()}
        for id, edge in sorted(following[caller.id].items(), key=lambda p: lines.get(p[0], ())):
            how = {"HANDLES": "handles", "CONTAINS": "in", "REFERENCES": "used by"}.get(edge)
            why = f"{how or 'called by'} {caller.local_name}"
            why += "".join(f" at {caller.file}:{line}" for line in lines.get(id, ()))
            why += f" ({sites[id].indirect})" if id in sites and sites[id].indirect else ""
            visit(replace(link.on_to(nodes[id], edge), why=why))

    for ids, _ in ways:
        visit(ScoredNode.at(nodes[ids[0]], 1.0, "the start"))
    return list(links.values())
