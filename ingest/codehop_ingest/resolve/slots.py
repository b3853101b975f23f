"""The values of the bindings that a lookup found."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codehop_ingest.facts import Binding, ScopeKind, Side, Trait
from codehop_ingest.resolve.program import Body
from codehop_ingest.resolve.values import (
    ANYTHING,
    Atom,
    Class,
    Found,
    Function,
    Instance,
    Slot,
    Values,
    is_known,
    union,
)

if TYPE_CHECKING:
    from codehop_ingest.resolve.resolver import Resolver


class Slots:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver

    def values(self, found: Found) -> Values:
        """What reading a name gives, getters having run."""
        if len(found) == 1:
            only = found[0]
            return (
                self._resolver.memo.get(only, self._read, only) if type(only) is Slot else (only,)
            )  # type: ignore[return-value]
        return union([self.values((each,)) for each in found])

    def held(self, slot: Slot) -> Values:
        """What a binding holds, as seen from the slot's receiver."""
        resolver, home, receiver = self._resolver, slot.home, slot.receiver
        if receiver is None:
            return self._of_binding(home, slot.binding)
        values = (
            self.values((Slot(home, slot.key, slot.name),))
            if not self._is_accessor(slot)
            else self._of_binding(home, slot.binding)
        )
        values = resolver.generics.filled(
            values, resolver.hierarchy.filling(receiver, home), receiver
        )
        return tuple([
            Function(atom.body, receiver, atom.filled) if type(atom) is Function and atom.receiver is None else atom
            for atom in values
        ])  # fmt: skip

    def _is_accessor(self, slot: Slot) -> bool:
        body = slot.home.unit.declared_by(slot.binding)
        return body is not None and bool(body.traits & (Trait.GETTER | Trait.SETTER))

    def _read(self, slot: Slot) -> Values:
        held = self.held(slot)
        if slot.home.kind not in (ScopeKind.CLASS, ScopeKind.EXTENSION) or slot.receiver is None:
            return held
        return union([self._through_accessor(slot, atom) for atom in held])

    def _through_accessor(self, slot: Slot, atom: Atom) -> Values:
        resolver, rules = self._resolver, slot.home.unit.rules
        if type(atom) is Function and atom.body.traits & (Trait.GETTER | Trait.SETTER):
            if type(slot.receiver) is Class and not atom.body.traits & Trait.STATIC:
                return (atom,)
            return resolver.calls.plain_result(atom) if atom.body.traits & Trait.GETTER else ()
        if (
            type(atom) is Instance
            and rules.descriptor_member
            and slot.binding.side is not Side.INSTANCE
        ):
            return self.through_descriptor(atom)
        return (atom,)

    def through_descriptor(self, atom: Instance) -> Values:
        """What reading a class attribute gives, if its class has a say in that."""
        resolver = self._resolver
        getters = resolver.members.declared(atom, atom.cls.unit.rules.descriptor_member)
        functions = [each for each in self.values(getters) if type(each) is Function]
        return union(map(resolver.calls.plain_result, functions)) if functions else (atom,)

    def _of_binding(self, home: Body, binding: Binding) -> Values:
        resolver, unit = self._resolver, home.unit
        declared: Values = ()
        if binding.annotation is not None:
            declared = resolver.types.instances(unit, binding.annotation)
            if is_known(declared) or not unit.rules.dynamic:
                return declared
        if binding.value is not None:
            return resolver.types.of(unit, binding.value)
        if home.kind is ScopeKind.FUNCTION:
            for position, parameter in enumerate(home.scope.parameters):
                if unit.facts.bindings[parameter.binding] is binding:
                    return resolver.context.parameter(home, position)
        return declared if unit.rules.dynamic else ANYTHING
