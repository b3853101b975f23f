"""Lowers Rust's structs, enums, unions, type aliases, constants and statics."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import TYPE, VALUE, Apply, Declared, Expression, Name
from codehop_ingest.facts import Parameter, ScopeFacts, ScopeKind, Side, Visible
from codehop_ingest.languages.rust import prelude, spaces
from codehop_ingest.languages.rust.attributes import decorators_of, preamble_of
from codehop_ingest.languages.rust.declarations import define
from codehop_ingest.languages.rust.generics import declare_type_parameters
from codehop_ingest.languages.rust.paths import declared_name
from codehop_ingest.languages.syntax import children_in, children_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_NAMED_FIELDS = "field_declaration_list"


@contextmanager
def type_body(
    file: Lowering, node: Node, label: str, kind: ScopeKind, flags: int = 0
) -> Iterator[ScopeFacts]:
    """Declare a named type, and lower what is inside it."""
    out, definition = file.out, define(file, node, label, preamble_of(node))
    index = out.new_scope(kind, definition, flags)
    name, space = declared_name(node), spaces.declared_in(node, TYPE)
    # A use of an alias is resolved to what it stands for, and must still refer to the alias.
    own = definition if kind is ScopeKind.ALIAS else -1
    out.bind(name, Declared(index), space=space, definition=own)
    with file.inside(index, file.place._replace(qualifier="", trait="", owner=-1)) as scope:
        scope.type_parameters = declare_type_parameters(file, node)
        yield scope


def _struct(file: Lowering, node: Node) -> None:
    out, body = file.out, node.child_by_field_name("body")
    name = declared_name(node)
    with type_body(file, node, "Class", ScopeKind.CLASS) as scope:
        own, index = _declare_self(file, node, scope), out.scope
        fields = list(_fields(file, body))
        for field, written, definition in fields:
            _bind_field(file, field, file.type(written), definition)
            if field.isdecimal():
                with file.without_edges():
                    _bind_field(file, prelude.variant_field(name, field), file.type(written))
        if scope.type_parameters:
            _constructor(file, [(field, written) for field, written, _ in fields])
    space = spaces.declared_in(node, VALUE)
    if body is None:
        out.bind(name, annotation=own, space=space, definition=scope.definition)
    elif body.type != _NAMED_FIELDS:
        out.bind(name, Declared(index), space=space)


def _enum(file: Lowering, node: Node) -> None:
    with type_body(file, node, "Class", ScopeKind.CLASS) as scope:
        own = _declare_self(file, node, scope)
        for variant in children_in(node, "body"):
            if variant.type == "enum_variant":
                _variant(file, variant, own)


def _variant(file: Lowering, node: Node, enum: Expression) -> None:
    """A variant with fields stands for its enum, so that making one is a call of the enum."""
    out, name = file.out, declared_name(node)
    body = node.child_by_field_name("body")
    definition = define(file, node, "Variable", preamble_of(node))
    bind = partial(out.bind, definition=definition, visible=Visible.OUTSIDE, side=Side.STATIC)
    if body is None:
        bind(name, annotation=enum, space=VALUE)
    else:
        bind(name, enum, space=VALUE | TYPE)
    out.evaluate(file.part(node, "value"))
    for field, written, _ in _fields(file, body, are_symbols=False):
        _bind_field(file, prelude.variant_field(name, field), file.type(written))
        if not field.isdecimal():
            with file.without_edges():
                _bind_field(file, field, file.type(written))


def _declare_self(file: Lowering, node: Node, scope: ScopeFacts) -> Expression:
    """Bind `Self` in a struct or an enum, and give the type without arguments."""
    out = file.out
    own = Name(declared_name(node), scope.parent, space=spaces.TYPES)
    is_generic = {type(each) for each in scope.type_parameters} == {Name}
    applied = Apply(own, scope.type_parameters) if is_generic else own
    out.bind("Self", applied, visible=Visible.INSIDE)
    return own


def _fields(
    file: Lowering, body: Node | None, are_symbols: bool = True
) -> Iterator[tuple[str, Node | None, int]]:
    """Each field's name, type and symbol. One that is known by its position is no symbol."""
    if body is None:
        return
    is_named = body.type == _NAMED_FIELDS
    listed = children_of(body) if is_named else body.children_by_field_name("type")
    for position, node in enumerate(listed):
        if is_named and node.type != "field_declaration":
            continue
        preamble, definition = preamble_of(node), -1
        if is_named and are_symbols:
            definition = define(file, node, "Variable", preamble)
        else:
            for attribute in decorators_of(file, preamble):
                file.out.evaluate(attribute)
        if is_named:
            yield declared_name(node), node.child_by_field_name("type"), definition
        else:
            yield str(position), node, definition


def _bind_field(file: Lowering, name: str, declared: Expression, definition: int = -1) -> None:
    file.out.bind(
        name,
        annotation=declared,
        definition=definition,
        space=VALUE,
        visible=Visible.OUTSIDE,
        side=Side.INSTANCE,
    )


def _constructor(file: Lowering, fields: list[tuple[str, Node | None]]) -> None:
    """A signature by which the fields of a literal show a generic struct's arguments."""
    out, index = file.out, file.out.new_scope(ScopeKind.FUNCTION)
    with out.inside(index) as scope, file.without_edges():
        bindings = [out.bind(name, annotation=file.type(t), space=VALUE) for name, t in fields]
        scope.parameters = tuple([Parameter(each, optional=True) for each in bindings])
    out.bind(prelude.CONSTRUCTOR, Declared(index), visible=Visible.OUTSIDE)


def _alias(file: Lowering, node: Node) -> None:
    written, name = node.child_by_field_name("type"), declared_name(node)
    if file.place.owner == file.out.scope:
        hidden = f"Self::{name}"
        file.out.bind(hidden, file.type(written), visible=Visible.INSIDE)
        file.out.bind(name, Name(hidden, file.out.scope), space=TYPE, visible=Visible.OUTSIDE)
        return
    with type_body(file, node, "Class", ScopeKind.ALIAS) as scope:
        scope.returns = file.type(written)


def _constant(file: Lowering, node: Node) -> None:
    out, name = file.out, declared_name(node)
    declared = file.type(node.child_by_field_name("type"))
    value = file.part(node, "value") if node.child_by_field_name("value") else None
    is_local = out.facts.scopes[out.scope].kind in (ScopeKind.FUNCTION, ScopeKind.BLOCK)
    definition = (
        -1 if is_local or name == "_" else define(file, node, "Variable", preamble_of(node))
    )
    is_member = file.place.owner == out.scope
    out.bind(
        name,
        value,
        annotation=declared,
        definition=definition,
        space=VALUE if is_member else spaces.declared_in(node, VALUE),
        visible=Visible.OUTSIDE if is_member else Visible.BOTH,
    )


STATEMENTS = {
    "struct_item": _struct,
    "union_item": _struct,
    "enum_item": _enum,
    "type_item": _alias,
    "const_item": _constant,
    "static_item": _constant,
}
