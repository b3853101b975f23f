"""A project in memory: its files, symbols, routes and tests, and what inherits what."""

from __future__ import annotations

import posixpath
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from codehop_queries.db.view import View
from codehop_queries.impact.survey import Survey
from codehop_queries.impact.tables import Tables, read_tables
from codehop_queries.model.components import reachable
from codehop_queries.model.runtime import Item, Runtimes

Placed = tuple[Item, str | None]
"""An item, and the id of its parent."""


def file_paths(view: View) -> list[str]:
    return list(view.run("impact/files")[0]["files"])


def read_outline(view: View, runtimes: Runtimes) -> Outline:
    """From the graph itself. A large one takes seconds to read."""
    tables = read_tables(view, runtimes, file_paths(view))
    items = placed_items(tables)
    del tables["nodes"]
    return Outline(view.name, runtimes, items, tables)


def placed_items(tables: Tables) -> list[Placed]:
    """Those of the table `nodes`, in the order of their ids."""
    return [(_item(row), row[-1]) for row in sorted(tables["nodes"], key=itemgetter(2))]


class Outline:
    """The structure of one version of a project."""

    def __init__(
        self, project: str, runtimes: Runtimes, items: Sequence[Placed], tables: Tables
    ) -> None:
        """The items are in the order of their ids."""
        self.project, self.runtimes, self.tables = project, runtimes, tables
        self.stored = [item for item, _ in items]
        self.added: list[Item] = []
        self.by_id = {item.id: item for item in self.stored}
        self.by_key = {item.key: item for item in self.stored}
        self._attach(items)
        self.files = {item.id: item for item in self.stored if item.kind == "file"}
        self._paths = sorted(self.files)
        self.declared: dict[str, list[Item]] = defaultdict(list)
        """By the id of a prototype, the symbols that it declares."""
        for item in self.stored:
            for prototype in item.declarations:
                self.declared[prototype].append(item)
        self.routes = [item for item in self.stored if item.kind == "route"]
        self._bases: dict[Item, list[Item]] = defaultdict(list)
        self._subtypes: dict[Item, list[Item]] = defaultdict(list)
        self._related: dict[Item, set[Item]] = {}
        for _, subtype, bases in sorted(tables["bases"], key=itemgetter(1)):
            for base in bases:
                self._bases[self.by_id[subtype]].append(self.by_id[base])
                self._subtypes[self.by_id[base]].append(self.by_id[subtype])

    def add(self, item: Item, parent: str | None) -> None:
        """Take in an item that the graph lacks."""
        self.by_id[item.id] = item
        self.added.append(item)
        if item.kind == "file":
            self.files[item.id] = item
            insort(self._paths, item.id)
        self._attach([(item, parent)])

    def add_missing(self, rows: Iterable[list[Any]]) -> list[Item]:
        """Take in those that it lacks of some rows of another version's table `nodes`."""
        known = len(self.added)
        for row in sorted(rows, key=itemgetter(2)):
            if row[2] not in self.by_id and (item := _item(row)).kind != "route":
                # Its lines are another version's, so no stored edge may fall in them.
                self.add(replace(item, key="", first_line=0, end_line=0), row[-1])
        return self.added[known:]

    @cached_property
    def suite(self) -> Suite:
        """Its tests. Read this only after the last `add`."""
        return Suite(self)

    @cached_property
    def survey(self) -> Survey:
        """What is true of it as a whole. Read this only after the last `add`."""
        return Survey(self)

    def with_subtypes(self, cls: Item) -> list[Item]:
        """A type and its subtypes, nearest first."""
        return reachable([cls], lambda each: self._subtypes.get(each, ()))

    def with_supertypes(self, cls: Item) -> list[Item]:
        """A type and its supertypes, nearest first."""
        return reachable([cls], lambda each: self._bases.get(each, ()))

    def related_types(self, cls: Item) -> set[Item]:
        """The types that share a subtype with it, so that one object may be of both."""
        if cls not in self._related:
            subtypes = self.with_subtypes(cls)
            self._related[cls] = set(reachable(subtypes, lambda each: self._bases.get(each, ())))
        return self._related[cls]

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

    def _attach(self, items: Iterable[Placed]) -> None:
        project, item_of, runtime_of = self.project, self.by_id.get, self.runtimes.get
        for item, parent_id in items:
            item.project, item.runtime = project, runtime_of(item.language or "", item.runtime)
            item.parent = parent = item_of(parent_id or "")
            if parent:
                parent.children.append(item)


class Suite:
    """A project's tests. An inherited test method runs once in each class, as a copy: a run."""

    def __init__(self, outline: Outline) -> None:
        self._runs_of: dict[Item, list[Item]] = defaultdict(list)
        self._inherited: dict[Item, list[Item]] = defaultdict(list)
        self._origins: dict[Item, Item] = {}
        self._tests_in: dict[Item, list[Item]] = {}
        tests = [item for item in outline.by_id.values() if "test" in item.roles]
        for cls in tests:
            if cls.is_type:
                self._inherit(cls, outline.with_supertypes(cls)[1:])
        cases = (item for item in tests if item.is_function)
        self.runs = [*(each for each in cases if each.runtime.testing.is_run(each)), *self._origins]

    def origin(self, run: Item) -> Item:
        """The function that a run is a copy of, or else the run itself."""
        return self._origins.get(run, run)

    def inherited_runs(self, method: Item) -> list[Item]:
        """The runs of a method in the classes that inherit it."""
        return self._runs_of.get(method, [])

    def inherited_by_ids(self) -> dict[tuple[str, str], Item]:
        """The inherited runs, by the ids of the class and of the method."""
        inherited = self._inherited.items()
        return {(cls.id, self._origins[run].id): run for cls, runs in inherited for run in runs}

    def within(self, holder: Item) -> Iterator[Item]:
        """The tests in a file, a class or a group."""
        for item in holder.within():
            if item.is_case:
                yield item
            yield from self._inherited.get(item, ())

    def _inherit(self, cls: Item, bases: list[Item]) -> None:
        for position, base in enumerate(bases):
            if base not in self._tests_in:
                self._tests_in[base] = list(filter(_is_inherited_as_test, base.children))
            if not self._tests_in[base]:
                continue
            taken = {member.name for each in (cls, *bases[:position]) for member in each.children}
            for method in self._tests_in[base]:
                if method.name not in taken:
                    run = replace(method, key="", roles=["test"], children=[], parent=cls)
                    run.id, run.file = f"{cls.id}.{method.name}", cls.file
                    self._origins[run] = method
                    self._runs_of[method].append(run)
                    self._inherited[cls].append(run)


def _is_inherited_as_test(method: Item) -> bool:
    is_named_so = method.name.startswith(method.runtime.testing.mixin_prefixes)
    return method.is_case or (method.is_function and is_named_so)


def _item(row: list[Any]) -> Item:
    """From a row of the table `nodes`."""
    file, key, id, line, first_line, end_line, main_line, name, kind, *rest, _ = row
    item = Item(key, id, name, kind, file, line, first_line, end_line, *rest)
    item.main_line = main_line
    return item
