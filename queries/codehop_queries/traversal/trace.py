"""`trace_path`: the nodes around a symbol, nearest first, and all that might be missing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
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
from codehop_queries.traversal.adjacency import Adjacency, StepsOutsideTests
from codehop_queries.traversal.flow_dispatch import DispatchedFlows
from codehop_queries.traversal.flow_edges import FlowSteps
from codehop_queries.traversal.lookup import Found, constructors_of, find
from codehop_queries.traversal.symbols import described
from codehop_queries.traversal.walk import Visit, Walk

_RISKS = {1: "CRITICAL", 2: "HIGH", 3: "MEDIUM"}

# The walks that make up each direction, each with the headings that it may take.
_WALKS: dict[str, list[list[Direction]]] = {
    "inbound": [["inbound"]],
    "outbound": [["outbound"]],
    "both": [["inbound"], ["outbound"]],
    "any": [["inbound", "outbound"]],
}
# Nearly every symbol has these, so they are no news.
_UNREMARKABLE = ("CONTAINS", "CALLS_UNRESOLVED")
_RUNS_UNSEEN = {
    Implicit.SPECIAL: "the language or its library runs it with no call written",
    Implicit.OUTSIDE_OVERRIDE: DOUBTS[Implicit.OUTSIDE_OVERRIDE],
    Implicit.UNREAD_FILE: DOUBTS[Implicit.UNREAD_FILE],
}
# These are given freely, so they are news only of what has no caller.
_WEAK_DOUBTS = (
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

    search: _Around | _Following
    if parameter_name is None:
        constructors = constructors_of(view, root)
        plain = Adjacency if include_tests or constructors else StepsOutsideTests
        steps = (DispatchedFlows if flow_walk.EDGE_TYPE in types else plain)(view, types)
        if constructors:
            steps.add_constructor_calls(root.key, constructors)
        search = _Around(steps, root, direction, depth)
    else:
        search = _Following(view, root, direction, depth, parameter_name)
        types = [flow_walk.EDGE_TYPE]
    everything = [] if include_tests else search.survey()
    visits = _in_order(search.visits(include_tests=include_tests))
    page = visits[offset : offset + limit]

    # A call that could not be resolved hides a flow as much as it hides a call.
    crosses_calls = not {"CALLS", flow_walk.EDGE_TYPE}.isdisjoint(types)
    seeks_callers = crosses_calls and direction != "outbound"
    seeks_callees = crosses_calls and direction != "inbound"
    # The possible callers are those that the walk would also have reached, had their unresolved
    # calls been bound.
    callers = [
        v for v in visits if seeks_callers and (direction == "any" or v.heading == "inbound")
    ]
    reach = depth if "CALLS" in types else 1
    targets = [_Target(root.key, root.id, 0)] if seeks_callers else []
    targets += [_Target(v.step.key, v.step.id, v.hop) for v in callers if v.hop < reach]
    (details,) = view.run(
        "trace/details",
        root=root.key,
        page=list({visit.step.key for visit in page}),
        targets=[target.key for target in targets],
        known=[root.key, *(visit.step.key for visit in callers)],
        include_tests=include_tests,
        limit=possible_limit,
    )
    symbols = described(details["nodes"])
    parents = {root.key: (root.id, view.name)}
    parents |= {v.step.key: (v.step.id, v.step.project or view.name) for v in visits}
    return Trace(
        **view.answer,
        projects=view.versions(visit.step.project for visit in visits),
        root=root.symbol,
        direction=direction,
        depth=depth,
        edge_types=types,
        parameter_name=search.parameter_name,
        total=len(visits),
        offset=offset,
        truncated=offset + limit < len(visits),
        nodes=[
            search.completed(_row(v, symbols[v.step.key], parents[v.parent], risk_labels), v)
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


class _Around:
    """The search along whole edges."""

    parameter_name = None

    def __init__(self, steps: Adjacency, root: Found, direction: str, depth: int) -> None:
        self._steps, self._root, self._direction, self._depth = steps, root, direction, depth

    def visits(self, *, include_tests: bool) -> Iterator[Visit]:
        for headings in _WALKS[self._direction]:
            walk = Walk(self._steps, self._root.key, headings, include_tests)
            walk.advance(ahead=self._depth - 1)
            while walk.frontier and walk.hop < self._depth:
                walk.advance()
            yield from walk.visits.values()

    def survey(self) -> list[bool]:
        """For each visit that a search through test code would make, whether it is to such code."""
        if not isinstance(self._steps, StepsOutsideTests):
            return [visit.step.is_test for visit in self.visits(include_tests=True)]
        return [
            is_test
            for headings in _WALKS[self._direction]
            for is_test in self._steps.survey(self._root.key, headings, self._depth)
        ]

    def completed(self, row: TraceNode, visit: Visit) -> TraceNode:
        return row


class _Following:
    """The search for one parameter's value."""

    def __init__(self, view: View, root: Found, direction: str, depth: int, name: str) -> None:
        options.check_name("parameter", name)
        if direction == "any":
            raise RequestError(
                "A value moves one way, so follow a parameter inbound, outbound or both, not any."
            )
        self._root, self._depth = root, depth
        self._steps = [FlowSteps(view, heading) for (heading,) in _WALKS[direction]]
        self._arrivals: dict[Direction, dict[str, flow_walk.Arrival]] = {}
        self.parameter_name = flow_walk.parameter_slot(view, root, self._steps[0], name)

    def visits(self, *, include_tests: bool) -> Iterator[Visit]:
        for steps in self._steps:
            found = self._arrivals[steps.heading] = flow_walk.follow(
                steps, self._root.key, self.parameter_name, self._depth, include_tests
            )
            yield from (arrival.visit for arrival in found.values())

    def survey(self) -> list[bool]:
        return [visit.step.is_test for visit in self.visits(include_tests=True)]

    def completed(self, row: TraceNode, visit: Visit) -> TraceNode:
        """A row of the last search, with where the value is."""
        arrival = self._arrivals[visit.heading][visit.step.key]
        row["slots"], row["lines_file"] = sorted(arrival.slots), arrival.lines_file
        return row


