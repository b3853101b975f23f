"""Lowers Go's expressions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages.go import prelude
from codehop_ingest.languages.go.parsing import NEW_OF_VALUE
from codehop_ingest.languages.go.reuse import repeatable, without_edges
from codehop_ingest.languages.handlers import any_child
from codehop_ingest.languages.literals import kept_text
from codehop_ingest.languages.syntax import children_of, line_of, text_in, text_of, unwrap

if TYPE_CHECKING:
    from codehop_ingest.languages.go.lowering import Lowering

_LONGEST_TEXT = 200
_CONSTANTS = {
    "int_literal": "int",
    "iota": "int",
    "float_literal": "float64",
    "imaginary_literal": "complex128",
    "rune_literal": "int32",
    "true": "bool",
    "false": "bool",
}
_TESTS = frozenset({"==", "!=", "<", "<=", ">", ">=", "&&", "||"})
_SHIFTS = ("<<", ">>")


def _name(file: Lowering, node: Node) -> e.Expression:
    return e.NULL if node.type == "nil" else file.scopes.use(node)


def _constant(file: Lowering, node: Node) -> e.Expression:
    return e.Literal(_CONSTANTS[node.type], text_of(node)[:_LONGEST_TEXT])


def _string(file: Lowering, node: Node) -> e.Expression:
    return e.Literal("string", kept_text(text_of(node), _LONGEST_TEXT)[1:-1])


def _selector(file: Lowering, node: Node) -> e.Expression:
    name = node.child_by_field_name("field") or node
    return e.Member(file.part(node, "operand"), text_of(name), line_of(name))


def _call(file: Lowering, node: Node) -> e.Expression:
    callee, listed = file.part(node, "function"), node.child_by_field_name("arguments")
    if (type_arguments := node.child_by_field_name("type_arguments")) is not None:
        callee = e.Apply(callee, file.expressions(type_arguments))
    arguments, written = file.expressions(listed), children_of(listed)
    labels: tuple[str, ...] = ()
    if written and written[-1].type == "variadic_argument":
        labels = (*[e.POSITIONAL] * (len(written) - 1), e.SPREAD)
    return _applied(file, callee, arguments, line_of(listed or node), labels)


def _conversion(file: Lowering, node: Node) -> e.Expression:
    """`T(x)`. The grammar also takes `f[T](x)`, `*f[T](x)` and `handlers[name](x)` for these."""
    written = unwrap(node.child_by_field_name("type") or node, "pointer_type")
    callee, operand = file.part(node, "type"), file.part(node, "operand")
    if written.type == "generic_type":
        return _applied(file, callee, (operand,), written.end_point[0] + 1)
    return e.Cast(callee, operand)


def _applied(
    file: Lowering,
    callee: e.Expression,
    arguments: tuple[e.Expression, ...],
    line: int,
    labels: tuple[str, ...] = (),
) -> e.Expression:
    if prelude.builtin_named_by(callee):
        return e.Cast(callee, e.either(list(arguments)))
    if type(callee) is e.Name:
        if callee.name in ("new", "make") and not callee.scope and arguments:
            return e.Cast(arguments[0], e.Unknown(arguments[1:]))
        if callee.name == NEW_OF_VALUE:
            return e.either(list(arguments))
        if file.scopes.is_type_parameter(callee.name):
            return e.Cast(callee, e.either(list(arguments)))
        file.scopes.note_call(callee.name)
    return e.Call(callee, arguments, line, labels)


def _assertion(file: Lowering, node: Node) -> e.Expression:
    return e.Cast(file.part(node, "type"), file.part(node, "operand"))


def _index(file: Lowering, node: Node) -> e.Expression:
    return e.Apply(file.part(node, "operand"), (file.part(node, "index"),))


def _slice(file: Lowering, node: Node) -> e.Expression:
    for bound in ("start", "end", "capacity"):
        file.statement(node.child_by_field_name(bound))
    return file.part(node, "operand")


def _unary(file: Lowering, node: Node) -> e.Expression:
    operand = file.part(node, "operand")
    return e.Element(operand, prelude.ELEMENT) if text_in(node, "operator") == "<-" else operand


def _binary(file: Lowering, node: Node) -> e.Expression:
    """An operation has the type of its operands, of which constants take that of the others."""
    if text_in(node, "operator") in _TESTS:
        return e.Unknown((file.part(node, "left"), file.part(node, "right")), "bool")
    operands = _operands(file, node)
    parts = tuple([operand for operand, _ in operands])
    typed = [
        without_edges(each) for each, counts in operands if counts and type(each) is not e.Literal
    ]
    plain = next((each.type for each in parts if type(each) is e.Literal), "")
    computed = e.Unknown(parts, plain)
    return e.Cast(e.TypeOf(e.either(typed)), computed) if typed else computed


def _operands(file: Lowering, node: Node) -> list[tuple[e.Expression, bool]]:
    """The operands of a run of arithmetic in order, each with whether it bears on the type."""
    rest: list[tuple[Node | None, bool]] = []
    left: Node | None = node
    while left is not None and left.type == "binary_expression":
        if (operator := text_in(left, "operator")) in _TESTS:
            break
        rest.append((left.child_by_field_name("right"), operator not in _SHIFTS))
        left = left.child_by_field_name("left")
    return [
        (repeatable(file.out, file.expression(operand)), counts)
        for operand, counts in [(left, True), *reversed(rest)]
    ]


EXPRESSIONS = {
    **dict.fromkeys(("identifier", "type_identifier", "package_identifier", "nil"), _name),
    **dict.fromkeys(_CONSTANTS, _constant),
    "interpreted_string_literal": _string,
    "raw_string_literal": _string,
    "selector_expression": _selector,
    "call_expression": _call,
    "type_conversion_expression": _conversion,
    "type_assertion_expression": _assertion,
    "index_expression": _index,
    "slice_expression": _slice,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "parenthesized_expression": any_child,
    "variadic_argument": any_child,
}
