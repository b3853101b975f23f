"""Lowers Java's literals, arrays and casts."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    NULL,
    Cast,
    Collection,
    Element,
    Expression,
    Literal,
    Row,
    either,
)
from codehop_ingest.languages import handlers
from codehop_ingest.languages.java.declarations import annotation
from codehop_ingest.languages.java.types import ARRAY, array_of, dimensions_of, type_of
from codehop_ingest.languages.syntax import children_of, children_of_type, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering

_LONGEST_TEXT = 4000
"""Enough for a query."""
_ESCAPE = re.compile(r"""\\([\\"'])""")
_INTEGERS = [f"{base}_integer_literal" for base in ("decimal", "hex", "octal", "binary")]
_FRACTIONS = [f"{base}_floating_point_literal" for base in ("decimal", "hex")]
_TYPES = ("type_identifier", "scoped_type_identifier", "generic_type", "array_type")


def _string(file: Lowering, node: Node) -> Expression:
    if node.end_byte - node.start_byte > _LONGEST_TEXT:
        return Literal("String")
    text = text_of(node)
    quotes = 3 if text.startswith('"""') else 1
    return Literal("String", _ESCAPE.sub(r"\1", text[quotes:-quotes]))


def _integer(file: Lowering, node: Node) -> Expression:
    return Literal("long" if text_of(node).endswith(("l", "L")) else "int")


def _fraction(file: Lowering, node: Node) -> Expression:
    return Literal("float" if text_of(node).endswith(("f", "F")) else "double")


def _items(file: Lowering, node: Node) -> Expression:
    return Row(ARRAY, tuple(dict.fromkeys(file.expressions(node))))


def _new_array(file: Lowering, node: Node) -> Expression:
    for size in children_of_type(node, "dimensions_expr"):
        file.statements(size)
    made = array_of(type_of(file, node.child_by_field_name("type")), dimensions_of(node))
    return Cast(made, file.optional_part(node, "value"))


def _index(file: Lowering, node: Node) -> Expression:
    return Element(file.part(node, "array"), "index", arguments=(file.part(node, "index"),))


def _cast(file: Lowering, node: Node) -> Expression:
    types = [type_of(file, each) for each in node.children_by_field_name("type")]
    return Cast(either(types), file.part(node, "value"))


def _class_literal(file: Lowering, node: Node) -> Expression:
    return Collection("Class", tuple([Cast(type_of(file, each)) for each in children_of(node)]))


EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {
    **dict.fromkeys(_INTEGERS, _integer),
    **dict.fromkeys(_FRACTIONS, _fraction),
    **dict.fromkeys(_TYPES, type_of),
    **dict.fromkeys(("true", "false"), lambda file, node: Literal("boolean", node.type)),
    **dict.fromkeys(("array_initializer", "element_value_array_initializer"), _items),
    **dict.fromkeys(("annotation", "marker_annotation"), annotation),
    "string_literal": _string,
    "character_literal": lambda file, node: Literal("char"),
    "null_literal": lambda file, node: NULL,
    "parenthesized_expression": handlers.any_child,
    "array_creation_expression": _new_array,
    "array_access": _index,
    "cast_expression": _cast,
    "class_literal": _class_literal,
}
