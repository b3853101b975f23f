"""Overload choice for `ByTrait`, where several interfaces give a type methods of one name."""

from __future__ import annotations

from typing import cast

from codehop_ingest.expressions import (
    METHOD,
    Call,
    CallKind,
    Element,
    Expression,
    Member,
    Name,
    Self,
)
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.resolve.overloads.first_fitting import FirstFittingChoice
from codehop_ingest.resolve.overloads.fitting import Fit
from codehop_ingest.resolve.program import File
from codehop_ingest.resolve.signatures import declaring_scope, takes_receiver
from codehop_ingest.resolve.traits.lookup import TraitLookup, interface_name
from codehop_ingest.resolve.values import (
    UNKNOWN,
    AtomicType,
    Class,
    External,
    Function,
    Instance,
    Values,
    bindings_in,
)
from codehop_ingest.tables import Posted


class TraitChoice(FirstFittingChoice):
    def __post_init__(self) -> None:
        self._lookup = cast(TraitLookup, self._engine.lookups[self._program])
        self._interfaces = self._lookup.implementations.interfaces

    def chosen(self, file: File, call: Call, callees: Values) -> Values:
        sets: dict[object, list[Function]] = {}
        others: list[AtomicType] = []
        for atom in callees:
            meant = self._by_first_argument(file, call, atom) or self._by_count(call, atom)
            if not meant and type(atom) is External and self._is_implemented(atom):
                others.append(UNKNOWN)  # It may be the project's implementation that runs.
            for each in meant or (atom,):
                if type(each) is Function and each.scope.flags & Flag.OVERLOAD:
                    sets.setdefault(each.receiver, []).append(each)
                else:
                    others.append(each)
        return (*others, *(a for each in sets.values() for a in self._one_of(file, call, each)))

    def chosen_implicitly(self, file: File, call: Call, methods: Values) -> Values:
        return self.chosen(file, call, methods)

    def _by_first_argument(self, file: File, call: Call, callee: AtomicType) -> Values:
        """For `Owner::method(value)`, the method as the value's own type has it."""
        engine = self._engine
        if type(callee) is External and callee.certain and self._is_implemented(callee):
            owner, name = _last_two(callee)
        elif type(callee) is Function and callee.receiver and takes_receiver(callee):
            owner, name = callee.receiver.cls.name, callee.scope.name
        else:
            return ()
        given = engine.types.of(file, call.arguments[0]) if call.arguments else ()
        if len(given) != 1 or type(given[0]) is not Instance:
            return ()
        cls = Class(given[0].cls, given[0].arguments)
        return tuple([
            each
            for each in engine.members.value_on((cls,), name, METHOD)
            if type(each) is Function and takes_receiver(each)
            if owner in (cls.cls.name, interface_name(self._interface(each)))
        ])  # fmt: skip

    def _by_count(self, call: Call, callee: AtomicType) -> Values:
        """An interface's methods, where the class's own of that name takes other arguments."""
        if type(callee) is not Function or callee.receiver is None or _takes(callee, call):
            return ()
        if callee.scope.flags & Flag.OVERLOAD:
            return ()
        engine, receiver = self._engine, callee.receiver
        own = engine.members.own(receiver.cls, callee.scope.name, METHOD)
        found = engine.binding_types.functions(tuple([each.on(receiver) for each in own]))
        return tuple([each for each in found if _takes(each, call)])

    def _nearest(self, file: File, call: Call, functions: list[Function]) -> list[Function]:
        """Those beside the caller if it calls its own receiver, or else of its interface."""
        start = call.callee
        while isinstance(start, Member | Element | Call):
            start = start.callee if type(start) is Call else start.base
        around = file.scopes[start.scope] if type(start) is Name and start.scope >= 0 else None
        while around is not None and around.kind is not ScopeKind.EXTENSION:
            around = around.parent
        if around is None or len(around.facts.bases) < 2:
            return functions
        names = {interface_name(each) for each in self._interfaces(around)}
        alike = [f for f in functions if interface_name(self._interface(f)) in names] or functions
        is_own = type(call.callee) is Member and call.callee.base is start
        methods = [each for each in alike if not each.scope.flags & Flag.STATIC]
        beside = [each for each in methods if declaring_scope(each.scope) is around]
        return beside if is_own and beside and self._is_receiver(file, start) else alike

    def _one_of(self, file: File, call: Call, functions: list[Function]) -> Values:
        needs_proof = call.kind is CallKind.IMPLICIT or any(map(self._has_rivals, functions))
        if len(functions) > 1:
            functions = [each for each in functions if _takes(each, call)] or functions
            in_scope = [f for f in functions if self._lookup.is_in_scope(file, self._interface(f))]
            functions = self._nearest(file, call, in_scope or functions)
        if len(functions) == 1 and not needs_proof:
            return (functions[0],)
        fits = [max([Fit.EXACT, *self._fits(file, call, each)]) for each in functions]
        best = min(fits)
        is_shown = best < Fit.MAYBE or (best is Fit.MAYBE and not needs_proof)
        if is_shown and fits.count(best) == 1:
            return (functions[fits.index(best)],)
        left = [each for each, fit in zip(functions, fits, strict=True) if fit is best]
        interfaces = {interface_name(self._interface(each)): each for each in left}
        if len(interfaces) > 1:
            return (UNKNOWN,)
        # The project's own interface leads on to them all. Of another, only the result is known.
        interface = self._interface(left[0])
        general = self._lookup.of_interface(interface, left[0].receiver, left[0].scope.name)
        is_internal = type(interface) is Instance and not interface.cls.file.is_stub
        return general if is_internal or (needs_proof and best > Fit.MAYBE) else (*general, UNKNOWN)

    def _is_receiver(self, file: File, expression: Expression) -> bool:
        found = self._engine.names.lookup(file, expression) if type(expression) is Name else ()
        return any(type(each.binding.value) is Self for each in bindings_in(found))

    def _is_implemented(self, method: External) -> bool:
        return " ".join(_last_two(method)) in Posted(self._engine.tables, "implemented")

    def _has_rivals(self, function: Function) -> bool:
        """Whether an external type may implement the same external interface in other ways."""
        scope, interface = function.scope, self._interface(function)
        cls = self._engine.hierarchy.class_of(scope)
        is_external = type(interface) is not Instance or interface.cls.file.is_stub
        is_foreign = is_external and (cls is declaring_scope(scope) or cls.file.is_stub)
        return is_foreign and not scope.file.is_stub and bool(scope.facts.parameters)

    def _interface(self, function: Function) -> AtomicType:
        home = declaring_scope(function.scope)
        return next(iter(self._interfaces(home)), UNKNOWN) if len(home.facts.bases) > 1 else UNKNOWN


def _takes(function: Function, call: Call) -> bool:
    """Whether a call has as many arguments as a function takes. A stub's count is not exact."""
    count = len(call.arguments) - takes_receiver(function)
    return function.scope.file.is_stub or len(function.scope.facts.parameters) == count


def _last_two(external: External) -> tuple[str, str]:
    *_, owner, name = ["", *external.name.split(".")]
    return owner, name
