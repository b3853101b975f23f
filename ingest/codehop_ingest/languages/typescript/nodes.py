"""Helpers that read names, strings and signatures from TypeScript's syntax nodes."""

from __future__ import annotations

from tree_sitter import Node

from codehop_ingest.languages.syntax import (
    child_of_type,
    children_of,
    first_child,
    one_line,
    squeezed,
    text_between,
    text_in,
    text_of,
)

FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
CALLABLES = FUNCTIONS | {"class"}
_WRAPPERS = frozenset(
    {
        "as_expression",
        "non_null_expression",
        "parenthesized_expression",
        "satisfies_expression",
        "type_assertion",
    }
)
_STATEMENT_PARTS = frozenset(
    {
        "ambient_declaration",
        "export_statement",
        "expression_statement",
        "lexical_declaration",
        "variable_declaration",
    }
)
_LONGEST_PATH = 200
_LONGEST_HEADER = 1000


def child_in(node: Node, field: str) -> Node:
    """A child that the grammar requires. In broken source, the node's last token stands in."""
    if (found := node.child_by_field_name(field)) is not None:
        return found
    while node.child_count:
        node = node.children[-1]
    return node


def keywords(node: Node) -> set[str]:
    """The kinds of a node's children, among them its modifiers."""
    return {child.type for child in node.children}


def unwrapped(node: Node) -> Node:
    """An expression without the parentheses and type assertions around it."""
    while node.type in _WRAPPERS and (inner := children_of(node)):
        node = inner[-1] if node.type == "type_assertion" else inner[0]
    return node


def is_function(value: Node) -> bool:
    """Whether an object's entry has a function for its value, or is a method."""
    return value.type in FUNCTIONS or value.type == "method_definition"


def arguments_of(call: Node) -> list[Node]:
    listed = call.child_by_field_name("arguments")
    return children_of(listed) if listed is not None and listed.type == "arguments" else []


def dotted(node: Node | None) -> str:
    """How a name or a chain of members is written, without `?` and `!`; else ""."""
    if node is None or node.end_byte - node.start_byte > _LONGEST_PATH:
        return ""
    node = unwrapped(node)
    if node.type == "member_expression":
        base = dotted(node.child_by_field_name("object"))
        return base and f"{base}.{text_in(node, 'property')}"
    return text_of(node) if node.type in ("identifier", "this") else ""


def callee_of(node: Node) -> str:
    """The `dotted` name that a node calls; "" if it is no call."""
    return dotted(child_in(node, "function")) if node.type == "call_expression" else ""


def string_value(node: Node | None) -> str | None:
    """The text of a string, or of a template that interpolates nothing."""
    if node is None or node.type not in ("string", "template_string"):
        return None
    return None if child_of_type(node, "template_substitution") else text_of(node)[1:-1]


def key_of(node: Node | None) -> str:
    """The name of a member. A computed one keeps its brackets: `[Symbol.iterator]`."""
    is_computed = node is not None and node.type == "computed_property_name"
    value = string_value(first_child(node) if is_computed else node)
    return squeezed(node) if value is None else value


def statement_around(node: Node) -> Node:
    """A declaration with the `export`, `declare` and `const` before it."""
    while (parent := node.parent) is not None and parent.type in _STATEMENT_PARTS:
        if node.type == "variable_declarator" and first_child(parent) != node:
            break
        node = parent
    return node


def header_of(whole: Node, body: Node | None) -> str:
    """A declaration as a signature: what stands between its decorators and its body."""
    start = next(
        (each for each in whole.children if each.type not in ("decorator", "comment")), whole
    ).start_byte
    end = min(body.start_byte if body else whole.end_byte, start + _LONGEST_HEADER)
    return one_line(text_between(whole, start, end)).removesuffix("=>").rstrip(" =;")
