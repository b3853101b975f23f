"""Reads the stored source: what a node's lines say, and which nodes spell a word in some way.

An edge says that code refers to a thing. Only its line shows whether that is to throw or to catch.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from codehop_queries.db.source import word_list
from codehop_queries.mentions.files import holders_of
from codehop_queries.model.schema import TEMPLATE
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode

_REACH = 200
"""How many characters are read on each side of a word."""
_NO_USE = re.compile(r"\s*(?:#|//|/\*|\*|(?:import|from|using|package) )")


class Form(NamedTuple):
    """Patterns for the text that ends just before a word, and for that which follows it."""

    before: str = ""
    after: str = ""

    def fits(self, before: str, after: str) -> bool:
        return bool(re.match(self.after, after) and re.search(f"(?:{self.before})\\Z", before))


class Site(NamedTuple):
    """A line that spells a word, with the innermost node around it and the text before the word."""

    node: NodeRow
    line: int
    before: str

    def result(self, word: str) -> ScoredNode:
        return ScoredNode.at(self.node, 0.8, f"spells {word} at {self.node.file}:{self.line}")


class Block(NamedTuple):
    """The lines that declare a route or decorate a symbol, and the node that has their edges."""

    node: NodeRow
    holder: NodeRow
    lines: range


def text_at(reader: NodeReader, node: NodeRow, lines: Iterable[int]) -> str:
    """Some lines of the node's file. That of a linked project's node is not read."""
    own = reader.texts([node.file])[node.file] if _is_own(reader, node) else []
    return "\n".join(own[number - 1] for number in lines if 0 < number <= len(own))


def head_of(reader: NodeReader, node: NodeRow) -> str:
    """Its decorators and its signature."""
    return f"{text_at(reader, node, range(node.span.start, node.line))}\n{node.signature}"


def parameters_of(reader: NodeReader, node: NodeRow) -> str:
    """The text between a function's brackets. A long signature is stored cut."""
    code = text_at(reader, node, range(node.line, min(node.end_line + 1, node.line + _REACH)))
    start = code.find("(", code.find(node.name) + 1)
    depths = accumulate((char == "(") - (char == ")") for char in code[start:])
    return code[start : start + len(list(takewhile(bool, depths)))]


def code_around(reader: NodeReader, node: NodeRow, line: int) -> str:
    """The text of the innermost symbol or inline handler at a line of the node's file."""
    if not _is_own(reader, node):
        return ""
    blocks = [b for b in inline_handlers(reader) if b.holder.file == node.file and line in b.lines]
    around = innermost(reader, node.file, line)
    return text_at(reader, node, blocks[-1].lines if blocks else around.span)


def statement_at(reader: NodeReader, file: NodeRow, line: int) -> str:
    """The first line of the file's top-level statement that holds a line."""
    above = reversed(reader.texts([file.file])[file.file][:line])
    return next((text for text in above if text[:1].strip()), "")


def sites(
    reader: NodeReader, word: str, forms: Sequence[Form], most_bytes: float = math.inf
) -> list[Site]:
    """Where code spells the word in one of the forms. A route's declaration counts as its own.

    If the files that hold the word are larger than `most_bytes`, a note says that none was read.
    """
    needle = max(word_list(word.encode()).split(), key=len, default="")
    holders = holders_of(reader.view, [f" {needle} "], []) if needle else []
    holders = [h for h in holders if h.language not in (None, TEMPLATE) and not h.generated]
    if sum(each.size for each in holders) > most_bytes:
        reader.notes.append(f"{word!r} is too common to be sought on values of unknown type.")
        return []
    paths = [each.name for each in holders]
    found = [
        (path, line, before)
        for path, lines in reader.texts(paths).items()
        for line, before in _spellings(lines, word, forms)
    ]
    files = reader.symbols_in(path for path, _, _ in found)
    routes = [each.key for each in reader.routes if each.route.file in files] if files else []
    blocks = _blocks(reader, reader.nodes(routes))
    return [
        Site(node, line, before)
        for path, line, before in found
        for node in _holders(reader, blocks, path, line)
    ]


def inline_handlers(reader: NodeReader) -> list[Block]:
    """A lambda has no node, so the graph gives what it does to the code around its route."""
    if reader.inline is None:
        reader.inline = _blocks(reader, reader.nodes(reader.value("inline_routes")))
    return reader.inline


def _is_own(reader: NodeReader, node: NodeRow) -> bool:
    return bool(node.file) and node.symbol["project"] == reader.view.name


def _spellings(lines: Sequence[str], word: str, forms: Sequence[Form]) -> Iterator[tuple[int, str]]:
    text, line, counted = "\n".join(lines), 1, 0
    ending = r"(?!\w)" if word[-1].isalnum() else ""
    for match in re.finditer(rf"(?<!\w){re.escape(word)}{ending}", text):
        start, end = match.span()
        line, counted = line + text.count("\n", counted, start), start
        before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
        if not _NO_USE.match(lines[line - 1]) and any(it.fits(before, after) for it in forms):
            yield line, before


def _holders(reader: NodeReader, blocks: Sequence[Block], path: str, line: int) -> list[NodeRow]:
    around = innermost(reader, path, line)
    held = [each for each in blocks if each.holder.key == around.key and line in each.lines]
    last = max((each.lines.start for each in held), default=0)
    return [each.node for each in held if each.lines.start == last] or [around]


def innermost(reader: NodeReader, path: str, line: int) -> NodeRow:
    nodes = reader.symbols_in([path])[path]
    around = (node for node in nodes if line in node.span or node.kind == "file")
    return min(around, key=lambda node: (node.kind == "file", len(node.span), -len(node.id)))


def _blocks(reader: NodeReader, routes: Sequence[NodeRow]) -> list[Block]:
    """For the routes that are not declared on their handlers. Indentation shows where each ends."""
    texts = reader.texts(route.file for route in routes)
    reader.symbols_in(texts)
    blocks = []
    for route in sorted(routes, key=lambda route: (route.file, route.line, route.id)):
        holder, lines = innermost(reader, route.file, route.line), texts[route.file]
        if 0 < route.line <= len(lines) and route.name not in holder.routes:
            blocks.append(Block(route, holder, range(route.line, _end_of(lines, route.line) + 1)))
    return blocks


def _end_of(lines: Sequence[str], first: int) -> int:
    depth = _indent(lines[first - 1])
    for number in range(first + 1, len(lines) + 1):
        start = lines[number - 1].lstrip()[:1]
        if start not in ("", "{") and _indent(lines[number - 1]) <= depth:
            return number - (start not in ")}]")
    return len(lines)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
