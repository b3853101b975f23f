"""Lowers classes, interfaces, enums and type aliases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, ScopeKind, Side, Visible
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import child_of_type, children_of, name_in, text_of
from codehop_ingest.languages.typescript import functions, members, prototypes, types
from codehop_ingest.languages.typescript.builtins import is_builtin
from codehop_ingest.languages.typescript.nodes import child_in, key_of, statement_around
from codehop_ingest.languages.typescript.state import Naming

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering


def naming_of(node: Node, label: str) -> Naming:
    """What a declaration that holds its own name is called."""
    place = child_in(node, "name")
    return Naming(text_of(place), label, place, statement_around(node))


def class_declaration(file: Lowering, node: Node) -> None:
    naming = naming_of(node, "Class")
    file.declare(naming.name, _class(file, node, naming), space=e.VALUE | e.TYPE)


def class_expression(file: Lowering, node: Node) -> e.Expression:
    if not node.is_named:  # The bare keyword, in broken source.
        return e.UNKNOWN
    out, own = file.out, node.child_by_field_name("name")
    naming = file.namings.pop(node.id, None)
    if own is None:
        return _class(file, node, naming or Naming("(anonymous)", "Class", node, node))
    with out.block():
        value = _class(file, node, naming or naming_of(node, "Class"))
        out.bind(text_of(own), value, visible=Visible.INSIDE)
    return value


def interface(file: Lowering, node: Node, extends: e.Imported | None = None) -> None:
    """An interface, or further members for the one of its name in the module that it `extends`."""
    out, naming, body = file.out, naming_of(node, "Interface"), node.child_by_field_name("body")
    kind = ScopeKind.CLASS if extends is None else ScopeKind.EXTENSION
    index = out.new_scope(kind, file.define(naming, body), Flag.INTERFACE)
    with functions.body_of(file, index, e.Self(index)) as scope, functions.generic(file, node):
        listed = children_of(child_of_type(node, "extends_type_clause"))
        scope.bases = tuple([types.lower_type(file, each) for each in listed])
        members.lower_members(file, body)
    if extends is not None:
        scope.bases = (e.Member(extends, naming.name, space=e.TYPE),)
        return
    if out.scope in file.global_scopes and is_builtin(naming.name):
        # A global interface adds to the platform's of that name, and must not hide it.
        scope.bases += (builtin_type(naming.name, *scope.type_parameters),)
    file.declare(naming.name, e.Declared(index), space=e.TYPE)


def type_alias(file: Lowering, node: Node) -> None:
    out, naming, value = file.out, naming_of(node, "Interface"), child_in(node, "value")
    is_record = types.is_record(value)
    symbol = file.define(naming, value if is_record else None)
    kind, flags = (ScopeKind.CLASS, Flag.INTERFACE) if is_record else (ScopeKind.ALIAS, 0)
    index = out.new_scope(kind, symbol, flags)
    with out.inside(index) as scope, functions.generic(file, node):
        if is_record:
            members.lower_members(file, value)
        else:
            scope.returns = file.type(value)
    file.declare(naming.name, e.Declared(index), space=e.TYPE)


def enum(file: Lowering, node: Node) -> None:
    out, naming, body = file.out, naming_of(node, "Class"), node.child_by_field_name("body")
    index = out.new_scope(ScopeKind.CLASS, file.define(naming, body))
    with out.inside(index):
        for each in children_of(body):
            place = name_in(each)
            symbol = file.define(Naming(key_of(place), "Variable", place, each))
            value = e.Cast(e.Declared(index), file.part(each, "value"))
            out.bind(
                key_of(place), value, definition=symbol, side=Side.STATIC, visible=Visible.OUTSIDE
            )
    file.declare(naming.name, e.Declared(index), space=e.VALUE | e.TYPE)


def _class(file: Lowering, node: Node, naming: Naming) -> e.Declared:
    out, body = file.out, node.child_by_field_name("body")
    symbol = file.define(naming, body, "Class")
    index = out.new_scope(ScopeKind.CLASS, symbol)
    holders = (naming.whole, node) if naming.whole.type == "export_statement" else (node,)
    decorators = [mark for each in holders for mark in each.children_by_field_name("decorator")]
    functions.decorate(file, symbol, decorators, e.Declared(index))
    with functions.body_of(file, index, e.Self(index)) as scope, functions.generic(file, node):
        for clause in children_of(child_of_type(node, "class_heritage")):
            if clause.type == "extends_clause":
                _extend(file, index, clause)
            else:
                scope.bases += tuple([file.type(each) or e.UNKNOWN for each in children_of(clause)])
        prototypes.note_class(file, naming.name, index)
        members.lower_members(file, body)
    return e.Declared(index)


def _extend(file: Lowering, index: int, clause: Node) -> None:
    scope, written = file.out.facts.scopes[index], child_in(clause, "value")
    base = file.expression(written)
    if not isinstance(base, e.Name | e.Member):
        base = file.out.share(base)
    scope.bases = (
        types.applied(file, base, clause.child_by_field_name("type_arguments")),
        *prototypes.mixed_in(file, written),
    )
