"""The connection to Neo4j: managed transactions, and the driver's errors put into plain words."""

from __future__ import annotations

import logging
import random
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self, TypeVar

from codehop_queries.db.statements import Statement, statement
from codehop_queries.errors import CodehopError

if TYPE_CHECKING:
    import neo4j

Row = dict[str, Any]
T = TypeVar("T")

_URI = re.compile(
    r"(bolt|(?P<routed>neo4j))(\+s|\+ssc)?://([\w.-]+|\[[0-9a-f:.]+\])(:(?P<port>[0-9]{1,5}))?/?"
    r"(?(routed)(\?\w+=[\w.-]+(&\w+=[\w.-]+)*)?)",
    re.IGNORECASE,
)
_CONNECT_SECONDS = 5.0
_RETRY_SECONDS = 20.0  # Long enough for a cluster to elect a leader.
_RECONNECTS = 2  # A pooled connection may have died with a server that is back already.

# Without a handler, Python prints the driver's own account of a fault beside ours.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Address:
    """Where a Neo4j database is, and how to log in."""

    uri: str
    user: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str = "neo4j"


class Unreachable(CodehopError):
    """No server answers at the address, or it went away."""


class StatementError(CodehopError):
    """The server refused a statement. `code` is Neo4j's status code, `reason` its own words."""

    def __init__(self, message: str, code: str, reason: str) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason


class OutOfMemory(StatementError):
    """The transaction did not fit the server's heap. A smaller one might."""


class Transaction:
    """An open transaction. `driver` is the driver's own, for streaming and for plans."""

    def __init__(self, driver: neo4j.ManagedTransaction | neo4j.Session) -> None:
        self.driver = driver

    def run(self, query: Statement | str, /, **parameters: Any) -> list[Row]:
        """Run a statement, or the `.cypher` file of that name, and return its rows."""
        query = statement(query) if isinstance(query, str) else query
        result = self.driver.run(query.text, parameters)
        if query.when_started:
            query.when_started()
        columns = result.keys()
        return [dict(zip(columns, record, strict=True)) for record in result]


class Database:
    """A pool of connections that threads may share. It connects at the first statement.

    Every transaction waits for whatever an earlier one of this object saw or wrote, on any member
    of a cluster. `guard` relies on that.
    """

    visible: frozenset[str] | None = None
    """The projects that a reader may know of, or None for all. See `access`."""

    def __init__(self, address: Address) -> None:
        import neo4j

        _check_uri(address.uri)
        self.address = address
        self.remembered: dict[object, Any] = {}
        """What one question leaves for the next, which must check that it still holds."""
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        self._driver = neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.user, address.password),
            user_agent="codehop",
            telemetry_disabled=True,
            notifications_min_severity="OFF",
            connection_timeout=_CONNECT_SECONDS,
            # The driver would retry a stopped server, or a transaction too large to fit.
            max_transaction_retry_time=0,
            fetch_size=10_000,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.remembered.clear()
        self._driver.close()

    def last_commit(self) -> object:
        """Differs once a transaction has seen that anything was written, by anyone."""
        return tuple(sorted(self._bookmarks.get_bookmarks()))

    def shows(self, project: str) -> bool:
        """Whether a reader may know of the project."""
        return self.visible is None or project in self.visible

    def read(self, query: Statement | str, /, **parameters: Any) -> list[Row]:
        """Run one statement in a read transaction of its own."""

        def work(session: neo4j.Session) -> list[Row]:
            # One exchange with the server, where a managed transaction takes three.
            return Transaction(session).run(query, **parameters)

        return self._in_session(work, None)

    def write(self, query: Statement | str, /, **parameters: Any) -> list[Row]:
        """Run one statement in a write transaction of its own."""
        return self.writing(lambda transaction: transaction.run(query, **parameters))

    def create_index(self, creation: Statement) -> None:
        try:
            self.write(creation)
        except StatementError as error:
            # IF NOT EXISTS does not cover another process that is creating it just now.
            if not error.code.endswith("AlreadyExists"):
                raise

    def reading(
        self, work: Callable[[Transaction], T], *, timeout: float | None = None, warns: bool = False
    ) -> T:
        """Call `work` in a read transaction, again after a transient error.

        If it `warns`, each result's summary has the server's warnings.
        """
        return self._transact(work, write=False, timeout=timeout, warns=warns)

    def writing(self, work: Callable[[Transaction], T]) -> T:
        """Call `work` in a write transaction, again after a transient error."""
        return self._transact(work, write=True, timeout=None)

    def _transact(
        self,
        work: Callable[[Transaction], T],
        *,
        write: bool,
        timeout: float | None,
        warns: bool = False,
    ) -> T:
        import neo4j

        @neo4j.unit_of_work(timeout=timeout)
        def unit(transaction: neo4j.ManagedTransaction) -> T:
            return work(Transaction(transaction))

        execute = neo4j.Session.execute_write if write else neo4j.Session.execute_read
        return self._in_session(lambda session: execute(session, unit), timeout, warns)

    def _in_session(
        self, work: Callable[[neo4j.Session], T], timeout: float | None, warns: bool = False
    ) -> T:
        """`timeout` is only for the message. What is run outside a transaction may only read."""
        from neo4j import READ_ACCESS, GraphDatabase
        from neo4j.exceptions import DriverError, Neo4jError

        deadline = None
        attempt = 0
        while True:
            try:
                with self._driver.session(
                    database=self.address.database,
                    bookmark_manager=self._bookmarks,
                    default_access_mode=READ_ACCESS,
                    notifications_min_severity="WARNING" if warns else None,
                ) as session:
                    return work(session)
            except (DriverError, Neo4jError) as error:
                if _code(error).endswith("BookmarkTimeout"):
                    # A database restored from a backup never reaches the old bookmarks.
                    self._bookmarks = GraphDatabase.bookmark_manager()
                deadline = deadline or time.monotonic() + _RETRY_SECONDS
                if not _is_transient(error, attempt) or time.monotonic() > deadline:
                    raise _in_plain_words(error, self.address, timeout) from error
            time.sleep(min(0.05 * 2**attempt, 2.0) * random.uniform(0.5, 1.0))
            attempt += 1


