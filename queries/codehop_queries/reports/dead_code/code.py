"""Loads a project's non-test files and symbols into memory, each with what it uses."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import translate
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.model.schema import Symbol
from codehop_queries.traversal.symbols import as_symbol

_JUDGED = frozenset({"function", "method", "class", "interface"})


class CodeNode(NamedTuple):
    """A row of dead_code/nodes.cypher."""

    id: str
    name: str
    kind: str
    file: str
    line: int
    end_line: int
    qualified_name: str
    language: str
    aliases: list[str]
    implicit: list[str]
    roles: list[str]
    container: str | None
    uses: list[str]
    overrides: list[str]
    test: str | None
    has_route: bool
    has_external_user: bool
    is_exempt: bool
    """Vendored or generated code, which stays whole and so keeps all that it uses."""

    @property
    def is_judged(self) -> bool:
        """A variable is not: frameworks read them by name, and computing one may have effects."""
        return self.kind in _JUDGED and not self.is_exempt

    @property
    def names(self) -> list[str]:
        in_file = self.id.partition("::")[2]
        return [self.id, self.file, self.qualified_name, in_file, self.name, *self.aliases]


class NonTestCode:
    def __init__(self, view: View, include_generated: bool = False) -> None:
        self._project = view.name
        (found,) = view.run("dead_code/nodes", include_generated=bool(include_generated))
        rows = sorted(found["nodes"], key=lambda row: row[0])
        self.items = {row[0]: CodeNode(*row) for row in rows}
        self.coupled: dict[str, list[str]] = defaultdict(list)
        """What must stay if a symbol does, for as long as its own container stays."""
        first: dict[tuple[str, str], str] = {}
        for item in self.items.values():
            if item.is_judged:
                # Overloads, a getter and its setter, and the variants for several platforms.
                same_name = first.setdefault((item.language, item.qualified_name), item.id)
                for other in (*item.overrides, same_name):
                    if other != item.id and other in self.items:
                        self.coupled[item.id].append(other)
                        self.coupled[other].append(item.id)

    def matching(self, pattern: str) -> list[str]:
        """The symbols whose id, file, dotted name, name in the file or bare name fits a pattern.

        A pattern also fits all that lies in a folder, module or class that it names.
        """
        stem = pattern.removeprefix("./").rstrip("/")
        # An id may hold brackets, which a pattern would read as a set of characters.
        choices = [translate(stem), translate(f"{stem}[/.]*"), re.escape(stem) + r"\Z"]
        fits = re.compile("|".join(choices)).match
        judged = (item for item in self.items.values() if item.is_judged)
        return [item.id for item in judged if any(map(fits, item.names))]

    def containers(self, node: str) -> Iterator[CodeNode]:
        """What holds a symbol, from the inside out."""
        while container := self.items.get(self.items[node].container or ""):
            yield container
            node = container.id

    def symbol(self, node: str) -> Symbol:
        return as_symbol({**self.items[node]._asdict(), "project": self._project})

    def in_order(self, nodes: Iterable[str]) -> list[str]:
        return sorted(nodes, key=lambda node: (self.items[node].file, self.items[node].line, node))
