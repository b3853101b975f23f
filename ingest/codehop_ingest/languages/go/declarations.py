"""Makes the symbol of a Go declaration, with its doc comment and signature."""

import re

from tree_sitter import Node

from codehop_ingest.languages.builder import FactsBuilder
from codehop_ingest.languages.comments import doc_above
from codehop_ingest.languages.syntax import (
    end_line_of,
    first_child,
    line_of,
    one_line,
    text_between,
    text_of,
)

_DIRECTIVE = re.compile(r"^(?:go|nolint|lint):\S.*\n?", re.MULTILINE)
_GROUPS = ("type_declaration", "var_declaration", "const_declaration")


def define(
    out: FactsBuilder, node: Node, name: Node, label: str, keyword: str = "", qualifier: str = ""
) -> int:
    """Add a declaration's symbol. `keyword` starts its signature, if the node leaves that out."""
    return out.define(
        text_of(name),
        label,
        line_of(name),
        end_line_of(node),
        signature=_signature(node, keyword),
        doc=doc_of(node),
        qualifier=qualifier,
    )


def doc_of(node: Node) -> str:
    """A declaration's doc comment, which for a lone `type`, `var` or `const` is the keyword's."""
    group = node.parent
    if group is not None and group.type in _GROUPS and group.start_point[0] == node.start_point[0]:
        node = group
    return _DIRECTIVE.sub("", doc_above(node)).strip()


def _signature(node: Node, keyword: str) -> str:
    """A declaration up to its body, or else its first line."""
    if (body := node.child_by_field_name("body")) is None:
        header = text_of(node).partition("\n")[0]
    else:
        header = text_between(node, node.start_byte, body.start_byte)
    return one_line(f"{keyword} {header}").removesuffix("{").rstrip(" =")


def last_name_in(node: Node | None) -> Node | None:
    """The identifier that names a type: `T` in `*pkg.T[K]`."""
    while node is not None and node.type != "type_identifier":
        inner = node.child_by_field_name("name") or node.child_by_field_name("type")
        node = inner or first_child(node)
    return node
