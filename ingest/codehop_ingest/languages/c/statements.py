"""Lowers blocks, branches and loops, and what the parser could not read."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import Element
from codehop_ingest.languages import handlers
from codehop_ingest.languages.c.declarations import declare_local
from codehop_ingest.languages.c.functions import parameters
from codehop_ingest.languages.c.types import declared_by
from codehop_ingest.languages.c.values import unparsed
from codehop_ingest.languages.syntax import children_of, end_line_of, line_of

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering

_SEQUENCES = (
    "translation_unit",
    "declaration_list",
    "expression_statement",
    "case_statement",
    "labeled_statement",
    "else_clause",
    "try_statement",
    "init_statement",
)
_BRANCHES = ("if_statement", "while_statement", "do_statement", "for_statement", "switch_statement")
_WITHOUT_EFFECT = (
    "break_statement",
    "continue_statement",
    "goto_statement",
    "statement_identifier",
    "field_initializer_list",
)


def _block(file: Lowering, node: Node) -> None:
    if not any(each.type == "declaration" for each in node.named_children):
        file.statements(node)
        return
    with file.block():
        file.statements(node)
        file.lower_removed(end_line_of(node))


def _branch(file: Lowering, node: Node) -> None:
    condition = node.child_by_field_name("condition")
    heads = [node, condition] if condition and condition.type == "condition_clause" else [node]
    parts = [each for head in heads for each in children_of(head)]
    declares = any(each.type in ("declaration", "init_statement") for each in parts)
    with file.block() if declares else nullcontext():
        for each in children_of(node):
            if each == condition:
                file.out.test(file.expression(each))
            else:
                file.statement(each)


def _range(file: Lowering, node: Node) -> None:
    with file.block():
        file.statement(node.child_by_field_name("initializer"))
        found, items = declared_by(file, node), file.part(node, "right")
        declare_local(file, node, found, Element(items, "iterate", line_of(node)))
        file.statement(node.child_by_field_name("body"))


def _catch(file: Lowering, node: Node) -> None:
    with file.block():
        parameters(file, node.child_by_field_name("parameters"))
        file.statement(node.child_by_field_name("body"))


def _return(file: Lowering, node: Node) -> None:
    if file.is_in_code:
        file.frame.returns += file.expressions(node)
    else:
        file.statements(node)


def _error(file: Lowering, node: Node) -> None:
    """Whole statements and declarations inside it are as good as any."""
    broken: list[Node] = []
    for child in node.children:
        if child.type.endswith(("statement", "definition", "declaration", "_specifier")):
            file.statement(child)
        else:
            broken.append(child)
    file.out.evaluate(unparsed(file, broken))


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    **dict.fromkeys(_SEQUENCES, handlers.sequence),
    **dict.fromkeys(_BRANCHES, _branch),
    **dict.fromkeys(_WITHOUT_EFFECT, handlers.ignore),
    "compound_statement": _block,
    "for_range_loop": _range,
    "catch_clause": _catch,
    "return_statement": _return,
    "co_return_statement": _return,
    "ERROR": _error,
}
