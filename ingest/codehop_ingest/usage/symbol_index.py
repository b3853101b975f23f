"""An index of one language's functions and types in non-test code, by name, class and file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from codehop_ingest.expressions import ORDINARY, last_name
from codehop_ingest.facts import Flag, ScopeKind, Visible
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import (
    Class,
    File,
    Found,
    Instance,
    Module,
    Program,
    Quoted,
    Scope,
    Symbol,
    Values,
    declaring_scope,
    outermost_function,
    symbols_in,
)
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.words import file_word, lower_first
from codehop_queries.model.implicit import Implicit

DynamicUse = tuple[Symbol, Implicit]
"""A symbol, and one reason why it may run with no visible call."""


class IndexEntry(NamedTuple):
    symbol: Symbol
    scope: Scope | None
    cls: Scope | None
    """The class that it is a member of."""
    is_local: bool
    """It is a function's own, so no name from elsewhere can mean it."""
    is_visible: bool


def post_symbols(builder: GraphBuilder, file: File) -> None:
    """The names that evidence may be about, and all that an index reads of a file's local ones."""
    if file.facts.is_test:
        return
    symbols = [it for it in file.symbols if it.definition and it.definition.label != "Variable"]
    builder.post(f"symbol {file.program.name}", [it.name for it in symbols if not it.is_test])
    builder.post("module", file.name.split("."))
    bound = {file.symbol_of(binding) for binding in file.facts.bindings}
    local = [
        (it.id, it.signature, it in bound, list(map(last_name, it.decorators)))
        for it in symbols
        if outermost_function(it.parent) or it not in bound
    ]
    builder.write(f"definitions {file.facts.path}", local)


