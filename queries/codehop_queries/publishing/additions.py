"""Preserves additions: the labels, properties and relationships that users put on the graph.

When an update deletes a node or a relationship, each addition to it becomes a `_Kept` record, which
names its nodes by project and id and is joined to none of them, so no traversal meets it. Every
strategy sets aside what is on the things that go, gives records the new ids of renamed nodes, and
restores those whose nodes are all there. Values never leave the server, so they keep their types.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

import msgspec

from codehop_queries.db import source
from codehop_queries.db.database import Row, Transaction
from codehop_queries.model import format_1, schema
from codehop_queries.publishing.renames import Snapshot, Successor, find_successors
from codehop_queries.publishing.state import ProjectState, save

_COMMON = [each.name for each in schema.COMMON]
OWN = {
    "labels": {label.kind: label.possible_labels for label in schema.LABELS.values()}
    | {"project": ["Project"]},
    "node_keys": {
        label.kind: [*_COMMON, *label.keys, *format_1.SEARCH_KEYS, "_copy", "_labels"]
        for label in schema.LABELS.values()
    }
    | {"project": [each.name for each in schema.PROJECT]},
    "edge_keys": {
        name: [*each.keys, "_own", "_link"] for name, each in schema.RELATIONSHIPS.items()
    },
}
"""What is codehop's own, as parameters of statements. All else is an addition."""


def without_additions(edge_type: str, properties: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a relationship's properties that the schema declares."""
    declared = schema.RELATIONSHIPS[edge_type].keys
    return {key: properties[key] for key in declared if key in properties}


def delete_edges(transaction: Transaction, elements: list[str]) -> None:
    """Delete some of codehop's relationships, and keep what was added to them."""
    if elements:
        added_to = _run(transaction, "on_edges", elements=elements)["edges"]
        _set_aside(transaction, "", added_to, [])
        transaction.run("publishing/delete_edges", elements=list({*elements} - {*added_to}))


def clear_nodes(transaction: Transaction, project: str, ids: list[str]) -> None:
    """Set aside what was added to some public nodes that will go, and to their relationships."""
    if ids:
        _set_aside(transaction, project, **_run(transaction, "at_nodes", project=project, ids=ids))


def delete_project(transaction: Transaction, project: str) -> None:
    """Delete a Project node, and keep what was added to it. Its records have the empty id."""
    _set_aside(transaction, project, **_run(transaction, "at_project", project=project))
    transaction.run("publishing/delete_project", project=project)


def stored_snapshot(transaction: Transaction, key: str | None, nodes: list[Row]) -> Snapshot:
    """Some nodes of a version, with the text that it has for their files."""
    files = list({node["file"] for node in nodes if "file" in node})
    texts = _run(transaction, "texts", key=key, names=files)["texts"] if files else []
    return Snapshot(nodes, {path: source.unpack(packed) for path, packed in texts})


def lost_nodes(
    transaction: Transaction, project: str, going: Container[str] = (), coming: Container[str] = ()
) -> dict[str, str | None]:
    """The nodes that records name and the project will lack, each with its fingerprint, if any."""
    return {
        id: fingerprint
        for id, fingerprint, is_public in _run(transaction, "ends", project=project)["ends"]
        if id in going or not (is_public or id in coming)
    }


def restore(
    transaction: Transaction, project: str, ids: Iterable[str], moved: Mapping[str, Successor] = {}
) -> None:
    """Bring back what belongs at some nodes that are new or have new edges, or that `moved`."""
    if wanted := list({*ids, *moved}):
        records = _run(transaction, "by_id", project=project, ids=wanted)["records"]
        _restore(transaction, records, moved)


def carry_step(transaction: Transaction, state: ProjectState, limit: int) -> int:
    """Move some additions off the old version, and count them. Under `limit`, none is left.

    The properties and labels of a node that both versions have are left for the reveal.
    """
    versions = {"old": state.old, "new": state.live}
    found = _run(transaction, "at_hidden_nodes", start=state.cursor or "", limit=limit, **versions)
    if edges := found["edges"]:
        save(transaction, state)  # A hidden node's project is read from there.
        edges = transaction.run("publishing/carry", elements=edges, **versions)[0]["left"]
    _set_aside(transaction, state.project, edges, found["nodes"])
    state.cursor = found["last"]
    return int(found["done"])


def restore_step(transaction: Transaction, state: ProjectState, limit: int) -> int:
    """Restore some of a project's records once its new version is public, as `carry_step` does."""
    start = state.cursor or ""
    records = _run(transaction, "page", project=state.project, start=start, limit=limit)["records"]
    if not records:
        return 0
    if state.moves is None:
        state.moves = msgspec.msgpack.encode(_renames_in_cutover(transaction, state))
    _restore(transaction, records, msgspec.msgpack.decode(state.moves, type=dict[str, Successor]))
    state.cursor = max(key for key, *_ in records)
    return len(records)


def _renames_in_cutover(transaction: Transaction, state: ProjectState) -> dict[str, Successor]:
    lost = lost_nodes(transaction, state.project)
    if not lost:
        return {}
    nodes = _run(transaction, "gone_and_new", project=state.project, old=state.old)
    old = stored_snapshot(transaction, state.old, nodes["gone"])
    return find_successors(lost, old, stored_snapshot(transaction, state.live, nodes["new"]))


def _set_aside(transaction: Transaction, project: str, edges: list[str], nodes: list[str]) -> None:
    if edges or nodes:
        _lock(transaction)
    if edges:
        _run(transaction, "keep_edges", elements=edges)
    if nodes:
        _run(transaction, "keep_nodes", project=project, elements=nodes)


def _restore(
    transaction: Transaction, records: Sequence[Sequence[Any]], moved: Mapping[str, Successor]
) -> None:
    if not records:
        return
    _lock(transaction)
    writes: dict[str, list[Any]] = defaultdict(list)
    for key, *ends in records:
        for side, id in zip(("_", "_far_"), ends, strict=True):
            if successor := moved.get(id):
                address = {f"{side}id": successor.id, f"{side}fingerprint": successor.fingerprint}
                writes["readdress"].append([key, address])
    if writes:
        _run(transaction, "readdress", rows=writes.pop("readdress"))

    # Of two values for one property the newer is restored, and the other stays aside.
    given: dict[str, set[str]] = defaultdict(set)
    places = _run(transaction, "places", keys=[key for key, *_ in records])["places"]
    for key, near, far, edge, names in places:
        if far and not edge:
            writes["restore_edges"].append([key, near, far, names])
        else:
            holder = edge or near
            free = [name for name in names if name not in given[holder]]
            given[holder].update(free)
            writes["restore_to_edges" if edge else "restore_to_nodes"].append([key, holder, free])
    for name, rows in writes.items():
        _run(transaction, name, rows=rows)


def _lock(transaction: Transaction) -> None:
    """A record can join two projects, so all are written under the database-wide lock."""
    transaction.run("publishing/lock_global")


def _run(transaction: Transaction, name: str, **parameters: Any) -> Row:
    rows = transaction.run(f"kept/{name}", prefix=schema.KEPT_PREFIX, **OWN, **parameters)
    return rows[0] if rows else {}
