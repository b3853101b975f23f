"""Keeps vectors on disk by model and text, so that no text is embedded twice on one machine."""

import hashlib
import sqlite3
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from codehop_queries.model.embedder import Vector

_MOST_VECTORS = 1_000_000
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class VectorCache:
    """One model's vectors. Processes may share it, and a fault in it costs only time."""

    def __init__(self, folder: Path, model_identity: str) -> None:
        self._path = folder / "vectors" / f"{model_identity[:32]}.sqlite"
        self.warnings: list[str] = []

    def get(self, texts: Iterable[str]) -> dict[str, Vector]:
        found = {}
        with self._tolerant(), self._opened() as store:
            for text in texts:
                key = _digest(text.encode())
                for data, check in store.execute("SELECT data, sum FROM v WHERE key = ?", [key]):
                    if isinstance(data, bytes) and check == _digest(key + data):
                        found[text] = array("f", data).tolist()
        return found

    def put(self, vectors: Mapping[str, Vector]) -> None:
        with self._tolerant(), self._opened() as store:
            for text, vector in vectors.items():
                key, data = _digest(text.encode()), array("f", vector).tobytes()
                store.execute("REPLACE INTO v VALUES (?, ?, ?)", [key, data, _digest(key + data)])
            oldest = "DELETE FROM v WHERE rowid <= (SELECT max(rowid) FROM v) - ?"
            store.execute(oldest, [_MOST_VECTORS])

    def clear(self) -> None:
        with self._tolerant():
            self._path.unlink(missing_ok=True)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=30)) as store, store:
            store.execute("CREATE TABLE IF NOT EXISTS v (key BLOB UNIQUE, data BLOB, sum BLOB)")
            yield store

    @contextmanager
    def _tolerant(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if not self.warnings:
                self.warnings.append(f"The vector cache {self._path} could not be used: {error}.")
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                with suppress(OSError):
                    self._path.unlink()


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()
