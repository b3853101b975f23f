"""Lowers C#'s methods, constructors, operators, local functions and lambdas."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, Linkage, ScopeKind
from codehop_ingest.languages.csharp.calls import call_with
from codehop_ingest.languages.csharp.declarations import define, refer_to_attributes
from codehop_ingest.languages.csharp.nodes import last_operand, modifiers_of, word_of
from codehop_ingest.languages.csharp.parameters import (
    ParameterNode,
    declare_parameters,
    overload_suffix,
    parameter_node,
    parameters_of,
)
from codehop_ingest.languages.csharp.spaces import (
    CONSTRUCTOR,
    CONVERTS_FROM,
    CONVERTS_TO,
    SEQUENCE,
    TASK,
    method_space,
)
from codehop_ingest.languages.csharp.types import (
    KEYWORD_TYPES,
    type_of,
    type_parameter_names,
    type_parameters,
)
from codehop_ingest.languages.syntax import (
    child_of_type,
    has_token,
    line_of,
    name_in,
    squeezed,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

_STATIC_CONSTRUCTOR = "<clinit>"
_OPEN = frozenset({"public", "protected", "internal"})


def operator_name(symbol: str, operands: int) -> str:
    return f"operator{symbol}" + ("()" if operands == 1 and symbol in "+-" else "")


def is_private(file: Lowering, node: Node) -> bool:
    if not file.classes or child_of_type(node, "explicit_interface_specifier"):
        return False
    modifiers = modifiers_of(node)
    is_unmarked = not file.classes[-1].is_interface or "private" in modifiers
    return is_unmarked and _OPEN.isdisjoint(modifiers)


def flags_of(file: Lowering, node: Node, body: Node | None) -> int:
    """Those that a member's modifiers give."""
    modifiers = modifiers_of(node)
    flags = 0 if "override" in modifiers else Flag.FRESH
    if "static" in modifiers:
        flags |= Flag.STATIC | Flag.FINAL
    if is_private(file, node):
        flags |= Flag.FINAL | Flag.PRIVATE
    return flags if body or {"extern", "partial"} & {*modifiers} else flags | Flag.ABSTRACT


def bind_member(file: Lowering, node: Node, name: str, index: int, space: int = e.METHOD) -> int:
    """Bind a function. One that names the interface that it implements is found by no lookup."""
    at = e.END if child_of_type(node, "explicit_interface_specifier") else 0
    is_inherited = not is_private(file, node)
    return file.out.bind(name, e.Declared(index), space=space, at=at, is_inherited=is_inherited)


def lower_body(file: Lowering, node: Node, body: Node | None) -> None:
    """Give the current function its `result`, as a caller gets it."""
    if body is None:
        return
    if body.type == "block":
        file.statements(body)
        result = e.either(file.frame.returns)
    elif body.type == "arrow_expression_clause":
        result = file.expression(last_operand(body))
    else:
        result = file.expression(body)
    if file.frame.yields:
        result = e.Collection(SEQUENCE, (e.either(file.frame.yields),))
    elif "async" in modifiers_of(node):
        result = e.Collection(TASK, (result,))
    file.out.facts.scopes[file.out.scope].result = result


def variant_of(file: Lowering, overload: str) -> str:
    """One signature stands twice in the arms of an `#if`, and in a partial method."""
    if not file.classes:
        return ""
    owner = file.classes[-1]
    return f"{owner.name}<{len(type_parameter_names(owner.node))}>{overload}"


def call_base(file: Lowering, line: int) -> None:
    """The call of the base class's constructor that the compiler adds."""
    if file.classes and (superclass := file.classes[-1].superclass):
        file.out.evaluate(e.Call(type_of(file, superclass), (), line, kind=e.CallKind.DELEGATE))


def delegate_to(file: Lowering, cls: e.Expression, arguments: Node) -> None:
    file.out.evaluate(call_with(file, cls, arguments, line_of(arguments), e.CallKind.DELEGATE))


def _method(file: Lowering, node: Node) -> None:
    out, generics, written = file.out, type_parameter_names(node), parameters_of(node)
    is_member = bool(file.classes) and node.type == "method_declaration"
    if is_member and file.extended is not None and "static" not in modifiers_of(node):
        written = [parameter_node(file.extended), *written]
    extends = bool(written) and (
        written[0].node == file.extended or "this" in modifiers_of(written[0].node)
    )
    overload = (f"<{','.join(generics)}>" if generics else "") + overload_suffix(written)
    name = word_of(name_in(node))
    symbol = define(file, node, "Method" if is_member else "Function", overload=overload)
    index = _function(file, node, symbol, written, Flag.EXTENDS if extends else 0)
    space = method_space(len(generics)) if generics else 0
    if all(re.search(rf"\b{re.escape(each)}\b", overload_suffix(written)) for each in generics):
        space |= e.METHOD  # The arguments tell what its type parameters are.
    if not is_member:
        out.bind(name, e.Declared(index), space=e.EXTENDING if extends else space)
    elif extends:
        binding = bind_member(file, node, name, index, space | e.EXTENDING)
        file.linkages.append(Linkage(f"{file.namespace}.{name}", out.scope, binding))
    elif file.extended is None:
        bind_member(file, node, name, index, space)


