"""Lowers Python's control flow."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages import handlers
from codehop_ingest.languages.builder import Narrowing
from codehop_ingest.languages.python.assignments import bind_loop, bind_name, bind_target, is_async
from codehop_ingest.languages.python.conditions import last_jump, narrowings
from codehop_ingest.languages.python.types import annotation
from codehop_ingest.languages.shorthands import member_chain
from codehop_ingest.languages.syntax import (
    children_in,
    children_of,
    has_token,
    text_of,
    unwrap,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering


def _branch(
    file: Lowering, block: Node | None, whole: Node, known: Sequence[Narrowing] = ()
) -> None:
    """Lower one of the blocks of the statement `whole`, of which at most one runs."""
    if block is not None:
        leaves = last_jump(block) in ("return_statement", "raise_statement")
        resumes = e.END if leaves else whole.end_byte
        with file.out.branch(block.end_byte, resumes), file.out.narrowed(known):
            file.statements(block)


def _if(file: Lowering, node: Node) -> None:
    out = file.out
    afterwards: list[Narrowing] = []
    all_jump = True
    with out.narrowed(()):
        for clause in (node, *node.children_by_field_name("alternative")):
            test = clause.child_by_field_name("condition")
            block = clause.child_by_field_name("consequence") or clause.child_by_field_name("body")
            out.test(file.expression(test))
            _branch(file, block, node, narrowings(file, test, holds=True))
            otherwise = narrowings(file, test, holds=False)
            out.narrow(otherwise)
            all_jump = all_jump and bool(last_jump(block))
            afterwards += otherwise if all_jump else []
    out.narrow(afterwards)


def _loop(file: Lowering, node: Node) -> None:
    out, body = file.out, node.child_by_field_name("body") or node
    test, source = node.child_by_field_name("condition"), node.child_by_field_name("right")
    iterable = file.expression(source)
    with out.branch(
        body.end_byte, body.end_byte, loop=source.end_byte if source else node.start_byte
    ):
        out.test(file.expression(test))
        with out.narrowed(narrowings(file, test, holds=True)):
            if source is not None:
                bind_loop(file, node, iterable, at=source.end_byte)
            file.statements(node.child_by_field_name("body"))
    if otherwise := node.child_by_field_name("alternative"):
        _branch(file, otherwise.child_by_field_name("body"), node)


def _try(file: Lowering, node: Node) -> None:
    out = file.out
    for clause in children_of(node):
        if clause.type == "block":
            with out.branch(clause.end_byte, clause.end_byte):
                file.statements(clause)
        elif clause.type == "finally_clause":
            file.statements(clause)
        else:
            with out.branch(clause.end_byte, clause.end_byte):
                for part in children_of(clause):
                    _handler_part(file, part)


def _handler_part(file: Lowering, part: Node) -> None:
    if part.type == "block":
        _branch(file, part, part)
    elif part.type == "as_pattern":
        caught, *_, target = children_of(part)
        bind_target(file, target, e.Cast(annotation(file, caught)), part.end_byte)
    else:
        file.statement(part)


def _with_item(file: Lowering, node: Node) -> None:
    value, target = node.child_by_field_name("value"), None
    value = value and unwrap(value, "parenthesized_expression")
    if value is not None and value.type == "as_pattern":
        value, target = children_of(value)[0], value.child_by_field_name("alias")
    statement = node.parent.parent if node.parent else None
    waits = statement is not None and is_async(statement)
    manager, line = file.out.share(file.expression(value)), file.line(node)
    entered = e.Element(manager, "enter async" if waits else "__enter__", line)
    file.out.evaluate(e.Element(manager, "__aexit__" if waits else "__exit__", line))
    bind_target(file, target, entered, node.end_byte)


def _match(file: Lowering, node: Node) -> None:
    subjects = node.children_by_field_name("subject")
    values = [file.out.share(file.expression(subject)) for subject in subjects]
    for value in values:
        file.out.evaluate(value)
    subject = values[0] if len(values) == 1 else e.UNKNOWN
    for case in children_in(node, "body"):
        with file.out.branch(case.end_byte, node.end_byte), file.out.narrowed(()):
            for part in children_of(case):
                if part.type != "case_pattern":
                    file.statement(part)
                elif classes := _pattern(file, part, subject):
                    file.out.narrow([Narrowing(text_of(subjects[0]), e.either(classes))])


def _pattern(file: Lowering, node: Node, value: e.Expression) -> list[e.Expression]:
    """Bind what a pattern captures from a value, and give the classes that it tests it for."""
    parts = children_of(node)
    if node.type in ("case_pattern", "union_pattern"):
        return [each for part in parts for each in _pattern(file, part, value)]
    if node.type == "as_pattern":
        classes = _pattern(file, parts[0], value)
        bind_name(
            file, parts[-1], e.Narrow(value, e.either(classes)) if classes else value, node.end_byte
        )
        return classes
    if node.type == "class_pattern":
        tested = _dotted_name(file, parts[0])
        file.out.evaluate(tested)
        for part in parts[1:]:
            _pattern(file, part, e.Cast(tested) if _is_keyword(part) else e.UNKNOWN)
        return [tested]
    if node.type == "keyword_pattern":
        for part in parts[1:]:
            _pattern(file, part, e.Member(value, text_of(parts[0]), file.line(node)))
    elif node.type == "dotted_name" and len(parts) > 1:
        file.out.evaluate(_dotted_name(file, node))
    elif node.type in ("dotted_name", "identifier"):
        bind_name(file, node, value, node.end_byte)
    else:
        for part in parts:
            _pattern(file, part, e.UNKNOWN)
    return []


def _is_keyword(pattern: Node) -> bool:
    return any(part.type == "keyword_pattern" for part in children_of(pattern))


def _dotted_name(file: Lowering, node: Node) -> e.Expression:
    first, *rest = map(str.strip, text_of(node).split("."))
    line = file.line(node)
    return member_chain(e.Name(first, file.out.scope, node.start_byte, line), rest, line)


def _return(file: Lowering, node: Node) -> None:
    file.frame.returns += file.expressions(node)


def _assert(file: Lowering, node: Node) -> None:
    file.out.test(e.Unknown(file.expressions(node)))
    for test in children_of(node)[:1]:
        file.out.narrow(narrowings(file, test, holds=True))


def _delete(file: Lowering, node: Node) -> None:
    for target in children_of(node):
        if target.type == "expression_list":
            _delete(file, target)
        elif target.type == "subscript":
            container, *keys = file.expressions(target)
            file.out.evaluate(
                e.Element(container, "__delitem__", file.line(target), None, tuple(keys))
            )
        else:
            file.out.evaluate(file.expression(target))


def _declare(file: Lowering, node: Node) -> None:
    """`global` and `nonlocal`."""
    for name in map(text_of, children_of(node)):
        home = 0 if node.type == "global_statement" else file.home_of(name)
        if home is not None:
            file.frame.homes[name] = home


def _string_statement(file: Lowering, node: Node) -> None:
    """A docstring does nothing, unlike an f-string that stands alone."""
    if has_token(node, "interpolation"):
        file.out.evaluate(file.expression(node))


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "string": _string_statement,
    "if_statement": _if,
    "for_statement": _loop,
    "while_statement": _loop,
    "try_statement": _try,
    "with_item": _with_item,
    "match_statement": _match,
    "return_statement": _return,
    "assert_statement": _assert,
    "delete_statement": _delete,
    "global_statement": _declare,
    "nonlocal_statement": _declare,
    **dict.fromkeys(
        ("block", "expression_statement", "with_statement", "with_clause", "ERROR"),
        handlers.sequence,
    ),
}
