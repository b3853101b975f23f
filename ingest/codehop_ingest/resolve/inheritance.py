"""INHERITS and OVERRIDES: declared, by shape, and by what an object literal is used as."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from codehop_ingest.facts import ScopeKind, Trait
from codehop_ingest.resolve.outcomes import Link
from codehop_ingest.resolve.program import Body
from codehop_ingest.resolve.signatures import home_of
from codehop_ingest.resolve.values import Function, Instance

if TYPE_CHECKING:
    from codehop_ingest.resolve.resolver import Resolver

_Methods = dict[str, list[Body]]


def inheritance_links(resolver: Resolver) -> list[Link]:
    return list(_Inheritance(resolver).links())


class _Inheritance:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver, self._hierarchy = resolver, resolver.hierarchy
        self._classes = [cls for unit in resolver.units for cls in unit.bodies_of(ScopeKind.CLASS)]
        self._own: dict[Body, _Methods] = {cls: self._overridable(cls) for cls in self._classes}
        self._of_stubs = cache(self._overridable)

    def links(self) -> Iterator[Link]:
        for cls in self._classes:
            bases = [atom.cls for atom in self._hierarchy.bases(cls) if type(atom) is Instance]
            if cls.unit.rules.implements_apart:
                yield from (link for base in bases for link in _link("INHERITS", cls, base))
                continue
            if cls.symbol is None:
                expected = self._resolver.generics.concrete(self._resolver.context.expected_of(cls))
                bases += [
                    atom.cls for atom in expected if type(atom) is Instance and atom.cls is not cls
                ]
            for base in bases:
                if not cls.traits & Trait.FIELDS_ONLY:
                    yield from _link("INHERITS", cls, base)
                    yield from self._overrides(cls, self._own[cls], base)
            if len(bases) > 1:
                yield from self._across_bases(cls, bases)
        yield from self._by_shape()
        yield from self._by_extensions()

    def _by_extensions(self) -> Iterator[Link]:
        """Where an extension names its interface, its methods override that one's and no others."""
        implementations, members = self._hierarchy.implementations, self._resolver.members
        for extension in implementations.patterns:
            for interface in implementations.interfaces(extension):
                if type(interface) is Instance and not interface.cls.unit.is_stub:
                    declared = dict(reversed(list(members.methods(interface.cls))))
                    for name, method in members.methods(extension):
                        if name in declared:
                            yield from _link("OVERRIDES", method, declared[name])

    def _overridable(self, cls: Body) -> _Methods:
        methods: _Methods = defaultdict(list)
        for name, body in self._resolver.members.methods(cls):
            is_fixed = body.traits & Trait.STATIC and body.unit.rules.overloads_by_type
            if body.symbol and not body.traits & (Trait.CONSTRUCTOR | Trait.FINAL) and not is_fixed:
                methods[name].append(body)
        return methods

    def _overrides(self, cls: Body, methods: _Methods, base: Body) -> Iterator[Link]:
        """Links from methods to the nearest that they override on the way up through one base."""
        if not base.traits & Trait.INTERFACE and not cls.unit.rules.virtual:
            return
        for name, bodies in methods.items():
            for method in bodies:
                if method.traits & Trait.FRESH and not base.traits & Trait.INTERFACE:
                    continue
                found: list[Body] = []
                for ancestor in self._hierarchy.lineage(base):
                    others = self._own.get(ancestor, {}).get(name)
                    if others and not any(
                        self._hierarchy.derives(each, ancestor) for each in found
                    ):
                        same = [other for other in others if self._replaces(method, other, cls)]
                        found += [ancestor] if same else []
                        for other in same:
                            yield from _link("OVERRIDES", method, other)

    def _across_bases(self, cls: Body, bases: list[Body]) -> Iterator[Link]:
        """A method from one base, such as a mixin, takes the place of another base's."""
        winners = self._visible(cls)
        for base in bases:
            ancestors = set(self._hierarchy.lineage(base))
            foreign = {
                name: [
                    body
                    for body in bodies
                    if (home := self._class_of(body)) is not cls and home not in ancestors
                    if not self._hierarchy.derives(home, base) and not body.traits & Trait.ABSTRACT
                ]
                for name, bodies in winners.items()
            }
            yield from self._overrides(cls, foreign, base)

    def _by_shape(self) -> Iterator[Link]:
        """Links to each interface from the classes that have all its methods."""
        interfaces = [cls for cls in self._classes if cls.traits & Trait.STRUCTURAL and cls.symbol]
        wanted = {interface: self._visible(interface) for interface in interfaces}
        names = {name for methods in wanted.values() for name in methods}
        having: dict[str, dict[Body, list[Body]]] = defaultdict(dict)
        for cls in self._classes if names else ():
            for name, bodies in self._visible(cls).items() if cls.symbol else ():
                if name in names:
                    having[name][cls] = bodies
        for interface, methods in wanted.items():
            rarest = min((having[name] for name in methods), key=len, default={})
            for cls in rarest:
                if cls.unit.world is interface.unit.world and not self._hierarchy.derives(
                    cls, interface
                ):
                    offered = {name: having[name].get(cls, []) for name in methods}
                    yield from self._implementation(cls, offered, interface, methods)

    def _implementation(
        self, cls: Body, offered: _Methods, interface: Body, wanted: _Methods
    ) -> Iterator[Link]:
        if cls.traits & Trait.INTERFACE and len(self._visible(cls)) <= len(wanted):
            return  # Two interfaces with the same methods would each override the other.
        pairs = [
            [(method, other) for method in offered[name] if self._has_shape(method, other)]
            for name, others in wanted.items()
            for other in others[:1]
        ]
        if all(pairs):
            yield from _link("INHERITS", cls, interface)
            for method, other in (pair for matching in pairs for pair in matching):
                yield from _link("OVERRIDES", method, other)

    def _has_shape(self, method: Body, wanted: Body) -> bool:
        if wanted.traits & Trait.PACKAGE and method.unit.name != wanted.unit.name:
            return False
        ours, theirs = method.scope.parameters, wanted.scope.parameters
        if method.unit.rules.dynamic:
            return sum(not each.optional for each in ours) <= len(theirs) and (
                len(ours) >= len(theirs) or any(each.passing for each in ours)
            )
        signatures, result = self._resolver.signatures, self._resolver.calls.plain_result
        one, other = Function(method), Function(wanted)
        return (
            len(ours) == len(theirs)
            and (method.scope.returns is None) == (wanted.scope.returns is None)
            and all(map(signatures.may_equal, signatures.declared(one), signatures.declared(other)))
            and (method.scope.returns is None or signatures.may_equal(result(one), result(other)))
        )

    def _visible(self, cls: Body) -> _Methods:
        """The methods that an instance has, inherited ones included."""
        methods: _Methods = {}
        by_type = cls.unit.rules.overloads_by_type
        fields_only = self._hierarchy.lending_fields_only(cls)
        for ancestor in self._hierarchy.lineage(cls):
            own = self._of_stubs(ancestor) if ancestor.unit.is_stub else self._own.get(ancestor, {})
            for name, bodies in () if ancestor in fields_only else own.items():
                nearer = methods.get(name, [])
                if not nearer or by_type:
                    fresh = [
                        b
                        for b in bodies
                        if not any(self._replaces(each, b, cls) for each in nearer)
                    ]
                    methods[name] = nearer + fresh
        return methods

    def _replaces(self, method: Body, other: Body, cls: Body) -> bool:
        if cls.unit.rules.overloads_by_type:
            return self._resolver.signatures.same(method, other, cls)
        return (method.traits ^ other.traits) & Trait.SETTER == 0

    def _class_of(self, method: Body) -> Body:
        home = home_of(method)
        return self._hierarchy.extended.get(home, home)


def _link(kind: str, source: Body, target: Body) -> Iterator[Link]:
    one, other = source.symbol, target.symbol
    if one and other and one is not other and not source.unit.is_stub and not target.unit.is_stub:
        line = one.definition.line if one.definition and kind == "INHERITS" else 0
        yield Link(kind, one, other, line)
