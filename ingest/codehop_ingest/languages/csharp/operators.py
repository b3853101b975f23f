"""Lowers C#'s operators. Each is a member of its first operand, if that has one for it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import NULL, Cast, Either, Element, Expression, Unknown
from codehop_ingest.languages import handlers
from codehop_ingest.languages.csharp.methods import operator_name
from codehop_ingest.languages.csharp.nodes import last_operand
from codehop_ingest.languages.csharp.types import type_of
from codehop_ingest.languages.csharp.variables import update
from codehop_ingest.languages.shorthands import any_has_type
from codehop_ingest.languages.syntax import line_of

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

ARITHMETIC = (
    *(
        operator_name(each, 2)
        for each in ("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>")
    ),
    *(operator_name(each, 1) for each in ("+", "-", "~", "++", "--")),
)
"""The operators that give the type of their first operand unless it says otherwise."""
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def _binary(file: Lowering, node: Node) -> Expression:
    token = node.child_by_field_name("operator") or node
    left, right = file.part(node, "left"), file.part(node, "right")
    if token.type in ("&&", "||"):
        return Unknown((left, right), "Boolean")
    if token.type == "??":
        return Either((Element(left, "unwrap"), right))
    if token.type == "+" and any_has_type("String", left, right):
        return Unknown((left, right), "String")
    result = Element(left, operator_name(token.type, 2), line_of(token), arguments=(right,))
    return Unknown((result,), "Boolean") if token.type in _COMPARISONS else result


def _unary(file: Lowering, node: Node) -> Expression:
    is_prefix = node.type == "prefix_unary_expression"
    operator, written = node.children[0 if is_prefix else -1].type, last_operand(node)
    if operator in ("++", "--"):
        return update(file, node, written, operator)
    operand = file.expression(written)
    if not is_prefix or operator == "*":
        return operand
    if operator in ("&", "^"):
        return Unknown((operand,))
    result = Element(operand, operator_name(operator, 1), line_of(node))
    return Unknown((result,), "Boolean") if operator == "!" else result


def _throw(file: Lowering, node: Node) -> Expression:
    file.out.test(file.expression(last_operand(node)))
    return NULL


def _cast(file: Lowering, node: Node) -> Expression:
    written = node.child_by_field_name("type") or node.child_by_field_name("right")
    value = node.child_by_field_name("value") or node.child_by_field_name("left")
    return Cast(type_of(file, written), file.expression(value))


def _inner(file: Lowering, node: Node) -> Expression:
    return file.expression(last_operand(node))


EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {
    "binary_expression": _binary,
    "prefix_unary_expression": _unary,
    "postfix_unary_expression": _unary,
    "conditional_expression": handlers.conditional,
    "throw_expression": _throw,
    "cast_expression": _cast,
    "as_expression": _cast,
    "await_expression": lambda file, node: Element(_inner(file, node), "await", line_of(node)),
    **dict.fromkeys(("parenthesized_expression", "checked_expression", "ref_expression"), _inner),
}
