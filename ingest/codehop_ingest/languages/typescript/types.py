"""Lowers TypeScript's types."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, ScopeKind, Visible
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import (
    child_of_type,
    children_of,
    children_of_type,
    descendants,
    first_child,
    outermost,
    text_of,
)
from codehop_ingest.languages.typescript import functions, members
from codehop_ingest.languages.typescript.nodes import arguments_of, child_in, string_value

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_PRIMITIVES = {"string": "String", "number": "Number", "boolean": "Boolean"}
_LITERALS = {**_PRIMITIVES, "true": "Boolean", "false": "Boolean", "unary_expression": "Number"}
_EMPTY = {"void", "never", "null", "undefined"}
_WORD = re.compile(r"[\w$]+")


def lower_type(file: Lowering, node: Node) -> e.Expression:
    if handler := _HANDLERS.get(node.type):
        return handler(file, node)
    return e.Unknown(_types(file, node))


def applied(file: Lowering, base: e.Expression, arguments: Node | None) -> e.Expression:
    """Something generic, with the type arguments that are written after it, if any are."""
    return base if arguments is None else e.Apply(base, _types(file, arguments))


def is_record(node: Node) -> bool:
    """Whether a type lists its members, and does not map another's."""
    return node.type == "object_type" and _mapped_clause(node) is None


def _types(file: Lowering, node: Node) -> tuple[e.Expression, ...]:
    return tuple([lower_type(file, child) for child in children_of(node)])


def _inner(file: Lowering, node: Node) -> e.Expression:
    return file.type(first_child(node)) or e.UNKNOWN


def _keyword(file: Lowering, node: Node) -> e.Expression:
    name = text_of(node)
    if name in _PRIMITIVES:
        return builtin_type(_PRIMITIVES[name])
    return e.NULL if name in _EMPTY else e.UNKNOWN


def _literal(file: Lowering, node: Node) -> e.Expression:
    kind = (first_child(node) or node).type
    return builtin_type(_LITERALS[kind]) if kind in _LITERALS else e.NULL


def _named(file: Lowering, node: Node, space: int = e.TYPE) -> e.Expression:
    """`a.b.C` or `import("m").C`, as a type or, after `typeof`, as a value."""
    parts = children_of(node)
    if node.type == "call_expression":
        specifier = string_value(next(iter(arguments_of(node)), None))
        return e.Imported(specifier, file.line(node)) if specifier else e.UNKNOWN
    if node.type == "this":
        return file.frame.this
    if not parts:
        return e.NULL if text_of(node) == "undefined" else file.name(node, space)
    if node.type == "instantiation_expression":
        return applied(file, _named(file, parts[0], space), parts[-1])
    base = _named(file, parts[0], space)
    if node.type == "subscript_expression" and string_value(parts[-1]) is None:
        return e.Element(base, "index")
    return e.Member(base, string_value(parts[-1]) or text_of(parts[-1]), file.line(node), space)


def _generic(file: Lowering, node: Node) -> e.Expression:
    name, arguments = child_in(node, "name"), node.child_by_field_name("type_arguments")
    text = text_of(name)
    if text in ("Pick", "Omit"):
        _refer_to_keys(file, children_of(arguments))
    if text == "_ClassOf":  # For stubs: `typeof` takes no type parameter.
        return e.TypeOf(file.type(first_child(arguments)) or e.UNKNOWN)
    if text not in ("ReturnType", "InstanceType", "Awaited"):
        return applied(file, _named(file, name), arguments)
    value = e.Cast(file.type(first_child(arguments)) or e.UNKNOWN)
    if text == "Awaited":
        return e.TypeOf(e.Element(value, "await"))
    return e.TypeOf(e.Call(value, kind=e.CallKind.SILENT))


def _refer_to_keys(file: Lowering, arguments: list[Node]) -> None:
    """`Pick<User, "id" | "name">` names members of `User`."""
    if len(arguments) != 2 or arguments[0].type != "type_identifier":
        return
    holder = e.Cast(e.Name(text_of(arguments[0]), file.out.scope, space=e.TYPE))
    for node in descendants(arguments[1]):
        if node.type == "literal_type" and (key := string_value(first_child(node))):
            file.out.evaluate(e.Member(holder, key, file.line(node), e.VALUE))


def _options(file: Lowering, node: Node) -> e.Expression:
    """A union or an intersection, flat however long it is."""
    options, pending = [], [node]
    while pending:
        each = pending.pop()
        if each.type == node.type:
            pending += reversed(children_of(each))
        else:
            options.append(lower_type(file, each))
    return e.either([each for each in dict.fromkeys(options) if each != e.NULL] or [e.NULL])


def _tuple(file: Lowering, node: Node) -> e.Expression:
    items: list[e.Expression] = []
    is_open = False
    for child in children_of(node):
        item = e.Cast(lower_type(file, child.child_by_field_name("type") or child))
        is_rest = text_of(child).startswith("...")
        items.append(e.Element(item, "iterate") if is_rest else item)
        is_open = is_open or is_rest
    if is_open:
        return builtin_type("Array", e.TypeOf(e.either(items)))
    return e.TypeOf(e.Row("Array", tuple(items)))


