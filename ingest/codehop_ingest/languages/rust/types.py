"""Lowers Rust's types and bounds. A reference or a pointer stands for what it points to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.expressions import (
    NULL,
    UNKNOWN,
    Apply,
    Cast,
    Declared,
    Expression,
    Row,
    TypeOf,
    TypeParameter,
)
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.languages.rust import prelude, spaces
from codehop_ingest.languages.rust.paths import declared_name, last_name, lower_path
from codehop_ingest.languages.shorthands import builtin
from codehop_ingest.languages.syntax import (
    children_in,
    children_of,
    first_child,
    has_token,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_NO_TYPES = ("lifetime", "removed_trait_bound", "use_bounds", "trait_bounds")
_AROUND_BOUNDS = ("bounded_type", "trait_bounds")
_AROUND_ONE_BOUND = {
    "abstract_type": "trait",
    "dynamic_type": "trait",
    "higher_ranked_trait_bound": "type",
}


def lower_type(file: Lowering, node: Node | None) -> Expression:
    if node is None:
        return UNKNOWN
    if handler := _TYPES.get(node.type):
        return handler(file, node)
    if file.line(node):  # A constant argument or a macro, whose calls count once.
        file.out.evaluate(file.expression(node))
    return UNKNOWN


def type_arguments(file: Lowering, node: Node | None) -> tuple[Expression, ...]:
    listed = [each for each in children_of(node) if each.type not in _NO_TYPES]
    return tuple([lower_type(file, each) for each in listed])


def bounds_in(node: Node | None) -> Iterator[Node]:
    """The traits of a sum such as `dyn Read + Send + 'a`, less those that say nothing."""
    if node is None:
        return
    if node.type in _AROUND_BOUNDS:
        for child in children_of(node):
            yield from bounds_in(child)
    elif field := _AROUND_ONE_BOUND.get(node.type):
        yield from bounds_in(node.child_by_field_name(field))
    elif node.type not in _NO_TYPES and text_of(node) not in prelude.MARKERS:
        yield node


def all_of(file: Lowering, bounds: Sequence[Node]) -> Expression | None:
    """The type that has all of some traits. Of a closure's, only its signature matters."""
    lowered = [lower_type(file, each) for each in bounds]
    for bound, signature in zip(bounds, lowered, strict=True):
        if bound.type == "function_type":
            for other in lowered:
                if other is not signature:
                    file.out.evaluate(other)
            return signature
    if len(lowered) < 2:
        return next(iter(lowered), None)
    index = file.out.new_scope(ScopeKind.CLASS, flags=Flag.INTERFACE)
    file.out.facts.scopes[index].bases = tuple(lowered)
    return Declared(index)


def _named(file: Lowering, node: Node) -> Expression:
    if node.type == "type_identifier" and node.text == b"_":
        return file.holes.pop(0) if file.holes else UNKNOWN
    return lower_path(file, node, spaces.TYPES)


def _generic(file: Lowering, node: Node) -> Expression:
    base = lower_type(file, node.child_by_field_name("type"))
    arguments = type_arguments(file, node.child_by_field_name("type_arguments"))
    return Apply(base, arguments) if arguments else base


def _associated(file: Lowering, node: Node) -> Expression:
    """The `Item = T` in `Iterator<Item = T>`."""
    given = lower_type(file, node.child_by_field_name("type"))
    return TypeParameter(declared_name(node), default=given)


def _pointee(file: Lowering, node: Node) -> Expression:
    return lower_type(file, node.child_by_field_name("type"))


def _array(file: Lowering, node: Node) -> Expression:
    if file.line(node):
        file.out.evaluate(file.part(node, "length"))
    return builtin(prelude.SLICE, lower_type(file, node.child_by_field_name("element")))


def _tuple(file: Lowering, node: Node) -> Expression:
    items = [lower_type(file, each) for each in children_of(node)]
    if len(items) == 1 and not has_token(node, ","):
        return items[0]
    return TypeOf(Row(prelude.TUPLE, tuple([Cast(each) for each in items])))


def _function(file: Lowering, node: Node) -> Expression:
    written = children_in(node, "parameters")
    taken = [lower_type(file, each.child_by_field_name("type") or each) for each in written]
    returned = node.child_by_field_name("return_type")
    returns = lower_type(file, returned) if returned else builtin(prelude.UNIT)
    return file.out.function_type(taken, returns, "_")


def _qualified(file: Lowering, node: Node) -> Expression:
    """`<T as Trait>`, whose members are T's. Of a type that is not known, they are the trait's."""
    own, trait = node.child_by_field_name("type"), node.child_by_field_name("alias")
    is_unknown = own is None or own.type == "metavariable" or last_name(own) == "_"
    file.out.evaluate(lower_type(file, own if is_unknown else trait))
    return lower_type(file, trait if is_unknown else own)


def _bracketed(file: Lowering, node: Node) -> Expression:
    return lower_type(file, first_child(node))


def _sum(file: Lowering, node: Node) -> Expression:
    return all_of(file, list(bounds_in(node))) or UNKNOWN


_TYPES: dict[str, Callable[[Lowering, Node], Expression]] = {
    **dict.fromkeys(
        ("type_identifier", "identifier", "scoped_type_identifier", "scoped_identifier"), _named
    ),
    **dict.fromkeys(("generic_type", "generic_type_with_turbofish"), _generic),
    **dict.fromkeys(("reference_type", "pointer_type"), _pointee),
    **dict.fromkeys(("abstract_type", "dynamic_type", "bounded_type"), _sum),
    "primitive_type": lambda file, node: builtin(text_of(node)),
    "unit_type": lambda file, node: builtin(prelude.UNIT),
    "never_type": lambda file, node: NULL,
    "metavariable": lambda file, node: UNKNOWN,
    "array_type": _array,
    "tuple_type": _tuple,
    "function_type": _function,
    "type_binding": _associated,
    "qualified_type": _qualified,
    "bracketed_type": _bracketed,
}
