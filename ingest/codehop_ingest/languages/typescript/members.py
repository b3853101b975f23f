"""Lowers the members of classes, interfaces and record types."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import NULL, UNKNOWN, Cast, Declared, Literal, Self, TypeOf
from codehop_ingest.facts import Flag, ScopeKind, Side
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_of,
    children_of_type,
    first_child,
    text_in,
    text_of,
)
from codehop_ingest.languages.typescript import functions, jsdoc
from codehop_ingest.languages.typescript.nodes import (
    CALLABLES,
    child_in,
    key_of,
    keywords,
    string_value,
    unwrapped,
)
from codehop_ingest.languages.typescript.patterns import note_container
from codehop_ingest.languages.typescript.state import ANY_MEMBER, CALL_MEMBER, INDEX_MEMBER, Naming

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_METHODS = {"method_definition", "method_signature", "abstract_method_signature"}
_FLAGS = {"get": Flag.GETTER, "set": Flag.SETTER, "static": Flag.STATIC}


def lower_members(file: Lowering, body: Node | None, are_symbols: bool = True) -> None:
    """Bind what a body declares in the current scope."""
    decorators: list[Node] = []
    # Fields come first, so that the code that writes to one knows its declaration.
    for node in sorted(children_of(body), key=_holds_code):
        if node.type == "decorator":
            decorators.append(node)
            continue
        if node.type in _METHODS and are_symbols:
            method(file, node, decorators)
        elif node.type in _METHODS:
            value = functions.function(file, node, flags=_flags(node) | Flag.ABSTRACT)
            file.bind_member(key_of(node.child_by_field_name("name")), value)
        elif node.type in ("public_field_definition", "property_signature"):
            _field(file, node, are_symbols)
        else:
            _unnamed(file, node)
        decorators = []


def method(
    file: Lowering,
    node: Node,
    decorators: list[Node],
    qualifier: str = "",
    side: Side = Side.INSTANCE,
) -> None:
    place, flags = child_in(node, "name"), _flags(node)
    name, is_static = member_name(file, place), bool(flags & Flag.STATIC)
    flags |= Flag.CONSTRUCTOR if name == "constructor" else 0
    this = Self(file.out.scope, is_static)
    first = decorators[0] if decorators else None
    naming = Naming(name, "Method", place, node, qualifier, flags, this, first=first)
    value = functions.named_function(file, node, naming)
    functions.decorate(file, file.out.facts.scopes[value.scope].definition, decorators, value)
    file.bind_member(name, value, side=Side.STATIC if is_static else side)


def member_name(file: Lowering, place: Node) -> str:
    """The name of a member. What a computed one is computed from is evaluated."""
    if place.type == "computed_property_name":
        file.statements(place)
    return key_of(place)


def _holds_code(member: Node) -> bool:
    value = member.child_by_field_name("value")
    is_function = value is not None and unwrapped(value).type in CALLABLES
    return is_function or member.type != "public_field_definition"


def _flags(node: Node) -> int:
    flags = sum(_FLAGS.get(word, 0) for word in keywords(node))
    is_private = text_of(child_of_type(node, "accessibility_modifier")) == "private"
    is_hidden = child_in(node, "name").type == "private_property_identifier"
    return flags | (Flag.FINAL if is_private or is_hidden else 0)


def _field(file: Lowering, node: Node, is_symbol: bool) -> None:
    out, place, flags = file.out, child_in(node, "name"), _flags(node)
    name, written = member_name(file, place), node.child_by_field_name("value")
    is_static, outer = bool(flags & Flag.STATIC), file.frame.this
    declared = file.type(node.child_by_field_name("type")) or jsdoc.declared_type(file, node)
    inner = None if written is None else unwrapped(written)
    naming = Naming(name, "Method", place, node, "", flags, Self(out.scope, is_static))
    is_function = inner is not None and inner.type in CALLABLES
    symbol = file.define(naming, written, "Variable") if is_symbol and not is_function else -1
    if inner is not None:
        file.namings[inner.id] = naming
        file.frame.this = naming.this
    known = len(out.facts.definitions)
    value = None if written is None else file.expression(written)
    file.frame.this = outer
    if is_function and declared is not None:
        value, declared = Cast(declared, value, hint=True), None
    if declared is None and written is not None:
        note_container(file, f"this.{name}", written)
    if (tag := _tag(node, written)) is not None:
        declared = TypeOf(Literal("String", tag))
    side = Side.STATIC if is_static else Side.INSTANCE
    value = NULL if value is None and declared is None else value
    file.bind_member(name, value, annotation=declared, side=side, definition=symbol)
    own = [i for i, d in enumerate(out.facts.definitions[known:], known) if d.name == name]
    decorators = children_of_type(node, "decorator")
    functions.decorate(file, own[0] if is_function and own else symbol, decorators)


def _tag(field: Node, value: Node | None) -> str | None:
    """The one string that a field can hold: `kind: "a"`, `readonly kind = "a"`."""
    if "?" in keywords(field):
        return None
    if (declared := first_child(field.child_by_field_name("type"))) is not None:
        return string_value(first_child(declared)) if declared.type == "literal_type" else None
    return string_value(value) if "readonly" in keywords(field) else None


def _unnamed(file: Lowering, node: Node) -> None:
    out = file.out
    if node.type in ("call_signature", "construct_signature"):
        signature: Declared = functions.function(file, node, flags=Flag.OVERLOAD)
        file.bind_member(CALL_MEMBER, signature)
    elif node.type == "index_signature":
        declared = file.type(node.child_by_field_name("type")) or UNKNOWN
        declared = out.share(declared)
        out.evaluate(file.type(node.child_by_field_name("index_type")) or UNKNOWN)
        file.bind_member(INDEX_MEMBER, None, annotation=declared)
        if text_in(node, "index_type") != "number":
            file.bind_member(ANY_MEMBER, None, annotation=declared)
    elif node.type == "class_static_block":
        this = Self(out.scope, static=True)
        with functions.body_of(file, out.new_scope(ScopeKind.BLOCK), this):
            file.statements(node)
    else:
        file.statement(node)
