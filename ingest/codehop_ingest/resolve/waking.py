"""Works out whom a change of the resolver's tables concerns.

A file depends on the scopes that it has seen, and on each member that it spells and that one of
those scopes may have. The second is two hashes, which must both be among what a task has read.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from codehop_ingest.facts import ScopeKind
from codehop_ingest.resolve.api import Reach, Unit
from codehop_ingest.resolve.hierarchy import Bases, lineage
from codehop_ingest.resolve.mentions import importers_key, receiver_key
from codehop_ingest.resolve.program import member_key, members_key
from codehop_ingest.tables import Tables, decode, hash_of, subject_of, unpacked

PROJECT = hash_of("the whole project")
"""Every file reads this."""
READS = "reads resolve"
WAKING = ("api ", "bases ", "loose ", "reverse ", "history ")
"""The starts of the keys whose changes a `Waker` follows."""
_EXTENSION = f"{ScopeKind.EXTENSION:d}."

_Units = dict[tuple[str, str | None], Unit]


@dataclass
class Changes:
    """The hashes of what has changed."""

    keys: set[int] = field(default_factory=set)
    members: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    """By a name, the scopes in which it may now mean something else."""
    names: dict[int, str] = field(default_factory=dict)
    """What users are told of some of the hashes."""

    def update(self, other: Changes) -> None:
        self.keys |= other.keys
        self.names |= other.names
        for name, scopes in other.members.items():
            self.members[name] |= scopes

    def without(self, other: Changes) -> Changes:
        members = {
            name: own for name, own in self.members.items() if own != other.members.get(name)
        }
        return Changes(self.keys - other.keys, members, self.names)

    def _among(self, reads: Collection[int]) -> set[int]:
        """Those of a task's reads that have changed."""
        names = filter(self.members.__contains__, reads)
        changed = (each for each in names if not self.members[each].isdisjoint(reads))
        return self.keys.intersection(reads).union(changed)

    def woken(self, tables: Tables, kind: str) -> Iterator[tuple[str, set[int]]]:
        """The subject of each task that has read any of it, with the hashes that it has read."""
        wanted = self.keys.union(self.members, *self.members.values())
        for task, reads in tables.holding(kind, wanted):
            if changed := self._among(reads):
                yield subject_of(task), changed


