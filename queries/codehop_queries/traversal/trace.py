"""`trace_path`: the nodes within some hops of a symbol, and the callers that might be missing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from threading import Event
from typing import NamedTuple

from codehop_queries.db.database import Row
from codehop_queries.db.statements import statement
from codehop_queries.db.view import View
from codehop_queries.db.vocabulary import check_edge_types
from codehop_queries.errors import RequestError
from codehop_queries.mentions import seek_mentions
from codehop_queries.model import options
from codehop_queries.model.answers import Direction, NamedCall, PossibleCaller, Trace, TraceNode
from codehop_queries.model.implicit import DOUBTS, Implicit
from codehop_queries.model.runtime import Runtimes
from codehop_queries.model.schema import Symbol
from codehop_queries.traversal import flow_walk
from codehop_queries.traversal.adjacency import Adjacency, NonTestAdjacency
from codehop_queries.traversal.flow_dispatch import DispatchedFlows
from codehop_queries.traversal.flow_edges import FlowAdjacency
from codehop_queries.traversal.lookup import Found, constructors_of, find, find_even_deleted
from codehop_queries.traversal.symbols import described
from codehop_queries.traversal.walk import Visit, Walk

_RISKS = {1: "CRITICAL", 2: "HIGH", 3: "MEDIUM"}

# The walks that make up each direction, each with the directions that it may take.
_WALKS: dict[str, list[list[Direction]]] = {
    "inbound": [["inbound"]],
    "outbound": [["outbound"]],
    "both": [["inbound"], ["outbound"]],
    "any": [["inbound", "outbound"]],
}
# Nearly every symbol has these edges, so they are not reported.
_UNREMARKABLE = ("CONTAINS", "CALLS_UNRESOLVED")
_RUNS_UNSEEN = {
    Implicit.SPECIAL: "the language or its library runs it with no call written",
    Implicit.OUTSIDE_OVERRIDE: DOUBTS[Implicit.OUTSIDE_OVERRIDE],
    Implicit.OUTSIDE_OBJECT: DOUBTS[Implicit.OUTSIDE_OBJECT],
    Implicit.UNREAD_FILE: DOUBTS[Implicit.UNREAD_FILE],
}
# Many symbols have these, so they are reported only for one that has no caller.
_WEAK_EVIDENCE = (
    Implicit.UNREAD_CODE,
    Implicit.REGISTERED,
    Implicit.REFLECTION,
    Implicit.STRING,
    Implicit.TEXT_FILE,
)


def trace_path(
    view: View,
    symbol: str,
    *,
    runtimes: Runtimes,
    direction: str,
    depth: int,
    edge_types: Sequence[str] | None,
    risk_labels: bool,
    include_tests: bool,
    limit: int,
    offset: int,
    possible_limit: int,
    mention_limit: int,
    parameter_name: str | None = None,
) -> Trace:
    """One page of the trace. `CodeGraph.trace_path` documents the arguments."""
    direction = options.check_direction(direction, options.TRACE_DIRECTIONS)
    options.check_number("depth", depth, 1, options.MAX_DEPTH)
    options.check_number("limit", limit, 1)
    options.check_number("offset", offset, 0)
    options.check_number("possible_limit", possible_limit, 0)
    options.check_number("mention_limit", mention_limit, 0)
    types = check_edge_types(view, edge_types)
    may_be_deleted = direction != "outbound" and parameter_name is None
    root = (find_even_deleted if may_be_deleted else find)(view, symbol)
    if view.base and root.node["project"] == view.base.name:
        direction = "inbound"  # What it called in the base, nothing calls here.
    sought = [] if direction == "outbound" else root.indexed
    turn_of_mentions = Event()
    mentions = seek_mentions(view, runtimes, sought, mention_limit, turn_of_mentions)

    if parameter_name is None:
        visits, with_tests = _along_edges(view, root, types, direction, depth, include_tests)
    else:
        options.check_name("parameter", parameter_name)
        if direction == "any":
            raise RequestError(
                "A value moves one way, so follow a parameter inbound, outbound or both, not any."
            )
        flows = [FlowAdjacency(view, each) for (each,) in _WALKS[direction]]
        parameter_name = flow_walk.parameter_slot(view, root, flows[0], parameter_name)
        follow = partial(flow_walk.follow, root=root.key, slot=parameter_name, depth=depth)
        everything = (v for edges in flows for v in follow(edges, include_tests=True))
        with_tests = [] if include_tests else [visit.edge.is_test for visit in everything]
        visits = [v for edges in flows for v in follow(edges, include_tests=include_tests)]
        types = [flow_walk.EDGE_TYPE]
    visits.sort(key=lambda v: (v.hop, v.direction, v.edge.id, v.edge.project))
    page = visits[offset : offset + limit]

    # A call that could not be resolved hides a flow as much as it hides a call.
    crosses_calls = not {"CALLS", flow_walk.EDGE_TYPE}.isdisjoint(types)
    seeks_callers = crosses_calls and direction != "outbound"
    seeks_callees = crosses_calls and direction != "inbound"
    # The possible callers are those that the walk would also have reached, had their unresolved
    # calls been bound.
    callers = [
        v for v in visits if seeks_callers and (direction == "any" or v.direction == "inbound")
    ]
    reach = depth if "CALLS" in types else 1
    targets = [_Target(root.key, root.id, 0)] if seeks_callers else []
    targets += [_Target(v.edge.key, v.edge.id, v.hop) for v in callers if v.hop < reach]
    (details,) = view.run(
        replace(statement("trace/details"), when_started=turn_of_mentions.set),
        root=root.key,
        page=list({visit.edge.key for visit in page}),
        targets=[target.key for target in targets],
        known=[root.key, *(visit.edge.key for visit in callers)],
        include_tests=include_tests,
        limit=possible_limit,
    )
    symbols = described(details["nodes"])
    parents = {root.key: (root.id, view.name)}
    parents |= {v.edge.key: (v.edge.id, v.edge.project or view.name) for v in visits}
    return Trace(
        **view.answer,
        projects=view.versions(visit.edge.project for visit in visits),
        root=root.symbol,
        direction=direction,
        depth=depth,
        edge_types=types,
        parameter_name=parameter_name,
        total=len(visits),
        offset=offset,
        truncated=offset + limit < len(visits),
        nodes=[_row(v, symbols[v.edge.key], parents[v.parent], risk_labels) for v in page],
        hidden_tests=with_tests.count(True),
        hidden_behind_tests=0 if include_tests else with_tests.count(False) - len(visits),
        possible_callers=list(_possible_callers(details, symbols, targets)),
        possible_callers_total=details["total"],
        possible_callers_hidden_tests=details["hidden"],
        unresolved_calls=details["unresolved"] if seeks_callees else [],
        external_calls=_external_calls(details) if seeks_callees else [],
        other_edges=_other_edges(details, direction, types) if parameter_name is None else {},
        unseen_callers=_unseen_callers(details, bool(callers)) if seeks_callers else [],
        **mentions.result(),
    )


class _Target(NamedTuple):
    """A node whose possible callers are sought."""

    key: str
    id: str
    hop: int


def _along_edges(
    view: View, root: Found, types: Sequence[str], direction: str, depth: int, include_tests: bool
) -> tuple[list[Visit], list[bool]]:
    """The visits and, if test code is left out, `is_test` for each visit of a walk through it."""
    constructors = constructors_of(view, root)
    plain = Adjacency if include_tests or constructors else NonTestAdjacency
    kind = DispatchedFlows if flow_walk.EDGE_TYPE in types else plain
    edges = kind(view, types, from_project=True)
    if constructors:
        edges.add_constructor_calls(root.key, constructors)
    visits: list[Visit] = []
    with_tests: list[bool] = []
    for directions in _WALKS[direction]:
        if isinstance(edges, NonTestAdjacency):
            with_tests += edges.survey(root.key, directions, depth)
        elif not include_tests:
            everything = Walk(edges, root.key, directions, include_tests=True).run(depth)
            with_tests += [visit.edge.is_test for visit in everything]
        visits += Walk(edges, root.key, directions, include_tests).run(depth)
    return visits, with_tests


def _row(visit: Visit, symbol: Symbol, parent: tuple[str, str], risk_labels: bool) -> TraceNode:
    row = TraceNode(
        **visit.edge.reaching(symbol),  # type: ignore[typeddict-item]
        hop=visit.hop,
        direction=visit.direction,
        parent=parent[0],
        parent_project=parent[1],
        risk=_RISKS.get(visit.hop, "LOW") if risk_labels else None,
        is_test=visit.edge.is_test,
    )
    if visit.slots is not None:
        row["slots"], row["lines_file"] = sorted(visit.slots), visit.lines_file
    return row


def _possible_callers(
    details: Row, symbols: dict[str, Symbol], targets: list[_Target]
) -> Iterator[PossibleCaller]:
    calls = zip(details["callers"], details["calls"], strict=True)
    for key, (position, name, lines, is_test) in calls:
        _, target, hop = targets[position]
        yield PossibleCaller(
            **symbols[key], lines=lines, calls=name, target=target, hop=hop + 1, is_test=is_test
        )


def _unseen_callers(details: Row, has_callers: bool) -> list[str]:
    """Why the root may have callers that no edge and no unresolved call shows."""
    reasons = _RUNS_UNSEEN | {each: DOUBTS[each] for each in _WEAK_EVIDENCE if not has_callers}
    return [words for reason, words in reasons.items() if reason in details["implicit"]]


def _external_calls(details: Row) -> list[NamedCall]:
    lines: dict[str, set[int]] = {}
    for name, line in zip(details["external_calls"], details["external_lines"], strict=True):
        lines.setdefault(name, set()).add(line)
    return [NamedCall(name=name, lines=sorted(lines[name])) for name in sorted(lines)]


def _other_edges(details: Row, direction: str, followed: Sequence[str]) -> dict[str, int]:
    """The root's edges of the types not followed. One with no caller may still be referred to."""
    edges: Counter[str] = Counter()
    for each in chain.from_iterable(_WALKS[direction]):
        edges.update(dict(details[each]))
    skipped = (*followed, *_UNREMARKABLE)
    return {name: edges[name] for name in sorted(edges) if name not in skipped and name[0] != "_"}
