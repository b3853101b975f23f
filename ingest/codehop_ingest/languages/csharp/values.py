"""Lowers C#'s literals, and the expressions that take a type."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    NULL,
    UNKNOWN,
    Cast,
    Collection,
    Either,
    Expression,
    Literal,
    Unknown,
)
from codehop_ingest.languages.csharp.nodes import operands_of
from codehop_ingest.languages.csharp.spaces import TYPE_OF
from codehop_ingest.languages.csharp.types import type_of
from codehop_ingest.languages.literals import kept_text
from codehop_ingest.languages.syntax import children_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

_LONGEST_TEXT = 300
_ESCAPE = re.compile(r"""\\([\\"'])""")
_INTEGERS = {"": "Int32", "u": "UInt32", "l": "Int64", "ul": "UInt64", "lu": "UInt64"}
_FRACTIONS = {"f": "Single", "m": "Decimal"}
_TYPES = ("array_type", "nullable_type", "tuple_type", "pointer_type")


def _string(file: Lowering, node: Node) -> Expression:
    text = kept_text(text_of(node), _LONGEST_TEXT)
    if text.lower().endswith('"u8'):
        return UNKNOWN
    if node.type == "string_literal":
        return Literal("String", _ESCAPE.sub(r"\1", text[1:-1]))
    return Literal("String", text.removeprefix("@").strip('"'))


def _interpolated(file: Lowering, node: Node) -> Expression:
    parts: list[Expression] = []
    for each in children_of(node):
        if each.type == "string_content":
            text = text_of(each)[:_LONGEST_TEXT].replace("{{", "{").replace("}}", "}")
            parts.append(Literal("String", text))
        elif each.type == "interpolation":
            inner = [
                part for part in operands_of(each) if not part.type.startswith("interpolation_")
            ]
            parts += [file.expression(part) for part in inner]
    return Unknown(tuple(parts), "String")


def _integer(file: Lowering, node: Node) -> Expression:
    text = text_of(node).lower()
    return Literal(_INTEGERS.get(text[len(text.rstrip("ul")) :], "Int32"))


def _default(file: Lowering, node: Node) -> Expression:
    written = node.child_by_field_name("type")
    return Cast(type_of(file, written)) if written else Either(())


def _type_of(file: Lowering, node: Node) -> Expression:
    return Collection(TYPE_OF, (Cast(type_of(file, node.child_by_field_name("type"))),))


def _size_of(file: Lowering, node: Node) -> Expression:
    return Unknown((type_of(file, node.child_by_field_name("type")),), "Int32")


EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {
    **dict.fromkeys(("string_literal", "verbatim_string_literal", "raw_string_literal"), _string),
    **dict.fromkeys(_TYPES, type_of),
    "interpolated_string_expression": _interpolated,
    "integer_literal": _integer,
    "real_literal": lambda file, node: Literal(
        _FRACTIONS.get(text_of(node)[-1:].lower(), "Double")
    ),
    "character_literal": lambda file, node: Literal("Char"),
    "boolean_literal": lambda file, node: Literal("Boolean", text_of(node)),
    "null_literal": lambda file, node: NULL,
    "default_expression": _default,
    "typeof_expression": _type_of,
    "sizeof_expression": _size_of,
}
