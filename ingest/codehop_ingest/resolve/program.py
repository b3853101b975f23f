"""The resolver's model of a project: facts, tied into programs, files, scopes and symbols."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from sys import intern
from typing import Any

from codehop_ingest.expressions import END, Call, Cast, Declared
from codehop_ingest.facts import (
    Binding,
    Definition,
    FileFacts,
    Flag,
    ScopeFacts,
    ScopeKind,
    Wildcard,
)
from codehop_ingest.language import Language, Location
from codehop_ingest.resolve.modules import Heading, LoggedModules

FUNCTIONS = ("Function", "Method")
_LONGEST_ID = 1200

_INCLUDE = re.compile(r"(?m)^ *// include: (\S+)$")
"""A stub's line that stands for the text of a file which several stubs share."""


class Program:
    """The files of one language, with the stubs of its libraries. Each is loaded when needed."""

    def __init__(
        self,
        language: Language,
        headings: Sequence[Heading],
        manifests: Mapping[str, str],
        facts_of: Callable[[str], FileFacts],
    ) -> None:
        self.name, self.rules, self.headings = language.name, language.rules, headings
        self.modules = modules = LoggedModules(language, headings, manifests, facts_of)
        stubs = {path.stem: path for path in sorted(self.rules.stubs.iterdir()) if path.is_file()}

        def load(path: str) -> File:
            return File(self, modules.joined(facts_of(path)), modules.name_of(path))

        def load_stub(stem: str) -> File:
            facts = _stub_facts(language.extract, stubs[stem])
            return File(self, facts, modules.name_of_stub(stem), is_stub=True)

        self.files = _Loaded(dict.fromkeys(each.path for each in headings), load)
        self.stubs = _Loaded(stubs, load_stub)

    def files_of(self, location: Location) -> list[File]:
        if not location.package:
            return [self.files[path] for path in location.files]
        stub = self.stubs.get(location.name.replace("/", ".").replace(":", "."))
        return [stub] if stub else []


