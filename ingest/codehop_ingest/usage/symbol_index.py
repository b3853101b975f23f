"""An index of one language's functions and types in non-test code, by name, class and file.

It is made from a row of each file, so that an update loads no file for it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from msgspec import Struct

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import Program
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.words import file_word, lower_first
from codehop_queries.model.implicit import Implicit


class Entry(Struct, array_like=True, eq=False, gc=False):
    """A symbol, with no position. `scope`, and the `cls` that it is a member of, are keys."""

    id: str
    name: str
    label: str
    signature: str
    qualifier: str
    declarations: tuple[str, ...]
    scope: str
    flags: int
    cls: str
    is_local: bool
    is_visible: bool
    may_override: bool
    """It could take the place of a member that external code knows."""
    hides: bool
    """It has the name of an inherited member, which it is not known to override."""
    is_marked: bool
    """It has a decorator that may register it."""


class ListedClass(Struct, array_like=True, gc=False):
    lineage: list[str]
    """Its own key, and then those of its ancestors in the project."""
    is_open: bool
    """External code may know its members."""
    used: list[str | None]
    """For each external base, the pattern of the members that it uses; None if that is unknown."""


class Listing(Struct, array_like=True, eq=False):
    """A file's row. Symbols are named by their ids, and may be another file's."""

    path: str
    name: str
    package: str
    includes: tuple[str, ...]
    lists_exports: bool
    entries: list[Entry]
    classes: list[ListedClass]
    uses: list[tuple[str, Implicit]]
    declared_api: list[str]
    exported: list[str]
    default_export: list[str]
    passed_on: list[str]
    """The paths of the files whose exports are its own too."""
    exposed: dict[str, list[str]]
    """By a scope's key, those of the scopes that its users can reach through it."""


EntryUse = tuple[Entry, Implicit]


class SymbolIndex:
    """`reasons` has the evidence of use so far, and `explained` the entries that have enough."""

    def __init__(self, builder: GraphBuilder, program: Program, conventions: Conventions) -> None:
        self.builder, self.program, self.conventions = builder, program, conventions
        self.files = builder.read(f"listings {program.name}", Listing)
        self.by_path = {file.path: file for file in self.files}
        self.classes = [cls for file in self.files for cls in file.classes]
        self.entries: list[Entry] = [entry for file in self.files for entry in file.entries]
        self.by_id = {entry.id: entry for entry in self.entries}
        self.by_scope = {entry.scope: entry for entry in self.entries if entry.scope}
        self.reasons: dict[Entry, set[Implicit]] = defaultdict(set)
        self.explained: set[Entry] = set()
        self.by_name: dict[str, list[Entry]] = defaultdict(list)
        self._members: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if not entry.is_local:
                self.by_name[entry.name].append(entry)
            if entry.cls:
                self._members[entry.cls].append(entry)

    @cached_property
    def declared_api(self) -> list[str]:
        """The ids that the conventions' function of that name gave for all files."""
        return [each for file in self.files for each in file.declared_api]

    @cached_property
    def never_imported(self) -> list[Listing]:
        """The files that no other non-test file imports."""
        imported = self.builder.among("IMPORTS", self.by_path)
        return [file for file in self.files if file.path not in imported]

    @cached_property
    def by_word(self) -> dict[str, list[Entry]]:
        """The symbols that a word in a string or a template may mean, other than by their names.

        A script's path means its default export, or all its exports if no code imports it.
        Whoever loads a class by its dotted path may call its methods, with no base to declare them.
        """
        found: dict[str, list[Entry]] = defaultdict(list)
        for name, entries in self.by_name.items():
            if match := self.conventions.short_names.fullmatch(name):
                for short in filter(None, match.groups()):
                    for word in {short, lower_first(short)}:
                        found[word] += entries
        for cls in self.classes if self.conventions.loaders else ():
            if entry := self.by_scope.get(cls.lineage[0]):
                members = [each for key in cls.lineage for each in self.members(key)]
                found[f".{entry.name}"] += [each for each in members if each.is_visible]
        if self.conventions.imports_paths:
            alone = set(self.never_imported)
            for file in self.files:
                meant = self.exported_by([file]) if file in alone else self.of(file.default_export)
                found[file_word(file.path)] += meant
        return found

    def of(self, ids: Iterable[str]) -> Iterator[Entry]:
        """A variable has none, nor has a test."""
        return filter(None, map(self.by_id.get, ids))

    def named_by_words(self, words: Collection[str]) -> Iterator[Entry]:
        """The symbols that some words of a string or a template may mean."""
        yield from self.named(words)
        for word in self.by_word.keys() & words:
            yield from self.by_word[word]

    def named(self, names: Collection[str]) -> Iterator[Entry]:
        return (entry for name in self.by_name.keys() & names for entry in self.by_name[name])

    def members(self, cls: str) -> list[Entry]:
        """What a class itself declares."""
        return self._members.get(cls, [])

    def members_of_any(self, classes: set[str]) -> Iterator[Entry]:
        """The members that an object of one of some classes, by their keys, or of a subclass in
        non-test code may have."""
        below = (each.lineage for each in self.classes if not classes.isdisjoint(each.lineage))
        above = self.builder.resolver.ancestor_keys(classes).union(*below)
        for cls in above.intersection(each.lineage[0] for each in self.classes):
            yield from self.members(cls)

    def visible_top_level(self, files: Iterable[Listing]) -> Iterator[Entry]:
        return (each for file in files for each in top_level(file) if each.is_visible)

    def roles_in(self, files: Iterable[Listing]) -> set[str]:
        """All those that the frameworks pass gave to some files and their symbols."""
        rows = (self.builder.read(f"roles {each.path}", dict[str, list[str]]) for each in files)
        return {role for own in rows for row in own for roles in row.values() for role in roles}

    def exported_ids(self, files: Iterable[Listing]) -> Iterator[str]:
        pending = list(files)
        seen = set(pending)
        for file in pending:
            yield from file.exported
            fresh = set(filter(None, map(self.by_path.get, file.passed_on))) - seen
            seen |= fresh
            pending += fresh

    def exported_by(self, files: Iterable[Listing]) -> Iterator[Entry]:
        return self.of(self.exported_ids(files))


def top_level(file: Listing) -> list[Entry]:
    """What a file defines outside any class or function."""
    return [entry for entry in file.entries if not entry.cls and not entry.is_local]
