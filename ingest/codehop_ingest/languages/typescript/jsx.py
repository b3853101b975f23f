"""Lowers JSX. An element is a call of its component, with the attributes as one object."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import Call, Cast, Declared, Expression, Literal, Unknown, either
from codehop_ingest.facts import ScopeKind
from codehop_ingest.languages.syntax import children_of, first_child, text_of
from codehop_ingest.languages.typescript import objects, types

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_ELEMENT = "JSX.Element"
_CONTENT = {"jsx_element", "jsx_self_closing_element", "jsx_expression", "ERROR"}


def _element(file: Lowering, node: Node) -> Expression:
    out, tag = file.out, node.child_by_field_name("open_tag") or node
    name, attributes = tag.child_by_field_name("name"), tag.children_by_field_name("attribute")
    content = [each for each in node.children if each.type in _CONTENT] if tag != node else []
    if name is None or not _is_component(name):
        values = [_value(file, each) for each in attributes]
        return Unknown((*values, *map(file.expression, content)), _ELEMENT)
    callee = file.expression(name)
    callee = types.applied(file, callee, tag.child_by_field_name("type_arguments"))
    props = out.new_scope(ScopeKind.CLASS)
    with out.inside(props):
        for each in attributes:
            if each.type == "jsx_attribute":
                objects.bind_entry(file, text_of(first_child(each)), _value(file, each))
            else:
                objects.spread(file, _value(file, each))
        if content:
            objects.bind_entry(file, "children", either([*map(file.expression, content)]))
    return Unknown((Call(callee, (Cast(Declared(props)),), file.line(name)),), _ELEMENT)


def _is_component(name: Node) -> bool:
    """A tag that starts in lower case is the platform's own, unless it has a dot."""
    is_plain = name.type == "identifier" and "-" not in text_of(name)
    return name.type == "member_expression" or (is_plain and not text_of(name)[:1].islower())


def _value(file: Lowering, attribute: Node) -> Expression:
    if attribute.type != "jsx_attribute":
        return file.expression(first_child(first_child(attribute)))
    written = children_of(attribute)[1:]
    return file.expression(written[0]) if written else Literal("Boolean", "true")


EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {
    "jsx_element": _element,
    "jsx_self_closing_element": _element,
}
