"""Reads and hashes the files being indexed, and notices one that changes during the run."""

import hashlib
import os
import stat
from collections.abc import Collection
from contextlib import suppress

from codehop_ingest.discover.digest_cache import DigestCache


class Reader:
    """Every input of a graph is read through this, so that the fingerprint covers what was read.

    `steady` stays true while each file reads as it did the first time.
    """

    def __init__(self, cache: DigestCache | None = None) -> None:
        self.steady = True
        self._cache = cache
        self._digests: dict[str, str] = {}
        self._statuses: dict[str, os.stat_result] = {}

    def without(self, locations: Collection[str]) -> "Reader":
        """A reader for the time after some files, and no others, have changed."""
        later = Reader()
        later._digests = {key: each for key, each in self._digests.items() if key not in locations}
        return later

    def status(self, location: str) -> os.stat_result:
        """Of a symlink itself, as it was when first asked for. Raises OSError."""
        status = self._statuses.get(location)
        if status is None:
            status = self._statuses[location] = os.lstat(location)
        return status

    def save_digests(self) -> None:
        if self._cache:
            self._cache.save()

    def read(self, location: str, most_bytes: int | None = None) -> bytes:
        """The bytes, or an OSError. With `most_bytes`, a larger or special file reads as empty."""
        try:
            raw = _read(location, most_bytes)
        except OSError as error:
            self._note(location, f"error {error.errno}")
            raise
        self._note(location, hashlib.sha256(raw).hexdigest())
        return raw

    def digest(self, location: str, most_bytes: int | None = None) -> str:
        """What tells the file's first reading from any other, a failed one too."""
        if location not in self._digests:
            status = self._statuses.get(location)
            cache = self._cache if status and stat.S_ISREG(status.st_mode) else None
            if cache and status and (known := cache.digest(location, status, most_bytes)):
                return self._digests.setdefault(location, known)
            with suppress(OSError):  # `read` notes the failure
                self.read(location, most_bytes)
                if cache and status:
                    cache.note(location, status, most_bytes, self._digests[location])
        return self._digests[location]

    def _note(self, location: str, digest: str) -> None:
        self.steady &= self._digests.setdefault(location, digest) == digest


def _read(location: str, most_bytes: int | None) -> bytes:
    if most_bytes is not None:
        status = os.lstat(location)
        if not stat.S_ISREG(status.st_mode) or status.st_size > most_bytes:
            return b""
    with open(location, "rb") as stream:
        return stream.read()
