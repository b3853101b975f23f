"""Makes the symbol of a Java declaration, with its modifiers, annotations and signature."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from codehop_ingest.expressions import POSITIONAL, TYPE, Call, CallKind
from codehop_ingest.languages.comments import doc_above
from codehop_ingest.languages.java.names import dotted, words_of
from codehop_ingest.languages.syntax import (
    children_in,
    end_line_of,
    line_of,
    name_in,
    one_line,
    text_between,
    text_in,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.java.lowering import Lowering

_ANNOTATIONS = ("annotation", "marker_annotation")
_TEST_ANNOTATIONS = {"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"}


class Modifiers(NamedTuple):
    keywords: tuple[str, ...]
    annotations: tuple[Node, ...]

    @property
    def annotation_names(self) -> list[str]:
        names = [text_in(each, "name") for each in self.annotations]
        return [name.rpartition(".")[2] for name in names]


def modifiers_of(node: Node) -> Modifiers:
    parts = next((each.children for each in node.children[:1] if each.type == "modifiers"), [])
    return Modifiers(
        tuple([part.type for part in parts if not part.is_named]),
        tuple([part for part in parts if part.type in _ANNOTATIONS]),
    )


def define(file: Lowering, node: Node, label: str, modifiers: Modifiers, named: Node) -> int:
    """Add the symbol of a declaration. `named` is the part of it that has the name, or itself."""
    name = name_in(named)
    is_member = file.classes and file.classes[-1].scope == file.out.scope
    return file.out.define(
        text_of(name),
        label,
        line_of(name),
        end_line_of(named),
        first_line=line_of(node),
        signature=_signature(node, named, modifiers),
        doc=doc_above(node, may_stand_apart=True),
        is_test=not _TEST_ANNOTATIONS.isdisjoint(modifiers.annotation_names),
        qualifier=file.classes[-1].qualifier if is_member else "",
        decorators=tuple([annotation(file, each) for each in modifiers.annotations]),
    )


def refer_to_annotations(file: Lowering, node: Node) -> None:
    """Keep the annotations of a parameter or a local variable, which is no symbol to decorate."""
    for each in modifiers_of(node).annotations:
        file.out.evaluate(annotation(file, each))


def annotation(file: Lowering, node: Node) -> Call:
    name = name_in(node)
    labels, arguments = [], []
    for each in children_in(node, "arguments"):
        is_pair = each.type == "element_value_pair"
        labels.append(text_in(each, "key") if is_pair else POSITIONAL)
        arguments.append(file.part(each, "value") if is_pair else file.expression(each))
    return Call(
        dotted(file, words_of(name) or [name], TYPE),
        tuple(arguments),
        line_of(node),
        tuple(labels) if any(labels) else (),
        CallKind.SILENT,
    )


def _signature(node: Node, named: Node, modifiers: Modifiers) -> str:
    """The header without its annotations; for a variable, its type and name."""
    if named.type == "variable_declarator":
        parts = [node.child_by_field_name("type"), named.child_by_field_name("name")]
        return one_line(" ".join([*modifiers.keywords, *map(text_of, parts)]))
    header = [part for part in node.children if part.type not in ("modifiers", ";")]
    body = node.child_by_field_name("body")
    header = [part for part in header if part != body and not part.is_extra] or [node]
    text = text_between(node, header[0].start_byte, header[-1].end_byte)
    return one_line(" ".join([*modifiers.keywords, text]))
