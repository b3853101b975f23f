"""Gives an expression its qualified names, such as `flask.Flask`, to match with declared ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from posixpath import dirname
from typing import Generic, TypeVar

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.resolve import (
    Class,
    External,
    File,
    Function,
    Instance,
    Module,
    Resolver,
    Scope,
    Symbol,
    Values,
    bindings_in,
)

Entry = TypeVar("Entry")

ANCESTRY_ENDS = 100
"""Of a longer ancestry, so many of the nearest names are kept, and of the farthest."""


class NameTable(Generic[Entry]):
    """Entries by dotted name. `a.C` is also found as `a.b.C`, where `a` really defines it."""

    def __init__(self, entries: Iterable[tuple[str, Entry]]) -> None:
        self.by_last_name: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
        for dotted, entry in entries:
            package, _, last = dotted.rpartition(".")
            self.by_last_name[last].append((package, entry))

    @staticmethod
    @cache
    def of(*names: str) -> NameTable[bool]:
        return NameTable((name, True) for name in names)

    def all(self, names: Iterable[str]) -> Iterator[Entry]:
        for name in names:
            module, _, last = name.rpartition(".")
            for package, entry in self.by_last_name.get(last, ()):
                if lies_in(module, package):
                    yield entry

    def first(self, names: Iterable[str]) -> Entry | None:
        return next(self.all(names), None)


def last_part(dotted: str) -> str:
    return dotted.rpartition(".")[2]


def lies_in(module: str, package: str) -> bool:
    return module.startswith(package) and module[len(package) :][:1] in ("", ".", "/")


class DottedNames:
    def __init__(self, resolver: Resolver, packages: Mapping[str, str]) -> None:
        self._resolver = resolver
        self._ancestries: dict[Scope, list[str]] = {}
        self._imported_whole = cache(self._packages_imported_whole)
        self.module_of = cache(lambda file: _module_name(file, packages))
        """The name under which other projects would import a file."""

    def of(self, file: File, expression: e.Expression) -> list[str]:
        """What an expression names or is an instance of, and then the ancestors of that."""
        while type(expression) is e.Apply:
            expression = expression.base
        names = self.of_values(self._resolver.type_of(file, expression))
        if isinstance(expression, e.Name | e.Member):
            slots = bindings_in(self._resolver.lookup(file, expression))
            symbols = (slot.home.file.symbol_of(slot.binding) for slot in slots)
            names += [self.of_symbol(symbol) for symbol in symbols if symbol]
            if not slots and type(expression) is e.Name:
                names += self._by_wildcards(file, expression)
        return names

    def of_symbol(self, symbol: Symbol) -> str:
        file = symbol.file
        return f"{file.name if file.is_stub else self.module_of(file)}.{symbol.path}"

    def of_values(self, values: Values) -> list[str]:
        names = []
        for atom in values:
            if isinstance(atom, Instance | Class):
                names += self.ancestry(atom.cls)
            elif type(atom) is External:
                names.append(_plain(atom.name))
            elif type(atom) is Module:
                names.append(atom.location.name)
            elif type(atom) is Function and atom.scope.symbol:
                names.append(self.of_symbol(atom.scope.symbol))
        return names

    def ancestry(self, cls: Scope) -> list[str]:
        """The names of a class and of its ancestors, external ones too."""
        if cls not in self._ancestries:
            self._resolver.keys.add(cls.key)
            names = self._ancestries[cls] = [self.of_symbol(cls.symbol)] if cls.symbol else []
            for base in cls.facts.bases if cls.kind is ScopeKind.CLASS else ():
                names += self.of(cls.file, base)
            names += self.of_values(self._resolver.bases(cls))
            names[:] = dict.fromkeys(names)
            del names[ANCESTRY_ENDS:-ANCESTRY_ENDS]
        return self._ancestries[cls]

    def decorators(self, symbol: Symbol) -> list[str]:
        """The names of a symbol's decorators, and of those on the project's own annotations."""
        names: list[str] = []
        pending, seen = [symbol], {symbol}
        while pending:
            each = pending.pop()
            for decorator in each.decorators:
                head = e.head_of(decorator)
                names += self.of(each.file, head)
                if decorator.kind is e.CallKind.SILENT:
                    values = self._resolver.type_of(each.file, head)
                    own = [a.cls.symbol for a in values if type(a) is Class and a.cls.symbol]
                    pending += [annotation for annotation in own if annotation not in seen]
                    seen.update(own)
        return names

    def _by_wildcards(self, file: File, name: e.Name) -> list[str]:
        """Any of the external packages that a file imports whole may provide an unbound name."""
        if any(each.space & name.space for each in file.scopes[0].names.get(name.name, ())):
            return []
        return [f"{package}.{name.name}" for package in self._imported_whole(file)]

    def _packages_imported_whole(self, file: File) -> list[str]:
        """With the external ones that those pass on, as Rust's `#[macro_use] extern crate` does."""
        sources = self._wildcard_sources(file)
        files = (
            f for it in sources if type(it) is Module for f in it.program.files_of(it.location)
        )
        further = (it for f in files if not f.is_stub for it in self._wildcard_sources(f))
        return self.of_values((*sources, *filter(_is_external, further)))

    def _wildcard_sources(self, file: File) -> Values:
        wildcards = file.scopes[0].wildcards
        self._resolver.keys.add(file.scopes[0].key)
        return tuple(it for each in wildcards for it in self._resolver.type_of(file, each.source))


def _is_external(source: object) -> bool:
    return type(source) is External or (type(source) is Module and bool(source.location.package))


def _module_name(file: File, packages: Mapping[str, str]) -> str:
    folder = nearest_folder(file.facts.path, packages)
    if folder is None or not packages[folder]:
        return file.name
    return f"{packages[folder]}/{dirname(file.facts.path)[len(folder) :].strip('/')}".rstrip("/")


def _plain(external: str) -> str:
    """An external name without the calls and default exports on the way to it."""
    return external.replace("()", "").replace(".default.", ".").removesuffix(".default")
