"""The lock by which codehop processes take turns at a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from codehop.progress import Progress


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