class Waker:
    """Compares the tables with what was stored. `sought_below` is this run's."""

    def __init__(self, tables: Tables, sought_below: set[str]) -> None:
        self._tables, self._sought_now = tables, sought_below
        self._before = Tables(tables.stored)
        self._done: set[tuple[str, str | None]] = set()
        self._units: dict[str, _Units] = {}

    def changes(self, keys: Iterable[str], most_files: int) -> Changes | None:
        """What follows from the keys that have been written. None if it wakes too many files."""
        step, total, woken = Changes(), Changes(), set()
        self._units, self._done = {}, set()
        for key in keys:
            self._add_row(step, key)
        while step.keys or step.members:
            total.update(step)
            step, last = Changes(), step
            for path, read in last.woken(self._tables, READS):
                woken.add(path)
                if len(woken) > most_files:
                    return None
                for place, unit in self._api(path).items():
                    if not read.isdisjoint(unpacked(unit.mentions)):
                        self._add_unit(step, path, place, unit.reach)
        return total

    @cached_property
    def _sought_below(self) -> set[str]:
        return self._sought_now.union(self._tables.items("sought below", list[str]))

    def _api(self, path: str) -> _Units:
        if path not in self._units:
            self._units[path] = _units_in(self._tables.rows(f"api {path}"))
        return self._units[path]

    def _add_row(self, changes: Changes, key: str) -> None:
        kind, _, subject = key.partition(" ")
        if kind == "api":
            old, new = _units_in(self._tables.stored(key)), self._api(subject)
            for place in old.keys() | new.keys():
                one, other = old.get(place), new.get(place)
                if not (one and other and one.digest == other.digest):
                    reach = (one.reach if one else 0) | (other.reach if other else 0)
                    is_rewritten = not (one and other and one.shape == other.shape)
                    self._add_unit(changes, subject, place, reach | Reach.MEMBERS * is_rewritten)
        elif kind == "bases":
            self._add_bases(changes, subject)
        elif kind == "loose":
            changes.keys.add(PROJECT)
        elif kind == "reverse":
            self._add_member(changes, *subject.rsplit("\0", 1))
        elif kind == "history":
            scope, _, part = subject.rpartition("\0")
            if part.startswith("."):
                self._add_member(changes, scope, part[1:])

    def _add_unit(
        self, changes: Changes, path: str, place: tuple[str, str | None], reach: int
    ) -> None:
        if place in self._done:
            return
        self._done.add(place)
        scope, name = place
        if not reach & Reach.HOLDERS:
            changes.keys.add(hash_of(f"outline {path}"))
        if reach & Reach.PROJECT:
            changes.keys.add(PROJECT)
        if name is None or reach & Reach.SCOPE:
            changes.keys.update(map(hash_of, (scope, importers_key(scope))))
        if name is None:
            return
        changes.keys.add(hash_of(member_key(scope, name)))
        if reach & Reach.NAME:
            changes.keys.add(hash_of(name))
        if reach & Reach.MEMBERS:
            is_extension = scope.rpartition("\0")[2].startswith(_EXTENSION)
            classes = [scope, *(self._heirs(scope) if is_extension else ())]
            changes.keys.update(hash_of(members_key(each)) for each in classes)
        self._add_member(changes, scope, name)

    def _add_member(self, changes: Changes, scope: str, name: str) -> None:
        holders, pending = {scope}, [scope]
        while pending:
            fresh = self._heirs(pending.pop()) - holders
            holders |= fresh
            pending += fresh
        changes.names[hash_of(name)] = name
        changes.members[hash_of(name)].update(map(hash_of, holders))
        is_module = scope.rpartition("\0")[2].startswith(f"{ScopeKind.MODULE:d}.")
        kind = "implicit export" if is_module else "implicit"
        for key in (member_key(each, name) for each in holders if is_module or each != scope):
            changes.keys.add(hash_of(key))
            changes.names[hash_of(key)] = name
        is_special = not (is_module or name.isidentifier())
        if is_special or hash_of(name) in self._tables.present(kind):
            changes.keys.update(map(hash_of, [*holders, *map(importers_key, holders)]))
        self._add_above(changes, set[str]().union(*map(self._lineage, holders)), [name])

    def _add_bases(self, changes: Changes, cls: str) -> None:
        """A class's ancestors may now find each other's members through it."""
        changes.keys.add(hash_of(cls))
        related = self._lineage(cls)
        changes.keys.update(hash_of(f"below {each}") for each in related)
        rows = (each.value(f"bases {cls}", Bases) for each in (self._tables, self._before))
        if sum(len(set(each.keys)) for each in rows if each) > 1:
            lineages = {each: self._lineage(each) for each in related}
            for home in related:
                apart = [it for it in related - lineages[home] if home not in lineages[it]]
                own = [it for it in related - {home} if cls == home or it in apart]
                self._add_above(changes, own, self._tables.value(f"names {home}", list[str]) or [])

    def _add_above(self, changes: Changes, classes: Iterable[str], names: list[str]) -> None:
        for cls in classes:
            for name in names:
                if member_key(cls, name) in self._sought_below:
                    changes.members[hash_of(name)].add(hash_of(receiver_key(cls)))

    def _heirs(self, scope: str) -> set[str]:
        tables = self._tables, self._before
        keys = f"heirs {scope}", f"children {scope}"
        return {heir for each in tables for key in keys for heir in each.items(key, list[str])}

    def _lineage(self, cls: str) -> set[str]:
        return lineage(self._tables, cls) | lineage(self._before, cls)


def _units_in(rows: Mapping[str, bytes]) -> _Units:
    apis = (decode(each, tuple[str, list[Unit]]) for each in rows.values())
    return {(file + unit.scope, unit.name): unit for file, units in apis for unit in units}
