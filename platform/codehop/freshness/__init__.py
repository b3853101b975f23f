"""Brings a checkout's own project up to date before a question, or else says what differs.

The cheapest check that suffices is made: whether the kernel has told of any change, whether any
file's times have moved, and only then what the files hold.
"""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from codehop.checkouts.choice import Choice
from codehop.freshness.notifications import Notifications
from codehop.freshness.stamps import Stamps
from codehop.settings import Settings
from codehop_ingest.system.cache_files import STAMPS_SUFFIX, cache_file, read_checked, write_checked
from codehop_queries.db.origins import Origin
from codehop_queries.model.answers import Stale

if TYPE_CHECKING:
    from codehop.freshness.comparison import Update

_SUFFIX = f".asked{STAMPS_SUFFIX}"


class _Finding(msgspec.Struct):
    """What a whole check found. It holds while the `stamps` and the `terms` are the same."""

    terms: str
    stamps: Stamps
    stale: Stale | None


class Freshness:
    """Threads may share it, and then wait for one update."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._last: _Finding | None = None
        self._notifications: Notifications | None = None

    def close(self) -> None:
        with self._lock:
            self._forget()

    def ensure(self, choice: Choice, update: Update) -> Stale | None:
        """`update` indexes a folder as the chosen project. The result is what still differs."""
        if (root := choice.root) is None:
            return None
        with self._lock:
            finding = self._holding(root, self._terms(choice, choice.project))
            return finding.stale if finding else self._check(choice, root, update)

    def _holding(self, root: Path, terms: str) -> _Finding | None:
        if self._last and self._last.terms == terms:
            if self._notifications is None:
                # Only a process that asks twice gains by listening.
                self._notifications = Notifications(root, self._last.stamps.folders)
            if self._notifications.is_quiet() or self._last.stamps.hold():
                return self._last
        self._forget()
        with suppress(OSError, ValueError):
            finding = read_checked(self._file(root), _Finding)
            if finding.terms == terms and finding.stamps.hold():
                self._last = finding
        return self._last

    def _check(self, choice: Choice, root: Path, update: Update) -> Stale | None:
        from codehop.freshness.comparison import compare

        started = time.time_ns()
        found = compare(choice, root, self._settings, update)
        git_files = choice.checkout.state_files() if choice.checkout else ()
        if found.lasts and (stamps := Stamps.take(root, found.files, git_files, before=started)):
            self._last = _Finding(self._terms(choice, found.project), stamps, found.stale)
            with suppress(OSError):  # It costs only time, and an index warns of the cache.
                write_checked(self._file(root), self._last)
        return found.stale

    def _terms(self, choice: Choice, project: Origin) -> str:
        """All but the files that a finding rests on."""
        settings = self._settings
        graph = project.name, project.fingerprint, project.commit, choice.root, choice.is_own
        return ascii((graph, settings.neo4j_uri, settings.neo4j_user, settings.refresh_seconds))

    def _file(self, root: Path) -> Path:
        return cache_file(self._settings.cache, root, _SUFFIX)

    def _forget(self) -> None:
        if self._notifications:
            self._notifications.close()
        self._last = self._notifications = None