def _lookup(file: Lowering, node: Node) -> e.Expression:
    parts = children_of(node)
    base, index = e.Cast(_inner(file, node)), parts[-1] if parts else node
    literal = first_child(index) if index.type == "literal_type" else None
    if (key := string_value(literal)) is not None:
        return e.TypeOf(e.Member(base, key, file.line(node), e.VALUE))
    if literal is not None and text_of(literal).isdecimal():
        return e.TypeOf(e.Element(base, "index", position=int(text_of(literal)[:9])))
    return e.TypeOf(e.Element(base, "index", arguments=(file.type(index) or e.UNKNOWN,)))


def _conditional(file: Lowering, node: Node) -> e.Expression:
    """Either branch. What `infer` would extract from the tested type stays unknown."""
    out = file.out
    with out.block():
        tested, pattern, yes, no = (
            file.type(node.child_by_field_name(field)) or e.UNKNOWN
            for field in ("left", "right", "consequence", "alternative")
        )
        out.evaluate(e.Unknown((tested, pattern)))
    return e.Either((yes, no))


def _infer(file: Lowering, node: Node) -> e.Expression:
    file.out.bind(text_of(first_child(node)), e.UNKNOWN, space=e.TYPE, visible=Visible.INSIDE)
    for bound in children_of(node)[1:]:
        file.out.evaluate(lower_type(file, bound))
    return e.UNKNOWN


def _template(file: Lowering, node: Node) -> e.Expression:
    for hole in children_of_type(node, "template_type"):
        file.out.evaluate(_inner(file, hole))
    return builtin_type("String")


def _record(file: Lowering, node: Node) -> e.Expression:
    if (clause := _mapped_clause(node)) is not None:
        return _mapped(file, clause)
    # It takes the type parameters that it mentions as its own, so that they can be filled in.
    words = set(_WORD.findall(text_of(node))) if file.generics else ()
    captured = tuple([each for each in file.generics if each.name in words])
    index = file.out.new_scope(ScopeKind.CLASS, flags=Flag.INTERFACE)
    with file.out.inside(index) as scope:
        scope.type_parameters = captured
        members.lower_members(file, node, are_symbols=not file.fixed_line and _is_in_alias(node))
    return e.Apply(e.Declared(index), captured) if captured else e.Declared(index)


def _is_in_alias(node: Node) -> bool:
    around = outermost(node, "union_type", "intersection_type").parent
    return around is not None and around.type == "type_alias_declaration"


def _mapped_clause(node: Node) -> Node | None:
    first = first_child(node)
    return child_of_type(first, "mapped_type_clause") if first is not None else None


def _mapped(file: Lowering, clause: Node) -> e.Expression:
    """`{[K in keyof T]: T[K]}` has the members of T. Any other mapped type is a dictionary."""
    out, keys, key = file.out, child_in(clause, "type"), text_of(child_in(clause, "name"))
    written = child_in(clause.parent or clause, "type")
    with out.block():
        out.bind(key, e.UNKNOWN, space=e.TYPE, visible=Visible.INSIDE)
        value, source = lower_type(file, written), first_child(keys)
        alias = clause.child_by_field_name("alias")
        out.evaluate(file.type(alias) or e.UNKNOWN)
        is_copy = keys.type == "index_type_query"
        is_copy &= f"{text_of(source)}[{key}]" in text_of(written)
        if is_copy and "`" not in text_of(alias):  # A template gives the members other names.
            out.evaluate(value)
            return _inner(file, keys)
        return builtin_type("Record", lower_type(file, keys), value)


def _this(file: Lowering, node: Node) -> e.Expression:
    this = file.frame.this
    return e.TypeOf(e.Self(this.scope) if isinstance(this, e.Self) else this)


_HANDLERS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    **dict.fromkeys(
        (
            "adding_type_annotation",
            "constraint",
            "default_type",
            "flow_maybe_type",
            "omitting_type_annotation",
            "optional_type",
            "opting_type_annotation",
            "parenthesized_type",
            "readonly_type",
            "rest_type",
            "type_annotation",
        ),
        _inner,
    ),
    **dict.fromkeys(
        ("type_identifier", "nested_type_identifier", "member_expression", "call_expression"),
        _named,
    ),
    "predefined_type": _keyword,
    "literal_type": _literal,
    "template_literal_type": _template,
    "generic_type": _generic,
    "array_type": lambda file, node: builtin_type("Array", _inner(file, node)),
    "union_type": _options,
    "intersection_type": _options,
    "tuple_type": _tuple,
    "lookup_type": _lookup,
    "conditional_type": _conditional,
    "infer_type": _infer,
    "object_type": _record,
    "this_type": _this,
    "type_query": lambda file, node: e.TypeOf(_named(file, first_child(node) or node, e.VALUE)),
    "function_type": lambda file, node: functions.function(file, node),
    "constructor_type": lambda file, node: functions.function(file, node),
}
