"""`member(type, name)`: finds a member on whatever a value may be."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codehop_ingest.expressions import END, ORDINARY
from codehop_ingest.facts import ScopeKind, Side, Trait, Visible
from codehop_ingest.resolve.program import Body
from codehop_ingest.resolve.reaching import reaching
from codehop_ingest.resolve.signatures import home_of
from codehop_ingest.resolve.values import (
    ANYTHING,
    UNKNOWN,
    Atom,
    Class,
    External,
    Found,
    Function,
    Instance,
    Module,
    Quoted,
    Slot,
    Values,
    Variable,
    is_known,
)

if TYPE_CHECKING:
    from codehop_ingest.resolve.resolver import Resolver

_LONGEST_OUTSIDE_NAME = 120


class Members:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._declared: dict[tuple[Body, str, int, bool, Body | None], list[Slot]] = {}
        self.names = {
            name
            for unit in resolver.units
            for body in unit.bodies
            if body.kind in (ScopeKind.CLASS, ScopeKind.EXTENSION)
            for name in body.names
        }
        """The name of every member of the project's classes."""
        methods = [
            body
            for unit in resolver.units
            for body in unit.bodies_of(ScopeKind.FUNCTION)
            if home_of(body).kind in (ScopeKind.CLASS, ScopeKind.EXTENSION)
        ]
        self.method_names = {body.name for body in methods}
        self.setter_names = {body.name for body in methods if body.traits & Trait.SETTER}

    def find(self, atom: Atom, name: str, space: int = ORDINARY) -> Found:
        """A member of one atom; nothing if it is known to have none of that name."""
        resolver = self._resolver
        if isinstance(atom, Instance | Class):
            if not resolver.hierarchy.is_built:
                return self.declared(atom, name, space) or self._outside(atom, name)
            return resolver.memo.get((atom, name, space), self._on_class, atom, name, space)
        if type(atom) is External:
            too_long = len(atom.name) > _LONGEST_OUTSIDE_NAME
            return (External(name if too_long else f"{atom.name}.{name}", atom.certain),)
        if type(atom) is Module:
            found = resolver.names.in_module(atom, name, space)
            return found or self.find_on(self.stand_in(atom), name, space)
        if type(atom) is Variable:
            return self.find_on(resolver.generics.concrete((atom,)), name, space)
        if type(atom) is Function:
            return self._on_function(atom, name, space)
        return self.find_on(atom.values, name, space) if type(atom) is Quoted else ANYTHING

    def find_on(self, values: Values, name: str, space: int = ORDINARY) -> Found:
        if len(values) == 1:
            return self.find(values[0], name, space)
        return tuple(
            dict.fromkeys([each for atom in values for each in self.find(atom, name, space)])
        )

    def value_on(self, values: Values, name: str, space: int = ORDINARY) -> Values:
        return self._resolver.slots.values(self.find_on(values, name, space))

    def declared(self, receiver: Instance | Class, name: str, space: int = ORDINARY) -> Found:
        """A member that the receiver's class or one of its ancestors declares."""
        cls, names = receiver.cls, self._resolver.names
        if cls.kind is ScopeKind.MODULE:
            return names.in_namespace(cls, name, space)
        slots = self._declarations(cls, name, space, type(receiver) is Class, receiver.past)
        return names.followed([Slot(slot.home, slot.key, name, receiver) for slot in slots], space)

    def own(self, cls: Body, name: str, space: int = ORDINARY) -> list[Slot]:
        """The bindings of a name in a class itself and in its extensions."""
        return [
            Slot(home, place, name)
            for home in (cls, *self._resolver.hierarchy.extensions.get(cls, ()))
            if name in home.names
            for place in reaching(home.names[name], END - 1, space, Visible.INSIDE, later=False)
        ]

    def methods(self, cls: Body) -> Iterator[tuple[str, Body]]:
        """The functions that a class itself declares, each with its name."""
        for home in (cls, *self._resolver.hierarchy.extensions.get(cls, ())):
            for name, bindings in home.names.items():
                for binding in bindings:
                    body = home.unit.declared_by(binding)
                    if body and body.kind is ScopeKind.FUNCTION and binding.space & ORDINARY:
                        yield name, body

    def stand_in(self, module: Module) -> Values:
        """The value that a module has put in its own place, if it has."""
        resolver, name = self._resolver, module.world.rules.default_export
        modules = [module] if name else []
        values: list[Atom] = []
        for each in modules:  # It grows where one module has put another in its place.
            for atom in resolver.slots.values(resolver.names.exported(each, name, ORDINARY)):
                if type(atom) is not Module:
                    values.append(atom)
                elif atom not in modules:
                    modules.append(atom)
        return tuple(values)

    def _declarations(
        self, cls: Body, name: str, space: int, static: bool, past: Body | None
    ) -> list[Slot]:
        key = cls, name, space, static, past
        if key in self._declared:
            return self._declared[key]
        hierarchy, rules = self._resolver.hierarchy, cls.unit.rules
        wrong_side = Side.INSTANCE if static else Side.STATIC
        lineage = hierarchy.lineage(cls)
        found: list[Slot] = []
        is_hidden, fields_only = False, hierarchy.lending_fields_only(cls)
        for ancestor in lineage[lineage.index(past) + 1 :] if past in lineage else lineage:
            slots = [s for s in self.own(ancestor, name, space) if s.binding.side is not wrong_side]
            if ancestor is not cls and past is None:
                slots = [slot for slot in slots if slot.binding.is_inherited]
            if ancestor in fields_only:
                slots = [slot for slot in slots if _function_in(slot) is None]
            if rules.overloads_by_type and slots and all(map(_function_in, (*found, *slots))):
                found += self._not_overridden(slots, found, cls)
                continue
            # What methods assign to a field adds up over all ancestors. Anything else hides.
            found += [slot for slot in slots if _is_assigned(slot) or not is_hidden]
            is_hidden = is_hidden or not all(map(_is_assigned, slots))
            if is_hidden and (not rules.dynamic or any(map(_function_in, found))):
                break
        if rules.dynamic:
            found = _by_precedence(found)
        if hierarchy.is_built:
            self._declared[key] = found
        return found

    def _not_overridden(self, slots: list[Slot], nearer: list[Slot], cls: Body) -> list[Slot]:
        same = self._resolver.signatures.same
        others = list(filter(None, map(_function_in, nearer)))
        return [
            slot
            for slot in slots
            if (body := _function_in(slot)) and not any(same(other, body, cls) for other in others)
        ]

    def _on_class(self, receiver: Instance | Class, name: str, space: int) -> Found:
        resolver, cls = self._resolver, receiver.cls
        if cls.kind is ScopeKind.ALIAS:
            aliased = resolver.types.instances_of((receiver,))
            return self.find_on(
                tuple([Class(a.cls, a.arguments) for a in aliased if type(a) is Instance]),
                name,
                space,
            )
        found = self.declared(receiver, name, space)
        if not found and type(receiver) is Class and cls.unit.rules.explicit_receiver:
            found = self.find_on(self._metaclasses(cls), name, space) if name in self.names else ()
            found = tuple([each for each in found if type(each) is Slot])
        if not found and (catch_all := cls.unit.rules.catch_all_member):
            found = self.declared(receiver, catch_all, space)
        if cls.unit.rules.dynamic and not cls.unit.is_stub and not self._says_enough(found):
            found += self._undeclared(receiver, name, space)
        return found or self._delegated(receiver, name, space) or self._outside(receiver, name)

    def _says_enough(self, found: Found) -> bool:
        """Whether a declaration tells what a member is, unlike `parent = None`."""
        if any(type(each) is not Slot or _is_declaration(each) for each in found):
            return True
        return is_known(self._resolver.slots.values(found))

    def _undeclared(self, receiver: Instance | Class, name: str, space: int) -> Found:
        """What is stored from outside under a name, and what subclasses have under it."""
        resolver, cls = self._resolver, receiver.cls
        metaclasses = [atom.cls for atom in self._metaclasses(cls) if type(atom) is Instance]
        found: Found = resolver.flows.stored([cls, *metaclasses], name)
        if receiver.is_self and name in self.names:
            static, past = type(receiver) is Class, receiver.past
            below: dict[Slot, Body] = {}
            for sub in resolver.hierarchy.descendants(cls):
                for slot in self._declarations(sub, name, space, static, past):
                    if not resolver.hierarchy.derives(cls, slot.home):
                        below.setdefault(slot, sub)
            found += tuple([
                Slot(slot.home, slot.key, name, type(receiver)(slot.home, past=past and slot.home))
                for slot in _topmost(self._resolver, list(below))
            ])  # fmt: skip
        return found

    def _metaclasses(self, cls: Body) -> Values:
        for ancestor in self._resolver.hierarchy.lineage(cls):
            if ancestor.scope.metaclass is not None:
                return self._resolver.types.instances(ancestor.unit, ancestor.scope.metaclass)
        return ()

    def _delegated(self, receiver: Instance | Class, name: str, space: int) -> Found:
        resolver = self._resolver
        for ancestor in resolver.hierarchy.lineage(receiver.cls):
            for values in self._stand_ins(ancestor):
                filling = resolver.hierarchy.filling(receiver, ancestor)
                found = self.find_on(resolver.generics.filled(values, filling), name, space)
                if any(type(each) is Slot for each in found):
                    return found
        return ()

    def _stand_ins(self, cls: Body) -> Iterator[Values]:
        """A class's delegates, and the bases that are passed to the function that makes it."""
        resolver, unit = self._resolver, cls.unit
        for delegate in cls.scope.delegates:
            yield resolver.types.of(unit, delegate)
        if unit.rules.dynamic and UNKNOWN in resolver.hierarchy.bases(cls):
            for base in cls.scope.bases:
                passed = resolver.generics.concrete(resolver.types.of(unit, base))
                yield resolver.types.instances_of(tuple([a for a in passed if type(a) is Class]))

    def _outside(self, receiver: Instance | Class, name: str) -> Found:
        for base in self._resolver.hierarchy.outside_bases(receiver.cls):
            return self.find(base, name)
        root = receiver.cls.unit.rules.root_class
        return (External(f"{root}.{name}"),) if receiver.past and root else ()

    def _on_function(self, function: Function, name: str, space: int) -> Found:
        """A member of what decorators have made of a function, or of functions in general."""
        resolver, body = self._resolver, function.body
        definition = body.symbol.definition if body.symbol else None
        for decorator in definition.decorators if definition and body.unit.rules.dynamic else ():
            made = [a for a in resolver.types.of(body.unit, decorator) if type(a) is not Function]
            found = self.find_on(tuple(made), name, space)
            if is_known(tuple([a for a in made if type(a) is not Variable])) and found:
                return found
        cls = resolver.names.builtin_class(body.unit.world, "Function")
        general = self.declared(Instance(cls, ((function,),)), name, space) if cls else ()
        return general or (External(name, certain=False),)


