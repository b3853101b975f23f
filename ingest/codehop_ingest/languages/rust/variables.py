"""Lowers Rust's `let` statements and assignments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages.rust import prelude
from codehop_ingest.languages.rust.calls import has_hole, is_empty_container, typed_by
from codehop_ingest.languages.rust.control_flow import expect
from codehop_ingest.languages.rust.paths import name_of
from codehop_ingest.languages.rust.patterns import bind_pattern, plain_name
from codehop_ingest.languages.syntax import children_of, line_of, text_in, unwrap

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_AROUND_TARGET = ("parenthesized_expression", "unary_expression")


def _let(file: Lowering, node: Node) -> None:
    pattern, written = node.child_by_field_name("pattern"), node.child_by_field_name("type")
    given, at = node.child_by_field_name("value"), node.end_byte
    if written is not None and given is not None and has_hole(written):
        value, declared = typed_by(file, given, written), None
    else:
        expect(file, given, written)
        value, declared = file.expression(given), file.type(written) if written else None
    file.out.evaluate(file.part(node, "alternative"))
    if name := plain_name(pattern):
        is_open = written is None and (given is None or is_empty_container(given))
        file.declare(name, value, at, declared, is_open)
    else:
        subject = file.out.share(e.Cast(declared, value) if declared else value)
        file.out.evaluate(subject)
        bind_pattern(file, pattern, subject, at)


def _assignment(file: Lowering, node: Node) -> e.Expression:
    _write(file, node.child_by_field_name("left"), file.part(node, "right"), node.end_byte)
    return e.NULL


def _compound(file: Lowering, node: Node) -> e.Expression:
    out, left = file.out, node.child_by_field_name("left")
    operator = prelude.ARITHMETIC.get(text_in(node, "operator")[:-1])
    value = out.share(file.part(node, "right"))
    if left is not None and _is_place(left):
        with file.without_edges():
            target = file.expression(left)
        out.evaluate(e.Element(target, f"{operator}_assign", line_of(node), arguments=(value,)))
    with out.updating():
        _write(file, left, e.Unknown((value,)), node.end_byte, in_part=True)
    return e.NULL


def _is_place(node: Node) -> bool:
    """Whether an expression holds no call, and so can be lowered twice."""
    return unwrap(node, "field_expression", *_AROUND_TARGET).type in ("identifier", "self")


def _write(
    file: Lowering, target: Node | None, value: e.Expression, at: int, in_part: bool = False
) -> None:
    out, parts = file.out, children_of(target)
    kind = target.type if target is not None else ""
    if kind == "identifier" and name_of(target) in file.locals:
        _assign(file, name_of(target), value, at, in_part)
    elif kind == "field_expression" and len(parts) == 2:
        key, line = e.Literal("", name_of(parts[1])), line_of(parts[1])
        out.store(file.expression(parts[0]), key, value, line)
    elif kind == "index_expression" and len(parts) == 2 and _is_place(parts[0]):
        with file.without_edges():
            container = file.expression(parts[0])
        index = (file.expression(parts[1]),)
        out.evaluate(e.Element(container, "index_mut", line_of(parts[1]), arguments=index))
        _write(file, parts[0], e.Collection(prelude.SLICE, (value,)), at, in_part=True)
    elif kind in _AROUND_TARGET and parts:
        _write(file, parts[0], value, at, in_part=True)
    elif kind == "tuple_expression":
        whole = out.share(value)
        for position, part in enumerate(parts):
            _write(file, part, e.Element(whole, str(position), position=position), at)
    else:
        out.evaluate(e.Unknown((file.expression(target) if target else e.UNKNOWN, value)))


def _assign(file: Lowering, name: str, value: e.Expression, at: int, in_part: bool) -> None:
    """Give a local variable, or only a part of it, another value. It keeps a type that it has."""
    out, local = file.out, file.locals[name]
    is_free = local.is_open and not in_part
    kept = None if is_free else e.TypeOf(e.Name(name, local.scope, local.at, space=e.VALUE))
    out.assign(name, value, at, in_part, scope=local.scope, annotation=kept, space=e.VALUE)


STATEMENTS = {"let_declaration": _let}
EXPRESSIONS = {"assignment_expression": _assignment, "compound_assignment_expr": _compound}
