"""Lowers Java's methods, constructors and parameters."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    METHOD,
    Call,
    CallKind,
    Declared,
    Expression,
    either,
)
from codehop_ingest.facts import Flag, Parameter, Passing, ScopeFacts, ScopeKind
from codehop_ingest.languages.java.declarations import (
    Modifiers,
    define,
    modifiers_of,
    refer_to_annotations,
)
from codehop_ingest.languages.java.types import (
    array_of,
    declared_type,
    dimensions_of,
    erased,
    type_of,
    type_parameters,
)
from codehop_ingest.languages.java.variables import declare
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_in,
    children_of,
    has_token,
    line_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering

CONSTRUCTOR = "<init>"
"""The member that constructors are bound to."""
CONSTRUCTORS = ("constructor_declaration", "compact_constructor_declaration")

_REST = "spread_parameter"


def parameter_nodes(declaration: Node) -> list[Node]:
    listed = children_in(declaration, "parameters")
    return [each for each in listed if each.type in ("formal_parameter", _REST, "identifier")]


def parameters(file: Lowering, nodes: list[Node]) -> tuple[Parameter, ...]:
    """Bind parameters in the current scope."""
    return tuple([_parameter(file, node) for node in nodes])


def parameter_type(file: Lowering, node: Node) -> Expression | None:
    declared = declared_type(file, _written_type(node), declarator_of(node))
    return array_of(declared) if declared and node.type == _REST else declared


def declarator_of(parameter: Node) -> Node:
    """The part of a parameter that holds its name."""
    return children_of(parameter)[-1] if parameter.type == _REST else parameter


def overload_suffix(declaration: Node) -> str:
    """The parameters' types as they tell overloads apart in ids: `(int,String...)`."""
    text = [
        erased(_written_type(each)) + ("..." if each.type == _REST else "[]" * dimensions_of(each))
        for each in parameter_nodes(declaration)
    ]
    return f"({','.join(text)})"


def call_super(file: Lowering, arguments: tuple[Expression, ...], line: int) -> None:
    if file.classes and (superclass := file.classes[-1].superclass):
        file.out.evaluate(Call(type_of(file, superclass), arguments, line, kind=CallKind.DELEGATE))


def store_components(file: Lowering, constructor: ScopeFacts, record: Node) -> None:
    """The end of a record's constructor, which puts each parameter into its field."""
    for parameter in constructor.parameters:
        name = file.out.facts.bindings[parameter.binding].name
        file.store_parameter(file.classes[-1].scope, name, line_of(record))


def _method(file: Lowering, node: Node) -> None:
    out, modifiers = file.out, modifiers_of(node)
    owner = file.classes[-1] if file.classes else None
    is_compact = node.type == "compact_constructor_declaration"
    header = owner.node if owner and is_compact else node
    symbol = define(file, node, "Method" if owner else "Function", modifiers, node)
    definition = out.facts.definitions[symbol]
    if owner and (owner.method_counts[definition.name] > 1 or definition.name in owner.fields):
        definition.overload = overload_suffix(header)
    index = out.new_scope(ScopeKind.FUNCTION, symbol, _flags(file, node, modifiers))
    with file.body(index) as scope:
        scope.type_parameters = type_parameters(file, node, index)
        scope.parameters = parameters(file, parameter_nodes(header))
        scope.returns = declared_type(file, node.child_by_field_name("type"), node)
        _body(file, node, scope)
        if owner and is_compact:
            store_components(file, scope, header)
    name = CONSTRUCTOR if node.type in CONSTRUCTORS else definition.name
    is_kept = scope.flags & Flag.PRIVATE or (scope.flags & Flag.STATIC and _in_interface(file))
    out.bind(name, Declared(index), space=METHOD, is_inherited=not is_kept)


def _body(file: Lowering, node: Node, scope: ScopeFacts) -> None:
    for each in children_of(child_of_type(node, "throws")):
        file.out.evaluate(type_of(file, each))
    file.out.evaluate(file.part(node, "value"))  # The default of an annotation's element.
    body = node.child_by_field_name("body")
    if body is None:
        return
    if node.type in CONSTRUCTORS and not has_token(body, "explicit_constructor_invocation"):
        call_super(file, (), line_of(body))
    file.statements(body)
    scope.result = either(file.frame.returns)


def _flags(file: Lowering, node: Node, modifiers: Modifiers) -> int:
    keywords, flags = modifiers.keywords, Flag.OVERLOAD
    if node.type in CONSTRUCTORS:
        flags |= Flag.CONSTRUCTOR
    if "static" in keywords:
        flags |= Flag.STATIC | Flag.FINAL
    if "private" in keywords:
        flags |= Flag.PRIVATE | Flag.FINAL
    elif not ("public" in keywords or "protected" in keywords or _in_interface(file)):
        flags |= Flag.PACKAGE
    has_body = node.child_by_field_name("body") or {"native", "static", "default"} & {*keywords}
    return flags if has_body else flags | Flag.ABSTRACT


def _in_interface(file: Lowering) -> bool:
    return bool(file.out.facts.scopes[file.out.scope].flags & Flag.INTERFACE)


def _parameter(file: Lowering, node: Node) -> Parameter:
    refer_to_annotations(file, node)
    name = declarator_of(node).child_by_field_name("name") or node
    binding = declare(file, name, None, parameter_type(file, node))
    if node.type != _REST:
        return Parameter(binding)
    return Parameter(binding, Passing.REST, optional=True, each=type_of(file, _written_type(node)))


def _written_type(parameter: Node) -> Node | None:
    if parameter.type != _REST:
        return parameter.child_by_field_name("type")
    return next(each for each in children_of(parameter) if each.type != "modifiers")


def _delegation(file: Lowering, node: Node) -> None:
    file.out.evaluate(file.part(node, "object"))
    arguments = file.expressions(node.child_by_field_name("arguments"))
    keyword = node.child_by_field_name("constructor")
    if file.classes and keyword is not None and keyword.type == "this":
        own = Declared(file.classes[-1].scope)
        file.out.evaluate(Call(own, arguments, line_of(node), kind=CallKind.DELEGATE))
    else:
        call_super(file, arguments, line_of(node))


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    **dict.fromkeys(("method_declaration", *CONSTRUCTORS), _method),
    "annotation_type_element_declaration": _method,
    "explicit_constructor_invocation": _delegation,
}
