"""The tables through which tasks share their results.

A *task* is one stage of the work for one subject, which is mostly a file. It gives *rows*: at most
one value for each key. When it runs again, its rows are replaced whole. So a key holds what all
tasks say under it, and an update knows exactly which keys have changed.

A key's first word is its *kind*. Two kinds hold sets of hashes: `reads` has what each task depends
on, and `postings` is an inverted index, as from a name to the files that call it.
"""

from __future__ import annotations

import sys
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cache
from hashlib import blake2b
from typing import Any, TypeVar, cast
from zlib import adler32, crc32

import msgspec

T = TypeVar("T")

Rows = dict[str, bytes]
"""One task's values by their keys, or one key's values by their tasks."""

encode = msgspec.msgpack.Encoder().encode

_GROUPS = 32
"""The sets of one kind are spread over so many keys, so that an update rewrites few of them."""
_FEW_HASHES = 8
"""Searching bytes for one hash is ten times as quick as looking at each that they hold."""
_NO_ROWS: Rows = {}
_MASK = 2**64 - 1


def decode(value: bytes, kind: type[T]) -> T:
    return cast(T, _decoder(cast(Any, kind))(value))


@cache
def _decoder(kind: Any) -> Callable[[bytes], Any]:
    return msgspec.msgpack.Decoder(kind).decode


def hash_of(text: str | bytes) -> int:
    """The same in every process. A task that depends on a name or a key reads its hash."""
    data = text if isinstance(text, bytes) else text.encode(errors="surrogatepass")
    return crc32(data) << 32 | adler32(data)


def read_of(key: str) -> str:
    """What a task reads if it depends on a key. No name that a file spells is the same."""
    return key if " " in key else f"{key} "


def posters_key(kind: str, posting: int) -> int:
    """What a task reads if it depends on who makes a posting."""
    return (posting + hash_of(kind)) & _MASK


def presence_key(kind: str, posting: int) -> int:
    """What a task reads if it depends only on whether any does."""
    return posters_key(kind, posting) ^ 1


def among_key(kind: str) -> int:
    """In place of `presence_key`, for many postings that are asked about under several kinds. A
    task depends on one if it has read both this and the posting's `asked_key`."""
    return hash_of(f"among {kind}")


def asked_key(posting: int) -> int:
    return posting ^ 2


def subject_of(task: str) -> str:
    return task.partition(" ")[2]


def packed(hashes: Iterable[int]) -> bytes:
    return array("Q", sorted(hashes)).tobytes()


def unpacked(value: bytes) -> memoryview:
    return memoryview(value).cast("Q")


def common(hashes: set[int], value: bytes) -> set[int]:
    """Those of some hashes that are among some packed ones."""
    if len(hashes) <= _FEW_HASHES:
        return {each for each in hashes if each.to_bytes(8, sys.byteorder) in value}
    return hashes.intersection(unpacked(value))


def set_key(kind: str, subject: str) -> str:
    return f"{kind} {hash_of(subject) % _GROUPS}"


def set_row(kind: str, subject: str, hashes: Set[int]) -> Rows:
    """The row that holds a task's set, such as one of the kind `postings call`."""
    return {set_key(kind, subject): packed(hashes)} if hashes else {}


def postings_row(kind: str, subject: str, texts: Iterable[str]) -> Rows:
    return set_row(f"postings {kind}", subject, set(map(hash_of, texts)))


