"""The nodes that a plan meets, and the hits that it makes of them."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from codehop_queries.db.view import View
from codehop_queries.model.schema import Symbol
from codehop_queries.traversal.symbols import as_symbol

_BATCH = 5_000


class OutOfTime(Exception):
    """The plan's seconds are spent."""


@dataclass(frozen=True)
class Card:
    """A node. `key` and `owner` are element ids, and `time` is in seconds since 1970."""

    key: str
    id: str
    name: str
    kind: str
    symbol: Symbol
    qualified_name: str
    roles: Sequence[str]
    is_test: bool
    doc: str
    signature: str
    external_calls: Sequence[str]
    routes: Sequence[str]
    time: float | None
    owner: str | None

    @property
    def file(self) -> str:
        return self.symbol["file"] or ""

    @property
    def local_name(self) -> str:
        """The name within its file, such as `Cart.total`."""
        return self.id.split("::", 1)[1] if "::" in self.id else self.name


@dataclass(frozen=True)
class Hit:
    """A node that was found. `chain` holds the ids that led to it, its own last."""

    card: Card
    score: float
    why: str
    chain: tuple[str, ...]
    edges: tuple[str, ...] = ()

    @classmethod
    def at(cls, card: Card, score: float, why: str) -> "Hit":
        return cls(card, score, why, (card.id,))

    def on_to(self, card: Card, edge: str) -> "Hit":
        """The hit that one more edge makes."""
        return replace(self, card=card, chain=(*self.chain, card.id), edges=(*self.edges, edge))


@dataclass
class Reader:
    """One step's access to the graph, with what it has to tell the caller."""

    view: View
    deadline: float
    notes: list[str] = field(default_factory=list)
    _cards: dict[str, Card] = field(default_factory=dict)

    def seconds_left(self) -> float:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime
        return left

    def value(self, statement: str, **parameters: Any) -> Any:
        """The one value that a statement returns."""
        self.seconds_left()
        (row,) = self.view.run(f"plans/{statement}", **parameters)
        return next(iter(row.values()))

    def cards(self, keys: Iterable[str]) -> list[Card]:
        keys = list(dict.fromkeys(keys))
        missing = [key for key in keys if key not in self._cards]
        for start in range(0, len(missing), _BATCH):
            for row in self.value("cards", keys=missing[start : start + _BATCH]):
                self._cards[row["key"]] = _card(row)
        return [self._cards[key] for key in keys]

    def lookup(self, statement: str, texts: Iterable[str]) -> dict[str, list[Card]]:
        """The cards for each text that `identified` or `named` finds, in order of id."""
        pairs = self.value(statement, texts=list(set(texts)))
        self.cards(key for _, key in pairs)
        found: dict[str, list[Card]] = {}
        for text, key in sorted(pairs, key=lambda pair: self._cards[pair[1]].id):
            found.setdefault(text, []).append(self._cards[key])
        return found

    def owners(self, cards: Sequence[Card]) -> dict[str, list[Card]]:
        """By key, what holds each card, from the inside out to its file."""
        level = list(cards)
        while level:
            level = self.cards(card.owner for card in level if card.owner)
        return {card.key: self._outwards(card) for card in cards}

    def _outwards(self, card: Card) -> list[Card]:
        owners = []
        while card.owner:
            card = self._cards[card.owner]
            owners.append(card)
        return owners


def best(hits: Iterable[Hit]) -> list[Hit]:
    """Each node once, by its best hit: newest or best first, then in source order."""
    kept: dict[str, Hit] = {}
    for hit in sorted(hits, key=lambda hit: (-hit.score, len(hit.chain), hit.chain)):
        kept.setdefault(hit.card.key, hit)
    return sorted(kept.values(), key=_order)


def seconds_of(stored: object) -> float | None:
    """A stored time, which is a number of seconds or ISO 8601."""
    if isinstance(stored, int | float):
        return stored
    try:
        return datetime.fromisoformat(str(stored)).astimezone(UTC).timestamp()
    except ValueError:
        return None


def _order(hit: Hit) -> tuple[float, float, str, int, str]:
    card = hit.card
    return -(card.time or 0), -hit.score, card.file, card.symbol["line"] or 0, card.id


def _card(row: dict[str, Any]) -> Card:
    return Card(
        key=row["key"],
        id=row["id"],
        name=row["name"],
        kind=row["kind"].replace("_", ""),
        symbol=as_symbol(row),
        qualified_name=row["qualified_name"] or row["name"],
        roles=row["roles"] or (),
        is_test=row["is_test"],
        doc=row["doc"] or "",
        signature=row["signature"] or "",
        external_calls=sorted(set(row["external_calls"] or ())),
        routes=sorted(row["routes"]),
        time=seconds_of(row["time"]) if row["time"] is not None else None,
        owner=row["owner"],
    )
