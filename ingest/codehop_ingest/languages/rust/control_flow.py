"""Lowers Rust's blocks, branches and loops, each of which is an expression."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import END, NULL, Element, Expression, either
from codehop_ingest.languages import handlers
from codehop_ingest.languages.rust import prelude
from codehop_ingest.languages.rust.patterns import bind_pattern
from codehop_ingest.languages.syntax import (
    children_in,
    children_of,
    last_child,
    last_inside,
    line_of,
    text_in,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_DECLARING = ("_item", "_declaration", "macro_definition")
_WITHOUT_CODE = ("attribute_item", "inner_attribute_item", "empty_statement", "label", "shebang")


def expect(file: Lowering, value: Node | None, written: Node | None) -> None:
    """Tell a call that gives a value the type that is written for it, if the call needs that."""
    value = last_inside(value, "block")
    if value is not None and written is not None and needs_type(value):
        with file.without_edges():
            file.expected[value.id] = file.type(written)


def needs_type(value: Node) -> bool:
    """Whether a value is a call of which only the type that is wanted shows the callee."""
    callee = value.child_by_field_name("function") if value.type == "call_expression" else None
    if callee is not None and callee.type == "scoped_identifier":
        return text_of(callee).endswith(("Default::default", "From::from"))
    return callee is not None and text_in(callee, "field") == "into"


def value_of_block(file: Lowering, node: Node) -> Expression:
    """Lower a block's statements in the current scope, and give the value that it ends with."""
    statements = children_of(node)
    last = statements.pop() if statements else None
    for statement in statements:
        file.statement(statement)
    if last is not None and last.type == "expression_statement" and last.children[-1].type != ";":
        last = last.children[-1]
    if last is None or last.type in STATEMENTS or last.type.endswith(_DECLARING):
        file.statement(last)
        return NULL
    return file.expression(last)


def arms_of(file: Lowering, match: Node, subject: Expression) -> Expression:
    """The value of a `match` on a subject that is fit to be used many times."""
    values = []
    for arm in children_in(match, "body"):
        head, body = arm.child_by_field_name("pattern"), arm.child_by_field_name("value")
        if head is None or not head.child_count:
            file.statement(arm)
            continue
        with file.block(), file.out.branch(arm.end_byte, _resumes(body, match)):
            bind_pattern(file, head.children[0], subject, head.children[0].end_byte)
            file.out.test(file.part(head, "condition"))
            values.append(file.expression(body))
    return any_of(values)


def _block(file: Lowering, node: Node) -> Expression:
    if not any(child.type.endswith(_DECLARING) for child in node.named_children):
        return value_of_block(file, node)
    with file.block():
        return value_of_block(file, node)


def _last_child(file: Lowering, node: Node) -> Expression:
    return file.expression(last_child(node))


def _if(file: Lowering, node: Node) -> Expression:
    out, first = file.out, node.child_by_field_name("consequence") or node
    with file.block():
        out.test(file.part(node, "condition"))
        with out.branch(first.end_byte, _resumes(first, node)):
            values = [file.part(node, "consequence")]
    if (other := node.child_by_field_name("alternative")) is not None:
        with out.branch(other.end_byte, _resumes(other, node)):
            values.append(file.expression(other))
    return any_of(values)


def _let_condition(file: Lowering, node: Node) -> Expression:
    subject = file.out.share(file.part(node, "value"))
    bind_pattern(file, node.child_by_field_name("pattern"), subject, node.end_byte)
    return subject


def _match(file: Lowering, node: Node) -> Expression:
    subject = file.out.share(file.part(node, "value"))
    file.out.test(subject)
    return arms_of(file, node, subject)


def _loop(file: Lowering, node: Node) -> Expression:
    """A `loop`, a `while` or a `for`."""
    out, frame = file.out, file.frame
    outer, frame.breaks = frame.breaks, []
    with file.block():
        if (source := node.child_by_field_name("value")) is not None:
            line = line_of(source)
            iterator = Element(file.expression(source), "into_iter", line)
            item = out.share(Element(Element(iterator, "next", line), prelude.HELD))
            bind_pattern(file, node.child_by_field_name("pattern"), item, source.end_byte)
        with out.branch(node.end_byte, node.end_byte, loop=node.start_byte):
            out.test(file.part(node, "condition"))
            out.evaluate(file.part(node, "body"))
    values, frame.breaks = frame.breaks, outer
    return any_of(values)


def _break(file: Lowering, node: Node) -> Expression:
    values = [file.expression(each) for each in children_of(node) if each.type != "label"]
    if any(each.type == "label" for each in node.named_children):
        file.out.evaluate(any_of(values))
    else:
        file.frame.breaks += values
    return NULL


def _return(file: Lowering, node: Node) -> Expression:
    for value in children_of(node):
        expect(file, value, file.frame.returned_type)
        if file.out.scope:
            file.frame.returns.append(file.expression(value))
        else:
            file.statement(value)
    return NULL


def any_of(values: list[Expression]) -> Expression:
    """The value of whichever branch gives one."""
    given = [value for value in values if value is not NULL]
    return either(given) if given else NULL


def _resumes(branch: Node | None, whole: Node) -> int:
    """Where control goes on after a branch; nowhere, if the branch ends by returning."""
    last = last_inside(branch, "block", "else_clause", "expression_statement")
    return END if last is not None and last.type == "return_expression" else whole.end_byte


STATEMENTS = {
    "expression_statement": handlers.sequence,
    **dict.fromkeys(_WITHOUT_CODE, handlers.ignore),
}
EXPRESSIONS = {
    "block": _block,
    **dict.fromkeys(
        ("unsafe_block", "async_block", "const_block", "try_block", "else_clause"), _last_child
    ),
    **dict.fromkeys(("parenthesized_expression", "reference_expression"), _last_child),
    **dict.fromkeys(("loop_expression", "while_expression", "for_expression"), _loop),
    "if_expression": _if,
    "let_condition": _let_condition,
    "match_expression": _match,
    "break_expression": _break,
    "continue_expression": lambda file, node: NULL,
    "return_expression": _return,
}
