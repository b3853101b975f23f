"""Writes a known change in place, and leaves the digests that the whole graph's would be."""

from collections import defaultdict
from collections.abc import Iterable

from codehop_queries.db import source
from codehop_queries.db.database import Row, Transaction
from codehop_queries.model.rows import Change, Edge, Graph
from codehop_queries.publishing import limits
from codehop_queries.publishing.difference import Tampered, write_rows
from codehop_queries.publishing.digests import (
    FileDigest,
    NodeDigest,
    decode_entries,
    digest_name,
    file_paths,
    fileless_name,
    node_digest,
)
from codehop_queries.publishing.state import ProjectState

_Key = tuple[str, str, str]


def is_small(change: Change) -> bool:
    """Whether it fits one transaction."""
    graphs = change.before, change.after
    nodes = {node.id for graph in graphs for node in graph.nodes}
    edges = sum(len(graph.edges) for graph in graphs)
    return len(nodes) <= limits.DIFFERENCE_NODES and edges <= limits.DIFFERENCE_EDGES


def apply(transaction: Transaction, state: ProjectState, change: Change) -> int:
    """Returns how many files changed. Raises `Tampered` if a row is not as it was published."""
    before, after, project = change.before, change.after, state.project
    old, new = _by_key(before.edges), _by_key(after.edges)
    found = transaction.run("publishing/edges_between", project=project, rows=list(old))[0]["edges"]
    elements = {tuple(row): element for row, element in found}
    if len(elements) < len(old):
        raise Tampered
    digests = _Digests(transaction, state, change)
    kept = [
        [elements[k], dict.fromkeys(old[k].properties) | new[k].properties] for k in old if k in new
    ]
    if kept:
        transaction.run("publishing/set_edges", rows=kept)
    were, are = ({node.id for node in graph.nodes} for graph in (before, after))
    write_rows(
        transaction,
        state,
        Graph(after.nodes, [edge for key, edge in new.items() if key not in old], after.sources),
        stale=[elements[key] for key in old if key not in new],
        created=are - were,
        deleted=sorted(were - are),
    )
    return digests.save()


def _by_key(edges: Iterable[Edge]) -> dict[_Key, Edge]:
    return {(edge.type, edge.source, edge.target): edge for edge in edges}


class _Digests:
    """Those of the files that a change concerns, as they are to be."""

    def __init__(self, transaction: Transaction, state: ProjectState, change: Change) -> None:
        self._transaction, self._key = transaction, state.live
        before, after = change.before, change.after
        self._texts = dict.fromkeys(before.sources) | after.sources
        homes = {node.id: digest_name(node) for node in (*before.nodes, *after.nodes)}
        edges: dict[str, tuple[list[Edge], list[Edge]]] = defaultdict(lambda: ([], []))
        for side, graph in enumerate((after, before)):
            for edge in graph.edges:
                edges[edge.source][side].append(edge)
        others = sorted(edges.keys() - homes.keys())
        rows = transaction.run("publishing/files_of_nodes", project=state.project, ids=others)
        homes |= {row["id"]: row["file"] or fileless_name(row["id"]) for row in rows}
        names = sorted({*homes.values(), *self._texts})
        self._stored = {row["name"]: row for row in self._run("node_digests", names=names)}
        self._entries = {name: dict[str, NodeDigest]() for name in names}
        self._entries |= {
            name: decode_entries(row["entries"]) for name, row in self._stored.items()
        }
        if not homes.keys() >= edges.keys():
            raise Tampered
        for node in after.nodes:
            own = self._entries[homes[node.id]]
            own[node.id] = own.get(node.id, NodeDigest(b""))._replace(node=node_digest(node))
        try:
            for node_id, (added, removed) in edges.items():
                own = self._entries[homes[node_id]]
                own[node_id] = own[node_id].with_edges(added, removed)
            for node_id in {each.id for each in before.nodes} - {each.id for each in after.nodes}:
                del self._entries[homes[node_id]][node_id]
        except KeyError as error:
            raise Tampered from error

    def save(self) -> int:
        """A text with no nodes is kept under another name."""
        texts, stored = self._texts, self._stored
        replaced, added, gone = [], [], [source.SIDE_FILE + path for path in texts]
        for name, entries in self._entries.items():
            text = texts.get(name)
            if entries and name in stored:
                replaced.append(FileDigest.of(name, entries, text, stored[name]["digest"]).row())
            elif entries:
                added.append(FileDigest.of(name, entries, text).row())
            else:
                gone.append(name)
                added += (
                    [] if text is None else [FileDigest.of(source.SIDE_FILE + name, {}, text).row()]
                )
        self._run("delete_digests", names=gone)
        for name, rows in (("set_digests", replaced), ("put_digests", added)):
            if rows:
                self._run(name, rows=rows)
        return len(file_paths(name for name, own in self._entries.items() if own or name in stored))

    def _run(self, name: str, **parameters: object) -> list[Row]:
        return self._transaction.run(f"publishing/{name}", key=self._key, **parameters)
