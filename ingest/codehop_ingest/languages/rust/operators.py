"""Lowers Rust's operators, most of which run a method of a standard trait."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages.rust import prelude
from codehop_ingest.languages.rust.paths import last_name
from codehop_ingest.languages.syntax import (
    children_of,
    end_line_of,
    first_child,
    has_token,
    line_of,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_COMPARISONS = {"==": "eq", "!=": "eq", **dict.fromkeys(("<", "<=", ">", ">="), "partial_cmp")}


def _binary(file: Lowering, node: Node) -> e.Expression:
    token = node.child_by_field_name("operator") or node
    operator, line = token.type, line_of(token)
    left, right = file.part(node, "left"), file.part(node, "right")
    if method := prelude.ARITHMETIC.get(operator):
        return e.Element(left, method, line, arguments=(right,))
    if method := _COMPARISONS.get(operator):
        return e.Unknown((e.Element(left, method, line, arguments=(right,)),), "bool")
    return e.Unknown((left, right), "bool")


def _unary(file: Lowering, node: Node) -> e.Expression:
    """One `*` is taken to undo a reference, which is no type here, and a second a pointer."""
    if (node.text or b"")[:2] == b"**":
        return e.Element(_operand(file, node), prelude.DEREF)
    operand, method = _operand(file, node), prelude.UNARY.get(text_of(node.child(0)))
    return e.Element(operand, method, file.line(node)) if method else operand


def _index(file: Lowering, node: Node) -> e.Expression:
    parts = children_of(node)
    if len(parts) != 2:
        return e.Unknown(file.expressions(node))
    base, index = file.expression(parts[0]), file.expression(parts[1])
    if parts[1].type != "range_expression":
        return e.Apply(base, (index,), line_of(parts[1]))
    file.out.evaluate(index)
    return e.Element(base, prelude.SLICED)


def _range(file: Lowering, node: Node) -> e.Expression:
    is_closed = has_token(node, "..=")
    return e.Collection(
        prelude.CLOSED_RANGE if is_closed else prelude.RANGE, file.expressions(node) or (e.UNKNOWN,)
    )


def _cast(file: Lowering, node: Node) -> e.Expression:
    return e.Cast(file.type(node.child_by_field_name("type")), file.part(node, "value"))


def _try(file: Lowering, node: Node) -> e.Expression:
    """`?` passes an error to the `from` of the type of error that the function returns."""
    out, frame, operand = file.out, file.frame, _operand(file, node)
    if frame.returned_type is None or last_name(frame.returned_type) == "Option":
        return e.Element(operand, prelude.HELD)
    line = end_line_of(node)
    if frame.error_type is None:
        with file.without_edges():
            returned = e.Cast(file.type(frame.returned_type))
        frame.error_type = e.ClassOf(e.Element(returned, prelude.ERROR))
        # The error is often an external function's, of a type that is not known. Any may run then.
        out.evaluate(e.Member(frame.error_type, "from", line, e.METHOD))
    result, convert = out.share(operand), e.Member(frame.error_type, "from", 0, e.METHOD)
    out.evaluate(
        e.Call(convert, (e.Element(result, prelude.ERROR),), line, kind=e.CallKind.IMPLICIT)
    )
    return e.Element(result, prelude.HELD)


def _operand(file: Lowering, node: Node) -> e.Expression:
    return file.expression(first_child(node))


EXPRESSIONS = {
    "binary_expression": _binary,
    "unary_expression": _unary,
    "index_expression": _index,
    "range_expression": _range,
    "type_cast_expression": _cast,
    "try_expression": _try,
    "await_expression": lambda file, node: e.Element(_operand(file, node), prelude.AWAIT),
}
