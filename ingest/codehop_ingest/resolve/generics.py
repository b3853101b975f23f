"""Substitutes types for type variables, and infers the substitution by unification."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import partial

from codehop_ingest.resolve.memo import SearchCache
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.size_limits import nested_in
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    Class,
    Function,
    Instance,
    Quoted,
    Substitution,
    TypeVariable,
    Values,
    Variable,
    classes_of,
    union,
)

_DEEPEST = 5
"""How far into nested type arguments anything is followed."""
_MOST_SUBSTITUTED = 12


class Generics(Part):
    def __post_init__(self) -> None:
        self._mentions: SearchCache[TypeVariable] = SearchCache()

    def substitute(
        self, values: Values, substitution: Substitution, receiver: Instance | Class | None = None
    ) -> Values:
        """Values with type variables replaced, and `self` replaced by the actual receiver."""
        if not substitution and receiver is None:
            return values
        result = self._substitute_all(values, substitution, receiver)
        return values if result == values else self._engine.sizes.bounded(result)

    def concrete(self, values: Values) -> Values:
        """Values with each type variable replaced by its bound, or by its inferred arguments."""
        if Variable not in map(type, values):
            return values
        get = self._engine.memo.get
        return union([get(a, self._expanded, a) if type(a) is Variable else (a,) for a in values])

    def default_of(self, variable: TypeVariable) -> Values:
        """What a type parameter stands for where no argument is given for it."""
        declaration = variable.declaration
        if variable.heir is not None:
            return self._engine.registry.holders(variable.heir)
        written = declaration and (declaration.default or declaration.bound)
        return self._engine.types.instances(variable.file, written) if written else ANYTHING

    def bound_of(self, variable: TypeVariable) -> Values:
        """The type that a type parameter's argument must fit."""
        bound = variable.declaration and variable.declaration.bound
        return self._engine.types.instances(variable.file, bound) if bound else ANYTHING

    def mentioned(self, values: Values) -> set[TypeVariable]:
        """The type variables in values, and in the declared signatures of functions."""
        found: set[TypeVariable] = set()
        for atom in values:
            if type(atom) is Variable:
                found.add(atom.variable)
            elif type(atom) is Function or nested_in(atom):
                found.update(self._mentions.get(atom, self._mentioned_in, atom))
        return found

    def unify(
        self,
        declared: Values,
        actual: Values,
        free: Collection[TypeVariable],
        into: Substitution,
        depth: int = 0,
    ) -> None:
        """Add to `into` what the `free` variables must be for `declared` to match `actual`."""
        shaped = [atom for atom in declared if type(atom) is not Variable]
        rest = actual
        if shaped and depth <= _DEEPEST:
            concrete = self.concrete(actual)
            matched = {
                a
                for a in concrete
                for shape in shaped
                if self._match(shape, a, free, into, depth + 1)
            }
            rest = tuple([atom for atom in concrete if atom not in matched]) if matched else actual
        for atom in declared:
            if type(atom) is Variable and atom.variable in free:
                value = union(map(self._instances, rest)) if atom.is_class else rest
                into[atom.variable] = union([into.get(atom.variable, ()), value])

    def _instances(self, atom: AtomicType) -> Values:
        is_passed_down = type(atom) is Variable and atom.variable.heir is not None
        return self._engine.types.instances_of(
            (atom,) if is_passed_down else self.concrete((atom,))
        )

    def _match(
        self,
        shape: AtomicType,
        actual: AtomicType,
        free: Collection[TypeVariable],
        into: Substitution,
        depth: int,
    ) -> bool:
        """Unify one declared atom with one actual atom, and say whether they have one shape."""
        engine, unify = self._engine, partial(self.unify, into=into, depth=depth)
        if (type(shape) is Instance or type(shape) is Class) and type(actual) is type(shape):
            assert type(actual) is Instance or type(actual) is Class
            pairs = self._corresponding(shape, actual, depth)
            for declared, given in pairs or ():
                unify(declared, given, free)
            return pairs is not None
        signature, result_of = engine.signatures.of(shape), engine.calls.result_of
        if signature is None:
            return False
        function = engine.signatures.of(actual)
        if type(actual) is Class:
            unify(result_of(signature), engine.types.instances_of((actual,)), free)
        elif function is not None:
            if signature.scope.facts.guard is not None:
                unify(self._guard_of(signature), self._guard_of(function), free)
            if not self.mentioned(returns := result_of(signature)).isdisjoint(free):
                unify(returns, result_of(function), free)
            parameters = engine.signatures.declared
            for declared, given in zip(parameters(signature), parameters(function), strict=False):
                if given != ANYTHING:
                    unify(declared, given, [each for each in free if not into.get(each)])
        return type(actual) is Class or function is not None

    def _guard_of(self, function: Function) -> Values:
        scope = function.scope
        guard = scope.facts.guard
        general = self._engine.types.instances(scope.file, guard) if guard else ()
        return self.substitute(general, dict(function.type_arguments))

    def _corresponding(
        self, shape: Instance | Class, actual: Instance | Class, depth: int
    ) -> Iterable[tuple[Values, Values]] | None:
        """The items, type arguments or members that two types share; None if they are unrelated."""
        engine = self._engine
        if type(shape) is Instance and type(actual) is Instance and shape.items and actual.items:
            return zip(shape.items, actual.items, strict=False)
        if (arguments := engine.hierarchy.arguments_as(actual, shape.cls)) is not None:
            return zip(shape.arguments, arguments, strict=False)
        if not shape.arguments or shape.cls.file.rules.overloads.by_type or depth > 2:
            return None
        # A class need not name a generic interface in order to fit it.
        member, values = engine.members.declared, engine.binding_types.values
        names = list(shape.cls.names)[:_MOST_SUBSTITUTED]
        pairs = [(member(shape, name), member(actual, name)) for name in names]
        return [(values(ours), values(theirs)) for ours, theirs in pairs if ours and theirs] or None

    def _mentioned_in(self, atom: AtomicType) -> tuple[TypeVariable, ...]:
        engine = self._engine
        found = self.mentioned(tuple([each for values in nested_in(atom) for each in values]))
        if type(atom) is Function:
            scope, returns = atom.scope, atom.scope.facts.returns
            written = [*engine.signatures.general(scope)]
            written += [engine.types.instances(scope.file, returns)] if returns else []
            written.append(self._guard_of(Function(scope)))
            found |= set().union(*map(self.mentioned, written)) - dict(atom.type_arguments).keys()
        return tuple(found)

    def _substitute_all(
        self, values: Values, substitution: Substitution, receiver: Instance | Class | None
    ) -> Values:
        if len(values) == 1:
            return self._substitute_atom(values[0], substitution, receiver)
        return union([self._substitute_atom(atom, substitution, receiver) for atom in values])

    def _substitute_atom(
        self, atom: AtomicType, substitution: Substitution, receiver: Instance | Class | None
    ) -> Values:
        if type(atom) is Variable:
            values = substitution.get(atom.variable)
            return (atom,) if values is None else classes_of(values) if atom.is_class else values
        inner, hierarchy = self._substitute_all, self._engine.hierarchy
        if type(atom) is Instance or type(atom) is Class:
            if atom.is_self and receiver and hierarchy.is_subclass(receiver.cls, atom.cls):
                return (type(atom)(receiver.cls, receiver.arguments, receiver.is_self),)
            if not atom.arguments:
                return (atom,)
            arguments = tuple([inner(each, substitution, receiver) for each in atom.arguments])
            if type(atom) is Instance and atom.items is not None:
                items = tuple([inner(each, substitution, receiver) for each in atom.items])
                return (Instance(atom.cls, arguments, items=items),)
            return (type(atom)(atom.cls, arguments, atom.is_self, atom.super_of),)
        if type(atom) is Function and substitution:
            own = {key: inner(each, substitution, receiver) for key, each in atom.type_arguments}
            merged = tuple({**substitution, **own}.items())[-_MOST_SUBSTITUTED:]
            return (Function(atom.scope, atom.receiver, merged),)
        if type(atom) is Quoted:
            return (Quoted(inner(atom.values, substitution, receiver)),)
        return (atom,)

    def _expanded(self, atom: Variable) -> Values:
        engine, variable = self._engine, atom.variable
        if variable.heir is not None:
            values = engine.registry.holders(variable.heir)
        elif variable.function is not None:
            values = engine.inference.arguments(variable.function, variable.position)
        else:
            values = self.bound_of(variable)
        concrete = self.concrete(values)
        return classes_of(concrete) if atom.is_class else concrete
