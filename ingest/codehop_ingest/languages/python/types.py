"""Lowers Python's type annotations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.languages.python.strings import string_value
from codehop_ingest.languages.syntax import children_of, parse, text_of, unwrap

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering

TYPING_MODULES = ("typing.", "typing_extensions.", "collections.abc.")
_TRANSPARENT = {"Optional", "Annotated", "ClassVar", "Final", "Required", "NotRequired", "InitVar"}
_SAYS_NOTHING = {"Any", "object", "Final", "ClassVar", "TypeAlias"}
_LONGEST_QUOTED = 2000


def declared_type(file: Lowering, node: Node | None) -> e.Expression | None:
    """An annotation, or None if there is none or the value would tell more."""
    if node is None or _last_name(file, unwrapped(node)) in _SAYS_NOTHING:
        return None
    return annotation(file, node)


def annotation(file: Lowering, node: Node | None) -> e.Expression:
    if node is None:
        return e.UNKNOWN
    node = unwrapped(node)
    match node.type:
        case "identifier" | "attribute" | "member_type":
            return _named(file, node)
        case "none":
            return e.NULL
        case "string" | "concatenated_string":
            return _quoted(file, node)
        case "union_type" | "binary_operator" | "tuple":
            return e.either([annotation(file, child) for child in children_of(node)])
        case "generic_type" | "subscript":
            return _applied(file, *split_application(node))
    return file.expression(node) if node.type == "call" else e.UNKNOWN


def guarded_type(file: Lowering, node: Node | None) -> e.Expression | None:
    """What a return annotation such as `TypeGuard[Order]` vouches for."""
    if node is None or unwrapped(node).type not in ("generic_type", "subscript"):
        return None
    base, arguments = split_application(unwrapped(node))
    is_guard = arguments and _last_name(file, base) in ("TypeGuard", "TypeIs")
    return annotation(file, arguments[0]) if is_guard else None


def type_parameters(file: Lowering, node: Node | None) -> tuple[e.Expression, ...]:
    """Bind the `[T: Bound]` of a definition in the current scope, and give their names."""
    names = []
    for child in map(unwrapped, children_of(node)):
        name, *bound = children_of(child) if child.type == "constrained_type" else [child]
        text = text_of(name).lstrip("*")
        declared = e.TypeParameter(text, annotation(file, bound[0]) if bound else None)
        names.append(file.out.bind_type_parameter(declared, e.ORDINARY))
    return tuple(names)


def unwrapped(node: Node) -> Node:
    return unwrap(node, "type", "parenthesized_expression")


def split_application(node: Node) -> tuple[Node, list[Node]]:
    """The `a` and the `b, c` of `a[b, c]`."""
    base, *rest = children_of(node)
    return base, children_of(rest[0]) if node.type == "generic_type" and rest else rest


def _last_name(file: Lowering, node: Node) -> str:
    return file.dotted(node).rpartition(".")[2]


def _named(file: Lowering, node: Node) -> e.Expression:
    name = _last_name(file, node)
    if name == "Any":
        return e.UNKNOWN
    if name == "Self" and (owner := file.out.nearest(ScopeKind.CLASS)) >= 0:
        return e.TypeOf(e.Self(owner))
    if node.type == "identifier":
        return e.Name(text_of(node), file.out.scope, line=file.line(node), space=e.TYPE)
    base, *_, member = children_of(node)
    return e.Member(annotation(file, base), text_of(member), file.line(member))


def _quoted(file: Lowering, node: Node) -> e.Expression:
    text = string_value(node)
    if not text or len(text) > _LONGEST_QUOTED:
        return e.UNKNOWN
    root = parse("python", f"({text})".encode())
    if root.has_error or root.named_child_count != 1:
        return e.UNKNOWN
    with file.at_line(file.line(node)):
        return annotation(file, root.named_children[0])


def _applied(file: Lowering, base: Node, arguments: list[Node]) -> e.Expression:
    name = _last_name(file, base)
    if not arguments or name == "Literal":
        return e.UNKNOWN
    if name in _TRANSPARENT:
        for extra in arguments[1:]:
            file.out.evaluate(file.expression(unwrapped(extra)))
        return annotation(file, arguments[0])
    if name == "Callable":
        return _callable(file, arguments)
    types = [annotation(file, argument) for argument in arguments]
    if name == "Union":
        return e.either(types)
    if name in ("type", "Type"):
        return e.TypeOf(types[0])
    if name in ("tuple", "Tuple"):
        if unwrapped(arguments[-1]).type == "ellipsis":
            return e.TypeOf(e.Collection("tuple", (e.Cast(types[0]),)))
        return e.TypeOf(e.Row("tuple", tuple([e.Cast(each) for each in types])))
    if name == "Coroutine":
        types = types[-1:]
    return e.Apply(annotation(file, base), tuple(types), file.line(base))


def _callable(file: Lowering, arguments: list[Node]) -> e.Expression:
    listed = unwrapped(arguments[0])
    types = (
        [annotation(file, each) for each in children_of(listed)] if listed.type == "list" else []
    )
    return file.out.function_type(types, annotation(file, arguments[-1]))
