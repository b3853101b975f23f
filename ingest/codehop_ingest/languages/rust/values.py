"""Lowers Rust's literals, tuples, arrays and field reads."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    VALUE,
    Collection,
    Element,
    Expression,
    Literal,
    Member,
    Row,
    either,
)
from codehop_ingest.languages.rust import prelude
from codehop_ingest.languages.rust.attributes import string_in
from codehop_ingest.languages.rust.paths import name_of
from codehop_ingest.languages.syntax import children_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_SUFFIX = re.compile(r"(?:[iu](?:8|16|32|64|128|size)|f32|f64)$")
_LONGEST_STRING = 1000
_MOST_DIGITS = 4


def _string(file: Lowering, node: Node) -> Expression:
    is_long = node.end_byte - node.start_byte > _LONGEST_STRING
    is_bytes = not is_long and text_of(node).startswith("b")
    return Literal(prelude.SLICE if is_bytes else "str", "" if is_long else string_in(node))


def _number(file: Lowering, node: Node) -> Expression:
    text = text_of(node)
    suffix = _SUFFIX.search(text)
    if suffix and not (text.startswith("0x") and suffix[0].startswith("f")):
        return Literal(suffix[0])
    return Literal(prelude.INTEGER if node.type == "integer_literal" else prelude.FLOAT)


def _field(file: Lowering, node: Node) -> Expression:
    base, field = file.part(node, "value"), node.child_by_field_name("field") or node
    name = name_of(field)
    if name.isdecimal() and len(name) <= _MOST_DIGITS:
        return Element(base, name, position=int(name))
    return Member(base, name, file.line(field), VALUE)


def _items(file: Lowering, node: Node) -> list[Expression]:
    length = node.child_by_field_name("length")
    file.out.evaluate(file.expression(length))
    listed = [each for each in children_of(node) if each != length]
    return [file.expression(each) for each in listed if each.type != "attribute_item"]


def _array(file: Lowering, node: Node) -> Expression:
    items = _items(file, node)
    # A table of constants may have thousands of them, and one of each kind says as much.
    distinct = {each if type(each) is Literal else id(each): each for each in items}
    return Collection(prelude.SLICE, (either([*distinct.values()]),))


EXPRESSIONS = {
    "string_literal": _string,
    "raw_string_literal": _string,
    "integer_literal": _number,
    "float_literal": _number,
    "char_literal": lambda file, node: Literal("u8" if text_of(node)[:1] == "b" else "char"),
    "boolean_literal": lambda file, node: Literal("bool"),
    "unit_expression": lambda file, node: Literal(prelude.UNIT),
    "field_expression": _field,
    "array_expression": _array,
    "tuple_expression": lambda file, node: Row(prelude.TUPLE, tuple(_items(file, node))),
}
