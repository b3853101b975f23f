"""Lists and discards what analysts added to nodes and relationships that are no longer there."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from codehop_queries import guard
from codehop_queries.db.database import Database, Transaction
from codehop_queries.db.projects import UnknownProject, list_projects
from codehop_queries.db.values import json_safe
from codehop_queries.errors import RequestError
from codehop_queries.model import options
from codehop_queries.model.schema import KEPT_PREFIX, RELATIONSHIPS

_BATCH = 10_000


class End(TypedDict):
    """One of codehop's nodes. A Project node has no `id`."""

    project: str
    id: str | None


class OwnEnd(TypedDict):
    """A team's own node."""

    labels: list[str]
    properties: dict[str, Any]


class Addition(TypedDict):
    """`kind` is `node`, `relationship`, or `relationship_properties` for those on codehop's own.

    The first has `node` and `labels`. The others have `type`, `source` and `target`, where an end
    is None if it was a team's own node that has been deleted.
    """

    key: str
    kind: str
    since: str
    node: End | None
    labels: list[str]
    type: str | None
    source: End | OwnEnd | None
    target: End | OwnEnd | None
    properties: dict[str, Any]


class Kept(TypedDict):
    """A page of what is kept aside."""

    kept: list[Addition]
    total: int
    truncated: bool


class Discarded(TypedDict):
    """How many records were deleted."""

    discarded: int


def list_kept(database: Database, project: str | None, *, limit: int, offset: int) -> Kept:
    """What is kept aside for one project, which may have been removed, or for all."""
    options.check_number("limit", limit, 1)
    options.check_number("offset", offset, 0)
    visible = None if database.visible is None else sorted(database.visible)
    asked = {"project": project, "visible": visible, "limit": limit, "offset": offset}
    row = guard.read_visible(
        database, lambda: database.read("kept/list", types=list(RELATIONSHIPS), **asked)[0]
    )
    if project is not None and not row["total"]:
        names = [each.name for each in list_projects(database)]
        if project not in names:
            raise UnknownProject(project, names)
    additions = [_addition(*record) for record in row["records"]]
    return Kept(kept=additions, total=row["total"], truncated=offset + limit < row["total"])


def discard(database: Database, keys: Sequence[str]) -> Discarded:
    """Delete the records with these keys, or none if one of the keys is wrong."""

    def work(transaction: Transaction) -> int:
        transaction.run("publishing/lock_global")
        if unknown := transaction.run("kept/unknown_keys", keys=keys)[0]["keys"]:
            raise RequestError(
                f"Nothing is kept under the key {unknown[0]!r}, so nothing was discarded. "
                "`codehop kept` lists the keys."
            )
        return int(transaction.run("kept/discard", keys=keys)[0]["done"])

    return Discarded(discarded=database.writing(work))


def discard_all(database: Database, project: str) -> Discarded:
    """Delete every record with an end in the project."""
    from codehop_queries.publishing.cutover import locked  # Slow to import, and rarely needed.

    def batch(transaction: Transaction, start: str) -> list[str]:
        transaction.run("publishing/lock_global")
        page = transaction.run("kept/page", project=project, start=start, limit=_BATCH)
        keys = [key for key, *_ in page[0]["records"]]
        transaction.run("kept/discard", keys=keys)
        return keys

    # A cut-over holds additions in records for a moment, and the project's lock waits for its end.
    done, keys = 0, [""]
    while keys := locked(database, project, lambda tx, _: batch(tx, max(keys))):
        done += len(keys)
    return Discarded(discarded=done)


def _addition(record: Mapping[str, Any], own: Any) -> Addition:
    near = End(project=record["_project"], id=record["_id"] or None)
    far: End | OwnEnd | None = None
    if "_far_id" in record:
        far = End(project=record["_far_project"], id=record["_far_id"] or None)
    elif own is not None:
        far = OwnEnd(labels=sorted(own.labels), properties=json_safe(own)["properties"])
    is_node = "_type" not in record
    ends = (None, None) if is_node else (far, near) if record["_inbound"] else (near, far)
    return Addition(
        key=record["_key"],
        kind="node" if is_node else "relationship" + "_properties" * record["_ours"],
        since=record["_since"].to_native().isoformat(timespec="seconds"),
        node=near if is_node else None,
        labels=sorted(record.get("_labels", ())),
        type=record.get("_type"),
        source=ends[0],
        target=ends[1],
        properties={
            key.removeprefix(KEPT_PREFIX): json_safe(record[key])
            for key in sorted(record)
            if key.startswith(KEPT_PREFIX)
        },
    )
