"""Function signatures: parameter types, comparing them, and matching arguments to them."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from codehop_ingest.expressions import (
    POSITIONAL,
    SPREAD,
    SPREAD_KEYWORDS,
    Apply,
    Call,
    Expression,
    Member,
)
from codehop_ingest.facts import Flag, Passing, ScopeKind
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import Scope
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    Class,
    External,
    Function,
    Instance,
    Opaque,
    Values,
    Variable,
)

NO_PARAMETER = -1
"""The position of the parameter for an argument that no parameter takes."""
# Reading a member of an enum takes as long as a call.
_EITHER, _REST, _REST_KEYWORDS = Passing.EITHER, Passing.REST, Passing.REST_KEYWORDS


class Signatures(Part):
    def __post_init__(self) -> None:
        self._single_method = cache(self._only_abstract_method)

    def declared(self, function: Function) -> tuple[Values, ...]:
        """The type of the arguments that each parameter takes."""
        engine, general = self._engine, self.general(function.scope)
        if not function.type_arguments:
            return general
        substitution = dict(function.type_arguments)
        return tuple(
            [engine.generics.substitute(each, substitution, function.receiver) for each in general]
        )

    def general(self, scope: Scope) -> tuple[Values, ...]:
        """The same, with no type argument substituted."""
        return self._engine.memo.get((scope, "parameters"), self._declared, scope)

    def of(self, atom: AtomicType) -> Function | None:
        """The function that calling a value runs, or that a lambda of its type stands for."""
        if type(atom) is not Instance:
            return atom if type(atom) is Function else None
        engine, rules = self._engine, atom.cls.file.rules
        single = self._single_method(atom.cls) if rules.types.functional_interfaces else None
        found = engine.members.declared(atom, single.name if single else rules.call_member)
        functions = engine.binding_types.functions(found)
        return next((f for f in functions if single is None or f.scope is single), None)

    def same(self, method: Scope, other: Scope, cls: Scope) -> bool:
        """Whether two methods take the same types, as members of the class `cls`."""
        if len(method.facts.parameters) != len(other.facts.parameters):
            return False
        is_generic_alike = len(method.facts.type_parameters) == len(other.facts.type_parameters)
        if cls.file.rules.types.reifies_all and not is_generic_alike:
            return False
        hierarchy = self._engine.hierarchy
        own = hierarchy.self_of(cls)

        def parameters(scope: Scope) -> tuple[Values, ...]:
            substitution = hierarchy.substitution(own, declaring_scope(scope))
            return self.declared(Function(scope, None, tuple(substitution.items())))

        return all(map(self.alike, parameters(method), parameters(other)))

    def alike(self, ours: Values, theirs: Values) -> bool:
        """Whether two types may be the same. What is unknown, or left to a caller, matches any."""
        if not ours or not theirs:
            return True
        one, other, concrete = ours[0], theirs[0], self._engine.generics.concrete
        kinds = type(one), type(other)
        if Opaque in kinds or kinds == (Variable, Variable):
            return True
        if Variable in kinds:
            return self._erased_alike(concrete((one,)), concrete((other,)))
        if type(one) is External and type(other) is External:
            return one.name.rpartition(".")[2] == other.name.rpartition(".")[2]
        if type(one) is not Instance or type(other) is not Instance:
            return type(one) is type(other)
        rules = one.cls.file.rules.types
        if rules.reifies_all:
            # Nameless classes, such as tuples with named items, differ only in their types.
            is_same = one.cls is other.cls or not (one.cls.symbol and other.cls.symbol)
            return is_same and all(map(self.alike, one.arguments, other.arguments))
        is_reified = one.cls.name in rules.reified and one.cls.file.is_stub
        inner = map(self.alike, one.items or one.arguments, other.items or other.arguments)
        return one.cls is other.cls and (not is_reified or all(inner))

    def may_equal(self, ours: Values, theirs: Values) -> bool:
        """As `alike`, where a type variable may stand for any type."""
        return any(type(atom) is Variable for atom in (*ours, *theirs)) or self.alike(ours, theirs)

    def _erased_alike(self, ours: Values, theirs: Values) -> bool:
        """Compare bounds, of which a missing one is the root class."""
        if ANYTHING not in (ours, theirs):
            return self.alike(ours, theirs)
        return all(
            type(atom) is Opaque
            or (type(atom) is Instance and atom.cls.name == atom.cls.file.rules.root_class)
            for atom in (*ours, *theirs)
        )

    def _declared(self, scope: Scope) -> tuple[Values, ...]:
        file, types = scope.file, self._engine.types
        written = [
            each.each
            if each.passing >= Passing.REST
            else file.facts.bindings[each.binding].annotation
            for each in scope.facts.parameters
        ]
        return tuple([types.instances(file, each) if each else ANYTHING for each in written])

    def _only_abstract_method(self, cls: Scope) -> Scope | None:
        """That of a functional interface. The root class's never count, even if declared again."""
        if not cls.flags & Flag.INTERFACE:
            return None
        engine = self._engine
        root = engine.names.builtin_class(cls.file.program, cls.file.rules.root_class)
        nearer: dict[str, list[Scope]] = defaultdict(list)
        abstract = []
        for ancestor in (*filter(None, [root]), *engine.hierarchy.mro(cls)):
            for name, scope in engine.members.methods(ancestor):
                is_open = scope.flags & Flag.ABSTRACT and ancestor is not root
                if is_open and not any(self.same(each, scope, cls) for each in nearer[name]):
                    abstract.append(scope)
                nearer[name].append(scope)
        return abstract[0] if len(abstract) == 1 else None


