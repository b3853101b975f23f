"""The cut-over: makes a staged version the project's public graph.

It hides the old nodes, carries over or sets aside what users attached to them, reveals the new
ones, and restores what was set aside. For a small project that is one transaction. A larger one
takes several: the first fixes the outcome, any process may do the next step, and readers wait.
"""

from collections.abc import Callable
from typing import TypeVar

from codehop_queries.db.database import Database, OutOfMemory, Transaction
from codehop_queries.model import schema
from codehop_queries.publishing import additions, limits
from codehop_queries.publishing.state import Phase, ProjectState, lock, save
from codehop_queries.publishing.upgrade import upgrade_step

T = TypeVar("T")


def locked(
    database: Database,
    project: str,
    work: Callable[[Transaction, ProjectState], T],
    then: Callable[[Transaction], None] | None = None,
) -> T:
    """Call `work` in a transaction that holds the project's lock, after any upgrade or cut-over.

    If `work` begins a cut-over, the same transaction takes the cut-over's first step. It calls
    `then` last, unless the cut-over is unfinished or memory has run short.
    """
    budget = limits.CUTOVER_ROWS
    in_cutover = False

    def attempt(transaction: Transaction) -> list[T]:
        nonlocal in_cutover
        in_cutover = False
        state = lock(transaction, project)
        if not state.is_upgraded:
            upgrade_step(transaction, state, budget)
            return []
        results = [work(transaction, state)] if state.phase is None else []
        if state.phase is not None:
            in_cutover = True
            _advance(transaction, state, budget)
        if then and results and state.phase is None and budget == limits.CUTOVER_ROWS:
            then(transaction)
        return results

    while True:
        try:
            for result in database.writing(attempt):
                return result
        except OutOfMemory:
            # Analysts' properties can make nodes of any size, and a cut-over must be able to end.
            if not in_cutover or budget == 1:
                raise
            budget = max(budget // 4, 1)


def finish_cutover(database: Database, project: str) -> None:
    """Finish the project's cut-over, if one is under way."""
    locked(database, project, lambda transaction, state: None)


def begin(state: ProjectState, *, old: str, new: str | None) -> None:
    """Hide the public nodes under the key `old`, and put any version `new` in their place."""
    state.generation += 1
    state.old, state.live, state.phase = old, new, "hide"
    state.cursor = state.moves = None


def _advance(transaction: Transaction, state: ProjectState, budget: int) -> None:
    # Two projects that cut over at once could each move an edge onto the other's old node.
    transaction.run("publishing/lock_global")
    while state.phase is not None and budget > 0:
        step, following = _PHASES[state.phase]
        budget -= step(transaction, state, budget)
        if budget > 0:
            state.phase, state.cursor = following, None
    if state.phase is None:
        state.old = state.moves = None
    save(transaction, state)


def _relabel(transaction: Transaction, state: ProjectState, limit: int) -> int:
    """Hide or reveal some nodes."""
    rows = transaction.run(
        f"publishing/{state.phase}",
        project=state.project,
        old=state.old,
        new=state.live,
        limit=limit,
        test_label=schema.TEST_LABEL,
        **additions.OWN,
    )
    return int(rows[0]["done"])


# Each phase's step, which does at most so much and says how much it did, and the next phase.
_PHASES: dict[Phase, tuple[Callable[[Transaction, ProjectState, int], int], Phase | None]] = {
    "hide": (_relabel, "carry"),
    "carry": (additions.carry_step, "reveal"),
    "reveal": (_relabel, "restore"),
    "restore": (additions.restore_step, None),
}
