"""Lowers C#'s names, member accesses and calls."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.languages.csharp.nodes import last_operand, word_of
from codehop_ingest.languages.csharp.spaces import (
    CALLABLE,
    IMPLIED,
    INDEXER,
    READABLE,
    TYPE_OF,
    method_space,
    type_space,
)
from codehop_ingest.languages.csharp.types import declared_type, dotted, named, type_of
from codehop_ingest.languages.syntax import (
    children_of,
    children_of_type,
    has_token,
    line_of,
    name_in,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

_SHORT = 20
"""A longer callee is no keyword, and its text is not copied to find out."""


def call_with(
    file: Lowering,
    callee: e.Expression,
    listed: Node | None,
    line: int,
    kind: e.CallKind = e.CallKind.CALL,
) -> e.Expression:
    """A call. Each variable that it has as an `out` argument is made from what the call is."""
    written = children_of_type(listed, "argument")
    names = [word_of(each.child_by_field_name("name")) for each in written]
    # A named argument before a plain one stands in its own position.
    plain = max((place + 1 for place, name in enumerate(names) if not name), default=0)
    labels = (e.POSITIONAL,) * plain + tuple(names[plain:])
    outputs: list[Binding] = []
    arguments = tuple([_argument(file, each, outputs) for each in written])
    if listed is not None and listed.child_count > 1 and text_of(listed.child(1)) == IMPLIED:
        kind = e.CallKind.IMPLICIT
    call = e.Call(callee, arguments, line, labels if any(labels) else (), kind)
    if not outputs:
        return call
    shared = file.out.share(call)
    for each in outputs:
        each.value = e.Unknown((shared,))
    return shared


def as_expected(file: Lowering, lower: Callable[[e.Expression], e.Expression]) -> e.Expression:
    """An expression that needs the type which is expected of it. `lower` is given that type."""
    anchor = file.out.new_scope(ScopeKind.BLOCK)
    return e.Cast(e.Declared(anchor), lower(e.Expected(anchor)), hint=True)


def _argument(file: Lowering, node: Node, outputs: list[Binding]) -> e.Expression:
    value = last_operand(node)
    if value is None or not has_token(node, "out"):
        return file.expression(value)

    def declare(name: str, declared: e.Expression) -> e.Expression:
        if name != "_":
            outputs.append(
                file.out.facts.bindings[file.declare(name, node.end_byte, None, declared)]
            )
        return e.UNKNOWN

    name = word_of(name_in(value))
    if value.type == "declaration_expression":
        declared = declared_type(file, value.child_by_field_name("type"))
        if declared is None:
            return as_expected(file, lambda expected: declare(name, expected))
        declare(name, declared)
        return e.Cast(declared)
    if value.type == "identifier" and name in file.frame.locals:
        file.write(node, file.expression(value), e.UNKNOWN)
        outputs.append(file.out.facts.bindings[-1])
    return file.expression(value)


def _reference(file: Lowering, node: Node, space_for: Callable[[int], int]) -> e.Expression:
    if node.type == "member_access_expression":
        return named(file, _receiver(file, node), name_in(node), space_for)
    if node.type == "member_binding_expression":
        return named(file, _tested(file), name_in(node), space_for)
    return dotted(file, node, space_for)


def _receiver(file: Lowering, access: Node) -> e.Expression:
    """With a property `Color Color`, `Color.Red` may mean the type, and so need not run it."""
    node = access.child_by_field_name("expression")
    word = word_of(node) if node is not None and node.type == "identifier" else ""
    if word in file.frame.locals or not file.classes or word not in file.classes[-1].named_as_type:
        return file.expression(node)
    return e.Member(
        e.Self(file.classes[-1].scope), word, line_of(access), CALLABLE, is_unpacked=True
    )


def _read(file: Lowering, node: Node) -> e.Expression:
    return _reference(file, node, lambda n: type_space(n) | method_space(n) if n else READABLE)


def _invocation(file: Lowering, node: Node) -> e.Expression:
    function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    if function is None or function.type not in _REFERENCES:
        return call_with(file, file.expression(function), listed, line_of(node))
    text = text_of(function) if function.end_byte - function.start_byte < _SHORT else ""
    if text == "nameof":
        return _name_of(file, last_operand(last_operand(listed)))
    if text in ("GetType", "this.GetType") and file.classes and not children_of(listed):
        return e.Collection(TYPE_OF, (e.Cast(e.Declared(file.classes[-1].scope)),))
    callee = _reference(file, function, method_space)
    return call_with(file, callee, listed, line_of(name_in(function)))


def _name_of(file: Lowering, node: Node | None) -> e.Expression:
    """`nameof(x)` refers to something, and neither runs it nor reads it."""
    meant = file.expression(node)
    if type(meant) is e.Member:
        file.out.evaluate(replace(meant, is_unpacked=True))
    elif type(meant) is not e.Name:
        file.out.evaluate(meant)
    elif meant.name not in file.frame.locals:
        file.out.evaluate(replace(meant, space=e.TYPE))
        holder = file.holder_of(meant.name)
        file.out.evaluate(e.Member(holder, meant.name, meant.line, CALLABLE, is_unpacked=True))
    return e.Literal("String", getattr(e.head_of(meant), "name", ""))


def _conditional_access(file: Lowering, node: Node) -> e.Expression:
    """`a?.b` is `a.b`."""
    tested = file.part(node, "condition")
    file.tested.append(tested)
    depth, accessed = len(file.tested), file.expression(last_operand(node))
    if len(file.tested) < depth:
        return accessed
    return e.Unknown((file.tested.pop(), accessed))  # The parser could not read the access.


def _tested(file: Lowering) -> e.Expression:
    return file.tested.pop() if file.tested else e.UNKNOWN


def indexed(file: Lowering, base: e.Expression, listed: Node | None, line: int) -> e.Expression:
    written = [last_operand(each) for each in children_of(listed)]
    arguments = tuple([file.expression(each) for each in written])
    if any(each is not None and each.type == "range_expression" for each in written):
        return e.Element(base, "slice", arguments=arguments)
    return e.Element(base, INDEXER, line, arguments=arguments)


def _element_access(file: Lowering, node: Node) -> e.Expression:
    listed = node.child_by_field_name("subscript")
    return indexed(file, file.part(node, "expression"), listed, line_of(listed or node))


_REFERENCES = (
    "identifier",
    "generic_name",
    "qualified_name",
    "alias_qualified_name",
    "member_access_expression",
    "member_binding_expression",
)
EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    **dict.fromkeys(_REFERENCES, _read),
    "predefined_type": type_of,
    "this": lambda file, node: e.Self(file.classes[-1].scope) if file.classes else e.UNKNOWN,
    "base": lambda file, node: e.Super(file.classes[-1].scope) if file.classes else e.UNKNOWN,
    "invocation_expression": _invocation,
    "conditional_access_expression": _conditional_access,
    "element_access_expression": _element_access,
    "element_binding_expression": lambda file, node: indexed(
        file, _tested(file), node, line_of(node)
    ),
}
