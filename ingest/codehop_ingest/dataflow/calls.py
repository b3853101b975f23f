"""Data flow through a call: arguments to parameters, and the return value to the caller."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from codehop_ingest import expressions as e
from codehop_ingest.dataflow.arguments import by_field, by_parameter, receiver_of
from codehop_ingest.dataflow.referents import is_reached
from codehop_ingest.dataflow.solver import (
    OWN_STATE,
    SOME_FIELD,
    Place,
    Value,
    Vertex,
    joined,
    picked,
    placed,
)
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.resolve import (
    NO_PARAMETER,
    CallTarget,
    Class,
    Function,
    Scope,
    Symbol,
    pair_arguments,
)
from codehop_queries.model.flow_slots import LOCAL, RETURN, SELF

if TYPE_CHECKING:
    from codehop_ingest.dataflow.analysis import Analysis

# External methods, in lower case, that keep their arguments in the object that they are called on.
_MUTATORS = frozenset({
    "add", "addall", "addfirst", "addlast", "append", "appendleft", "computeifabsent", "extend",
    "insert", "offer", "push", "pushback", "pushfront", "put", "put_nowait", "putall",
    "putifabsent", "set", "setdefault", "splice", "store", "unshift", "update", "write",
    "writebyte", "writelines", "writerune", "writestring", "extend_from_slice", "push_back",
    "push_front", "push_str", "write_all", "write_fmt", "write_str",
})  # fmt: skip
_MAY_BE_LAMBDAS = frozenset({e.Declared, e.Cast})
_ANY_FIELD = "<field>"
"""A field's name that no place has: picking it leaves out what a method finds through fields."""


class _Site(Struct):
    owner: Symbol
    call: e.Call
    receiver: Value
    arguments: list[Value]
    is_used: bool


class _ReturnedArguments(Struct):
    """Feeds one call's result with its own argument, once the callee is known to return that."""

    analysis: Analysis
    result: Vertex
    receiver: Value
    given: Mapping[int, Value]

    def __call__(self, origin: Hashable, place: Place) -> None:
        if type(origin) is int:
            value = placed(self.given.get(origin, ()), place)
        elif origin == SELF:
            value = self.receiver
        elif self.receiver is self.analysis.variables.receiver:
            value = self.analysis.solver.origin(OWN_STATE)
        else:
            value = picked(self.receiver, _ANY_FIELD)
        self.analysis.solver.feed(value, self.result)


