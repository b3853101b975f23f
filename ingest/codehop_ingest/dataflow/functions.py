"""Function summaries for data flow: which parameters reach the return value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import partial
from typing import TYPE_CHECKING, cast

from codehop_ingest.dataflow.origins import Captured, Input
from codehop_ingest.dataflow.solver import OWN_STATE, Place, Value, Vertex
from codehop_ingest.facts import Flag, Passing, ScopeKind
from codehop_ingest.graph.dependencies import Returned
from codehop_ingest.resolve import File, Scope
from codehop_queries.model.flow_slots import REST, REST_KEYWORDS, SELF, counterparts, slot_of

if TYPE_CHECKING:
    from codehop_ingest.dataflow.analysis import Analysis

_STARS = {Passing.REST: REST, Passing.REST_KEYWORDS: REST_KEYWORDS}


class Summary:
    """One function or lambda.

    `returned` holds the position of each parameter that reaches its result, and SELF or OWN_STATE
    if the receiver does. `dispatched` is the same for it and all its overrides together.
    """

    __slots__ = ("carried", "dispatched", "inputs", "parameters", "result", "returned", "scope")

    def __init__(self, scope: Scope) -> None:
        self.scope, self.parameters = scope, _parameters(scope)
        self.inputs: list[Input] = []
        for name in self.parameters:
            self.inputs.append(Input(self.inputs, slot_of(name), scope.symbol is None))
        self.result = Vertex()
        self.dispatched = self.returned = Vertex()
        self.carried = Vertex() if scope.symbol is None or _is_nested(scope) else None
        """What a closure's result takes from the code around it."""


class Functions:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._solver = analysis, analysis.solver
        self._summaries: dict[Scope, Summary] = {}
        self.by_id: dict[str, Summary] = {}
        """Where several signatures share a symbol, the one that has the code."""

    def add(self, file: File) -> None:
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            summary = self._summaries[scope] = Summary(scope)
            self._solver.watch(summary.result, partial(self._on_result, summary))
            is_signature = scope.flags & Flag.OVERLOAD
            if scope.symbol and not (is_signature and scope.symbol.id in self.by_id):
                self.by_id[scope.symbol.id] = summary

    def of(self, scope: Scope) -> Summary:
        if scope not in self._summaries:
            self.add(scope.file)
        return self._summaries[scope]

    def running(self, scope: Scope) -> Summary:
        """That of the code which a call of a function runs."""
        own = self.of(scope)
        return self.by_id[scope.symbol.id] if scope.symbol else own

    def closure(self, scope: Scope) -> Value:
        """What a function brings along when it is used as a value."""
        carried = self.of(scope).carried
        return carried.value if carried else ()

    def _on_result(self, summary: Summary, origin: Hashable, place: Place) -> None:
        solver, scope, carried = self._solver, summary.scope, summary.carried
        if type(origin) is Input and origin.siblings is summary.inputs:
            solver.add(summary.returned, origin.position, place)
        elif carried and scope.symbol is None:
            solver.add(carried, origin)
        elif type(origin) is Input and origin.passed is not None:
            solver.feed(origin.passed.value, summary.result)
        elif origin in (SELF, OWN_STATE):
            solver.add(summary.returned, origin)
        elif carried and type(origin) is Captured and scope.parent is not None:
            solver.feed(self._analysis.variables.recapture(origin, scope.parent.owner), carried)

    def join_overrides(self, pairs: Iterable[tuple[str, str]]) -> None:
        """`pairs` has the id of each method with that of one which it overrides."""
        below: dict[Summary, list[Summary]] = defaultdict(list)
        for override, declared in pairs:
            if override in self.by_id and declared in self.by_id:
                below[self.by_id[declared]].append(self.by_id[override])
        for summary in below:
            summary.dispatched = Vertex()
            self._solver.feed(summary.returned.value, summary.dispatched)
        for summary, overrides in below.items():
            for each in overrides:
                positions = counterparts(summary.parameters, each.parameters)
                self._solver.watch(each.dispatched, partial(self._on_override, summary, positions))
        for summary in self.by_id.values():
            if summary.scope.flags & Flag.ABSTRACT and summary not in below:
                # Its code lies outside the project, and so may return anything that it gets.
                for origin in (*range(len(summary.inputs)), OWN_STATE):
                    self._solver.add(summary.returned, origin)

    def _on_override(
        self, declared: Summary, positions: list[tuple[int, int]], origin: Hashable, place: Place
    ) -> None:
        ours = [a for a, b in positions if b == origin] if type(origin) is int else [origin]
        for each in ours:
            self._solver.add(declared.dispatched, each, place)


def returned_in(vertex: Vertex) -> Returned:
    """The items of a summary's `returned` or `dispatched`, as plain data."""
    return [(cast(int | str, origin), place, at) for (origin, place), at in vertex.items.items()]


def _parameters(scope: Scope) -> list[str]:
    """A parameter that has no name of its own, such as a pattern, goes by its number."""
    names: list[str] = []
    for number, parameter in enumerate(scope.facts.parameters, 1):
        name = scope.file.facts.bindings[parameter.binding].name
        is_named = name[:1] not in ("", "%") and name not in names
        names.append(_STARS.get(parameter.passing, "") + (name if is_named else f"#{number}"))
    return names


def _is_nested(scope: Scope) -> bool:
    around = scope.parent
    while around is not None and around.kind is not ScopeKind.FUNCTION:
        around = around.parent
    return around is not None
