"""Reads the parts of C#'s syntax nodes that have no field of their own."""

from __future__ import annotations

from tree_sitter import Node

from codehop_ingest.languages.syntax import child_of_type, children_of_type, text_of


def word_of(node: Node | None) -> str:
    """An identifier, without the `@` that lets it be a keyword."""
    return text_of(node).removeprefix("@")


def operands_of(node: Node | None) -> list[Node]:
    """A node's named children, with `this` and `base`, which the grammar leaves unnamed."""
    return [
        each
        for each in (node.children if node is not None else ())
        if (each.is_named and (not each.is_extra or each.is_error)) or each.type in ("this", "base")
    ]


def last_operand(node: Node | None) -> Node | None:
    return next(reversed(operands_of(node)), None)


def after(node: Node, token: str) -> Node | None:
    """The operand that follows a token, such as the value after `=`."""
    start = next((each.end_byte for each in node.children if each.type == token), None)
    return next((e for e in operands_of(node) if start and e.start_byte >= start), None)


def modifiers_of(node: Node) -> list[str]:
    return [text_of(each) for each in node.named_children if each.type == "modifier"]


def declarators_of(member: Node) -> list[Node]:
    return children_of_type(child_of_type(member, "variable_declaration"), "variable_declarator")
