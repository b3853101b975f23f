"""Adds the members that the compiler generates for enums and records.

A record's components are variables in the graph. The generated methods get no nodes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import VALUE, Declared, Name
from codehop_ingest.facts import Flag, Parameter
from codehop_ingest.languages.java import methods
from codehop_ingest.languages.java.declarations import define, modifiers_of
from codehop_ingest.languages.java.types import array_of
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import text_in

if TYPE_CHECKING:
    from codehop_ingest.languages.java.classes import EnclosingClass
    from codehop_ingest.languages.java.lowering import Lowering

STATIC = Flag.STATIC | Flag.FINAL


def component_name(position: int) -> str:
    """The member by which a record pattern finds a component."""
    return f"%component{position}"


def enum_members(file: Lowering, enum: EnclosingClass) -> None:
    with file.implicit_method("values", STATIC) as scope:
        scope.returns = array_of(Declared(enum.scope))
    with file.implicit_method("valueOf", STATIC) as scope:
        name = file.out.bind("name", annotation=builtin_type("String"), space=VALUE)
        scope.parameters, scope.returns = (Parameter(name),), Declared(enum.scope)


def record_members(file: Lowering, record: EnclosingClass) -> None:
    """A field and an accessor for each component, and the constructor that sets them."""
    out, components = file.out, methods.parameter_nodes(record.node)
    accessors = {
        text_in(each, "name")
        for each in record.members
        if each.type == "method_declaration" and not methods.parameter_nodes(each)
    }
    for position, node in enumerate(components):
        symbol = define(file, node, "Variable", modifiers_of(node), methods.declarator_of(node))
        name, declared = out.facts.definitions[symbol].name, methods.parameter_type(file, node)
        record.fields.add(name)
        out.bind(name, annotation=declared, definition=symbol, space=VALUE)
        value = Name(name, record.scope, space=VALUE)
        out.bind(component_name(position), value, space=VALUE)
        if name not in accessors:
            with file.implicit_method(name, 0, symbol) as scope:
                scope.result = value
    if not any(_is_canonical(each, record.node) for each in record.members):
        with file.implicit_method(methods.CONSTRUCTOR, Flag.CONSTRUCTOR) as scope:
            scope.parameters = methods.parameters(file, components)
            methods.store_components(file, scope, record.node)


def _is_canonical(member: Node, record: Node) -> bool:
    return member.type == "compact_constructor_declaration" or (
        member.type == "constructor_declaration"
        and methods.overload_suffix(member) == methods.overload_suffix(record)
    )
