"""Stores each project's interface, and marks the projects whose links a change of one may alter.

Interfaces and links are written under one lock, so whichever of two projects comes second sees the
first. The mark is part of the transaction that publishes, so a killed job cannot lose it.
"""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

import msgspec

from codehop_queries.db.database import Transaction
from codehop_queries.model.interface import Exports, Imports, Interface

T = TypeVar("T")

_encode = msgspec.msgpack.Encoder(order="deterministic").encode


class Packed(NamedTuple):
    """One side of an interface, as it is stored."""

    keys: list[str]
    content: bytes
    digest: str


class Head(NamedTuple):
    """A row of crossrepo/heads.cypher."""

    project: str
    export_keys: list[str]
    import_keys: list[str]
    providers: list[str]
    is_stale: bool
    in_cutover: bool


def pack(interface: Interface | None) -> tuple[Packed, Packed] | None:
    return None if interface is None else (_packed(interface.exports), _packed(interface.imports))


def record(
    transaction: Transaction,
    project: str,
    packed: tuple[Packed, Packed] | None,
    *,
    is_copy: bool = False,
) -> None:
    """Make `packed` the project's interface. None withdraws it.

    A whole version has its links checked even if its interface is the same, since it may be a repair.
    """
    exports, imports = packed or (Packed([], b"", ""),) * 2
    stored = transaction.run("crossrepo/digests", project=project)[0]
    if (stored["exports"], stored["imports"]) == (exports.digest, imports.digest) and not is_copy:
        return
    before = locked_heads(transaction)
    own = before.get(project, Head(project, [], [], [], is_stale=False, in_cutover=False))
    after = before | {project: own._replace(export_keys=exports.keys, import_keys=imports.keys)}
    transaction.run(
        "crossrepo/put", project=project, exports=exports._asdict(), imports=imports._asdict()
    )

    old, new = ProviderIndex(before.values()), ProviderIndex(after.values())
    concerned = {project}
    if is_copy or stored["exports"] != exports.digest:
        concerned |= old.consumers(project) | new.consumers(project)
    providers = {name: {*after[name].providers, *new.providers(name)} for name in concerned}
    marks = [[name, sorted(each)] for name, each in providers.items() if each]
    transaction.run("crossrepo/mark_stale", marks=marks)
    transaction.run("crossrepo/drop_withdrawn")


def locked_heads(transaction: Transaction) -> dict[str, Head]:
    """Take the lock, which also keeps every cut-over still, and read what each interface is about."""
    transaction.run("publishing/lock_global")
    return {row[0]: Head(*row) for row in transaction.run("crossrepo/heads")[0]["heads"]}


def exports_of(transaction: Transaction, project: str) -> Exports:
    content = transaction.run("crossrepo/exports", project=project)[0]["content"]
    return _unpacked(content, Exports) if content else Exports()


def imports_of(transaction: Transaction, project: str) -> Imports:
    content = transaction.run("crossrepo/imports", project=project)[0]["content"]
    return _unpacked(content, Imports) if content else Imports()


class ProviderIndex:
    """Who may use whom, going by keys. A name may lead through one provider into its own."""

    def __init__(self, heads: Iterable[Head]) -> None:
        self._heads = {head.project: head for head in heads}
        self._exporters: dict[str, set[str]] = defaultdict(set)
        self._importers: dict[str, set[str]] = defaultdict(set)
        for head in self._heads.values():
            for key in head.export_keys:
                self._exporters[key].add(head.project)
            for key in head.import_keys:
                self._importers[key].add(head.project)

    def exporters(self, keys: Iterable[str]) -> set[str]:
        return {name for key in keys for name in self._exporters.get(key, ())}

    def providers(self, project: str) -> set[str]:
        return self._closure(project, upstream=True)

    def consumers(self, project: str) -> set[str]:
        return self._closure(project, upstream=False)

    def _closure(self, start: str, upstream: bool) -> set[str]:
        others = self._exporters if upstream else self._importers
        found: set[str] = set()
        pending = [start] if start in self._heads else []
        while pending:
            head = self._heads[pending.pop()]
            keys = head.import_keys if upstream else head.export_keys
            fresh = {name for key in keys for name in others.get(key, ())} - found
            found |= fresh
            pending += fresh
        return found


def _packed(side: Exports | Imports) -> Packed:
    encoded = _encode(side)
    digest = hashlib.blake2b(encoded, digest_size=12).hexdigest()
    return Packed(side.keys, zlib.compress(encoded, 1), digest)


def _unpacked(content: bytes, kind: type[T]) -> T:
    return msgspec.msgpack.decode(zlib.decompress(content), type=kind)
