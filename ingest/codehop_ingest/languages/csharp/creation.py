"""Lowers C#'s `new`, with initializers, and its arrays, tuples and anonymous objects."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, Visible
from codehop_ingest.languages.csharp.calls import as_expected, call_with
from codehop_ingest.languages.csharp.nodes import after, last_operand, operands_of, word_of
from codehop_ingest.languages.csharp.spaces import ARRAY, ITEMS, TUPLE
from codehop_ingest.languages.csharp.types import type_of
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_of,
    first_child,
    line_of,
    name_in,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

_INITIALIZER = "initializer_expression"


def _new(file: Lowering, node: Node) -> e.Expression:
    def construct(cls: e.Expression) -> e.Expression:
        listed, line = child_of_type(node, "argument_list"), line_of(written or node)
        made = call_with(file, cls, listed, line, e.CallKind.NEW)
        if (initializer := child_of_type(node, _INITIALIZER)) is not None:
            made = file.out.share(made)
            _initialize(file, made, initializer)
        return made

    written = node.child_by_field_name("type")
    return construct(type_of(file, written)) if written else as_expected(file, construct)


def _initialize(file: Lowering, made: e.Expression, initializer: Node) -> None:
    """`{ Name = x }` sets a member, `{ [key] = x }` an element, and `{ x }` calls `Add`."""
    for each in operands_of(initializer):
        line, left = line_of(each), each.child_by_field_name("left")
        if each.type != "assignment_expression" or left is None:
            items = operands_of(each) if each.type == _INITIALIZER else [each]
            arguments = tuple([file.expression(item) for item in items])
            add = e.Member(made, "Add", space=e.METHOD)
            file.out.evaluate(e.Call(add, arguments, line, kind=e.CallKind.IMPLICIT))
        elif left.type == "identifier":
            _set(file, made, left, each.child_by_field_name("right"))
        else:
            keys = [file.expression(last_operand(key)) for key in children_of(left)]
            file.set_element(made, tuple(keys), file.part(each, "right"), line)


def _set(file: Lowering, made: e.Expression, name: Node, value: Node | None) -> None:
    if value is not None and value.type == _INITIALIZER:
        held = e.Member(made, word_of(name), line_of(name), e.VALUE)
        _initialize(file, file.out.share(held), value)
    else:
        file.store(made, word_of(name), file.expression(value), line_of(name))


def _with(file: Lowering, node: Node) -> e.Expression:
    original, *changes = operands_of(node)
    copy = file.out.share(e.Either((file.expression(original),)))
    for each in changes:
        _set(file, copy, first_child(each) or each, after(each, "="))
    return copy


def _anonymous(file: Lowering, node: Node) -> e.Expression:
    """A member that is given no name takes that of the variable or member that it is."""
    members, name = [], ""
    for each in operands_of(node):
        if each.next_sibling is not None and each.next_sibling.type == "=":
            name = word_of(each)
        else:
            members.append((name or _implied_name(each), file.expression(each)))
            name = ""
    return _object(file, members, ())


def _tuple(file: Lowering, node: Node) -> e.Expression:
    written = children_of(node)
    items = [file.expression(last_operand(each)) for each in written]
    names = [word_of(each.child_by_field_name("name")) for each in written]
    if not any(names):
        return e.Row(TUPLE, tuple(items))
    shared = [file.out.share(each) for each in items]
    numbered = [(f"Item{place}", each) for place, each in enumerate(shared, 1)]
    return _object(file, [*zip(names, shared, strict=True), *numbered], (e.UNKNOWN,))


def _implied_name(node: Node) -> str:
    while node.type == "conditional_access_expression":
        node = operands_of(node)[-1]
    name = name_in(node)
    return word_of(name) if name.type == "identifier" else ""


def _object(
    file: Lowering, members: list[tuple[str, e.Expression]], bases: tuple[e.Expression, ...]
) -> e.Expression:
    index = file.out.new_scope(ScopeKind.CLASS)
    with file.out.inside(index) as scope:
        scope.bases = bases
        for place, (name, value) in enumerate(members):
            file.out.bind(name or f"%{place}", value, space=e.VALUE, visible=Visible.OUTSIDE)
    return e.Cast(e.Declared(index))


def _array(file: Lowering, node: Node) -> e.Expression:
    written, items = node.child_by_field_name("type"), child_of_type(node, _INITIALIZER)
    value = file.expression(items) if items else None
    sized = written
    while sized is not None and sized.type == "array_type":
        for size in operands_of(sized.child_by_field_name("rank")):
            file.out.test(file.expression(size))
        sized = sized.child_by_field_name("type")
    return e.Cast(type_of(file, written), value) if written else value or e.UNKNOWN


def _items(file: Lowering, node: Node) -> e.Expression:
    return e.Row(ARRAY, tuple(dict.fromkeys(file.expressions(node))))


def _collection(file: Lowering, node: Node) -> e.Expression:
    items = []
    for element in (each for wrapper in children_of(node) for each in children_of(wrapper)):
        value = file.expression(last_operand(element))
        items.append(e.Element(value, "iterate") if element.type == "spread_element" else value)
    return e.Collection(ITEMS, (e.either(list(dict.fromkeys(items))),))


EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    "object_creation_expression": _new,
    "implicit_object_creation_expression": _new,
    "with_expression": _with,
    "anonymous_object_creation_expression": _anonymous,
    "tuple_expression": _tuple,
    "array_creation_expression": _array,
    "implicit_array_creation_expression": _array,
    "stackalloc_expression": _array,
    "implicit_stackalloc_expression": _array,
    _INITIALIZER: _items,
    "collection_expression": _collection,
}
