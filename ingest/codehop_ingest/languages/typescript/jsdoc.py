"""Reads the types that JavaScript files declare in doc comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import TYPE, Declared, Expression
from codehop_ingest.facts import ScopeKind
from codehop_ingest.languages.syntax import first_child, line_of, parse, summary, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

RETURNS = "@returns"
_KEYS = {"return": RETURNS, "returns": RETURNS}
_TAG = re.compile(r"@(\w+)\s*\{((?:[^{}]|\{[^{}]*\}){1,300})\}[ \t]*\[?([\w$.]*)")
_OVERVIEW = re.compile(r"@(?:file|fileoverview|module|packageDocumentation)\b")
# Closure's syntax: `?T`, `!T`, `T=` and `Array.<T>`.
_CLOSURE_MARKS = re.compile(r"(?<![\w\]])[?!]|=$|\.(?=<)")
_VAGUE = {"Object", "object", "Function", "function", "Array", "any", "*"}


def types_of(file: Lowering, declaration: Node | None) -> dict[str, Expression]:
    """The types in the comment above a declaration, by parameter name or as `RETURNS`."""
    comment = declaration.prev_named_sibling if declaration and file.is_javascript else None
    return {
        _KEYS.get(tag, name): found
        for tag, name, found in _tags(file, comment, {"param", "arg", "return", "returns"})
    }


def declared_type(file: Lowering, declaration: Node) -> Expression | None:
    comment = declaration.prev_named_sibling if file.is_javascript else None
    return next((found for _, _, found in _tags(file, comment, {"type"})), None)


def declare_types(file: Lowering, root: Node) -> None:
    """Bind the names that the file's `@typedef` comments give to other types."""
    for comment in root.children if file.is_javascript else ():
        for _, name, found in _tags(file, comment, {"typedef"}):
            index = file.out.new_scope(ScopeKind.ALIAS)
            file.out.facts.scopes[index].returns = found
            file.out.bind(name, Declared(index), space=TYPE)


def file_overview(root: Node) -> str:
    """The first comment, if it says that it describes the file."""
    first = root.child(0) if root.child_count else None
    text = text_of(first) if first is not None and first.type == "comment" else ""
    if not _OVERVIEW.search(text):
        return ""
    lines = _OVERVIEW.sub("", text.removesuffix("*/")).splitlines()
    return summary("\n".join(line.lstrip("/* \t") for line in lines))


def _tags(
    file: Lowering, comment: Node | None, wanted: set[str]
) -> Iterator[tuple[str, str, Expression]]:
    if comment is None or comment.type != "comment" or not text_of(comment).startswith("/**"):
        return
    for tag, written, name in _TAG.findall(text_of(comment)):
        text = _CLOSURE_MARKS.sub("", written.strip())
        if tag not in wanted or text in _VAGUE:
            continue
        text = f"({text[3:]})[]" if text.startswith("...") else text
        alias = first_child(root := parse("typescript", f"type T = {text}".encode()))
        if alias is not None and not root.has_error:
            with file.at_line(line_of(comment)):
                found = file.type(alias.child_by_field_name("value"))
            if found is not None:
                yield tag, name, found
