"""Names, reads and writes the checksummed cache files that are kept for each indexed folder."""

import hashlib
import os
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from codehop_ingest.system.files import replacing

T = TypeVar("T")

FACTS_SUFFIX, RECORD_SUFFIX, STAMPS_SUFFIX = ".facts", ".record", ".stamps"
_CHECKSUM_BYTES = 4


def cache_file(cache: Path, root: Path, suffix: str, section: str = "facts") -> Path:
    return cache / section / (hashlib.sha256(os.fsencode(root)).hexdigest()[:32] + suffix)


def has_record(cache: Path, root: Path) -> bool:
    return os.path.isfile(cache_file(cache, root, RECORD_SUFFIX))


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
