"""Creates the constraints and indexes that the schema declares."""

from codehop_queries.db.database import Database
from codehop_queries.db.statements import Statement, statement
from codehop_queries.model import schema


def ensure_indexes(database: Database) -> None:
    """Return once every index is online. When they already are, this is one quick statement."""
    rows = database.read("schema/online_indexes")
    online = {(row["label"], tuple(row["properties"])) for row in rows if row["type"] == "RANGE"}
    missing = [_creation(i) for i in schema.INDEXES if (i.label, i.properties) not in online]
    if not any(row["name"] == schema.TEXT_INDEX for row in rows):
        missing.append(statement("schema/create_text_index", name=schema.TEXT_INDEX))
    for creation in missing:
        database.create_index(creation)
    if missing:
        database.read("schema/await_indexes")


def _creation(index: schema.Index) -> Statement:
    kind = "constraint" if index.unique else "index"
    keys = dict(zip(("first", "second"), index.properties, strict=False))
    file = f"schema/create_{kind}_{len(index.properties)}"
    return statement(file, name=index.name, label=index.label, **keys)
