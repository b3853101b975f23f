"""Finds how a graph differs from the stored one, and writes a small difference in place."""

from collections import defaultdict
from dataclasses import dataclass

from codehop_queries.db.database import Transaction
from codehop_queries.db.statements import statement
from codehop_queries.model import schema
from codehop_queries.model.rows import Edge, Graph, Node
from codehop_queries.publishing import additions, limits
from codehop_queries.publishing.digests import (
    DigestedGraph,
    NodeDigest,
    decode_entries,
    digest,
    node_properties,
)
from codehop_queries.publishing.renames import Snapshot, Successor, find_successors
from codehop_queries.publishing.state import ProjectState


class Tampered(Exception):
    """A node that the stored digests promise was deleted by someone other than codehop."""


@dataclass(frozen=True)
class Difference:
    """What an update has to write. Nodes are given by id."""

    files: list[str]
    """The names of the file digests that are new, changed or gone."""
    written: list[str]
    """Nodes that are new, or whose label or properties changed."""
    created: list[str]
    deleted: list[str]
    rewired: list[str]
    """Nodes, deleted ones too, whose outgoing edges changed."""
    degree: int
    """How many edges leave the rewired nodes, before and after together."""

    @property
    def is_small(self) -> bool:
        touched = len({*self.written, *self.deleted, *self.rewired})
        return touched <= limits.DIFFERENCE_NODES and self.degree <= limits.DIFFERENCE_EDGES


def find(transaction: Transaction, key: str, digested: DigestedGraph) -> Difference:
    """Compare by file, and then by node within the files that differ."""
    files = changed_files(transaction, key, digested)
    old: dict[str, NodeDigest] = {}
    for row in transaction.run("publishing/node_digests", key=key, names=files):
        old.update(decode_entries(row["entries"]))
    new: dict[str, NodeDigest] = {}
    for name in digested.files.keys() & files:
        new.update(digested.files[name].entries)
    absent = NodeDigest(b"")
    pairs = {id: (old.get(id, absent), new.get(id, absent)) for id in sorted({*old, *new})}
    rewired = {id: a.degree + b.degree for id, (a, b) in pairs.items() if a.edges != b.edges}
    return Difference(
        files=files,
        written=[id for id, (a, b) in pairs.items() if id in new and a.node != b.node],
        created=[id for id in pairs if id not in old],
        deleted=[id for id in pairs if id not in new],
        rewired=list(rewired),
        degree=sum(rewired.values()),
    )


def changed_files(transaction: Transaction, key: str | None, digested: DigestedGraph) -> list[str]:
    """The names of the file digests that are new, changed or gone."""
    stored = dict(transaction.run("publishing/file_digests", key=key)[0]["digests"])
    wanted = {name: file.digest for name, file in digested.files.items()}
    return sorted({name for name, _ in stored.items() ^ wanted.items()})


def apply(
    transaction: Transaction, state: ProjectState, digested: DigestedGraph, difference: Difference
) -> None:
    """Write the changed nodes and edges, and the digests of their files."""
    stale, fresh = _compare_edges(transaction, state.project, digested, difference.rewired)
    rows = Graph([digested.nodes[id] for id in difference.written], fresh, digested.graph.sources)
    write_rows(transaction, state, rows, stale, set(difference.created), difference.deleted)
    transaction.run("publishing/delete_digests", key=state.live, names=difference.files)
    files = [digested.files[name].row() for name in difference.files if name in digested.files]
    transaction.run("publishing/put_digests", key=state.live, rows=files)


def write_rows(
    transaction: Transaction,
    state: ProjectState,
    rows: Graph,
    stale: list[str],
    created: set[str],
    deleted: list[str],
) -> None:
    """Write nodes and add edges, in place of the `stale` edges, which are given by their element
    ids. What users added to those that go is kept aside."""
    project = state.project
    additions.delete_edges(transaction, stale)
    additions.clear_nodes(transaction, project, deleted)
    moved = _renames(transaction, state, rows, created, deleted)
    if deleted:
        transaction.run("publishing/delete_nodes", project=project, ids=deleted)
    _put_nodes(transaction, project, rows.nodes)
    _add_edges(transaction, project, rows.edges)
    additions.restore(transaction, project, [*created, *(e.source for e in rows.edges)], moved)


def _renames(
    transaction: Transaction,
    state: ProjectState,
    rows: Graph,
    created: set[str],
    deleted: list[str],
) -> dict[str, Successor]:
    """What became of the nodes that have additions aside. The old nodes must still be stored."""
    new = [node_properties(it) for it in rows.nodes if it.id in created and "file" in it.properties]
    if not (new or deleted):
        return {}
    lost = additions.lost_nodes(transaction, state.project, set(deleted), created)
    if not lost:
        return {}
    gone = transaction.run("publishing/nodes_by_id", project=state.project, ids=deleted)
    old = additions.stored_snapshot(transaction, state.live, gone[0]["nodes"])
    return find_successors(lost, old, Snapshot(new, rows.sources))


def _compare_edges(
    transaction: Transaction, project: str, digested: DigestedGraph, sources: list[str]
) -> tuple[list[str], list[Edge]]:
    """The element ids of the stored edges to delete, and the edges to create."""
    rewired = set(sources)
    wanted = {
        (edge.source, edge.type, edge.target): edge
        for edge in digested.graph.edges
        if edge.source in rewired
    }
    stale = []
    for row in transaction.run("publishing/own_edges", project=project, ids=sources):
        ends = (row["source"], row["type"], row["target"])
        edge = wanted.get(ends)
        ours = additions.without_additions(row["type"], row["properties"])
        if edge and digest(edge.properties) == digest(ours):
            del wanted[ends]
        else:
            stale.append(row["element"])
    return stale, list(wanted.values())


def _put_nodes(transaction: Transaction, project: str, nodes: list[Node]) -> None:
    # A null removes one of our properties that the node no longer has, and spares an analyst's.
    cleared = {name: dict.fromkeys(label.keys) for name, label in schema.LABELS.items()}
    rows = [
        {
            "labels": schema.LABELS[node.label].labels
            + ([schema.TEST_LABEL] if node.properties.get("is_test") else []),
            "properties": cleared[node.label] | node_properties(node),
        }
        for node in nodes
    ]
    if rows:
        transaction.run(
            "publishing/put_nodes", project=project, rows=rows, labels=additions.OWN["labels"]
        )


def _add_edges(transaction: Transaction, project: str, edges: list[Edge]) -> None:
    by_type = defaultdict(list)
    for edge in edges:
        by_type[edge.type].append((edge.source, edge.target, edge.properties))
    for edge_type, rows in by_type.items():
        query = statement("publishing/add_edges", type=edge_type)
        if transaction.run(query, project=project, rows=rows)[0]["done"] != len(rows):
            raise Tampered
