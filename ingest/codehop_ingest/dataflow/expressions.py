"""Data flow through an expression: which origins its value is made from."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from codehop_ingest import expressions as e
from codehop_ingest.dataflow.solver import Value, joined, picked, placed
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.resolve import Symbol

if TYPE_CHECKING:
    from codehop_ingest.dataflow.analysis import Analysis

_WAITS = "await"
_SETS_ITEM = "__setitem__"


class Expressions:
    """Reading an expression also records the flows inside it, so each is read once."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._solver = analysis, analysis.solver
        variables = analysis.variables
        self._readers: dict[type, Callable[[Symbol, Any], Value]] = {
            e.Name: variables.name,
            e.Member: lambda owner, it: variables.member(owner, it, self.value(owner, it.base)),
            e.Call: analysis.calls.value,
            e.Apply: self._index,
            e.Element: self._element,
            e.Self: lambda owner, it: variables.receiver,
            e.Super: lambda owner, it: variables.receiver,
            e.Declared: self._declared,
            e.Collection: lambda owner, it: self._mixed(owner, it.contents),
            e.Unknown: lambda owner, it: self._mixed(owner, it.parts),
            e.Row: self._row,
            e.Either: lambda owner, it: self._solver.compact(self._all(owner, it.options)),
            e.Cast: self._cast,
            e.Narrow: lambda owner, it: self.value(owner, it.value),
            e.ClassOf: lambda owner, it: self._mixed(owner, (it.value,)),
        }

    def value(self, owner: Symbol, expression: e.Expression) -> Value:
        reader = self._readers.get(type(expression))
        return reader(owner, expression) if reader else ()

    def run(self, owner: Symbol, expression: e.Expression) -> None:
        """Read an expression whose value nobody uses."""
        if type(expression) is e.Call:
            self._analysis.calls.value(owner, expression, is_used=False)
        elif type(expression) is e.Element and expression.protocol == _WAITS:
            self.run(owner, expression.base)
        elif type(expression) is e.Element:
            self._element(owner, expression, is_used=False)
        elif type(expression) is e.Cast and expression.value is not None:
            self._run_cast(owner, expression, expression.value)
        elif type(expression) is e.Member:
            self.value(owner, expression.base)
        elif type(expression) is not e.Name:
            self.value(owner, expression)

    def _run_cast(self, owner: Symbol, cast: e.Cast, inner: e.Expression) -> None:
        """An assignment that leaves a variable's type alone is a hint of that variable's type."""
        if cast.hint and type(cast.type) is e.TypeOf and type(cast.type.value) is e.Name:
            value, line = self.value(owner, inner), first_line(inner)
            self._analysis.variables.assign(owner, cast.type.value, value, line)
        else:
            self.run(owner, inner)

    def _all(self, owner: Symbol, parts: Iterable[e.Expression]) -> Value:
        return joined([self.value(owner, part) for part in parts])

    def _mixed(self, owner: Symbol, parts: Iterable[e.Expression]) -> Value:
        return self._solver.mixed(self._all(owner, parts))

    def _cast(self, owner: Symbol, cast: e.Cast) -> Value:
        if cast.value is not None:
            return self.value(owner, cast.value)
        return self._declared(owner, cast.type) if type(cast.type) is e.Declared else ()

    def _row(self, owner: Symbol, row: e.Row) -> Value:
        items = [placed(self.value(owner, item), at) for at, item in enumerate(row.items)]
        return self._solver.compact(joined(items))

    def _index(self, owner: Symbol, apply: e.Apply) -> Value:
        """An index chooses a value, and is no part of it."""
        base = self.value(owner, apply.base)
        keys = [self.value(owner, each) for each in apply.arguments]
        own = self._operator(owner, apply, base, keys, is_used=True)
        key = apply.arguments[0] if len(apply.arguments) == 1 else None
        if type(key) is e.Literal and key.text.isdecimal() and len(key.text) < 10:
            return own + picked(base, int(key.text))
        return own + self._solver.mixed(base)

    def _element(self, owner: Symbol, element: e.Element, is_used: bool = True) -> Value:
        base = self.value(owner, element.base)
        if element.protocol == _WAITS:
            return base
        arguments = [self.value(owner, each) for each in element.arguments]
        own = self._operator(owner, element, base, arguments, is_used)
        if element.position is not None and element.position >= 0:
            return own + picked(base, element.position)
        given = joined(arguments)
        if element.protocol == _SETS_ITEM:
            self._analysis.variables.fill(owner, element.base, placed(given, None), element.line)
        return self._solver.mixed(own + base + given)

    def _operator(
        self,
        owner: Symbol,
        expression: e.Element | e.Apply,
        base: Value,
        arguments: list[Value],
        is_used: bool,
    ) -> Value:
        """The result of the project's own method behind an operator, a loop or an index."""
        resolver, line = self._analysis.resolver, expression.line
        value: Value = ()
        for member in resolver.implicit_callees(owner.file, expression) if line else ():
            value += self._analysis.calls.implied(owner, member, base, arguments, line, is_used)
        return value

    def _declared(self, owner: Symbol, declared: e.Declared) -> Value:
        """A closure holds what it captures, and an object literal its members."""
        scope = owner.file.scopes[declared.scope]
        if scope.symbol is None and scope.owner is not owner:
            return ()
        if scope.kind is ScopeKind.FUNCTION:
            return self._analysis.functions.closure(scope)
        if scope.kind is not ScopeKind.CLASS or scope.symbol is not None:
            return ()
        members = joined(
            placed(self._entry(owner, binding), None if name[:1] == "%" else name)
            for name, bindings in scope.names.items()
            for binding in bindings
        )
        return self._solver.compact(members + self._all(owner, scope.facts.delegates))

    def _entry(self, owner: Symbol, binding: Binding) -> Value:
        if binding.is_alias and binding.value is not None:
            return self.value(owner, binding.value)
        return self._analysis.variables.vertex(binding).value


def first_line(expression: e.Expression) -> int:
    """A binding has no line of its own, but something in its value mostly has."""
    pending = [expression]
    while pending:
        each = pending.pop()
        if line := getattr(each, "line", 0):
            return int(line)
        pending += reversed(e.parts_of(each))
    return 0
