"""A disk cache of what was computed from git's objects, which never change."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from codehop_ingest.inputs import fingerprint_of
from codehop_ingest.system.cache_files import (
    HISTORY_SUFFIX,
    cache_file,
    prune,
    read_checked,
    trouble,
    write_checked,
)

K = TypeVar("K")
V = TypeVar("V")


class HistoryCache:
    """An entry's key is a topic and a subject. Only what this run asked for is saved."""

    def __init__(self, cache_folder: Path | None, root: Path) -> None:
        self.warnings: list[str] = []
        self._file = cache_folder and cache_file(cache_folder, root, HISTORY_SUFFIX, "history")
        self._earlier: dict[bytes, bytes] = {}
        self._asked: dict[bytes, bytes] = {}
        if self._file and os.path.exists(self._file):
            try:
                self._earlier = read_checked(self._file, dict[bytes, bytes])
            except (OSError, ValueError) as error:
                self._warn("could not be read", error, "The history was read again.")
        self._stored = set(self._earlier)

    def one(self, topic: object, subject: str, shape: type[V], find: Callable[[], V]) -> V:
        return self.many(topic, [subject], shape, lambda _: {subject: find()})[subject]

    def many(
        self,
        topic: object,
        subjects: Iterable[K],
        shape: type[V],
        find: Callable[[list[K]], Mapping[K, V]],
    ) -> dict[K, V]:
        """`find` gets the subjects that are new. Any that it leaves out are asked again later."""
        keys = {subject: bytes.fromhex(fingerprint_of(topic, subject)) for subject in subjects}
        new = [subject for subject, key in keys.items() if key not in self._earlier]
        for subject, answer in (find(new) if new else {}).items():
            self._earlier[keys[subject]] = msgspec.msgpack.encode(answer)
        known = {subject: key for subject, key in keys.items() if key in self._earlier}
        self._asked |= {key: self._earlier[key] for key in known.values()}
        decode = msgspec.msgpack.Decoder(shape).decode
        return {subject: decode(self._earlier[key]) for subject, key in known.items()}

    def save(self) -> None:
        if self._file is None or not self._asked:
            return
        try:
            if self._asked.keys() != self._stored:
                write_checked(self._file, self._asked)
            os.utime(self._file)
        except OSError as error:
            self._warn("could not be written", error, "Set CODEHOP_CACHE to a writable folder.")
        else:
            self.warnings += prune(self._file)

    def _warn(self, what: str, error: Exception, advice: str) -> None:
        assert self._file
        cause = error.strerror if isinstance(error, OSError) else error
        self.warnings.append(trouble(self._file, f"{what} ({cause})", advice))
