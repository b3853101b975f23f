"""Frees the names that format 2 declares, before anything is written to a project of format 1.

An addition under such a name would be taken for codehop's own, and deleted. So it is renamed.
"""

import logging

from codehop_queries.db.database import Database, Transaction
from codehop_queries.db.statements import statement
from codehop_queries.model import format_1, schema
from codehop_queries.publishing.state import ProjectState, save

_log = logging.getLogger(__name__)


def upgrade_step(transaction: Transaction, state: ProjectState, limit: int) -> None:
    """Rename up to `limit` additions. The step that finds fewer marks the project as done."""
    transaction.run("publishing/lock_global")
    rows = transaction.run(
        "upgrade/rename",
        project=state.project,
        old=state.old,
        limit=limit,
        prefix=schema.KEPT_PREFIX,
        node_keys=format_1.NEW_NODE_KEYS,
        labels=format_1.NEW_NODE_LABELS,
        edge_keys=format_1.NEW_EDGE_KEYS,
    )
    for row in rows:
        _log.warning(
            "codehop now uses the name `%s`, so what was added to %s under it is now `%s`.",
            row["name"],
            state.project,
            row["renamed"],
        )
    if rows:
        save(transaction, state)
    if sum(row["done"] for row in rows) < limit:
        transaction.run("upgrade/mark_done", project=state.project)


def drop_unused_index(database: Database) -> None:
    """Format 1's full-text index goes with the last project in that format."""
    if not database.read("upgrade/projects")[0]["projects"]:
        database.write(statement("upgrade/drop_text_index", name=format_1.TEXT_INDEX))
