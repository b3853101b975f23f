"""Makes the symbol of a Rust item, with its signature, doc comment and attributes."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from tree_sitter import Node

from codehop_ingest.languages.rust.attributes import Preamble, decorators_of
from codehop_ingest.languages.rust.paths import name_of
from codehop_ingest.languages.syntax import end_line_of, line_of, name_in, one_line, text_between

if TYPE_CHECKING:
    from codehop_ingest.languages.rust.lowering import Lowering

_LONGEST_HEADER = 2000


def define(file: Lowering, item: Node, label: str, preamble: Preamble, signature: str = "") -> int:
    """Add an item's symbol; -1 in a macro's template, where the code belongs to the macro."""
    name, place = name_in(item), file.place
    around = place.attributes if item.type == "function_item" else ()
    decorators = decorators_of(file, preamble._replace(attributes=(*around, *preamble.attributes)))
    if file.in_template:
        for decorator in decorators:
            file.out.evaluate(decorator)
        return -1
    definition = file.out.define(
        name_of(name),
        label,
        line_of(name),
        end_line_of(item),
        first_line=preamble.first_line,
        signature=signature or _signature(item),
        doc=preamble.doc,
        is_test=place.is_test or preamble.is_test,
        qualifier=place.qualifier,
        decorators=decorators,
    )
    if place.trait:
        file.traits_of[definition] = place.trait
    return definition


def disambiguate_members(file: Lowering) -> None:
    """Where a type has several members of one name, the id of each ends with its trait."""
    definitions = file.out.facts.definitions
    holders = [
        each.qualifier or (definitions[each.parent].name if each.parent >= 0 else "")
        for each in definitions
    ]
    counts = Counter(zip(holders, (each.name for each in definitions), strict=True))
    for index, trait in file.traits_of.items():
        each = definitions[index]
        if counts[holders[index], each.name] > 1:
            each.overload = f"({trait})"


def _signature(item: Node) -> str:
    """An item up to its body or value. A tuple's fields are kept."""
    until = item.child_by_field_name("body") or item.child_by_field_name("value")
    is_whole = until is None or until.type == "ordered_field_declaration_list"
    end = until.start_byte if until and not is_whole else item.end_byte
    header = text_between(item, item.start_byte, min(end, item.start_byte + _LONGEST_HEADER))
    return one_line(header).rstrip(" =;,")
