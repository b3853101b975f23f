"""Lowers names, member accesses, literals, operators and type assertions."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages.handlers import last_value
from codehop_ingest.languages.literals import kept_text
from codehop_ingest.languages.shorthands import any_has_type, changed
from codehop_ingest.languages.syntax import children_of, first_child, text_in, text_of
from codehop_ingest.languages.typescript import imports, jsdoc, types
from codehop_ingest.languages.typescript.builtins import is_builtin
from codehop_ingest.languages.typescript.conditions import narrowings
from codehop_ingest.languages.typescript.nodes import (
    CALLABLES,
    child_in,
    dotted,
    keywords,
    string_value,
    unwrapped,
)

if TYPE_CHECKING:
    from codehop_ingest.languages.typescript.lowering import Lowering

_LONGEST_LITERAL = 200
_LONGEST_ROW = 12
_SYMBOL_NAME = re.compile(r"^(Symbol\.|\$[a-z]|k[A-Z][a-z])|[a-z]Symbol$|_SYMBOL$")
_COMPARISONS = {"==", "===", "!=", "!==", "<", "<=", ">", ">=", "in", "instanceof"}
_UNARY_TYPES = {"!": "Boolean", "delete": "Boolean", "typeof": "String"}

_LOOKING_INSIDE = ("member_expression", "subscript_expression", "parenthesized_expression")
"""Where a ref is opened. What a `v-for` loops over is written in parentheses."""


def _is_symbol(file: Lowering, key: Node) -> bool:
    """Whether a key is a symbol, by its declaration in this file or else by its name."""
    return dotted(key) in file.symbols or _SYMBOL_NAME.search(dotted(key)) is not None


def _name(file: Lowering, node: Node) -> e.Expression:
    name = file.name(node)
    if name.name == "exports" and file.is_javascript:
        return imports.own_module(file)
    if name.name[:1] == "$" and ".svelte." in file.out.facts.path and not is_builtin(name.name):
        # In Svelte, `$cart` is the value in the store `cart`.
        return e.Element(
            e.Name(name.name[1:], name.scope, line=name.line, space=e.VALUE), "__stored__"
        )
    value = file.out.as_narrowed(name.name, name)
    if name.name in file.refs and node.parent is not None and node.parent.type in _LOOKING_INSIDE:
        return e.Element(value, "unref")
    return value


def _member(file: Lowering, node: Node) -> e.Expression:
    place = child_in(node, "property")
    name = text_of(place)
    if name == "exports" and dotted(node) == "module.exports":
        return imports.own_module(file)
    base = file.part(node, "object")
    if name == "constructor":
        return e.ClassOf(base)
    if name == "prototype":
        return e.Cast(base)
    member = e.Member(base, name, file.line(place), e.VALUE)
    return file.out.as_narrowed(dotted(node), member) if file.out.narrowings else member


def _subscript(file: Lowering, node: Node) -> e.Expression:
    base, index = file.part(node, "object"), child_in(node, "index")
    name = string_value(index)
    if name is not None:
        return e.Member(base, name, file.line(index), e.VALUE)
    if _is_symbol(file, index):
        file.consume(index)
        return e.Member(base, f"[{dotted(index)}]", file.line(index), e.VALUE)
    is_position = index.type == "number" and text_of(index).isdecimal()
    position = int(text_of(index)[:9]) if is_position else None
    return e.Element(base, "index", position=position, arguments=(file.expression(index),))


def _string(file: Lowering, node: Node) -> e.Expression:
    value = string_value(node)
    if value is not None:
        return _text(value)
    return e.Unknown(
        tuple([
            last_value(file, each) if each.type == "template_substitution" else _text(text_of(each))
            for each in children_of(node)
        ]),
        "String",
    )  # fmt: skip


def _text(value: str) -> e.Literal:
    return e.Literal("String", kept_text(value, _LONGEST_LITERAL))


def _binary(file: Lowering, node: Node) -> e.Expression:
    left, operator = node.child_by_field_name("left"), text_in(node, "operator")
    first = file.expression(left)
    if operator in ("&&", "||", "??"):
        known = narrowings(file, left, holds=operator == "&&") if operator != "??" else []
        with file.out.narrowed(known):
            second = file.part(node, "right")
        if operator == "&&":
            # The left side is the result only when it is falsy, and then it has no members.
            file.out.evaluate(e.Unknown((first,)))
            return second
        return e.Either(
            (*first.options, second) if isinstance(first, e.Either) else (first, second)
        )
    second = file.part(node, "right")
    if operator == "instanceof":
        file.tested[node.id] = second
    if operator in _COMPARISONS:
        return e.Unknown((first, second), "Boolean")
    if operator != "+":
        return e.Unknown((first, second), "Number")
    is_text = any_has_type("String", first, second)
    # Flat, so that a long concatenation does not nest as deep as it is long.
    parts = (*first.parts, second) if isinstance(first, e.Unknown) else (first, second)
    return e.Unknown(parts, "String" if is_text else "")


def _unary(file: Lowering, node: Node) -> e.Expression:
    operator = text_in(node, "operator")
    value = file.part(node, "argument")
    if operator == "void":
        file.out.evaluate(value)
        return e.NULL
    value = changed(value) if operator in ("++", "--") else value
    return e.Unknown((value,), _UNARY_TYPES.get(operator, "Number"))


def _conditional(file: Lowering, node: Node) -> e.Expression:
    test, options = node.child_by_field_name("condition"), []
    file.consume(test)
    for field, holds in (("consequence", True), ("alternative", False)):
        with file.out.narrowed(narrowings(file, test, holds)):
            options.append(file.expression(node.child_by_field_name(field)))
    return e.either(options)


def _array(file: Lowering, node: Node) -> e.Expression:
    children = children_of(node)
    items = [file.expression(child) for child in children]
    if 1 < len(items) <= _LONGEST_ROW and all(each.type != "spread_element" for each in children):
        return e.Row("Array", tuple(items))
    return e.Collection("Array", (e.either(items),))


def _assertion(file: Lowering, node: Node) -> e.Expression:
    """`x as T`, `<T>x` and `x satisfies T`."""
    parts = children_of(node)
    if len(parts) != 2:
        return last_value(file, node)
    is_prefix = node.type == "type_assertion"
    written = first_child(parts[0]) if is_prefix else parts[1]
    value = file.expression(parts[1] if is_prefix else parts[0])
    asserted = file.type(written) or e.UNKNOWN
    if asserted == e.UNKNOWN or text_of(written) == "const":
        return value
    keeps_type = node.type == "satisfies_expression" or unwrapped(node).type in CALLABLES
    return e.Cast(asserted, value, hint=keeps_type)


def _parenthesized(file: Lowering, node: Node) -> e.Expression:
    asserted, value = jsdoc.declared_type(file, node), last_value(file, node)
    return value if asserted is None else e.Cast(asserted, value)


def _yield(file: Lowering, node: Node) -> e.Expression:
    value = last_value(file, node)
    file.frame.yields.append(e.Element(value, "iterate") if "*" in keywords(node) else value)
    return e.UNKNOWN


def _super(file: Lowering, node: Node) -> e.Expression:
    this = file.frame.this
    return e.Super(this.scope, this.static) if isinstance(this, e.Self) else e.UNKNOWN


def _instantiation(file: Lowering, node: Node) -> e.Expression:
    value = file.expression(first_child(node))
    return types.applied(file, value, node.child_by_field_name("type_arguments"))


EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    "identifier": _name,
    "this": lambda file, node: file.out.as_narrowed("this", file.frame.this),
    "super": _super,
    "member_expression": _member,
    "subscript_expression": _subscript,
    "string": _string,
    "template_string": _string,
    "number": lambda file, node: e.Literal("Number", text_of(node)[:_LONGEST_LITERAL]),
    "regex": lambda file, node: e.Literal("RegExp", text_of(node)[:_LONGEST_LITERAL]),
    "true": lambda file, node: e.Literal("Boolean", "true"),
    "false": lambda file, node: e.Literal("Boolean", "false"),
    "null": lambda file, node: e.NULL,
    "undefined": lambda file, node: e.NULL,
    "binary_expression": _binary,
    "unary_expression": _unary,
    "update_expression": _unary,
    "ternary_expression": _conditional,
    "array": _array,
    "parenthesized_expression": _parenthesized,
    "spread_element": lambda file, node: e.Element(last_value(file, node), "iterate"),
    "await_expression": lambda file, node: e.Element(last_value(file, node), "await"),
    "yield_expression": _yield,
    "instantiation_expression": _instantiation,
    **dict.fromkeys(("as_expression", "satisfies_expression", "type_assertion"), _assertion),
    **dict.fromkeys(
        (
            "jsx_expression",
            "non_null_expression",
            "sequence_expression",
        ),
        last_value,
    ),
}
