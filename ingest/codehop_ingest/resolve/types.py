"""`type_of(expression)`: what an expression may evaluate to."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.resolve.memo import ALIGNMENT
from codehop_ingest.resolve.program import Body, Unit, World
from codehop_ingest.resolve.reaching import local_binding
from codehop_ingest.resolve.type_arguments import applied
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
    Placeholder,
    Quoted,
    Slot,
    Values,
    Variable,
    classes_of,
    union,
)

if TYPE_CHECKING:
    from codehop_ingest.resolve.resolver import Resolver


class Types:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._placeholders: dict[int, Placeholder] = {}
        self._constants: dict[tuple[World, str], Values] = {}
        self._selves: dict[Body, Values] = {}
        self._direct: dict[type, Callable[[Unit, Any], Values]] = {
            e.Name: self._name,
            e.Self: self._self,
            e.Super: self._super,
            e.Declared: self._declared,
            e.Imported: resolver.names.imported,
            e.Literal: self._constant,
            e.Unknown: self._constant,
            e.TypeParameter: self._type_parameter,
            e.Cast: self._cast,
            e.TypeOf: lambda unit, it: (Quoted(self.of(unit, it.value)),),
            e.ClassOf: self._class_of,
            e.Expected: self._expected,
        }
        self._memoized: dict[type, Callable[[Unit, Any], Values]] = {
            e.Member: self._member,
            e.Call: lambda unit, it: resolver.calls.result(unit, it),
            e.Apply: self._apply,
            e.Element: lambda unit, it: resolver.protocols.element(unit, it),
            e.Collection: self._collection,
            e.Row: self._row,
            e.Either: lambda unit, it: union([self.of(unit, option) for option in it.options]),
            e.Narrow: self._narrow,
            e.Guarded: lambda unit, it: resolver.calls.guarded(unit, it.call),
        }

    def of(self, unit: Unit, expression: e.Expression) -> Values:
        kind = type(expression)
        if kind in self._memoized:
            return self._resolver.memo.get(
                id(expression) >> ALIGNMENT, self._evaluated, unit, expression
            )
        return self._direct[kind](unit, expression)

    def found(self, unit: Unit, expression: e.Name | e.Member) -> Found:
        """The bindings that a name or member refers to."""
        if type(expression) is e.Name:
            return self._resolver.names.lookup(unit, expression)
        members = self._resolver.members
        if unit.rules.implements_apart:
            return members.implemented.found(unit, expression)
        bases = self.of(unit, expression.base)
        if len(bases) == 1:
            return members.find(bases[0], expression.name, expression.space)
        return members.find_on(bases, expression.name, expression.space)

    def instances(self, unit: Unit, annotation: e.Expression) -> Values:
        """The values that an expression stands for where it is read as a type."""
        return self.instances_of(self.of(unit, annotation))

    def instances_of(self, types: Values) -> Values:
        return self._instance(types[0]) if len(types) == 1 else union(map(self._instance, types))

    def builtin(self, unit: Unit, name: str, arguments: tuple[Values, ...] = ()) -> Values:
        cls = self._resolver.names.builtin_class(unit.world, name)
        return (Instance(cls, arguments) if cls else External(name),)

    def placeholder(self, unit: Unit, declaration: e.TypeParameter) -> Placeholder:
        if id(declaration) not in self._placeholders:
            self._placeholders[id(declaration)] = Placeholder(unit, declaration)
        return self._placeholders[id(declaration)]

    def _evaluated(self, unit: Unit, expression: e.Expression) -> Values:
        return self._resolver.sizes.bounded(self._memoized[type(expression)](unit, expression))

    def _constant(self, unit: Unit, expression: e.Literal | e.Unknown) -> Values:
        if not expression.type:
            return () if type(expression) is e.Literal else ANYTHING
        key = unit.world, expression.type
        values = self._constants.get(key)
        if values is None:
            values = self._constants[key] = self.builtin(unit, expression.type)
        return values

    def _instance(self, atom: Atom) -> Values:
        resolver = self._resolver
        if type(atom) is Class:
            if atom.cls.kind is ScopeKind.ALIAS:
                return resolver.memo.get(atom, self._aliased, atom)
            return (Instance(atom.cls, atom.arguments, atom.is_self),)
        if type(atom) is Variable:
            return (Variable(atom.placeholder),) if atom.is_class else ANYTHING
        if type(atom) is Module:
            outside = (External(atom.location.name),) if atom.location.package else ANYTHING
            return self.instances_of(resolver.members.stand_in(atom)) or outside
        return atom.values if type(atom) is Quoted else (atom,)

    def _aliased(self, alias: Class) -> Values:
        resolver, body = self._resolver, alias.cls
        if alias.arguments:
            general = self._instance(Class(body))
            return resolver.generics.filled(general, resolver.hierarchy.filling(alias, body))
        return self.instances(body.unit, body.scope.returns) if body.scope.returns else ANYTHING

    def _name(self, unit: Unit, name: e.Name) -> Values:
        local = local_binding(unit, name)
        if local is not None and local.annotation is None:
            # These values are remembered, or cannot lead back here, so their slot need not be.
            if type(local.value) is e.Self:
                return self._self(unit, local.value)
            if type(local.value) is e.Call:
                return self.of(unit, local.value)
        found = self._resolver.names.lookup(unit, name)
        return self._resolver.slots.values(found) if found else ANYTHING

    def _member(self, unit: Unit, member: e.Member) -> Values:
        found = self.found(unit, member)
        if unit.rules.members_look_like_types and _is_read(member):
            found = tuple(
                [External(it.name, False) if type(it) is External else it for it in found]
            )
        if found:
            return self._resolver.slots.values(found)
        return ANYTHING if self.of(unit, member.base) else ()

    def _self(self, unit: Unit, expression: e.Self) -> Values:
        body = unit.bodies[expression.scope]
        values = self._selves.get(body)
        if values is None:
            values = self._selves[body] = (self._resolver.hierarchy.self_of(body),)
        return classes_of(values) if expression.static else values

    def _super(self, unit: Unit, expression: e.Super) -> Values:
        own = self._resolver.hierarchy.self_of(unit.bodies[expression.scope])
        return ((Class if expression.static else Instance)(own.cls, own.arguments, True, own.cls),)

    def _declared(self, unit: Unit, expression: e.Declared) -> Values:
        body = unit.bodies[expression.scope]
        return (Function(body) if body.kind is ScopeKind.FUNCTION else Class(body),)

    def _type_parameter(self, unit: Unit, declaration: e.TypeParameter) -> Values:
        return (Variable(self.placeholder(unit, declaration), is_class=True),)

    def _cast(self, unit: Unit, cast: e.Cast) -> Values:
        return (
            self.of(unit, cast.value)
            if cast.hint and cast.value
            else self.instances(unit, cast.type)
        )

    def _class_of(self, unit: Unit, expression: e.ClassOf) -> Values:
        return classes_of(self.of(unit, expression.value))

    def _expected(self, unit: Unit, expected: e.Expected) -> Values:
        return (
            classes_of(self._resolver.context.expected_of(unit.bodies[expected.anchor])) or ANYTHING
        )

    def _collection(self, unit: Unit, collection: e.Collection) -> Values:
        return self.builtin(
            unit, collection.type, tuple([self.of(unit, c) for c in collection.contents])
        )

    def _row(self, unit: Unit, row: e.Row) -> Values:
        cls = self._resolver.names.builtin_class(unit.world, row.type)
        items = tuple([self.of(unit, item) for item in row.items])
        return (Instance(cls, (union(items),), items=items),) if cls else ANYTHING

    def _apply(self, unit: Unit, apply: e.Apply) -> Values:
        resolver, results = self._resolver, []
        for atom in self.of(unit, apply.base):
            if unit.rules.implements_apart and isinstance(atom, Class | External):
                results.append(applied(resolver, unit, atom, apply))
                continue
            if type(atom) is not Class and type(atom) is not Function:
                is_type = type(atom) is Quoted or type(atom) is Module
                results.append((atom,) if is_type else resolver.protocols.index(unit, atom, apply))
                continue
            body = atom.cls if type(atom) is Class else atom.body
            parameters = resolver.hierarchy.parameters(body)
            arguments = tuple(
                [self.instances(unit, each) for each in apply.arguments[: len(parameters)]]
            )
            if type(atom) is Function:
                filled = (*atom.filled, *zip(parameters, arguments, strict=False))
                results.append((Function(body, atom.receiver, filled),))
            else:
                results.append((Class(body, arguments),))
        return union(results)

    def _has(self, atom: Atom, test: e.Having) -> bool | None:
        """Whether a value passes a test of a member; None if its declaration does not tell."""
        if type(atom) is not Instance:
            return None
        found = self._resolver.members.find(atom, test.name, e.VALUE)
        if not test.texts:
            return None if found else False
        declared = found[0].binding.annotation if found and type(found[0]) is Slot else None
        if type(declared) is e.TypeOf and type(declared.value) is e.Literal:
            return declared.value.text in test.texts
        return None

    def _narrow(self, unit: Unit, narrow: e.Narrow) -> Values:
        values = self.of(unit, narrow.value)
        if type(narrow.type) is e.Having:
            kept = [each for each in values if self._has(each, narrow.type) is not narrow.negated]
            return tuple(kept) or values
        shown = self.instances(unit, narrow.type)
        if not shown or UNKNOWN in shown:
            return values
        passing = [atom for atom in values if any(self._is_a(atom, each) for each in shown)]
        if narrow.negated:
            return tuple([atom for atom in values if atom not in passing])
        if passing and len(passing) == len(values):
            return values
        # Those that passed keep their type arguments. The others may be of any class shown.
        others = [each for each in shown if not any(self._is_a(each, atom) for atom in passing)]
        return (*passing, *others)

    def _is_a(self, atom: Atom, other: Atom) -> bool:
        if (type(atom) is not Instance and type(atom) is not Class) or (
            type(other) is not Instance and type(other) is not Class
        ):
            return False
        return type(atom) is type(other) and self._resolver.hierarchy.derives(atom.cls, other.cls)


def _is_read(member: e.Member) -> bool:
    """Whether a member may be a value, and is not looked up in order to be called."""
    return bool(member.space & e.VALUE) and member.space != e.VALUE | e.METHOD
