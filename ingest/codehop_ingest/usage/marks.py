"""Matches all the evidence with one group of entries, and sets their property `implicit`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from codehop_ingest.facts import Flag
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import Program
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.evidence import Searches
from codehop_ingest.usage.reach import Reach
from codehop_ingest.usage.rows import Entry, EntryUse, side_of
from codehop_ingest.usage.text_files import words_by_reason
from codehop_ingest.words import lower_first
from codehop_queries.model.implicit import Implicit

_CERTAIN = (Implicit.CALLBACK, Implicit.REGISTERED)
_FOREIGN = re.compile(r"[^(]*\b(extern|native)\s")


def add_marks(builder: GraphBuilder, group: int, languages: Mapping[Program, Conventions]) -> None:
    groups = [Namesakes(builder, group, *each) for each in languages.items()]
    foreign = _foreign_names(groups)
    for each in (it for it in groups if it.entries):
        each.mark(foreign)


class Namesakes:
    """One language's entries of a group."""

    def __init__(
        self, builder: GraphBuilder, group: int, program: Program, conventions: Conventions
    ) -> None:
        self.builder, self._group = builder, group
        self._program, self._conventions = program, conventions
        self.entries = builder.items(f"entries {program.name} {group}", list[Entry])
        self.by_id = {entry.id: entry for entry in self.entries}
        self.by_name: dict[str, list[Entry]] = defaultdict(list)
        self._by_tag: dict[int, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if not entry.is_local:
                self.by_name[entry.name].append(entry)
            for tag in entry.tags:
                self._by_tag[tag].append(entry)
        self._reasons: dict[Entry, set[Implicit]] = defaultdict(set)

    def mark(self, foreign: Collection[str]) -> None:
        reach = self._reach
        self._record((each, Implicit.UNRESOLVED) for each in self._named(foreign))
        self._record(self._public())
        self._record(map(self._narrowed, [*self._declared(), *self._tagged_for(reach.declared)]))
        self._record(self._conventions.namesake_uses(self))
        self._record(self._named_in(reach.in_code, is_test=False))
        self._record([*self._tagged_for(reach.by_words), *self._named_by_words()])
        named = {entry for entry, _ in self._named_in(reach.in_tests, is_test=True)}
        self._record((each, Implicit.NAMED_IN_TESTS) for each in named & self._unexplained())
        for entry, reasons in self._reasons.items():
            self.builder.properties(entry.id)["implicit"] = sorted(reasons)

    @cached_property
    def _reach(self) -> Reach:
        return self.builder.shared(_reach_of, self._program.name)

    def _public(self) -> Iterator[EntryUse]:
        public = self._tagged(self._reach.public)
        named = self._named(self.builder.among("documented", self.by_name))
        documented = self._tagged(self._reach.documented) | {it for it in named if it.is_visible}
        yield from ((entry, Implicit.PUBLIC_API) for entry in public)
        yield from ((entry, Implicit.DOCUMENTED) for entry in documented - public)

    def _declared(self) -> Iterator[EntryUse]:
        yield from self._written("declared " + self._program.name)
        opened, is_external = self._tagged(self._reach.opened), self._is_external
        for entry in self.entries:
            if entry.may_override and (entry in opened or is_external.fullmatch(entry.name)):
                yield entry, Implicit.OUTSIDE_OVERRIDE
            elif entry.hides:
                yield entry, Implicit.SAME_NAME

    def _narrowed(self, use: EntryUse) -> EntryUse:
        """A well-known library uses only some members. A decorator may register any with it."""
        entry, reason = use
        used, name = self._reach.used.get(entry.cls), entry.name
        if reason is not Implicit.OUTSIDE_OVERRIDE or not used or entry.is_marked:
            return use
        is_used = any(each is None or re.fullmatch(each, name) for each in used)
        is_used = is_used or bool(self._is_external.fullmatch(name))
        return (
            use
            if is_used or self.builder.has("declared", name)
            else (entry, Implicit.OUTSIDE_OBJECT)
        )

    def _named_in(self, searches: Searches, is_test: bool) -> list[EntryUse]:
        """A name that is merely unresolved says nothing new of a symbol that has a reason."""
        among, side = self.builder.among, side_of(self._program, is_test)
        names, unexplained = self.by_name.keys(), {each.name for each in self._unexplained()}
        written = self._written(f"named_by {side}")
        uses = [(it, why) for it, why in written if it.name in unexplained or why in _CERTAIN]
        uses += ((entry, Implicit.REFLECTION) for entry in self._tagged(searches.searched))
        unresolved = among(f"{side} name", unexplained)
        for reason, found in (
            (Implicit.STRING, among(f"{side} word", names) | searches.affixes.matching(names)),
            (Implicit.UNRESOLVED, unresolved),
            (Implicit.UNREAD_CODE, among(f"{side} unread", names)),
        ):
            uses += ((entry, reason) for entry in self._named(found))
        of_members = {Implicit.STRING: searches.member_affixes.matching(names)}
        for reason in (Implicit.UNRESOLVED, Implicit.SAME_NAME):
            of_members[reason] = among(f"{side} member {reason.value}", unexplained - unresolved)
        for reason, found in of_members.items():
            uses += ((entry, reason) for entry in self._named(found) if entry.cls)
        return uses

    def _named_by_words(self) -> Iterator[EntryUse]:
        """A string or a template may hold a name, or a short form of it."""
        meant = defaultdict[str, list[Entry]](list)
        for name, entries in self.by_name.items():
            match = self._conventions.short_names.fullmatch(name)
            shorts = list(filter(None, match.groups())) if match else []
            for word in {name, *shorts, *map(lower_first, shorts)}:
                meant[word] += entries
        for reason, words in words_by_reason(self.builder, self._program, meant):
            yield from ((entry, reason) for word in words for entry in meant[word])

    @cached_property
    def _is_external(self) -> re.Pattern[str]:
        return re.compile(self._reach.external_methods)

    def _written(self, key: str) -> list[EntryUse]:
        rows = self.builder.items(f"{key} {self._group}", list[tuple[str, Implicit]])
        return [(self.by_id[symbol], reason) for symbol, reason in rows if symbol in self.by_id]

    def _named(self, names: Collection[str]) -> Iterator[Entry]:
        return (entry for name in self.by_name.keys() & names for entry in self.by_name[name])

    def _tagged(self, tags: Iterable[int]) -> set[Entry]:
        return {entry for tag in self._by_tag.keys() & tags for entry in self._by_tag[tag]}

    def _tagged_for(self, reasons: Mapping[Implicit, list[int]]) -> Iterator[EntryUse]:
        return ((it, reason) for reason, tags in reasons.items() for it in self._tagged(tags))

    def _record(self, uses: Iterable[EntryUse]) -> None:
        for entry, reason in uses:
            self._reasons[entry].add(reason)

    def _unexplained(self) -> set[Entry]:
        """Only its name would make outside code use a member of an `OUTSIDE_OBJECT`."""
        reasons, weak = self._reasons, {Implicit.OUTSIDE_OBJECT}
        return {each for each in self.entries if weak.issuperset(reasons.get(each, ()))}


def _reach_of(builder: GraphBuilder, language: str) -> Reach:
    (reach,) = builder.read(f"reach {language}", Reach)
    return reach


def _foreign_names(groups: Sequence[Namesakes]) -> set[str]:
    """The names that a declaration with no body shares with another symbol, in any language.

    No edge leads across an `extern` block, a bridge or a `DllImport`, so either end may be used.
    """
    declared = {entry.name for each in groups for entry in each.entries if _is_foreign(entry)}
    return {name for name in declared if sum(len(it.by_name.get(name, ())) for it in groups) > 1}


def _is_foreign(entry: Entry) -> bool:
    if _FOREIGN.match(entry.signature):
        return True
    return bool(entry.flags & Flag.ABSTRACT) and not (entry.cls or entry.flags & Flag.OVERLOAD)
