"""When each repository is next due, by the interval, by pushes and by failures."""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from codehop.sync.config import Repository

QUIET_SECONDS = 5.0
"""A burst of pushes is over after so long without one."""
LONGEST_BURST_SECONDS = 60.0
FIRST_RETRY_SECONDS = 30.0

_HELD_SECONDS = 2.0
# A pushed repository goes before those that the interval made due, unless they have waited so long.
_HEAD_START_SECONDS = 600.0


@dataclass
class _Entry:
    repository: Repository
    due: float
    first_push: float | None = None
    last_push: float = 0
    retry_seconds: float = 0

    @property
    def start(self) -> float:
        if self.first_push is None:
            return self.due
        return min(self.last_push + QUIET_SECONDS, self.first_push + LONGEST_BURST_SECONDS)

    @property
    def priority(self) -> float:
        return self.start - (0 if self.first_push is None else _HEAD_START_SECONDS)


class Schedule:
    """One thread takes repositories and says how each ended. Any thread may report a push."""

    def __init__(self, interval: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._interval, self._clock = interval, clock
        self._lock = threading.Lock()
        self._entries: dict[str, _Entry] = {}

    def configure(self, repositories: Iterable[Repository]) -> None:
        """Follow these and no others. One that is new or was changed is due at once."""
        with self._lock:
            known, now = (
                {entry.repository: entry for entry in self._entries.values()},
                self._clock(),
            )
            self._entries = {
                each.name: known.get(each) or _Entry(each, now) for each in repositories
            }

    def wake(self, is_pushed: Callable[[Repository], bool]) -> list[str]:
        """Make the pushed repositories due when their burst is over, and give their names."""
        with self._lock:
            woken = [entry for entry in self._entries.values() if is_pushed(entry.repository)]
            for entry in woken:
                entry.last_push = self._clock()
                if entry.first_push is None:
                    entry.first_push = entry.last_push
        return [entry.repository.name for entry in woken]

    def take(self) -> Repository | None:
        """The most urgent of those that are due. A push from now on makes it due again."""
        with self._lock:
            now = self._clock()
            due = (entry for entry in self._entries.values() if entry.start <= now)
            if (entry := min(due, key=lambda entry: entry.priority, default=None)) is None:
                return None
            entry.first_push, entry.due = None, now + self._interval
            return entry.repository

    def note_held(self, name: str) -> None:
        """Another worker has it, and may die, or have fetched before the push."""
        self._entries[name].due = self._clock() + _HELD_SECONDS

    def note_end(self, name: str, *, succeeded: bool) -> None:
        """After a failure the wait is short, and doubles until it is the interval."""
        entry = self._entries[name]
        retry = min(max(2 * entry.retry_seconds, FIRST_RETRY_SECONDS), self._interval)
        entry.retry_seconds = 0 if succeeded else retry
        entry.due = self._clock() + (entry.retry_seconds or self._interval)