def _function_in(slot: Slot) -> Body | None:
    body = slot.home.unit.declared_by(slot.binding)
    return body if body and body.kind is ScopeKind.FUNCTION else None


def _is_assigned(slot: Slot) -> bool:
    """Whether a binding is a method's write to a field."""
    return slot.binding.origin >= 0 and not slot.binding.end


def _is_declaration(slot: Slot) -> bool:
    return (
        slot.binding.annotation is not None or slot.home.unit.declared_by(slot.binding) is not None
    )


def _by_precedence(slots: list[Slot]) -> list[Slot]:
    """A property takes the writes to its name, and a declared type speaks for all of them."""
    accessors = [
        s for s in slots if (f := _function_in(s)) and f.traits & (Trait.GETTER | Trait.SETTER)
    ]
    annotated = [slot for slot in slots if slot.binding.annotation is not None]
    nearest = [slot for slot in slots if annotated and not _is_assigned(slot)]
    return accessors or list(dict.fromkeys(annotated[:1] + nearest)) or slots


def _topmost(resolver: Resolver, slots: list[Slot]) -> list[Slot]:
    """Slots without the methods that override another of them, which dispatch reaches anyway."""
    homes = {slot.home for slot in slots if _function_in(slot)}
    lineage = resolver.hierarchy.lineage
    return [s for s in slots if not _function_in(s) or homes.isdisjoint(lineage(s.home)[1:])]
