"""One language's non-test files and their classes, from their listings."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import Program
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.rows import Listing, Tag, TagUse
from codehop_queries.model.components import reachable
from codehop_queries.model.implicit import Implicit


class ProjectIndex:
    def __init__(self, builder: GraphBuilder, program: Program, conventions: Conventions) -> None:
        self.builder, self.program, self.conventions = builder, program, conventions
        self.files = builder.read(f"listings {program.name}", Listing)
        self.by_path: dict[str, Listing] = {file.path: file for file in self.files}
        self.classes = [cls for file in self.files for cls in file.classes]
        self._covers = _joined(file.covers for file in self.files)

    @cached_property
    def never_imported(self) -> list[Listing]:
        """The files that no other non-test file imports."""
        imported = self.builder.among("IMPORTS", self.by_path)
        return [file for file in self.files if file.path not in imported]

    def has_symbol(self, name: str) -> bool:
        return self.builder.has(f"symbol {self.program.name}", name)

    def roles_in(self, files: Iterable[Listing]) -> set[str]:
        """All those that the frameworks pass gave to some files and their symbols."""
        rows = (self.builder.read(f"roles {each.path}", dict[str, list[str]]) for each in files)
        return {role for own in rows for row in own for roles in row.values() for role in roles}

    def entry_points_in(self, paths: re.Pattern[str]) -> Iterator[TagUse]:
        """All that a tool may look for in the files whose paths fit a pattern."""
        files = (each for each in self.files if paths.fullmatch(each.path))
        return ((tag, Implicit.ENTRY_POINT) for file in files for tag in file.for_tools)

    def classes_among(self, classes: set[str]) -> set[str]:
        """Those whose members an object of one of some classes, or of a subclass in non-test code,
        may have. All are keys."""
        below = (each.lineage for each in self.classes if not classes.isdisjoint(each.lineage))
        return self.builder.resolver.ancestor_keys(classes).union(*below)

    def covered(self, tags: Iterable[int]) -> list[int]:
        """Some tags, and all that they stand for."""
        return sorted(reachable(tags, lambda tag: self._covers.get(tag, ())))

    def exposed(self, tags: Iterable[int]) -> list[int]:
        """`covered`, with all that users can reach through those: a type's visible members, and
        the types that those give and take."""
        covers, exposes = self._covers, self._exposes
        return sorted(reachable(tags, lambda it: (*covers.get(it, ()), *exposes.get(it, ()))))

    @cached_property
    def _exposes(self) -> dict[int, list[int]]:
        return _joined(file.exposes for file in self.files)


def of_files(kind: Tag, files: Iterable[Listing]) -> list[int]:
    return [kind.of(file.path) for file in files]


def _joined(tables: Iterable[Mapping[int, list[int]]]) -> dict[int, list[int]]:
    joined = defaultdict[int, list[int]](list)
    for table in tables:
        for tag, others in table.items():
            joined[tag] += others
    return joined
