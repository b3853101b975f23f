"""Lowers object literals, each of which is the one instance of a class with no name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    VALUE,
    Cast,
    Declared,
    Expression,
    Literal,
    Member,
    Name,
    Self,
    either,
)
from codehop_ingest.facts import ScopeKind, Side
from codehop_ingest.languages.syntax import (
    children_of,
    first_child,
    line_of,
    outermost,
    text_in,
    text_of,
)
from codehop_ingest.languages.typescript import members
from codehop_ingest.languages.typescript.nodes import CALLABLES, child_in, unwrapped
from codehop_ingest.languages.typescript.state import INDEX_MEMBER, Naming

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_MOST_INDEXED = 60
"""How many entries a table may have for `table[key]` to stand for any of them."""
_ACTION_TABLES = {"actions", "getters", "mutations", "reducers", "selectors"}
"""The options of a store whose functions other code calls by their names."""
_TRANSPARENT = {"array", "as_expression", "object", "pair", "parenthesized_expression"}


def object_literal(file: Lowering, node: Node) -> Expression:
    out, naming = file.out, file.namings.pop(node.id, None)
    index, known = out.new_scope(ScopeKind.CLASS), len(out.facts.bindings)
    with out.inside(index):
        lower_entries(file, node, naming)
        names = [
            each.name
            for each in (out.facts.bindings[known:] if naming else ())
            if each.scope == index and each.name[:1] != "%" and not isinstance(each.value, Literal)
        ]
        if 0 < len(names) <= _MOST_INDEXED:
            entries: list[Expression] = [Member(Self(index), name, space=VALUE) for name in names]
            file.bind_member(INDEX_MEMBER, either(entries))
    return Cast(Declared(index))


def lower_entries(file: Lowering, node: Node, naming: Naming | None) -> None:
    """Bind an object literal's entries in the current scope. `naming` is that of its holder."""
    qualifier = ".".join(filter(None, (naming.qualifier, naming.name))) if naming else ""
    for entry in children_of(node):
        if entry.type == "pair":
            _pair(file, entry, qualifier, is_held=naming is not None)
        elif entry.type == "method_definition":
            members.method(file, entry, [], qualifier, Side.BOTH)
        elif entry.type == "shorthand_property_identifier":
            name = text_of(entry)
            bind_entry(file, name, file.out.as_narrowed(name, file.name(entry)), line_of(entry))
        elif entry.type == "spread_element":
            spread(file, file.expression(first_child(entry)))
        else:
            file.statement(entry)


def bind_entry(file: Lowering, name: str, value: Expression, line: int = 0) -> None:
    """An entry that only names something stands for it, so that its users are that thing's."""
    is_alias = isinstance(value, Name)
    file.bind_member(name, value, is_alias=is_alias, line=line)
    if is_alias:
        file.out.evaluate(value)


def spread(file: Lowering, value: Expression) -> None:
    """Give the current object the members of a value. Later spreads win."""
    scope = file.out.facts.scopes[file.out.scope]
    shared = file.out.share(value)
    if shared is value:
        file.out.evaluate(value)
    scope.delegates = (shared, *scope.delegates)


def _pair(file: Lowering, entry: Node, qualifier: str, is_held: bool) -> None:
    place, written = child_in(entry, "key"), child_in(entry, "value")
    name, inner = members.member_name(file, place), unwrapped(written)
    if (inner.type == "object" and is_held) or (
        inner.type in CALLABLES and (is_held or not _is_argument(entry))
    ):
        this = Self(file.out.scope)
        file.namings[inner.id] = Naming(name, "Method", place, entry, qualifier, this=this)
    elif inner.type == "function_expression":
        file.receivers[inner.id] = Self(file.out.scope)
    bind_entry(file, name, file.expression(written), line_of(place))


def _is_argument(entry: Node) -> bool:
    """Whether an entry lies in a call's argument, where its function is just a callback."""
    holder = entry.parent and entry.parent.parent
    if holder is not None and holder.type == "pair" and text_in(holder, "key") in _ACTION_TABLES:
        return False
    around = outermost(entry, *_TRANSPARENT).parent
    return around is not None and around.type in ("arguments", "jsx_expression")
