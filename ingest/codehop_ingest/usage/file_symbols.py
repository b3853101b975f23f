"""One file's functions and types in non-test code, and what it exports."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codehop_ingest.expressions import ORDINARY
from codehop_ingest.facts import Flag, ScopeKind, Visible
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import (
    Class,
    File,
    Found,
    Instance,
    Module,
    Quoted,
    Scope,
    Symbol,
    Values,
    declaring_scope,
    symbols_in,
)
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.rows import group_of
from codehop_queries.model.implicit import Implicit

DynamicUse = tuple[Symbol, Implicit]
"""A symbol, and one reason why it may run with no visible call."""


class Declaration(NamedTuple):
    symbol: Symbol
    scope: Scope | None
    cls: Scope | None
    """The class that it is a member of."""
    is_local: bool
    """It is a function's own, so no name from elsewhere can mean it."""
    is_visible: bool

    @property
    def is_top_level(self) -> bool:
        return not (self.cls or self.is_local)


def post_symbols(builder: GraphBuilder, file: File) -> None:
    """The names that evidence may be about."""
    if not file.facts.is_test:
        builder.post(f"symbol {file.program.name}", [each.name for each in _listed(file)])
        builder.post("module", file.name.split("."))


class FileSymbols:
    def __init__(self, builder: GraphBuilder, file: File, conventions: Conventions) -> None:
        self.builder, self.resolver = builder, builder.resolver
        self.file, self.conventions = file, conventions
        scopes = {scope.symbol: scope for scope in file.scopes if scope.symbol}
        self.declarations = [self._declaration(each, scopes.get(each)) for each in _listed(file)]

    def shown_by(self, file: File) -> Iterator[Symbol | File]:
        """The names that a file lists, else all that it does not hide. A file stands for its own.

        Where every import shows, as in Python, only a listed one counts.
        """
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
            yield from self._held_by(self.resolver.in_namespace(top, name, ORDINARY))
        for wildcard in top.wildcards:
            if wildcard.visible is not Visible.INSIDE and wildcard.space & ORDINARY:
                yield from self._held_by(self.resolver.type_of(file, wildcard.source))

    def meant_by(self, found: Found, seen: set[File]) -> Iterator[Symbol]:
        """The symbols that a lookup found, with what they hold and what found modules export."""
        pending = list(self._held_by(found))
        for each in pending:
            if isinstance(each, Symbol):
                yield each
            elif each not in seen:
                seen.add(each)
                pending += self.shown_by(each)

    def _held_by(self, found: Found) -> Iterator[Symbol | File]:
        yield from symbols_in(found)
        values = self.resolver.values_of(found)
        yield from (cls.symbol for cls in classes_in(values) if cls.symbol)
        for module in (atom for atom in values if type(atom) is Module):
            yield from (it for it in module.program.files_of(module.location) if not it.is_stub)

    def _declaration(self, symbol: Symbol, scope: Scope | None) -> Declaration:
        assert symbol.definition
        home = declaring_scope(scope) if scope else None
        cls = None
        if home and home.kind in (ScopeKind.CLASS, ScopeKind.EXTENSION):
            cls = self.resolver.extended(home)
        is_local = home is not None and home.kind is ScopeKind.FUNCTION
        in_interface = cls is not None and bool(cls.flags & Flag.INTERFACE)
        is_visible = in_interface or not self.conventions.is_hidden(symbol.definition)
        return Declaration(symbol, scope, cls, is_local, is_visible)


def is_listed(symbol: Symbol) -> bool:
    """Whether it has an entry."""
    definition = symbol.definition
    return definition is not None and definition.label != "Variable" and not symbol.is_test


def write_by_group(builder: GraphBuilder, key: str, uses: Iterable[DynamicUse]) -> None:
    groups = defaultdict(list)
    for symbol, reason in (each for each in uses if is_listed(each[0])):
        groups[group_of(symbol.name)].append((symbol.id, reason))
    for group, own in sorted(groups.items()):
        builder.write(f"{key} {group}", sorted(own))


def _listed(file: File) -> list[Symbol]:
    return list(filter(is_listed, file.symbols))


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
