"""Names, reads and writes the checksummed cache files that are kept for each indexed folder."""

import hashlib
import os
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from codehop_ingest.system.decoding import printable
from codehop_ingest.system.files import UNFINISHED_SUFFIX, replacing

T = TypeVar("T")

STORE_SUFFIX, HISTORY_SUFFIX, STAMPS_SUFFIX = ".tables", ".commits", ".stamps"
MAX_IDLE_SECONDS = 30 * 24 * 3600
MAX_TOTAL_BYTES = 4_000_000_000

_OWN_NAME = re.compile(r"[0-9a-f]{32}\..+")
_UNFINISHED_SECONDS = 3600
_CHECKSUM_BYTES = 4


def cache_file(cache: Path, root: Path, suffix: str, section: str = "facts") -> Path:
    return cache / section / (hashlib.sha256(os.fsencode(root)).hexdigest()[:32] + suffix)


def has_store(cache: Path, root: Path) -> bool:
    return os.path.isfile(cache_file(cache, root, STORE_SUFFIX))


def trouble(file: Path, what: str, advice: str) -> str:
    """A warning about the cache that holds a file."""
    return f"The cache in {printable(str(file.parent))} {what}. {advice}"


def prune(own: Path) -> list[str]:
    """Drop other folders' stale files from beside one that has been written. Returns warnings."""
    files = []
    for file in own.parent.glob("*"):
        if _OWN_NAME.fullmatch(file.name) or file.suffix == UNFINISHED_SUFFIX:
            with suppress(FileNotFoundError):  # another run removed it first
                files.append((file.stat(), file))
    total = 0
    for status, file in sorted(files, key=lambda pair: -pair[0].st_mtime):
        total += status.st_size
        is_finished = file.suffix != UNFINISHED_SUFFIX
        lifetime = MAX_IDLE_SECONDS if is_finished else _UNFINISHED_SECONDS
        is_stale = time.time() - status.st_mtime > lifetime
        is_surplus = total > MAX_TOTAL_BYTES and is_finished
        if not file.name.startswith(own.stem) and (is_stale or is_surplus):
            try:
                file.unlink(missing_ok=True)
            except OSError as error:
                what = f"could not be pruned ({error.strerror})"
                return [trouble(own, what, "Its files are safe to delete.")]
    return []


def read_checked(file: Path, kind: type[T]) -> T:
    """What `write_checked` wrote. Raises OSError, or ValueError for anything else."""
    data = memoryview(file.read_bytes())
    checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if checksum != _checksum(body):
        raise ValueError("it is damaged")
    try:
        return msgspec.msgpack.decode(body, type=kind)
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from error


def write_checked(file: Path, value: object) -> None:
    body = msgspec.msgpack.encode(value)
    with replacing(file) as unfinished, open(unfinished, "wb") as stream:
        stream.writelines([_checksum(body), body])


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)
