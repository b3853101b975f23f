"""Lowers C#'s `is` and `switch`, and the patterns in them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import VALUE, Cast, Element, Expression, Unknown, either
from codehop_ingest.languages.csharp.nodes import last_operand, operands_of
from codehop_ingest.languages.csharp.types import declared_type
from codehop_ingest.languages.csharp.variables import declare, item_of
from codehop_ingest.languages.shorthands import member_chain
from codehop_ingest.languages.syntax import children_in, children_of, line_of, squeezed

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering


def _is(file: Lowering, node: Node) -> Expression:
    """A pattern's variables last to the end of the block, as they do after `if (x is not T t)`."""
    subject = file.out.share(file.part(node, "expression"))
    _pattern(file, node.child_by_field_name("pattern"), subject)
    return Unknown((subject,), "Boolean")


def _is_type(file: Lowering, node: Node) -> Expression:
    """What follows `is` may be a constant too."""
    return Unknown((file.part(node, "left"), file.part(node, "right")), "Boolean")


def _pattern(file: Lowering, node: Node | None, subject: Expression) -> None:
    if node is None or node.type == "discard":
        return
    if node.type in ("constant_pattern", "relational_pattern", "when_clause"):
        file.out.test(file.expression(last_operand(node)))
        return
    if not node.type.endswith("_pattern"):
        file.out.test(file.expression(node))
        return
    written, name = node.child_by_field_name("type"), node.child_by_field_name("name")
    if (declared := declared_type(file, written)) is not None:
        subject = file.out.share(Cast(declared, subject))
    for part in children_of(node):
        if part == name or part.type == "parenthesized_variable_designation":
            declare(file, part, subject, None)
        elif part.type.endswith("_pattern_clause"):
            _subpatterns(file, part, subject)
        elif part != written and part.type != "implicit_type":
            is_item = node.type == "list_pattern" and part.type != "slice_pattern"
            _pattern(file, part, Element(subject, "iterate") if is_item else subject)


def _subpatterns(file: Lowering, clause: Node, subject: Expression) -> None:
    for position, each in enumerate(children_of(clause)):
        *named, pattern = children_of(each) or [each]
        part = item_of(subject, position)
        if named and clause.type == "property_pattern_clause":
            part = member_chain(subject, squeezed(named[0]).split("."), line_of(each), VALUE)
        _pattern(file, pattern, file.out.share(part))


def _switch_expression(file: Lowering, node: Node) -> Expression:
    tested, *arms = operands_of(node)
    subject, results = _subject(file, tested), []
    for arm in arms:
        with file.block():
            for each in operands_of(arm)[:-1]:
                _pattern(file, each, subject)
            results.append(file.expression(last_operand(arm)))
    return either(results)


def _switch_statement(file: Lowering, node: Node) -> None:
    subject = _subject(file, node.child_by_field_name("value"))
    with file.block():
        for section in children_in(node, "body"):
            for part in children_of(section):
                if part.type.endswith("_pattern") or part.type in ("when_clause", "discard"):
                    _pattern(file, part, subject)
                else:
                    file.statement(part)


def _subject(file: Lowering, node: Node | None) -> Expression:
    subject = file.out.share(file.expression(node))
    file.out.test(subject)
    return subject


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {"switch_statement": _switch_statement}
EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {
    "is_pattern_expression": _is,
    "is_expression": _is_type,
    "switch_expression": _switch_expression,
}
