"""The form in which a language declares its reflection, entry points and public API."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from codehop_ingest.facts import Definition
from codehop_ingest.resolve import Symbol
from codehop_ingest.usage.rows import EntryUse, Tag, TagUse

if TYPE_CHECKING:
    from codehop_ingest.usage.file_symbols import Declaration, DynamicUse, FileSymbols
    from codehop_ingest.usage.marks import Namesakes
    from codehop_ingest.usage.project_index import ProjectIndex

NOTHING = re.compile(r"(?!)")
EVERYTHING = re.compile(r".*", re.DOTALL)


def any_of(patterns: str) -> re.Pattern[str]:
    """One pattern from several that white space separates."""
    return re.compile("|".join(patterns.split()))


@dataclass(frozen=True)
class Conventions:
    """Patterns match whole names and paths. The defaults call nothing dead."""

    public_api: Callable[[ProjectIndex], Iterable[int]] = lambda index: map(
        Tag.FILE.of, index.by_path
    )
    """The tags of what the project exports to its users by name."""
    declared_api: Callable[[FileSymbols], Iterable[Symbol]] = lambda symbols: ()
    """The part of that for which a file's code must be resolved."""
    tags: Callable[[Declaration], Iterable[str]] = lambda declaration: ()
    """Any further sets that a symbol is in, for `public_api` to choose from."""
    is_hidden: Callable[[Definition], bool] = lambda definition: False
    """Whether a symbol is not for the users of its module or class."""
    entry_points: re.Pattern[str] = NOTHING
    """Names that a runtime or a tool looks for at the top of a file."""
    entry_files: re.Pattern[str] = NOTHING
    """Paths of files whose every visible name a tool may look for, or that only declare."""
    entry_members: re.Pattern[str] = NOTHING
    """Names of methods that a runtime looks for in any class."""
    short_names: re.Pattern[str] = NOTHING
    """Names of which a template or a string holds only a group, as `total` for `getTotal`."""
    special: re.Pattern[str] = NOTHING
    """Names of methods that the language runs on an object or its class."""
    may_merge: Callable[[Declaration], bool] = lambda entry: False
    """Whether a declaration may add to one of the same name elsewhere, and so needs no user."""
    external_methods: Callable[[ProjectIndex], re.Pattern[str]] = lambda index: NOTHING
    """Names of methods that external code calls on objects that declare no base for them."""
    plain_decorators: re.Pattern[str] = NOTHING
    """Last names of the decorators that register nothing."""
    exposing_decorators: re.Pattern[str] = NOTHING
    """Last names of the other decorators of a class that open its members to a framework."""
    plain_bases: re.Pattern[str] = NOTHING
    """Last names of the external bases that call only special methods."""
    inert_bases: re.Pattern[str] = EVERYTHING
    """Last names of the other external bases and metaclasses by which nothing finds a subclass."""
    known_bases: Mapping[str, re.Pattern[str]] = field(default_factory=dict)
    """By an external base's dotted name, the names of all the members that its library uses."""
    subclass_hook: str = ""
    """The method by which a class learns of each subclass."""
    subclass_list: str = ""
    """The member that lists a class's subclasses."""
    by_shape: bool = False
    """An object can stand in for another whose members it has, whatever their types."""
    extensions_implement: bool = False
    """An extension's second base is an interface that requires all of its methods."""
    own_uses: Callable[[FileSymbols], Iterable[DynamicUse]] = lambda symbols: ()
    other_uses: Callable[[ProjectIndex], Iterable[TagUse]] = lambda index: ()
    namesake_uses: Callable[[Namesakes], Iterable[EntryUse]] = lambda group: ()
    """The reasons that no pattern here can give: in one file's code, in many, and by a name."""
    reflectors: Collection[str] = ()
    """Last names of the calls that search their first argument by a computed name."""
    own_reflectors: Collection[str] = ()
    """Last names of the calls that search the calling file by a computed name."""
    finders: Collection[str] = ()
    """Last names of the calls that find a symbol anywhere by a computed name."""
    scanners: Collection[str] = ()
    """Last names of the calls that search the program for the subtypes of a type."""
    loaders: Collection[str] = ()
    """Last names of the calls that import a module by a computed name."""
    listers: Collection[str] = ()
    """Last names of the calls that list a folder, from which a loader may take its names."""
    own_place: Collection[str] = ()
    """The names by which a file knows where it lies."""
    imports_paths: bool = False
    """A relative path with a computed part or a wildcard may be imported."""
    member_tables: Collection[str] = ()
    """The members that hold all of an object's members by name."""
    indexes_members: bool = False
    """`object[name]` reads a member."""
    container_methods: re.Pattern[str] = NOTHING
    """Names of the built-in containers' methods, which only keep what they are given."""
