"""Rust's namespaces and visibility, as the `space` bits of names and bindings.

A module's values, types and macros are three namespaces. Each has a bit for each reach: the shared
bits for `pub`, and further ones for `pub(crate)` and for private items. So a glob can leave out
what it may not see, and a lookup in the shared bits finds only what other crates can name. Among
the members of a type, fields and constants are VALUE and functions are METHOD.
"""

from typing import Final

from tree_sitter import Node

from codehop_ingest.expressions import METHOD, ORDINARY, TYPE, UNEXPORTED, VALUE

_RESTRICTED = UNEXPORTED.bit_length() - 1
_PRIVATE = _RESTRICTED + 4
_EVERY_REACH = 1 | 1 << _RESTRICTED | 1 << _PRIVATE

TEXTUAL: Final = UNEXPORTED << 8
"""A `macro_rules!` macro, which is known by its place in the text and not by its module."""
UNNAMED: Final = UNEXPORTED << 9
"""A trait that is imported `as _`."""
PUBLIC_GLOB: Final = UNEXPORTED << 10
"""Marks a glob that is `pub`. No name lies in it."""
PRIVATE_GLOB: Final = UNEXPORTED << 11
"""Marks a glob that is private."""

VALUES: Final = VALUE * _EVERY_REACH
TYPES: Final = TYPE * _EVERY_REACH
MACROS: Final = METHOD * _EVERY_REACH | TEXTUAL
ALL: Final = VALUES | TYPES | MACROS | UNNAMED
NOT_PRIVATE: Final = ORDINARY | ORDINARY << _RESTRICTED | UNNAMED
"""What a module shows to those that do not lie inside it."""


def glob_mark(reach: int) -> int:
    """What marks a glob, given the bits that `declared_in` gives its `use`."""
    return PUBLIC_GLOB if reach & ORDINARY else PRIVATE_GLOB if reach >> _PRIVATE else 0


def shows_glob(own: int, sought: int) -> bool:
    """A private glob serves only those who may see its module's private names."""
    return not own & PRIVATE_GLOB or bool(sought & ORDINARY << _PRIVATE)


def declared_in(item: Node, space: int) -> int:
    """The bits of an item in some of the shared namespaces, by the visibility written on it."""
    first = item.child(0) if item.child_count else None
    if first is None or first.type != "visibility_modifier":
        return space << _PRIVATE
    return space if first.text == b"pub" else space << _RESTRICTED