class SymbolIndex:
    """`explained` holds the symbols for which some evidence of use has been recorded."""

    def __init__(self, builder: GraphBuilder, program: Program, conventions: Conventions) -> None:
        self.builder, self.resolver = builder, builder.resolver
        self.program, self.conventions = program, conventions
        self.has_reference = False
        """Whether the documentation lists the API."""
        self.files = builder.sources(program)
        self.classes = [cls for file in self.files for cls in file.scopes_of(ScopeKind.CLASS)]
        self.resolver.keys.update(f"definitions {file.facts.path}" for file in self.files)
        self.entries: dict[Symbol, IndexEntry] = {
            entry.symbol: entry for file in self.files for entry in self._listed(file)
        }
        self.explained: set[Symbol] = set()
        self.by_name: dict[str, list[IndexEntry]] = defaultdict(list)
        self._members: dict[Scope, list[IndexEntry]] = defaultdict(list)
        for entry in self.entries.values():
            if not entry.is_local:
                self.by_name[entry.symbol.name].append(entry)
            if entry.cls:
                self._members[entry.cls].append(entry)

    @cached_property
    def never_imported(self) -> list[File]:
        """The files that no other non-test file imports."""
        imported = self.builder.among("IMPORTS", (file.facts.path for file in self.files))
        return [file for file in self.files if file.facts.path not in imported]

    @cached_property
    def by_word(self) -> dict[str, list[Symbol]]:
        """The symbols that a word in a string or a template may mean, other than by their names.

        A script's path means its default export, or all its exports if no code imports it.
        Whoever loads a class by its dotted path may call its methods, with no base to declare them.
        """
        found: dict[str, list[Symbol]] = defaultdict(list)
        for name, entries in self.by_name.items():
            if match := self.conventions.short_names.fullmatch(name):
                for short in filter(None, match.groups()):
                    for word in {short, lower_first(short)}:
                        found[word] += (entry.symbol for entry in entries)
        for symbol, scope, *_ in self.entries.values() if self.conventions.loaders else ():
            if scope and scope.kind is ScopeKind.CLASS:
                lineage = self.resolver.mro(scope)
                members = (each for cls in lineage for each in self.members(cls))
                found[f".{symbol.name}"] += (each.symbol for each in members if each.is_visible)
        if self.conventions.imports_paths:
            alone, resolver = set(self.never_imported), self.resolver
            for file in self.files:
                default = resolver.in_namespace(file.scopes[0], file.rules.default_export, ORDINARY)
                meant = self.exported_by(file) if file in alone else symbols_in(default)
                found[file_word(file.facts.path)] += meant
        return found

    def named_by_words(self, words: Collection[str]) -> Iterator[Symbol]:
        """The symbols that some words of a string or a template may mean."""
        yield from (entry.symbol for entry in self.named(words))
        for word in self.by_word.keys() & words:
            yield from self.by_word[word]

    def named(self, names: Collection[str]) -> Iterator[IndexEntry]:
        return (entry for name in self.by_name.keys() & names for entry in self.by_name[name])

    def members(self, cls: Scope) -> list[IndexEntry]:
        """What a class itself declares."""
        return self._members.get(cls, [])

    def members_of_any(self, classes: set[str]) -> Iterator[IndexEntry]:
        """The members that an object of one of some classes, by their keys, or of a subclass in
        non-test code may have."""
        lineages = [self.resolver.mro(each) for each in self.classes]
        below = [own for own in lineages if not classes.isdisjoint([each.key for each in own])]
        above = {ancestor.key for own in below for ancestor in own}
        above.update(self.resolver.ancestor_keys(classes))
        for cls in (each for each in self.classes if each.key in above):
            yield from self.members(cls)

    def visible_top_level(self, files: Iterable[File]) -> Iterator[Symbol]:
        return (each.symbol for file in files for each in self.top_level(file) if each.is_visible)

    def roles(self, symbols: Iterable[Symbol]) -> set[str]:
        """All those that the frameworks pass gave to some symbols."""
        return {role for each in symbols for role in self.builder.roles(each.id)}

    def top_level(self, file: File) -> list[IndexEntry]:
        """What a file defines outside any class or function."""
        entries = (self.entries.get(symbol) for symbol in file.symbols)
        return [entry for entry in entries if entry and not entry.cls and not entry.is_local]

    def exported_by(self, file: File, seen: set[File] | None = None) -> Iterator[Symbol]:
        """What a file shows: the names that it lists, else all that it does not hide.

        Where every import shows, as in Python, only a listed one counts.
        """
        seen = set() if seen is None else seen
        if file in seen or file.is_stub:
            return
        seen.add(file)
        self.resolver.keys.add(f"outline {file.facts.path}")
        top, shows_imports = file.scopes[0], not file.rules.explicit_receiver
        bound = [
            name
            for name, bindings in top.names.items()
            if file.rules.wildcards.takes(name) or name == file.rules.default_export
            if any(
                each.visible is not Visible.INSIDE and (shows_imports or not each.is_alias)
                for each in bindings
            )
        ]
        for name in bound if file.facts.public is None else file.facts.public:
            yield from self.meant_by(self.resolver.in_namespace(top, name, ORDINARY), seen)
        for wildcard in top.wildcards:
            if wildcard.visible is not Visible.INSIDE and wildcard.space & ORDINARY:
                yield from self.meant_by(self.resolver.type_of(file, wildcard.source), seen)

    def meant_by(self, found: Found, seen: set[File]) -> Iterator[Symbol]:
        """The symbols that a lookup found, with what they hold and what found modules export."""
        yield from symbols_in(found)
        values = self.resolver.values_of(found)
        yield from (cls.symbol for cls in classes_in(values) if cls.symbol)
        for module in (atom for atom in values if type(atom) is Module):
            for file in module.program.files_of(module.location):
                yield from self.exported_by(file, seen)

    def _listed(self, file: File) -> Iterator[IndexEntry]:
        scopes = {scope.symbol: scope for scope in file.scopes if scope.symbol}
        for symbol, definition in zip(file.symbols, file.facts.definitions, strict=True):
            if definition.label == "Variable" or symbol.is_test:
                continue
            scope = scopes.get(symbol)
            home = declaring_scope(scope) if scope else None
            cls = None
            if home and home.kind in (ScopeKind.CLASS, ScopeKind.EXTENSION):
                cls = self.resolver.extended(home)
            is_local = home is not None and home.kind is ScopeKind.FUNCTION
            in_interface = cls is not None and bool(cls.flags & Flag.INTERFACE)
            is_visible = in_interface or not self.conventions.is_hidden(definition)
            yield IndexEntry(symbol, scope, cls, is_local, is_visible)


def classes_in(values: Values, depth: int = 3) -> Iterator[Scope]:
    """The project's classes that some values are, are instances of, or hold."""
    for atom in values:
        inner: tuple[Values, ...] = ()
        if type(atom) is Instance or type(atom) is Class:
            inner = atom.arguments
            if not atom.cls.file.is_stub:
                yield atom.cls
        elif type(atom) is Quoted:
            inner = (atom.values,)
        for each in inner if depth else ():
            yield from classes_in(each, depth - 1)
