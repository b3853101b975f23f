"""Lowers Rust's patterns: each variable in one gets the part of the subject that it matches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import VALUE, Cast, Element, Expression, Member, Narrow, TypeOf
from codehop_ingest.languages.rust import prelude
from codehop_ingest.languages.rust.paths import declared_name, last_name, name_of
from codehop_ingest.languages.syntax import children_of, has_token, last_inside, line_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_WRAPPERS = ("ref_pattern", "mut_pattern", "reference_pattern")
_SAME_SUBJECT = (*_WRAPPERS, "or_pattern", "captured_pattern")
_STANDARD = {"Some": prelude.HELD, "Ok": prelude.HELD, "Err": prelude.ERROR}
_REST = "remaining_field_pattern"


def plain_name(pattern: Node | None) -> str:
    """The variable that a pattern consists of, if it is no more than that."""
    pattern = last_inside(pattern, *_WRAPPERS)
    name = name_of(pattern) if pattern is not None and pattern.type == "identifier" else ""
    # Only its capital tells a constant or a variant from a new variable.
    return "" if name[:1].isupper() else name


def bind_pattern(file: Lowering, node: Node | None, subject: Expression, at: int) -> None:
    """Declare a pattern's variables from `at` on. `subject` must be fit to be used many times."""
    if node is None or not node.is_named:
        return
    kind = node.type
    if name := plain_name(node):
        file.declare(name, subject, at)
    elif kind in _SAME_SUBJECT:
        for child in children_of(node):
            bind_pattern(file, child, subject, at)
    elif kind == "tuple_pattern":
        _tuple(file, node, subject, at)
    elif kind == "tuple_struct_pattern":
        _tuple_struct(file, node, subject, at)
    elif kind == "struct_pattern":
        _struct(file, node, subject, at)
    elif kind == "slice_pattern":
        for child in children_of(node):
            is_rest = any(each.type == _REST for each in child.children[-1:])
            is_rest = is_rest and child.type == "captured_pattern"
            bind_pattern(file, child, subject if is_rest else Element(subject, "index"), at)
    elif kind not in (_REST, "mutable_specifier") and node.text != b"None":
        file.out.evaluate(file.expression(node))


def _positions(node: Node) -> list[tuple[int, Node]]:
    """The patterns between parentheses. Those after `..` are counted from the end."""
    tokens = node.children
    start = next((at for at, token in enumerate(tokens) if token.type == "("), 0)
    items = [t for t in tokens[start:] if t.type == "_" or (t.is_named and not t.is_extra)]
    rest = next((at for at, item in enumerate(items) if item.type == _REST), len(items))
    return [(at if at < rest else at - len(items), item) for at, item in enumerate(items)]


def _tuple(file: Lowering, node: Node, subject: Expression, at: int) -> None:
    items = _positions(node)
    is_grouping = len(items) == 1 and not has_token(node, ",")
    for position, item in items:
        part = subject if is_grouping else Element(subject, str(position), position=position)
        bind_pattern(file, item, part, at)


def _tuple_struct(file: Lowering, node: Node, subject: Expression, at: int) -> None:
    path = node.child_by_field_name("type")
    name = last_name(path)
    is_standard = name in _STANDARD and path is not None and path.type == "identifier"
    narrowed = subject if is_standard else _narrowed(file, path, subject)
    for position, item in _positions(node):
        if is_standard:
            part = Element(subject, _STANDARD[name])
        else:
            part = Element(
                narrowed, str(position) if name == "Self" else prelude.variant_field(name, position)
            )
        bind_pattern(file, item, part, at)


def _struct(file: Lowering, node: Node, subject: Expression, at: int) -> None:
    path = node.child_by_field_name("type")
    narrowed = _narrowed(file, path, subject)
    is_variant = path is not None and last_name(path.child_by_field_name("path"))[:1].isupper()
    for field in children_of(node):
        if field.type != "field_pattern":
            continue
        name = declared_name(field)
        part: Expression = Member(narrowed, name, line_of(field), VALUE)
        if is_variant:  # Other variants may have a field of that name, with another type.
            part = Cast(
                TypeOf(Element(narrowed, prelude.variant_field(last_name(path), name))), part
            )
        if (inner := field.child_by_field_name("pattern")) is None:
            file.declare(name, part, at)
        else:
            bind_pattern(file, inner, file.out.share(part), at)


def _narrowed(file: Lowering, path: Node | None, subject: Expression) -> Expression:
    """The subject, which a pattern shows to be of the struct or the enum that it names."""
    if path is None:
        return subject
    file.out.evaluate(file.type(path))
    with file.without_edges():
        return Narrow(subject, file.type(path))
