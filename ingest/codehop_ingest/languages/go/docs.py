"""The doc comment and the signature of a Go declaration."""

import re

from tree_sitter import Node

from codehop_ingest.languages.comments import doc_above
from codehop_ingest.languages.syntax import children_of, one_line, text_of

_DIRECTIVE = re.compile(r"^(?:go|nolint|lint):\S.*\n?", re.MULTILINE)
_GROUPS = ("type_declaration", "var_declaration", "const_declaration")


def doc_of(node: Node) -> str:
    """A declaration's doc comment, which for a lone `type`, `var` or `const` is the keyword's."""
    group = node.parent
    if group is not None and group.type in _GROUPS and group.start_point[0] == node.start_point[0]:
        node = group
    return _DIRECTIVE.sub("", doc_above(node)).strip()


def signature_of(node: Node, until: Node | None = None, keyword: str = "") -> str:
    """A declaration up to one of its parts, or else its first line."""
    if until is None:
        header = text_of(node).partition("\n")[0]
    else:
        header = (node.text or b"")[: until.start_byte - node.start_byte].decode(errors="replace")
    return one_line(f"{keyword} {header}").removesuffix("{").rstrip(" =")


def last_name_in(node: Node | None) -> Node | None:
    """The identifier that names a type: `T` in `*pkg.T[K]`."""
    while node is not None and node.type != "type_identifier":
        inner = node.child_by_field_name("name") or node.child_by_field_name("type")
        node = inner or next(iter(children_of(node)), None)
    return node
