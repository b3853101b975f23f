"""Writes the cache that incremental updates need, in the background while Neo4j loads."""

import sqlite3
from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from codehop_ingest.amend import state_of
from codehop_ingest.amend.record_file import RecordFile
from codehop_ingest.inputs import Inputs
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.deep import start_deep


class Recording:
    """One write of that cache. A failure is only a warning."""

    def __init__(self, cache: Path, inputs: Inputs, entries: Iterable[tuple[str, bytes]]) -> None:
        self._cache = cache
        self._write = partial(RecordFile(cache, inputs.root).write, state_of(inputs), entries)
        self._written: Future[None] | None = None

    def start(self) -> Future[None]:
        if self._written is None:
            self._written = start_deep(self._write)
        return self._written

    def finish(self) -> list[str]:
        """Wait for it, and give any warning."""
        try:
            self.start().result()
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            return [
                f"The record in {printable(str(self._cache))} could not be written ({cause}), so "
                "the next edit resolves the whole project. Set CODEHOP_CACHE to a writable folder."
            ]
        return []