class CallFlows:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._resolver = analysis, analysis.resolver
        self._solver, self._flows = analysis.solver, analysis.flows
        self._local = self._solver.origin(LOCAL)
        self._takes_function = cache(self._has_function_parameter)

    def value(self, owner: Symbol, call: e.Call, is_used: bool = True) -> Value:
        read, callee = self._analysis.expressions.value, _callee_of(owner, call)
        targets = self._resolver.call_targets(owner.file, call)
        receiver = read(owner, callee.base) if type(callee) is e.Member else ()
        site = _Site(owner, call, receiver, [read(owner, each) for each in call.arguments], is_used)
        result = self._callee(site, callee, targets)
        own = [target for target in targets if _is_followed(owner, target)]
        for target in own:
            called = target.callee
            if type(called) is Function:
                result += self._function(site, called)
            elif type(called) is Class:
                result += self._construction(site, called.cls, target.constructors)
        if len(own) < len(targets) or not targets:
            result += self._external(site, targets)
        if not _MAY_BE_LAMBDAS.isdisjoint(map(type, call.arguments)):
            self._feed_lambdas(site)
        return self._solver.compact(result)

    def implied(
        self,
        owner: Symbol,
        function: Function,
        receiver: Value,
        arguments: Sequence[Value],
        line: int,
        is_used: bool,
    ) -> Value:
        """A call that is not written as one: an accessor, an operator or a callback."""
        if function.scope.symbol is None or not is_reached(owner, function.scope.symbol):
            return ()
        count = len(self._analysis.functions.running(function.scope).inputs)
        given = dict(enumerate(arguments[:count]))
        return self._enter(owner, function, receiver, given, line, is_used)

    def _callee(self, site: _Site, callee: e.Expression, targets: Sequence[CallTarget]) -> Value:
        """What the called value itself holds, if it is a closure or is kept in a variable."""
        if (type(callee) is e.Name or type(callee) is e.Member) and len(targets) == 1:
            scope = _scope_of(targets[0])
            is_local = scope and scope.parent and scope.parent.kind is ScopeKind.FUNCTION
            if scope and scope.name == callee.name and not is_local:
                return ()
        if type(callee) is e.Member:
            value = self._analysis.variables.member(site.owner, callee, ())
            return () if value is self._local else value
        return placed(self._analysis.expressions.value(site.owner, callee), None)

    def _function(self, site: _Site, function: Function) -> Value:
        running = self._analysis.functions.running(function.scope).scope
        if running is not function.scope:
            function = Function(running, function.receiver)
        is_given = any(site.arguments) or function.scope.flags & Flag.EXTENDS
        given = by_parameter(function, site.call, site.arguments, site.receiver) if is_given else {}
        receiver = receiver_of(function, site.receiver, site.arguments)
        return self._enter(site.owner, function, receiver, given, site.call.line, site.is_used)

    def _enter(
        self,
        owner: Symbol,
        function: Function,
        receiver: Value,
        given: Mapping[int, Value],
        line: int,
        is_used: bool,
    ) -> Value:
        summary, symbol = self._analysis.functions.running(function.scope), function.scope.symbol
        for position, value in given.items():
            parameter = summary.inputs[position]
            if parameter.passed is not None:
                self._solver.feed(value, parameter.passed)
            elif symbol is not None:
                self._flows.pass_on(owner, value, symbol, parameter.slot, line)
        if not is_used:
            return ()
        result: Value = ()
        if symbol is not None:
            self._flows.take(symbol, RETURN, owner, line)
            result = self._solver.origin(symbol.id)
        if not given and not receiver:
            return result
        returned, vertex = self._analysis.functions.returned(owner, function), Vertex()
        self._solver.watch(returned, _ReturnedArguments(self._analysis, vertex, receiver, given))
        return result + vertex.value

    def _construction(self, site: _Site, cls: Scope, constructors: Sequence[Function]) -> Value:
        own = [each for each in constructors if not each.scope.file.is_stub]
        result = self._local
        if not any(site.arguments):
            return result
        for constructor in own:
            self._function(replace(site, is_used=False), constructor)
        if any(each.scope.facts.parameters for each in own):
            return result + placed(joined(site.arguments), SOME_FIELD)
        fields = by_field(self._resolver, cls, site.call)
        for field, value in zip(fields, site.arguments, strict=True):
            if field is not None and value:
                self._flows.write(site.owner, value, field, site.call.line)
            result += placed(value, field.name if field else None)
        return result

    def _external(self, site: _Site, targets: Sequence[CallTarget]) -> Value:
        """Code that cannot be read may return anything that it is given."""
        owner, call, receiver = site.owner, site.call, site.receiver
        if type(call.callee) is e.Member and call.callee.name.lower() in _MUTATORS:
            kept = self._solver.mixed(joined(site.arguments))
            self._analysis.variables.fill(owner, call.callee.base, kept, call.line)
        result = self._local
        if site.is_used:
            result += self._solver.mixed(joined([*site.arguments, receiver]))
        for target in targets if call.arguments else ():
            for function in target.functions:
                if function.scope.file.is_stub and self._takes_function(function.scope):
                    result += self._callbacks(site, function)
        return result

    def _has_function_parameter(self, library: Scope) -> bool:
        declared = self._resolver.parameter_types(Function(library))
        return any(self._resolver.signature_of(a) for each in declared for a in each)

    def _callbacks(self, site: _Site, library: Function) -> Value:
        """Where a library declares that it takes a function, it runs that on its other values."""
        owner, call, resolver = site.owner, site.call, self._resolver
        result: Value = ()
        for position, argument in pair_arguments(library, call):
            if position == NO_PARAMETER or not isinstance(argument, e.Name | e.Member | e.Declared):
                continue
            if any(map(resolver.signature_of, resolver.parameter_types(library)[position])):
                others = [self._others(site, argument)]
                for called in resolver.type_of(owner.file, argument):
                    if type(called) is Function:
                        result += self.implied(owner, called, (), others, call.line, site.is_used)
        return result

    def _feed_lambdas(self, site: _Site) -> None:
        """A lambda among the arguments is taken to be run on the others, and on the receiver."""
        file, vertex = site.owner.file, self._analysis.variables.vertex
        for argument in site.call.arguments:
            inner = argument.value if type(argument) is e.Cast else argument
            scope = file.scopes[inner.scope] if type(inner) is e.Declared else None
            if scope and scope.symbol is None and scope.owner is site.owner:
                for parameter in scope.facts.parameters:
                    binding = file.facts.bindings[parameter.binding]
                    self._solver.feed(self._others(site, argument), vertex(binding))

    def _others(self, site: _Site, callback: e.Expression) -> Value:
        is_own = site.receiver is self._analysis.variables.receiver
        others = [
            value
            for argument, value in zip(site.call.arguments, site.arguments, strict=True)
            if argument is not callback and type(argument) is not e.Declared
        ]
        return self._solver.mixed(joined([() if is_own else site.receiver, *others]))


def _callee_of(owner: Symbol, call: e.Call) -> e.Expression:
    """A call's callee, without type arguments where those cannot be an index."""
    callee = call.callee
    return callee.base if type(callee) is e.Apply and owner.file.rules.types.reifies_all else callee


def _is_followed(owner: Symbol, target: CallTarget) -> bool:
    """Whether a call's target is code of the project that the call is known to run."""
    if target.is_passed or (scope := _scope_of(target)) is None:
        return False
    if scope.symbol is None:
        return scope.owner is owner and scope.facts.result is not None
    return is_reached(owner, scope.symbol)


def _scope_of(target: CallTarget) -> Scope | None:
    """That of the function or the class that is called."""
    callee = target.callee
    if type(callee) is Function:
        return callee.scope
    return callee.cls if type(callee) is Class else None
