"""Finds the INHERITS and OVERRIDES edges of one program.

A class inherits from the bases that it names, and from a structural interface whose methods it has.
An object literal inherits from the type that is expected of it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.resolve.outcomes import ResolvedEdge
from codehop_ingest.resolve.part import Strategy
from codehop_ingest.resolve.program import File, Scope, members_key
from codehop_ingest.resolve.values import Function, instance_classes
from codehop_ingest.tables import Posted, Rows, encode, postings_row

_Methods = dict[str, list[Scope]]


class InheritanceEdges(Strategy):
    def __post_init__(self) -> None:
        self._hierarchy = self._engine.hierarchy
        self._methods = cache(self._overridable)
        self._visible = cache(self._visible_in)

    def structural_rows(self, file: File) -> Rows:
        """Each structural interface with its methods' names, under the first of those."""
        found = defaultdict(list)
        for cls in file.scopes_of(ScopeKind.CLASS):
            if cls.flags & Flag.STRUCTURAL and cls.symbol:
                file.reads.update(map(members_key, self._hierarchy.mro(cls)))
                if names := sorted(self._visible(cls)):
                    found[f"structural {self._program.name} {names[0]}"].append((cls.key, names))
        marks = postings_row("structural", file.facts.path, [self._program.name] if found else [])
        return marks | {key: encode(each) for key, each in found.items()}

    def edges(self, file: File, reads: set[str]) -> Iterator[ResolvedEdge]:
        has_structural = self._program.name in Posted(self._engine.tables, "structural")
        for cls in file.scopes_of(ScopeKind.CLASS):
            bases = instance_classes(self._hierarchy.bases(cls))
            if cls.symbol is None:
                expected = self._engine.generics.concrete(self._engine.context.expected_of(cls))
                bases += [each for each in instance_classes(expected) if each is not cls]
            is_by_shape = has_structural and cls.symbol is not None
            # Otherwise only the names that its own file spells count, which are noted anyway.
            if is_by_shape or len(bases) > 1 or not cls.symbol or self._hierarchy.extensions(cls):
                lineage = (each for start in (cls, *bases) for each in self._hierarchy.mro(start))
                reads.update(map(members_key, lineage))
            for base in () if cls.flags & Flag.FIELDS_ONLY else bases:
                yield from edge_between("INHERITS", cls, base)
                yield from self._overrides(cls, self._methods(cls), base)
            if len(bases) > 1:
                yield from self._across_bases(cls, bases)
            if is_by_shape:
                yield from self._by_shape(cls, reads)

    def _overridable(self, cls: Scope) -> _Methods:
        fixed = Flag.CONSTRUCTOR | Flag.FINAL
        if cls.file.rules.overloads.by_type:
            fixed |= Flag.STATIC
        methods: _Methods = defaultdict(list)
        for name, scope in self._engine.members.methods(cls):
            if scope.symbol and not scope.flags & fixed:
                methods[name].append(scope)
        return methods

    def _overrides(self, cls: Scope, methods: _Methods, base: Scope) -> Iterator[ResolvedEdge]:
        """Edges from methods to the nearest that they override on the way up through one base."""
        if not base.flags & Flag.INTERFACE and not cls.file.rules.virtual:
            return
        is_subclass = self._hierarchy.is_subclass
        for name, scopes in methods.items():
            for method in scopes:
                if method.flags & Flag.FRESH and not base.flags & Flag.INTERFACE:
                    continue
                found: list[Scope] = []
                for ancestor in self._hierarchy.mro(base):
                    others = None if ancestor.file.is_stub else self._methods(ancestor).get(name)
                    if others and not any(is_subclass(each, ancestor) for each in found):
                        same = [other for other in others if self._replaces(method, other, cls)]
                        found += [ancestor] if same else []
                        for other in same:
                            yield from edge_between("OVERRIDES", method, other)

    def _across_bases(self, cls: Scope, bases: list[Scope]) -> Iterator[ResolvedEdge]:
        """A method from one base, such as a mixin, takes the place of another base's."""
        winners, hierarchy = self._visible(cls), self._hierarchy
        for base in bases:
            ancestors = set(hierarchy.mro(base))
            foreign = {
                name: [
                    scope
                    for scope in scopes
                    if (home := hierarchy.class_of(scope)) is not cls and home not in ancestors
                    if not hierarchy.is_subclass(home, base) and not scope.flags & Flag.ABSTRACT
                ]
                for name, scopes in winners.items()
            }
            yield from self._overrides(cls, foreign, base)

    def _by_shape(self, cls: Scope, reads: set[str]) -> Iterator[ResolvedEdge]:
        """Edges to each interface whose methods a class has."""
        offered, engine = self._visible(cls), self._engine
        for first in offered:
            reads.add(key := f"structural {self._program.name} {first}")
            listed = engine.tables.items(key, list[tuple[str, list[str]]])
            fitting = [interface for interface, names in listed if offered.keys() >= set(names)]
            for interface in engine.serializer.scopes(fitting):
                wanted = self._visible(interface)
                reads.update(map(members_key, self._hierarchy.mro(interface)))
                reads.update(it.key for name in wanted for it in (*wanted[name], *offered[name]))
                if not self._hierarchy.is_subclass(cls, interface):
                    yield from self._implementation(cls, offered, interface, wanted)

    def _implementation(
        self, cls: Scope, offered: _Methods, interface: Scope, wanted: _Methods
    ) -> Iterator[ResolvedEdge]:
        if cls.flags & Flag.INTERFACE and len(self._visible(cls)) <= len(wanted):
            return  # Two interfaces with the same methods would each override the other.
        pairs = [
            [(method, other) for method in offered[name] if self._has_shape(method, other)]
            for name, others in wanted.items()
            for other in others[:1]
        ]
        if all(pairs):
            yield from edge_between("INHERITS", cls, interface)
            for method, other in (pair for matching in pairs for pair in matching):
                yield from edge_between("OVERRIDES", method, other)

    def _has_shape(self, method: Scope, wanted: Scope) -> bool:
        if wanted.flags & Flag.PACKAGE and method.file.name != wanted.file.name:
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

    def _visible_in(self, cls: Scope) -> _Methods:
        """The methods that an instance has, inherited ones included."""
        methods: _Methods = {}
        by_type, replaces = cls.file.rules.overloads.by_type, self._replaces
        fields_only = self._hierarchy.field_only_bases(cls)
        for ancestor in self._hierarchy.mro(cls):
            for name, scopes in () if ancestor in fields_only else self._methods(ancestor).items():
                nearer = methods.get(name, [])
                if not nearer or by_type:
                    fresh = [b for b in scopes if not any(replaces(a, b, cls) for a in nearer)]
                    methods[name] = nearer + fresh
        return methods

    def _replaces(self, method: Scope, other: Scope, cls: Scope) -> bool:
        if cls.file.rules.overloads.by_type:
            return self._engine.signatures.same(method, other, cls)
        return (method.flags ^ other.flags) & Flag.SETTER == 0


def edge_between(kind: str, source: Scope, target: Scope) -> Iterator[ResolvedEdge]:
    one, other = source.symbol, target.symbol
    if one and other and one is not other and not source.file.is_stub and not target.file.is_stub:
        line = one.definition.line if one.definition and kind == "INHERITS" else 0
        yield ResolvedEdge(kind, one, other, line)
