"""Lowers Java's blocks and control flow."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import Element, Expression, Unknown
from codehop_ingest.languages import handlers
from codehop_ingest.languages.java.declarations import refer_to_annotations
from codehop_ingest.languages.java.types import type_of
from codehop_ingest.languages.java.variables import declare, declare_from
from codehop_ingest.languages.syntax import children_in, children_of, children_of_type, first_child

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering

_SEQUENCES = (
    "expression_statement",
    "if_statement",
    "try_statement",
    "finally_clause",
    "synchronized_statement",
    "static_initializer",
    "ERROR",
)
_USES = ("parenthesized_expression", "throw_statement", "assert_statement")


def _use(file: Lowering, node: Node) -> None:
    """A condition or a thrown value: unlike a statement's, its result is used."""
    file.out.evaluate(Unknown(file.expressions(node)))


def _loop(file: Lowering, node: Node) -> None:
    file.repeat(children_of(node))


def _for_each(file: Lowering, node: Node) -> None:
    items = file.out.share(file.part(node, "value"))
    handlers.call_implicitly(file, items, "iterator", node)
    refer_to_annotations(file, node)
    with file.block():
        declare_from(file, node, node, Element(items, "iterate"))
        file.repeat(node.children_by_field_name("body"))


def _try_with_resources(file: Lowering, node: Node) -> None:
    with file.block():
        for resource in children_in(node, "resources"):
            if value := file.optional_part(resource, "value"):
                closed: Expression = declare_from(file, resource, resource, value)
            else:
                closed = file.expression(first_child(resource))
            handlers.call_implicitly(file, closed, "close", resource)
        file.statements(node.child_by_field_name("body"))
    for clause in children_of_type(node, "catch_clause", "finally_clause"):
        file.statement(clause)


def _catch(file: Lowering, node: Node) -> None:
    with file.block():
        for parameter in children_of(node)[:1]:
            caught = children_of_type(parameter, "catch_type")
            if caught and (name := parameter.child_by_field_name("name")):
                declare(file, name, None, type_of(file, caught[0]))
        file.statements(node.child_by_field_name("body"))


def _return(file: Lowering, node: Node) -> None:
    file.frame.returns += file.expressions(node)


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    **dict.fromkeys(_SEQUENCES, handlers.sequence),
    **dict.fromkeys(("break_statement", "continue_statement"), handlers.ignore),
    **dict.fromkeys(_USES, _use),
    "block": handlers.block,
    "while_statement": _loop,
    "do_statement": _loop,
    "for_statement": lambda file, node: handlers.counted_loop(file, node, "init"),
    "enhanced_for_statement": _for_each,
    "try_with_resources_statement": _try_with_resources,
    "catch_clause": _catch,
    "return_statement": _return,
    "yield_statement": handlers.yielded,
    "labeled_statement": handlers.labeled,
}
