"""What each non-test file writes of its functions and types, so that an update loads no file.

Its *listing* is about the file and its classes, and mostly stays the same when a function comes or
goes. Its *entries* are spread over groups by their names, so that namesakes are in one group.
"""

from __future__ import annotations

from enum import StrEnum, auto

from msgspec import Struct

from codehop_ingest.resolve import Program
from codehop_ingest.tables import hash_of
from codehop_queries.model.implicit import Implicit

GROUPS = 16


def group_of(name: str) -> int:
    return (hash_of(name) >> 32) % GROUPS


def side_of(program: Program, is_test: bool) -> str:
    """The evidence in a language's tests is kept apart from that in its other code."""
    return f"{program.name} {'tests' if is_test else 'code'}"


class Tag(StrEnum):
    """The kinds of *tags*. A tag is a number that stands for all the entries which have it."""

    SYMBOL = auto()
    """Of an id."""
    NAME = auto()
    """No local symbol has one."""
    SCOPE = auto()
    """Of a type's key, as are the next two."""
    MEMBER = auto()
    VISIBLE_MEMBER = auto()
    FILE = auto()
    """Of a path, as are the next four."""
    TOP_LEVEL = auto()
    VISIBLE_TOP_LEVEL = auto()
    EXPORTED = auto()
    DEFAULT_EXPORT = auto()
    DECLARED_API = auto()
    """What `Conventions.declared_api` gives for any file."""
    OWN = auto()
    """Of a text that `Conventions.tags` gives."""

    def of(self, subject: str = "") -> int:
        return hash_of(f"{self.value} {subject}")


TagUse = tuple[int, Implicit]


class Entry(Struct, array_like=True, eq=False, gc=False):
    """A symbol, with no position."""

    id: str
    name: str
    label: str
    signature: str
    qualifier: str
    has_scope: bool
    flags: int
    cls: int
    """Its `Tag.MEMBER`, or zero."""
    tags: list[int]
    is_local: bool
    is_visible: bool
    may_override: bool
    """It could take the place of a member that external code knows."""
    hides: bool
    """It has the name of an inherited member, which it is not known to override."""
    is_marked: bool
    """It has a decorator that may register it."""


EntryUse = tuple[Entry, Implicit]


class ListedClass(Struct, array_like=True, gc=False):
    name: str
    """Empty if it has no entry."""
    is_interface: bool
    lineage: list[str]
    """Its own key, and then those of its ancestors in the project."""
    is_open: bool
    """External code may know its members."""
    used: list[str | None]
    """For each external base, the pattern of the members that it uses; None if that is unknown."""


class Listing(Struct, array_like=True, eq=False):
    path: str
    name: str
    package: str
    includes: tuple[str, ...]
    lists_exports: bool
    declares_api: bool
    """It lists some exports, or has a `Conventions.declared_api`."""
    classes: list[ListedClass]
    for_tools: list[int]
    """The tags of all that a tool may look for in it."""
    covers: dict[int, list[int]]
    """By one of its tags, those of other files that this stands for too, as by a re-export."""
    exposes: dict[int, list[int]]
    """By a tag, those of what the users of its entries can reach through them."""
    by_name: dict[str, list[int]]
    """The same, by the names of its visible entries."""
