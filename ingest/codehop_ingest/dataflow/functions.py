"""Function summaries for data flow: which parameters reach the return value."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from codehop_ingest.dataflow.origins import Captured, Input
from codehop_ingest.dataflow.solver import OWN_STATE, Place, Value, Vertex
from codehop_ingest.facts import Flag, Passing, ScopeKind
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Function, Scope, Symbol, declaring_scope
from codehop_ingest.tables import Rows, encode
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


class Returned(NamedTuple):
    """A function's row: each origin in its result, with its place and the round that found it."""

    own: list[tuple[int | str, Place, int]]
    dispatched: list[tuple[int | str, Place, int]] | None

    def of(self, is_dispatched: bool) -> list[tuple[int | str, Place, int]]:
        return self.dispatched if is_dispatched and self.dispatched is not None else self.own


class Functions:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._solver, self._file = analysis, analysis.solver, analysis.file
        self._summaries: dict[Scope, Summary] = {}
        self.foreign: dict[tuple[str, bool], Vertex] = {}
        """What is taken from rows, by the key and by whether overrides count."""
        self.by_symbol: dict[Symbol, Summary] = {}
        """The file's own. Where several signatures share a symbol, the one that has the code."""
        for scope in self._file.scopes_of(ScopeKind.FUNCTION):
            summary = self.of(scope)
            self._solver.watch(summary.result, partial(self._on_result, summary))
            if scope.symbol and _running(scope) is scope:
                self.by_symbol[scope.symbol] = summary
                self._join_overrides(scope.symbol, summary)

    def of(self, scope: Scope) -> Summary:
        if scope not in self._summaries:
            self._summaries[scope] = Summary(scope)
        return self._summaries[scope]

    def running(self, scope: Scope) -> Summary:
        """That of the code which a call of a function runs."""
        return self.of(_running(scope))

    def returned(self, caller: Symbol, function: Function) -> Vertex:
        """What a call gets back."""
        summary, symbol = self.running(function.scope), function.scope.symbol
        is_own = symbol is None or symbol.file is self._file
        may_differ = summary.dispatched is not summary.returned if is_own else function.receiver
        is_dispatched = bool(may_differ) and self._analysis.resolver.is_dispatched(caller, function)
        if symbol and not is_own:
            return self._from_row(symbol.id, is_dispatched)
        return summary.dispatched if is_dispatched else summary.returned

    def rows(self) -> Rows:
        rows = Rows()
        for symbol, summary in self.by_symbol.items():
            own, shared = summary.returned, summary.dispatched
            if own.items or shared.items:
                row = Returned(_items(own), None if shared is own else _items(shared))
                rows[f"returned {symbol.id}"] = encode(row)
        return rows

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

    def _from_row(self, function: str, is_dispatched: bool) -> Vertex:
        key = f"returned {function}"
        self._analysis.resolver.keys.add(key)
        return self.foreign.setdefault((key, is_dispatched), Vertex())

    def _join_overrides(self, symbol: Symbol, summary: Summary) -> None:
        builder = self._analysis.builder
        is_method = declaring_scope(summary.scope).kind in (ScopeKind.CLASS, ScopeKind.EXTENSION)
        overrides = builder.items(f"overriders {symbol.id}", list[str]) if is_method else []
        if overrides:
            summary.dispatched = Vertex()
            self._solver.feed(summary.returned.value, summary.dispatched)
        elif summary.scope.flags & Flag.ABSTRACT:
            # Its code lies outside the project, and so may return anything that it gets.
            for origin in (*range(len(summary.inputs)), OWN_STATE):
                self._solver.add(summary.returned, origin)
        for override in dict.fromkeys(overrides):
            positions = counterparts(
                summary.parameters, builder.items(_parameters_key(override), list[str])
            )
            watcher = partial(self._on_override, summary, positions)
            self._solver.watch(self._from_row(override, is_dispatched=True), watcher)

    def _on_override(
        self, declared: Summary, positions: list[tuple[int, int]], origin: Hashable, place: Place
    ) -> None:
        ours = [a for a, b in positions if b == origin] if type(origin) is int else [origin]
        for each in ours:
            self._solver.add(declared.dispatched, each, place)


def write_parameters(builder: GraphBuilder, file: File) -> None:
    """Those of the methods that override another, whose file then need not load this one."""
    for symbol in file.symbols:
        if symbol.scope and symbol.scope.facts.parameters and builder.overridden(symbol.id):
            builder.write(_parameters_key(symbol.id), _parameters(symbol.scope))


def _parameters_key(method: str) -> str:
    return f"parameters {method}"


def _running(function: Scope) -> Scope:
    code = function.symbol.scope if function.symbol else None
    return code if code and code.kind is ScopeKind.FUNCTION else function


def _items(vertex: Vertex) -> list[tuple[int | str, Place, int]]:
    items = [(cast(int | str, origin), place, at) for (origin, place), at in vertex.items.items()]
    return sorted(items, key=repr)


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
