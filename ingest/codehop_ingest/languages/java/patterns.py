"""Lowers Java's `instanceof` and `switch`, and the patterns in them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    END,
    TYPE,
    VALUE,
    Cast,
    Expression,
    Member,
    Name,
    Unknown,
    either,
)
from codehop_ingest.languages.java.implicit_members import component_name
from codehop_ingest.languages.java.parsing import JOINER
from codehop_ingest.languages.java.types import declared_type, type_of
from codehop_ingest.languages.java.variables import declare
from codehop_ingest.languages.shorthands import member_chain
from codehop_ingest.languages.syntax import children_in, children_of, line_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering


def _instanceof(file: Lowering, node: Node) -> Expression:
    subject, written = file.part(node, "left"), node.child_by_field_name("right")
    if pattern := node.child_by_field_name("pattern"):
        subject = file.out.share(subject)
        _pattern(file, pattern, subject, _end_of_match(node))
    elif name := node.child_by_field_name("name"):
        subject = file.out.share(subject)
        declare(file, name, subject, type_of(file, written), _end_of_match(node))
    else:
        file.out.evaluate(type_of(file, written))
    return Unknown((subject,), "boolean")


def _end_of_match(test: Node) -> int:
    """Where a pattern's variables end. Those of a negated test may outlive its statement."""
    around = test
    while around.parent is not None and around.type.endswith("expression"):
        if around.type == "unary_expression":
            return END
        around = around.parent
    return (around.child_by_field_name("consequence") or around).end_byte


def _pattern(file: Lowering, node: Node, subject: Expression, end: int) -> None:
    parts = [each for each in children_of(node) if each.type != "modifiers"]
    if node.type == "pattern" and parts:
        _pattern(file, parts[0], subject, end)
    elif node.type == "record_pattern" and parts:
        record = file.out.share(Cast(_record_type(file, parts[0]), subject))
        for position, component in enumerate(children_of(parts[-1])):
            _pattern(file, component, Member(record, component_name(position), space=VALUE), end)
    elif len(parts) > 1:
        declare(file, parts[-1], subject, declared_type(file, parts[0], node), end)


def _record_type(file: Lowering, node: Node) -> Expression:
    if node.type != "identifier":
        return type_of(file, node)
    first, *inner = text_of(node).split(JOINER)
    record = Name(first, file.out.scope, node.start_byte, line_of(node), TYPE)
    return member_chain(record, inner, line_of(node), TYPE)


def _switch(file: Lowering, node: Node) -> Expression:
    subject = file.out.share(file.part(node, "condition"))
    file.out.evaluate(Unknown((subject,)))
    outer, file.frame.yields = file.frame.yields, []
    with file.block():
        for case in children_in(node, "body"):
            for part in children_of(case):
                if part.type == "switch_label":
                    _label(file, part, subject, case)
                elif case.type == "switch_rule" and part.type == "expression_statement":
                    file.frame.yields += file.expressions(part)
                else:
                    file.statement(part)
    yields, file.frame.yields = file.frame.yields, outer
    return either(yields)


def _label(file: Lowering, node: Node, subject: Expression, case: Node) -> None:
    for part in children_of(node):
        if part.type == "pattern":
            _pattern(file, part, subject, case.end_byte)
            continue
        file.out.evaluate(file.expression(part))
        if part.type == "identifier":
            # An enum's constant is named without the enum.
            file.out.evaluate(Member(subject, text_of(part), line_of(part), VALUE))


EXPRESSIONS: dict[str, Callable[[Lowering, Node], Expression]] = {
    "instanceof_expression": _instanceof,
    "switch_expression": _switch,
}