def _check_uri(uri: str) -> None:
    parts = _URI.fullmatch(uri)
    if parts is None or int(parts["port"] or 0) > 65_535:
        # The address is not repeated, because it may hold a password.
        raise CodehopError(
            "CODEHOP_NEO4J_URI should read like bolt://HOST:7687 or neo4j+s://HOST. "
            "A login goes in CODEHOP_NEO4J_USER and CODEHOP_NEO4J_PASSWORD."
        )


def _code(error: Exception) -> str:
    return getattr(error, "code", None) or ""


def _is_transient(
    error: neo4j.exceptions.DriverError | neo4j.exceptions.Neo4jError, n: int
) -> bool:
    from neo4j.exceptions import ServiceUnavailable

    if not error.is_retryable() or "Memory" in _code(error):
        return False
    return n < _RECONNECTS or not isinstance(error, ServiceUnavailable)


def _in_plain_words(error: Exception, address: Address, timeout: float | None) -> CodehopError:
    code = _code(error)
    if not code:
        return Unreachable(
            f"Neo4j at {address.uri} cannot be reached ({str(error).splitlines()[0]}). "
            "Check that it is running (`codehop db status`), and CODEHOP_NEO4J_URI if it is set."
        )
    reason = getattr(error, "message", None) or str(error)
    if "Memory" in code:
        message = f"Neo4j ran out of memory. Ask for less, or give it a larger heap. ({reason})"
        return OutOfMemory(message, code, reason)
    login = (
        f"Neo4j at {address.uri} refused the login of {address.user!r}: {reason} "
        "Check CODEHOP_NEO4J_USER and CODEHOP_NEO4J_PASSWORD."
    )
    limit = f"{timeout:g} s" if timeout else "the server's limit"
    halted = (
        f"Neo4j at {address.uri} cannot go on, most likely because its disk is full. Make room, "
        "then restart it (the local one with `codehop db stop`). What was published is kept. "
        f"It said: {reason}"
    )
    messages: Mapping[str, str] = {
        "TransactionLogError": halted,
        "TransactionStartFailed": halted,
        "DatabaseUnavailable": f"Neo4j at {address.uri} runs, but its database is not available. "
        "Its debug.log says why; `codehop db status` gives the local one's path.",
        "Unauthorized": login,
        "AuthenticationRateLimit": login,
        "CredentialsExpired": login,
        "DatabaseNotFound": f"Neo4j at {address.uri} has no database named "
        f"{address.database!r}. Check CODEHOP_NEO4J_DATABASE.",
        "TransactionTimedOut": f"The query was stopped after {limit}. Ask for less at once.",
    }
    known = (message for part, message in messages.items() if part in code)
    return StatementError(next(known, f"Neo4j refused a statement: {reason}"), code, reason)
