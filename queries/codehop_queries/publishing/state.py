"""A project's `_Ledger` node: its writers' lock, and the state that they keep under it.

It outlives the project, so that a name's generations never repeat.
"""

from dataclasses import asdict, dataclass
from typing import Literal

from codehop_queries.db.database import Transaction
from codehop_queries.model.schema import check_format

Phase = Literal["hide", "carry", "reveal", "restore"]


@dataclass
class ProjectState:
    """Which version of a project is public, and how far a cut-over to it has come."""

    project: str
    generation: int
    live: str | None
    """The key of the version that is, or is becoming, public."""
    old: str | None
    """The key of the version that an unfinished cut-over is hiding."""
    phase: Phase | None
    """What an unfinished cut-over does next."""
    cursor: str | None
    """How far that phase has come."""
    moves: bytes | None
    """The nodes that the cut-over moved or renamed, once its last phase has matched them."""
    format_version: int | None
    """That of the Project node; None when there is no such node."""
    is_upgraded: bool
    """False while additions may have names that were free in format 1 and are no longer."""


def lock(transaction: Transaction, project: str) -> ProjectState:
    """Wait for the project's lock, which the transaction then holds to its end."""
    row = transaction.run("publishing/lock", project=project)[0]
    check_format({"name": project, **row})
    return ProjectState(project, **row)


def save(transaction: Transaction, state: ProjectState) -> None:
    """Store the state, and make the project's readers start over."""
    transaction.run("publishing/save_state", state=asdict(state))
