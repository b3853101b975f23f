"""The `impl` blocks of a program: which types each is for, and which interface it implements.

Each is an extension whose `bases` are a pattern and the interface. The pattern is a class with
arguments, an external type, or a type parameter, which makes it a *blanket* over every type that
fits the parameter's bound.
"""

from __future__ import annotations

from functools import cached_property

from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.resolve.part import Strategy
from codehop_ingest.resolve.program import Scope
from codehop_ingest.resolve.values import (
    AtomicType,
    Class,
    External,
    Instance,
    Substitution,
    Values,
    Variable,
    as_instance,
    instance_classes,
)

_EXTENSION = ScopeKind.EXTENSION


class Implementations(Strategy):
    def __post_init__(self) -> None:
        self.patterns = self._engine.hierarchy.patterns
        self._interfaces: dict[Scope, Values] = {}

    @cached_property
    def loose(self) -> list[Scope]:
        """The extensions that belong to no class: blankets, and those of external types."""
        keys = self._engine.tables.items(f"loose {self._program.name}", list[str])
        return self._engine.serializer.scopes(keys)

    def interfaces(self, extension: Scope) -> Values:
        """What an extension implements, in terms of its own type parameters."""
        if extension not in self._interfaces:
            self._interfaces[extension] = ()
            instances = self._engine.types.instances
            self._interfaces[extension] = tuple(
                [a for base in extension.facts.bases[1:] for a in instances(extension.file, base)]
            )
        return self._interfaces[extension]

    def substitution(self, receiver: Instance | Class, extension: Scope) -> Substitution:
        """What a receiver makes of an extension's type parameters, directly or by their bounds."""
        generics, substitution = self._engine.generics, Substitution()
        parameters = self._engine.hierarchy.parameters(extension)
        given = Instance(receiver.cls, receiver.arguments) if type(receiver) is Class else receiver
        for pattern in self.patterns(extension) if parameters else ():
            if type(pattern) is Variable:
                substitution[pattern.variable] = (given,)
            # A class that is named without arguments leaves them to the call.
            elif given.arguments and type(pattern) is Instance:
                generics.unify((pattern,), (given,), parameters, substitution)
        for each, values in list(substitution.items()):
            if still_free := [other for other in parameters if other not in substitution]:
                generics.unify(generics.bound_of(each), values, still_free, substitution)
        return substitution

    def applies(self, extension: Scope, receiver: Instance | Class) -> bool:
        """Whether a receiver may fit an extension's pattern."""
        given = as_instance(receiver)
        # A class's own bounds hold for it. Those on what a container holds tell whom it is for.
        with_bounds = receiver.cls.file.is_stub
        return any(
            self._may_fit(given, each, with_bounds or type(each) is Variable)
            for each in (self.patterns(extension) if extension.kind is _EXTENSION else (given,))
        )

    def _may_fit(self, given: AtomicType, pattern: AtomicType, with_bounds: bool) -> bool:
        if type(given) is not Instance:
            return type(given) is not External or not given.certain or type(pattern) is not Instance
        if type(pattern) is Variable:
            bounds = self._engine.generics.bound_of(pattern.variable) if with_bounds else ()
            return all(self._may_implement(given, each) for each in bounds)
        if type(pattern) is not Instance:
            return type(pattern) is not External
        if pattern.cls is not given.cls:
            converted = given.cls.file.rules.types.conversions.get(given.cls.name, ())
            is_interface = (pattern.cls.flags | given.cls.flags) & Flag.INTERFACE
            return bool(is_interface) or pattern.cls.name in converted
        pairs = zip(
            given.items or given.arguments, pattern.items or pattern.arguments, strict=False
        )
        return all(
            any(self._may_fit(one, other, with_bounds) for one in ours for other in theirs)
            for ours, theirs in pairs
            if ours and theirs
        )

    def _may_implement(self, given: Instance, bound: AtomicType) -> bool:
        """Only for the project's own interfaces are all the implementations known."""
        if type(bound) is not Instance or bound.cls.file.is_stub:
            return True
        hierarchy = self._engine.hierarchy
        if bound.cls.symbol is None:
            return all(self._may_implement(given, each) for each in hierarchy.bases(bound.cls))
        return hierarchy.is_subclass(given.cls, bound.cls) or bound.cls in self._blanketed

    @cached_property
    def _blanketed(self) -> set[Scope]:
        """The interfaces with a blanket, unless it only passes them on, as one for references."""
        found = set()
        for extension in self.loose:
            for pattern in self.patterns(extension):
                if type(pattern) is Variable:
                    asked = instance_classes(self._engine.generics.bound_of(pattern.variable))
                    found |= set(instance_classes(self.interfaces(extension))) - set(asked)
        return found
