"""Lowers Go's composite literals: `T{...}`, `[]T{...}` and `map[K]V{...}`."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest.expressions import (
    POSITIONAL,
    UNKNOWN,
    Apply,
    Call,
    CallKind,
    Cast,
    ClassOf,
    Collection,
    Element,
    Expression,
    Literal,
    Member,
    Name,
    either,
    head_of,
)
from codehop_ingest.facts import ScopeKind, Wildcard
from codehop_ingest.languages.go import prelude
from codehop_ingest.languages.go.reuse import again, repeatable
from codehop_ingest.languages.syntax import children_of, first_child, line_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.go.lowering import Lowering


class _Entry(NamedTuple):
    key: Node | None
    value: Node | None


def _composite(file: Lowering, node: Node) -> Expression:
    return _built(file, node.child_by_field_name("body") or node, file.part(node, "type"), False)


def _built(file: Lowering, body: Node, made: Expression, is_elided: bool) -> Expression:
    entries = [_entry(each) for each in children_of(body)]
    if name := prelude.builtin_named_by(made):
        return Cast(made, _collection(file, entries, again(made), name))
    arguments, labels = _arguments(file, entries, again(made))
    kind = CallKind.IMPLICIT if is_elided else CallKind.NEW
    return Call(made, arguments, line_of(body), labels if any(labels) else (), kind)


def _entry(node: Node) -> _Entry:
    parts = children_of(node) if node.type == "keyed_element" else [node]
    inner = [first_child(part) for part in parts] or [None]
    return _Entry(inner[0] if len(inner) > 1 else None, inner[-1])


def _collection(file: Lowering, entries: list[_Entry], made: Expression, name: str) -> Expression:
    keys = [_item(file, key, made, prelude.KEY) for key, _ in entries if key is not None]
    values = [_item(file, value, made, prelude.ELEMENT) for _, value in entries]
    if name == prelude.MAP:
        return Collection(name, (either(keys), either(values)))
    for key in keys:
        file.out.evaluate(key)
    return Collection(prelude.SLICE, (either(values),))


def _arguments(
    file: Lowering, entries: list[_Entry], made: Expression
) -> tuple[tuple[Expression, ...], tuple[str, ...]]:
    """The values in a literal of a named type, each with the field that it is for, if any."""
    out, arguments, labels, fields = file.out, [], [], []
    for key, written in entries:
        value, label = _item(file, written, made, prelude.ELEMENT), POSITIONAL
        if key is not None and key.type == "identifier":
            value, label = repeatable(out, value), text_of(key)
            target, name = Cast(made), Literal("string", label)
            out.store(target, name, again(value), line_of(key))
            fields.append(key)
        elif key is not None:
            out.evaluate(_item(file, key, made, prelude.KEY))
        arguments.append(value)
        labels.append(label)
    _keys_that_are_no_fields(file, fields, made)
    return tuple(arguments), tuple(labels)


def _keys_that_are_no_fields(file: Lowering, keys: list[Node], made: Expression) -> None:
    """In a named map or slice, `key:` is a constant or a variable. Only the type can tell, so such
    a name is looked up in a scope where the type's fields hide all else."""
    if type(head_of(made)) is Member:
        # The fields of an outside type are not known, but those that can be set are exported.
        keys = [key for key in keys if not text_of(key)[:1].isupper()]
    if not keys:
        return
    out, scope = file.out, file.out.new_scope(ScopeKind.BLOCK)
    out.facts.wildcards.append(Wildcard(scope, ClassOf(Cast(made))))
    for key in keys:
        out.evaluate(Name(text_of(key), scope, key.start_byte, line_of(key)))


def _item(file: Lowering, node: Node | None, made: Expression, member: str) -> Expression:
    """A key or a value, which may be a literal that leaves out its type."""
    if node is None or node.type != "literal_value":
        return file.expression(node)
    return _built(file, node, _type_inside(made, member), True)


def _type_inside(made: Expression, member: str) -> Expression:
    if type(made) is Apply and prelude.builtin_named_by(made):
        return made.arguments[0 if member == prelude.KEY else -1]
    return ClassOf(Element(Cast(made), member))


def _stray(file: Lowering, node: Node) -> Expression:
    """Braces whose type was lost to a syntax error."""
    return _built(file, node, UNKNOWN, True)


EXPRESSIONS = {"composite_literal": _composite, "literal_value": _stray}