def _in_order(visits: Iterable[Visit]) -> list[Visit]:
    return sorted(visits, key=lambda v: (v.hop, v.heading, v.step.id, v.step.project))


def _row(visit: Visit, symbol: Symbol, parent: tuple[str, str], risk_labels: bool) -> TraceNode:
    return TraceNode(
        **visit.step.reaching(symbol),  # type: ignore[typeddict-item]
        hop=visit.hop,
        direction=visit.heading,
        parent=parent[0],
        parent_project=parent[1],
        risk=_RISKS.get(visit.hop, "LOW") if risk_labels else None,
        is_test=visit.step.is_test,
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
    reasons = _RUNS_UNSEEN | {each: DOUBTS[each] for each in _WEAK_DOUBTS if not has_callers}
    return [words for reason, words in reasons.items() if reason in details["implicit"]]


def _external_calls(details: Row) -> list[NamedCall]:
    lines: dict[str, set[int]] = {}
    for name, line in zip(details["external_calls"], details["external_lines"], strict=True):
        lines.setdefault(name, set()).add(line)
    return [NamedCall(name=name, lines=sorted(lines[name])) for name in sorted(lines)]


def _other_edges(details: Row, direction: str, followed: Sequence[str]) -> dict[str, int]:
    """The root's edges of the types not followed. One with no caller may still be referred to."""
    edges: Counter[str] = Counter()
    for headings in _WALKS[direction]:
        for heading in headings:
            edges.update(dict(details[heading]))
    skipped = (*followed, *_UNREMARKABLE)
    return {name: edges[name] for name in sorted(edges) if name not in skipped and name[0] != "_"}
