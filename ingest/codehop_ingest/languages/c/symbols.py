"""Makes the symbol, the binding and the linkage of whatever a declaration names."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tree_sitter import Node

from codehop_ingest.expressions import Expression
from codehop_ingest.facts import Definition, Linkage
from codehop_ingest.languages.builder import LONGEST_NAME
from codehop_ingest.languages.c.vocabulary import EXPORTED, PRIVATE
from codehop_ingest.languages.comments import doc_above
from codehop_ingest.languages.syntax import end_line_of, line_of, one_line, text_between

if TYPE_CHECKING:
    from codehop_ingest.languages.c.lowering import Lowering

_WRAPPERS = ("template_declaration", "friend_declaration", "linkage_specification")
_HOLDERS = ("type_definition", "declaration", "field_declaration")


def describe(
    file: Lowering, node: Node, name: str, line: int, label: str, head_end: int | None = None
) -> Definition:
    """A symbol for a declaration, not yet among the file's. Its head ends at `head_end`."""
    whole = node
    while whole.parent and (
        whole.parent.type in _WRAPPERS
        or (whole is node and whole.parent.type in _HOLDERS and node.type.endswith("specifier"))
    ):
        whole = whole.parent
    end = min(head_end or node.end_byte, whole.start_byte + 1000)
    signature = one_line(text_between(whole, whole.start_byte, end).rstrip("; \n"))
    first = line_of(whole)
    is_exported = not file.edits.exporting_lines.isdisjoint(range(first - 1, line + 1))
    if file.is_private:
        signature = PRIVATE + signature
    elif (is_exported or file.place.is_foreign) and not signature.startswith(("extern", "static")):
        signature = EXPORTED + signature
    return Definition(
        name[:LONGEST_NAME],
        label,
        file.out.definition_around(file.place.scope),
        line,
        max(end_line_of(whole), line),
        first_line=first,
        signature=signature,
        doc=doc_above(whole, any_block=True),
        qualifier=".".join(file.place.qualifier),
    )


def publish(
    file: Lowering,
    name: str,
    value: Expression | None,
    *,
    is_internal: bool = False,
    signature: str = "",
    prototype: Definition | None = None,
    **details: Any,
) -> None:
    """Bind a name in the current namespace, class or block, and tell other files of it."""
    place = file.place
    if file.is_in_code:
        file.out.bind(name, value, **details)
        return
    binding = file.out.bind(name, value, scope=place.scope, origin=-1, **details)
    if not place.is_local:
        is_internal = is_internal or place.is_internal
        file.linkages.append(
            Linkage(file.qualified(name), place.scope, binding, signature, is_internal, prototype)
        )
