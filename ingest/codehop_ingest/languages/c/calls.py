"""Lowers calls, constructions and lambdas."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.languages.c import functions
from codehop_ingest.languages.c.names import named
from codehop_ingest.languages.c.types import type_of
from codehop_ingest.languages.c.values import initializer, member
from codehop_ingest.languages.c.vocabulary import (
    ANY_VALUE,
    DESTRUCTOR,
    ON_CONSTANT,
    ON_MUTABLE,
    POINTER,
    pointer_to,
)
from codehop_ingest.languages.syntax import (
    children_in,
    children_of,
    has_token,
    line_of,
    text_in,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering

_CASTS = frozenset({"static_cast", "dynamic_cast", "const_cast", "reinterpret_cast"})
_MAKERS = frozenset({"make_unique", "make_shared", "make_optional"})
_EXPECTATIONS = ("EXPECT_CALL", "ON_CALL")
_NAMES = ("identifier", "qualified_identifier", "template_function")
_BY_CONSTANCY = {True: ON_CONSTANT, False: ON_MUTABLE, None: ANY_VALUE}


def construction(
    file: Lowering, type: e.Expression, listed: Node | None, kind: e.CallKind
) -> e.Expression:
    if listed is not None and has_token(listed, "initializer_pair"):
        return e.Cast(type, initializer(file, listed, type))
    arguments, labels = _arguments(file, listed)
    return e.Call(type, arguments, line_of(listed) if listed else 0, labels, kind)


def _arguments(
    file: Lowering, node: Node | None
) -> tuple[tuple[e.Expression, ...], tuple[str, ...]]:
    are_packs = [each.type == "parameter_pack_expansion" for each in children_of(node)]
    labels = [e.SPREAD if each else e.POSITIONAL for each in are_packs] if any(are_packs) else []
    return file.expressions(node), tuple(labels)


def _call(file: Lowering, node: Node) -> e.Expression:
    function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    callee = _callee(file, function or node.children[0])
    arguments, labels = _arguments(file, listed)
    line = line_of(listed or node)
    if function is not None and function.type == "primitive_type":
        return e.Cast(callee, e.Unknown(arguments))
    is_expectation = isinstance(callee, e.Name) and callee.name in _EXPECTATIONS
    if is_expectation and len(arguments) == 2 and isinstance(arguments[1], e.Call):
        arguments = (_expectation(arguments[0], arguments[1]),)
    match callee:
        case e.Apply(e.Name(name) | e.Member(name=name), (type, *_)) if name in _CASTS:
            return e.Cast(type, arguments[0] if arguments else None)
        case e.Apply(e.Name(name) | e.Member(name=name), (type, *_)) if name in _MAKERS:
            made = e.Call(type, arguments, line, labels, e.CallKind.IMPLICIT)
            return e.Call(callee, (made,), line)
    return e.Call(callee, arguments, line, labels)


def _callee(file: Lowering, node: Node) -> e.Expression:
    if node.type == "field_expression":
        return member(file, node, space_on(file, node.child_by_field_name("argument")))
    if node.type not in _NAMES:
        return file.expression(node)
    if not file.is_cpp:
        return named(file, node, ANY_VALUE)
    return named(file, node, e.TYPE | _BY_CONSTANCY[file.frame.is_constant])


def space_on(file: Lowering, receiver: Node | None) -> int:
    """Which of two methods that differ only in `const` a receiver gets, as far as it shows."""
    while receiver is not None and receiver.type == "subscript_expression":
        receiver = receiver.child_by_field_name("argument")
    if receiver is not None and receiver.type == "this":
        return _BY_CONSTANCY[file.frame.is_constant]
    is_name = receiver is not None and receiver.type == "identifier"
    return _BY_CONSTANCY[file.frame.constancy.get(text_of(receiver)) if is_name else None]


def _expectation(mock: e.Expression, call: e.Call) -> e.Expression:
    """GoogleMock's `EXPECT_CALL(mock, method(…))` names a method of the mock."""
    name = call.callee
    method = e.Member(mock, name.name, name.line, ANY_VALUE) if isinstance(name, e.Name) else mock
    return e.Unknown((method, *call.arguments))


def _new(file: Lowering, node: Node) -> e.Expression:
    file.out.evaluate(e.Unknown(file.expressions(node.child_by_field_name("placement"))))
    file.out.evaluate(file.part(node, "declarator"))
    written = node.child_by_field_name("type")
    type = type_of(file, written) or e.UNKNOWN
    arguments, labels = _arguments(file, node.child_by_field_name("arguments"))
    if written is None or written.type in ("primitive_type", "sized_type_specifier"):
        return e.Cast(pointer_to(type), e.Unknown(arguments))
    return e.Collection(
        POINTER, (e.Call(type, arguments, line_of(written), labels, e.CallKind.NEW),)
    )


def _delete(file: Lowering, node: Node) -> e.Expression:
    pointee = e.Element(next(iter(file.expressions(node)), e.UNKNOWN), "operator*")
    return e.Call(
        e.Member(pointee, DESTRUCTOR, space=ANY_VALUE), (), line_of(node), kind=e.CallKind.IMPLICIT
    )


def _braced(file: Lowering, node: Node) -> e.Expression:
    """`Point{1, 2}`, or C's `(struct point){1, 2}`."""
    written, listed = node.child_by_field_name("type"), node.child_by_field_name("value")
    if written is not None and written.type != "type_descriptor":
        return construction(file, type_of(file, written) or e.UNKNOWN, listed, e.CallKind.NEW)
    type = file.expression(written)
    return e.Cast(type, initializer(file, listed, type) if listed else None)


def _lambda(file: Lowering, node: Node) -> e.Expression:
    out, head, frame = file.out, node.child_by_field_name("declarator"), file.frame
    index = out.new_scope(ScopeKind.FUNCTION)
    captured = [
        (text_in(each, "left"), file.part(each, "right"))
        for each in children_in(node, "captures")
        if each.type == "lambda_capture_initializer"
    ]
    with functions.inside_function(file, index, frame.is_constant) as scope:
        file.frame.constancy = dict(frame.constancy)
        for name, value in captured:
            out.bind(name, value, space=ANY_VALUE)
        scope.parameters = functions.parameters(
            file, head and head.child_by_field_name("parameters")
        )
        scope.returns = functions.trailing_type(file, head)
        functions.body(file, node.child_by_field_name("body"), scope)
    return e.Declared(index)


EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    "call_expression": _call,
    "new_expression": _new,
    "delete_expression": _delete,
    "compound_literal_expression": _braced,
    "lambda_expression": _lambda,
}