class _Loaded(Mapping[str, "File"]):
    def __init__(self, names: Collection[str], load: Callable[[str], File]) -> None:
        self._names, self._load = names, cache(load)

    def __getitem__(self, name: str) -> File:
        if name not in self._names:
            raise KeyError(name)
        return self._load(name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class Symbol:
    """A file, or a definition in one: what an edge can start or end at."""

    __slots__ = ("definition", "file", "id", "is_test", "name", "parent", "path", "scope")

    def __init__(self, file: File, definition: Definition | None) -> None:
        self.file, self.definition = file, definition
        self.parent: Symbol | None = None
        self.scope: Scope | None = None
        """That of a function or a class. Of several signatures, the one that has the code."""
        self.id = file.facts.path
        self.path = ""
        """Its dotted name inside the file."""
        self.name = intern(definition.name) if definition else file.name
        self.is_test = file.facts.is_test

    @property
    def qualified_name(self) -> str:
        return ".".join(filter(None, (self.file.name, self.path)))

    @property
    def signature(self) -> str:
        return self.definition.signature if self.definition else ""

    @property
    def decorators(self) -> Sequence[Call]:
        return self.definition.decorators if self.definition else ()


class Scope:
    """A scope, with the names bound in it."""

    __slots__ = (
        "facts",
        "file",
        "flags",
        "key",
        "kind",
        "name",
        "names",
        "owner",
        "parent",
        "symbol",
        "wildcards",
    )

    def __init__(self, file: File, facts: ScopeFacts, parent: Scope | None) -> None:
        self.file, self.facts, self.parent = file, facts, parent
        self.kind, self.flags = facts.kind, facts.flags
        self.symbol = file.symbols[facts.definition] if facts.definition >= 0 else None
        self.name = self.symbol.name if self.symbol else ""
        if self.symbol and not (self.symbol.scope and facts.flags & Flag.OVERLOAD):
            self.symbol.scope = self
        self.owner: Symbol = self.symbol or (parent.owner if parent else file.symbol)
        """The symbol that its code belongs to."""
        self.names: dict[str, Sequence[Binding]] = {}
        """Each name's bindings, in the order of their positions."""
        self.wildcards: tuple[Wildcard, ...] = ()
        self.key = ""
        """Names it in any process, and after an edit of any other symbol."""

    def position_of(self, binding: Binding) -> int | None:
        """The position of the parameter that a binding is."""
        for position, parameter in enumerate(self.facts.parameters):
            if self.file.facts.bindings[parameter.binding] is binding:
                return position
        return None

    @property
    def is_synthetic(self) -> bool:
        """Whether it is a stub's private helper, which no library really has."""
        return self.file.is_stub and self.name.startswith("_")

    @property
    def is_root_class(self) -> bool:
        return self.file.is_stub and self.name == self.file.rules.root_class


class File:
    """A source file or a stub, with its symbols and scopes. `scopes[0]` is its top level."""

    def __init__(
        self, program: Program, facts: FileFacts, name: str, is_stub: bool = False
    ) -> None:
        self.program, self.facts, self.name, self.is_stub = program, facts, name, is_stub
        self.rules = program.rules
        self.key = file_key(program.name, facts.path, is_stub)
        self.seen: set[Any] = set()
        """The atoms that its expressions have evaluated to. What it resolves to rests on these."""
        self.modules: dict[int, tuple[Any, ...]] = {}
        self.taken: dict[int, str] = {}
        """By the identity of an import: its modules, and the one member that it takes, if any."""
        self.reads: set[str] = set()
        """The keys of the tables that were read for it."""
        self.symbol = Symbol(self, None)
        self.symbols = [Symbol(self, definition) for definition in facts.definitions]
        self._name_symbols()
        self.scopes: list[Scope] = []
        for each in facts.scopes:
            parent = self.scopes[each.parent] if each.parent >= 0 else None
            self.scopes.append(Scope(self, each, parent))
        self.by_key = self._key_scopes()
        named: dict[tuple[int, str], list[Binding]] = {}
        for binding in sorted(facts.bindings, key=lambda binding: binding.at):
            # Decoding gives each binding its own copies of these.
            binding.name = intern(binding.name)
            binding.end = END if binding.end == END else binding.end
            binding.resumes = END if binding.resumes == END else binding.resumes
            binding.loop = END if binding.loop == END else binding.loop
            named.setdefault((binding.scope, binding.name), []).append(binding)
        for (place, text), bindings in named.items():
            self.scopes[place].names[text] = tuple(bindings)
        for wildcard in facts.wildcards:
            self.scopes[wildcard.scope].wildcards += (wildcard,)

    @cached_property
    def inner_names(self) -> set[str] | None:
        """The names that the file's inner scopes bind; None if they may bring in others too."""
        inner = self.scopes[1:]
        is_open = self.rules.implicit_receiver or any(scope.wildcards for scope in inner)
        return None if is_open else {name for scope in inner for name in scope.names}

    def declared_by(self, binding: Binding) -> Scope | None:
        """The function or class that a binding gives a name to."""
        value = binding.value
        while type(value) is Cast and value.hint:
            value = value.value
        return self.scopes[value.scope] if type(value) is Declared else None

    def symbol_of(self, binding: Binding) -> Symbol | None:
        if binding.definition >= 0:
            return self.symbols[binding.definition]
        scope = self.declared_by(binding)
        return scope.symbol if scope else None

    def scopes_of(self, kind: ScopeKind) -> list[Scope]:
        return [scope for scope in self.scopes if scope.kind is kind]

    def _key_scopes(self) -> dict[str, Scope]:
        """By the file, the symbol that owns it, and its number among that one's of its kind."""
        taken, skip, by_key = dict[str, int](), len(self.facts.path), {}
        for scope in self.scopes:
            plain = f"{self.key}\0{scope.owner.id[skip:]}\0{scope.kind:d}"
            number = taken[plain] = taken.get(plain, 0) + 1
            scope.key = f"{plain}.{number}"
            by_key[scope.key] = scope
        return by_key

    def _name_symbols(self) -> None:
        ids = symbol_ids(self.facts)
        for symbol, definition, id in zip(self.symbols, self.facts.definitions, ids, strict=True):
            parent = self.symbols[definition.parent] if definition.parent >= 0 else self.symbol
            symbol.id, symbol.parent = id, parent
            definition.name, definition.label = symbol.name, intern(definition.label)
            symbol.is_test = definition.is_test or parent.is_test
            names = (parent.path, definition.qualifier, definition.name)
            symbol.path = shortened(".".join(filter(None, names)))


def file_key(language: str, path: str, is_stub: bool = False) -> str:
    return f"{language} {'stub' * is_stub} {path}"


def member_key(scope: str, name: str) -> str:
    return f"{scope}\0{name}"


def members_key(scope: Scope | str) -> str:
    """What a task reads if it depends on which members a class has, and how they are written."""
    return f"members {scope if isinstance(scope, str) else scope.key}"


def top_key(language: str, path: str) -> str:
    """The key of a file's top scope."""
    return f"{file_key(language, path)}\0\0{ScopeKind.MODULE:d}.1"


def outermost_function(symbol: Symbol | None) -> Symbol | None:
    found = None
    while symbol is not None and symbol.definition is not None:
        found = symbol if symbol.definition.label in FUNCTIONS else found
        symbol = symbol.parent
    return found


def symbol_ids(facts: FileFacts) -> list[str]:
    """Each definition's id. A name that is taken gets a number, counting down the file."""
    taken: Counter[str] = Counter()
    ids: list[str] = []
    for definition in facts.definitions:
        around = f"{ids[definition.parent]}." if definition.parent >= 0 else f"{facts.path}::"
        own = ".".join(filter(None, (definition.qualifier, definition.name)))
        plain = shortened(f"{around}{own}{definition.overload}")
        taken[plain] += 1
        ids.append(plain if taken[plain] == 1 else f"{plain}#{taken[plain]}")
    return ids


def shortened(name: str) -> str:
    """A name cut in the middle, if it is too long for the database to index."""
    half = _LONGEST_ID // 2
    return name if len(name) <= _LONGEST_ID else f"{name[: half - 1]}…{name[-half:]}"


@cache
def _stub_facts(extract: Callable[[str, bytes], FileFacts], path: Path) -> FileFacts:
    text = _INCLUDE.sub(
        lambda it: (path.parent / it[1]).read_text("utf-8"), path.read_text("utf-8")
    )
    return extract(path.name, text.encode())
