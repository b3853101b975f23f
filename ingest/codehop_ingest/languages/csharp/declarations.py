"""Makes the symbol of a C# declaration, with its attributes, doc comment and signature."""

from __future__ import annotations

import re
from collections import Counter
from html import unescape
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace
from tree_sitter import Node

from codehop_ingest.expressions import Apply, Call, CallKind, Member, Name, head_of
from codehop_ingest.facts import Definition
from codehop_ingest.languages.comments import doc_above
from codehop_ingest.languages.csharp.nodes import last_operand, word_of
from codehop_ingest.languages.csharp.spaces import ATTRIBUTE
from codehop_ingest.languages.csharp.types import dotted
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_of,
    children_of_type,
    end_line_of,
    line_of,
    name_in,
    one_line,
    squeezed,
    summary,
    text_between,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

TEST_CASE = re.compile(r"(\w*(Fact|Theory|TestMethod)|(Unity)?Test|TestCase(Source)?)(Attribute)?")
"""The attributes of xUnit, NUnit and MSTest that make a method a test."""
_TEST_CLASSES = ("TestFixture", "TestClass", "SetUpFixture")
_BODIES = (
    "block",
    "arrow_expression_clause",
    "accessor_list",
    "declaration_list",
    "enum_member_declaration_list",
    "constructor_initializer",
    "=",
    ";",
)
_REFERENCE = re.compile(r"""<\w+\s+(?:cref|name|langword|href)=["'](?:\w:)?([^"']*)["']\s*/>""")
_SUMMARY = re.compile(r"<summary>(.*?)</summary>", re.DOTALL)
_TAG = re.compile(r"</?\w[^<>]*>")


def define(
    file: Lowering,
    node: Node,
    label: str,
    name: Node | None = None,
    *,
    word: str = "",
    overload: str = "",
    signature: str = "",
) -> int:
    """Add a declaration's symbol. `name`, by default its own, places it and gives its `word`."""
    name, decorators = name or name_in(node), attributes(file, node)
    interface = child_of_type(node, "explicit_interface_specifier")
    qualifier = squeezed(interface).removesuffix(".")
    if not file.classes:
        qualifier = file.namespace.removeprefix(file.out.facts.package).lstrip(".")
    return file.out.define(
        word or word_of(name),
        label,
        line_of(name),
        end_line_of(node),
        first_line=line_of(node),
        signature=signature or signature_of(node),
        doc=_doc_above(node),
        is_test=any(map(_marks_test, decorators)),
        qualifier=qualifier,
        overload=overload,
        decorators=decorators,
    )


def drop_needless_overloads(definitions: list[Definition]) -> None:
    """An id shows what tells overloads apart only where a name is taken twice."""
    counts = Counter((each.parent, each.qualifier, each.name) for each in definitions)
    for each in definitions:
        if counts[each.parent, each.qualifier, each.name] == 1:
            each.overload = ""


def attributes(file: Lowering, node: Node) -> tuple[Call, ...]:
    lists = [node] if node.type == "global_attribute" else children_of_type(node, "attribute_list")
    return tuple(
        [_attribute(file, e) for each in lists for e in children_of_type(each, "attribute")]
    )


def refer_to_attributes(file: Lowering, node: Node) -> None:
    """Keep the attributes of a parameter, a lambda or an assembly, which is no symbol."""
    for each in attributes(file, node):
        file.out.evaluate(each)


def signature_of(node: Node) -> str:
    """A declaration's header, without its attributes."""
    header = [part for part in node.children if part.type != "attribute_list" and not part.is_extra]
    header = list(takewhile(lambda part: part.type not in _BODIES, header)) or [node]
    return one_line(text_between(node, header[0].start_byte, header[-1].end_byte))


def _attribute(file: Lowering, node: Node) -> Call:
    written = dotted(file, name_in(node), lambda count: ATTRIBUTE)
    head = written.base if type(written) is Apply else written
    if isinstance(head, Name | Member):
        head = replace(head, name=head.name.removesuffix("Attribute") or head.name)
    listed = children_of(child_of_type(node, "attribute_argument_list"))
    labels = tuple([word_of(each.child_by_field_name("name")) for each in listed])
    return Call(
        Apply(head, written.arguments) if type(written) is Apply else head,
        tuple([file.expression(last_operand(each)) for each in listed]),
        line_of(node),
        labels if any(labels) else (),
        CallKind.SILENT,
    )


def _marks_test(attribute: Call) -> bool:
    name = getattr(head_of(attribute), "name", "")
    return name in _TEST_CLASSES or bool(TEST_CASE.fullmatch(name))


def _doc_above(node: Node) -> str:
    """The summary of an XML comment as plain text, or else the comment as it stands."""
    comment = node.prev_named_sibling
    if comment is None or comment.type != "documentation_comment":
        return doc_above(node)
    text = re.sub(r"(?m)^\s*(///|/\*\*|\*(?!/))|\*/\s*$", "", text_of(comment))
    found = _SUMMARY.search(text)
    return summary(unescape(_TAG.sub("", _REFERENCE.sub(r"\1", found[1] if found else text))))
