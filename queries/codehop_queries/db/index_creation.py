"""Creates an index that another process may be creating too."""

from codehop_queries.db.database import Database, StatementError
from codehop_queries.db.statements import Statement


def create_index(database: Database, creation: Statement) -> None:
    try:
        database.write(creation)
    except StatementError as error:
        # IF NOT EXISTS does not cover another process that is creating it just now.
        if not error.code.endswith("AlreadyExists"):
            raise