def _function(
    file: Lowering, node: Node, symbol: int, written: Sequence[ParameterNode], flags: int
) -> int:
    out, body = file.out, node.child_by_field_name("body")
    index = out.new_scope(
        ScopeKind.FUNCTION, symbol, flags_of(file, node, body) | flags | Flag.OVERLOAD
    )
    returns = node.child_by_field_name("returns") or node.child_by_field_name("type")
    with file.body(index) as scope:
        scope.variant = variant_of(file, out.facts.definitions[symbol].overload)
        scope.type_parameters = type_parameters(file, node, index)
        scope.parameters = declare_parameters(file, written)
        scope.returns = type_of(file, returns) if returns else None
        if flags == Flag.CONSTRUCTOR:
            _initializer(file, node)
        lower_body(file, node, body)
    return index


def _constructor(file: Lowering, node: Node) -> None:
    out, written = file.out, parameters_of(node)
    if "static" in modifiers_of(node):
        symbol = define(file, node, "Method", overload="(static)")
        index = _function(file, node, symbol, (), Flag.CONSTRUCTOR | Flag.STATIC)
        out.bind(_STATIC_CONSTRUCTOR, e.Declared(index), space=e.METHOD, is_inherited=False)
        # It runs for whoever uses the class.
        out.evaluate(e.Name(_STATIC_CONSTRUCTOR, out.scope, line=line_of(node), space=e.METHOD))
        return
    symbol = define(file, node, "Method", overload=overload_suffix(written))
    index = _function(file, node, symbol, written, Flag.CONSTRUCTOR)
    out.bind(CONSTRUCTOR, e.Declared(index), space=e.METHOD)


def _initializer(file: Lowering, constructor: Node) -> None:
    node = child_of_type(constructor, "constructor_initializer")
    arguments = child_of_type(node, "argument_list")
    if node is None or arguments is None or not file.classes:
        call_base(file, line_of(name_in(constructor)))
    elif has_token(node, "this"):
        delegate_to(file, e.ClassOf(e.Self(file.classes[-1].scope)), arguments)
    elif bases := file.classes[-1].bases:
        delegate_to(file, type_of(file, bases[0]), arguments)
    else:
        delegate_to(file, e.Super(file.classes[-1].scope, True), arguments)


def _destructor(file: Lowering, node: Node) -> None:
    name = f"~{word_of(name_in(node))}"
    symbol = define(file, node, "Method", word=name)
    bind_member(file, node, name, _function(file, node, symbol, (), 0))


def _operator(file: Lowering, node: Node) -> None:
    """An operator is a member of its first operand, which is therefore no parameter."""
    token, written = node.child_by_field_name("operator") or node, parameters_of(node)
    name = operator_name(text_of(token), len(written))
    symbol = define(file, node, "Method", token, word=name, overload=overload_suffix(written))
    index = _function(file, node, symbol, written, 0)
    scope = file.out.facts.scopes[index]
    if written and _is_own_type(file, written[0].type):
        file.out.facts.bindings[scope.parameters[0].binding].value = e.Self(file.classes[-1].scope)
        scope.parameters = scope.parameters[1:]
    bind_member(file, node, name, index)


def _conversion(file: Lowering, node: Node) -> None:
    out, written, result = file.out, parameters_of(node), node.child_by_field_name("type")
    name = f"operator({squeezed(result)})"
    symbol = define(
        file, node, "Method", result or node, word=name, overload=overload_suffix(written)
    )
    bind_member(file, node, name, _function(file, node, symbol, written, 0))
    # Where a conversion runs is not followed, so it counts as run by whoever uses the class.
    out.evaluate(e.Name(name, out.scope, line=line_of(node), space=e.METHOD))
    if has_token(node, "implicit") and written:
        if _is_own_type(file, result):
            accepted = type_of(file, written[0].type)
            out.bind(CONVERTS_FROM, annotation=accepted, space=e.VALUE, is_inherited=False)
        else:
            out.bind(CONVERTS_TO, annotation=type_of(file, result), space=e.VALUE)


def _is_own_type(file: Lowering, written: Node | None) -> bool:
    name = squeezed(written).partition("<")[0].removesuffix("?").rpartition(".")[2]
    return bool(file.classes) and KEYWORD_TYPES.get(name, name) == file.classes[-1].word


def _extension_block(file: Lowering, node: Node) -> None:
    """`extension(Order order) { ... }` gives its members one first parameter."""
    file.extended = child_of_type(node, "receiver_parameter")
    type_parameters(file, node, file.out.scope)
    file.statements(child_of_type(node, "extension_body"))
    file.extended = None


def _lambda(file: Lowering, node: Node) -> e.Expression:
    index = file.out.new_scope(ScopeKind.FUNCTION)
    with file.body(index) as scope:
        refer_to_attributes(file, node)
        scope.parameters = declare_parameters(file, parameters_of(node))
        lower_body(file, node, node.child_by_field_name("body") or child_of_type(node, "block"))
    return e.Declared(index)


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "method_declaration": _method,
    "local_function_statement": _method,
    "constructor_declaration": _constructor,
    "destructor_declaration": _destructor,
    "operator_declaration": _operator,
    "conversion_operator_declaration": _conversion,
    "extension_declaration": _extension_block,
    "global_attribute": refer_to_attributes,
}
EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    "lambda_expression": _lambda,
    "anonymous_method_expression": _lambda,
}
