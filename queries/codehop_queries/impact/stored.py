"""Stores the transitions of all a project's states when it is indexed, and loads them.

Most changes to a large project lead to most of its states, and applying the rules to those is
nearly all of an impact's work. What is stored is only their result, for the project alone, with
enough to tell which part of it is `stale`. With nothing stored, an impact applies the rules itself.
"""

import zlib
from array import array
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from typing import Any, NamedTuple

import msgspec

from codehop_queries.db.view import View
from codehop_queries.impact import basis, stale
from codehop_queries.impact.drift import updated_outline
from codehop_queries.impact.outline import Outline, read_outline
from codehop_queries.impact.state_graph import PackedGraph, StateGraph
from codehop_queries.impact.tables import Tables
from codehop_queries.model.runtime import Item, Runtimes

_SIZE_BYTES = 8
_FIELDS = list(takewhile("project".__ne__, Item.__struct_fields__))


class _Checksums(msgspec.Struct):
    """The row of `impact/checksums`."""

    used: list[int | str]
    uses: list[int]
    related: list[int]
    relations: list[int]

    def differing(self, other: "_Checksums") -> set[int | str]:
        """The nodes whose edges differ."""
        if self == other:
            return set()
        return {node for node, _, _ in self._all() ^ other._all()}

    def _all(self) -> set[tuple[int | str, int, bool]]:
        uses = ((*each, True) for each in zip(self.used, self.uses, strict=True))
        return {*uses, *((*e, False) for e in zip(self.related, self.relations, strict=True))}


class _Column(NamedTuple):
    """A field of all the items: its distinct values, and the position of each item's."""

    values: list[Any]
    positions: bytes


class _Reading(NamedTuple):
    """A list of the `Survey`: its digest, and the positions of the items whose rules read it."""

    digest: bytes
    readers: bytes


class _States(msgspec.Struct):
    columns: list[_Column]
    """Those of `_FIELDS`, and then the id of the parent."""
    others: list[tuple[str, str] | None]
    """The items after the outline's: an inherited run's class and method, or a shared state's."""
    tables: Tables
    graph: PackedGraph
    readings: dict[str, _Reading]
    keys: dict[str, int]
    checksums: _Checksums
    generation: int


class LoadedProject:
    """A project's outline, with its stored states if they can be used."""

    def __init__(self, view: View, runtimes: Runtimes) -> None:
        self.view = view
        self._stale: set[Item] = set()
        self._states: _States | None = None
        self._items: list[Item | None] = []
        """What each stored item is now, if it is still there."""
        self._changed_files: set[str] = set()
        loaded = self._load(runtimes) if view.project.nodes >= basis.LEAST_NODES else None
        self.outline = loaded or read_outline(view, runtimes)

    def add_to(self, graph: StateGraph) -> None:
        """Give the graph the states that still hold. Call it after the outline's last `add`."""
        if (states := self._states) is None:
            return
        runs = self.outline.suite.inherited_by_ids()
        graph.include(states.graph, [*self._items, *(e and runs.get(e) for e in states.others)])
        if self._changed_files or self.outline.added:
            self._stale.update(stale.around_added(self.outline), self._stale_readers(states))
            # A test that a class now inherits, or no longer does.
            ids = (id for each in runs.keys() ^ set(filter(None, states.others)) for id in each)
            self._stale.update(stale.with_holders(filter(None, map(self.outline.by_id.get, ids))))
        for item in self._stale:
            graph.forget(item)

    def _stale_readers(self, states: _States) -> Iterator[Item]:
        for name, (digest, readers) in states.readings.items():
            if self.outline.survey.digest(name, self._changed_files) != digest:
                yield from filter(None, map(self._items.__getitem__, array("i", readers)))

    def _load(self, runtimes: Runtimes) -> Outline | None:
        view = self.view
        with ThreadPoolExecutor(2) as threads:
            version = threads.submit(view.run, "impact/version")
            if not (rows := view.run("impact/stored")):
                return None
            now = basis.Basis.of(version.result()[0])
            if (files := now.files_changed_since(rows[0]["basis"], runtimes)) is None:
                return None
            # The server works on these while this process unpacks the states.
            summed = threads.submit(_checksums, view, alone=False)
            states = _unpacked(rows[0]["states"])
            is_as_stored = states.generation == view.generation and not view.linked
            keys = None if is_as_stored else threads.submit(_keys, view)
            *columns, parents = (map(v.__getitem__, array("i", at)) for v, at in states.columns)
            items = list(zip(map(Item, *columns), parents, strict=True))
            nodes = summed.result().differing(states.checksums)
        # With no update, only others' edges can have changed, which the checksums show.
        if keys or nodes:
            files |= basis.differing(states.keys, keys.result() if keys else _keys(view))
        outline, drift = updated_outline(view, runtimes, items, states.tables, files)
        self._stale.update(stale.after_update(outline, drift))
        if nodes or files:
            self._stale.update(stale.with_other_uses(view, outline, nodes, drift.files))
        self._states, self._changed_files = states, drift.files
        self._items = [outline.by_id.get(item.id) for item, _ in items]
        return outline


class Packer:
    """Reads what states are to be made from, and then packs them with that."""

    def __init__(self, view: View, runtimes: Runtimes) -> None:
        # A node or an edge that is added later than this will be seen as a difference.
        self._keys, self._checksums = _keys(view), _checksums(view, alone=True)
        self._generation = view.generation
        self.basis = basis.Basis.of(view.run("impact/version")[0]).packed(runtimes)
        self.outline = read_outline(view, runtimes)

    def pack(self, graph: StateGraph, readers: Mapping[str, set[int]]) -> bytes:
        """The graph's first items must be the outline's, in order. `readers` has their positions,
        by each list of the survey."""
        outline, items = self.outline, self.outline.stored
        columns = [_column(getattr(item, name) for item in items) for name in _FIELDS]
        columns.append(_column(item.parent and item.parent.id for item in items))
        runs = {run: ids for ids, run in outline.suite.inherited_by_ids().items()}
        others = [runs.get(item) if item else None for item in graph.items[len(items) :]]
        readings = {
            name: _Reading(outline.survey.digest(name), array("i", sorted(positions)).tobytes())
            for name, positions in readers.items()
        }
        made_from = self._keys, self._checksums, self._generation
        states = _States(columns, others, outline.tables, graph.packed(), readings, *made_from)
        encoded = msgspec.msgpack.encode(states)
        return len(encoded).to_bytes(_SIZE_BYTES) + zlib.compress(encoded, 1)


def _unpacked(packed: bytes) -> _States:
    """With a buffer of the right size, decompressing copies nothing."""
    size = int.from_bytes(packed[:_SIZE_BYTES])
    encoded = zlib.decompress(memoryview(packed)[_SIZE_BYTES:], bufsize=size)
    return msgspec.msgpack.decode(encoded, type=_States)


def _keys(view: View) -> dict[str, int]:
    (row,) = view.run("impact/keys")
    return dict(zip(row["files"], row["checksums"], strict=True))


def _checksums(view: View, *, alone: bool) -> _Checksums:
    return _Checksums(**view.run("impact/checksums", alone=alone)[0])


def _column(values: Iterable[object]) -> _Column:
    distinct: dict[object, int] = {}
    hashable = (tuple(value) if isinstance(value, list) else value for value in values)
    positions = array("i", [distinct.setdefault(value, len(distinct)) for value in hashable])
    return _Column(list(distinct), positions.tobytes())
