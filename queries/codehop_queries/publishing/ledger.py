"""A project's ledger: the lock that its writers take, and what they keep under it.

It outlives the project, so that a name's generations never repeat.
"""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from codehop_queries.db.database import Transaction
from codehop_queries.model.schema import check_format

Phase = Literal["hide", "carry", "reveal", "restore"]


@dataclass
class Ledger:
    project: str
    generation: int
    live: str | None
    """The key of the copy that is, or is becoming, public."""
    old: str | None
    """The key of the copy that an unfinished switch is hiding."""
    phase: Phase | None
    """What an unfinished switch does next."""
    cursor: str | None
    """How far that phase has come."""
    moves: bytes | None
    """The nodes that the switch moved or renamed, once its last phase has matched them."""
    format_version: int | None
    """That of the Project node; None when there is no such node."""


def lock(transaction: Transaction, project: str) -> Ledger:
    """Wait for the project's lock, which the transaction then holds to its end."""
    row: dict[str, Any] = transaction.run("publishing/lock", project=project)[0]
    check_format({"name": project, **row})
    return Ledger(project, **row)


def save(transaction: Transaction, ledger: Ledger) -> None:
    """Store the ledger, and make the project's readers start over."""
    transaction.run("publishing/save_ledger", ledger=asdict(ledger))
