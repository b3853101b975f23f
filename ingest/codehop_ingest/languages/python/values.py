"""Lowers Python's expressions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.languages.handlers import any_child
from codehop_ingest.languages.literals import kept_text
from codehop_ingest.languages.python import assignments, calls, functions, types
from codehop_ingest.languages.python.conditions import narrowings
from codehop_ingest.languages.python.strings import string_value
from codehop_ingest.languages.python.testing import call_from_text
from codehop_ingest.languages.shorthands import any_has_type
from codehop_ingest.languages.syntax import children_of, has_token, text_in, text_of

if TYPE_CHECKING:
    from codehop_ingest.languages.python.lowering import Lowering

_LONGEST_LITERAL = 200
_OPERATORS = {
    "+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod", "**": "pow",
    "@": "matmul", "&": "and", "|": "or", "^": "xor", "<<": "lshift", ">>": "rshift",
}  # fmt: skip
_COMPREHENSIONS = {
    "list_comprehension": "list",
    "set_comprehension": "set",
    "dictionary_comprehension": "dict",
    "generator_expression": "Generator",
}


def _name(file: Lowering, node: Node) -> e.Expression:
    name, out = text_of(node), file.out
    value = e.Name(name, out.scope, node.start_byte, file.line(node))
    return out.as_narrowed(name, value) if name in out.narrowings else value


def _attribute(file: Lowering, node: Node) -> e.Expression:
    base = file.part(node, "object")
    attribute = node.child_by_field_name("attribute") or node
    name = text_of(attribute)
    if name == "__class__":
        return e.ClassOf(base)
    member = e.Member(base, name, file.line(attribute))
    return file.out.as_narrowed(text_of(node), member) if file.out.narrowings else member


def _subscript(file: Lowering, node: Node) -> e.Expression:
    base, indexes = node.child_by_field_name("value"), node.children_by_field_name("subscript")
    if file.dotted(base).startswith(types.TYPING_MODULES):
        return types.annotation(file, node)
    value, lowered = file.expression(base), tuple([file.expression(each) for each in indexes])
    if len(indexes) == 1 and indexes[0].type == "slice":
        return e.Element(value, "__sliced__", file.line(node), None, lowered)
    return e.Apply(value, lowered, file.line(node))


def _string(file: Lowering, node: Node) -> e.Expression:
    value = string_value(node)
    if value is not None:
        if file.out.facts.is_test and "import " in value:
            call_from_text(file, value, file.line(node))
        return e.Literal("str", kept_text(value, _LONGEST_LITERAL), file.line(node))
    parts = [each for each in children_of(node) if each.type not in ("string_start", "string_end")]
    return e.Unknown(tuple(map(file.expression, parts)), "str")


def _operator(file: Lowering, node: Node) -> e.Expression:
    left = file.part(node, "left")
    right = file.part(node, "right")
    symbol = text_in(node, "operator")
    if any_has_type("str", left):
        # Flat, so that a long concatenation does not nest as deep as it is long.
        return e.Unknown(
            (*left.parts, right) if isinstance(left, e.Unknown) else (left, right), "str"
        )
    if symbol == "+" and isinstance(left, (e.Collection, e.Row)):
        return e.Either((left, right))
    return e.Element(left, f"__{_OPERATORS.get(symbol, 'add')}__", file.line(node), None, (right,))


def _boolean(file: Lowering, node: Node) -> e.Expression:
    left = node.child_by_field_name("left")
    both = text_in(node, "operator") == "and"
    first = file.expression(left)
    with file.out.narrowed(narrowings(file, left, holds=both)):
        second = file.part(node, "right")
    return e.Either((*first.options, second) if isinstance(first, e.Either) else (first, second))


def _conditional(file: Lowering, node: Node) -> e.Expression:
    parts = children_of(node)
    if len(parts) != 3:
        return e.Unknown(file.expressions(node))
    file.out.test(file.expression(parts[1]))
    options = []
    for part, holds in ((parts[0], True), (parts[2], False)):
        with file.out.narrowed(narrowings(file, parts[1], holds)):
            options.append(file.expression(part))
    return e.either(options)


def _item(file: Lowering, node: Node) -> e.Expression:
    """What one entry of a display adds to it."""
    if node.type in ("list_splat", "parenthesized_list_splat"):
        return e.Element(any_child(file, node), "iterate", file.line(node))
    return file.expression(node)


def _display(file: Lowering, node: Node) -> e.Expression:
    items = [_item(file, child) for child in children_of(node)]
    return e.Collection(node.type, (e.either(items),))


def _tuple(file: Lowering, node: Node) -> e.Expression:
    children = children_of(node)
    items = [_item(file, child) for child in children]
    if any("splat" in child.type for child in children):
        return e.Collection("tuple", (e.either(items),))
    return e.Row("tuple", tuple(items))


def _dictionary(file: Lowering, node: Node) -> e.Expression:
    keys: list[e.Expression] = []
    values: list[e.Expression] = []
    for child in children_of(node):
        if child.type == "pair":
            keys.append(file.part(child, "key"))
            values.append(file.part(child, "value"))
        else:
            values.append(e.Element(any_child(file, child), "__value__"))
    return e.Collection("dict", (e.either(keys), e.either(values)))


def _comprehension(file: Lowering, node: Node) -> e.Expression:
    out, body = file.out, node.child_by_field_name("body")
    outer, scope = out.scope, out.new_scope(ScopeKind.BLOCK)
    with out.narrowed(()):
        for position, clause in enumerate(each for each in children_of(node) if each != body):
            if clause.type == "for_in_clause":
                # The first iterable alone is evaluated outside, where a class's names are visible.
                out.scope = scope if position else outer
                source = file.part(clause, "right")
                out.scope = scope
                assignments.bind_loop(file, clause, source, at=0)
            else:
                out.evaluate(e.Unknown(file.expressions(clause)))
                for test in children_of(clause):
                    out.narrow(narrowings(file, test, holds=True))
        is_pair = body is not None and body.type == "pair"
        contents = file.expressions(body) if is_pair else (file.expression(body),)
    out.scope = outer
    return e.Collection(_COMPREHENSIONS[node.type], contents)


def _yield(file: Lowering, node: Node) -> e.Expression:
    value = any_child(file, node)
    delegated = has_token(node, "from")
    file.frame.yields.append(e.Element(value, "iterate", file.line(node)) if delegated else value)
    return e.UNKNOWN


def _unary(file: Lowering, node: Node) -> e.Expression:
    argument = node.child_by_field_name("argument")
    if argument is not None and argument.type == "integer":
        return e.Literal("int", text_of(node))
    name = {"-": "__neg__", "+": "__pos__"}.get(text_of(node.child(0)), "__invert__")
    return e.Element(file.expression(argument), name, file.line(node))


def _truth(file: Lowering, node: Node) -> e.Expression:
    return e.Unknown(file.expressions(node), "bool")


EXPRESSIONS: dict[str, Callable[[Lowering, Node], e.Expression]] = {
    "identifier": _name,
    "attribute": _attribute,
    "call": calls.call,
    "subscript": _subscript,
    "string": _string,
    "concatenated_string": _string,
    "string_content": lambda file, node: e.Literal("str", text_of(node)[:_LONGEST_LITERAL]),
    "integer": lambda file, node: e.Literal("int", text_of(node)[:_LONGEST_LITERAL]),
    "float": lambda file, node: e.Literal("float"),
    "true": lambda file, node: e.Literal("bool", "True"),
    "false": lambda file, node: e.Literal("bool", "False"),
    "none": lambda file, node: e.NULL,
    "ellipsis": lambda file, node: e.NULL,
    "binary_operator": _operator,
    "unary_operator": _unary,
    "boolean_operator": _boolean,
    "comparison_operator": _truth,
    "not_operator": _truth,
    "conditional_expression": _conditional,
    "parenthesized_expression": any_child,
    "list": _display,
    "set": _display,
    "tuple": _tuple,
    "expression_list": _tuple,
    "pattern_list": _tuple,
    "dictionary": _dictionary,
    **dict.fromkeys(_COMPREHENSIONS, _comprehension),
    "await": lambda file, node: e.Element(any_child(file, node), "await", file.line(node)),
    "yield": _yield,
    "lambda": functions.lambda_,
    "named_expression": assignments.named_expression,
    "type": types.annotation,
    "ERROR": lambda file, node: e.Unknown(file.expressions(node)),
}