class Tables:
    """The rows that `stored` gives, with this run's changes laid over them."""

    def __init__(self, stored: Callable[[str], Rows] = lambda key: _NO_ROWS) -> None:
        self.stored = stored
        self.written: dict[str, Rows] = {}
        """All the rows of each key that has been written to."""
        self._unsorted: set[str] = set()
        self._posters: dict[str, dict[int, list[str]]] = {}
        self._present: dict[str, set[int]] = {}

    def rows(self, key: str) -> Mapping[str, bytes]:
        """In the order of their tasks' names, which is that of the stages and then of the paths."""
        rows = self.written.get(key)
        if rows is None:
            return self.stored(key)
        if key in self._unsorted:
            self._unsorted.remove(key)
            rows = self.written[key] = dict(sorted(rows.items()))
        return rows

    def value(self, key: str, kind: type[T]) -> T | None:
        """That of a key which only one task writes."""
        for value in self.rows(key).values():
            return decode(value, kind)
        return None

    def items(self, key: str, kind: type[list[T]]) -> list[T]:
        """The lists under a key, joined."""
        return [item for value in self.rows(key).values() for item in decode(value, kind)]

    def keys_of(self, task: str) -> Iterable[str]:
        return self.value(f"keys {task}", dict[str, bytes]) or ()

    def replace(self, task: str, rows: Rows) -> list[str]:
        """Make some rows all that a task has, and return the keys that this changes."""
        before = self.value(own := f"keys {task}", dict[str, bytes]) or {}
        # With digests, rows that stay the same need not be loaded, nor their neighbours.
        after = {key: blake2b(value, digest_size=8).digest() for key, value in rows.items()}
        changed = [key for key in before if key not in rows]
        changed += [key for key, digest in after.items() if before.get(key) != digest]
        for key in changed:
            self.put(task, key, rows.get(key))
        if changed:
            self.put(task, own, encode(after) if rows else None)
        return changed

    def put(self, task: str, key: str, value: bytes | None) -> None:
        """Set or remove one row."""
        if (rows := self.written.get(key)) is None:
            rows = self.written[key] = dict(self.stored(key))
        if value is None:
            del rows[task]
        else:
            if rows and task not in rows:
                self._unsorted.add(key)
            rows[task] = value
        if key.startswith("postings "):
            kind = key.partition(" ")[2].rpartition(" ")[0]
            self._posters.pop(kind, None)
            self._present.pop(kind, None)

    def sets(self, kind: str) -> Iterator[tuple[str, memoryview]]:
        """Each task's set of one kind."""
        return ((task, unpacked(it)) for rows in self._groups(kind) for task, it in rows.items())

    def holding(self, kind: str, wanted: set[int]) -> Iterator[tuple[str, set[int]]]:
        """The tasks whose set of one kind has any of some hashes, each with those."""
        for rows in self._groups(kind) if wanted else ():
            found = common(wanted, b"".join(rows.values()))
            for task, value in rows.items() if found else ():
                if own := common(found, value):
                    yield task, own

    def posters(self, kind: str, posting: int) -> list[str]:
        """The subjects of the tasks that make a posting, in order."""
        if kind not in self._posters:
            index = self._posters[kind] = defaultdict(list)
            for task, postings in self.sets(f"postings {kind}"):
                subject = subject_of(task)
                for each in postings:
                    index[each].append(subject)
        return sorted(self._posters[kind].get(posting, ()))

    def present(self, kind: str) -> Set[int]:
        """All the postings of a kind."""
        if kind not in self._present:
            sets = (postings for _, postings in self.sets(f"postings {kind}"))
            self._present[kind] = set[int]().union(*sets)
        return self._present[kind]

    def among(self, kind: str, wanted: Set[int]) -> set[int]:
        """Those of some postings that are made. It holds no more than those in memory."""
        missing = set(wanted)
        for rows in self._groups(f"postings {kind}") if wanted else ():
            missing -= common(missing, b"".join(rows.values()))
        return set(wanted - missing)

    def _groups(self, kind: str) -> Iterator[Mapping[str, bytes]]:
        return (self.rows(f"{kind} {group}") for group in range(_GROUPS))


class Posted:
    """The names that are posted under a kind, as a container."""

    def __init__(self, tables: Tables, kind: str) -> None:
        self._tables, self._kind = tables, kind
        self._known: dict[Any, bool] = {}

    def __contains__(self, name: Any) -> bool:
        found = self._known.get(name)
        if found is None:
            found = self._known[name] = hash_of(name) in self._tables.present(self._kind)
        return found
