"""Evidence of dynamic use in a symbol's own declaration: its name, decorators and base classes."""

from __future__ import annotations

from collections.abc import Iterator

from codehop_ingest.expressions import Call, Member, Name, head_of, last_name
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.frameworks.dotted_names import last_part
from codehop_ingest.resolve import External, Scope, Symbol, declaring_scope, symbols_in
from codehop_ingest.usage.file_symbols import Declaration, FileSymbols
from codehop_queries.model.implicit import Implicit


class Declarations:
    """What one file's say."""

    def __init__(self, symbols: FileSymbols) -> None:
        self._resolver, self._conventions = symbols.resolver, symbols.conventions
        self._overridden = symbols.builder.overridden
        self._bound = set(map(symbols.file.symbol_of, symbols.file.facts.bindings))

    def reasons(self, entry: Declaration) -> Iterator[Implicit]:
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
        if cls and conventions.entry_members.fullmatch(symbol.name):
            yield Implicit.ENTRY_POINT
        if cls and self._is_special(entry, cls):
            yield Implicit.SPECIAL

    def may_override(self, entry: Declaration) -> bool:
        return bool(entry.cls and not self._is_special(entry, entry.cls) and not _is_private(entry))

    def hides(self, entry: Declaration) -> bool:
        symbol, cls = entry.symbol, entry.cls
        if cls is None or self._is_special(entry, cls):
            return False
        return self._is_inherited_too(cls, symbol.name) and not self._overridden(symbol.id)

    def is_open(self, cls: Scope) -> bool:
        """Whether external code may know members of a class."""
        conventions = self._conventions
        if not all(map(conventions.plain_bases.fullmatch, self._external_bases(cls))):
            return True
        decorators = self._decorators(cls.symbol) if cls.symbol else []
        return any(map(conventions.exposing_decorators.fullmatch, decorators))

    def _is_special(self, entry: Declaration, cls: Scope) -> bool:
        is_required = cls.flags & Flag.INTERFACE or self._is_for_external_interface(entry)
        return bool(is_required or self._conventions.special.fullmatch(entry.symbol.name))

    def _is_for_external_interface(self, entry: Declaration) -> bool:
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
            last_part(base.name) if type(base) is External else ""
            for base in resolver.external_bases(cls)
        ] + list(map(last_name, metaclasses))


def _is_private(entry: Declaration) -> bool:
    """Whether a member can override nothing."""
    return bool(entry.scope and entry.scope.flags & Flag.FINAL) and not entry.is_visible
