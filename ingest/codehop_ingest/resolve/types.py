"""Infers the type of an expression.

An annotation is an expression that evaluates to a class, so this evaluates annotations too.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.resolve.memo import ALIGNMENT
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File, Program, Scope
from codehop_ingest.resolve.reaching_definitions import local_binding
from codehop_ingest.resolve.values import (
    ANYTHING,
    UNKNOWN,
    AtomicType,
    Class,
    External,
    Found,
    Function,
    Instance,
    Module,
    Quoted,
    ResolvedBinding,
    TypeVariable,
    Values,
    Variable,
    classes_of,
    union,
)


class TypeEvaluator(Part):
    def __post_init__(self) -> None:
        self._variables: dict[int, TypeVariable] = {}
        self._constants = cache(self._builtin)
        self._selves = cache(lambda scope: (self._engine.hierarchy.self_of(scope),))
        self._direct: dict[type, Callable[[File, Any], Values]] = {
            e.Name: self._name,
            e.Self: self._self,
            e.Super: self._super,
            e.Declared: self._declared,
            e.Imported: self._imported,
            e.Literal: self._constant,
            e.Unknown: self._constant,
            e.TypeParameter: self._type_parameter,
            e.Cast: self._cast,
            e.TypeOf: lambda file, it: (Quoted(self.of(file, it.value)),),
            e.ClassOf: lambda file, it: classes_of(self.of(file, it.value)),
            e.Expected: self._expected,
        }
        self._memoized: dict[type, Callable[[File, Any], Values]] = {
            e.Member: self._member,
            e.Call: lambda file, it: self._engine.calls.result(file, it),
            e.Apply: self._apply,
            e.Element: lambda file, it: self._engine.protocols.element(file, it),
            e.Collection: self._collection,
            e.Row: self._row,
            e.Either: lambda file, it: union([self.of(file, option) for option in it.options]),
            e.Narrow: self._narrow,
            e.Guarded: lambda file, it: self._engine.calls.guarded(file, it.call),
        }

    def of(self, file: File, expression: e.Expression) -> Values:
        """All that an expression may evaluate to."""
        kind = type(expression)
        if kind in self._memoized:
            return self._engine.memo.get(
                id(expression) >> ALIGNMENT, self._evaluated, file, expression
            )
        return self._direct[kind](file, expression)

    def found(self, file: File, expression: e.Name | e.Member) -> Found:
        """The bindings that a name or member refers to."""
        if type(expression) is e.Name:
            return self._engine.names.lookup(file, expression)
        return self._engine.lookups[file.program].found(file, expression)

    def instances(self, file: File, annotation: e.Expression) -> Values:
        """The values that an expression stands for where it is read as a type."""
        return self.instances_of(self.of(file, annotation))

    def instances_of(self, types: Values) -> Values:
        return self._instance(types[0]) if len(types) == 1 else union(map(self._instance, types))

    def arguments(self, file: File, generic: Scope, apply: e.Apply) -> tuple[Values, ...]:
        """The written type arguments, as far as a class or function has parameters for them."""
        count = len(self._engine.hierarchy.parameters(generic))
        return tuple([self.instances(file, each) for each in apply.arguments[:count]])

    def _builtin(self, program: Program, name: str, arguments: tuple[Values, ...] = ()) -> Values:
        cls = self._engine.names.builtin_class(program, name)
        return (Instance(cls, arguments) if cls else External(name),)

    def variable(self, file: File, declaration: e.TypeParameter) -> TypeVariable:
        if id(declaration) not in self._variables:
            self._variables[id(declaration)] = TypeVariable(file, declaration)
        return self._variables[id(declaration)]

    def _evaluated(self, file: File, expression: e.Expression) -> Values:
        values = self._engine.sizes.bounded(self._memoized[type(expression)](file, expression))
        file.seen.update(values)
        return values

    def _constant(self, file: File, expression: e.Literal | e.Unknown) -> Values:
        if not expression.type:
            return () if type(expression) is e.Literal else ANYTHING
        return self._constants(file.program, expression.type)

    def _instance(self, atom: AtomicType) -> Values:
        engine = self._engine
        if type(atom) is Class:
            if atom.cls.kind is ScopeKind.ALIAS:
                return engine.memo.get(atom, self._aliased, atom)
            return (Instance(atom.cls, atom.arguments, atom.is_self),)
        if type(atom) is Variable:
            return (Variable(atom.variable),) if atom.is_class else ANYTHING
        if type(atom) is Module:
            external = (External(atom.location.name),) if atom.location.package else ANYTHING
            return self.instances_of(engine.members.default_export(atom)) or external
        return atom.values if type(atom) is Quoted else (atom,)

    def _aliased(self, alias: Class) -> Values:
        engine, scope = self._engine, alias.cls
        if alias.arguments:
            general = self._instance(Class(scope))
            return engine.generics.substitute(general, engine.hierarchy.substitution(alias, scope))
        return self.instances(scope.file, scope.facts.returns) if scope.facts.returns else ANYTHING

    def _name(self, file: File, name: e.Name) -> Values:
        local = local_binding(file, name)
        if local is not None and local.annotation is None:
            # These values are remembered, or cannot lead back here, so the binding need not be.
            if type(local.value) is e.Self:
                return self._self(file, local.value)
            if type(local.value) is e.Call:
                return self.of(file, local.value)
        found = self._engine.names.lookup(file, name)
        is_bare = not found and name.space == e.TYPE and file.rules.annotates_by_name
        if is_bare and self._engine.registry.is_used(file):
            return classes_of(self._engine.registry.named(file, name.name)) or ANYTHING
        values = self._engine.binding_types.values(found) if found else ANYTHING
        file.seen.update(values)
        return values

    def _member(self, file: File, member: e.Member) -> Values:
        found = self._engine.lookups[file.program].found(file, member)
        if file.rules.members_look_like_types and _is_read(member):
            found = tuple(
                [External(it.name, False) if type(it) is External else it for it in found]
            )
        if found:
            return self._engine.binding_types.values(found)
        return ANYTHING if self.of(file, member.base) else ()

    def _imported(self, file: File, imported: e.Imported) -> Values:
        values = file.modules[id(imported)] = self._engine.names.module(file, imported.specifier)
        return values

    def _self(self, file: File, expression: e.Self) -> Values:
        values = self._selves(file.scopes[expression.scope])
        return classes_of(values) if expression.static else values

    def _super(self, file: File, expression: e.Super) -> Values:
        own = self._engine.hierarchy.self_of(file.scopes[expression.scope])
        return ((Class if expression.static else Instance)(own.cls, own.arguments, True, own.cls),)

    def _declared(self, file: File, expression: e.Declared) -> Values:
        scope = file.scopes[expression.scope]
        return (Function(scope) if scope.kind is ScopeKind.FUNCTION else Class(scope),)

    def _type_parameter(self, file: File, declaration: e.TypeParameter) -> Values:
        return (Variable(self.variable(file, declaration), is_class=True),)

    def _cast(self, file: File, cast: e.Cast) -> Values:
        if cast.hint and cast.value:
            return self.of(file, cast.value)
        return self.instances(file, cast.type)

    def _expected(self, file: File, expected: e.Expected) -> Values:
        values = self._engine.context.expected_of(file.scopes[expected.anchor])
        return classes_of(values) or ANYTHING

    def _collection(self, file: File, collection: e.Collection) -> Values:
        contents = tuple([self.of(file, each) for each in collection.contents])
        return self._builtin(file.program, collection.type, contents)

    def _row(self, file: File, row: e.Row) -> Values:
        cls = self._engine.names.builtin_class(file.program, row.type)
        items = tuple([self.of(file, item) for item in row.items])
        return (Instance(cls, (union(items),), items=items),) if cls else ANYTHING

    def _apply(self, file: File, apply: e.Apply) -> Values:
        return union([self._applied(file, atom, apply) for atom in self.of(file, apply.base)])

    def _applied(self, file: File, atom: AtomicType, apply: e.Apply) -> Values:
        engine = self._engine
        if type(atom) is Class or type(atom) is External:
            return engine.lookups[file.program].applied(file, atom, apply)
        if type(atom) is Function:
            parameters = engine.hierarchy.parameters(atom.scope)
            given = zip(parameters, self.arguments(file, atom.scope, apply), strict=False)
            return (Function(atom.scope, atom.receiver, (*atom.type_arguments, *given)),)
        is_type = type(atom) is Quoted or type(atom) is Module
        return (atom,) if is_type else engine.protocols.index(file, atom, apply)

    def _has(self, atom: AtomicType, test: e.Having) -> bool | None:
        """Whether a value passes a test of a member; None if its declaration does not tell."""
        if type(atom) is not Instance:
            return None
        found = self._engine.members.find(atom, test.name, e.VALUE)
        if not test.texts:
            return None if found else False
        first = found[0] if found else None
        declared = first.binding.annotation if type(first) is ResolvedBinding else None
        if type(declared) is e.TypeOf and type(declared.value) is e.Literal:
            return declared.value.text in test.texts
        return None

    def _narrow(self, file: File, narrow: e.Narrow) -> Values:
        values = self.of(file, narrow.value)
        if type(narrow.type) is e.Having:
            kept = [each for each in values if self._has(each, narrow.type) is not narrow.negated]
            return tuple(kept) or values
        shown = self.instances(file, narrow.type)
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

    def _is_a(self, atom: AtomicType, other: AtomicType) -> bool:
        if (type(atom) is Instance or type(atom) is Class) and isinstance(other, type(atom)):
            return self._engine.hierarchy.is_subclass(atom.cls, other.cls)
        return False


def _is_read(member: e.Member) -> bool:
    """Whether a member may be a value, and is not looked up in order to be called."""
    return bool(member.space & e.VALUE) and member.space != e.VALUE | e.METHOD
