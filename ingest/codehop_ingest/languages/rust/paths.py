"""Lowers Rust's names and paths."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages.rust import spaces, specifiers
from codehop_ingest.languages.syntax import text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

TOKENS: Final = "tokens$"
"""The one parameter of a macro, for which each of its metavariables stands."""
KEYWORDS: Final = ("crate", "$crate", "self", "super")

_SCOPED = ("scoped_identifier", "scoped_type_identifier")
_WORDS = ("identifier", "type_identifier", "crate", "self", "super", "metavariable")


def name_of(node: Node | None) -> str:
    return text_of(node).removeprefix("r#")


def declared_name(item: Node) -> str:
    return name_of(item.child_by_field_name("name"))


def last_name(node: Node | None) -> str:
    """The last segment of a path or a type, without its arguments."""
    while node is not None and node.child_count:
        inner = (node.child_by_field_name(each) for each in ("name", "type", "trait", "function"))
        found = next(filter(None, inner), None)
        if found is None:
            return ""
        node = found
    return name_of(node)


def lower_path(file: Lowering, node: Node, space: int) -> e.Expression:
    """A path whose last segment lies in `space`. It may start with a type, as `<T>::f` does."""
    segments: list[Node] = []
    head: Node | None = node
    while head is not None and head.type in _SCOPED:
        segments += filter(None, [head.child_by_field_name("name")])
        head = head.child_by_field_name("path")
    if head is not None and head.type in _WORDS:
        segments.append(head)
    words = [(name_of(each), file.line(each)) for each in reversed(segments)]
    if head is None:  # `::name` starts at a crate.
        return _members(e.Imported(words[0][0]), words[1:], space) if words else e.UNKNOWN
    if head.type in _WORDS:
        return _from_words(file, words, space)
    return _members(file.type(head), words, space)


def path_from_words(file: Lowering, words: Sequence[str], line: int, space: int) -> e.Expression:
    """A path that the grammar has not parsed."""
    return _from_words(file, [(word, line) for word in words], space)


def module_named(
    modules: Sequence[tuple[str, int]], words: Sequence[str], line: int = 0
) -> tuple[e.Expression, int]:
    """The module that the keywords at the start of a path mean, and how many there are."""
    if words[0] in ("crate", "$crate"):
        return e.Imported(specifiers.CRATE, line), 1
    count = next((at for at, word in enumerate(words) if word not in KEYWORDS), len(words))
    depth = len(modules) - words[:count].count("super")
    if depth > 0:
        return e.Declared(modules[depth - 1][1]), count
    return e.Imported(specifiers.above(-depth), line), count


def value_named(file: Lowering, name: str, node: Node) -> e.Name:
    """A variable, or else an item."""
    if local := file.locals.get(name):
        return e.Name(name, local.scope, node.start_byte, file.line(node), e.VALUE)
    return e.Name(name, file.out.scope, node.start_byte, file.line(node), spaces.VALUES)


def _from_words(file: Lowering, words: list[tuple[str, int]], space: int) -> e.Expression:
    (first, line), scope = words[0], file.out.scope
    if first in KEYWORDS:
        module, count = module_named(file.place.modules, [word for word, _ in words])
        return _members(module, words[count:], space)
    if first.startswith("$"):
        return _members(e.UNKNOWN, words[1:], space)
    if first == "Self":
        if len(words) > 1 and words[1][0] in file.place.associated:
            return _members(e.Name(f"Self::{words[1][0]}", scope), words[2:], space)
        return _members(e.Name(first, scope), words[1:], space)
    own_space = spaces.TYPES if len(words) > 1 else space
    # Position 0 lies before every variable, and a path means none of those.
    at = 0 if own_space == spaces.VALUES else e.END - 1
    return _members(e.Name(first, scope, at, line, own_space), words[1:], space)


def _members(base: e.Expression, words: Sequence[tuple[str, int]], space: int) -> e.Expression:
    for word, line in words[:-1]:
        base = e.Member(base, word, line, spaces.TYPES)
    for word, line in words[-1:]:
        base = e.Member(base, word, line, space | e.METHOD if space == spaces.VALUES else space)
    return base


def _identifier(file: Lowering, node: Node) -> e.Expression:
    name = name_of(node)
    if name == "None":
        return e.Collection("Option", (e.NULL,))
    return e.Name(name, file.out.scope) if name == "Self" else value_named(file, name, node)


EXPRESSIONS = {
    "identifier": _identifier,
    "self": _identifier,
    "metavariable": lambda file, node: value_named(file, TOKENS, node),
    "scoped_identifier": lambda file, node: lower_path(file, node, spaces.VALUES),
}