def declaring_scope(method: Scope) -> Scope:
    """The class or extension that a method is declared in, or else the scope around it."""
    home = method.parent or method
    while home.kind is ScopeKind.BLOCK and home.parent is not None:
        home = home.parent
    return home


def takes_receiver(function: Function) -> bool:
    """Whether a call's first argument is the instance, as in `Base.save(self)`."""
    scope = function.scope
    return (
        type(function.receiver) is Class
        and scope.file.rules.explicit_receiver
        and not scope.flags & Flag.STATIC
        and declaring_scope(scope).kind in (ScopeKind.CLASS, ScopeKind.EXTENSION)
    )


def extended_by(function: Function, call: Call) -> Expression | None:
    """The first argument, if a call has it before the dot."""
    if not function.scope.flags & Flag.EXTENDS or function.receiver is not None:
        return None
    callee = call.callee.base if type(call.callee) is Apply else call.callee
    return callee.base if type(callee) is Member else None


def pair_arguments(function: Function, call: Call) -> list[tuple[int, Expression]]:
    """Each argument with the position of its parameter. Spread arguments are left out, as are
    the positional ones after them."""
    parameters, bindings = function.scope.facts.parameters, function.scope.file.facts.bindings
    position, is_spread = -takes_receiver(function), False
    pairs = []
    if function.scope.flags & Flag.EXTENDS and (first := extended_by(function, call)):
        pairs.append((0, first))
        position = 1
    for index, argument in enumerate(call.arguments):
        label = call.labels[index] if call.labels else POSITIONAL
        if label in (SPREAD, SPREAD_KEYWORDS):
            is_spread = is_spread or label == SPREAD
        elif label != POSITIONAL:
            for place, each in enumerate(parameters):
                if each.passing is _REST_KEYWORDS or bindings[each.binding].name == label:
                    pairs.append((place, argument))
                    break
            else:
                pairs.append((NO_PARAMETER, argument))
        elif position < 0:
            position += 1
        elif not is_spread:
            passing = parameters[position].passing if position < len(parameters) else None
            is_taken = passing is _EITHER or passing is _REST
            pairs.append((position if is_taken else NO_PARAMETER, argument))
            position += passing is _EITHER
    return pairs
