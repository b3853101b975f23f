"""Parses a Rust file, and parts of it again: the grammar leaves what macros get as mere tokens."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node, Point, Range

from codehop_ingest.languages.syntax import blanked, descendants, parse, parse_ranges

_STATEMENT_END = b";"
_ARM_START, _ARM_END = b"match 0{", b"=>0}"
_MACRO_START = b"m!"
_PRIMITIVE_MACRO = re.compile(rb"str!(?<!\wstr!)(?=[(\[{])")
_REPEATERS = ("*", "+", "?")


class SourceText(NamedTuple):
    """A file's text. Whatever is parsed from it keeps its position in the file."""

    text: bytes
    """It ends with a line of the endings that complete a part."""
    last_row: int

    @staticmethod
    def of(text: bytes) -> SourceText:
        return SourceText(text + b"\n" + _STATEMENT_END + _ARM_END, text.count(b"\n") + 1)

    def statements(self, tokens: Sequence[Node]) -> Node | None:
        """A run of tokens as statements or items, if that is what they are."""
        root = parse_ranges("rust", self.text, [_span(tokens), self._ending(0, _STATEMENT_END)])
        return None if root.has_error else root

    def tokens(self, template: Node) -> Node | None:
        """A template's token tree, as it stands in this text."""
        start = template.start_byte - len(_MACRO_START)
        root = self._after(_MACRO_START, start, [template], self._ending(0, _STATEMENT_END))
        invocation = root.named_descendant_for_byte_range(start, template.end_byte)
        trees = invocation.named_children[-1:] if invocation else []
        return trees[0] if trees and trees[0].type == "token_tree" else None

    def match(self, macro: Node, pattern: Sequence[Node]) -> Node | None:
        """The pattern and guard in a macro such as `matches!`, as the one arm of a `match`."""
        ending = self._ending(len(_STATEMENT_END), _ARM_END)
        root = self._after(_ARM_START, macro.start_byte, pattern, ending)
        return None if root.has_error else root

    def expanded(self, template: Node) -> SourceText:
        """The text in which each `$(...)*` of a macro's body stands for its contents, once."""
        return SourceText(blanked(self.text, _repetition_marks(template)), self.last_row)

    def _after(self, opening: bytes, start: int, tokens: Sequence[Node], ending: Range) -> Node:
        """Parse tokens after an opening, which is written over the text before them."""
        end, point = start + len(opening), tokens[0].start_point
        text = self.text[:start] + opening + self.text[end:]
        return parse_ranges("rust", text, [Range(point, point, start, end), _span(tokens), ending])

    def _ending(self, column: int, ending: bytes) -> Range:
        start = len(self.text) - len(_STATEMENT_END + _ARM_END) + column
        first, last = Point(self.last_row, column), Point(self.last_row, column + len(ending))
        return Range(first, last, start, start + len(ending))


def parse_rust(source: bytes) -> tuple[Node, SourceText]:
    """A file's syntax tree. The grammar takes no macro that is named as a primitive type is."""
    source = _PRIMITIVE_MACRO.sub(b"Str!", source)
    return parse("rust", source), SourceText.of(source)


def _span(tokens: Sequence[Node]) -> Range:
    first, last = tokens[0], tokens[-1]
    return Range(first.start_point, last.end_point, first.start_byte, last.end_byte)


def _repetition_marks(template: Node) -> Iterator[tuple[int, int]]:
    for node in descendants(template):
        if node.type == "token_repetition":
            brackets = [child for child in node.children if child.type in ("(", ")")]
            if len(brackets) == 2 and node.children[-1].type in _REPEATERS:
                yield node.start_byte, brackets[0].end_byte
                yield brackets[1].start_byte, node.end_byte
