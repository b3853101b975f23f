"""Lowers C#'s types, dotted names and type parameters."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, Visible
from codehop_ingest.languages import shorthands
from codehop_ingest.languages.csharp.nodes import word_of
from codehop_ingest.languages.csharp.spaces import ARRAY, BUILT_IN, INSIDE, type_space
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_of,
    children_of_type,
    first_child,
    line_of,
    name_in,
    text_of,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.csharp.lowering import Lowering

KEYWORD_TYPES = {
    "bool": "Boolean",
    "byte": "Byte",
    "sbyte": "SByte",
    "char": "Char",
    "short": "Int16",
    "ushort": "UInt16",
    "int": "Int32",
    "uint": "UInt32",
    "long": "Int64",
    "ulong": "UInt64",
    "nint": "IntPtr",
    "nuint": "UIntPtr",
    "float": "Single",
    "double": "Double",
    "decimal": "Decimal",
    "string": "String",
    "object": "Object",
}
VALUE_TYPES = frozenset(
    {*KEYWORD_TYPES.values(), "DateTime", "DateTimeOffset", "TimeSpan", "Guid"}
    - {"String", "Object"}
)
_WRAPPERS = (
    "ref_type",
    "scoped_type",
    "pointer_type",
    "type_pattern",
    "primary_constructor_base_type",
)


def builtin(name: str, *arguments: e.Expression) -> e.Expression:
    space = e.TYPE if name in BUILT_IN else type_space(len(arguments))
    return shorthands.builtin(name, *arguments, space=space)


def type_of(file: Lowering, node: Node | None) -> e.Expression:
    """A written type. `void` is the type with no values, and a pointer is what it points to."""
    if node is None or node.text == b"dynamic":
        return e.UNKNOWN
    kind, inner = node.type, node.child_by_field_name("type")
    if kind == "predefined_type":
        keyword = KEYWORD_TYPES.get(text_of(node))
        return builtin(keyword) if keyword else e.NULL
    if kind == "array_type":
        return builtin(ARRAY, type_of(file, inner))
    if kind == "nullable_type":
        return _nullable(type_of(file, inner))
    if kind == "tuple_type":
        return _tuple(file, node)
    if kind in _WRAPPERS:
        pointed = type_of(file, inner)
        return e.UNKNOWN if kind == "pointer_type" and pointed == e.NULL else pointed
    return _as_delegate(dotted(file, node, type_space))


def declared_type(file: Lowering, node: Node | None) -> e.Expression | None:
    """The type of a variable; None for `var`."""
    is_implicit = node is None or text_of(node).split()[-1:] == ["var"]
    return None if is_implicit else type_of(file, node)


def dotted(file: Lowering, node: Node, space_for: Callable[[int], int]) -> e.Expression:
    """A name such as `A.B<C>.D`. Its last word's space depends on its count of type arguments."""
    if node.type in ("identifier", "generic_name"):
        return named(file, None, node, space_for)
    if node.type == "alias_qualified_name":
        return named(file, e.Imported(INSIDE), name_in(node), space_for)
    if node.type == "qualified_name":
        base = type_of(file, node.child_by_field_name("qualifier"))
        return named(file, base, name_in(node), space_for)
    return e.Unknown(tuple([type_of(file, each) for each in children_of(node)]))


def named(
    file: Lowering, base: e.Expression | None, node: Node, space_for: Callable[[int], int]
) -> e.Expression:
    """A simple name with its type arguments, alone or as a member of `base`."""
    listed = child_of_type(node, "type_argument_list") if node.type == "generic_name" else None
    word = word_of(node.children[0] if listed else node)
    count = 1 + sum(each.type == "," for each in listed.children) if listed else 0
    line, space = line_of(node), space_for(count)
    head = (
        e.Name(word, file.out.scope, node.start_byte, line, space)
        if base is None
        else e.Member(base, word, line, space)
    )
    arguments = tuple([type_of(file, each) for each in children_of(listed)])
    return e.Apply(head, arguments) if arguments else head


def type_parameter_names(declaration: Node) -> list[str]:
    listed = child_of_type(declaration, "type_parameter_list")
    return [word_of(name_in(each)) for each in children_of(listed)]


def type_parameters(file: Lowering, declaration: Node, origin: int) -> tuple[e.Expression, ...]:
    """Bind a declaration's type parameters in the current scope, as code of the scope `origin`."""
    bounds = {
        word_of(first_child(clause)): [
            type_of(file, written)
            for constraint in children_of(clause)[1:]
            if (written := constraint.child_by_field_name("type")) is not None
        ]
        for clause in children_of_type(declaration, "type_parameter_constraints_clause")
    }
    parameters = [
        e.TypeParameter(name, e.either(bounds[name]) if bounds.get(name) else None)
        for name in type_parameter_names(declaration)
    ]
    return tuple([file.out.bind_type_parameter(each, origin=origin) for each in parameters])


def _nullable(inner: e.Expression) -> e.Expression:
    """`T?` is a type of its own only for a value type, and a name tells just the platform's."""
    is_value = type(inner) is e.Name and inner.name in VALUE_TYPES
    return builtin("Nullable", inner) if is_value else inner


def _as_delegate(written: e.Expression) -> e.Expression:
    """A lambda is written for an `Expression<Func<...>>` as it is for the `Func`."""
    match written:
        case e.Apply(e.Name("Expression"), (e.Apply(e.Name("Func" | "Action")) as delegate,)):
            return delegate
    return written


def _tuple(file: Lowering, node: Node) -> e.Expression:
    """A tuple whose elements have names is a nameless class that adds them to `ValueTuple`."""
    out, elements = file.out, children_of(node)
    types = tuple([type_of(file, each.child_by_field_name("type")) for each in elements])
    names = [word_of(each.child_by_field_name("name")) for each in elements]
    if not any(names):
        return builtin("ValueTuple", *types)
    index = out.new_scope(ScopeKind.CLASS)
    out.facts.scopes[index].parent = max(out.scope, 0)  # An alias is read from outside the file.
    with out.inside(index) as scope:
        variables = [e.TypeParameter(f"%{place}") for place in range(len(types))]
        own = tuple([out.bind_type_parameter(each, origin=index) for each in variables])
        scope.type_parameters, scope.bases = own, (builtin("ValueTuple", *own),)
        for name, parameter in zip(names, own, strict=True):
            out.bind(name, annotation=parameter, space=e.VALUE, visible=Visible.OUTSIDE)
    return e.Apply(e.Declared(index), types)
