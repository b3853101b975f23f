"""Runs a user's own Cypher: read-only, guarded, and limited in time and rows."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any, TypedDict

from codehop_queries.db.access import require_all_projects
from codehop_queries.db.database import Database, StatementError, Transaction
from codehop_queries.db.values import json_safe
from codehop_queries.errors import RequestError
from codehop_queries.guard import read_all
from codehop_queries.model.options import CYPHER_LIMIT, CYPHER_SECONDS
from codehop_queries.raw_cypher import read_only
from codehop_queries.raw_cypher.known_names import check_names

_LONGEST_TEXT = 100_000
_MOST_ROWS = 1_000_000
_MOST_SECONDS = 3_600
_POSITION = re.compile(r"\(line (\d+), (column \d+) \(offset: \d+\)\)")
_USERS_FAULTS = ("Neo.ClientError.Statement.", "Neo.ClientError.Procedure.")


class Table(TypedDict):
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool


def cypher(
    database: Database,
    text: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    limit: int = CYPHER_LIMIT,
    timeout: float = CYPHER_SECONDS,
    strict: bool = False,
    is_guarded: bool = False,
) -> Table:
    """The first `limit` rows of a query, which is stopped after `timeout` seconds.

    If `strict`, it may name no label, type or property that neither the schema nor the graph has.
    It is run again if any project changes meanwhile, unless it `is_guarded` by the caller.
    """
    require_all_projects(database)
    _check_request(text, limit, timeout)
    read_only.check_text(text)
    values = dict(parameters or {})

    def run(transaction: Transaction) -> Table:
        warnings = _check_plan(transaction, text, values)
        if strict:
            check_names(warnings)
        result = transaction.driver.run(text, values)
        rows = [[json_safe(value) for value in record] for record in islice(result, limit + 1)]
        return Table(columns=list(result.keys()), rows=rows[:limit], truncated=len(rows) > limit)

    def attempt() -> Table:
        try:
            return database.reading(run, timeout=timeout, warns=strict)
        except StatementError as error:
            if error.code.startswith(_USERS_FAULTS):
                # A position counts the line that EXPLAIN was put on.
                reason = _POSITION.sub(lambda at: f"(line {int(at[1]) - 1}, {at[2]})", error.reason)
                raise RequestError(f"Neo4j refused the query: {reason}") from error
            raise

    return attempt() if is_guarded else read_all(database, attempt)


def _check_request(text: str, limit: int, timeout: float) -> None:
    if not text.strip() or len(text) > _LONGEST_TEXT:
        raise RequestError(
            f"A query must have 1 to {_LONGEST_TEXT} characters. Pass long values as parameters."
        )
    if not 1 <= limit <= _MOST_ROWS:
        raise RequestError(f"The row limit must be from 1 to {_MOST_ROWS}, not {limit}.")
    if not 0 < timeout <= _MOST_SECONDS:
        raise RequestError(f"The time limit must be over 0 and at most {_MOST_SECONDS} s.")


def _check_plan(
    transaction: Transaction, text: str, parameters: dict[str, Any]
) -> list[Mapping[str, Any]]:
    """It returns the server's warnings."""
    try:
        summary = transaction.driver.run(f"EXPLAIN\n{text}", parameters).consume()
    except (TypeError, ValueError, OverflowError) as error:
        raise RequestError(f"The query or a parameter cannot be sent to Neo4j: {error}") from error
    if summary.plan is None:
        raise read_only.refusal("a command that has no plan")
    read_only.check_plan(summary.plan)
    return list(summary.metadata.get("statuses", ()))
