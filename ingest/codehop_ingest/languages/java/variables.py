"""Lowers Java's local variables and assignments."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import END, VALUE, Expression, Name, Unknown
from codehop_ingest.languages.java.declarations import refer_to_annotations
from codehop_ingest.languages.java.types import declared_type
from codehop_ingest.languages.syntax import name_in, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering


def declare(
    file: Lowering,
    name: Node,
    value: Expression | None,
    declared: Expression | None,
    end: int = END,
) -> int:
    """Bind a parameter or a local variable from its name on."""
    file.variable_names.add(text_of(name))
    return file.declare(text_of(name), name.end_byte, value, declared, end)


def declare_from(file: Lowering, node: Node, declarator: Node, value: Expression | None) -> Name:
    """Bind a variable whose type is a field of `node`, and whose name one of `declarator`."""
    name = name_in(declarator)
    declare(file, name, value, declared_type(file, node.child_by_field_name("type"), declarator))
    return Name(text_of(name), file.out.scope, name.end_byte, space=VALUE)


def _declaration(file: Lowering, node: Node) -> None:
    refer_to_annotations(file, node)
    for declarator in node.children_by_field_name("declarator"):
        declare_from(file, node, declarator, file.optional_part(declarator, "value"))


def _assignment(file: Lowering, node: Node) -> Expression:
    place, value = file.place(node.child_by_field_name("left")), file.part(node, "right")
    if text_in(node, "operator") != "=":
        value = Unknown((place, value))
    return file.write(node, place, value)


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "local_variable_declaration": _declaration,
}
EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {
    "assignment_expression": _assignment,
}
