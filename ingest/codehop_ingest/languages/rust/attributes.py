"""Reads the attributes and doc comments of Rust's items."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest.expressions import Call, CallKind, Expression, Member
from codehop_ingest.languages.rust import spaces
from codehop_ingest.languages.rust.paths import path_from_words
from codehop_ingest.languages.rust.tokens import contents_of, inside, split
from codehop_ingest.languages.syntax import (
    children_of,
    children_of_type,
    first_child,
    line_of,
    siblings_before,
    squeezed,
    summary,
    text_in,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_INERT = frozenset({
    "allow", "automatically_derived", "cfg", "cold", "deny", "deprecated", "doc", "expect",
    "forbid", "ignore", "inline", "link", "link_name", "macro_export", "macro_use", "must_use",
    "non_exhaustive", "path", "repr", "should_panic", "target_feature", "track_caller", "warn",
})  # fmt: skip
_TOOLS = ("clippy", "diagnostic", "rustfmt")
_TEST_ONLY = re.compile(r"\((test|all\((\w+(=\"[^\"]*\")?,|\w+\([^()]*\),)*test(,.*)?\))\)")
_SERDE_PATHS = frozenset({
    "default", "deserialize_with", "from", "getter", "into", "remote", "serialize_with",
    "skip_serializing_if", "try_from",
})  # fmt: skip
_PATH = re.compile(r"(?:::)?\w+(?:::\w+)*")
_TURBOFISH = re.compile(r"(?:::)?<.*>")
_BLOCK_MARGIN = re.compile(r"^[ \t]*\*(?=\s|$)", re.MULTILINE)

TEST_ATTRIBUTE = re.compile(r"\w*test|bench|test_case|test_matrix|quickcheck")
"""The last names of the attributes that make a function a test."""


class Attribute(NamedTuple):
    words: tuple[str, ...]
    """The segments of its path."""
    arguments: Node | None
    """Its token tree, or what follows its `=`."""
    line: int


class Preamble(NamedTuple):
    """The attributes and doc comments above an item."""

    attributes: tuple[Attribute, ...]
    doc: str
    first_line: int

    def named(self, name: str) -> list[Attribute]:
        return [each for each in self.attributes if each.words == (name,)]

    def inherited(self) -> tuple[Attribute, ...]:
        """The attributes for the functions inside the item. Their arguments count only once."""
        return tuple([each._replace(arguments=None) for each in self.attributes])

    @property
    def is_test(self) -> bool:
        return any(
            _asks_for_tests(each) or TEST_ATTRIBUTE.fullmatch(each.words[-1])
            for each in self.attributes
        )


def preamble_of(item: Node) -> Preamble:
    attributes: list[Attribute] = []
    docs, first = [], item
    for node in siblings_before(item):
        if node.type == "attribute_item":
            attributes[:0], first = _attributes_in(node), node
        elif not node.type.endswith("comment"):
            break
        elif node.child_by_field_name("outer") is not None:
            docs.append(_doc_text(node))
    return Preamble(tuple(attributes), summary("\n".join(reversed(docs))), line_of(first))


def inner_doc(body: Node) -> str:
    """The `//!` comments of a file or a module."""
    comments = [each for each in body.named_children if each.type.endswith("comment")]
    return summary("\n".join(_doc_text(c) for c in comments if c.child_by_field_name("inner")))


def is_test_only(body: Node) -> bool:
    """Whether a file or a module says `#![cfg(test)]`."""
    inner = children_of_type(body, "inner_attribute_item")
    return any(_asks_for_tests(each) for node in inner for each in _attributes_in(node))


def decorators_of(file: Lowering, preamble: Preamble) -> tuple[Call, ...]:
    """The attributes that may be macros, and each macro that `derive` lists."""
    found = []
    for each in preamble.attributes:
        if each.words == ("derive",):
            listed = split(inside(each.arguments), ",")
            derived = filter(None, map(_attribute, listed))
            found += [_application(file, one) for one in derived]
        elif each.words[0] not in _INERT and each.words[0] not in _TOOLS:
            found.append(_application(file, each))
    return tuple(found)


def string_in(node: Node | None) -> str:
    """The text of a string literal, without its quotes."""
    is_string = node is not None and node.type.endswith("string_literal")
    return "".join(map(text_of, children_of(node))) if is_string else ""


def _application(file: Lowering, attribute: Attribute) -> Call:
    words, written, line = attribute
    if words == ("serde",):
        arguments = tuple(_serde_paths(file, written))
    elif written is not None and written.type == "token_tree":
        arguments = tuple(contents_of(file, written))
    else:
        arguments = (file.expression(written),) if written else ()
    callee = path_from_words(file, words, line, spaces.MACROS)
    return Call(callee, arguments, line, kind=CallKind.SILENT)


def _serde_paths(file: Lowering, tree: Node | None) -> Iterator[Expression]:
    """serde names functions, types and modules in strings."""
    for tokens in split(inside(tree), ","):
        key, line = text_of(tokens[0]), line_of(tokens[-1])
        path = _TURBOFISH.sub("", string_in(tokens[-1]))
        words = tuple(filter(None, path.split("::"))) if _PATH.fullmatch(path) else ()
        if words and key == "with":
            for name in ("serialize", "deserialize"):
                module = path_from_words(file, words, line, spaces.TYPES)
                yield Member(module, name, line, spaces.VALUES | spaces.MACROS)
        elif words and key in _SERDE_PATHS:
            is_type = words[-1][:1].isupper()
            yield path_from_words(file, words, line, spaces.TYPES if is_type else spaces.VALUES)


def _attributes_in(item: Node) -> list[Attribute]:
    found = []
    for node in children_of(item):
        path = first_child(node)
        words = tuple(filter(None, map(str.strip, text_of(path).split("::"))))
        arguments = node.child_by_field_name("arguments") or node.child_by_field_name("value")
        found += _unwrapped(Attribute(words, arguments, line_of(node))) if words else []
    return found


def _unwrapped(attribute: Attribute) -> list[Attribute]:
    """The attributes inside `cfg_attr(condition, ...)` and `unsafe(...)`; any other itself."""
    if attribute.words not in (("cfg_attr",), ("unsafe",)):
        return [attribute]
    listed = split(inside(attribute.arguments), ",")[attribute.words == ("cfg_attr",) :]
    return [each for inner in filter(None, map(_attribute, listed)) for each in _unwrapped(inner)]


def _attribute(tokens: list[Node]) -> Attribute | None:
    words = tuple([text_of(each) for each in tokens if each.type in ("identifier", "crate")])
    has_arguments = len(tokens) > 1 and tokens[-1].type != "identifier"
    arguments = tokens[-1] if has_arguments else None
    return Attribute(words, arguments, line_of(tokens[0])) if words else None


def _asks_for_tests(attribute: Attribute) -> bool:
    return attribute.words == ("cfg",) and bool(_TEST_ONLY.fullmatch(squeezed(attribute.arguments)))


def _doc_text(comment: Node) -> str:
    text = text_in(comment, "doc").rstrip()
    return _BLOCK_MARGIN.sub("", text) if comment.type == "block_comment" else text
