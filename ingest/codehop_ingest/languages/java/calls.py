"""Lowers Java's calls, constructions, lambdas and method references."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Parameter, Passing, ScopeKind
from codehop_ingest.languages.java.classes import anonymous_class
from codehop_ingest.languages.java.methods import parameter_nodes, parameters
from codehop_ingest.languages.java.names import name_of, qualifier
from codehop_ingest.languages.java.types import applied, erased, type_of
from codehop_ingest.languages.syntax import line_of, name_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering

_FORWARDED = "%arguments"


def _call(file: Lowering, node: Node) -> e.Expression:
    name, receiver = name_in(node), node.child_by_field_name("object")
    method = (
        e.Member(qualifier(file, receiver, node), text_of(name), line_of(name), e.METHOD)
        if receiver is not None
        else name_of(file, name, e.METHOD)
    )
    callee = applied(file, method, node.child_by_field_name("type_arguments"))
    return e.Call(callee, file.expressions(node.child_by_field_name("arguments")), line_of(name))


def _new(file: Lowering, node: Node) -> e.Expression:
    written, first, last = node.child_by_field_name("type"), node.children[0], node.children[-1]
    name, line = erased(written).rpartition(".")[2], line_of(written or node)
    made = (
        type_of(file, written)
        if first.type == "new"
        else e.Member(file.out.share(file.expression(first)), name, line, e.TYPE)
    )
    arguments = file.expressions(node.child_by_field_name("arguments"))
    call = e.Call(made, arguments, line, kind=e.CallKind.NEW)
    if last.type != "class_body":
        return call
    return e.Cast(anonymous_class(file, last, made, name), call)


def _lambda(file: Lowering, node: Node) -> e.Expression:
    index = file.out.new_scope(ScopeKind.FUNCTION)
    listed, body = node.child_by_field_name("parameters"), node.child_by_field_name("body")
    nodes = [listed] if listed and listed.type == "identifier" else parameter_nodes(node)
    with file.body(index) as scope:
        scope.parameters = parameters(file, nodes)
        if body is not None and body.type == "block":
            file.statements(body)
            scope.result = e.either(file.frame.returns)
        else:
            scope.result = file.expression(body)
    return e.Declared(index)


def _method_reference(file: Lowering, node: Node) -> e.Expression:
    """`base::name` is a lambda that passes all its arguments on."""
    out, first, last = file.out, node.children[0], node.children[-1]
    index, line = out.new_scope(ScopeKind.FUNCTION), line_of(last)
    with file.body(index) as scope:
        rest = out.bind(_FORWARDED, space=e.VALUE)
        scope.parameters = (Parameter(rest, Passing.REST, optional=True),)
        arguments = (e.Name(_FORWARDED, index, space=e.VALUE),)
        if last.type != "new":
            method = e.Member(qualifier(file, first, node), text_of(last), line, e.METHOD)
            scope.result = e.Call(method, arguments, line, (e.SPREAD,))
        elif first.type == "array_type":
            scope.result = e.Cast(type_of(file, first))
        else:
            scope.result = e.Call(
                type_of(file, first), arguments, line, (e.SPREAD,), e.CallKind.NEW
            )
    return e.Declared(index)


EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    "method_invocation": _call,
    "object_creation_expression": _new,
    "lambda_expression": _lambda,
    "method_reference": _method_reference,
}
