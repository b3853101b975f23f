"""Atomic replacement of a file, and a file's checksum."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

UNFINISHED_SUFFIX = ".unfinished"


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """An empty, private file, which takes the place of `file` if the block raises nothing."""
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, unfinished = tempfile.mkstemp(UNFINISHED_SUFFIX, dir=file.parent)
    os.close(descriptor)
    try:
        yield Path(unfinished)
        os.replace(unfinished, file)
    finally:
        Path(unfinished).unlink(missing_ok=True)


def write_private(file: Path, content: bytes) -> None:
    """Replace a file in one step with one that only its owner can read."""
    with replacing(file) as unfinished:
        unfinished.write_bytes(content)


def sha256_of(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
