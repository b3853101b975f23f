"""A version of a file, as the text of each of its symbols."""

from dataclasses import dataclass
from typing import NamedTuple

from codehop_ingest.language import Count
from codehop_queries.model.rows import Node


@dataclass(frozen=True)
class SymbolText:
    """A symbol or the file, and its lines less those of the symbols in it."""

    node: Node
    parent: str | None
    lines: tuple[str, ...]
    count: Count | None
    """What sets its value, if it is a constant that takes that from its place."""

    @property
    def name(self) -> str:
        return str(self.node.properties["name"])

    @property
    def is_function(self) -> bool:
        return self.node.label in ("Function", "Method")

    @property
    def decorators(self) -> tuple[str, ...]:
        """A function's lines above that of its name."""
        line, first = self.node.properties["line"], self.node.properties.get("first_line")
        return self.lines[: line - (first or line)]


@dataclass(frozen=True)
class FileVersion:
    """`symbols` are by id less the path, so the file's own is under the empty string."""

    path: str
    symbols: dict[str, SymbolText]
    imports: dict[str, set[str]]
    """What each imported name stands for. Wildcards are under `*`."""
    import_words: set[str]
    problems: list[str]
    refusal: str
    """See `Stripped.refusal`."""


class Request(NamedTuple):
    """An edit to split. `is_in_graph` says that the graph holds one of its sides."""

    old_path: str
    old: bytes | None
    new: bytes | None
    manifests: dict[str, str]
    is_in_graph: bool


class Versions(NamedTuple):
    """None on a side where there is no source file."""

    old: FileVersion | None
    new: FileVersion | None
