"""Lowers C#'s blocks and control flow."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import Element, Expression, Unknown
from codehop_ingest.facts import ScopeKind
from codehop_ingest.languages import handlers
from codehop_ingest.languages.csharp.nodes import operands_of
from codehop_ingest.languages.csharp.types import declared_type, type_of
from codehop_ingest.languages.csharp.variables import assign, declare, declare_all
from codehop_ingest.languages.syntax import child_of_type, has_token, line_of

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

_SEQUENCES = (
    "global_statement",
    "expression_statement",
    "try_statement",
    "finally_clause",
    "unsafe_statement",
    "checked_statement",
    "declaration_list",
    "ERROR",
)
_GUARDED = ("if_statement", "lock_statement", "throw_statement", "catch_filter_clause")


def _guarded(file: Lowering, node: Node) -> None:
    """A statement that starts with a value. Unlike an expression statement's, that is used."""
    parts = operands_of(node)
    file.out.test(file.expression(parts[0] if parts else None))
    for each in parts[1:]:
        file.statement(each)


def _loop(file: Lowering, node: Node) -> None:
    handlers.counted_loop(file, node, "initializer")


def _for_each(file: Lowering, node: Node) -> None:
    left, written = node.child_by_field_name("left"), node.child_by_field_name("type")
    protocol = "iterate later" if has_token(node, "await") else "iterate"
    item = Element(file.part(node, "right"), protocol, line_of(node))
    with file.block():
        if left is not None and left.type == "identifier":
            declare(file, left, item, declared_type(file, written))
        else:
            file.out.evaluate(assign(file, node, left, item))
        file.repeat(node.children_by_field_name("body"))


def _declaration(file: Lowering, node: Node) -> None:
    variables = declare_all(file, child_of_type(node, "variable_declaration"))
    for each in variables if has_token(node, "using") else ():
        _dispose(file, node, each)


def _using(file: Lowering, node: Node) -> None:
    body = node.child_by_field_name("body")
    with file.block():
        _declaration(file, node)
        for each in operands_of(node):
            if each != body and each.type != "variable_declaration":
                _dispose(file, node, file.expression(each))
        file.statement(body)


def _dispose(file: Lowering, node: Node, resource: Expression) -> None:
    name = "DisposeAsync" if has_token(node, "await") else "Dispose"
    handlers.call_implicitly(file, resource, name, node)


def _caught(file: Lowering, node: Node) -> None:
    caught = type_of(file, node.child_by_field_name("type"))
    if (name := node.child_by_field_name("name")) is not None:
        declare(file, name, None, caught)
    else:
        file.out.evaluate(caught)


def _return(file: Lowering, node: Node) -> None:
    values = file.expressions(node)
    if file.out.nearest(ScopeKind.FUNCTION) < 0:
        file.out.evaluate(Unknown(values))  # The exit code of top-level statements.
    else:
        file.frame.returns += values


def _go_to(file: Lowering, node: Node) -> None:
    if has_token(node, "case"):
        file.statements(node)


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    **dict.fromkeys(_SEQUENCES, handlers.sequence),
    **dict.fromkeys(_GUARDED, _guarded),
    **dict.fromkeys(("block", "catch_clause", "fixed_statement"), handlers.block),
    **dict.fromkeys(("while_statement", "do_statement", "for_statement"), _loop),
    "foreach_statement": _for_each,
    "local_declaration_statement": _declaration,
    "using_statement": _using,
    "catch_declaration": _caught,
    "return_statement": _return,
    "yield_statement": handlers.yielded,
    "labeled_statement": handlers.labeled,
    "goto_statement": _go_to,
}
