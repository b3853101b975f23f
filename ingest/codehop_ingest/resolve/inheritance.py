"""INHERITS and OVERRIDES: declared, by shape, and by what an object literal is used as."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from codehop_ingest.facts import ScopeKind, Trait
from codehop_ingest.resolve.outcomes import ResolvedEdge
from codehop_ingest.resolve.program import Scope
from codehop_ingest.resolve.signatures import declaring_scope
from codehop_ingest.resolve.values import Function, Instance

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine

_Methods = dict[str, list[Scope]]


def inheritance_edges(engine: Engine) -> list[ResolvedEdge]:
    return list(_Inheritance(engine).edges())


class _Inheritance:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._hierarchy = engine, engine.hierarchy
        self._classes = [cls for file in engine.files for cls in file.scopes_of(ScopeKind.CLASS)]
        self._own: dict[Scope, _Methods] = {cls: self._overridable(cls) for cls in self._classes}
        self._of_stubs = cache(self._overridable)

    def edges(self) -> Iterator[ResolvedEdge]:
        for cls in self._classes:
            bases = [atom.cls for atom in self._hierarchy.bases(cls) if type(atom) is Instance]
            if cls.file.rules.implements_apart:
                yield from (edge for base in bases for edge in _edge("INHERITS", cls, base))
                continue
            if cls.symbol is None:
                expected = self._engine.generics.concrete(self._engine.context.expected_of(cls))
                bases += [
                    atom.cls for atom in expected if type(atom) is Instance and atom.cls is not cls
                ]
            for base in bases:
                if not cls.traits & Trait.FIELDS_ONLY:
                    yield from _edge("INHERITS", cls, base)
                    yield from self._overrides(cls, self._own[cls], base)
            if len(bases) > 1:
                yield from self._across_bases(cls, bases)
        yield from self._by_shape()
        yield from self._by_extensions()

    def _by_extensions(self) -> Iterator[ResolvedEdge]:
        """Where an extension names its interface, its methods override that one's and no others."""
        implementations, members = self._hierarchy.implementations, self._engine.members
        for extension in implementations.patterns:
            for interface in implementations.interfaces(extension):
                if type(interface) is Instance and not interface.cls.file.is_stub:
                    declared = dict(reversed(list(members.methods(interface.cls))))
                    for name, method in members.methods(extension):
                        if name in declared:
                            yield from _edge("OVERRIDES", method, declared[name])

    def _overridable(self, cls: Scope) -> _Methods:
        methods: _Methods = defaultdict(list)
        for name, scope in self._engine.members.methods(cls):
            is_fixed = scope.traits & Trait.STATIC and scope.file.rules.overloads_by_type
            if (
                scope.symbol
                and not scope.traits & (Trait.CONSTRUCTOR | Trait.FINAL)
                and not is_fixed
            ):
                methods[name].append(scope)
        return methods

    def _overrides(self, cls: Scope, methods: _Methods, base: Scope) -> Iterator[ResolvedEdge]:
        """Links from methods to the nearest that they override on the way up through one base."""
        if not base.traits & Trait.INTERFACE and not cls.file.rules.virtual:
            return
        for name, scopes in methods.items():
            for method in scopes:
                if method.traits & Trait.FRESH and not base.traits & Trait.INTERFACE:
                    continue
                found: list[Scope] = []
                for ancestor in self._hierarchy.mro(base):
                    others = self._own.get(ancestor, {}).get(name)
                    if others and not any(
                        self._hierarchy.is_subclass(each, ancestor) for each in found
                    ):
                        same = [other for other in others if self._replaces(method, other, cls)]
                        found += [ancestor] if same else []
                        for other in same:
                            yield from _edge("OVERRIDES", method, other)

    def _across_bases(self, cls: Scope, bases: list[Scope]) -> Iterator[ResolvedEdge]:
        """A method from one base, such as a mixin, takes the place of another base's."""
        winners = self._visible(cls)
        for base in bases:
            ancestors = set(self._hierarchy.mro(base))
            foreign = {
                name: [
                    scope
                    for scope in scopes
                    if (home := self._class_of(scope)) is not cls and home not in ancestors
                    if not self._hierarchy.is_subclass(home, base)
                    and not scope.traits & Trait.ABSTRACT
                ]
                for name, scopes in winners.items()
            }
            yield from self._overrides(cls, foreign, base)

    def _by_shape(self) -> Iterator[ResolvedEdge]:
        """Links to each interface from the classes that have all its methods."""
        interfaces = [cls for cls in self._classes if cls.traits & Trait.STRUCTURAL and cls.symbol]
        wanted = {interface: self._visible(interface) for interface in interfaces}
        names = {name for methods in wanted.values() for name in methods}
        having: dict[str, dict[Scope, list[Scope]]] = defaultdict(dict)
        for cls in self._classes if names else ():
            for name, scopes in self._visible(cls).items() if cls.symbol else ():
                if name in names:
                    having[name][cls] = scopes
        for interface, methods in wanted.items():
            rarest = min((having[name] for name in methods), key=len, default={})
            for cls in rarest:
                if cls.file.program is interface.file.program and not self._hierarchy.is_subclass(
                    cls, interface
                ):
                    offered = {name: having[name].get(cls, []) for name in methods}
                    yield from self._implementation(cls, offered, interface, methods)

    def _implementation(
        self, cls: Scope, offered: _Methods, interface: Scope, wanted: _Methods
    ) -> Iterator[ResolvedEdge]:
        if cls.traits & Trait.INTERFACE and len(self._visible(cls)) <= len(wanted):
            return  # Two interfaces with the same methods would each override the other.
        pairs = [
            [(method, other) for method in offered[name] if self._has_shape(method, other)]
            for name, others in wanted.items()
            for other in others[:1]
        ]
        if all(pairs):
            yield from _edge("INHERITS", cls, interface)
            for method, other in (pair for matching in pairs for pair in matching):
                yield from _edge("OVERRIDES", method, other)

    def _has_shape(self, method: Scope, wanted: Scope) -> bool:
        if wanted.traits & Trait.PACKAGE and method.file.name != wanted.file.name:
            return False
        ours, theirs = method.facts.parameters, wanted.facts.parameters
        if method.file.rules.dynamic:
            return sum(not each.optional for each in ours) <= len(theirs) and (
                len(ours) >= len(theirs) or any(each.passing for each in ours)
            )
        signatures, result = self._engine.signatures, self._engine.calls.result_of
        one, other = Function(method), Function(wanted)
        return (
            len(ours) == len(theirs)
            and (method.facts.returns is None) == (wanted.facts.returns is None)
            and all(map(signatures.may_equal, signatures.declared(one), signatures.declared(other)))
            and (method.facts.returns is None or signatures.may_equal(result(one), result(other)))
        )

    def _visible(self, cls: Scope) -> _Methods:
        """The methods that an instance has, inherited ones included."""
        methods: _Methods = {}
        by_type = cls.file.rules.overloads_by_type
        fields_only = self._hierarchy.field_only_bases(cls)
        for ancestor in self._hierarchy.mro(cls):
            own = self._of_stubs(ancestor) if ancestor.file.is_stub else self._own.get(ancestor, {})
            for name, scopes in () if ancestor in fields_only else own.items():
                nearer = methods.get(name, [])
                if not nearer or by_type:
                    fresh = [
                        b
                        for b in scopes
                        if not any(self._replaces(each, b, cls) for each in nearer)
                    ]
                    methods[name] = nearer + fresh
        return methods

    def _replaces(self, method: Scope, other: Scope, cls: Scope) -> bool:
        if cls.file.rules.overloads_by_type:
            return self._engine.signatures.same(method, other, cls)
        return (method.traits ^ other.traits) & Trait.SETTER == 0

    def _class_of(self, method: Scope) -> Scope:
        home = declaring_scope(method)
        return self._hierarchy.extended.get(home, home)


def _edge(kind: str, source: Scope, target: Scope) -> Iterator[ResolvedEdge]:
    one, other = source.symbol, target.symbol
    if one and other and one is not other and not source.file.is_stub and not target.file.is_stub:
        line = one.definition.line if one.definition and kind == "INHERITS" else 0
        yield ResolvedEdge(kind, one, other, line)
