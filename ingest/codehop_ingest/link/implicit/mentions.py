"""The names and objects by which code may mean a symbol although no edge says so."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from codehop_ingest.link.implicit.catalog import Catalog, Mark
from codehop_ingest.link.implicit.words import words_in_strings
from codehop_ingest.resolve.program import Body
from codehop_queries.implicit import Implicit

_HOLE = re.compile(r"%(?:\(\w+\))?[sv]|\$?\{[\w.]*\}")
_HEAD = re.compile(r"(?:^|[.:#])([A-Za-z_]\w+)\0")
_TAIL = re.compile(r"\0(\w{3,})$")


@dataclass
class Affixes:
    """The constant ends of names that are built at run time."""

    prefixes: set[str] = field(default_factory=set)
    suffixes: set[str] = field(default_factory=set)

    def add(self, shape: str) -> None:
        """Take in a string in which a zero stands for each computed part."""
        if "\0" in shape and " " not in shape:
            self.prefixes.update(_HEAD.findall(shape))
            self.suffixes.update(_TAIL.findall(shape))

    def add_constant(self, text: str) -> None:
        """Take in a string that may be a format or a name's end: `do_%s`, `do_`, `_handler`."""
        self.add("\0" * text.startswith("_") + _HOLE.sub("\0", text) + "\0" * text.endswith("_"))

    def update(self, other: Affixes) -> None:
        self.prefixes |= other.prefixes
        self.suffixes |= other.suffixes

    def matching(self, catalog: Catalog) -> set[str]:
        prefixes, suffixes = tuple(self.prefixes), tuple(self.suffixes)
        return {
            name for name in catalog.by_name if name.startswith(prefixes) or name.endswith(suffixes)
        }


@dataclass
class Mentions:
    """What the product's files mention, or what the tests' do."""

    strings: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    """Unresolved names that may mean anything."""
    member_names: dict[Implicit, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Names that can only mean a member of a class."""
    affixes: Affixes = field(default_factory=Affixes)
    member_affixes: Affixes = field(default_factory=Affixes)
    searched_classes: set[Body] = field(default_factory=set)
    symbols: set[Mark] = field(default_factory=set)

    @cached_property
    def words(self) -> set[str]:
        """The names in the strings, once the search is over."""
        return words_in_strings(self.strings)

    def marks(self, catalog: Catalog) -> Iterator[Mark]:
        yield from self.symbols
        for entry in catalog.named(self.words | self.affixes.matching(catalog)):
            yield entry.symbol, Implicit.STRING
        for entry in catalog.named(self.names):
            yield entry.symbol, Implicit.UNRESOLVED
        built = {Implicit.STRING: self.member_affixes.matching(catalog)}
        for reason, names in (self.member_names | built).items():
            yield from ((entry.symbol, reason) for entry in catalog.named(names) if entry.cls)
        for entry in catalog.members_of_any(self.searched_classes):
            yield entry.symbol, Implicit.REFLECTION
