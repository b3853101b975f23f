"""Evidence of dynamic use in a symbol's own declaration: its name, decorators and base classes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from codehop_ingest.expressions import Call, Member, Name, head_of, last_name
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.resolve import External, Scope, Symbol, declaring_scope, symbols_in
from codehop_ingest.usage.symbol_index import DynamicUse, IndexEntry, SymbolIndex
from codehop_queries.model.implicit import Implicit


def declared_uses(index: SymbolIndex) -> Iterator[DynamicUse]:
    declarations = _Declarations(index)
    for entry in index.entries.values():
        for reason in declarations.reasons(entry):
            yield entry.symbol, reason
    yield from entry_points_in(index, index.conventions.entry_files)


def entry_points_in(index: SymbolIndex, paths: re.Pattern[str]) -> Iterator[DynamicUse]:
    """All that a tool may look for in the files whose paths fit a pattern."""
    for file in index.files:
        if paths.fullmatch(file.facts.path):
            exported = index.exported_by(file)
            yield from ((symbol, Implicit.ENTRY_POINT) for symbol in exported)
            for entry in index.top_level(file):
                members = index.members(entry.scope) if entry.scope else []
                for each in (entry, *members):
                    if each.is_visible:
                        yield each.symbol, Implicit.ENTRY_POINT


class _Declarations:
    def __init__(self, index: SymbolIndex) -> None:
        self._resolver, self._conventions = index.resolver, index.conventions
        self._external_methods = index.conventions.external_methods(index)
        self._open = {  # A mixin shares its subclasses' fate.
            ancestor
            for cls in index.classes
            if self._is_open(cls)
            for ancestor in self._resolver.mro(cls)
        }
        self._overridden = index.builder.overridden
        self._bound = {
            file.symbol_of(binding) for file in index.files for binding in file.facts.bindings
        }

    def reasons(self, entry: IndexEntry) -> Iterator[Implicit]:
        symbol, scope, cls, conventions = entry.symbol, entry.scope, entry.cls, self._conventions
        flags = scope.flags if scope else 0
        if self._decorators(symbol, is_accessor=bool(flags & (Flag.GETTER | Flag.SETTER))):
            yield Implicit.REGISTERED
        if scope and scope.kind is ScopeKind.CLASS and self._may_be_found(scope):
            yield Implicit.REGISTERED
        if flags & Flag.CONSTRUCTOR or conventions.may_merge(entry):
            yield Implicit.SPECIAL
        elif not entry.is_local and not cls and conventions.entry_points.fullmatch(symbol.name):
            yield Implicit.ENTRY_POINT
        elif symbol not in self._bound or (cls and cls.symbol is None):
            yield Implicit.CALLBACK
        if cls is None:
            return
        if conventions.entry_members.fullmatch(symbol.name):
            yield Implicit.ENTRY_POINT
        is_required = cls.flags & Flag.INTERFACE or self._is_for_external_interface(entry)
        if is_required or conventions.special.fullmatch(symbol.name):
            yield Implicit.SPECIAL
        elif not _is_private(entry) and (
            cls in self._open or self._external_methods.fullmatch(symbol.name)
        ):
            yield Implicit.OUTSIDE_OVERRIDE
        elif self._is_inherited_too(cls, symbol.name) and not self._overridden(symbol.id):
            yield Implicit.SAME_NAME

    def _is_for_external_interface(self, entry: IndexEntry) -> bool:
        """Whether a method lies in an extension that implements an interface of unseen code."""
        if entry.scope is None or not self._conventions.extensions_implement:
            return False
        return len(declaring_scope(entry.scope).facts.bases) > 1 and not self._overridden(
            entry.symbol.id
        )

    def _is_inherited_too(self, cls: Scope, name: str) -> bool:
        """Then a member may take the place of a field, or of a method whose types were misread."""
        ancestors = self._resolver.mro(cls)[1:]
        return any(self._resolver.own_bindings(ancestor, name) for ancestor in ancestors)

    def _decorators(self, symbol: Symbol, is_accessor: bool = False) -> list[str]:
        """The last names of the decorators that may keep what they are given."""
        kept = [each for each in symbol.decorators if not self._is_plain(symbol, each, is_accessor)]
        return list(map(last_name, kept))

    def _is_plain(self, symbol: Symbol, decorator: Call, is_accessor: bool) -> bool:
        head, plain = head_of(decorator), self._conventions.plain_decorators
        if not isinstance(head, Name | Member) or not plain.fullmatch(head.name):
            return False
        # The project's own decorator may do anything under a familiar name.
        return is_accessor or not symbols_in(self._resolver.lookup(symbol.file, head))

    def _is_open(self, cls: Scope) -> bool:
        """Whether external code may know members of a class."""
        conventions = self._conventions
        if not all(map(conventions.plain_bases.fullmatch, self._external_bases(cls))):
            return True
        decorators = self._decorators(cls.symbol) if cls.symbol else []
        return any(map(conventions.exposing_decorators.fullmatch, decorators))

    def _may_be_found(self, cls: Scope) -> bool:
        """Whether a base or a metaclass may keep a class, or have a framework look for it."""
        conventions, lineage = self._conventions, self._resolver.mro(cls)
        return any(
            not conventions.plain_bases.fullmatch(name)
            and not conventions.inert_bases.fullmatch(name)
            for name in self._external_bases(cls)
        ) or any(
            conventions.subclass_hook in each.names for each in lineage[1:] if not each.file.is_stub
        )

    def _external_bases(self, cls: Scope) -> list[str]:
        """Their last names, with those of the metaclasses; "" for a base that is not known."""
        resolver = self._resolver
        metaclasses = filter(None, (each.facts.metaclass for each in resolver.mro(cls)))
        return [
            base.name.rpartition(".")[2] if type(base) is External else ""
            for base in resolver.external_bases(cls)
        ] + list(map(last_name, metaclasses))


def _is_private(entry: IndexEntry) -> bool:
    """Whether a member can override nothing."""
    return bool(entry.scope and entry.scope.flags & Flag.FINAL) and not entry.is_visible
