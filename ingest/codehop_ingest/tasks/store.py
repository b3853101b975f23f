"""Keeps a folder's tables between runs: an SQLite file of buckets, each with its checksum.

It is a cache. One state names the checksums of all buckets, so a file that is damaged, or that
mixes two runs, is noticed at the first bucket that is wrong.
"""

from __future__ import annotations

import os
import sqlite3
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec

from codehop_ingest.system.cache_files import STORE_SUFFIX, cache_file, prune, trouble
from codehop_ingest.tables import Rows, decode, encode

_STATE = ""
_KEYS_PER_BUCKET = 400
"""Of all kinds together. Each kind has buckets of its own, so that small rows stay apart."""
_SECONDS_TO_WAIT = 30
_NO_ROWS: Rows = {}


class Damaged(Exception):
    """What is stored cannot be trusted."""


class _State(msgspec.Struct):
    version: str
    published: Sequence[str] = ()
    buckets: int = 1
    checksums: dict[str, int] = {}


class Store:
    """It is locked while it is open. With no folder, or after trouble, it holds nothing.

    `version` stands for the code that makes the rows. `why_empty` is for the user.
    """

    def __init__(self, cache_folder: Path | None, root: Path, version: str) -> None:
        self.warnings: list[str] = []
        self.why_empty = "no earlier run has left its results in the cache"
        self._file = cache_folder and cache_file(cache_folder, root, STORE_SUFFIX)
        self._database: sqlite3.Connection | None = None
        self._state = _State(version)
        self._buckets: dict[str, dict[str, Rows]] = {}
        try:
            self._open()
            self._read_state()
        except Damaged:
            self.discard()
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)

    @property
    def published(self) -> Sequence[str]:
        """The fingerprints that stand for the graph of these rows."""
        return self._state.published

    @property
    def is_empty(self) -> bool:
        return not self._state.checksums

    def rows(self, key: str) -> Rows:
        return self._bucket(self._name(key)).get(key, _NO_ROWS)

    def clear(self) -> None:
        """Forget all rows, so that the next `save` replaces them."""
        self._state, self._buckets = _State(self._state.version), {}

    def discard(self) -> None:
        """Start a new file in the place of a damaged one."""
        assert self._file
        self.why_empty = "the cache was damaged"
        self.warnings.append(trouble(self._file, "was damaged", "Every file was parsed again."))
        self.close()
        self.clear()
        try:
            self._file.unlink(missing_ok=True)
            self._open()
        except (OSError, sqlite3.Error, Damaged) as error:
            self._give_up(error)

    def save(self, written: Mapping[str, Rows], published: Sequence[str]) -> None:
        """Replace the rows of some keys, in one step. `rows` goes on giving the old ones."""
        if not (self._database and self._file):
            return
        state, by_bucket = self._state, defaultdict(list)
        if is_new := self.is_empty:
            state.buckets = 1 + len(written) // _KEYS_PER_BUCKET
        for key in written:
            by_bucket[self._name(key)].append(key)
        checksums = dict(state.checksums)
        try:
            self._database.execute("DELETE FROM buckets WHERE ?", (is_new,))
            for name, keys in by_bucket.items():
                bucket = self._bucket(name) | {key: written[key] for key in keys}
                checksums[name] = self._put(name, {k: each for k, each in bucket.items() if each})
            self._put(_STATE, _State(state.version, published, state.buckets, checksums))
            self._database.commit()
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)
        else:
            self.warnings += prune(self._file)

    def close(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):  # Nothing is left to be written.
                self._database.close()
        self._database = None

    def _open(self) -> None:
        """Another run of the same folder is waited for, since it does the same work."""
        if self._file is None:
            return
        self._file.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(self._file, os.O_CREAT | os.O_RDWR, 0o600))
        self._database = sqlite3.connect(self._file, timeout=0.2, check_same_thread=False)
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while True:
            try:
                self._database.executescript(
                    "PRAGMA page_size = 16384; PRAGMA synchronous = OFF; BEGIN IMMEDIATE;"
                    "CREATE TABLE IF NOT EXISTS buckets (name TEXT PRIMARY KEY, checksum, value)"
                )
                return
            except sqlite3.DatabaseError as error:
                if not isinstance(error, sqlite3.OperationalError):
                    raise Damaged from error
                if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise

    def _read_state(self) -> None:
        if self._database and (value := self._get(_STATE)) is not None:
            try:
                state = decode(value, _State)
            except msgspec.DecodeError:
                state = _State("")
            if state.version == self._state.version:
                self._state = state
            else:
                self.why_empty = "the cache is that of another version of codehop"

    def _name(self, key: str) -> str:
        return f"{key.partition(' ')[0]} {crc32(key.encode()) % self._state.buckets}"

    def _bucket(self, name: str) -> dict[str, Rows]:
        if name not in self._state.checksums:
            return {}
        if name not in self._buckets:
            value = self._get(name, self._state.checksums[name])
            if value is None:
                raise Damaged
            self._buckets[name] = decode(value, dict[str, Rows])
        return self._buckets[name]

    def _get(self, name: str, expected: int | None = None) -> bytes | None:
        if self._database is None:
            raise Damaged
        try:
            query = "SELECT checksum, value FROM buckets WHERE name = ?"
            row = self._database.execute(query, (name,)).fetchone()
        except sqlite3.DatabaseError as error:
            raise Damaged from error
        if row and not (type(row[1]) is bytes and crc32(row[1]) == row[0] == (expected or row[0])):
            raise Damaged
        return bytes(row[1]) if row else None

    def _put(self, name: str, content: object) -> int:
        assert self._database
        checksum = crc32(value := encode(content))
        query = "INSERT OR REPLACE INTO buckets VALUES (?, ?, ?)"
        self._database.execute(query, (name, checksum, value))
        return checksum

    def _give_up(self, error: Exception) -> None:
        assert self._file
        cause = error.strerror if isinstance(error, OSError) else error
        is_busy = getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
        advice = "Another run has it." if is_busy else "Set CODEHOP_CACHE to a writable folder."
        self.warnings.append(trouble(self._file, f"could not be written ({cause})", advice))
        self.why_empty = "the cache cannot be used"
        self.close()
