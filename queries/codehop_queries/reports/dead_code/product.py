"""A project's code outside its tests, held in memory."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.model.schema import Symbol

_JUDGED = frozenset({"function", "method", "class", "interface"})


class Item(NamedTuple):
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
    has_outsider: bool

    @property
    def is_judged(self) -> bool:
        """A variable is not: frameworks read them by name, and computing one may have effects."""
        return self.kind in _JUDGED


class Product:
    def __init__(self, view: View) -> None:
        self._project = view.name
        rows = sorted(view.run("dead_code/nodes")[0]["nodes"], key=lambda row: row[0])
        self.items = {row[0]: Item(*row) for row in rows}
        self.twins: dict[str, list[str]] = defaultdict(list)
        """What must stay if a symbol does, for as long as its own container stays."""
        first: dict[tuple[str, str], str] = {}
        for item in self.items.values():
            if item.is_judged:
                # Overloads, a getter and its setter, and the variants for several platforms.
                namesake = first.setdefault((item.language, item.qualified_name), item.id)
                for other in (*item.overrides, namesake):
                    if other != item.id and other in self.items:
                        self.twins[item.id].append(other)
                        self.twins[other].append(item.id)

    def uses(self, item: Item) -> list[str]:
        return sorted(each for each in item.uses if each in self.items)

    def symbol(self, node: str) -> Symbol:
        item = self.items[node]
        return Symbol(
            id=item.id,
            project=self._project,
            name=item.name,
            kind=item.kind,
            file=item.file,
            line=item.line,
        )

    def place(self, node: str) -> tuple[str, int, str]:
        return self.items[node].file, self.items[node].line, node

    def in_order(self, nodes: Iterable[str]) -> list[str]:
        return sorted(nodes, key=self.place)
