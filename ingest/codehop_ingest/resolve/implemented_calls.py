"""Picks the implementation that a call means, where a type has several methods of one name."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from codehop_ingest.expressions import METHOD, Call, CallKind
from codehop_ingest.facts import Trait
from codehop_ingest.resolve.fitting import Fit
from codehop_ingest.resolve.implemented_members import interface_name
from codehop_ingest.resolve.program import Unit
from codehop_ingest.resolve.signatures import home_of, takes_receiver
from codehop_ingest.resolve.values import UNKNOWN, Atom, Class, External, Function, Instance, Values

if TYPE_CHECKING:
    from codehop_ingest.resolve.resolver import Resolver


class ImplementedCalls:
    def __init__(
        self, resolver: Resolver, fits: Callable[[Unit, Call, Function], list[Fit]]
    ) -> None:
        self._resolver, self._fits = resolver, fits

    def chosen(self, unit: Unit, call: Call, callees: Values) -> Values:
        sets: dict[object, list[Function]] = {}
        others: list[Atom] = []
        for atom in callees:
            for each in self._by_first_argument(unit, call, atom) or (atom,):
                if type(each) is Function and each.body.traits & Trait.OVERLOAD:
                    sets.setdefault(each.receiver, []).append(each)
                else:
                    others.append(each)
        return (*others, *(a for each in sets.values() for a in self._one_of(unit, call, each)))

    def _by_first_argument(self, unit: Unit, call: Call, callee: Atom) -> Values:
        """For `Interface::method(value)`, the method that the value's class has for it."""
        if type(callee) is External and callee.certain:
            *_, interface, name = ["", *callee.name.split(".")]
        elif type(callee) is Function and callee.receiver and takes_receiver(callee):
            is_interface = callee.receiver.cls.traits & Trait.INTERFACE
            interface, name = callee.receiver.cls.name if is_interface else "", callee.body.name
        else:
            return ()
        resolver = self._resolver
        if not call.arguments or not interface[:1].isupper() or name not in resolver.members.names:
            return ()
        given = resolver.types.of(unit, call.arguments[0])
        if len(given) != 1 or type(given[0]) is not Instance:
            return ()
        found = resolver.members.value_on((Class(given[0].cls, given[0].arguments),), name, METHOD)
        return tuple([
            each
            for each in found
            if type(each) is Function and takes_receiver(each)
            if interface_name(self._interface(each)) == interface
        ])  # fmt: skip

    def _one_of(self, unit: Unit, call: Call, functions: list[Function]) -> Values:
        members = self._resolver.members.implemented
        needs_proof = call.kind is CallKind.IMPLICIT or any(map(self._has_rivals, functions))
        if len(functions) > 1:
            count = len(call.arguments) - takes_receiver(functions[0])
            functions = [f for f in functions if len(f.body.scope.parameters) == count] or functions
            in_scope = [f for f in functions if members.is_in_scope(unit, self._interface(f))]
            functions = in_scope or functions
        if len(functions) == 1 and not needs_proof:
            return (functions[0],)
        fits = [max([Fit.EXACT, *self._fits(unit, call, each)]) for each in functions]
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
        general = members.of_interface(interface, left[0].receiver, left[0].body.name)
        is_ours = type(interface) is Instance and not interface.cls.unit.is_stub
        return general if is_ours or (needs_proof and best > Fit.MAYBE) else (*general, UNKNOWN)

    def _has_rivals(self, function: Function) -> bool:
        """Whether an outside type may have other implementations of the same outside interface."""
        body, interface = function.body, self._interface(function)
        cls = self._resolver.hierarchy.extended.get(home_of(body))
        is_outside = type(interface) is not Instance or interface.cls.unit.is_stub
        is_foreign = is_outside and (cls is None or cls.unit.is_stub)
        return is_foreign and not body.unit.is_stub and bool(body.scope.parameters)

    def _interface(self, function: Function) -> Atom:
        interfaces = self._resolver.hierarchy.implementations.interfaces
        home = home_of(function.body)
        return next(iter(interfaces(home)), UNKNOWN) if len(home.scope.bases) > 1 else UNKNOWN
