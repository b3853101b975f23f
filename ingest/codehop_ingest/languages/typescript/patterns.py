"""Binds the names in destructuring patterns."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    ORDINARY,
    VALUE,
    Call,
    CallKind,
    Collection,
    Either,
    Element,
    Expression,
    Imported,
    Member,
    last_name,
)
from codehop_ingest.languages.syntax import children_of, first_child, text_of
from codehop_ingest.languages.typescript.nodes import child_in, key_of
from codehop_ingest.languages.typescript.state import Naming

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_EMPTY_CONTAINERS = {
    "[]",
    "{}",
    "Object.create(null)",
    "new Map()",
    "new Set()",
    "new WeakMap()",
    "new Array()",
}
_MAKE_REFS = ("toRefs", "storeToRefs")
"""These give a ref for each member. Their stubs, which cannot say so, give the members."""


def declare_pattern(file: Lowering, pattern: Node, value: Expression, scope: int) -> None:
    """Declare in a scope each name that a pattern extracts from a value."""

    def declare(name: Node, extracted: Expression) -> None:
        if is_import(extracted):
            file.declare(text_of(name), extracted, scope=scope, is_alias=True)
            return
        is_symbol = file.at_top(scope) and scope == file.out.scope
        symbol = file.define(Naming(text_of(name), "Variable", name, name)) if is_symbol else -1
        file.declare(text_of(name), extracted, scope=scope, space=VALUE, definition=symbol)

    destructure(file, pattern, value, declare)


def destructure(
    file: Lowering, pattern: Node, value: Expression, bind: Callable[[Node, Expression], None]
) -> None:
    """Call `bind` with each target in a pattern and what it gets."""
    if pattern.type in ("assignment_pattern", "object_assignment_pattern"):
        default = file.part(pattern, "right")
        destructure(file, child_in(pattern, "left"), Either((value, default)), bind)
    elif pattern.type in ("object_pattern", "array_pattern"):
        source = value if is_import(value) else file.out.share(value)
        if source is value:
            file.out.evaluate(value)
        unpack = _from_object if pattern.type == "object_pattern" else _from_array
        has_refs = type(value) is Call and last_name(value) in _MAKE_REFS
        for target, extracted in unpack(file, pattern, source):
            is_ref = has_refs and extracted is not source
            destructure(file, target, as_ref(extracted) if is_ref else extracted, bind)
    else:
        bind(pattern, value)


def is_import(value: Expression) -> bool:
    """Whether a value is a required module or a member of one."""
    return isinstance(value.base if isinstance(value, Member) else value, Imported)


def note_container(file: Lowering, text: str, value: Node) -> None:
    """Note a variable whose type only what is later put into it can tell."""
    if value.end_byte - value.start_byte < 20 and text_of(value) in _EMPTY_CONTAINERS:
        file.containers.add(text)


def as_ref(value: Expression) -> Expression:
    """A ref of Vue's that holds a value, or what the value holds if that is one."""
    return Call(Member(Imported("vue"), "ref"), (Element(value, "unref"),), kind=CallKind.SILENT)


def _from_object(file: Lowering, node: Node, source: Expression) -> list[tuple[Node, Expression]]:
    found: list[tuple[Node, Expression]] = []
    for entry in children_of(node):
        if entry.type == "rest_pattern":
            found.append((first_child(entry) or entry, source))
            continue
        key = entry.child_by_field_name("key") or entry.child_by_field_name("left") or entry
        target = entry.child_by_field_name("value") or entry
        if key.type == "computed_property_name":
            found.append((target, Element(source, "index", arguments=file.expressions(key))))
        else:
            # JSDoc may name a required class as a type.
            space = ORDINARY if type(source) is Imported else VALUE
            extracted = Member(source, key_of(key), file.line(key), space, is_unpacked=True)
            found.append((target, extracted))
    return found


def _from_array(file: Lowering, node: Node, source: Expression) -> list[tuple[Node, Expression]]:
    found: list[tuple[Node, Expression]] = []
    position = 0
    for child in node.children:
        if child.type == ",":
            position += 1
        elif child.type == "rest_pattern":
            rest = Collection("Array", (Element(source, "iterate"),))
            found.append((first_child(child) or child, rest))
        elif child.is_named and not child.is_extra:
            found.append((child, Element(source, "iterate", position=position)))
    return found
