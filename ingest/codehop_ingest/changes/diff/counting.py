"""The constants whose value comes from their place in a list, as with `iota` or in an enum."""

from collections.abc import Iterator

from tree_sitter import Node

from codehop_ingest.languages.syntax import line_of, text_of

Count = tuple[str, int]
"""The last value that was written, and how far a constant has counted from it."""

_ENUM_BODIES = ("enum_body", "enum_member_declaration_list", "enum_variant_list", "enumerator_list")


def counts_in(node: Node) -> Iterator[tuple[tuple[int, str], Count]]:
    """If the node is such a list, each constant's line and name, and what sets its value."""
    if node.type == "const_declaration":
        written = ""
        for iota, spec in enumerate(e for e in node.named_children if e.type == "const_spec"):
            if value := spec.child_by_field_name("value"):
                written = f"{text_of(spec.child_by_field_name('type'))} {text_of(value)}"
            for name in spec.children_by_field_name("name"):
                yield (line_of(name), text_of(name)), (written, iota * ("iota" in written))
    elif node.type in _ENUM_BODIES or node.type == "class_definition":
        written, steps = "", 0
        for name, text in _members(node):
            written, steps = (text, 0) if text else (written, steps + 1)
            if not text:
                yield (line_of(name), text_of(name)), (written, steps)


def _members(node: Node) -> Iterator[tuple[Node, str]]:
    """Each name in an enum, with its value if that is written. Python writes none as `auto()`."""
    for each in node.named_children:
        if each.type in ("block", "expression_statement") or each.type.startswith("preproc_"):
            yield from _members(each)
        elif each.type == "assignment":
            text = text_of(each.child_by_field_name("right"))
            yield each.children[0], "" if text.endswith("auto()") else text or "?"
        elif each.type == "property_identifier":
            yield each, ""
        elif each.type.startswith("enum") and (name := each.child_by_field_name("name")):
            yield name, text_of(each.child_by_field_name("value"))
