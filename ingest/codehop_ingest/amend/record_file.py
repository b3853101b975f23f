"""Keeps a folder's record in the cache: an SQLite file of checksummed entries."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

import msgspec

from codehop_ingest.system.cache_files import RECORD_SUFFIX, cache_file
from codehop_ingest.system.files import replacing
from codehop_queries.model.amendment import Unfit

_STATE = "state"


class State(msgspec.Struct):
    """The inputs of the graph that the record stands for, as `Inputs` names them."""

    fingerprint: str
    setting: str
    revision: str
    digests: dict[str, str]


class RecordFile:
    def __init__(self, cache_folder: Path, root: Path) -> None:
        self._file = cache_file(cache_folder, root, RECORD_SUFFIX)

    def write(self, state: State, entries: Iterable[tuple[str, bytes]]) -> None:
        """Replace the record. Raises OSError or sqlite3.Error."""
        with replacing(self._file) as unfinished, closing(sqlite3.connect(unfinished)) as database:
            database.executescript(
                "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                "CREATE TABLE entries (key TEXT PRIMARY KEY, checksum INTEGER, value BLOB)"
            )
            _put(database, state, entries)

    @contextmanager
    def opened(self) -> Iterator[OpenRecord]:
        """A record that is missing, damaged or in use raises `Unfit`, at any read."""
        if not self._file.is_file():
            raise Unfit("no whole build has left a record")
        try:
            with closing(sqlite3.connect(self._file, timeout=0, check_same_thread=False)) as opened:
                opened.executescript("PRAGMA synchronous = OFF; BEGIN IMMEDIATE")
                yield OpenRecord(opened)
        except sqlite3.Error as error:
            raise Unfit(f"the record cannot be used: {error}") from error


class OpenRecord:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        try:
            self.state = msgspec.msgpack.decode(self.read(_STATE), type=State)
        except msgspec.DecodeError as error:
            raise Unfit("the record is another version's") from error

    def read(self, key: str) -> bytes:
        query = "SELECT checksum, value FROM entries WHERE key = ?"
        checksum, value = self._database.execute(query, (key,)).fetchone() or (None, b"")
        if not isinstance(value, bytes) or checksum != _checksum(key, value):
            raise Unfit("the record is damaged")
        return value

    def update(self, state: State, entries: Mapping[str, bytes]) -> None:
        _put(self._database, state, entries.items())


def _put(database: sqlite3.Connection, state: State, entries: Iterable[tuple[str, bytes]]) -> None:
    every = chain(entries, [(_STATE, msgspec.msgpack.encode(state))])
    rows = ((key, _checksum(key, value), value) for key, value in every)
    database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
    database.commit()


def _checksum(key: str, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key.encode()))
