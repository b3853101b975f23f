"""Asks Linux whether anything has changed in some folders.

`watchfiles` hears of a change a little later, in a thread. A question must see an edit that was
saved just before it, so this reads the kernel's queue itself.
"""

import ctypes
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

# IN_MODIFY, IN_ATTRIB, IN_CLOSE_WRITE, both moves, IN_CREATE, IN_DELETE, and those of the folder.
_CHANGES = 0xFCE
# On a network's or a virtual machine's shared disk, the kernel does not hear of others' edits.
_LOCAL_DISKS = {"bcachefs", "btrfs", "ext3", "ext4", "f2fs", "overlay", "tmpfs", "xfs", "zfs"}
_QUEUE_BYTES = 65_536


class Notifications:
    """Where the system cannot tell, or has no watches left, it is never quiet."""

    def __init__(self, root: Path, folders: Iterable[bytes]) -> None:
        self._queue: int | None = None
        self._has_begun = False
        if sys.platform != "linux" or not _is_on_local_disk(root):
            return
        libc = ctypes.CDLL(None)
        if (queue := libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)) >= 0:
            self._queue = queue
            if any(libc.inotify_add_watch(queue, each, _CHANGES) < 0 for each in folders):
                self.close()

    def is_quiet(self) -> bool:
        """Whether nothing has changed since the last call. The first cannot know."""
        is_quiet, self._has_begun = self._has_begun, True
        with suppress(BlockingIOError):
            while self._queue is not None and os.read(self._queue, _QUEUE_BYTES):
                is_quiet = False
        return is_quiet and self._queue is not None

    def close(self) -> None:
        queue, self._queue = self._queue, None
        if queue is not None:
            os.close(queue)


def _is_on_local_disk(root: Path) -> bool:
    disks = {Path(each.mountpoint): each.fstype for each in psutil.disk_partitions(all=True)}
    own = next((disks[each] for each in (root, *root.parents) if each in disks), None)
    inner = (kind for mount, kind in disks.items() if mount.is_relative_to(root))
    return _LOCAL_DISKS.issuperset((own, *inner))
