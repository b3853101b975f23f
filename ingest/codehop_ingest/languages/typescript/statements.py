"""Lowers control flow."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import UNKNOWN, Element, Expression, Unknown
from codehop_ingest.languages import handlers
from codehop_ingest.languages.builder import Narrowing
from codehop_ingest.languages.syntax import (
    children_in,
    children_of,
    first_child,
    last_child,
    text_in,
)
from codehop_ingest.languages.typescript.assignments import assign
from codehop_ingest.languages.typescript.conditions import asserted, by_constants, jumps, narrowings
from codehop_ingest.languages.typescript.nodes import child_in, keywords, unwrapped
from codehop_ingest.languages.typescript.patterns import declare_pattern

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_MOST_CASES = 20


@contextmanager
def _own_scope(file: Lowering) -> Iterator[None]:
    with file.out.block(), file.out.narrowed(()):
        yield


def _scoped(file: Lowering, node: Node) -> None:
    with _own_scope(file):
        file.statements(node)


def _for(file: Lowering, node: Node) -> None:
    with _own_scope(file):
        test = node.child_by_field_name("condition")
        for child in children_of(node):
            if child == test and child.type != "empty_statement":
                file.consume(child)
            else:
                file.statement(child)


def _block(file: Lowering, node: Node) -> None:
    declares = any(child.type.endswith("declaration") for child in node.children)
    with _own_scope(file) if declares else file.out.narrowed(()):
        file.statements(node)


def _if(file: Lowering, node: Node) -> None:
    out, test = file.out, node.child_by_field_name("condition")
    file.consume(test)
    afterwards: list[Narrowing] = []
    known = {holds: narrowings(file, test, holds) for holds in (True, False)}
    for field, holds in (("consequence", True), ("alternative", False)):
        branch = node.child_by_field_name(field)
        with out.narrowed(known[holds]):
            file.statement(branch)
        afterwards += known[not holds] if jumps(branch) else []
    out.narrow(afterwards)


def _while(file: Lowering, node: Node) -> None:
    test = node.child_by_field_name("condition")
    file.consume(test)
    with file.out.narrowed(narrowings(file, test, holds=True)):
        file.statement(node.child_by_field_name("body"))


def _for_each(file: Lowering, node: Node) -> None:
    tokens, source = keywords(node), file.part(node, "right")
    item: Expression = Unknown((source,), "String")
    if "of" in tokens:
        item = Element(source, "iterate async" if "await" in tokens else "iterate", file.line(node))
        item = Element(item, "await") if "await" in tokens else item
    with _own_scope(file):
        kind = text_in(node, "kind")
        if kind:
            home = file.frame.scope if kind == "var" else file.out.scope
            declare_pattern(file, child_in(node, "left"), item, home)
        else:
            assign(file, child_in(node, "left"), item)
        file.statement(node.child_by_field_name("body"))


def _catch(file: Lowering, node: Node) -> None:
    with _own_scope(file):
        if (caught := node.child_by_field_name("parameter")) is not None:
            declare_pattern(file, caught, UNKNOWN, file.out.scope)
        file.statement(node.child_by_field_name("body"))


def _case(file: Lowering, node: Node) -> None:
    with file.out.narrowed(()):
        file.statements(node)


def _expression(file: Lowering, node: Node) -> None:
    file.statements(node)
    file.out.narrow(asserted(file, first_child(node)))


def _return(file: Lowering, node: Node) -> None:
    file.frame.returns += file.expressions(node)


def _switch(file: Lowering, node: Node) -> None:
    file.consume(node.child_by_field_name("value"))
    tested, cases = unwrapped(child_in(node, "value")), children_in(node, "body")
    constants: list[Node | None] = []  # Of the cases that lead here; None for `default`.
    with _own_scope(file):
        for case in cases:
            constants.append(case.child_by_field_name("value"))
            narrows = not file.is_javascript and len(constants) <= _MOST_CASES
            with file.out.narrowed(by_constants(tested, constants, holds=True) if narrows else ()):
                file.statements(case)
            if jumps(last_child(case)):
                constants = []


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "statement_block": _block,
    "expression_statement": _expression,
    "if_statement": _if,
    "while_statement": _while,
    "for_statement": _for,
    "for_in_statement": _for_each,
    "throw_statement": lambda file, node: file.consume(first_child(node)),
    "switch_statement": _switch,
    "switch_body": _scoped,
    "switch_case": _case,
    "switch_default": _case,
    "catch_clause": _catch,
    "return_statement": _return,
    **dict.fromkeys(
        (
            "ERROR",
            "do_statement",
            "else_clause",
            "finally_clause",
            "labeled_statement",
            "try_statement",
            "with_statement",
        ),
        handlers.sequence,
    ),
    **dict.fromkeys(
        ("break_statement", "continue_statement", "empty_statement", "statement_identifier"),
        handlers.ignore,
    ),
}
