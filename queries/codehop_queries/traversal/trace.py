"""`trace_path`: the nodes within some hops of a symbol, and the callers that might be missing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from codehop_queries.db.database import Row
from codehop_queries.db.view import View
from codehop_queries.db.vocabulary import check_edge_types
from codehop_queries.errors import RequestError
from codehop_queries.model import options
from codehop_queries.model.answers import Direction, NamedCall, PossibleCaller, Trace, TraceNode
from codehop_queries.model.implicit import DOUBTS, Implicit
from codehop_queries.model.schema import Symbol
from codehop_queries.traversal import flow_walk
from codehop_queries.traversal.adjacency import Adjacency, NonTestAdjacency
from codehop_queries.traversal.flow_dispatch import DispatchedFlows
from codehop_queries.traversal.flow_edges import FlowAdjacency
from codehop_queries.traversal.lookup import Found, constructors_of, find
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
    direction: str,
    depth: int,
    edge_types: Sequence[str] | None,
    risk_labels: bool,
    include_tests: bool,
    limit: int,
    offset: int,
    possible_limit: int,
    parameter_name: str | None = None,
) -> Trace:
    """One page of the trace. `CodeGraph.trace_path` documents the arguments."""
    direction = options.check_direction(direction, options.TRACE_DIRECTIONS)
    options.check_number("depth", depth, 1, options.MAX_DEPTH)
    options.check_number("limit", limit, 1)
    options.check_number("offset", offset, 0)
    options.check_number("possible_limit", possible_limit, 0)
    types = check_edge_types(view, edge_types)
    root = find(view, symbol)

    search: _EdgeSearch | _ValueSearch
    if parameter_name is None:
        constructors = constructors_of(view, root)
        plain = Adjacency if include_tests or constructors else NonTestAdjacency
        edges = (DispatchedFlows if flow_walk.EDGE_TYPE in types else plain)(view, types)
        if constructors:
            edges.add_constructor_calls(root.key, constructors)
        search = _EdgeSearch(edges, root, direction, depth)
    else:
        search = _ValueSearch(view, root, direction, depth, parameter_name)
        types = [flow_walk.EDGE_TYPE]
    everything = [] if include_tests else search.survey()
    visits = list(search.visits(include_tests=include_tests))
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
        "trace/details",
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
        project=view.name,
        commit=view.commit,
        dirty=view.project.dirty,
        projects=view.versions(visit.edge.project for visit in visits),
        root=root.symbol,
        direction=direction,
        depth=depth,
        edge_types=types,
        parameter_name=search.parameter_name,
        total=len(visits),
        offset=offset,
        truncated=offset + limit < len(visits),
        nodes=[
            search.completed(_row(v, symbols[v.edge.key], parents[v.parent], risk_labels), v)
            for v in page
        ],
        hidden_tests=everything.count(True),
        hidden_behind_tests=0 if include_tests else everything.count(False) - len(visits),
        possible_callers=list(_possible_callers(details, symbols, targets)),
        possible_callers_total=details["total"],
        possible_callers_hidden_tests=details["hidden"],
        unresolved_calls=details["unresolved"] if seeks_callees else [],
        external_calls=_external_calls(details) if seeks_callees else [],
        other_edges=_other_edges(details, direction, types) if parameter_name is None else {},
        unseen_callers=_unseen_callers(details, bool(callers)) if seeks_callers else [],
    )


class _Target(NamedTuple):
    """A node whose possible callers are sought."""

    key: str
    id: str
    hop: int


class _EdgeSearch:
    """The search along whole edges."""

    parameter_name = None

    def __init__(self, edges: Adjacency, root: Found, direction: str, depth: int) -> None:
        self._edges, self._root, self._direction, self._depth = edges, root, direction, depth

    def visits(self, *, include_tests: bool) -> Iterator[Visit]:
        for directions in _WALKS[self._direction]:
            walk = Walk(self._edges, self._root.key, directions, include_tests)
            for hop in walk.hops(self._depth):
                walk.next_level(ahead=self._depth - 1 if hop == 1 else 0)
            yield from filter(None, walk.reached.values())

    def survey(self) -> list[bool]:
        """For each visit that a search through test code would make, whether it is to such code."""
        if not isinstance(self._edges, NonTestAdjacency):
            return [visit.edge.is_test for visit in self.visits(include_tests=True)]
        return [
            is_test
            for directions in _WALKS[self._direction]
            for is_test in self._edges.survey(self._root.key, directions, self._depth)
        ]

    def completed(self, row: TraceNode, visit: Visit) -> TraceNode:
        return row


class _ValueSearch:
    """The search for one parameter's value."""

    def __init__(self, view: View, root: Found, direction: str, depth: int, name: str) -> None:
        options.check_name("parameter", name)
        if direction == "any":
            raise RequestError(
                "A value moves one way, so follow a parameter inbound, outbound or both, not any."
            )
        self._root, self._depth = root, depth
        self._edges = [FlowAdjacency(view, each) for (each,) in _WALKS[direction]]
        self._arrivals: dict[Direction, dict[str, flow_walk.Arrival]] = {}
        self.parameter_name = flow_walk.parameter_slot(view, root, self._edges[0], name)

    def visits(self, *, include_tests: bool) -> Iterator[Visit]:
        for edges in self._edges:
            found = self._arrivals[edges.direction] = flow_walk.follow(
                edges, self._root.key, self.parameter_name, self._depth, include_tests
            )
            yield from (arrival.visit for arrival in found.values())

    def survey(self) -> list[bool]:
        return [visit.edge.is_test for visit in self.visits(include_tests=True)]

    def completed(self, row: TraceNode, visit: Visit) -> TraceNode:
        """A row of the last search, with where the value is."""
        arrival = self._arrivals[visit.direction][visit.edge.key]
        row["slots"], row["lines_file"] = sorted(arrival.slots), arrival.lines_file
        return row


def _row(visit: Visit, symbol: Symbol, parent: tuple[str, str], risk_labels: bool) -> TraceNode:
    return TraceNode(
        **visit.edge.reaching(symbol),  # type: ignore[typeddict-item]
        hop=visit.hop,
        direction=visit.direction,
        parent=parent[0],
        parent_project=parent[1],
        risk=_RISKS.get(visit.hop, "LOW") if risk_labels else None,
        is_test=visit.edge.is_test,
    )


def _possible_callers(
    details: Row, symbols: dict[str, Symbol], targets: list[_Target]
) -> Iterator[PossibleCaller]:
    for key, (position, name, lines, is_test) in zip(
        details["callers"], details["calls"], strict=True
    ):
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
