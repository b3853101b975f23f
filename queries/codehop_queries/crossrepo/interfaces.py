"""Stores each project's border, and marks the projects whose links a change of one may alter.

Borders and links are written under one lock, so whichever of two projects comes second sees the
first. The mark is part of the transaction that publishes, so a killed job cannot lose it.
"""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

import msgspec

from codehop_queries.db.database import Transaction
from codehop_queries.model.interface import Border, Demand, Supply

T = TypeVar("T")

_encode = msgspec.msgpack.Encoder(order="deterministic").encode


class Packed(NamedTuple):
    """One side of a border, as it is stored."""

    keys: list[str]
    content: bytes
    digest: str


class Head(NamedTuple):
    """A row of links/heads.cypher."""

    project: str
    supplies: list[str]
    demands: list[str]
    providers: list[str]
    is_stale: bool
    is_settling: bool


def pack(border: Border | None) -> tuple[Packed, Packed] | None:
    return None if border is None else (_packed(border.supply), _packed(border.demand))


def record(
    transaction: Transaction,
    project: str,
    packed: tuple[Packed, Packed] | None,
    *,
    is_copy: bool = False,
) -> None:
    """Make `packed` the project's border. None withdraws it.

    A whole copy has its links checked even if its border is the same, since it may be a repair.
    """
    supply, demand = packed or (Packed([], b"", ""),) * 2
    stored = transaction.run("links/digests", project=project)[0]
    if (stored["supply"], stored["demand"]) == (supply.digest, demand.digest) and not is_copy:
        return
    before = locked_heads(transaction)
    own = before.get(project, Head(project, [], [], [], is_stale=False, is_settling=False))
    after = before | {project: own._replace(supplies=supply.keys, demands=demand.keys)}
    transaction.run("links/put", project=project, supply=supply._asdict(), demand=demand._asdict())

    old, new = Market(before.values()), Market(after.values())
    concerned = {project}
    if is_copy or stored["supply"] != supply.digest:
        concerned |= old.consumers(project) | new.consumers(project)
    providers = {name: {*after[name].providers, *new.providers(name)} for name in concerned}
    marks = [[name, sorted(each)] for name, each in providers.items() if each]
    transaction.run("links/mark_stale", marks=marks)
    transaction.run("links/drop_withdrawn")


def locked_heads(transaction: Transaction) -> dict[str, Head]:
    """Take the lock, which also keeps every switch still, and read what each border is about."""
    transaction.run("publishing/lock_switching")
    return {row[0]: Head(*row) for row in transaction.run("links/heads")[0]["heads"]}


def supply_of(transaction: Transaction, project: str) -> Supply:
    content = transaction.run("links/supply", project=project)[0]["content"]
    return _unpacked(content, Supply) if content else Supply()


def demand_of(transaction: Transaction, project: str) -> Demand:
    content = transaction.run("links/demand", project=project)[0]["content"]
    return _unpacked(content, Demand) if content else Demand()


class Market:
    """Who may use whom, going by keys. A name may lead through one provider into its own."""

    def __init__(self, heads: Iterable[Head]) -> None:
        self._heads = {head.project: head for head in heads}
        self._suppliers: dict[str, set[str]] = defaultdict(set)
        self._demanders: dict[str, set[str]] = defaultdict(set)
        for head in self._heads.values():
            for key in head.supplies:
                self._suppliers[key].add(head.project)
            for key in head.demands:
                self._demanders[key].add(head.project)

    def suppliers(self, keys: Iterable[str]) -> set[str]:
        return {name for key in keys for name in self._suppliers.get(key, ())}

    def providers(self, project: str) -> set[str]:
        return self._closure(project, upstream=True)

    def consumers(self, project: str) -> set[str]:
        return self._closure(project, upstream=False)

    def _closure(self, start: str, upstream: bool) -> set[str]:
        others = self._suppliers if upstream else self._demanders
        found: set[str] = set()
        pending = [start] if start in self._heads else []
        while pending:
            head = self._heads[pending.pop()]
            keys = head.demands if upstream else head.supplies
            fresh = {name for key in keys for name in others.get(key, ())} - found
            found |= fresh
            pending += fresh
        return found


def _packed(side: Supply | Demand) -> Packed:
    encoded = _encode(side)
    digest = hashlib.blake2b(encoded, digest_size=12).hexdigest()
    return Packed(side.keys, zlib.compress(encoded, 1), digest)


def _unpacked(content: bytes, kind: type[T]) -> T:
    return msgspec.msgpack.decode(zlib.decompress(content), type=kind)
