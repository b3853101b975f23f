"""Evidence that code may refer to a symbol with no edge, and the symbols that it matches."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field

from codehop_ingest.graph.dependencies import Observation
from codehop_ingest.resolve import File, Resolver, Scope, Symbol
from codehop_ingest.usage.dynamic_imports import at_computed_path
from codehop_ingest.usage.symbol_index import DynamicUse, SymbolIndex
from codehop_queries.model.implicit import Implicit

USES = ("CALLS", "REFERENCES", "INHERITS")

_HOLE = re.compile(r"%(?:\(\w+\))?[sv]|\$?\{[\w.]*\}")
_HEAD = re.compile(r"(?:^|[.:#])([A-Za-z_]\w+)\0")
_TAIL = re.compile(r"\0(\w{3,})$")


@dataclass
class Affixes:
    """The constant ends of names that are built at run time."""

    prefixes: set[str] = field(default_factory=set)
    suffixes: set[str] = field(default_factory=set)

    def add(self, shape: str) -> None:
        """Take in a string in which a zero stands for each computed part."""
        if "\0" in shape and " " not in shape:
            self.prefixes.update(_HEAD.findall(shape))
            self.suffixes.update(_TAIL.findall(shape))

    def add_constant(self, text: str) -> None:
        """Take in a string that may be a format or a name's end: `do_%s`, `do_`, `_handler`."""
        self.add("\0" * text.startswith("_") + _HOLE.sub("\0", text) + "\0" * text.endswith("_"))

    def update(self, other: Affixes) -> None:
        self.prefixes |= other.prefixes
        self.suffixes |= other.suffixes

    def matching(self, index: SymbolIndex) -> set[str]:
        prefixes, suffixes = tuple(self.prefixes), tuple(self.suffixes)
        return {
            name for name in index.by_name if name.startswith(prefixes) or name.endswith(suffixes)
        }


@dataclass
class Evidence:
    """What one file may name, or all non-test files together, or all tests."""

    words: set[str] = field(default_factory=set)
    """The names in strings."""
    names: set[str] = field(default_factory=set)
    """Unresolved names that may mean anything."""
    unread: set[str] = field(default_factory=set)
    """Names in code that no fact stands for."""
    member_names: set[tuple[Implicit, str]] = field(default_factory=set)
    """Names that can only mean a member of a class."""
    affixes: Affixes = field(default_factory=Affixes)
    member_affixes: Affixes = field(default_factory=Affixes)
    searched_classes: set[Scope] = field(default_factory=set)
    searched_files: set[File] = field(default_factory=set)
    computed_paths: set[tuple[File, str]] = field(default_factory=set)
    imported: set[tuple[File, Symbol]] = field(default_factory=set)
    symbols: set[DynamicUse] = field(default_factory=set)

    def update(self, other: Evidence) -> None:
        for name, own in vars(self).items():
            own.update(getattr(other, name))

    def observations(self, resolver: Resolver, symbols: Set[str]) -> Iterator[Observation]:
        """What counts the same whichever file holds it. `symbols` are the project's names."""
        yield from (("word", word) for word in self.words & symbols)
        yield from (("name", name) for name in self.names & symbols)
        yield from (("unread", name) for name in self.unread & symbols)
        yield from (("member", reason.value, name) for reason, name in self.member_names)
        yield from (("class", resolver.scope_key(cls)) for cls in self.searched_classes)
        yield from (("file", file.facts.path) for file in self.searched_files)
        yield from (("mark", reason.value, symbol.id) for symbol, reason in self.symbols)

    def uses(self, index: SymbolIndex) -> Iterator[DynamicUse]:
        yield from self.symbols
        for file, symbol in self.imported:
            if not _is_used(index, file, symbol):
                yield symbol, Implicit.IMPORTED
        reached = (each for path in self.computed_paths for each in at_computed_path(index, *path))
        for file in {*self.searched_files, *reached}:
            if not file.facts.is_test:
                yield from ((entry.symbol, Implicit.REFLECTION) for entry in index.top_level(file))
                yield from ((symbol, Implicit.REFLECTION) for symbol in index.exported_by(file))
        for entry in index.named(self.words | self.affixes.matching(index)):
            yield entry.symbol, Implicit.STRING
        for entry in index.named(self.names):
            yield entry.symbol, Implicit.UNRESOLVED
        for entry in index.named(self.unread):
            yield entry.symbol, Implicit.UNREAD_CODE
        built = [(Implicit.STRING, name) for name in self.member_affixes.matching(index)]
        written = [(reason, name) for reason, name in self.member_names if name not in self.names]
        for reason, name in (*written, *built):
            yield from ((each.symbol, reason) for each in index.by_name.get(name, ()) if each.cls)
        for entry in index.members_of_any(self.searched_classes):
            yield entry.symbol, Implicit.REFLECTION


def _is_used(index: SymbolIndex, file: File, symbol: Symbol) -> bool:
    """Whether a file does more with a symbol than import it. A user is noted as an observation."""
    builder = index.builder
    for user in (file.symbol, *file.symbols):
        if any((kind, user.id, symbol.id) in builder.edges for kind in USES):
            builder.dependencies.observations["use", file.facts.path, symbol.id] = user.id
            return True
    return False
