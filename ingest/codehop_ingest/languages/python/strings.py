"""Reads the text of Python's string constants."""

from tree_sitter import Node

from codehop_ingest.languages.syntax import children_of, text_of


def string_value(node: Node | None) -> str | None:
    """The text between a string's quotes, escapes as written; None if it is no constant string."""
    if node is None or node.type not in ("string", "concatenated_string"):
        return None
    if node.child_count == 3 and (only := node.child(1)) and only.type == "string_content":
        return text_of(only)
    pieces = []
    for child in children_of(node):
        if child.type == "string_content":
            pieces.append(text_of(child))
        elif child.type not in ("string_start", "string_end"):
            if (inner := string_value(child)) is None:
                return None
            pieces.append(inner)
    return "".join(pieces)


def string_values(node: Node | None) -> list[str] | None:
    """The strings in a list or tuple, or the one string; None if it holds anything else."""
    is_display = node is not None and node.type in ("list", "tuple", "expression_list")
    values = [string_value(each) for each in (children_of(node) if is_display else [node])]
    found = [value for value in values if value is not None]
    return found if len(found) == len(values) else None
