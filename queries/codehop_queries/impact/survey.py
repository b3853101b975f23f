"""What the rules know of a project as a whole, such as which code loads modules by name.

An edit anywhere can change such a list, and with it the transitions of items that it did not touch.
So each reading of one is noted, and the stored states keep the list's digest with its readers.
"""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Container
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

import msgspec

from codehop_queries.impact.tables import CLIENT, CONTAINER, LAUNCHER, LOADER, MIGRATOR, ON_LOADED
from codehop_queries.model.runtime import Item, RuntimeModel
from codehop_queries.model.schema import ANY_ROUTE

if TYPE_CHECKING:
    from codehop_queries.impact.outline import Outline

T = TypeVar("T")

_PASTE = "##"
_PLACES = ("key", "line", "first_line", "end_line", "main_line")
_ATTACHED = ("project", "runtime", "parent", "children")

shape_of = attrgetter(*(e for e in Item.__struct_fields__ if e not in (*_PLACES, *_ATTACHED)))
"""The fields of an item that stay the same when lines move."""


class Site(NamedTuple):
    """Some lines of an item. What they belong to depends on the rest of its file."""

    item: Item
    lines: tuple[int, ...]


class _Noted(Generic[T]):
    """A cached property of `Survey` that adds its name to `read` each time that it is read."""

    def __init__(self, compute: Callable[[Survey], T]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, survey: Survey, owner: type) -> T:
        survey.read.add(self._name)
        kept: dict[str, T] = vars(survey)["_kept"]
        if self._name not in kept:
            kept[self._name] = self._compute(survey)
        return kept[self._name]


class Survey:
    """A list that is not `_Noted` may be asked only about the item at hand: `stale` follows those
    by name or by file."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._kept: dict[str, object] = {}
        self.read: set[str] = set()

    def digest(self, name: str, changed_files: Container[str] = ()) -> bytes:
        """Differs whenever the rules may make something else of a noted list."""
        encoded = _encoded(getattr(self, name), changed_files)
        self.read.clear()
        return hashlib.blake2b(encoded, digest_size=12).digest()

    @cached_property
    def names(self) -> set[str]:
        """The last names of the public things that the project calls in its libraries."""
        return set().union(*(names for _, names in self._outline.tables["names"]))

    @cached_property
    def on_loaded(self) -> dict[str, list[Item]]:
        """By a name, those who call it on a module that they load by a computed name."""
        found = defaultdict(list)
        for _, pattern, name, key in self._outline.tables["calls"]:
            if pattern == ON_LOADED:
                found[name].append(self._outline.by_key[key])
        return found

    @cached_property
    def fixture_files(self) -> set[str]:
        return {file.id for file in self._importers(lambda each: each.testing.fixture_packages)}

    @_Noted
    def loaders(self) -> set[Item]:
        return self._callers(LOADER)

    @_Noted
    def clients(self) -> set[Item]:
        return self._callers(CLIENT)

    @_Noted
    def launchers(self) -> set[Item]:
        """The functions that start a program, which may be the project's."""
        return self._callers(LAUNCHER)

    @_Noted
    def migrators(self) -> set[Item]:
        return self._callers(MIGRATOR)

    @_Noted
    def containers(self) -> list[Item]:
        return [each for each in self._callers(CONTAINER) if each.is_test]

    @_Noted
    def folder_loaders(self) -> list[Item]:
        """The files that import a package which loads folders, and their functions."""
        files = self._importers(lambda each: each.folder_loaders)
        return [*files, *(e for file in files for e in file.children if e.is_function and e.key)]

    @_Noted
    def browsers(self) -> list[Item]:
        """The test files that import a browser's driver."""
        return [file for file in self._importers(lambda each: each.browser_drivers) if file.is_test]

    @_Noted
    def senders(self) -> dict[Item, str]:
        """The test code that sends requests, each with its property `requests`."""
        return {self._outline.by_key[key]: to for _, key, to in self._outline.tables["senders"]}

    @_Noted
    def to_any_route(self) -> list[Item]:
        return [each for each, reach in self.senders.items() if reach == ANY_ROUTE]

    @_Noted
    def requesting(self) -> set[str]:
        """The languages in which tests are seen to send requests."""
        runtimes = {id(each.runtime) for each in self.senders}
        return {name for name, each in self._outline.runtimes.items() if id(each) in runtimes}

    @_Noted
    def test_files(self) -> set[Item]:
        return {self._outline.files[each.file] for each in self._outline.suite.runs}

    @_Noted
    def types(self) -> list[Item]:
        return [each for each in self._outline.by_id.values() if each.is_type]

    @_Noted
    def specializable(self) -> dict[str, list[Item]]:
        """By name, the symbols that may have specializations."""
        found = defaultdict(list)
        for item in self._outline.by_id.values():
            if item.runtime.has_specializations:
                found[item.name].append(item)
        return found

    @_Noted
    def pasted_names(self) -> list[re.Pattern[str]]:
        """Patterns for the names that macros can build."""
        return list(self.pastes)

    @_Noted
    def pastes(self) -> dict[re.Pattern[str], list[Site]]:
        """The macros, by each of `pasted_names`."""
        found = defaultdict(list)
        for _, name, key, lines in sorted(self._outline.tables["pastes"]):
            pattern = re.compile(".*".join(map(re.escape, name.split(_PASTE))))
            found[pattern].append(Site(self._outline.by_key[key], tuple(lines)))
        return found

    @_Noted
    def includes(self) -> list[tuple[list[str], Site]]:
        """Where a file that is not read is included, after the paths of the files in sight."""
        found = []
        for _, key, lines, headers in sorted(self._outline.tables["includes"]):
            file = self._outline.by_key[key]
            for line in lines:
                around = (
                    each for each in file.within() if each.first_line <= line <= each.end_line
                )
                found.append(([file.id, *headers], Site([file, *around][-1], (line,))))
        return found

    def _importers(self, packages: Callable[[RuntimeModel], Container[str]]) -> set[Item]:
        """The files that import one of some packages of their language."""
        rows = ((self._outline.files[path], of) for path, of in self._outline.tables["importers"])
        return {file for file, package in rows if package in packages(file.runtime)}

    def _callers(self, pattern: int) -> set[Item]:
        """Of the library functions that a `RuntimeModel` lists."""
        rows = self._outline.tables["calls"]
        return {self._outline.by_key[key] for _, each, _, key in rows if each == pattern}


def _encoded(value: object, changed_files: Container[str]) -> bytes:
    """Whatever the order of its parts."""
    if isinstance(value, Item):
        return msgspec.msgpack.encode((shape_of(value), value.parent and value.parent.id))
    if isinstance(value, Site):
        value = value.item, repr(value.lines), value.item.file in changed_files
    if isinstance(value, dict | set | list | tuple):
        parts = value.items() if isinstance(value, dict) else value
        return msgspec.msgpack.encode(sorted(_encoded(each, changed_files) for each in parts))
    return msgspec.msgpack.encode(value.pattern if isinstance(value, re.Pattern) else value)
