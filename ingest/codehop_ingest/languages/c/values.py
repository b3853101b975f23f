"""Lowers names, members, constants, casts and initializers."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.languages.c import classes
from codehop_ingest.languages.c.names import named
from codehop_ingest.languages.c.tokens import tokens_of
from codehop_ingest.languages.c.types import CLASSES, declared_by, type_of
from codehop_ingest.languages.c.unparsed import lower_tokens
from codehop_ingest.languages.c.vocabulary import ANY_VALUE, POINTER, STRING, arrow, pointer_to
from codehop_ingest.languages.handlers import last_value
from codehop_ingest.languages.shorthands import builtin_type
from codehop_ingest.languages.syntax import children_of, line_of, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering

_LONGEST_TEXT = 300
_FRACTION = re.compile(r"(?!0x)[\d']*[.e].*")
_NAMES = ("identifier", "qualified_identifier", "template_function", "type_identifier")
_MAY_BE_FUNCTIONS = (*_NAMES, "pointer_expression", "cast_expression")
_TYPES = ("primitive_type", "sized_type_specifier", "template_type", "dependent_type", "decltype")


def constant(text: str) -> e.Expression | None:
    """The constant that a token is, if it is one."""
    if text.endswith('"'):
        content = text[text.index('"') + 1 : -1]
        return _as_text(e.Literal(STRING, content if len(content) <= _LONGEST_TEXT else ""))
    if text.endswith("'"):
        return e.Literal("_char")
    number = text.lower().lstrip("+-")
    if not number[:1].isdigit() and number[:1] != ".":
        return None
    if _FRACTION.fullmatch(number):
        return e.Literal("_float" if number.endswith("f") else "_double")
    suffix = number[len(number.rstrip("ul")) :]
    size = ("_int", "_long", "_long_long")[min(suffix.count("l"), 2)]
    return e.Literal(f"_unsigned{size}" if "u" in suffix else size)


def member(file: Lowering, node: Node, space: int = ANY_VALUE) -> e.Expression:
    base, name = node.child_by_field_name("argument"), node.child_by_field_name("field")
    if text_in(node, "operator") != "->":
        receiver = file.expression(base)
    elif base is not None and base.type == "this" and file.place.cls >= 0:
        receiver = e.Self(file.place.cls)
    else:
        receiver = arrow(file.expression(base), line_of(node) if file.is_cpp else 0)
    if name is not None and name.type == "qualified_identifier":
        file.out.evaluate(receiver)  # `object.Base::run` names its method outright.
        return named(file, name, space)
    return named(file, name, space, receiver) if name else e.Unknown((receiver,))


def initializer(file: Lowering, node: Node, type: e.Expression | None) -> e.Expression:
    """A list in braces. Each `.field = value` in it is a write to that field of `type`.

    The fields may be declared in another file, so what may be a function and has no designator is
    a write to the field whose name is its position.
    """
    is_array = isinstance(type, e.Apply) and getattr(type.base, "name", "") == POINTER
    items: dict[e.Expression, None] = {}
    is_counted = node.type == "initializer_list"
    for position, each in enumerate(children_of(node)):
        value = each.child_by_field_name("value") if each.type == "initializer_pair" else each
        designators = each.children_by_field_name("designator")
        is_counted = is_counted and not designators and not each.is_error
        path = [_field_of(it) for it in designators] or [str(position)] * is_counted
        holder, inner = None, type
        if isinstance(type, e.Apply) and is_array:
            inner, path = type.arguments[0], path[1:]
        elif not path:
            inner = None
        for name in path:
            holder, inner = inner, inner and e.TypeOf(e.Member(e.Cast(inner), name))
        is_list = value is not None and value.type == "initializer_list"
        item = initializer(file, value, inner) if value and is_list else file.expression(value)
        if holder and (designators or each.type in _MAY_BE_FUNCTIONS):
            file.out.store(e.Cast(holder), e.Literal(STRING, path[-1]), item, line_of(each))
        else:
            items[item] = None
        indexes = [it for it in designators if it.type != "field_designator"]
        items |= {e.Unknown(file.expressions(index)): None for index in indexes}
    is_one = node.type == "argument_list" and len(items) == 1
    return next(iter(items)) if is_one else e.Unknown(tuple(items))


def _field_of(designator: Node) -> str:
    """All the items of an array are alike, so the first stands for any."""
    return text_of(designator).lstrip(". ") if designator.type == "field_designator" else "0"


def unparsed(file: Lowering, nodes: Sequence[Node]) -> e.Expression:
    """The names in broken code, and inside a function the calls."""
    tokens = [
        token._replace(line=token.line + line_of(node) - 1)
        for node in nodes
        for token in tokens_of(text_of(node))
    ]
    return lower_tokens(tokens, file.out.scope, runs=file.is_in_code)


def _name(file: Lowering, node: Node) -> e.Expression:
    """The grammar cannot tell a type from a value in a macro's or a template's arguments."""
    return e.NULL if node.text in (b"NULL", b"nullptr") else named(file, node, e.ORDINARY)


def _this(file: Lowering, node: Node) -> e.Expression:
    return e.Collection(POINTER, (e.Self(file.place.cls),)) if file.place.cls >= 0 else e.UNKNOWN


def _as_text(value: e.Expression) -> e.Expression:
    return e.Cast(pointer_to(builtin_type("_char")), value)


def _strings(file: Lowering, node: Node) -> e.Expression:
    return _as_text(e.Unknown(file.expressions(node)))


def _descriptor(file: Lowering, node: Node) -> e.Expression:
    """A lone name among a template's arguments may be a constant or a function."""
    only = node.named_children[0] if node.named_child_count == 1 else None
    found = declared_by(file, node).value_type(file) or e.UNKNOWN
    is_argument = node.parent is not None and node.parent.type == "template_argument_list"
    if only is not None and is_argument and isinstance(found, e.Name) and found.line:
        file.out.evaluate(e.Name(found.name, found.scope, found.at, found.line, ANY_VALUE))
    return found


def _size(file: Lowering, node: Node) -> e.Expression:
    return e.Unknown(file.expressions(node), "_unsigned_long")


EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    **dict.fromkeys(_NAMES, _name),
    **dict.fromkeys(_TYPES, lambda file, node: type_of(file, node) or e.UNKNOWN),
    **dict.fromkeys(CLASSES, lambda file, node: classes.specifier(file, node)),
    **dict.fromkeys(("true", "false"), lambda file, node: e.Literal("_bool")),
    **dict.fromkeys(
        ("parenthesized_expression", "comma_expression", "condition_clause"), last_value
    ),
    **dict.fromkeys(("sizeof_expression", "alignof_expression", "offsetof_expression"), _size),
    **dict.fromkeys(
        ("number_literal", "string_literal", "char_literal"),
        lambda file, node: constant(text_of(node)) or e.UNKNOWN,
    ),
    "raw_string_literal": lambda file, node: _as_text(e.Literal(STRING)),
    "concatenated_string": _strings,
    "null": lambda file, node: e.NULL,
    "this": _this,
    "field_expression": member,
    "type_descriptor": _descriptor,
    "cast_expression": lambda file, node: e.Cast(file.part(node, "type"), file.part(node, "value")),
    "initializer_list": lambda file, node: initializer(file, node, None),
    "ERROR": lambda file, node: unparsed(file, [node]),
}
