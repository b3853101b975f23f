"""The values of the bindings that a lookup found."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codehop_ingest.facts import Binding, Passing, ScopeKind, Side, Trait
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

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine


class BindingTypes:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def values(self, found: Found) -> Values:
        """What reading a name gives, getters having run."""
        if len(found) != 1:
            get, read = self._engine.memo.get, self._read
            return union(
                [get(it, read, it) if type(it) is ResolvedBinding else (it,) for it in found]
            )
        only = found[0]
        return (
            self._engine.memo.get(only, self._read, only)
            if type(only) is ResolvedBinding
            else (only,)
        )

    def _read(self, resolved: ResolvedBinding) -> Values:
        engine, home, receiver = self._engine, resolved.home, resolved.receiver
        if receiver is None:
            return self._of_binding(home, resolved.binding)
        general = self.values((ResolvedBinding(home, resolved.key, resolved.name),))
        held = engine.generics.substitute(
            general, engine.hierarchy.substitution(receiver, home), receiver
        )
        return union([self._accessed(resolved, atom) for atom in held])

    def _accessed(self, resolved: ResolvedBinding, atom: AtomicType) -> Values:
        """What a member that holds an atom gives: a bound method, or an accessor's result."""
        calls, rules = self._engine.calls, resolved.home.file.rules
        if type(atom) is Function and atom.receiver is None:
            bound = Function(atom.scope, resolved.receiver, atom.type_arguments)
            if not runs_on_access(atom.scope, resolved.receiver):
                return (bound,)
            return calls.result_of(bound) if atom.scope.traits & Trait.GETTER else ()
        if (
            type(atom) is Instance
            and rules.descriptor_member
            and resolved.binding.side is not Side.INSTANCE
        ):
            found = self._engine.members.declared(atom, rules.descriptor_member)
            if getters := [each for each in self.values(found) if type(each) is Function]:
                return union(map(calls.result_of, getters))
        return (atom,)

    def _gathered(self, home: Scope, binding: Binding, declared: Values) -> Values:
        """A declared type, in which a rest parameter's arguments stand in for unknown contents."""
        container = declared[0]
        if type(container) is Instance and container.arguments[-1:] == (ANYTHING,):
            for position, parameter in enumerate(home.facts.parameters):
                if (
                    parameter.passing is Passing.REST
                    and home.file.facts.bindings[parameter.binding] is binding
                ):
                    return (
                        Instance(container.cls, (self._engine.context.parameter(home, position),)),
                    )
        return declared

    def _of_binding(self, home: Scope, binding: Binding) -> Values:
        engine, file = self._engine, home.file
        declared: Values = ()
        if binding.annotation is not None:
            declared = engine.types.instances(file, binding.annotation)
            if is_known(declared) or not file.rules.dynamic:
                return self._gathered(home, binding, declared) if file.rules.dynamic else declared
        if binding.value is not None:
            return engine.types.of(file, binding.value)
        if home.kind is ScopeKind.FUNCTION:
            for position, parameter in enumerate(home.facts.parameters):
                if file.facts.bindings[parameter.binding] is binding:
                    return engine.context.parameter(home, position)
            if not declared and (expected := engine.context.implicit(home, binding.name)):
                return expected
        return declared if file.rules.dynamic else ANYTHING


def runs_on_access(function: Scope, receiver: Instance | Class | None) -> bool:
    """Whether a function is an accessor that runs when it is reached through a receiver."""
    return bool(function.traits & (Trait.GETTER | Trait.SETTER)) and (
        type(receiver) is Instance
        or (receiver is not None and bool(function.traits & Trait.STATIC))
    )
