"""Lowers Java's classes, interfaces, enums and records, and their fields."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import TYPE, VALUE, Apply, Call, CallKind, Declared, Expression
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.languages.java import implicit_members, lombok
from codehop_ingest.languages.java.declarations import define, modifiers_of
from codehop_ingest.languages.java.methods import CONSTRUCTORS, call_super
from codehop_ingest.languages.java.types import declared_type, type_of, type_parameters
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_in,
    children_of,
    first_child,
    line_of,
    text_in,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering

_INTERFACES = ("interface_declaration", "annotation_type_declaration")
_FIELDS = ("field_declaration", "constant_declaration")
_FINAL = ("enum_declaration", "record_declaration")


@dataclass
class EnclosingClass:
    """A class whose body is being lowered."""

    scope: int
    name: str
    node: Node
    """Its declaration; for an anonymous class, its body."""
    qualifier: str = ""
    """What stands for an anonymous class in the ids of its members."""

    def __post_init__(self) -> None:
        self.superclass = first_child(self.node.child_by_field_name("superclass"))
        self.members = [
            member
            for each in children_of(self.node.child_by_field_name("body") or self.node)
            for member in (children_of(each) if each.type == "enum_body_declarations" else [each])
        ]
        self.fields = {
            text_in(each, "name")
            for member in self.members
            if member.type in _FIELDS
            for each in member.children_by_field_name("declarator")
        }
        self.method_counts = Counter(
            text_in(each, "name")
            for each in self.members
            if each.type == "method_declaration" or each.type in CONSTRUCTORS
        )


def anonymous_class(file: Lowering, body: Node, base: Expression, name: str) -> Declared:
    """The class that a `new` or an enum constant declares on the spot."""
    index = file.out.new_scope(ScopeKind.CLASS)
    own = EnclosingClass(index, "", body, qualifier=file.frame.initialized or name)
    with file.body(index) as scope:
        scope.bases = (base,)
        _body(file, own)
    return Declared(index)


def _class(file: Lowering, node: Node) -> None:
    out, modifiers = file.out, modifiers_of(node)
    is_interface, outer = node.type in _INTERFACES, out.scope
    symbol = define(file, node, "Interface" if is_interface else "Class", modifiers, node)
    name = out.facts.definitions[symbol].name
    is_final = "final" in modifiers.keywords or node.type in _FINAL
    flags = Flag.INTERFACE if is_interface else Flag.FINAL if is_final else 0
    if node.child_by_field_name("type_parameters") is not None:
        # The list of bases sees the type parameters, but not the members.
        out.scope = out.new_scope(ScopeKind.BLOCK)
    index = out.new_scope(ScopeKind.CLASS, symbol, flags)
    scope = out.facts.scopes[index]
    scope.type_parameters = type_parameters(file, node, index)
    scope.bases = _bases(file, node, index)
    with file.body(index):
        _body(file, EnclosingClass(index, name, node))
    out.scope = outer
    is_local = out.facts.scopes[outer].kind in (ScopeKind.FUNCTION, ScopeKind.BLOCK)
    out.bind(
        name,
        Declared(index),
        space=TYPE,
        at=node.start_byte if is_local else 0,
        is_inherited="private" not in modifiers.keywords,
    )


def _bases(file: Lowering, node: Node, index: int) -> tuple[Expression, ...]:
    bases: list[Expression] = []
    if node.type == "enum_declaration":
        bases.append(Apply(builtin_type("Enum"), (Declared(index),)))
    elif node.type == "record_declaration":
        bases.append(builtin_type("Record"))
    interfaces = child_of_type(node, "super_interfaces", "extends_interfaces")
    listed = [each for types in children_of(interfaces) for each in children_of(types)]
    return (*bases, *[type_of(file, each) for each in children_in(node, "superclass") + listed])


def _body(file: Lowering, own: EnclosingClass) -> None:
    file.classes.append(own)
    file.variable_names |= own.fields
    if own.node.type == "record_declaration":
        implicit_members.record_members(file, own)
    elif own.node.type == "enum_declaration":
        implicit_members.enum_members(file, own)
    elif own.superclass and not any(each.type in CONSTRUCTORS for each in own.members):
        call_super(file, (), line_of(own.superclass))
    for member in own.members:
        file.statement(member)
    if "lombok" in file.package_roots:
        lombok.builder(file, own)
    for permitted in children_in(own.node, "permits"):
        for each in children_of(permitted):
            file.out.evaluate(type_of(file, each))
    file.classes.pop()


def _field(file: Lowering, node: Node) -> None:
    modifiers, written = modifiers_of(node), node.child_by_field_name("type")
    for declarator in node.children_by_field_name("declarator"):
        symbol = define(file, node, "Variable", modifiers, declarator)
        name = file.frame.initialized = file.out.facts.definitions[symbol].name
        field = file.out.bind(
            name,
            file.optional_part(declarator, "value"),
            annotation=declared_type(file, written, declarator),
            definition=symbol,
            space=VALUE,
            is_inherited="private" not in modifiers.keywords,
        )
        if file.classes and "lombok" in file.package_roots:
            binding = file.out.facts.bindings[field]
            lombok.accessors(file, file.classes[-1], binding, modifiers.annotation_names)
    file.frame.initialized = ""


def _enum_constant(file: Lowering, node: Node) -> None:
    if not file.classes:
        return  # The parser could not read the enum around it.
    out, enum = file.out, Declared(file.classes[-1].scope)
    symbol = define(file, node, "Variable", modifiers_of(node), node)
    name = out.facts.definitions[symbol].name
    arguments = file.expressions(node.child_by_field_name("arguments"))
    if any(each.type in CONSTRUCTORS for each in file.classes[-1].members):
        out.evaluate(Call(enum, arguments, line_of(node), kind=CallKind.DELEGATE))
    if body := node.child_by_field_name("body"):
        anonymous_class(file, body, enum, name)
    out.bind(name, annotation=enum, definition=symbol, space=VALUE)


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    **dict.fromkeys(("class_declaration", *_INTERFACES, *_FINAL), _class),
    **dict.fromkeys(_FIELDS, _field),
    "enum_constant": _enum_constant,
}
