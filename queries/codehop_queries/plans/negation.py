"""Takes what has a relation from what is asked about, and sets apart what cannot be told."""

from collections.abc import Sequence
from dataclasses import replace

from codehop_queries.model.answers import Direction
from codehop_queries.plans import guards
from codehop_queries.plans.hops import ANYTHING, FUNCTIONS, TEST_CODE, TYPES, Hop
from codehop_queries.plans.nodes import Found, NodeReader, ScoredNode, best
from codehop_queries.plans.operations import is_idle
from codehop_queries.plans.selecting import select
from codehop_queries.plans.walking import lifted, spread, walk, with_members
from codehop_queries.traversal.adjacency import Adjacency

_WRITES = ("write", "save", "create", "update", "delete")
_WRITING_NAMES = ("save", "delete", "update", "create", "Save", "Delete", "Update", "Create")


def asked_about(reader: NodeReader, hop: Hop) -> list[ScoredNode]:
    """What the hop describes, whatever its relation, less its target and constructors."""
    kind = hop.kind or (() if hop.role or hop.name else (*FUNCTIONS, *TYPES))
    results = select(reader, replace(hop, kind=kind, negate=False))
    results = [r for r in results if r.node.routes or r.node.name not in hop.target]
    if hop.relation == "inherits":
        # A class inside another, such as Django's `Meta`, is a part of that one.
        owners = reader.owners([each.node for each in results])
        results = [r for r in results if not any(o.kind in TYPES for o in owners[r.key])] or results
    if hop.direction == "inbound" and (hop.follows_calls or hop.does):
        # An interface has no code that could do it.
        owners = reader.owners([each.node for each in results])
        kinds = {r.key: [n.kind for n in (r.node, *owners[r.key])] for r in results}
        results = [each for each in results if "interface" not in kinds[each.key]] or results
    details = {} if hop.name else reader.details(r.key for r in results if r.node.kind == "method")
    return [r for r in results if not details.get(r.key, {}).get("is_constructor")]


def divide(
    reader: NodeReader,
    candidates: Sequence[ScoredNode],
    having: Sequence[ScoredNode],
    doubtful: Sequence[ScoredNode],
) -> Found:
    """The candidates that lack it, those that have it, and those that may."""
    has = {each.key: each for each in _with_view_classes(reader, best(having))}
    may = {each.key: each for each in best(doubtful) if each.key not in has}
    return Found(
        [each for each in candidates if each.key not in has and each.key not in may],
        excluded=[has[each.key] for each in candidates if each.key in has],
        unknown=[may[each.key] for each in candidates if each.key in may],
    )


def doubts(reader: NodeReader, hop: Hop, candidates: Sequence[ScoredNode]) -> list[ScoredNode]:
    """What may have the relation through an unresolved call, given all that the walk has passed."""
    if not hop.follows_calls or (hop.operation and hop.reach == 1 and hop.operation not in _WRITES):
        return []
    passed = {node.key: node for node in reader.passed}
    if hop.direction == "outbound":
        inner = [r for r in with_members(reader, candidates) if r.node.kind in FUNCTIONS]
        calls = reader.unresolved(each.node.name for each in inner)
        names = {name for caller, name in calls if caller.key in passed}
        maybe = [_perhaps_called(each) for each in inner if each.node.name in names]
        return lifted(reader, hop, maybe)
    names = {node.name for node in passed.values() if node.kind in FUNCTIONS and not node.routes}
    if hop.operation in _WRITES:
        names |= set(_WRITING_NAMES)
    if not hop.operation:
        names |= {text.rpartition(".")[2] for text in hop.target}
    languages = {node.language for node in passed.values()}
    callers = [
        ScoredNode.at(caller, 0.5, f"has an unresolved call of {name}")
        for caller, name in reader.unresolved(names)
        if not languages or caller.language in languages
    ]
    return [
        replace(each, why=f"may do so through an unresolved call in {each.chain[0]}")
        for each in spread(reader, hop, callers)
    ]


def by_anything(reader: NodeReader, hop: Hop) -> Found:
    """As in "never called": those with no such edge at all. A framework's call leaves none."""
    assert hop.target == (ANYTHING,)
    candidates = asked_about(reader, hop)
    is_use = hop.relation == "uses"
    held = with_members(reader, candidates) if is_use or hop.relation == "calls" else candidates
    direction: Direction = "inbound" if hop.direction == "outbound" else "outbound"
    origins = [replace(each, origin=each.chain[0]) for each in held]
    if hop.operation:
        found = {
            r.chain[0]: r
            for each in candidates
            for r in walk(reader, Hop(relation=hop.relation, direction=direction, depth=1), [each])
            if not (r.node.is_test and TEST_CODE in hop.exclude)
        }
        ends = {id: result.node.id for id, result in found.items()}
    else:
        edges = Adjacency(reader.view, (*hop.followed, *("DECORATES", "INHERITS") * is_use))
        edges.fetch((each.key for each in origins), [direction])
        inside = {(each.origin, each.key) for each in origins}
        ends = {
            each.origin: edge.id
            for each in origins
            for edge in edges.of(each.key, direction)
            if (each.origin, edge.key) not in inside
            if not (edge.is_test and TEST_CODE in hop.exclude)
            if edge.id != each.node.file
            or not is_idle(reader, reader.nodes([edge.key])[0], edge, each.node)
        }
    having = [replace(r, why=f"with {ends[r.node.id]}") for r in candidates if r.node.id in ends]
    if not hop.negate:
        return Found(having)
    maybe = []
    if hop.direction == "outbound" and hop.relation in ("calls", "uses"):
        names = {name for _, name in reader.unresolved(each.node.name for each in candidates)}
        details = reader.details(each.key for each in candidates)
        owners = reader.owners([each.node for each in candidates])
        maybe = [_perhaps_called(each) for each in candidates if each.node.name in names]
        maybe += [
            replace(each, why="may be run by a framework or a library")
            for each in candidates
            if details[each.key]["implicit"] or set(each.node.roles) - {"model"}
            if owners[each.key][:1] == [] or owners[each.key][0].kind != "interface"
        ]
        if not is_use:
            used = by_anything(reader, replace(hop, relation="uses", negate=False)).results
            maybe += [replace(each, why="is used, and so may be called") for each in used]
    return divide(reader, candidates, having, maybe)


def unauthenticated(reader: NodeReader, candidates: Sequence[ScoredNode]) -> Found:
    listed = [
        [replace(each, why=why[each.key]) for each in candidates if each.key in why]
        for why in (guards.authenticated(reader), guards.perhaps_authenticated(reader))
    ]
    guards.note_open_without_handler(reader, {each.key for each in candidates})
    return divide(reader, candidates, *listed)


def _perhaps_called(result: ScoredNode) -> ScoredNode:
    return replace(result, why=f"an unresolved call of {result.node.name} may lead here")


def _with_view_classes(reader: NodeReader, results: Sequence[ScoredNode]) -> list[ScoredNode]:
    """A view class or a middleware's does what a method does that shares its role. A view's methods
    have what it has."""
    owners = reader.owners([each.node for each in results if each.node.roles])
    classes = [
        each.on_to(owner, "CONTAINS")
        for each in results
        for owner in owners.get(each.key, ())[:1]
        if owner.kind in TYPES and set(owner.roles) & set(each.node.roles)
    ]
    views = [each for each in results if each.node.kind in TYPES and each.node.routes]
    return [*classes, *results, *with_members(reader, views)]
