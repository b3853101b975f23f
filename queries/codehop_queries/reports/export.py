"""A project's edges as plain records, in an order that depends on nothing but their content."""

import json
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from codehop_queries.db.database import Database, Row
from codehop_queries.db.values import json_safe, public_properties
from codehop_queries.db.view import View
from codehop_queries.db.vocabulary import check_edge_types
from codehop_queries.guard import read
from codehop_queries.traversal.symbols import as_symbol

_FIXED = ("type", "source", "target")


def export(
    database: Database, project: str, edge_types: Sequence[str] | None = None
) -> list[dict[str, Any]]:
    """`{type, source, target, ...properties}` for each edge that leaves one of the project's nodes.

    A property that is itself called type, source or target gets the prefix `edge_`.
    """
    records = read(database, project, lambda view: _records(view, edge_types))
    records.sort(key=_ends)
    # Analysts can make parallel edges, which only their properties tell apart.
    groups = (list(group) for _, group in groupby(records, key=_ends))
    return [
        record
        for group in groups
        for record in (sorted(group, key=json.dumps) if len(group) > 1 else group)
    ]


def _records(view: View, edge_types: Sequence[str] | None) -> list[dict[str, Any]]:
    types = check_edge_types(view, edge_types) if edge_types else None
    edges = view.run("export/edges", types=types)
    elements = list({edge[end] for edge in edges for end in ("source", "target")})
    rows = view.run("export/symbols", elements=elements)
    symbols = {row["element"]: json_safe(as_symbol(row["symbol"])) for row in rows}
    # Another project's node is not under this guard, and may have gone between the statements.
    return [_record(edge, symbols) for edge in edges if edge["target"] in symbols]


def _record(edge: Row, symbols: dict[str, Row]) -> dict[str, Any]:
    properties = public_properties(edge["properties"])
    return {
        "type": edge["type"],
        "source": symbols[edge["source"]],
        "target": symbols[edge["target"]],
        **{f"edge_{key}" if key in _FIXED else key: value for key, value in properties.items()},
    }


def _ends(record: dict[str, Any]) -> tuple[str, ...]:
    target = record["target"]
    return record["source"]["id"], record["type"], str(target["project"]), str(target["id"])
