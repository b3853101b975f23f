"""Lowers Rust's calls and struct literals."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages.rust import prelude
from codehop_ingest.languages.rust.control_flow import needs_type
from codehop_ingest.languages.rust.paths import last_name, name_of
from codehop_ingest.languages.rust.types import type_arguments
from codehop_ingest.languages.syntax import children_in, children_of, first_child, line_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_HOLE = re.compile(rb"(?<![\w'])_(?!\w)")
_EMPTY = re.compile(rb"None|vec!\[\]|[\w:]+::(new\(\)|default\(\)|with_capacity\(.*\))", re.DOTALL)
_LONGEST_EMPTY = 200
_FALLIBLE = ("Result", "Option")
_FILLERS = ("insert", "push", "push_back", "push_front")


def has_hole(written: Node) -> bool:
    """Whether a type leaves something to be inferred, as `Vec<_>` does."""
    return bool(_HOLE.search(written.text or b""))


def is_empty_container(value: Node) -> bool:
    is_short = value.end_byte - value.start_byte < _LONGEST_EMPTY
    return is_short and bool(_EMPTY.fullmatch(value.text or b""))


def typed_by(file: Lowering, value: Node, written: Node) -> e.Expression:
    """A value whose type is written with holes. Only `collect` needs what is around them."""
    callee = value.child_by_field_name("function")
    if callee is not None and name_of(callee.child_by_field_name("field")) == "collect":
        return _collected(file, callee, written)
    return e.Cast(file.type(written), file.expression(value), hint=True)


def _call(file: Lowering, node: Node) -> e.Expression:
    written, given = node.child_by_field_name("function"), None
    if written is not None and written.type == "generic_function":
        given = written.child_by_field_name("type_arguments")
        written = written.child_by_field_name("function")
    if written is None:
        return e.UNKNOWN
    is_method = written.type == "field_expression"
    named = written.child_by_field_name("field" if is_method else "name") or written
    name, line = name_of(named) if not named.child_count else "", line_of(named)
    if is_method and name == "collect" and (types := children_of(given)):
        return _collected(file, written, types[0])
    wanted = file.expected.pop(node.id, None)
    if is_method:
        callee: e.Expression = e.Member(file.part(written, "value"), name, line, e.METHOD)
    else:
        callee = e.Member(wanted, name, line, e.METHOD) if wanted else file.expression(written)
    listed = children_in(node, "arguments")
    arguments = tuple([file.expression(each) for each in listed if each.type != "attribute_item"])
    if written.type == "identifier" and len(arguments) == 1 and name in ("Some", "Ok", "Err"):
        return _standard_variant(name, arguments[0])
    if type(callee) is e.Member and is_method and wanted:
        return _converted(file, callee.base, wanted, line)
    if type(callee) is e.Member and name in _FILLERS and is_method:
        arguments = _fill(file, callee.base, arguments, node.end_byte)
    if type_list := type_arguments(file, given):
        callee = e.Apply(callee, type_list)
    return e.Call(callee, arguments, line)


def _standard_variant(name: str, value: e.Expression) -> e.Expression:
    if name == "Some":
        return e.Collection("Option", (value,))
    return e.Collection("Result", (value, e.NULL) if name == "Ok" else (e.NULL, value))


def _converted(
    file: Lowering, value: e.Expression, wanted: e.Expression, line: int
) -> e.Expression:
    """`value.into()`, which runs the value's own `into` or else the wanted type's `from`."""
    shared = file.out.share(value)
    conversion = e.Call(
        e.Member(wanted, "from", 0, e.METHOD), (shared,), line, kind=e.CallKind.IMPLICIT
    )
    file.out.evaluate(conversion)
    return e.Cast(wanted, e.Call(e.Member(shared, "into", line, e.METHOD), (), line))


def _fill(
    file: Lowering, container: e.Expression, arguments: tuple[e.Expression, ...], at: int
) -> tuple[e.Expression, ...]:
    """Let what is put into a variable that was declared empty show the type of its contents."""
    local = file.locals.get(container.name) if type(container) is e.Name else None
    if type(container) is not e.Name or local is None or not local.is_open:
        return arguments
    out, empty = file.out, e.Name(container.name, local.scope, local.at, space=e.VALUE)
    shared = tuple([out.share(each) for each in arguments])
    filled = e.TypeOf(e.Element(empty, prelude.FILLED, arguments=shared))
    out.assign(empty.name, e.NULL, at, True, scope=local.scope, annotation=filled, space=e.VALUE)
    return shared


def _collected(file: Lowering, callee: Node, written: Node) -> e.Expression:
    """`items.collect()` as a type in which each `_` is a part of an item."""
    line = line_of(callee.child_by_field_name("field") or callee)
    items = file.out.share(file.part(callee, "value"))
    item: e.Expression = e.Element(e.Element(items, "next"), prelude.HELD)
    container: Node | None = written
    if last_name(written) in _FALLIBLE:
        item = e.Element(item, prelude.HELD)
        container = first_child(written.child_by_field_name("type_arguments"))
    slots = children_in(container, "type_arguments") if container else []
    if len(slots) == 2:
        parts = [
            e.Element(item, str(at), position=at) for at in (0, 1) if text_of(slots[at]) == "_"
        ]
        file.holes = [e.ClassOf(each) for each in parts]
    elif len(slots) == 1 and text_of(slots[0]) == "_":
        file.holes = [e.ClassOf(item)]
    declared, file.holes = file.type(written), []
    return e.Cast(declared, e.Call(e.Member(items, "collect", line, e.METHOD), (), line))


def _literal(file: Lowering, node: Node) -> e.Expression:
    out, written = file.out, node.child_by_field_name("name")
    with file.without_edges():
        made = file.type(written)
    arguments, labels = [], []
    for entry in children_in(node, "body"):
        parts = [each for each in children_of(entry) if each.type != "attribute_item"]
        if entry.type == "attribute_item" or not parts:
            continue
        is_rest, name = entry.type == "base_field_initializer", name_of(parts[0])
        if needs_type(parts[-1]):
            field = e.ClassOf(e.Member(e.Cast(made), name, space=e.VALUE))
            file.expected[parts[-1].id] = made if is_rest else field
        value = file.expression(parts[-1])
        if not is_rest:
            value = out.share(value)
            out.store(e.Cast(made), e.Literal("", name), value, line_of(entry))
        arguments.append(value)
        labels.append(e.SPREAD_KEYWORDS if is_rest else name or e.POSITIONAL)
    return e.Call(
        file.type(written), tuple(arguments), line_of(node), tuple(labels), e.CallKind.NEW
    )


def _generic_function(file: Lowering, node: Node) -> e.Expression:
    given = type_arguments(file, node.child_by_field_name("type_arguments"))
    return e.Apply(file.part(node, "function"), given)


EXPRESSIONS = {
    "call_expression": _call,
    "struct_expression": _literal,
    "generic_function": _generic_function,
}
