"""Some files as the graph holds them: their text, their symbols, and a fingerprint of each."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from codehop_queries.db.source import stored_texts
from codehop_queries.db.view import View
from codehop_queries.model.runtime import RuntimeModel, Runtimes
from codehop_queries.publishing.digests import digest

_FILES_AT_ONCE = 200
_FINGERPRINT_BYTES = 6


class Symbol(NamedTuple):
    """A row of `coverage/symbols`. `uses` holds an edge's type and its target's id."""

    id: str
    name: str
    kind: str
    file: str
    first_line: int
    line: int
    end_line: int
    language: str | None
    is_test: bool
    has_test_role: bool
    is_model: bool
    is_constructor: bool
    is_implicit: bool
    qualified_name: str | None
    parent: str | None
    external_calls: list[str]
    uses: list[list[str]]
    import_lines: list[list[int]]
    overrides: list[str]
    """The ids of the methods that override it."""

    @property
    def is_function(self) -> bool:
        return self.kind in ("function", "method")

    @property
    def is_case(self) -> bool:
        return self.is_function and self.has_test_role

    @property
    def all_uses(self) -> list[str]:
        """The ids and the external names that it uses."""
        return [*(target for _, target in self.uses), *self.external_calls]

    def targets(self, *edge_types: str) -> list[str]:
        return [target for edge_type, target in self.uses if edge_type in edge_types]


class Fingerprint(NamedTuple):
    """Digests of a function's declaration, and of the rest of a symbol's own code."""

    head: bytes
    body: bytes


class Line(NamedTuple):
    number: int
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


class Shape(NamedTuple):
    """Checksums of a function's `own_lines` and of `all_uses`, which show how it was edited."""

    lines: Sequence[int] = ()
    uses: Sequence[int] = ()


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


class Source:
    """One file. Line numbers index `lines`."""

    def __init__(self, text: str, symbols: list[Symbol], runtimes: Runtimes) -> None:
        self.lines = ["", *text.split("\n")]
        self.symbols = sorted(symbols, key=lambda each: (each.first_line, -each.end_line, each.id))
        self.by_id = {each.id: each for each in self.symbols}
        self.functions = [each for each in self.symbols if each.is_function]
        self.runtime = runtimes.get(symbols[0].language or "", RuntimeModel())

    def statement_end(self, line: int, last: int, brackets: str = "()[]") -> int:
        """The first line from `line` to `last` after which no bracket is open."""
        depth = 0
        for number in range(line, min(last, len(self.lines))):
            text = self.lines[number]
            depth += sum(map(text.count, brackets[::2])) - sum(map(text.count, brackets[1::2]))
            if depth <= 0:
                return number
        return last

    def head_end(self, function: Symbol) -> int:
        return self.statement_end(function.line, function.end_line)

    def text(self, first: int, last: int) -> str:
        return "\n".join(self.lines[first : last + 1])

    def code(self, first: int, last: int) -> str:
        """The text, less the lines that are comments."""
        lines = self.lines[first : last + 1]
        return "\n".join(e for e in lines if not e.lstrip().startswith(self.runtime.line_comment))

    @cached_property
    def fingerprints(self) -> dict[str, Fingerprint]:
        """They hold when lines move, and when blank lines, comments or imports come and go.

        What a symbol uses is part of it, so an import that rebinds a name changes its users.
        """
        return {each.id: self._fingerprint(each, self.own_lines[each.id]) for each in self.symbols}

    @cached_property
    def children(self) -> dict[str | None, list[Symbol]]:
        """By the id of what holds them."""
        children = defaultdict(list)
        for each in self.symbols:
            children[each.parent].append(each)
        return children

    @cached_property
    def own_lines(self) -> dict[str, list[Line]]:
        """By a symbol's id, its lines of code that are no import and no inner symbol's."""
        owned = defaultdict(list)
        for number, id in sorted(self._owners().items()):
            text = self.lines[number].rstrip()
            if text and not text.lstrip().startswith(self.runtime.line_comment):
                owned[id].append(Line(number, text))
        return owned

    def shape(self, function: Symbol) -> Shape:
        lines = [checksum(line.text) for line in self.own_lines[function.id]]
        return Shape(lines, sorted(set(map(checksum, function.all_uses))))

    def _owners(self) -> dict[int, str]:
        """The innermost symbol on each line. A method keeps the lines that define fields."""
        owners = dict.fromkeys(range(1, len(self.lines)), self.symbols[0].file)
        for number in self._import_lines():
            owners.pop(number, None)
        function_end = 0
        for symbol in self.symbols:
            is_in_function = symbol.first_line <= function_end
            if symbol.kind != "file" and not (symbol.kind == "variable" and is_in_function):
                span = range(symbol.first_line, min(symbol.end_line + 1, len(self.lines)))
                owners |= dict.fromkeys(span, symbol.id)
            if symbol.is_function:
                function_end = max(function_end, symbol.end_line)
        return owners

    def _import_lines(self) -> Iterator[int]:
        end = 0
        starts = {n for each in self.symbols for lines in each.import_lines for n in lines}
        for start in sorted(starts):
            if start > end:
                end = self.statement_end(start, len(self.lines), "(){}")
                yield from range(start, end + 1)

    def _fingerprint(self, symbol: Symbol, lines: list[Line]) -> Fingerprint:
        end = self.head_end(symbol) if symbol.is_function else 0
        head = self.text(symbol.first_line, end) if end else ""
        uses = sorted(symbol.uses), sorted(set(symbol.external_calls))
        body = [text for number, text in lines if number > end], uses
        return Fingerprint(digest(head)[:_FINGERPRINT_BYTES], digest(body)[:_FINGERPRINT_BYTES])


def read_sources(view: View, runtimes: Runtimes, files: Collection[str]) -> dict[str, Source]:
    """Those of some files that the graph has."""
    paths, sources = sorted(files), {}
    for start in range(0, len(paths), _FILES_AT_ONCE):
        batch = paths[start : start + _FILES_AT_ONCE]
        texts = stored_texts(view.database, view.name, batch)
        for path, symbols in _by_file(view.run("coverage/symbols", files=batch)[0]["symbols"]):
            sources[path] = Source(texts.get(path, b"").decode(errors="replace"), symbols, runtimes)
    return sources


def _by_file(rows: Iterable[list[object]]) -> Iterable[tuple[str, list[Symbol]]]:
    by_file = defaultdict(list)
    for symbol in map(Symbol._make, rows):
        by_file[symbol.file].append(symbol)
    return by_file.items()
