"""The times and sizes of all that a graph is made from, which tell cheaply that nothing changed."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    from codehop_ingest.discover import Discovery

_SECOND = 10**9
# A file may change unnoticed within one step of its file system's clock.
_FINE_STEP, _COARSE_STEP = _SECOND // 50, 2 * _SECOND
_Stamp = tuple[int, int, int, int]


class Stamps(msgspec.Struct):
    """A folder's own stamp changes when a file comes or goes. `folders` hold all the `paths`."""

    paths: list[bytes]
    folders: list[bytes]
    digest: bytes

    @staticmethod
    def take(root: Path, found: Discovery, others: Iterable[Path], before: int) -> Stamps | None:
        """None if any file may have changed since the time `before`, when the reading began."""
        files = [os.fsencode(each.location) for each in found.listed]
        folders, outside = _folders(root, files, found), list(map(os.fsencode, others))
        paths = [*files, *folders, *outside]
        stamps = list(map(_stamp, paths))
        # On Windows, ctime is the time of creation.
        newest = max(each[0 if sys.platform == "win32" else 1] for each in stamps)
        if newest >= before - (_FINE_STEP if newest % _SECOND else _COARSE_STEP):
            return None
        holders = {*folders, *map(_existing_folder_of, outside)}
        return Stamps(paths, sorted(holders), _digest(stamps))

    def hold(self) -> bool:
        return _digest(list(map(_stamp, self.paths))) == self.digest


def _folders(root: Path, files: list[bytes], found: Discovery) -> list[bytes]:
    """Each folder in which a new file might count, empty ones too."""
    from codehop_ingest.discover.listing import VERSION_CONTROL
    from codehop_ingest.languages.registry import REGISTRY

    top = os.fsencode(root)
    caches = (each.cache_folders for each in REGISTRY.values())
    never_read = set(map(os.fsencode, VERSION_CONTROL.union(*caches)))
    left_out = {os.fsencode(root / each.file) for each in found.skipped}
    # A tracked file counts even in a folder that is otherwise left out.
    pending = [top, *set(map(os.path.dirname, files))]
    folders = set[bytes]()
    while pending:
        if (folder := pending.pop()) not in folders:
            folders.add(folder)
            with suppress(OSError), os.scandir(folder) as entries:
                inner = (each for each in entries if each.is_dir(follow_symlinks=False))
                pending += [
                    e.path for e in inner if e.name not in never_read and e.path not in left_out
                ]
    return sorted(folders)


def _existing_folder_of(path: bytes) -> bytes:
    while not os.path.isdir(path := os.path.dirname(path)) and path != os.path.dirname(path):
        pass
    return path


def _stamp(path: bytes) -> _Stamp:
    try:
        status = os.lstat(path)
    except OSError:
        return 0, 0, 0, 0
    return status.st_mtime_ns % 2**63, status.st_ctime_ns, status.st_size, status.st_ino % 2**63


def _digest(stamps: list[_Stamp]) -> bytes:
    return hashlib.sha256(msgspec.msgpack.encode(stamps)).digest()
