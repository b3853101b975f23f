"""Lowers Go's variable and constant declarations, assignments and channel sends."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, repeat
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    UNKNOWN,
    Cast,
    Collection,
    Element,
    Expression,
    Imported,
    Literal,
    TypeOf,
    Unknown,
)
from codehop_ingest.languages.go import prelude
from codehop_ingest.languages.go.declarations import define
from codehop_ingest.languages.go.reuse import repeatable, without_edges
from codehop_ingest.languages.go.scopes import BLANK
from codehop_ingest.languages.shorthands import changed
from codehop_ingest.languages.syntax import (
    children_in,
    children_of,
    first_child,
    has_token,
    line_of,
    text_in,
    text_of,
    unwrap,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.go.lowering import Lowering

_COMMA_OK = ("index_expression", "type_assertion_expression", "unary_expression")
_AROUND_TARGET = ("parenthesized_expression", "unary_expression")


def assign_left(file: Lowering, statement: Node, values: Sequence[Expression]) -> None:
    """Give values to the left side of a statement that has `=` or `:=`."""
    targets, at = children_in(statement, "left"), statement.end_byte
    declares = has_token(statement, ":=")
    for target, value in zip(targets, values, strict=False):
        name = text_of(target) if declares else BLANK
        if name != BLANK and file.scopes.home_of(name) != file.out.scope:
            file.scopes.declare(name, value, at)
        else:
            _write(file, target, value, at)
    for value in values[len(targets) :]:
        file.out.evaluate(value)


def _assignment(file: Lowering, node: Node) -> None:
    targets = children_in(node, "left")
    values = _values(file, node.child_by_field_name("right"), len(targets))
    if text_in(node, "operator") in ("", "="):
        assign_left(file, node, values)
    elif targets:
        with file.out.updating():
            _write(file, targets[0], Unknown(tuple(values)), node.end_byte, in_part=True)


def _count(file: Lowering, node: Node) -> None:
    file.out.evaluate(changed(file.expression(first_child(node))))


def _send(file: Lowering, node: Node) -> None:
    sent = Collection(prelude.CHANNEL, (file.part(node, "value"),))
    _write(file, node.child_by_field_name("channel"), sent, node.end_byte, in_part=True)


def _values(file: Lowering, node: Node | None, wanted: int) -> list[Expression]:
    """A right side, as one value for each target."""
    written = [node] if node is not None and node.type != "expression_list" else children_of(node)
    values = [file.expression(each) for each in written]
    if len(values) != 1 or wanted < 2:
        return values
    if unwrap(written[0], "parenthesized_expression").type in _COMMA_OK:
        return [values[0], Unknown(type="bool")]
    results = file.out.share(values[0])
    return [Element(results, prelude.RESULT, position=place) for place in range(wanted)]


def _write(
    file: Lowering, target: Node | None, value: Expression, at: int, in_part: bool = False
) -> None:
    out, kind = file.out, target.type if target is not None else ""
    if target is None or (kind == "identifier" and text_of(target) == BLANK):
        out.evaluate(value)
    elif kind == "identifier" and file.scopes.home_of(text_of(target)):
        file.scopes.assign(text_of(target), value, at, in_part=in_part)
    elif kind == "identifier":
        _store(file, Imported(prelude.OWN_PACKAGE), target, value)
    elif kind == "selector_expression":
        field = target.child_by_field_name("field") or target
        _store(file, file.part(target, "operand"), field, value)
    elif kind == "index_expression":
        entry = Collection(prelude.MAP, (file.part(target, "index"), value))
        _write(file, target.child_by_field_name("operand"), entry, at, in_part=True)
    elif kind in _AROUND_TARGET and text_in(target, "operator") != "<-":
        _write(file, first_child(target), value, at, in_part=True)
    else:
        out.evaluate(Unknown((file.expression(target), value)))


def _store(file: Lowering, target: Expression, name: Node, value: Expression) -> None:
    file.out.store(target, Literal("string", text_of(name)), value, line_of(name))


def _variables(file: Lowering, spec: Node) -> None:
    names, declared = _names(spec), _declared_type(file, spec)
    values = _values(file, spec.child_by_field_name("value"), len(names))
    for name, value in zip(names, chain(values, repeat(None)), strict=False):
        _variable(file, spec, "var", name, value, declared)


def _constants(file: Lowering, node: Node) -> None:
    """A constant with no value repeats the last one written above it, and so has its type."""
    types: list[Expression] = []
    for spec in children_of(node):
        names, declared = _names(spec), _declared_type(file, spec)
        written = file.expressions(spec.child_by_field_name("value"))
        values = [repeatable(file.out, each) for each in written]
        for name, value in zip(names, values, strict=False):
            _variable(file, spec, "const", name, value, declared)
        if values:
            types = [
                without_edges(declared) if declared else TypeOf(without_edges(each))
                for each in values
            ]
        else:
            for name, repeated in zip(names, types, strict=False):
                _variable(file, spec, "const", name, None, repeated)


def _names(spec: Node) -> list[Node]:
    return [name for name in spec.children_by_field_name("name") if name.is_named]


def _declared_type(file: Lowering, spec: Node) -> Expression | None:
    written = spec.child_by_field_name("type")
    return file.expression(written) if written is not None else None


def _variable(
    file: Lowering,
    spec: Node,
    keyword: str,
    name: Node,
    value: Expression | None,
    declared: Expression | None,
) -> None:
    out, definition = file.out, -1
    if text_of(name) == BLANK:
        out.evaluate(Cast(declared or UNKNOWN, value))
        return
    if not out.scope:
        definition = define(out, spec, name, "Variable", keyword)
    at = spec.end_byte
    file.scopes.declare(text_of(name), value, at, annotation=declared, definition=definition)


STATEMENTS = {
    "short_var_declaration": _assignment,
    "assignment_statement": _assignment,
    "receive_statement": _assignment,
    "inc_statement": _count,
    "dec_statement": _count,
    "send_statement": _send,
    "var_spec": _variables,
    "const_declaration": _constants,
}
