"""Lowers types, and the declarators that wrap a name in pointers, arrays and parameters."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest.expressions import NULL, TYPE, UNKNOWN, Expression, TypeOf
from codehop_ingest.languages.c.names import compact_text, named
from codehop_ingest.languages.c.vocabulary import pointer_to
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import children_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering

CLASSES = ("class_specifier", "struct_specifier", "union_specifier", "enum_specifier")

_NAMES = ("type_identifier", "qualified_identifier", "template_type", "dependent_type")
_NUMBER = re.compile(r"std::(size_t|ptrdiff_t|u?int\d+_t)")
_NO_PART_OF_A_TYPE = re.compile(
    r"\b(volatile|_*restrict_*|register|struct|class|union|enum|typename)\b ?|\w+::|::"
)


class Declarator(NamedTuple):
    """What a declarator makes of the type before it."""

    name: Node | None
    type: Expression | None
    """None where it is deduced. For a function, that of its result."""
    function: Node | None = None
    """The part with the parameters, if it declares a function."""
    value: Node | None = None
    is_owned: bool = True
    """It is an object or an array of them, and no pointer or reference."""

    def value_type(self, file: Lowering) -> Expression | None:
        """The type of what it declares: for a function, the function's and not its result's."""
        return file.out.function_type((), self.type) if self.function else self.type


def type_of(file: Lowering, node: Node | None) -> Expression | None:
    """The type that a specifier names; None for `auto`."""
    if node is None or node.type == "placeholder_type_specifier":
        return None
    if node.type in ("primitive_type", "sized_type_specifier"):
        return _primitive(text_of(node).split())
    if node.type == "qualified_identifier" and (number := _NUMBER.fullmatch(text_of(node))):
        return _primitive([number[1]])
    if node.type in _NAMES:
        return named(file, node, TYPE)
    if node.type == "decltype":
        return TypeOf(next(iter(file.expressions(node)), UNKNOWN))
    return file.expression(node)


def declared_by(file: Lowering, node: Node) -> Declarator:
    """What a node with one type and one declarator declares, such as a parameter."""
    base = type_of(file, node.child_by_field_name("type"))
    return declarator_of(file, base, node.child_by_field_name("declarator"))


def declarator_of(file: Lowering, type: Expression | None, node: Node | None) -> Declarator:
    """Read a declarator from the outside in, which is the order in which its type is built."""
    function, value, is_owned = None, None, True
    while node is not None and (kind := node.type.removeprefix("abstract_")).endswith("declarator"):
        if kind == "structured_binding_declarator":
            break
        if function and kind in ("pointer_declarator", "reference_declarator", "array_declarator"):
            type, function, is_owned = file.out.function_type((), type), None, False
            if kind == "array_declarator":
                type = pointer_to(type)
        elif kind == "init_declarator":
            value = node.child_by_field_name("value")
        elif kind == "function_declarator":
            function = node
        elif kind == "reference_declarator":
            is_owned = False
        elif kind in ("pointer_declarator", "array_declarator"):
            is_owned = is_owned and kind == "array_declarator"
            if size := node.child_by_field_name("size"):
                file.out.evaluate(file.expression(size))
            type = type and pointer_to(UNKNOWN if type == NULL else type)
        node = _inner(node)
    return Declarator(node, type, function, value, is_owned)


def is_constant(declaration: Node) -> bool:
    return any(
        each.type == "type_qualifier" and each.text == b"const"
        for each in declaration.named_children
    )


def type_text(parameter: Node) -> str:
    """A parameter's type as it tells overloads apart: `const Slice&`, `char*`."""
    marks, node = "", parameter.child_by_field_name("declarator")
    while node is not None and node.type.endswith("declarator"):
        kind = node.type.removeprefix("abstract_")
        if kind in ("pointer_declarator", "array_declarator"):
            marks += "*"
        elif kind in ("reference_declarator", "variadic_declarator"):
            marks += text_of(node.children[0])
        node = _inner(node)
    words = _NO_PART_OF_A_TYPE.sub("", compact_text(parameter.child_by_field_name("type")))
    return f"{'const ' if marks and is_constant(parameter) else ''}{words}{marks}"


def _inner(declarator: Node) -> Node | None:
    if declarator.type.endswith(("function_declarator", "array_declarator", "pointer_declarator")):
        return declarator.child_by_field_name("declarator")
    parts = [each for each in children_of(declarator) if not each.is_error]
    return declarator.child_by_field_name("declarator") or next(reversed(parts), None)


def _primitive(words: list[str]) -> Expression:
    """The prelude has one class for each arithmetic type, such as `_unsigned_long`."""
    if words == ["void"]:
        return NULL
    if "double" in words:
        return builtin_type("_double")
    size = [each for each in words if each not in ("signed", "unsigned", "int", "const")] or ["int"]
    return builtin_type("_".join(["", "unsigned", *size] if "unsigned" in words else ["", *size]))
