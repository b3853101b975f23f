"""A project in memory: its files, symbols, routes and tests, and what inherits what."""

from __future__ import annotations

import posixpath
import threading
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from codehop_queries.db.database import Row
from codehop_queries.db.view import View
from codehop_queries.model.components import reachable
from codehop_queries.model.runtime import Item, Runtimes

_MOST_CACHED = 4


class Outline:
    """The structure of one version of a project. Questions share one, so add only to a copy."""

    def __init__(self, project: str, found: Row, runtimes: Runtimes) -> None:
        """`found` is the row of the statement `impact/outline`."""
        self.project, self._found, self.runtimes = project, found, runtimes
        rows = sorted(found["nodes"], key=lambda row: row[1])
        self.by_id = {row[1]: Item(*row[:-1]) for row in rows}
        self.by_key = {item.key: item for item in self.by_id.values()}
        for row in rows:
            self._attach(self.by_id[row[1]], row[-1])
        self.files = {item.id: item for item in self.by_id.values() if item.kind == "file"}
        self._paths = sorted(self.files)
        self.declared: dict[str, list[Item]] = defaultdict(list)
        """By the id of a prototype, the symbols that it declares."""
        for item in self.by_id.values():
            for prototype in item.declarations:
                self.declared[prototype].append(item)
        self.routes = [item for item in self.by_id.values() if item.kind == "route"]
        self._bases: dict[Item, list[Item]] = defaultdict(list)
        self._subtypes: dict[Item, list[Item]] = defaultdict(list)
        for subtype, bases in sorted(found["bases"]):
            for base in sorted(bases):
                self._bases[self.by_id[subtype]].append(self.by_id[base])
                self._subtypes[self.by_id[base]].append(self.by_id[subtype])

    def copy(self) -> Outline:
        """The stored structure again, with items of its own."""
        return Outline(self.project, self._found, self.runtimes)

    def add(self, item: Item, parent: str | None) -> None:
        """Take in an item that the graph lacks."""
        self.by_id[item.id] = item
        if item.kind == "file":
            self.files[item.id] = item
            insort(self._paths, item.id)
        self._attach(item, parent)

    @cached_property
    def suite(self) -> Suite:
        """Its tests. Read this only after the last `add`."""
        return Suite(self)

    def with_supertypes(self, cls: Item) -> list[Item]:
        """A type and its supertypes, nearest first."""
        return reachable([cls], lambda each: self._bases.get(each, ()))

    def related_types(self, cls: Item) -> set[Item]:
        """The types that share a subtype with it, so that one object may be of both."""
        subtypes = reachable([cls], lambda each: self._subtypes.get(each, ()))
        return {each for subtype in subtypes for each in self.with_supertypes(subtype)}

    def hidden_by(self, member: Item) -> list[Item]:
        """The members of its type's supertypes that have its name."""
        supertypes = self.with_supertypes(member.owner)[1:] if member.owner else []
        members = (each for cls in supertypes for each in cls.children)
        return [each for each in members if each.name == member.name and each.key]

    def loaded_with(self, file: Item) -> list[Item]:
        """The files that load this one without importing it."""
        (folder, name), runtime = posixpath.split(file.id), file.runtime
        if name in runtime.package_files:
            return self._files_under(folder)
        if name in runtime.testing.config_files:
            return [each for each in self._files_under(folder) if each.is_test]
        files = self._files_under(folder) if runtime.loads_whole_folders else []
        return [each for each in files if posixpath.dirname(each.id) == folder]

    def _files_under(self, folder: str) -> list[Item]:
        """The files in a folder and below it. The root is the empty string."""
        prefix = f"{folder}/" if folder else ""
        start = bisect_left(self._paths, prefix)
        stop = bisect_left(self._paths, True, start, key=lambda path: not path.startswith(prefix))
        return [self.files[path] for path in self._paths[start:stop]]

    def _attach(self, item: Item, parent: str | None) -> None:
        item.project, item.parent = self.project, self.by_id.get(parent or "")
        item.runtime = self.runtimes.get(item.language or "", item.runtime)
        if item.parent:
            item.parent.children.append(item)


class Suite:
    """A project's tests. An inherited test method runs once in each class, as a copy: a run."""

    def __init__(self, outline: Outline) -> None:
        self._runs_of: dict[Item, list[Item]] = defaultdict(list)
        self._inherited: dict[Item, list[Item]] = defaultdict(list)
        self._origins: dict[Item, Item] = {}
        for cls in outline.by_id.values():
            if cls.is_type and "test" in cls.roles:
                self._inherit(cls, outline.with_supertypes(cls)[1:])
        cases = (item for item in outline.by_id.values() if item.is_case)
        self.runs = [*(each for each in cases if each.runtime.testing.is_run(each)), *self._origins]

    def origin(self, run: Item) -> Item:
        """The function that a run is a copy of, or else the run itself."""
        return self._origins.get(run, run)

    def inherited_runs(self, method: Item) -> list[Item]:
        """The runs of a method in the classes that inherit it."""
        return self._runs_of.get(method, [])

    def within(self, holder: Item) -> Iterator[Item]:
        """The tests in a file, a class or a group."""
        for item in holder.within():
            if item.is_case:
                yield item
            yield from self._inherited.get(item, ())

    def _inherit(self, cls: Item, bases: list[Item]) -> None:
        taken = {member.name for member in cls.children}
        for base in bases:
            for method in base.children:
                is_named_so = method.name.startswith(method.runtime.testing.mixin_prefixes)
                is_test = method.is_case or (method.is_function and is_named_so)
                if is_test and method.name not in taken:
                    run = replace(method, key="", roles=["test"], children=[], parent=cls)
                    run.id, run.file = f"{cls.id}.{method.name}", cls.file
                    self._origins[run] = method
                    self._runs_of[method].append(run)
                    self._inherited[cls].append(run)
            taken.update(member.name for member in base.children)


@dataclass
class _CacheEntry:
    """Its lock makes the questions that want an outline at once wait for one query."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    version: object = None
    outline: Outline | None = None


@lru_cache(_MOST_CACHED)
def _cache_entry(address: object, project: str) -> _CacheEntry:
    return _CacheEntry()


def cached_outline(view: View, runtimes: Runtimes) -> Outline:
    """The outline of this version of the project. A large one takes seconds to read."""
    entry = _cache_entry(view.database.address, view.name)
    with entry.lock:
        if entry.outline is None or entry.version != view.version:
            entry.outline, entry.version = None, view.version
            details = {language: list(each.details) for language, each in runtimes.items()}
            numbered = {language: each.auto_numbered or None for language, each in runtimes.items()}
            (row,) = view.run("impact/outline", details=details, numbered=numbered)
            entry.outline = Outline(view.name, row, runtimes)
        return entry.outline
