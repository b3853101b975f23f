"""Lowers namespaces, `using` and `extern "C"`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import ORDINARY, TYPE, Imported
from codehop_ingest.facts import Linkage, ScopeKind, Visible, Wildcard
from codehop_ingest.languages.c.names import named, steps_of, word_of
from codehop_ingest.languages.c.symbols import publish
from codehop_ingest.languages.c.vocabulary import NAMESPACE
from codehop_ingest.languages.syntax import children_of, end_line_of, has_token, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering


def opening(scope: int, namespace: str) -> Wildcard:
    """What lets a scope see all that any file has put into a namespace."""
    return Wildcard(scope, Imported(NAMESPACE + namespace), visible=Visible.INSIDE)


def _namespace(file: Lowering, node: Node) -> None:
    """The members of one that is inline or has no name belong to the namespace around it."""
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    out, outer = file.out, file.place
    with ExitStack() as stack:
        if name is None:
            file.place = replace(outer, is_internal=True)
        elif node.children[0].type == "inline":
            file.linkages.append(Linkage(file.qualified(text_of(name)), outer.scope))
        else:
            for word in map(word_of, steps_of(name)):
                index, place = out.new_scope(ScopeKind.MODULE), file.place
                file.linkages.append(Linkage(file.qualified(word), index))
                out.facts.wildcards.append(opening(index, file.qualified(word)))
                names = (*place.names, word)
                stack.enter_context(
                    file.entered(replace(place, scope=index, names=names, qualifier=names, cls=-1))
                )
        file.statements(body)
        file.lower_removed(end_line_of(node) - 1)
    file.place = outer


def _linkage(file: Lowering, node: Node) -> None:
    outer = file.place
    file.place = replace(outer, is_foreign=True)
    file.statement(node.child_by_field_name("body"))
    file.place = outer


def _using(file: Lowering, node: Node) -> None:
    for name in children_of(node)[:1]:
        words = [word_of(step) for step in steps_of(name)]
        if has_token(node, "namespace", "enum"):
            file.out.facts.wildcards.append(Wildcard(file.out.scope, named(file, name, TYPE)))
        elif len(set(words[-2:])) == len(words[-2:]):
            value = named(file, name, ORDINARY)
            visible = Visible.BOTH if file.is_in_code else Visible.OUTSIDE
            publish(file, words[-1], value, is_internal=True, is_alias=True, visible=visible)


def _alias(file: Lowering, node: Node) -> None:
    if len(parts := children_of(node)) > 1:
        value = named(file, parts[1], TYPE)
        publish(file, text_of(parts[0]), value, is_internal=True, is_alias=True, space=TYPE)


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    "namespace_definition": _namespace,
    "namespace_alias_definition": _alias,
    "linkage_specification": _linkage,
    "using_declaration": _using,
}
