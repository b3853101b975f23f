"""Makes a finished hidden copy the project's public graph.

A switch hides the old nodes, carries over or sets aside what others attached to them, reveals the
new ones, and restores what was set aside. For a small project that is one transaction. A larger one
is *settling* until the rest is done: its outcome is already fixed, anyone may do the next step, and
readers wait.
"""

from collections.abc import Callable
from typing import TypeVar

from codehop_queries.db.database import Database, OutOfMemory, Transaction
from codehop_queries.model import schema
from codehop_queries.publishing import keeping, limits
from codehop_queries.publishing.ledger import Ledger, Phase, lock, save

T = TypeVar("T")


def locked(database: Database, project: str, work: Callable[[Transaction, Ledger], T]) -> T:
    """Call `work` in a transaction that holds the project's lock, once it has settled.

    If `work` begins a switch, the same transaction takes the switch's first step.
    """
    budget = limits.SWITCH_ROWS
    switching = False

    def attempt(transaction: Transaction) -> list[T]:
        nonlocal switching
        switching = False
        ledger = lock(transaction, project)
        results = [work(transaction, ledger)] if ledger.phase is None else []
        if ledger.phase is not None:
            switching = True
            _advance(transaction, ledger, budget)
        return results

    while True:
        try:
            for result in database.writing(attempt):
                return result
        except OutOfMemory:
            # Analysts' properties can make nodes of any size, and a switch must be able to end.
            if not switching or budget == 1:
                raise
            budget = max(budget // 4, 1)


def settle(database: Database, project: str) -> None:
    """Finish the project's switch, if one is under way."""
    locked(database, project, lambda transaction, ledger: None)


def begin(ledger: Ledger, *, old: str, new: str | None) -> None:
    """Hide the public nodes under the key `old`, and put the copy `new`, if any, in their place."""
    ledger.generation += 1
    ledger.old, ledger.live, ledger.phase = old, new, "hide"
    ledger.cursor = ledger.moves = None


def _advance(transaction: Transaction, ledger: Ledger, budget: int) -> None:
    # Two projects that switched at once could each move an edge onto the other's old node.
    transaction.run("publishing/lock_switching")
    while ledger.phase is not None and budget > 0:
        step, following = _PHASES[ledger.phase]
        budget -= step(transaction, ledger, budget)
        if budget > 0:
            ledger.phase, ledger.cursor = following, None
    if ledger.phase is None:
        ledger.old = ledger.moves = None
    save(transaction, ledger)


def _relabel(transaction: Transaction, ledger: Ledger, limit: int) -> int:
    """Hide or reveal some nodes."""
    rows = transaction.run(
        f"publishing/{ledger.phase}",
        project=ledger.project,
        old=ledger.old,
        new=ledger.live,
        limit=limit,
        own_labels=schema.NODE_LABELS,
        **keeping.OWN,
    )
    return int(rows[0]["done"])


# Each phase's step, which does at most so much and says how much it did, and the next phase.
_PHASES: dict[Phase, tuple[Callable[[Transaction, Ledger, int], int], Phase | None]] = {
    "hide": (_relabel, "carry"),
    "carry": (keeping.carry_step, "reveal"),
    "reveal": (_relabel, "restore"),
    "restore": (keeping.restore_step, None),
}
