"""Lowers Java's types and type parameters."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    NULL,
    TYPE,
    UNKNOWN,
    Apply,
    Expression,
    Member,
    TypeParameter,
    either,
)
from codehop_ingest.languages.java.names import dotted, words_of
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import children_in, children_of, line_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering

ARRAY = "array"
"""The class that the stubs give to all arrays."""

_PRIMITIVES = ("integral_type", "floating_point_type", "boolean_type")
_ANNOTATION = re.compile(r"@[\w.]+(\([^)]*\))?")
_ARGUMENTS = re.compile(r"<.*>", re.DOTALL)


def array_of(element: Expression, dimensions: int = 1) -> Expression:
    for _ in range(dimensions):
        element = Apply(builtin_type(ARRAY), (element,))
    return element


def type_of(file: Lowering, node: Node | None) -> Expression:
    """A written type. `void` is the type with no values."""
    if node is None:
        return UNKNOWN
    kind = node.type
    if kind in _PRIMITIVES:
        return builtin_type(text_of(node))
    if words := words_of(node):
        return dotted(file, words, TYPE)
    parts = children_of(node)
    if not parts:
        return NULL if kind == "void_type" else UNKNOWN
    if kind == "generic_type":
        return applied(file, type_of(file, parts[0]), parts[-1])
    if kind == "array_type":
        return array_of(type_of(file, parts[0]), dimensions_of(node))
    if kind == "scoped_type_identifier":
        return Member(type_of(file, parts[0]), text_of(parts[-1]), line_of(node), TYPE)
    if kind in ("catch_type", "type_bound"):
        return either([type_of(file, part) for part in parts])
    return type_of(file, parts[-1]) if kind in ("wildcard", "annotated_type") else UNKNOWN


def declared_type(file: Lowering, written: Node | None, declarator: Node) -> Expression | None:
    """The type of a variable or a method's result, with any `[]` after its name; None for `var`."""
    if written is None or written.text == b"var":
        return None
    return array_of(type_of(file, written), dimensions_of(declarator))


def applied(file: Lowering, base: Expression, listed: Node | None) -> Expression:
    """`base` with type arguments. A last `?` is left out, and so stands for its bound."""
    arguments = [type_of(file, each) for each in children_of(listed)]
    while arguments and arguments[-1] is UNKNOWN:
        arguments.pop()
    return Apply(base, tuple(arguments)) if arguments else base


def dimensions_of(node: Node) -> int:
    return sum(
        1 if each.type == "dimensions_expr" else text_of(each).count("[")
        for each in node.children_by_field_name("dimensions")
    )


def type_parameters(file: Lowering, declaration: Node, origin: int) -> tuple[Expression, ...]:
    """Bind a declaration's type parameters in the current scope, as code of the scope `origin`."""
    names = []
    for node in children_in(declaration, "type_parameters"):
        parts = {part.type: part for part in children_of(node)}
        name, bound = text_of(parts.get("type_identifier")), parts.get("type_bound")
        parameter = TypeParameter(name, type_of(file, bound) if bound else None)
        names.append(file.out.bind_type_parameter(parameter, origin=origin))
    return tuple(names)


def erased(node: Node | None) -> str:
    """A type as it is written, without type arguments, annotations and spaces."""
    return "".join(_ARGUMENTS.sub("", _ANNOTATION.sub("", text_of(node))).split())
