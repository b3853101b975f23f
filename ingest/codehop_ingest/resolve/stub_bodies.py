"""Evaluates the body of a stub's method anew for each receiver.

What a framework's method gives often depends on what a subclass sets. So a stub may say
`def save(self): return self.Meta.model()`. Such a body has only members, calls and `a or b`.
"""

from __future__ import annotations

from collections.abc import Mapping

from codehop_ingest import expressions as e
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    Class,
    Function,
    Instance,
    Values,
    Variable,
    union,
)

_TELLING = (Instance, Class, Function, Variable)


def has_body(scope: Scope) -> bool:
    """Whether a function is a stub's, and says what it returns in its body."""
    result = scope.facts.result if scope.file.is_stub else None
    return result is not None and scope.facts.returns is None and bool(e.parts_of(result))


class StubBodies(Part):
    def result(self, function: Function) -> Values:
        return self._engine.memo.get((function, "body"), self.result_with, function, {})

    def result_with(self, function: Function, arguments: Mapping[str, Values]) -> Values:
        """The result for some arguments, which are given by their parameters' names."""
        scope, receiver = function.scope, function.receiver
        if receiver is not None:
            # Reached through `super`, a method still sees the subclass's members.
            own = (type(receiver)(receiver.cls, receiver.arguments, receiver.is_self),)
            selves = [name for name, [first, *_] in scope.names.items() if first.value]
            arguments = {**dict.fromkeys(selves, own), **arguments}
        return self._values(scope.file, scope.facts.result or e.UNKNOWN, arguments) or ANYTHING

    def _values(self, file: File, expression: e.Expression, names: Mapping[str, Values]) -> Values:
        engine = self._engine
        if type(expression) is e.Either:
            options = (self._values(file, each, names) for each in expression.options)
            return next(filter(None, options), ())
        if type(expression) is e.Member:
            holders = self._values(file, expression.base, names)
            values = engine.members.value_on(holders, expression.name)
        elif type(expression) is e.Call:
            given = tuple([self._values(file, each, names) for each in expression.arguments])
            callees = self._values(file, expression.callee, names)
            values = union([self._called(callee, given) for callee in callees])
        elif type(expression) is e.Name and expression.name in names:
            values = names[expression.name]
        else:
            values = engine.types.of(file, expression)
        return tuple([atom for atom in values if type(atom) in _TELLING])

    def _called(self, callee: AtomicType, arguments: tuple[Values, ...]) -> Values:
        """A call's result. The arguments of a construction stand for its type arguments."""
        types = self._engine.types
        if type(callee) is Function:
            return self._engine.calls.result_of(callee)
        if type(callee) is Class and arguments:
            count = len(self._engine.hierarchy.parameters(callee.cls))
            given = [types.instances_of(each) or ANYTHING for each in arguments[:count]]
            return (Instance(callee.cls, tuple(given)),)
        return types.instances_of((callee,)) if type(callee) is not Instance else ()
