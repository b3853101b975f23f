"""Caches each file's hash by its size, times and inode, so that an unchanged one is not read."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from codehop_ingest.system.cache_files import STAMPS_SUFFIX, cache_file, read_checked, write_checked

_Stamp = tuple[int, int, int, int, int]
_STABLE_NANOSECONDS = 2 * 10**9
"""Some file systems count time in such steps, so a younger file may yet change unnoticed."""


class DigestCache:
    """An unusable cache file costs only time, and the store beside it gives the warning."""

    def __init__(self, cache_folder: Path, root: Path) -> None:
        self._file = cache_file(cache_folder, root, STAMPS_SUFFIX)
        self._stable_before = time.time_ns() - _STABLE_NANOSECONDS
        self._old: dict[bytes, tuple[_Stamp, str]] = {}
        self._new: dict[bytes, tuple[_Stamp, str]] = {}
        with suppress(OSError, ValueError):
            self._old = read_checked(self._file, dict[bytes, tuple[_Stamp, str]])

    def digest(self, location: str, status: os.stat_result, most_bytes: int | None) -> str | None:
        key = os.fsencode(location)
        known = self._old.get(key)
        if known is None or known[0] != _stamp(status, most_bytes):
            return None
        self._new[key] = known
        return known[1]

    def note(
        self, location: str, status: os.stat_result, most_bytes: int | None, digest: str
    ) -> None:
        """`status` must have been taken before the file was read."""
        is_stable = max(status.st_mtime_ns, status.st_ctime_ns) < self._stable_before
        # On Windows ctime is the time of creation, so no stamp shows an edit that keeps mtime.
        if is_stable and sys.platform != "win32":
            self._new[os.fsencode(location)] = _stamp(status, most_bytes), digest

    def save(self) -> None:
        if self._new.items() - self._old.items():
            with suppress(OSError):
                write_checked(self._file, self._new)


def _stamp(status: os.stat_result, most_bytes: int | None) -> _Stamp:
    times = status.st_mtime_ns % 2**63, status.st_ctime_ns % 2**63
    return *times, status.st_size, status.st_ino % 2**63, most_bytes or 0
