"""Lowers Go's composite literals: `T{...}`, `[]T{...}` and `map[K]V{...}`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, Wildcard
from codehop_ingest.languages.go import prelude
from codehop_ingest.languages.go.reuse import repeatable, without_edges
from codehop_ingest.languages.syntax import children_of, first_child, line_of, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.go.lowering import Lowering


_Entry = tuple[Node | None, Node | None]
"""The key, if there is one, and the value."""


def _composite(file: Lowering, node: Node) -> e.Expression:
    return _literal(file, node.child_by_field_name("body") or node, file.part(node, "type"), False)


def _literal(file: Lowering, body: Node, made: e.Expression, is_elided: bool) -> e.Expression:
    entries = [_entry(each) for each in children_of(body)]
    if name := prelude.builtin_named_by(made):
        return e.Cast(made, _collection(file, entries, without_edges(made), name))
    arguments, labels = _arguments(file, entries, without_edges(made))
    kind = e.CallKind.IMPLICIT if is_elided else e.CallKind.NEW
    return e.Call(made, arguments, line_of(body), labels if any(labels) else (), kind)


def _entry(node: Node) -> _Entry:
    parts = children_of(node) if node.type == "keyed_element" else [node]
    inner = [first_child(part) for part in parts] or [None]
    return inner[0] if len(inner) > 1 else None, inner[-1]


def _collection(
    file: Lowering, entries: list[_Entry], made: e.Expression, name: str
) -> e.Expression:
    keys = [_item(file, key, made, prelude.KEY) for key, _ in entries if key is not None]
    values = [_item(file, value, made, prelude.ELEMENT) for _, value in entries]
    if name == prelude.MAP:
        return e.Collection(name, (e.either(keys), e.either(values)))
    for key in keys:
        file.out.evaluate(key)
    return e.Collection(prelude.SLICE, (e.either(values),))


def _arguments(
    file: Lowering, entries: list[_Entry], made: e.Expression
) -> tuple[tuple[e.Expression, ...], tuple[str, ...]]:
    """The values in a literal of a named type, each with the field that it is for, if any."""
    out, arguments, labels, fields = file.out, [], [], []
    for key, written in entries:
        value, label = _item(file, written, made, prelude.ELEMENT), e.POSITIONAL
        if key is not None and key.type == "identifier":
            value, label = repeatable(out, value), text_of(key)
            target, name = e.Cast(made), e.Literal("string", label)
            out.store(target, name, without_edges(value), line_of(key))
            fields.append(key)
        elif key is not None:
            out.evaluate(written_key := _item(file, key, made, prelude.KEY))
            if type(written_key) is e.Literal and written_key.text.isidentifier():
                label = written_key.text  # A named map, such as a template's context.
        arguments.append(value)
        labels.append(label)
    _keys_that_are_no_fields(file, fields, made)
    return tuple(arguments), tuple(labels)


def _keys_that_are_no_fields(file: Lowering, keys: list[Node], made: e.Expression) -> None:
    """In a named map or slice, `key:` is a constant or a variable. Only the type can tell, so such
    a name is looked up in a scope where the type's fields hide all else."""
    if type(e.head_of(made)) is e.Member:
        # The fields of an external type are not known, but those that can be set are exported.
        keys = [key for key in keys if not text_of(key)[:1].isupper()]
    if not keys:
        return
    out, scope = file.out, file.out.new_scope(ScopeKind.BLOCK)
    out.facts.wildcards.append(Wildcard(scope, e.ClassOf(e.Cast(made))))
    for key in keys:
        out.evaluate(e.Name(text_of(key), scope, key.start_byte, line_of(key)))


def _item(file: Lowering, node: Node | None, made: e.Expression, member: str) -> e.Expression:
    """A key or a value, which may be a literal that leaves out its type."""
    if node is None or node.type != "literal_value":
        return file.expression(node)
    return _literal(file, node, _type_inside(made, member), True)


def _type_inside(made: e.Expression, member: str) -> e.Expression:
    if type(made) is e.Apply and prelude.builtin_named_by(made):
        return made.arguments[0 if member == prelude.KEY else -1]
    return e.ClassOf(e.Element(e.Cast(made), member))


def _stray(file: Lowering, node: Node) -> e.Expression:
    """Braces whose type was lost to a syntax error."""
    return _literal(file, node, e.UNKNOWN, True)


EXPRESSIONS = {"composite_literal": _composite, "literal_value": _stray}
