"""Files that several codehop processes share: private writes, and locks."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from codehop.progress import Progress


def write_private(path: Path, content: bytes) -> None:
    """Replace the file in one step with one that only its owner can read."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)


@contextmanager
def locked(folder: Path, progress: Progress) -> Iterator[None]:
    """Hold the folder's lock, which the system releases if the process dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=2)
    except Timeout:
        stage = "Waiting for another codehop command"
        progress(stage, 0, None)
        lock.acquire()
        progress(stage, 1, 1)
    try:
        yield
    finally:
        lock.release()
