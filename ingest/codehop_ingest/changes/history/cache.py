"""A disk cache of what was computed from git's objects, which never change."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from codehop_ingest.extract.cache import FactCache
from codehop_ingest.extract.protocol import Outcome
from codehop_ingest.inputs import fingerprint_of

K = TypeVar("K")
V = TypeVar("V")


class HistoryCache:
    """An entry's key is a topic and a subject. Only what this run asked for is saved."""

    def __init__(self, cache_folder: Path | None, root: Path) -> None:
        self._cache = FactCache(cache_folder, root, "history") if cache_folder else None
        self._earlier = self._cache.load() if self._cache else {}
        self._asked: dict[bytes, Outcome] = {}

    @property
    def warnings(self) -> list[str]:
        return self._cache.warnings if self._cache else []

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
            self._earlier[keys[subject]] = Outcome(msgspec.msgpack.encode(answer))
        known = {subject: key for subject, key in keys.items() if key in self._earlier}
        self._asked |= {key: self._earlier[key] for key in known.values()}
        decode = msgspec.msgpack.Decoder(shape).decode
        return {subject: decode(self._earlier[key].facts) for subject, key in known.items()}

    def save(self) -> None:
        if self._cache:
            self._cache.save(self._asked)
