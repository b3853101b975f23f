"""Lowers Java's local variables and assignments."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest.expressions import (
    END,
    UNKNOWN,
    VALUE,
    Element,
    Expression,
    Literal,
    Member,
    Name,
    Self,
    TypeOf,
    Unknown,
)
from codehop_ingest.facts import Store
from codehop_ingest.languages.java.declarations import refer_to_annotations
from codehop_ingest.languages.java.types import declared_type
from codehop_ingest.languages.syntax import line_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering

_SEQUENCES = ("block", "constructor_body", "switch_block_statement_group")


class Local(NamedTuple):
    scope: int
    at: int


def declare(
    file: Lowering,
    name: Node,
    value: Expression | None,
    declared: Expression | None,
    end: int = END,
) -> int:
    """Bind a parameter or a local variable from its name on."""
    text, at = text_of(name), name.end_byte
    file.frame.locals[text] = Local(file.out.scope, at)
    file.variable_names.add(text)
    return file.out.bind(text, value, annotation=declared, at=at, end=end, space=VALUE)


def declare_from(file: Lowering, node: Node, declarator: Node, value: Expression | None) -> Name:
    """Bind a variable whose type is a field of `node`, and whose name one of `declarator`."""
    name = declarator.child_by_field_name("name") or declarator
    declare(file, name, value, declared_type(file, node.child_by_field_name("type"), declarator))
    return Name(text_of(name), file.out.scope, name.end_byte, space=VALUE)


def _declaration(file: Lowering, node: Node) -> None:
    refer_to_annotations(file, node)
    for declarator in node.children_by_field_name("declarator"):
        value = declarator.child_by_field_name("value")
        declare_from(file, node, declarator, file.expression(value) if value else None)


def _assignment(file: Lowering, node: Node) -> Expression:
    """Record a write, and give what the assignment is worth as an expression."""
    place, value = _place(file, node.child_by_field_name("left")), file.part(node, "right")
    if text_of(node.child_by_field_name("operator")) != "=":
        value = Unknown((place, value))
    out = file.out
    if isinstance(place, Name) and place.name in file.frame.locals:
        _reassign(file, node, place.name, value)
        place = Name(place.name, place.scope, node.end_byte, space=VALUE)
    elif isinstance(place, Name | Member):
        target = place.base if isinstance(place, Member) else _holder(file, place.name)
        key = Literal("String", place.name)
        out.facts.stores.append(Store(out.scope, target, key, value, place.line))
    elif isinstance(place, Element):
        index = Unknown(place.arguments)
        out.facts.stores.append(Store(out.scope, place.base, index, value, line_of(node)))
    else:
        return Unknown((place, value))
    is_statement = node.parent is not None and node.parent.type == "expression_statement"
    return UNKNOWN if is_statement else place


def _place(file: Lowering, node: Node | None) -> Expression:
    """What is assigned to, in a form that may stand in the facts more than once."""
    place, share = file.expression(node), file.out.share
    if isinstance(place, Member):
        return Member(share(place.base), place.name, place.line, place.space)
    if isinstance(place, Element):
        arguments = tuple([share(each) for each in place.arguments])
        return Element(share(place.base), place.protocol, arguments=arguments)
    return place


def _reassign(file: Lowering, node: Node, name: str, value: Expression) -> None:
    """A variable takes a new value and keeps its type.

    The old value is hidden only in the rest of the block that the assignment is a statement of.
    """
    local, statement = file.frame.locals[name], node.parent
    around = statement.parent if statement and statement.type == "expression_statement" else None
    end = around.end_byte if around and around.type in _SEQUENCES else node.end_byte
    file.out.bind(
        name,
        value,
        annotation=TypeOf(Name(name, local.scope, local.at, space=VALUE)),
        scope=local.scope,
        at=node.end_byte,
        end=end,
        resumes=end,
        loop=next((start for start in file.frame.loops if start > local.at), END),
        space=VALUE,
    )


def _holder(file: Lowering, field: str) -> Expression:
    """The receiver whose field a bare name means. One that no class here declares is inherited."""
    around = file.classes[::-1]
    declaring = [each for each in around if field in each.fields]
    inheriting = [each for each in around if each.superclass]
    holders = declaring or inheriting or around
    return Self(holders[0].scope) if holders else UNKNOWN


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "local_variable_declaration": _declaration,
}
EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {
    "assignment_expression": _assignment,
}
