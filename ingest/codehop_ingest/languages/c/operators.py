"""Lowers operators and assignments. In C++, an operator may be a method of its first operand."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages.c.calls import space_on
from codehop_ingest.languages.c.vocabulary import ANY_VALUE, POINTER, STRING
from codehop_ingest.languages.handlers import conditional
from codehop_ingest.languages.shorthands import changed
from codehop_ingest.languages.syntax import is_statement, line_of, text_in

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering

KEEPING_TYPE = ("+", "-", "/", "%", "|", "&", "^", "<<", ">>", "++", "--", "~")
"""The operators whose result is taken to be like their first operand, if that has no method."""

_TESTS = ("==", "!=", "<", "<=", ">", ">=", "!")


def _applied(
    file: Lowering, node: Node, base: e.Expression, *arguments: e.Expression
) -> e.Expression:
    mark = text_in(node, "operator")
    is_test = mark in _TESTS or mark in ("&&", "||")
    if not file.is_cpp or isinstance(base, e.Literal) or mark in ("&&", "||"):
        kept = base.type if isinstance(base, e.Literal) else ""
        return e.Unknown((base, *arguments), "_bool" if is_test else kept)
    protocol = "product" if mark == "*" else f"operator{mark}"
    result = e.Element(base, protocol, line_of(node), arguments=arguments)
    return e.Unknown((result,), "_bool") if is_test else result


def _binary(file: Lowering, node: Node) -> e.Expression:
    return _applied(file, node, file.part(node, "left"), file.part(node, "right"))


def _unary(file: Lowering, node: Node) -> e.Expression:
    is_postfix = node.children[-1].type in ("++", "--")
    operand = file.part(node, "argument")
    operand = changed(operand) if node.type == "update_expression" else operand
    return _applied(file, node, operand, *[e.Literal("_int")] * is_postfix)


def _pointer(file: Lowering, node: Node) -> e.Expression:
    operand = file.part(node, "argument")
    if text_in(node, "operator") == "&":
        return e.Collection(POINTER, (operand,))
    return e.Element(operand, "operator*", line_of(node) if file.is_cpp else 0)


def _subscript(file: Lowering, node: Node) -> e.Expression:
    listed = node.child_by_field_name("indices")
    base = file.part(node, "argument")
    indexes = file.expressions(listed) if listed else (file.part(node, "index"),)
    space = space_on(file, node) if file.is_cpp else ANY_VALUE
    if space != ANY_VALUE:
        method = e.Member(base, "operator[]", space=space)
        return e.Call(method, indexes, line_of(node), kind=e.CallKind.IMPLICIT)
    return e.Element(base, "operator[]", line_of(node) if file.is_cpp else 0, arguments=indexes)


def _assignment(file: Lowering, node: Node) -> e.Expression:
    """Record a write, and give what the assignment is worth as an expression."""
    out, place, value = file.out, file.part(node, "left"), file.part(node, "right")
    mark = text_in(node, "operator")
    is_used = not is_statement(node)
    if is_used or (file.is_cpp and mark != "="):
        value = out.share(value)
    if isinstance(place, e.Name):
        if file.is_cpp and mark != "=":
            out.evaluate(e.Element(place, f"operator{mark}", line_of(node), arguments=(value,)))
        written = changed(place, e.Access.WRITE if mark == "=" else e.Access.BOTH)
        out.evaluate(e.Cast(e.TypeOf(written), value, hint=True))
    elif isinstance(place, e.Member):
        out.store(place.base, e.Literal(STRING, place.name), value, place.line)
        out.facts.stores[-1].is_update = mark != "="
    else:
        out.store(place, e.UNKNOWN, value, line_of(node))
    return value if is_used else e.UNKNOWN


EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    "binary_expression": _binary,
    "unary_expression": _unary,
    "update_expression": _unary,
    "pointer_expression": _pointer,
    "subscript_expression": _subscript,
    "conditional_expression": conditional,
    "assignment_expression": _assignment,
}
