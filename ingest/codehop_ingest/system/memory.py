"""A cap on the memory of an index's processes, so that a refusal precedes the kernel's kill.

The process is measured, not limited: a limit on address space would count threads' unused stacks,
and only Linux enforces one. Parsing workers import this too, so its libraries load late.
"""

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Generic, TypeVar

from codehop_queries.errors import RequestError

Result = TypeVar("Result")

POLL_SECONDS = 0.1

_SHARE = 0.6
"""Of the machine's memory. The rest is for Neo4j and the system."""
_CGROUP_LIMITS = {"": "memory.max", "memory": "memory.limit_in_bytes"}
"""The file that holds a group's limit, by controller. Version 2 of cgroups names none."""


class OverCap(Exception):
    """The memory cap was passed. `capped` catches this, and tells the user."""


class _Cap:
    def __init__(self, most_bytes: int) -> None:
        import psutil

        self.most_bytes = most_bytes
        self.process = psutil.Process()
        self.workers: dict[int, psutil.Process] = {}
        self.due = 0.0

    def used_bytes(self) -> int:
        import psutil

        used: int = self.process.memory_info().rss
        for worker in list(self.workers.values()):
            with suppress(psutil.Error):  # It has just ended.
                used += worker.memory_info().rss
        return used


_cap: ContextVar[_Cap | None] = ContextVar("cap", default=None)


def capped(work: Callable[[], Result], most_bytes: int | None = None) -> Result:
    """Do work that calls `check_memory` often. Past the cap, it ends in a RequestError."""
    cap = _Cap(most_bytes or int(machine_bytes() * _SHARE))
    if cap.process.memory_info().rss > cap.most_bytes / 2:
        gc.collect()  # What an earlier index left must not count against this one.
    token = _cap.set(cap)
    try:
        with suppress(OverCap):
            return work()
    finally:
        _cap.reset(token)
    gc.collect()  # A watch or a sync goes on, and should not keep what this one took.
    source = "" if most_bytes else f", which is {_SHARE:.0%} of what this machine or container has"
    raise RequestError(
        f"Indexing needs more memory than its cap of {cap.most_bytes / 2**20:,.0f} MB{source}. "
        "Nothing was changed. Leave folders out in .codehopignore, index them as separate "
        "projects, or raise the cap with CODEHOP_INDEX_MEMORY."
    )


@contextmanager
def counted(pid: int) -> Iterator[None]:
    """Count a child process towards this thread's cap."""
    import psutil

    workers = cap.workers if (cap := _cap.get()) else {}
    workers[pid] = psutil.Process(pid)
    try:
        yield
    finally:
        del workers[pid]


def cap_bytes() -> int:
    """What this thread's work may take in all."""
    return cap.most_bytes if (cap := _cap.get()) else int(machine_bytes() * _SHARE)


def check_memory() -> None:
    """Raise OverCap if this thread's work is capped and the process is too large. It is cheap."""
    cap = _cap.get()
    if cap and time.monotonic() >= cap.due:
        if cap.used_bytes() > cap.most_bytes:
            raise OverCap
        cap.due = time.monotonic() + POLL_SECONDS


def machine_bytes(root: Path = Path("/")) -> int:
    """The machine's memory, or less if a cgroup around this process has a limit."""
    import psutil

    limits = [psutil.virtual_memory().total]
    for file in _limit_files(root):
        with suppress(OSError, ValueError):  # not mounted here, or "max"
            limits.append(int(file.read_bytes()))
    return min(limits)


def _limit_files(root: Path) -> Iterator[Path]:
    try:
        lines = os.fsdecode((root / "proc/self/cgroup").read_bytes()).splitlines()
    except OSError:
        return  # not Linux
    for line in lines:
        _, controllers, path = line.split(":", 2)
        group = Path(path.lstrip("/"))
        for controller in _CGROUP_LIMITS.keys() & controllers.split(","):
            # In a container, the top of the mount is the container's own group.
            for each in (group, *group.parents):
                yield root / "sys/fs/cgroup" / controllers / each / _CGROUP_LIMITS[controller]


class Stoppable(Generic[Result]):
    """Work that checks nothing itself, and that another thread can end wherever it stands."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._work = work
        self._thread: int | None = None
        self._lock = threading.Lock()

    def __call__(self) -> Result:
        self._thread = threading.get_ident()
        try:
            return self._work()
        finally:
            with self._lock:
                self._thread = None

    def stop(self) -> None:
        """Raise OverCap in it, if it is running."""
        import ctypes

        with self._lock:
            if self._thread is not None:
                thread, error = ctypes.c_ulong(self._thread), ctypes.py_object(OverCap)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
