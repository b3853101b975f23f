"""Lowers Go's blocks, branches and loops."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import END, NULL, Cast, Element, Expression
from codehop_ingest.languages.go import prelude
from codehop_ingest.languages.go.assignments import assign_left
from codehop_ingest.languages.go.reuse import without_edges
from codehop_ingest.languages.syntax import children_in, children_of, last_inside, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.go.lowering import Lowering

_CASES = ("expression_case", "type_case", "default_case", "communication_case")


def _block(file: Lowering, node: Node) -> None:
    with file.scopes.block():
        file.statements(node)


def _if(file: Lowering, node: Node) -> None:
    with file.scopes.block():
        file.statement(node.child_by_field_name("initializer"))
        file.out.test(file.part(node, "condition"))
        for side in ("consequence", "alternative"):
            if (branch := node.child_by_field_name(side)) is not None:
                with file.out.branch(branch.end_byte, _resumes(branch, node)):
                    file.statement(branch)


def _for(file: Lowering, node: Node) -> None:
    body = node.child_by_field_name("body") or node
    clauses = [each for each in children_of(node) if each != body]
    with file.scopes.block():
        for clause in clauses:
            if clause.type == "range_clause":
                _range(file, clause)
            elif clause.type == "for_clause":
                file.statement(clause.child_by_field_name("initializer"))
                file.out.test(file.part(clause, "condition"))
            else:
                file.out.test(file.expression(clause))
        with file.out.branch(node.end_byte, node.end_byte, loop=body.start_byte):
            for clause in clauses:
                if (update := clause.child_by_field_name("update")) is not None:
                    with file.out.branch(update.end_byte, update.end_byte):
                        file.statement(update)
            file.statement(node.child_by_field_name("body"))


def _range(file: Lowering, clause: Node) -> None:
    source = file.out.share(file.part(clause, "right"))
    protocols = (prelude.RANGE_FIRST, prelude.RANGE_SECOND)
    wanted = len(children_in(clause, "left"))
    file.out.evaluate(source)
    assign_left(
        file, clause, [Element(without_edges(source), protocol) for protocol in protocols[:wanted]]
    )


def _switch(file: Lowering, node: Node) -> None:
    """A `switch` on values or on types, or a `select`."""
    with file.scopes.block():
        file.statement(node.child_by_field_name("initializer"))
        subject = file.part(node, "value")
        alias = text_in(node, "alias")
        subject = file.out.share(subject) if alias else subject
        file.out.test(subject)
        for case in children_of(node):
            if case.type in _CASES or case.is_error:
                with file.scopes.block(), file.out.branch(case.end_byte, _resumes(case, node)):
                    _case(file, case, alias, subject)


def _case(file: Lowering, case: Node, alias: str, subject: Expression) -> None:
    written = [each for each in case.children_by_field_name("type") if each.is_named]
    types = [NULL if text_of(each) == "nil" else file.expression(each) for each in written]
    for each in types:
        file.out.evaluate(each)
    if alias:
        # Only a case that lists one type gives it to the variable.
        value = without_edges(subject)
        if len(types) == 1 and types[0] is not NULL:
            value = Cast(without_edges(types[0]), value)
        file.scopes.declare(alias, value, case.start_byte)
    for part in children_of(case):
        if part not in written:
            file.statement(part)


def _resumes(branch: Node, statement: Node) -> int:
    """Where control goes on after a branch; nowhere, if the branch ends by returning."""
    last = last_inside(branch, "block", "statement_list", *_CASES)
    return END if last is not None and last.type == "return_statement" else statement.end_byte


STATEMENTS = {
    "block": _block,
    "if_statement": _if,
    "for_statement": _for,
    "expression_switch_statement": _switch,
    "type_switch_statement": _switch,
    "select_statement": _switch,
}
