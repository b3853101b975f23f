"""Writes a file's listing and entries."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TypeVar

from codehop_ingest.expressions import ORDINARY
from codehop_ingest.facts import Flag, ScopeKind, Visible
from codehop_ingest.resolve import (
    File,
    Function,
    ResolvedBinding,
    Scope,
    Symbol,
    Values,
    symbols_in,
)
from codehop_ingest.usage.declarations import Declarations
from codehop_ingest.usage.file_symbols import (
    Declaration,
    FileSymbols,
    classes_in,
    is_listed,
    write_by_group,
)
from codehop_ingest.usage.known_bases import is_marked, used_by_bases
from codehop_ingest.usage.rows import Entry, ListedClass, Listing, Tag, group_of
from codehop_queries.model.components import reachable

Key = TypeVar("Key", int, str)

_TYPES = (ScopeKind.CLASS, ScopeKind.ALIAS)


class Lister:
    def __init__(self, symbols: FileSymbols) -> None:
        self._symbols, self._file, self._resolver = symbols, symbols.file, symbols.resolver
        self._conventions, self._declarations = symbols.conventions, Declarations(symbols)
        self._scopes = {each.symbol: each.scope for each in symbols.declarations}
        self._members = {(each.cls, each.scope) for each in symbols.declarations if each.scope}
        self._tags: dict[Symbol, list[int]] = {each: [] for each in self._scopes}
        self._covers: dict[int, set[int]] = defaultdict(set)
        self._exposes: dict[int, set[int]] = defaultdict(set)
        self._held = cache(lambda scope: list(self._held_by(scope)))

    def write(self) -> None:
        symbols, language = self._symbols, self._file.program.name
        symbols.builder.write(f"listings {language}", self._listing())
        groups = defaultdict(list)
        for each in symbols.declarations:
            groups[group_of(each.symbol.name)].append(self._entry(each))
        for group, entries in groups.items():
            symbols.builder.write(f"entries {language} {group}", entries)
        reasons = self._declarations.reasons
        uses = {(it.symbol, why) for it in symbols.declarations for why in reasons(it)}
        uses.update(self._conventions.own_uses(symbols))
        write_by_group(symbols.builder, f"declared {language}", uses)

    def _listing(self) -> Listing:
        symbols, file, facts = self._symbols, self._file, self._file.facts
        shown, default = list(symbols.shown_by(file)), file.rules.default_export
        exported, api = Tag.EXPORTED.of(facts.path), list(self._conventions.declared_api(symbols))
        found = self._resolver.in_namespace(file.scopes[0], default, ORDINARY) if default else ()
        self._give(exported, (each for each in shown if isinstance(each, Symbol)))
        self._give(Tag.DEFAULT_EXPORT.of(facts.path), symbols_in(found))
        self._give(Tag.DECLARED_API.of(), api)
        passed_on = (each.facts.path for each in shown if isinstance(each, File))
        self._covers[exported].update(map(Tag.EXPORTED.of, passed_on))
        for_tools = [exported, Tag.VISIBLE_TOP_LEVEL.of(facts.path)]
        by_name = defaultdict[str, set[int]](set)
        for each in symbols.declarations:
            for tag in self._public_tags(each):
                self._give(tag, [each.symbol])
            if each.is_visible and not each.is_local:
                by_name[each.symbol.name] |= self._reached_through(each.scope)
            if each.is_top_level and each.scope and each.scope.kind is not ScopeKind.FUNCTION:
                for_tools.append(Tag.VISIBLE_MEMBER.of(each.scope.key))
        for scope in file.scopes:
            if scope.kind in _TYPES or (scope.symbol and scope.kind is not ScopeKind.FUNCTION):
                # Of a symbol's several declarations, its entry knows one.
                listed = self._scopes.get(scope.symbol) if scope.symbol else None
                own = {
                    Tag.VISIBLE_MEMBER.of(scope.key),
                    *self._reached([*self._held(scope), listed or scope]),
                }
                self._exposes[Tag.SCOPE.of(scope.key)] = own
        return Listing(
            facts.path,
            file.name,
            facts.package,
            tuple(facts.includes),
            lists_exports=facts.public is not None,
            declares_api=bool(api or (shown and facts.public is not None)),
            classes=list(map(self._class, file.scopes_of(ScopeKind.CLASS))),
            for_tools=for_tools,
            covers=_in_order(self._covers),
            exposes=_in_order(self._exposes),
            by_name=_in_order(by_name),
        )

    def _public_tags(self, own: Declaration) -> Iterator[int]:
        """Those by which it may be part of the public API, but for being exported."""
        path = self._file.facts.path
        yield Tag.FILE.of(path)
        yield from map(Tag.OWN.of, self._conventions.tags(own))
        if own.is_visible and own.cls:
            yield Tag.VISIBLE_MEMBER.of(own.cls.key)
        if own.is_visible and own.is_top_level:
            yield Tag.VISIBLE_TOP_LEVEL.of(path)

    def _give(self, tag: int, symbols: Iterable[Symbol]) -> None:
        for symbol in filter(is_listed, symbols):
            if symbol in self._tags:
                self._tags[symbol].append(tag)
            else:
                self._covers[tag].add(Tag.SYMBOL.of(symbol.id))
            self._exposes[tag] |= self._reached_through(self._scopes.get(symbol, symbol.scope))

    def _reached_through(self, scope: Scope | None) -> set[int]:
        """It leaves out a function itself, so that one with plain types changes no listing."""
        if scope is None:
            return set()
        return self._reached(self._held(scope) if scope.kind is ScopeKind.FUNCTION else [scope])

    def _reached(self, scopes: Iterable[Scope]) -> set[int]:
        """Functions are followed here, and types by whoever reads the listings."""
        tags = set()
        for it in reachable(
            scopes, lambda it: self._held(it) if it.kind is ScopeKind.FUNCTION else ()
        ):
            if it.kind is not ScopeKind.FUNCTION:
                tags.add(Tag.SCOPE.of(it.key))
            elif it.symbol:
                tags.add(Tag.SYMBOL.of(it.symbol.id))
        return tags

    def _held_by(self, scope: Scope) -> Iterator[Scope]:
        """The scopes of non-test code in the types that a function or a type gives and takes."""
        found = [] if scope.kind is ScopeKind.FUNCTION else [*self._resolver.mro(scope)]
        for values in self._types_of(scope):
            found += (*classes_in(values), *(it.scope for it in values if type(it) is Function))
        return (each for each in found if not (each.file.is_stub or each.file.facts.is_test))

    def _types_of(self, scope: Scope) -> Iterator[Values]:
        resolver, file = self._resolver, scope.file
        resolver.keys.add(scope.key)
        if scope.kind is ScopeKind.FUNCTION:
            yield resolver.general_type(scope)
            for parameter in scope.facts.parameters:
                if (declared := file.facts.bindings[parameter.binding].annotation) is not None:
                    yield resolver.annotation_type(file, declared)
            return
        for name, bindings in scope.names.items():
            for place, binding in enumerate(bindings):
                held = file.symbol_of(binding)
                is_hidden = (
                    held and held.definition and self._conventions.is_hidden(held.definition)
                )
                is_member = (scope, file.declared_by(binding)) in self._members  # It has a tag.
                if binding.visible is not Visible.INSIDE and not (is_hidden or is_member):
                    yield resolver.general_type(ResolvedBinding(scope, place, name))

    def _class(self, cls: Scope) -> ListedClass:
        lineage = [each for each in self._resolver.mro(cls) if not each.file.is_stub]
        return ListedClass(
            cls.name if cls.symbol and self._scopes.get(cls.symbol) is cls else "",
            bool(cls.flags & Flag.INTERFACE),
            [each.key for each in lineage],
            self._declarations.is_open(cls),
            used_by_bases(self._symbols, lineage),
        )

    def _entry(self, own: Declaration) -> Entry:
        symbol, scope, cls, is_local, is_visible = own
        assert symbol.definition
        member = Tag.MEMBER.of(cls.key) if cls else 0
        tags = {*self._tags[symbol], Tag.SYMBOL.of(symbol.id), member}
        tags.add(0 if is_local else Tag.NAME.of(symbol.name))
        tags.add(Tag.TOP_LEVEL.of(self._file.facts.path) if own.is_top_level else 0)
        tags.add(Tag.SCOPE.of(scope.key) if scope and scope.kind is not ScopeKind.FUNCTION else 0)
        return Entry(
            symbol.id,
            symbol.name,
            symbol.definition.label,
            symbol.signature,
            symbol.definition.qualifier,
            scope is not None,
            int(scope.flags) if scope else 0,
            member,
            sorted(tags - {0}),
            is_local,
            is_visible,
            may_override=self._declarations.may_override(own),
            hides=self._declarations.hides(own),
            is_marked=is_marked(self._conventions, symbol),
        )


def _in_order(sets: Mapping[Key, set[int]]) -> dict[Key, list[int]]:
    return {key: sorted(sets[key]) for key in sorted(sets) if sets[key]}
