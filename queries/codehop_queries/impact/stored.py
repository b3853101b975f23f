"""Stores the transitions of all a project's states when it is indexed, and loads them.

Most changes to a large project lead to most of its states, and applying the rules to those is
nearly all of an impact's work. What is stored is only their result, for the project alone, with
enough to tell which part of it is `stale`. With nothing stored, an impact applies the rules itself.
"""

import hashlib
import zlib
from array import array
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from codehop_queries.db.database import Row
from codehop_queries.db.view import View
from codehop_queries.impact import stale
from codehop_queries.impact.outline import Outline, file_paths, read_outline
from codehop_queries.impact.state_graph import PackedGraph, StateGraph
from codehop_queries.impact.tables import Tables, read_tables, shapes
from codehop_queries.model.runtime import Item, Runtimes

LEAST_NODES = 2_000
"""A smaller project's states are found about as quickly as they are loaded."""

_RULES = ("impact/*.py", "traversal/*.py", "model/runtime.py", "cypher/impact/*", "cypher/walk/*")
_FIELDS = list(takewhile("project".__ne__, (each.name for each in fields(Item))))


class _Basis(msgspec.Struct):
    """What the states were made from. `digests` and `shapes` go by file."""

    identity: list[str | None]
    digests: dict[str, str]
    shapes: dict[str, bytes]


class _Checksums(msgspec.Struct):
    """The row of `impact/checksums`."""

    used: list[int | str]
    uses: list[int]
    related: list[int]
    relations: list[int]
    inheritance: int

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


class _States(msgspec.Struct):
    columns: list[_Column]
    """Those of `_FIELDS`, and then the id of the parent."""
    others: list[tuple[str, str] | None]
    """The items after the outline's: an inherited run's class and method, or a shared state's."""
    tables: Tables
    graph: PackedGraph
    checksums: _Checksums


class Drift(NamedTuple):
    """The files that were updated since the states were stored, and their rows now."""

    files: list[str]
    tables: Tables


class LoadedProject:
    """A project's outline, with its stored states if they can be used."""

    def __init__(self, view: View, runtimes: Runtimes) -> None:
        self.view = view
        self._stale: set[Item] = set()
        self._states: _States | None = None
        loaded = self._load(runtimes) if view.project.nodes >= LEAST_NODES else None
        self.outline = loaded or read_outline(view, runtimes)

    def add_to(self, graph: StateGraph) -> None:
        """Give the graph the states that still hold. Call it after the outline's last `add`."""
        if self._states is None:
            return
        outline, others, by_id = self.outline, self._states.others, self.outline.by_id
        runs = outline.suite.inherited_by_ids()
        graph.include(self._states.graph, [*outline.stored, *(e and runs.get(e) for e in others)])
        hidden = (by_id[id] for each in others if each and each not in runs for id in each)
        for item in {*self._stale, *stale.around_added(outline), *stale.with_holders(hidden)}:
            graph.forget(item)

    def _load(self, runtimes: Runtimes) -> Outline | None:
        view = self.view
        with ThreadPoolExecutor(2) as threads:
            # The server works on these while this process unpacks the states.
            version = threads.submit(view.run, "impact/version")
            summed = threads.submit(_checksums, view, alone=False)
            rows = view.run("impact/stored")
            if not rows or not rows[0]["basis"].startswith(_rules(runtimes)):
                return None
            states = msgspec.msgpack.decode(zlib.decompress(rows[0]["states"]), type=_States)
            *columns, parents = (map(v.__getitem__, array("i", at)) for v, at in states.columns)
            outline = Outline(view.name, runtimes, map(Item, *columns), parents, states.tables)
            drift = drift_since(view, runtimes, version.result()[0] | rows[0])
            checksums = summed.result()
        if drift is None or checksums.inheritance != states.checksums.inheritance:
            return None
        if drift.files:
            self._stale |= stale.update(outline, set(drift.files), drift.tables)
        if (nodes := checksums.differing(states.checksums)) or drift.files:
            self._stale.update(stale.with_other_uses(view, outline, nodes, drift.files))
        self._states = states
        return outline


def drift_since(
    view: View, runtimes: Runtimes, version: Row, most_files: int | None = None
) -> Drift | None:
    """None if no states are stored that can be used. `version` is the row of `impact/version`."""
    rules = _rules(runtimes)
    if not (version["basis"] or b"").startswith(rules):
        return None
    basis = msgspec.msgpack.decode(version["basis"].removeprefix(rules), type=_Basis)
    digests = dict(version["digests"])
    files = [file for file, digest in basis.digests.items() if digests.get(file) != digest]
    if basis.identity != version["identity"] or (
        most_files is not None and len(files) > most_files
    ):
        return None
    tables = read_tables(view, runtimes, files) if files else {}
    is_same_shape = shapes(tables) == {file: basis.shapes[file] for file in files}
    return Drift(files, tables) if is_same_shape else None


class Packer:
    """Reads what states are to be made from, and then packs them with that."""

    def __init__(self, view: View, runtimes: Runtimes, version: Row) -> None:
        # An edge that is added later than this will be seen as a difference.
        self._checksums = _checksums(view, alone=True)
        tables = read_tables(view, runtimes, file_paths(view))
        shaped = shapes(tables)
        digests = {file: digest for file, digest in version["digests"] if file in shaped}
        basis = _Basis(version["identity"], digests, shaped)
        self.basis = _rules(runtimes) + msgspec.msgpack.encode(basis)
        self.outline = Outline.of(view.name, runtimes, tables)

    def pack(self, graph: StateGraph) -> bytes:
        """The graph's first items must be the outline's, in order."""
        outline, items = self.outline, self.outline.stored
        columns = [_column(getattr(item, name) for item in items) for name in _FIELDS]
        columns.append(_column(item.parent and item.parent.id for item in items))
        runs = {run: ids for ids, run in outline.suite.inherited_by_ids().items()}
        others = [runs.get(item) if item else None for item in graph.items[len(items) :]]
        states = _States(columns, others, outline.tables, graph.packed(), self._checksums)
        return zlib.compress(msgspec.msgpack.encode(states), 1)


def _checksums(view: View, *, alone: bool) -> _Checksums:
    return _Checksums(**view.run("impact/checksums", alone=alone)[0])


def _column(values: Iterable[object]) -> _Column:
    distinct: dict[object, int] = {}
    hashable = (tuple(value) if isinstance(value, list) else value for value in values)
    positions = array("i", [distinct.setdefault(value, len(distinct)) for value in hashable])
    return _Column(list(distinct), positions.tobytes())


def _rules(runtimes: Runtimes) -> bytes:
    """A digest of the rules. The states that other rules gave, in any format, are not read."""
    return hashlib.sha256(_source() + repr(_as_data(runtimes)).encode()).digest()


@cache
def _source() -> bytes:
    package = Path(__file__).parents[1]
    paths = (path for pattern in _RULES for path in sorted(package.glob(pattern)))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).digest()


def _as_data(value: object) -> object:
    """A value whose `repr` is the same in every process."""
    if isinstance(value, Mapping):
        return [(key, _as_data(each)) for key, each in sorted(value.items())]
    if isinstance(value, tuple | list):
        return [_as_data(each) for each in value]
    if isinstance(value, set | frozenset):
        return sorted(value)
    return None if callable(value) else value
