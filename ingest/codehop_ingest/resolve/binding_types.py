"""The type of a binding: its annotation, the value assigned to it, or what its parameter gets."""

from __future__ import annotations

from codehop_ingest.facts import Binding, Flag, Passing, ScopeKind, Side
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import Scope
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    Class,
    Found,
    Function,
    Instance,
    ResolvedBinding,
    Values,
    is_known,
    union,
)


class BindingTypes(Part):
    def values(self, found: Found) -> Values:
        """The types that reading what a lookup found gives. For a getter, that is its result."""
        get, read = self._engine.memo.get, self._read
        if len(found) == 1:
            only = found[0]
            return get(only, read, only) if type(only) is ResolvedBinding else (only,)
        return union([get(it, read, it) if type(it) is ResolvedBinding else (it,) for it in found])

    def functions(self, found: Found) -> list[Function]:
        return [each for each in self.values(found) if type(each) is Function]

    def _read(self, resolved: ResolvedBinding) -> Values:
        engine, home, receiver = self._engine, resolved.home, resolved.receiver
        if receiver is None:
            return self._of_binding(home, resolved.binding)
        general = self.values((resolved.on(None),))
        substitution = engine.lookups[home.file.program].substitution(receiver, home)
        held = engine.generics.substitute(general, substitution, receiver)
        return union([self._accessed(resolved, atom) for atom in held])

    def _accessed(self, resolved: ResolvedBinding, atom: AtomicType) -> Values:
        """What a member that holds an atom gives: a bound method, or an accessor's result."""
        calls, descriptor = self._engine.calls, resolved.home.file.rules.members.descriptor
        if type(atom) is Function and atom.receiver is None:
            bound = Function(atom.scope, resolved.receiver, atom.type_arguments)
            if not runs_on_access(atom.scope, resolved.receiver):
                return (bound,)
            return calls.result_of(bound) if atom.scope.flags & Flag.GETTER else ()
        if type(atom) is Instance and descriptor and resolved.binding.side is not Side.INSTANCE:
            getters = self.functions(self._engine.members.declared(atom, descriptor))
            if type(resolved.receiver) is Class:
                # Read from its class, a library's field stands for the column and not its value.
                getters = [each for each in getters if not each.scope.file.is_stub]
            if getters:
                return union(map(calls.result_of, getters))
            if resolved.receiver is not None and not resolved.home.file.is_stub:
                return (self._engine.registry.held_by(atom, resolved.receiver),)
        return (atom,)

    def _gathered(self, home: Scope, binding: Binding, declared: Values) -> Values:
        """A declared type. A rest parameter of unknown contents holds its inferred arguments."""
        container = declared[0]
        if type(container) is Instance and container.arguments[-1:] == (ANYTHING,):
            at = home.position_of(binding)
            if at is not None and home.facts.parameters[at].passing is Passing.REST:
                return (Instance(container.cls, (self._engine.context.parameter(home, at),)),)
            if at is not None and home.facts.parameters[at].passing is Passing.REST_KEYWORDS:
                given = union([self._engine.registry.by_convention(home, "kwargs"), ANYTHING])
                return (Instance(container.cls, (*container.arguments[:-1], given)),)
        return declared

    def _given(self, home: Scope, binding: Binding) -> Values:
        """What is assigned to a variable or passed for a parameter, whatever it is declared as."""
        if binding.value is not None:
            return self._engine.types.of(home.file, binding.value)
        position = home.position_of(binding)
        return () if position is None else self._engine.context.parameter(home, position)

    def _of_binding(self, home: Scope, binding: Binding) -> Values:
        engine, file = self._engine, home.file
        declared: Values = ()
        if binding.annotation is not None:
            declared = engine.types.instances(file, binding.annotation)
            if not file.is_stub and engine.registry.is_bare(declared):
                return engine.registry.refined(declared, self._given(home, binding))
            if is_known(declared) or not file.rules.dynamic:
                return self._gathered(home, binding, declared) if file.rules.dynamic else declared
        if binding.value is not None:
            return engine.types.of(file, binding.value)
        if home.kind is ScopeKind.FUNCTION:
            if (position := home.position_of(binding)) is not None:
                return engine.context.parameter(home, position)
            if not declared and (expected := engine.context.implicit(home, binding.name)):
                return expected
        return declared if file.rules.dynamic else ANYTHING


def runs_on_access(function: Scope, receiver: Instance | Class | None) -> bool:
    """Whether a function is an accessor that runs when it is reached through a receiver."""
    return bool(function.flags & (Flag.GETTER | Flag.SETTER)) and (
        type(receiver) is Instance or (receiver is not None and bool(function.flags & Flag.STATIC))
    )
