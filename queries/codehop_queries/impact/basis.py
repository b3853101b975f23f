"""What a project's stored states were made from, and so how far they are behind its graph.

Every index asks that, so this imports none of the rules.
"""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from codehop_queries.db.database import Row
from codehop_queries.model.runtime import Runtimes

LEAST_NODES = 2_000
"""A smaller project's states are found about as quickly as they are loaded."""

_RULES = ("impact/*.py", "traversal/*.py", "model/runtime.py", "cypher/impact/*", "cypher/walk/*")


class Basis(NamedTuple):
    """A version of a project's graph. `digests` goes by file."""

    identity: list[str | None]
    digests: dict[str, str]

    @classmethod
    def of(cls, version: Row) -> Self:
        """From the row of `impact/version`."""
        return cls(
            version["identity"], dict(zip(version["files"], version["digests"], strict=True))
        )

    def packed(self, runtimes: Runtimes) -> bytes:
        return _rules(runtimes) + msgspec.msgpack.encode(self)

    def files_changed_since(self, packed: bytes | None, runtimes: Runtimes) -> set[str] | None:
        """Those that were added, updated or removed. None if such states are of no use."""
        rules = _rules(runtimes)
        if not (packed and packed.startswith(rules)):
            return None
        old = msgspec.msgpack.decode(packed.removeprefix(rules), type=Basis)
        return differing(old.digests, self.digests) if old.identity == self.identity else None


def differing(some: Mapping[str, object], others: Mapping[str, object]) -> set[str]:
    """The keys that only one has, or whose values differ."""
    return {key for key in some.keys() | others.keys() if some.get(key) != others.get(key)}


def _rules(runtimes: Runtimes) -> bytes:
    """A digest of the rules. The states that other rules gave, in any format, are not read."""
    return hashlib.sha256(_source() + repr(_as_data(runtimes)).encode()).digest()


@cache
def _source() -> bytes:
    package = Path(__file__).parents[1]
    paths = (path for pattern in _RULES for path in sorted(package.glob(pattern)))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).digest()


def _as_data(value: object) -> object:
    """A value whose `repr` is the same in every process."""
    if isinstance(value, Mapping):
        return [(key, _as_data(each)) for key, each in sorted(value.items())]
    if isinstance(value, tuple | list):
        return [_as_data(each) for each in value]
    if isinstance(value, set | frozenset):
        return sorted(value)
    return None if callable(value) else value
