"""Reads a folder's files, and notices when two readings of one disagree."""

import hashlib
import os
import stat
from contextlib import suppress


class Reader:
    """All that shapes a graph is read through this, so that a fingerprint can vouch for it.

    `steady` stays true while each file reads as it did the first time.
    """

    def __init__(self) -> None:
        self.steady = True
        self._digests: dict[str, str] = {}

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
            with suppress(OSError):  # `read` notes the failure
                self.read(location, most_bytes)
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
