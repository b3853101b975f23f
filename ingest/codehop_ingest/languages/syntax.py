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


def better_tree(grammar: str, root: Node, repaired: bytes) -> Node:
    """The tree of a repaired source if it has fewer errors than `root`, and else `root`."""
    return min(root, parse(grammar, repaired), key=lambda tree: len(list(errors_in(tree))))


def blanked(source: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    """A source with spaces in the place of some spans. Everything keeps its line and position."""
    result = bytearray(source)
    for start, end in spans:
        result[start:end] = _VISIBLE.sub(b" ", source[start:end])
    return bytes(result)


def text_of(node: Node | None) -> str:
    return "" if node is None else (node.text or b"").decode("utf-8", "replace")


def text_in(node: Node, field: str) -> str:
    """The text of a field; "" if the node lacks it."""
    return text_of(node.child_by_field_name(field))


def text_between(node: Node, start: int, end: int) -> str:
    """The part of a node's text between two positions in the file."""
    offset = node.start_byte
    return (node.text or b"")[start - offset : end - offset].decode(errors="replace")


def squeezed(node: Node | None) -> str:
    """A node's text without whitespace."""
    return "".join(text_of(node).split())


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


def first_child(node: Node | None) -> Node | None:
    children = children_of(node)
    return children[0] if children else None


def last_child(node: Node | None) -> Node | None:
    children = children_of(node)
    return children[-1] if children else None


def unwrap(node: Node, *wrappers: str) -> Node:
    """What stands first inside any nesting of some kinds of node, such as parentheses."""
    while node.type in wrappers and (inner := first_child(node)):
        node = inner
    return node


def last_inside(node: Node | None, *wrappers: str) -> Node | None:
    """What stands last inside any nesting of some kinds of node, such as blocks."""
    while node is not None and node.type in wrappers:
        node = last_child(node)
    return node


def outermost(node: Node, *wrappers: str) -> Node:
    """A node with all the wrappers of some kinds that lie directly around it."""
    while (parent := node.parent) is not None and parent.type in wrappers:
        node = parent
    return node


def child_of_type(node: Node | None, *types: str) -> Node | None:
    return next((each for each in children_of(node) if each.type in types), None)


def children_of_type(node: Node | None, *types: str) -> list[Node]:
    return [each for each in children_of(node) if each.type in types]


def children_in(node: Node, field: str) -> list[Node]:
    """The children of the list in a field, such as a call's arguments."""
    return children_of(node.child_by_field_name(field))


def name_in(node: Node) -> Node:
    """What a node's `name` field holds, or else the node itself."""
    return node.child_by_field_name("name") or node


def has_token(node: Node, *types: str) -> bool:
    """Whether any child, named or not, is of one of some types."""
    return any(each.type in types for each in node.children)


def is_statement(expression: Node) -> bool:
    """Whether an expression stands alone, so that its value is not used."""
    return expression.parent is not None and expression.parent.type == "expression_statement"


def descendants(root: Node) -> Iterator[Node]:
    """A node and the named ones below it, in the order of the source."""
    pending = [root]
    while pending:
        node = pending.pop()
        pending += reversed(node.named_children)
        yield node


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
