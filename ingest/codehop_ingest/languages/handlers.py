"""Handlers for the kinds of node that several grammars shape alike."""

from __future__ import annotations

from tree_sitter import Node

from codehop_ingest.expressions import METHOD, Call, CallKind, Either, Expression, Member, either
from codehop_ingest.languages.blocks import BlockLowering
from codehop_ingest.languages.lowering import BaseLowering
from codehop_ingest.languages.syntax import children_of, line_of


def conditional(file: BaseLowering, node: Node) -> Expression:
    """`a ? b : c`, where the condition narrows no type."""
    file.out.test(file.part(node, "condition"))
    return Either((file.part(node, "consequence"), file.part(node, "alternative")))


def last_value(file: BaseLowering, node: Node) -> Expression:
    """The last expression in a node, after those before it: a bracket, or `a, b`."""
    *earlier, last = file.expressions(node) or (file.absent,)
    for each in earlier:
        file.out.evaluate(each)
    return last


def any_child(file: BaseLowering, node: Node) -> Expression:
    """Any of a node's children, of which there is mostly one, as in brackets."""
    return either(list(file.expressions(node)))


def sequence(file: BaseLowering, node: Node) -> None:
    """Statements that run one after the other, in the current scope."""
    file.statements(node)


def ignore(file: BaseLowering, node: Node) -> None:
    """A statement that states no fact, such as `break`."""


def block(file: BlockLowering, node: Node) -> None:
    with file.block():
        file.statements(node)


def counted_loop(file: BlockLowering, node: Node, initializer: str) -> None:
    """A loop whose parts all repeat, except those in the field `initializer`."""
    first = [each for each in node.children_by_field_name(initializer) if each.is_named]
    with file.block():
        for each in first:
            file.statement(each)
        file.repeat([each for each in children_of(node) if each not in first])


def labeled(file: BaseLowering, node: Node) -> None:
    for each in children_of(node)[1:]:
        file.statement(each)


def yielded(file: BlockLowering, node: Node) -> None:
    file.frame.yields += file.expressions(node)


def call_implicitly(file: BaseLowering, receiver: Expression, name: str, node: Node) -> None:
    """Record a call that a statement makes implicitly."""
    method = Member(receiver, name, space=METHOD)
    file.out.evaluate(Call(method, (), line_of(node), kind=CallKind.IMPLICIT))
