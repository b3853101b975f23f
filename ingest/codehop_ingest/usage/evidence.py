"""Evidence that code may refer to a symbol with no edge, and the symbols that it matches."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Program, Scope, Symbol
from codehop_ingest.usage.dynamic_imports import at_computed_path, plugins_in
from codehop_ingest.usage.file_symbols import DynamicUse
from codehop_ingest.usage.symbol_index import Entry, EntryUse, Listing, SymbolIndex, top_level
from codehop_queries.model.implicit import Implicit

USES = ("CALLS", "REFERENCES", "INHERITS")

_CERTAIN = (Implicit.CALLBACK, Implicit.REGISTERED)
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

    def matching(self, names: Iterable[str]) -> set[str]:
        prefixes, suffixes = tuple(self.prefixes), tuple(self.suffixes)
        return {name for name in names if name.startswith(prefixes) or name.endswith(suffixes)}


class _Row(Struct, omit_defaults=True):
    """A file's evidence, less the names, which are postings. Few files have any."""

    affixes: tuple[list[str], list[str], list[str], list[str]] = ([], [], [], [])
    searched_classes: list[str] = []
    escaping: list[str] = []
    searched_files: list[str] = []
    computed_paths: list[str] = []
    plugin_folders: list[str] = []
    symbols: list[tuple[str, Implicit]] = []


@dataclass
class Evidence:
    """What one file may name."""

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
    escaping: set[Scope] = field(default_factory=set)
    """The classes whose objects are passed to external code, which may call any method."""
    searched_files: set[File] = field(default_factory=set)
    computed_paths: set[str] = field(default_factory=set)
    plugin_folders: set[str] = field(default_factory=set)
    imported: set[Symbol] = field(default_factory=set)
    symbols: set[DynamicUse] = field(default_factory=set)

    def write(self, builder: GraphBuilder, file: File) -> None:
        path, side = file.facts.path, _side(file.program, file.facts.is_test)
        for kind, names in (("word", self.words), ("name", self.names), ("unread", self.unread)):
            builder.post(f"{side} {kind}", names)
        for reason, name in self.member_names:
            builder.post(f"{side} member {reason.value}", [name])
        edges = builder.part(path).edges if self.imported else ()
        used = {target for kind, _, target in edges if kind in USES}
        unused = {(each, Implicit.IMPORTED) for each in self.imported if each.id not in used}
        own, members = self.affixes, self.member_affixes
        row = _Row(
            (
                sorted(own.prefixes),
                sorted(own.suffixes),
                sorted(members.prefixes),
                sorted(members.suffixes),
            ),
            sorted(each.key for each in self.searched_classes),
            sorted(each.key for each in self.escaping),
            sorted(each.facts.path for each in self.searched_files if not each.is_stub),
            sorted(self.computed_paths),
            sorted(self.plugin_folders),
            sorted((it.id, why) for it, why in self.symbols | unused if not it.is_test),
        )
        if row != _Row():
            builder.write(f"evidence {side}", (path, row))


class ProjectEvidence:
    """That of all a language's tests, or of all its other files. `names` are those of interest."""

    def __init__(self, index: SymbolIndex, names: set[str], is_test: bool) -> None:
        self._index, self._builder, self._side = index, index.builder, _side(index.program, is_test)
        self._rows = dict(self._builder.read(f"evidence {self._side}", tuple[str, _Row]))
        self._is_test = is_test
        self.words = self._builder.among(f"{self._side} word", names)

    def escaping_members(self) -> Iterator[EntryUse]:
        """Their visible members. Where an interface must be declared, the bases tell instead."""
        for entry in self._members(it for row in self._rows.values() for it in row.escaping):
            if entry.is_visible:
                yield entry, Implicit.OUTSIDE_OVERRIDE

    def uses(self) -> list[EntryUse]:
        """A name that is merely unresolved says nothing new of a symbol that has a reason."""
        index, rows = self._index, self._rows.values()
        unmarked = {each.name for each in index.entries if each not in index.explained}
        sought = unmarked if self._is_test else index.by_name  # Tests add to no other reason.
        named = ((index.by_id.get(symbol), why) for row in rows for symbol, why in row.symbols)
        uses = [(it, why) for it, why in named if it and (it.name in unmarked or why in _CERTAIN)]
        files = self._searched_files()
        uses += ((entry, Implicit.REFLECTION) for file in files for entry in top_level(file))
        uses += ((entry, Implicit.REFLECTION) for entry in index.exported_by(files))
        unresolved = self._builder.among(f"{self._side} name", unmarked)
        for reason, names in (
            (Implicit.STRING, self.words | self._affixes(0).matching(sought)),
            (Implicit.UNRESOLVED, unresolved),
            (Implicit.UNREAD_CODE, self._builder.among(f"{self._side} unread", sought)),
        ):
            uses += ((entry, reason) for entry in index.named(names))
        of_members = {Implicit.STRING: self._affixes(2).matching(sought)}
        for reason in (Implicit.UNRESOLVED, Implicit.SAME_NAME):
            kind = f"{self._side} member {reason.value}"
            of_members[reason] = self._builder.among(kind, unmarked - unresolved)
        for reason, names in of_members.items():
            uses += ((entry, reason) for entry in index.named(names) if entry.cls)
        searched = self._members(it for row in rows for it in row.searched_classes)
        return uses + [(entry, Implicit.REFLECTION) for entry in searched]

    def _affixes(self, start: int) -> Affixes:
        own = [row.affixes[start : start + 2] for row in self._rows.values()]
        return Affixes(
            {it for each in own for it in each[0]}, {it for each in own for it in each[1]}
        )

    def _members(self, classes: Iterable[str]) -> Iterator[Entry]:
        return self._index.members_of_any(set(classes))

    def _searched_files(self) -> set[Listing]:
        index, found = self._index, set[Listing]()
        for path, row in self._rows.items():
            found.update(filter(None, map(index.by_path.get, row.searched_files)))
            found.update(plugins_in(index, path, row.plugin_folders))
            for shape in row.computed_paths:
                found.update(at_computed_path(index, path, shape))
        return found


def _side(program: Program, is_test: bool) -> str:
    return f"{program.name} {'tests' if is_test else 'code'}"
