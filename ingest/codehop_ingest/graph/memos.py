"""Results that a task for the whole project keeps from one run to the next."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.tables import packed, unpacked

T = TypeVar("T")


class Memos(Generic[T]):
    """For work whose subjects are only found on the way, so that it cannot be tasks of its own.

    Each result is stored with what it has read, and is made again only if some of that has changed.
    """

    def __init__(
        self,
        builder: GraphBuilder,
        key: str,
        kind: type[dict[bytes, tuple[T, bytes]]],
        make: Callable[[GraphBuilder, bytes], T],
    ) -> None:
        self._builder, self._key, self._make = builder, key, make
        self._stored = builder.last_written(key, kind) or {}
        self._changed = builder.changes.all() if self._stored else set()
        self._used: dict[bytes, tuple[T, bytes]] = {}

    def get(self, subject: bytes) -> T:
        if (memo := self._used.get(subject)) is None:
            memo = self._stored.get(subject)
            common = memo and self._changed.intersection(unpacked(memo[1]))
            if memo is None or (common and self._builder.changes.among(common)):
                part = self._builder.apart()
                memo = self._make(part, subject), packed(part.resolver.reads())
            self._used[subject] = memo
        return memo[0]

    def write(self) -> None:
        """Keep those that were asked for, and let the task depend on all that they have read."""
        reads = b"".join([each for _, each in self._used.values()])
        self._builder.resolver.hashes.update(unpacked(reads))
        self._builder.write(self._key, self._used)
