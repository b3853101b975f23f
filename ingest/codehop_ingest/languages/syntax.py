"""Small helpers over tree-sitter that every front end needs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from tree_sitter import Node, Parser, Range

_MOST_PROBLEMS = 10
_MOST_SIGNATURE = 300
_MOST_DOC = 600
_FEW_SIBLINGS = 50
_VISIBLE = re.compile(rb"[^\n]")


def parse(grammar: str, source: bytes) -> Node:
    """The root of a source file's syntax tree."""
    return _parser(grammar).parse(source).root_node


def parse_ranges(grammar: str, source: bytes, ranges: Sequence[Range]) -> Node:
    """The tree of some parts of a source, read as one text. They keep their positions."""
    return Parser(_parser(grammar).language, included_ranges=ranges).parse(source).root_node


def blanked(source: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    """A source with spaces in the place of some spans. Everything keeps its line and position."""
    result = bytearray(source)
    for start, end in spans:
        result[start:end] = _VISIBLE.sub(b" ", source[start:end])
    return bytes(result)


def text_of(node: Node | None) -> str:
    return "" if node is None else (node.text or b"").decode("utf-8", "replace")


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def end_line_of(node: Node) -> int:
    row, column = node.end_point
    return row + 1 if column else max(row, line_of(node))


def children_of(node: Node | None) -> list[Node]:
    """A node's named children, without comments."""
    if node is None:
        return []
    children = node.named_children
    for child in children:
        if child.is_extra:
            return [each for each in children if not each.is_extra or each.is_error]
    return children


def siblings_before(node: Node) -> Iterator[Node]:
    """The named ones, nearest first.

    Each step back takes as long as the run of comments that it lies in, so in a long run they are
    listed instead.
    """
    steps, parent = 0, None
    while parent is None or steps**2 < parent.named_child_count:
        if (before := node.prev_named_sibling) is None:
            return
        yield (node := before)
        steps += 1
        if steps == _FEW_SIBLINGS:
            parent = node.parent
    siblings = parent.named_children
    yield from reversed(siblings[: siblings.index(node)])


def one_line(text: str) -> str:
    """A declaration's header as a signature."""
    joined = " ".join(text.split()).replace("( ", "(").replace(", )", ")").replace(" )", ")")
    return _clipped(joined, _MOST_SIGNATURE)


def summary(doc: str) -> str:
    """As much of a doc comment as the graph keeps."""
    return doc and _clipped("\n".join(map(str.strip, doc.strip().splitlines())), _MOST_DOC)


def syntax_problems(root: Node) -> list[str]:
    """Where the parser had to recover."""
    lines = sorted({line_of(node) for node in errors_in(root)})
    return [f"syntax error at line {line}" for line in lines[:_MOST_PROBLEMS]]


def errors_in(root: Node) -> Iterator[Node]:
    """The outermost nodes that the parser could not read, or had to make up."""
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        broken = [] if node.is_error else [child for child in node.children if child.has_error]
        pending += broken
        if not broken:
            yield node


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


@cache
def _parser(grammar: Any) -> Parser:
    from tree_sitter_language_pack import get_parser

    return get_parser(grammar)
