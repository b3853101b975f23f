"""Creates the constraints and indexes that the schema declares."""

from codehop_queries import schema
from codehop_queries.database import Database, StatementError
from codehop_queries.statements import Statement, statement


def ensure_indexes(database: Database) -> None:
    """Return once every index is online. When they already are, this is one quick statement."""
    online = {
        (row["label"], tuple(row["properties"])) for row in database.read("schema/online_indexes")
    }
    missing = [each for each in schema.INDEXES if (each.label, each.properties) not in online]
    for index in missing:
        try:
            database.write(_creation(index))
        except StatementError as error:
            # IF NOT EXISTS does not cover another process that is creating it just now.
            if not error.code.endswith("AlreadyExists"):
                raise
    if missing:
        database.read("schema/await_indexes")


def _creation(index: schema.Index) -> Statement:
    kind = "constraint" if index.unique else "index"
    keys = dict(zip(("first", "second"), index.properties, strict=False))
    file = f"schema/create_{kind}_{len(index.properties)}"
    return statement(file, name=index.name, label=index.label, **keys)
