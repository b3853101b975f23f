"""Lowers Go's types and their declarations. A pointer stands for what it points to."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import Apply, Declared, Expression, Member, Name
from codehop_ingest.facts import Flag, ScopeKind, Visible
from codehop_ingest.languages.go import prelude
from codehop_ingest.languages.go.declarations import define, last_name_in
from codehop_ingest.languages.go.functions import interface_method
from codehop_ingest.languages.go.reuse import without_edges
from codehop_ingest.languages.go.type_parameters import declare_type_parameters, expose_bounds
from codehop_ingest.languages.handlers import any_child
from codehop_ingest.languages.shorthands import builtin
from codehop_ingest.languages.syntax import (
    children_of,
    line_of,
    name_in,
    text_of,
    unwrap,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.go.lowering import Lowering

_FLAGS = {"struct_type": 0, "interface_type": Flag.INTERFACE | Flag.STRUCTURAL}
_NAMED = ("type_identifier", "qualified_type", "generic_type")
_INTEGER = re.compile(r"u?int\d*|byte|rune")


def _declaration(file: Lowering, node: Node) -> None:
    out, name = file.out, node.child_by_field_name("name")
    if name is None or (written := node.child_by_field_name("type")) is None:
        return
    written = unwrap(written, "parenthesized_type")
    is_interface = written.type == "interface_type"
    definition = define(out, node, name, "Interface" if is_interface else "Class", "type")
    # An alias of a struct or an interface that is written out is the only name that it has.
    is_alias = node.type == "type_alias" and written.type not in _FLAGS
    is_alias |= written.type == "pointer_type"  # It can have no methods of its own.
    kind = ScopeKind.ALIAS if is_alias else ScopeKind.CLASS
    index = out.new_scope(kind, definition, _FLAGS.get(written.type, Flag.FIELDS_ONLY))
    # A use of an alias is resolved to what it stands for, and must still refer to the alias.
    own = definition if is_alias else -1
    file.scopes.declare(text_of(name), Declared(index), name.start_byte, definition=own)
    with file.scopes.inside(index) as scope:
        scope.type_parameters = declare_type_parameters(file, node)
        expose_bounds(file, scope.type_parameters)
        if is_alias:
            scope.returns = file.expression(written)
        elif written.type in _FLAGS:
            _members(file, written)
        elif written.type == "function_type":
            out.bind(prelude.CALL, annotation=file.expression(written), visible=Visible.OUTSIDE)
        else:
            underlying = file.expression(written)
            scope.bases = (without_edges(underlying),)
            out.evaluate(underlying)
            if _INTEGER.fullmatch(text_of(written)):  # A range over one counts in its own type.
                out.bind(prelude.KEY, annotation=Name(text_of(name), scope.parent))


def _members_in(node: Node) -> list[Node]:
    members = children_of(node)
    return children_of(members[0]) if node.type == "struct_type" and members else members


def _members(file: Lowering, node: Node) -> None:
    """Fill the current class scope from a struct or an interface."""
    scope = file.out.facts.scopes[file.out.scope]
    for member in _members_in(node):
        if member.type == "field_declaration":
            _field(file, member)
        elif member.type == "method_elem":
            interface_method(file, member)
        elif len(terms := children_of(member)) == 1 and terms[0].type in _NAMED:
            scope.bases += (file.expression(terms[0]),)
        else:
            # A constraint that lists types is not satisfied by methods alone.
            scope.flags &= ~Flag.STRUCTURAL
            listed = file.expression(member)
            scope.bases += (without_edges(listed),) if prelude.builtin_named_by(listed) else ()
            file.out.evaluate(listed)


def _field(file: Lowering, node: Node) -> None:
    out, names = file.out, node.children_by_field_name("name")
    scope, declared = out.facts.scopes[out.scope], file.part(node, "type")
    if not names:
        scope.bases += (declared,)
        name = text_of(last_name_in(node.child_by_field_name("type")))
        out.bind(name, annotation=without_edges(declared), visible=Visible.OUTSIDE)
    for each in names:
        definition = -1
        if scope.definition >= 0 and text_of(each) != "_":
            definition = define(out, node, each, "Variable")
        out.bind(text_of(each), annotation=declared, definition=definition, visible=Visible.OUTSIDE)


def _nameless(file: Lowering, node: Node) -> Expression:
    if not _members_in(node):
        return builtin(prelude.EMPTY_STRUCT if node.type == "struct_type" else "any")
    index = file.out.new_scope(ScopeKind.CLASS, flags=_FLAGS[node.type])
    with file.scopes.inside(index):
        _members(file, node)
    return Declared(index)


def _qualified(file: Lowering, node: Node) -> Expression:
    name = name_in(node)
    return Member(file.part(node, "package"), text_of(name), line_of(name))


def _generic(file: Lowering, node: Node) -> Expression:
    arguments = file.expressions(node.child_by_field_name("type_arguments"))
    return Apply(file.part(node, "type"), arguments)


def _instantiation(file: Lowering, node: Node) -> Expression:
    generic, *arguments = file.expressions(node)
    return Apply(generic, tuple(arguments))


def _slice(file: Lowering, node: Node) -> Expression:
    file.statement(node.child_by_field_name("length"))
    return builtin(prelude.SLICE, file.part(node, "element"))


def _map(file: Lowering, node: Node) -> Expression:
    return builtin(prelude.MAP, file.part(node, "key"), file.part(node, "value"))


def _channel(file: Lowering, node: Node) -> Expression:
    return builtin(prelude.CHANNEL, file.part(node, "value"))


STATEMENTS = {"type_spec": _declaration, "type_alias": _declaration}
EXPRESSIONS = {
    "qualified_type": _qualified,
    "generic_type": _generic,
    "type_instantiation_expression": _instantiation,
    "slice_type": _slice,
    "array_type": _slice,
    "implicit_length_array_type": _slice,
    "map_type": _map,
    "channel_type": _channel,
    "struct_type": _nameless,
    "interface_type": _nameless,
    "pointer_type": any_child,
    "parenthesized_type": any_child,
    "negated_type": any_child,
    "type_elem": any_child,
    "type_constraint": any_child,
}
