"""Timed locks, by which the nightly job's workers divide projects among themselves.

A lease runs out by the database's clock, so the workers' clocks do not matter. Its holder confirms
it inside the transaction that publishes, so one who was wrongly given up for dead can only fail.
"""

import logging
import os
import socket
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from codehop_queries.db.database import Database, Transaction
from codehop_queries.errors import CodehopError

_RENEWALS_PER_TERM = 4

_log = logging.getLogger(__name__)


class LeaseLost(CodehopError):
    """The lease ran out, and another worker has taken it."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"This worker stalled, so its lease on {name!r} passed to another. If that keeps "
            "happening, raise --lease-seconds."
        )


class Lease:
    """One holding of a lease. `holding` makes it."""

    def __init__(self, name: str, seconds: float) -> None:
        self.name = name
        self.seconds = seconds
        self._token = uuid.uuid4().hex
        self._lost = False

    def confirm(self, transaction: Transaction) -> None:
        """Renew the lease or raise LeaseLost. Nobody can take it until the transaction ends."""
        self._lost = not self._hold(transaction, take=False)
        self.check()

    def check(self) -> None:
        """Raise LeaseLost if a renewal has found it gone, so that useless work ends early."""
        if self._lost:
            raise LeaseLost(self.name)

    def take(self, transaction: Transaction) -> bool:
        # Looking first spares a wait for the lock of a holder who is publishing.
        is_held = transaction.run("leases/is_held", name=self.name)[0]["held"]
        return not is_held and self._hold(transaction, take=True)

    def release(self, transaction: Transaction) -> None:
        transaction.run("leases/release", name=self.name, token=self._token)

    def _hold(self, transaction: Transaction, *, take: bool) -> bool:
        rows = transaction.run(
            "leases/hold",
            name=self.name,
            token=self._token,
            worker=f"{socket.gethostname()}:{os.getpid()}",
            milliseconds=round(self.seconds * 1000),
            take=take,
        )
        return bool(rows)


@contextmanager
def holding(database: Database, name: str, seconds: float) -> Iterator[Lease | None]:
    """The lease, renewed by a thread until the block ends, or None if another holds it.

    Call `ensure_indexes` first: the name's constraint is what makes a lease one node.
    """
    lease = Lease(name, seconds)
    if not database.writing(lease.take):
        yield None
        return
    ended = threading.Event()
    renewer = threading.Thread(target=_keep, args=(database, lease, ended), daemon=True)
    renewer.start()
    try:
        yield lease
    finally:
        ended.set()
        renewer.join()
        try:
            database.writing(lease.release)
        except CodehopError as error:
            _log.info("The lease on %s is left to run out: %s", name, error)


def _keep(database: Database, lease: Lease, ended: threading.Event) -> None:
    while not ended.wait(lease.seconds / _RENEWALS_PER_TERM):
        try:
            database.writing(lease.confirm)
        except LeaseLost:
            return
        except CodehopError as error:
            _log.info("The lease on %s was not renewed this time: %s", lease.name, error)
