"""Lowers C#'s fields, properties, indexers and events.

A property that only stores its value is a variable. One that has code, or that leaves its code
to subclasses, is a method for each accessor.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import END, METHOD, NULL, VALUE, Declared, Self, Unknown
from codehop_ingest.facts import Flag, Parameter, ScopeKind
from codehop_ingest.languages.csharp.declarations import define, refer_to_attributes, signature_of
from codehop_ingest.languages.csharp.methods import bind_member, flags_of, is_private, lower_body
from codehop_ingest.languages.csharp.nodes import after, declarators_of, modifiers_of, word_of
from codehop_ingest.languages.csharp.parameters import (
    declare_parameters,
    overload_suffix,
    parameter_node,
    parameters_of,
)
from codehop_ingest.languages.csharp.spaces import INDEX_SETTER, INDEXER
from codehop_ingest.languages.csharp.types import type_of
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_of_type,
    has_token,
    name_in,
    one_line,
    squeezed,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering


def _fields(file: Lowering, node: Node) -> None:
    declaration = child_of_type(node, "variable_declaration")
    written = declaration.child_by_field_name("type") if declaration else None
    modifiers = [*modifiers_of(node), *["event"] * has_token(node, "event")]
    for declarator in declarators_of(node):
        name = name_in(declarator)
        signature = one_line(" ".join([*modifiers, text_of(written), text_of(name)]))
        symbol = define(file, node, "Variable", name, signature=signature)
        _variable(file, node, symbol, written, after(declarator, "="))


def _variable(
    file: Lowering, node: Node, symbol: int, written: Node | None, value: Node | None
) -> None:
    file.out.bind(
        file.out.facts.definitions[symbol].name,
        file.expression(value) if value else None,
        annotation=type_of(file, written),
        definition=symbol,
        space=VALUE,
        is_inherited=not is_private(file, node),
    )


def _property(file: Lowering, node: Node) -> None:
    accessors = children_of_type(node.child_by_field_name("accessors"), "accessor_declaration")
    arrow, initial = child_of_type(node, "arrow_expression_clause"), after(node, "=")
    is_open = "abstract" in modifiers_of(node) or (file.classes and file.classes[-1].is_interface)
    has_code = arrow or any(each.child_by_field_name("body") for each in accessors)
    if not (has_code or is_open or node.type != "property_declaration"):
        _automatic(file, node, initial)
        return
    file.out.evaluate(file.expression(initial))
    getter = next((each for each in accessors if name_in(each).type == "get"), None)
    if arrow or getter:
        _accessor(file, node, None, getter.child_by_field_name("body") if getter else arrow)
    for each in accessors:
        if each == getter:
            refer_to_attributes(file, each)
        else:
            _accessor(file, node, each, each.child_by_field_name("body"))
    if not (arrow or getter):
        refer_to_attributes(file, node)


def _automatic(file: Lowering, node: Node, initial: Node | None) -> None:
    out, symbol = file.out, define(file, node, "Variable")
    _variable(file, node, symbol, node.child_by_field_name("type"), initial)
    if file.classes and file.classes[-1].bases and not is_private(file, node):
        # No lookup finds this getter. It is there to override those of the class's ancestors.
        flags = flags_of(file, node, node) | Flag.GETTER
        index = out.new_scope(ScopeKind.FUNCTION, symbol, flags)
        out.facts.scopes[index].result = Unknown((Self(file.classes[-1].scope),))
        out.bind(word_of(name_in(node)), Declared(index), space=METHOD, at=END)


def _accessor(file: Lowering, node: Node, setter: Node | None, body: Node | None) -> None:
    """The getter, which stands for the whole property, or else `set`, `init`, `add` or `remove`."""
    out, written, is_indexer = file.out, parameters_of(node), node.type == "indexer_declaration"
    overload = overload_suffix(written) if is_indexer else ""
    name = (INDEX_SETTER if setter else INDEXER) if is_indexer else word_of(name_in(node))
    if setter is None:
        place = next((it for it in node.children if is_indexer and it.type == "this"), None)
        symbol = define(file, node, "Method", place, word=name, overload=overload)
    else:
        overload = overload or f"({text_of(name_in(setter))})"
        signature = f"{signature_of(node)} {{ {signature_of(setter)}; }}"
        symbol = define(file, setter, "Method", word=name, overload=overload, signature=signature)
        interface = child_of_type(node, "explicit_interface_specifier")
        out.facts.definitions[symbol].qualifier = squeezed(interface).removesuffix(".")
    kind = Flag.OVERLOAD if is_indexer else Flag.SETTER if setter else Flag.GETTER
    index = out.new_scope(ScopeKind.FUNCTION, symbol, flags_of(file, node, body) | kind)
    with file.body(index) as scope:
        if file.extended is not None:
            declare_parameters(file, [parameter_node(file.extended)])
        declared = type_of(file, node.child_by_field_name("type"))
        scope.parameters = declare_parameters(file, written)
        scope.returns = NULL if setter else declared
        if setter:
            scope.parameters += (Parameter(file.declare("value", 0, None, declared)),)
        lower_body(file, node, body)
    if file.extended is None:
        bind_member(file, node, name, index, METHOD if is_indexer else VALUE)


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "field_declaration": _fields,
    "event_field_declaration": _fields,
    **dict.fromkeys(
        ("property_declaration", "indexer_declaration", "event_declaration"), _property
    ),
}
