"""Evidence that code may refer to a symbol with no edge: one file's, and that of many joined."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Scope, Symbol
from codehop_ingest.usage.dynamic_imports import at_computed_path, plugins_in
from codehop_ingest.usage.file_symbols import DynamicUse, write_by_group
from codehop_ingest.usage.project_index import ProjectIndex, of_files
from codehop_ingest.usage.rows import Listing, Tag, side_of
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

    def ends(self) -> Ends:
        return Ends(tuple(sorted(self.prefixes)), tuple(sorted(self.suffixes)))


class Ends(NamedTuple):
    """`Affixes`, as they are stored."""

    prefixes: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()

    def matching(self, names: Iterable[str]) -> set[str]:
        return {it for it in names if it.startswith(self.prefixes) or it.endswith(self.suffixes)}


class Searches(NamedTuple):
    """What some code may find by computed names. `searched` are tags."""

    affixes: Ends
    member_affixes: Ends
    searched: list[int]


class _Row(Struct, omit_defaults=True):
    """A file's evidence, less the names, which are postings. Few files have any."""

    affixes: Ends = Ends()
    member_affixes: Ends = Ends()
    searched_classes: list[str] = []
    escaping: list[str] = []
    searched_files: list[str] = []
    computed_paths: list[str] = []
    plugin_folders: list[str] = []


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
        path, side = file.facts.path, side_of(file.program, file.facts.is_test)
        for kind, names in (("word", self.words), ("name", self.names), ("unread", self.unread)):
            builder.post(f"{side} {kind}", names)
        for reason, name in self.member_names:
            builder.post(f"{side} member {reason.value}", [name])
        edges = builder.part(path).edges if self.imported else ()
        used = {target for kind, _, target in edges if kind in USES}
        unused = {(each, Implicit.IMPORTED) for each in self.imported if each.id not in used}
        write_by_group(builder, f"named_by {side}", self.symbols | unused)
        row = _Row(
            self.affixes.ends(),
            self.member_affixes.ends(),
            sorted(each.key for each in self.searched_classes),
            sorted(each.key for each in self.escaping),
            sorted(each.facts.path for each in self.searched_files if not each.is_stub),
            sorted(self.computed_paths),
            sorted(self.plugin_folders),
        )
        if row != _Row():
            builder.write(f"evidence {side}", (path, row))


class ProjectEvidence:
    """That of all a language's tests, or of all its other files."""

    def __init__(self, index: ProjectIndex, is_test: bool) -> None:
        key = f"evidence {side_of(index.program, is_test)}"
        self._index, self._rows = index, dict(index.builder.read(key, tuple[str, _Row]))

    def escaping_members(self) -> Iterator[int]:
        """The visible ones. Where an interface must be declared, the bases tell instead."""
        classes = {each for row in self._rows.values() for each in row.escaping}
        return map(Tag.VISIBLE_MEMBER.of, self._index.classes_among(classes))

    def searches(self) -> Searches:
        index, rows, files = self._index, self._rows.values(), self._searched_files()
        classes = index.classes_among({each for row in rows for each in row.searched_classes})
        tags = [*of_files(Tag.TOP_LEVEL, files), *of_files(Tag.EXPORTED, files)]
        return Searches(
            _joined([row.affixes for row in rows]),
            _joined([row.member_affixes for row in rows]),
            index.covered([*tags, *map(Tag.MEMBER.of, classes)]),
        )

    def _searched_files(self) -> set[Listing]:
        index, found = self._index, set[Listing]()
        for path, row in self._rows.items():
            found.update(filter(None, map(index.by_path.get, row.searched_files)))
            found.update(plugins_in(index, path, row.plugin_folders))
            for shape in row.computed_paths:
                found.update(at_computed_path(index, path, shape))
        return found


def _joined(ends: list[Ends]) -> Ends:
    prefixes = {it for each in ends for it in each.prefixes}
    return Affixes(prefixes, {it for each in ends for it in each.suffixes}).ends()
