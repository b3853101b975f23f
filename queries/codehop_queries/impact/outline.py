"""A project's files, symbols and routes in memory: what lies in what, and what inherits what."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from codehop_queries.db.database import Row
from codehop_queries.model.schema import Symbol


@dataclass(eq=False, slots=True)
class Item:
    """A node. One that a diff names and the graph lacks has no `key`."""

    key: str
    id: str
    name: str
    kind: str
    file: str
    line: int
    first_line: int
    end_line: int
    language: str | None
    is_test: bool
    roles: Sequence[str] = ()
    implicit: Sequence[str] = ()
    is_constructor: bool = False
    dotted_name: str | None = None
    main_line: int | None = None
    declarations: Sequence[str] = ()
    signature: str | None = None
    """Only where a rule reads it: the statement `impact/outline` says where."""
    is_counted: bool = False
    """A constant with no value written, which follows from that of the one before it."""
    project: str = ""
    parent: Item | None = field(default=None, repr=False)
    children: list[Item] = field(default_factory=list, repr=False)

    @property
    def is_type(self) -> bool:
        return self.kind in ("class", "interface")

    @property
    def is_function(self) -> bool:
        return self.kind in ("function", "method")

    @property
    def is_case(self) -> bool:
        """Whether it is a test that a runner collects."""
        return self.is_function and "test" in self.roles

    @property
    def owner(self) -> Item | None:
        """The type that it is a member of."""
        return self.parent if self.parent and self.parent.is_type else None

    @property
    def symbol(self) -> Symbol:
        """The item as it appears in an answer."""
        return Symbol(
            id=self.id,
            project=self.project,
            name=self.name,
            kind=self.kind,
            file=self.file,
            line=self.line,
        )

    def around(self) -> Iterator[Item]:
        """The symbols and the file that hold it, innermost first."""
        item = self.parent
        while item:
            yield item
            item = item.parent

    def within(self) -> list[Item]:
        """Itself and all that it holds."""
        return _closure(self, lambda item: item.children)


class Outline:
    """The structure of one version of a project. Questions share one, so add only to a copy."""

    def __init__(self, project: str, found: Row) -> None:
        """`found` is the row of the statement `impact/outline`."""
        self.project, self._found = project, found
        rows = sorted(found["nodes"], key=lambda row: row[1])
        self.by_id = {row[1]: Item(*row[:-1]) for row in rows}
        self.by_key = {item.key: item for item in self.by_id.values()}
        for row in rows:
            self.by_id[row[1]].project = self.project
            if parent := self.by_id.get(row[-1]):
                self.by_id[row[1]].parent = parent
                parent.children.append(self.by_id[row[1]])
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
        return Outline(self.project, self._found)

    def add(self, item: Item, parent: str | None) -> None:
        """Take in an item that the graph lacks."""
        self.by_id[item.id], item.project = item, self.project
        if item.kind == "file":
            self.files[item.id] = item
            insort(self._paths, item.id)
        item.parent = self.by_id.get(parent or "")
        if item.parent:
            item.parent.children.append(item)

    def ancestry(self, cls: Item) -> list[Item]:
        """A type and its supertypes, nearest first."""
        return _closure(cls, lambda each: self._bases.get(each, ()))

    def family(self, cls: Item) -> list[Item]:
        """A type and its subtypes, nearest first."""
        return _closure(cls, lambda each: self._subtypes.get(each, ()))

    def hidden_by(self, member: Item) -> list[Item]:
        """The members of its type's supertypes that have its name."""
        supertypes = self.ancestry(member.owner)[1:] if member.owner else []
        members = (each for cls in supertypes for each in cls.children)
        return [each for each in members if each.name == member.name and each.key]

    def files_under(self, folder: str) -> list[Item]:
        """The files in a folder and below it. The root is the empty string."""
        prefix = f"{folder}/" if folder else ""
        start = bisect_left(self._paths, prefix)
        stop = bisect_left(self._paths, True, start, key=lambda path: not path.startswith(prefix))
        return [self.files[path] for path in self._paths[start:stop]]


def _closure(start: Item, next_of: Callable[[Item], Iterable[Item]]) -> list[Item]:
    found, seen = [start], {start}
    for item in found:
        for other in next_of(item):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found
