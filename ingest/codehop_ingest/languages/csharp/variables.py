"""Lowers C#'s local variables, assignments and deconstructions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from tree_sitter import Node

from codehop_ingest.expressions import UNKNOWN, VALUE, Either, Element, Expression, Member, Name
from codehop_ingest.languages.csharp.methods import operator_name
from codehop_ingest.languages.csharp.nodes import after, last_operand, word_of
from codehop_ingest.languages.csharp.spaces import INDEXER
from codehop_ingest.languages.csharp.types import declared_type
from codehop_ingest.languages.syntax import (
    children_of,
    children_of_type,
    is_statement,
    line_of,
    text_in,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

_GROUPS = ("tuple_expression", "parenthesized_variable_designation", "tuple_pattern")
_HANDLERS = ("lambda_expression", "anonymous_method_expression")


def declare(
    file: Lowering, name: Node, value: Expression | None, declared: Expression | None
) -> None:
    """Bind a variable, or each in a list such as `(a, (b, _))`."""
    if name.type in _GROUPS:
        whole = file.out.share(value or UNKNOWN)
        for position, each in enumerate(children_of(name)):
            declare(file, each, item_of(whole, position), None)
    else:
        file.declare(word_of(name) if name.text != b"_" else "%_", name.end_byte, value, declared)


def declare_all(file: Lowering, declaration: Node | None) -> list[Expression]:
    """Bind the variables of `T a = 1, b`, and give them."""
    variables: list[Expression] = []
    written = declaration.child_by_field_name("type") if declaration else None
    for declarator in children_of_type(declaration, "variable_declarator"):
        name = declarator.child_by_field_name("name") or declarator.children[0]
        value = after(declarator, "=")
        declare(file, name, file.expression(value) if value else None, declared_type(file, written))
        variables.append(Name(word_of(name), file.out.scope, declarator.end_byte, space=VALUE))
    return variables


def item_of(whole: Expression, position: int) -> Expression:
    return Element(whole, f"Item{position + 1}", position=position)


def assign(file: Lowering, node: Node, target: Node | None, value: Expression) -> Expression:
    """Give a value to whatever stands on the left of `=`, or before a loop's `in`."""
    if target is None or (target.text == b"_" and "_" not in file.frame.locals):
        return value
    if target.type == "declaration_expression":
        declared = declared_type(file, target.child_by_field_name("type"))
        declare(file, last_operand(target) or target, value, declared)
    elif target.type in _GROUPS:
        whole = file.out.share(value)
        for position, each in enumerate(children_of(target)):
            inner = last_operand(each) if each.type == "argument" else each
            file.out.evaluate(assign(file, node, inner, item_of(whole, position)))
    else:
        return _write(file, node, file.place(target), value)
    return UNKNOWN


def update(
    file: Lowering, node: Node, target: Node | None, operator: str, *operands: Node | None
) -> Expression:
    """`a += b` or `a++`, which reads what it writes."""
    place, given = file.place(target), tuple([file.expression(each) for each in operands])
    old = replace(place, line=line_of(node)) if type(place) is Element else place
    adds_handler = any(each is not None and each.type in _HANDLERS for each in operands)
    value = (
        Either((old, *given))
        if operator == "??" or adds_handler
        else Element(old, operator_name(operator, 2), line_of(node), arguments=given)
    )
    return _write(file, node, place, value)


def _write(file: Lowering, node: Node, place: Expression, value: Expression) -> Expression:
    if type(place) is Element and place.protocol == INDEXER:
        shared = value if is_statement(node) else file.out.share(value)
        file.set_element(place.base, place.arguments, shared, line_of(node))
        return UNKNOWN if is_statement(node) else shared
    written = file.write(node, place, value)
    # The value of an assignment is not read back through a property's getter.
    return replace(written, line=0) if isinstance(written, Name | Member) else written


def _assignment(file: Lowering, node: Node) -> Expression:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if operator := text_in(node, "operator").removesuffix("="):
        return update(file, node, left, operator, right)
    return assign(file, node, left, file.expression(right))


STATEMENTS = {"variable_declaration": declare_all}
EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {
    "assignment_expression": _assignment,
}
