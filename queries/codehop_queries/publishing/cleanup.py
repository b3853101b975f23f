"""Records which process owns each hidden version, and deletes the versions that nobody needs.

Safety never rests on a guess that a writer is dead. A version is condemned (marked for deletion)
under its project's lock, and its writer checks under that lock, so a stalled writer can only fail.
"""

import logging
import os
import socket
import uuid
from collections.abc import Callable
from functools import partial

import psutil

from codehop_queries.db.database import Database, Row, Transaction
from codehop_queries.errors import CodehopError
from codehop_queries.model.schema import FORMAT_VERSION
from codehop_queries.publishing import limits
from codehop_queries.publishing.cutover import locked
from codehop_queries.publishing.state import ProjectState

_CLOCK_SLACK_SECONDS = 5

_log = logging.getLogger(__name__)


def new_key() -> str:
    return uuid.uuid4().hex[:16]


def claim(transaction: Transaction, project: str, key: str, *, condemned: bool) -> None:
    """Record this process as the one that builds the version or, if condemned, sweeps it."""
    transaction.run(
        "publishing/claim_version",
        project=project,
        key=key,
        condemned=condemned,
        host=socket.gethostname(),
        pid=os.getpid(),
        started=psutil.Process().create_time(),
    )


def renew(transaction: Transaction, project: str, key: str) -> None:
    """Extend the lease on a version being built. The transaction must hold the project's lock."""
    if not transaction.run("publishing/renew_version", key=key):
        raise CodehopError(
            f"This run stalled, so another gave it up for dead and swept its copy of {project!r}. "
            "The graph is as it was. Index again."
        )


def release(database: Database, project: str, key: str) -> None:
    """Give up a version after a failure, so that it is swept even if this process lives on."""
    try:
        locked(database, project, lambda tx, _: tx.run("publishing/release_version", key=key))
    except CodehopError as error:
        # The first failure is the one to report, and the lease runs out by itself.
        _log.info("A hidden version of %s is left for a later sweep: %s", project, error)


def sweep_abandoned(database: Database, between: Callable[[], None] = lambda: None) -> None:
    """Delete the versions, of any project, whose owners are gone."""
    for version in _abandoned(
        database.read("publishing/hidden_versions", format_version=FORMAT_VERSION)
    ):
        if locked(database, version["project"], partial(_condemn, version["key"])):
            sweep(database, version["project"], version["key"], between)


def sweep(
    database: Database, project: str, key: str, between: Callable[[], None] = lambda: None
) -> None:
    """Delete a condemned version in batches, calling `between` after each but the last."""
    while not locked(database, project, partial(_sweep_batch, key)):
        between()


def _condemn(key: str, transaction: Transaction, state: ProjectState) -> bool:
    # The owner may have renewed or published the version while the lock was awaited.
    versions = transaction.run("publishing/hidden_versions", format_version=FORMAT_VERSION)
    if not any(version["key"] == key for version in _abandoned(versions)):
        return False
    claim(transaction, state.project, key, condemned=True)
    return True


def _sweep_batch(key: str, transaction: Transaction, state: ProjectState) -> bool:
    claim(transaction, state.project, key, condemned=True)
    nodes = max(limits.BATCH_ROWS // 4, 1)
    # A few hubs can hold most of a project's edges, so these are counted apart from the nodes.
    for name, limit in (("edges", limits.BATCH_ROWS), ("nodes", nodes), ("digests", nodes)):
        rows = transaction.run(f"publishing/sweep_{name}", key=key, nodes=nodes, limit=limit)
        if rows[0]["done"] == limit:
            return False
    transaction.run("publishing/forget_version", key=key)
    return True


def _abandoned(versions: list[Row]) -> list[Row]:
    return [
        version
        for version in versions
        if version["idle"] > limits.LEASE_SECONDS or _owner_died(version)
    ]


def _owner_died(version: Row) -> bool:
    if version["host"] != socket.gethostname():
        return False
    try:
        process = psutil.Process(version["pid"])
        reused = abs(process.create_time() - version["started"]) > _CLOCK_SLACK_SECONDS
        return bool(reused or process.status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True
    except psutil.AccessDenied:
        return False
