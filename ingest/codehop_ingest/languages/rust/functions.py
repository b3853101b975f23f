"""Lowers Rust's functions, methods and closures. An `async` one gives its value at once."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, Parameter, ScopeFacts, ScopeKind, Side, Visible
from codehop_ingest.languages.locals import Locals
from codehop_ingest.languages.rust import prelude, spaces
from codehop_ingest.languages.rust.attributes import Preamble, preamble_of
from codehop_ingest.languages.rust.control_flow import any_of, expect, value_of_block
from codehop_ingest.languages.rust.declarations import define
from codehop_ingest.languages.rust.generics import declare_type_parameters
from codehop_ingest.languages.rust.paths import declared_name, name_of
from codehop_ingest.languages.rust.patterns import bind_pattern, plain_name
from codehop_ingest.languages.rust.tokens import inside
from codehop_ingest.languages.shorthands import builtin
from codehop_ingest.languages.syntax import children_in

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_NO_PARAMETERS = ("attribute_item", "variadic_parameter")


@contextmanager
def function_body(file: Lowering, index: int) -> Iterator[ScopeFacts]:
    """Lower the inside of a function, a closure or a macro."""
    outer, file.frame = file.frame, type(file.frame)()
    with file.inside(index, file.place._replace(qualifier="", trait="", attributes=())) as scope:
        yield scope
    file.frame = outer


def _function(file: Lowering, node: Node) -> None:
    out, preamble, name = file.out, preamble_of(node), declared_name(node)
    parameters = children_in(node, "parameters")
    receiver = next(filter(_is_receiver, parameters[:2]), None)
    owner, is_member = out.scope, file.place.owner == out.scope
    definition = define(file, node, "Method" if is_member else "Function", preamble)
    flags = _flags(file, receiver) if is_member else 0
    if node.type == "function_signature_item":
        flags |= Flag.ABSTRACT
    index = out.new_scope(ScopeKind.FUNCTION, definition, flags)
    if definition >= 0:
        symbol = out.facts.definitions[definition]
        symbol.decorators = tuple([_applied(each, index) for each in symbol.decorators])
    if is_member:
        side = Side.BOTH if receiver else Side.STATIC
        out.bind(name, e.Declared(index), space=e.METHOD, visible=Visible.OUTSIDE, side=side)
    elif not file.in_template:
        out.bind(name, e.Declared(index), space=spaces.declared_in(node, e.VALUE))
        for macro in _macro_names(name, preamble):
            out.bind(macro, e.Declared(index), space=e.METHOD | spaces.TEXTUAL)
    with function_body(file, index) as scope:
        file.locals = file.locals if file.in_template else Locals()
        scope.type_parameters = declare_type_parameters(file, node)
        if receiver is not None:
            _declare_receiver(file, receiver, owner if is_member else -1)
        _signature_and_body(file, node, scope, [each for each in parameters if each != receiver])
        scope.returns = scope.returns or builtin(prelude.UNIT)


def _applied(attribute: e.Call, function: int) -> e.Call:
    """An attribute that starts with a constant, as a route's does, makes a decorator."""
    if not attribute.arguments or type(attribute.arguments[0]) is not e.Literal:
        return attribute
    return e.Call(attribute, (e.Declared(function),), attribute.line, kind=e.CallKind.SILENT)


def _closure(file: Lowering, node: Node) -> e.Expression:
    index, listed = file.out.new_scope(ScopeKind.FUNCTION), node.child_by_field_name("parameters")
    with function_body(file, index) as scope:
        written = listed.children if listed else []
        taken = [
            each for each in written if each.type == "_" or (each.is_named and not each.is_extra)
        ]
        _signature_and_body(file, node, scope, taken)
    return e.Declared(index)


def _signature_and_body(
    file: Lowering, node: Node, scope: ScopeFacts, parameters: list[Node]
) -> None:
    taken = [each for each in parameters if each.type not in _NO_PARAMETERS]
    scope.parameters = tuple([_parameter(file, each) for each in taken])
    file.frame.returned_type = returned = node.child_by_field_name("return_type")
    scope.returns = file.type(returned) if returned else None
    if (body := node.child_by_field_name("body")) is None:
        return
    expect(file, body, returned)
    # What a closure assigns to the variables around it may or may not have happened.
    with file.out.branch(body.end_byte, body.end_byte):
        last = value_of_block(file, body) if body.type == "block" else file.expression(body)
    scope.result = any_of([*file.frame.returns, last])


def _parameter(file: Lowering, node: Node) -> Parameter:
    is_typed = node.type == "parameter"
    pattern = node.child_by_field_name("pattern") if is_typed else node
    declared = file.type(node.child_by_field_name("type")) if is_typed else None
    name, at = plain_name(pattern), node.start_byte
    own_name = name or f"_{len(file.out.facts.bindings)}"
    parameter = Parameter(file.declare(own_name, None, at, annotation=declared))
    if not name:
        bind_pattern(file, pattern, e.Name(own_name, file.out.scope, space=e.VALUE), at)
    return parameter


def _is_receiver(node: Node) -> bool:
    pattern = node.child_by_field_name("pattern")
    return node.type == "self_parameter" or (pattern is not None and pattern.type == "self")


def _declare_receiver(file: Lowering, node: Node, owner: int) -> None:
    written = node.child_by_field_name("type")
    declared = file.type(written) if written else e.Name("Self", file.out.scope)
    value = e.Self(owner) if owner >= 0 and not file.in_template else None
    file.declare("self", value, node.start_byte, annotation=declared)


def _flags(file: Lowering, receiver: Node | None) -> int:
    flags = 0 if receiver else Flag.STATIC
    if file.place.trait:
        return flags | Flag.OVERLOAD
    if file.out.facts.scopes[file.out.scope].kind is not ScopeKind.CLASS:
        flags |= Flag.FINAL
    return flags


def _macro_names(name: str, preamble: Preamble) -> list[str]:
    """The names under which a function is a procedural macro."""
    derived = [inside(each.arguments)[:1] for each in preamble.named("proc_macro_derive")]
    is_macro = preamble.named("proc_macro") or preamble.named("proc_macro_attribute")
    return [name] if is_macro else [name_of(token) for first in derived for token in first]


STATEMENTS = {"function_item": _function, "function_signature_item": _function}
EXPRESSIONS = {"closure_expression": _closure}
