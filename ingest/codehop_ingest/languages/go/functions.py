"""Lowers Go's functions, methods, function literals and function types."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, Parameter, Passing, ScopeKind, Visible
from codehop_ingest.languages.go import prelude
from codehop_ingest.languages.go.declarations import define, last_name_in
from codehop_ingest.languages.go.reuse import without_edges
from codehop_ingest.languages.go.scopes import BLANK
from codehop_ingest.languages.go.type_parameters import (
    declare_type_parameters,
    receiver_type_parameters,
)
from codehop_ingest.languages.shorthands import builtin
from codehop_ingest.languages.syntax import children_in, children_of, name_in, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.go.lowering import Lowering


@dataclass
class Frame:
    """What is gathered while one function's body is lowered."""

    scope: int = 0
    result_names: list[str] = field(default_factory=list)
    returns: list[e.Expression] = field(default_factory=list)


class _Typed(NamedTuple):
    """A parameter or a result."""

    name: str
    type: e.Expression
    is_variadic: bool = False


def interface_method(file: Lowering, node: Node) -> None:
    """Declare a method in the current scope, an interface's."""
    out, name = file.out, text_in(node, "name")
    is_named = out.facts.scopes[out.scope].definition >= 0
    flags = Flag.ABSTRACT | (0 if name[:1].isupper() else Flag.PACKAGE)
    definition = define(file.out, node, name_in(node), "Method") if is_named else -1
    out.bind(name, _lowered(file, node, definition, flags), visible=Visible.OUTSIDE)


def _return(file: Lowering, node: Node) -> None:
    frame = file.frame
    values = [value for each in children_of(node) for value in file.expressions(each)]
    values = values or [e.Name(name, frame.scope, node.start_byte) for name in frame.result_names]
    if values:
        frame.returns.append(values[0] if len(values) == 1 else e.Row(prelude.RESULTS, (*values,)))


def _function(file: Lowering, node: Node) -> None:
    name = text_in(node, "name")
    function = _lowered(file, node, define(file.out, node, name_in(node), "Function"))
    if name not in ("init", BLANK):  # Nothing can refer to these, and there may be many.
        file.out.bind(name, function, scope=0)


def _method(file: Lowering, node: Node) -> None:
    out, receivers = file.out, children_in(node, "receiver")
    type_name = last_name_in(receivers[0].child_by_field_name("type")) if receivers else None
    if type_name is None:
        _lowered(file, node, define(file.out, node, name_in(node), "Function"))
        return
    owner, index = e.Name(text_of(type_name), 0), out.new_scope(ScopeKind.EXTENSION)
    definition = define(file.out, node, name_in(node), "Method", qualifier=owner.name)
    with file.scopes.inside(index) as extension:
        names = [text_of(each) for each in children_of(type_name.next_named_sibling)]
        parameters = receiver_type_parameters(file, owner, names)
        extension.bases, extension.type_parameters = (owner,), parameters
        receiver = _Typed(
            text_in(receivers[0], "name") or BLANK,
            e.Apply(owner, parameters) if parameters else owner,
        )
        method = _lowered(file, node, definition, receiver=receiver)
        out.bind(text_in(node, "name"), method, visible=Visible.OUTSIDE)


def _lowered(
    file: Lowering,
    node: Node,
    definition: int = -1,
    flags: int = 0,
    receiver: _Typed | None = None,
) -> e.Expression:
    index = file.out.new_scope(ScopeKind.FUNCTION, definition, flags)
    with file.scopes.inside(index) as scope:
        scope.type_parameters = declare_type_parameters(file, node)
        # All types come first: in `func(url *url.URL)` the parameter does not yet hide the package.
        parameters = _typed(file, node.child_by_field_name("parameters"))
        results = _typed(file, node.child_by_field_name("result"))
        scope.parameters = tuple([_parameter(file, each) for each in parameters])
        scope.returns = _returned_type(results)
        if receiver is not None:
            file.scopes.declare(receiver.name, e.Self(scope.parent), annotation=receiver.type)
        if (body := node.child_by_field_name("body")) is not None:
            scope.result = _body(file, body, results)
    return e.Declared(index)


def _typed(file: Lowering, node: Node | None) -> list[_Typed]:
    if node is not None and node.type != "parameter_list":
        return [_Typed("", file.expression(node))]
    found = []
    for group in children_of(node):
        declared = file.part(group, "type")
        names = [text_of(name) for name in group.children_by_field_name("name")] or [""]
        is_variadic = group.type == "variadic_parameter_declaration"
        found += [_Typed(name, declared, is_variadic) for name in names]
    return found


def _parameter(file: Lowering, parameter: _Typed) -> Parameter:
    name, declared = parameter.name or BLANK, parameter.type
    if not parameter.is_variadic:
        return Parameter(file.scopes.declare(name, None, annotation=declared))
    binding = file.scopes.declare(name, None, annotation=builtin(prelude.SLICE, declared))
    return Parameter(binding, Passing.REST, optional=True, each=without_edges(declared))


def _returned_type(results: list[_Typed]) -> e.Expression | None:
    if len(results) > 1:
        return e.TypeOf(e.Row(prelude.RESULTS, tuple([e.Cast(each.type) for each in results])))
    return results[0].type if results else None


def _body(file: Lowering, node: Node, results: list[_Typed]) -> e.Expression:
    outer, named = file.frame, [each for each in results if each.name]
    frame = file.frame = Frame(file.out.scope, [each.name for each in named])
    for each in named:
        file.scopes.declare(each.name, None, annotation=without_edges(each.type))
    # What a function literal assigns to the variables around it may or may not have happened.
    with file.out.branch(node.end_byte, node.end_byte):
        file.statements(node)
    file.frame = outer
    return e.either(frame.returns) if frame.returns else e.NULL


STATEMENTS = {
    "function_declaration": _function,
    "method_declaration": _method,
    "return_statement": _return,
}
EXPRESSIONS = {"func_literal": _lowered, "function_type": _lowered}
