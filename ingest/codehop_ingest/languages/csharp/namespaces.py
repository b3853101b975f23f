"""Lowers C#'s namespaces and using directives."""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import TYPE, Either, Imported
from codehop_ingest.facts import Linkage, ScopeKind, Visible, Wildcard
from codehop_ingest.languages import handlers
from codehop_ingest.languages.csharp.nodes import last_operand, word_of
from codehop_ingest.languages.csharp.spaces import ANY, ATTRIBUTE, GLOBAL_USINGS, INSIDE
from codehop_ingest.languages.csharp.types import type_of
from codehop_ingest.languages.syntax import children_of, has_token, line_of, squeezed

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

_NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")
_DEEPEST = 30


def common_namespace(root: Node) -> str:
    """The longest namespace that holds all of a file's types."""
    names, pending = [], [(root, list[str]())]
    while pending:
        node, around = pending.pop()
        for each in children_of(node.child_by_field_name("body") or node):
            if each.type in _NAMESPACES:
                pending.append((each, [*around, *_words(each)]))
            elif each.type.endswith("_declaration"):
                names.append(around)
    shared = takewhile(lambda words: len(set(words)) == 1, zip(*names, strict=False))
    return ".".join([words[0] for words in shared])


def _words(declaration: Node) -> list[str]:
    return squeezed(declaration.child_by_field_name("name")).replace("@", "").split(".")[:_DEEPEST]


def _namespace(file: Lowering, node: Node) -> None:
    """`namespace A.B` is `B` in `A`. Each sees its own members before its using directives."""
    out, outer = file.out, (file.out.scope, file.namespace)
    members = children_of(node.child_by_field_name("body") or node)
    members = [each for each in members if each != node.child_by_field_name("name")]
    for word in _words(node):
        file.namespace = f"{file.namespace}.{word}".lstrip(".")
        _enter(file)
    usings = [each for each in members if each.type == "using_directive"]
    if usings:
        out.scope = out.new_scope(ScopeKind.MODULE)
        for each in usings:
            file.statement(each)
        _enter(file)
    for each in members:
        if each.type != "using_directive":
            file.statement(each)
    out.scope, file.namespace = outer


def _enter(file: Lowering) -> None:
    out = file.out
    out.scope = out.new_scope(ScopeKind.MODULE)
    out.facts.wildcards.append(
        Wildcard(out.scope, Imported(file.namespace + INSIDE), ANY, Visible.INSIDE)
    )


def _using(file: Lowering, node: Node) -> None:
    out, target, alias = file.out, last_operand(node), node.child_by_field_name("name")
    scope, visible = out.scope, Visible.BOTH if has_token(node, "global") else Visible.INSIDE
    if visible is Visible.BOTH and Linkage(GLOBAL_USINGS, scope) not in file.linkages:
        file.linkages.append(Linkage(GLOBAL_USINGS, scope))
    if alias is None and not has_token(node, "static"):
        root, _, name = squeezed(target).replace("@", "").rpartition("::")
        around = file.namespace + INSIDE if file.namespace and not root else ""
        source = Imported(around + name, line_of(node))
        out.facts.wildcards.append(Wildcard(scope, source, ANY, visible))
        return
    # What a directive names is not looked up among the directives beside it.
    out.scope = out.facts.scopes[scope].parent
    meant = type_of(file, target)
    out.scope = scope
    out.evaluate(meant)
    if alias is None:
        out.facts.wildcards.append(Wildcard(scope, meant, ANY, visible))
    else:
        name = word_of(alias)
        out.bind(name, meant, space=TYPE, visible=visible, is_alias=True)
        short = name.removesuffix("Attribute")
        out.bind(short, Either((meant,)), space=ATTRIBUTE, visible=visible, is_alias=True)


STATEMENTS: dict[str, Callable[[Lowering, Node], None]] = {
    **dict.fromkeys(_NAMESPACES, _namespace),
    "using_directive": _using,
    "extern_alias_directive": handlers.ignore,
}
