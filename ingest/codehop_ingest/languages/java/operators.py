"""Lowers Java's operators.

Where the result's type depends on the operands', an operator becomes a silent call of overloads
in the stubs, so that choosing among them is Java's numeric promotion.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    METHOD,
    PRELUDE,
    Call,
    CallKind,
    Expression,
    Literal,
    Name,
    Unknown,
)
from codehop_ingest.languages import handlers
from codehop_ingest.languages.shorthands import any_has_type, changed
from codehop_ingest.languages.syntax import text_in

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering

_TESTS = {"==", "!=", "<", "<=", ">", ">=", "&&", "||"}
_SHIFTS = {"<<", ">>", ">>>"}


def _binary(file: Lowering, node: Node) -> Expression:
    operator = text_in(node, "operator")
    left, right = file.part(node, "left"), file.part(node, "right")
    if operator in _TESTS:
        return Unknown((left, right), "boolean")
    if operator in _SHIFTS:
        return _promoted(left, Unknown((right,), "int"))
    if operator == "+" and any_has_type("String", left, right):
        return Unknown((left, right), "String")
    return _promoted(left, right, "$plus" if operator == "+" else "$promote")


def _unary(file: Lowering, node: Node) -> Expression:
    operand = file.part(node, "operand")
    if text_in(node, "operator") == "!":
        return Unknown((operand,), "boolean")
    return _promoted(operand, Literal("int"))


def _promoted(left: Expression, right: Expression, stub: str = "$promote") -> Expression:
    return Call(Name(stub, PRELUDE, space=METHOD), (left, right), kind=CallKind.SILENT)


EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {
    "binary_expression": _binary,
    "unary_expression": _unary,
    "update_expression": lambda file, node: changed(handlers.any_child(file, node)),
    "ternary_expression": handlers.conditional,
}
