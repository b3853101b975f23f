"""Writes an incremental update in place, leaving the digests that a whole graph's would be."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from codehop_queries.db.database import Transaction
from codehop_queries.model import schema
from codehop_queries.model.amendment import Amendment, Unfit, moved
from codehop_queries.model.display import about
from codehop_queries.model.flow_slots import RETURN, VALUE
from codehop_queries.model.rows import Edge, Graph, Node
from codehop_queries.publishing import additions, limits
from codehop_queries.publishing.difference import add_edges, between, put_nodes, write_rows
from codehop_queries.publishing.digests import (
    FILELESS_NAMES,
    DigestedGraph,
    FileDigest,
    NodeDigest,
    decode_entries,
    digest_name,
    file_paths,
    node_digest,
)
from codehop_queries.publishing.state import ProjectState
from codehop_queries.publishing.validation import check_nodes

EdgeKey = tuple[str, str, str]
"""A type, a source and a target."""
LINES_AT_TARGET = ("DATA_FLOWS", "DECORATES")
"""The edges whose lines may lie in their target's file."""

_NODE_LINES = ("line", "first_line", "end_line", "main_line")
_FLOW = ("lines", "source_slots", "target_slots")
_HISTORY = ("commit:", "pr:")
"""How the ids of commits and pull requests start."""
_LABELS = {label.kind: label for label in schema.LABELS.values()}


class _Stored(NamedTuple):
    properties: dict[str, Any]
    element: str
    source_file: str


class AmendmentWriter:
    """Applies one amendment to a project's public version, in a transaction that has its lock."""

    def __init__(self, transaction: Transaction, state: ProjectState, amendment: Amendment) -> None:
        self._transaction, self._state = transaction, state
        self._project, self._key = state.project, state.live
        self._amendment = amendment
        self._files: dict[str, tuple[str, dict[str, NodeDigest]]] = {}
        self._changed = set(amendment.after.sources)
        self._degrees_before: list[int] = []
        """How many edges left each node of the files that have been loaded."""

    def write(self) -> tuple[int, int, int]:
        """Returns how many files changed, and by how many nodes and edges the graph grew.

        Raises `Unfit` if the stored graph is not what the amendment was made for.
        """
        amendment = self._amendment
        self._load(amendment.moves)
        entries = {id: each for _, own in self._files.values() for id, each in own.items()}
        old = self._nodes(entries)
        if {node.id: node_digest(node) for node in old} != {i: e.node for i, e in entries.items()}:
            raise Unfit("the stored nodes were changed by other hands")
        nodes = [
            new for new, was in zip(amended_nodes(amendment, old), old, strict=True) if new != was
        ]
        stored = self._edges(old)
        files = {node.id: node.properties["file"] for node in old}
        changes = amended_edges(amendment, {k: e.properties for k, e in stored.items()}, files)
        if len(nodes) > limits.DIFFERENCE_NODES or len(changes) > limits.DIFFERENCE_EDGES:
            raise Unfit("it is too much for one transaction")

        names = {node.id: node for node in (*amendment.before.nodes, *amendment.after.nodes)}
        named = [node for node in names.values() if node.id not in files]
        self._load(map(digest_name, named))
        fresh = [node for node in named if node.id not in self._entries(digest_name(node))]
        check_nodes(nodes + fresh)
        put_nodes(self._transaction, self._project, nodes + fresh)
        dropped = self._write_edges(stored, changes, fresh)
        self._drop_unused([key[2] for key in dropped if key[2] not in files], names)

        for node in (*nodes, *fresh):
            own = self._entries(digest_name(node), is_changed=True)
            own[node.id] = own.get(node.id, NodeDigest(b""))._replace(node=node_digest(node))
        self._note_edges(stored, changes, files)
        if amendment.history is not None:
            self._write_history(amendment.history)
        self._save_digests()
        before = self._degrees_before
        after = [each.degree for _, own in self._files.values() for each in own.values()]
        return len(file_paths(self._changed)), len(after) - len(before), sum(after) - sum(before)

    def _write_history(self, history: Graph) -> None:
        check_nodes(history.nodes)
        present = set(
            self._run("present_nodes", ids=list({e.target for e in history.edges}))["ids"]
        )
        digested = DigestedGraph(
            Graph(history.nodes, [e for e in history.edges if e.target in present])
        )
        self._load(FILELESS_NAMES)
        homes = {
            id: file
            for file in FILELESS_NAMES
            for id in self._entries(file)
            if id.startswith(_HISTORY)
        }
        old = {id: self._entries(file)[id] for id, file in homes.items()}
        new = {id: each for file in digested.files.values() for id, each in file.entries.items()}
        found = between([], old, new)
        if not found.is_small:
            raise Unfit("it is too much for one transaction")
        write_rows(self._transaction, self._state, digested, found)
        for id in found.deleted:
            del self._entries(homes[id], is_changed=True)[id]
        for id in new.keys() & {*found.written, *found.rewired}:
            self._entries(digest_name(digested.nodes[id]), is_changed=True)[id] = new[id]

    def _nodes(self, ids: Iterable[str]) -> list[Node]:
        nodes = []
        for row in self._run("nodes_by_id", ids=list(ids))["nodes"]:
            label = _LABELS[row["kind"]]
            own = ("name", *label.keys)
            nodes.append(Node(label.name, row["id"], {k: row[k] for k in own if k in row}))
        return nodes

    def _edges(self, nodes: list[Node]) -> dict[EdgeKey, _Stored]:
        """All at the ends of the amendment's own edges, and the others' that may have moved."""
        amendment = self._amendment
        own = (*amendment.before.edges, *amendment.after.edges)
        ids = {node.id for node in nodes}
        whole = {edge.source if edge.source in ids else edge.target for edge in own}
        rows = [[id, 0] for id in sorted(whole)]
        for node in nodes:
            moves = amendment.moves[node.properties["file"]]
            if moves and node.id not in whole and any(move.shift for move in moves):
                rows.append([node.id, moves[0].first])
        found = self._run("edges_below", rows=rows, inbound=LINES_AT_TARGET)["edges"]
        return {
            (kind, source, target): _Stored(
                additions.without_additions(kind, properties), element, file
            )
            for kind, source, target, properties, element, file in found
        }

    def _write_edges(
        self,
        stored: Mapping[EdgeKey, _Stored],
        changes: Mapping[EdgeKey, dict[str, Any] | None],
        fresh: list[Node],
    ) -> list[EdgeKey]:
        """Returns the edges that are gone. `fresh` has the new nodes."""
        dropped = [key for key, new in changes.items() if new is None]
        kept = {key: new for key, new in changes.items() if new is not None}
        rows = [
            [stored[key].element, dict.fromkeys(stored[key].properties) | new]
            for key, new in kept.items()
            if key in stored
        ]
        added = [Edge(*key, new) for key, new in kept.items() if key not in stored]
        if rows:
            self._transaction.run("publishing/set_edges", rows=rows)
        additions.delete_edges(self._transaction, [stored[key].element for key in dropped])
        add_edges(self._transaction, self._project, added)
        ends = [*(edge.source for edge in added), *(node.id for node in fresh)]
        additions.restore(self._transaction, self._project, ends)
        return dropped

    def _drop_unused(self, targets: list[str], nodes: Mapping[str, Node]) -> None:
        """A node that only stands for a name goes with its last edge."""
        ids = sorted({id for id in targets if id in nodes})
        unused = self._run("unused_nodes", ids=ids)["ids"] if ids else []
        if unused:
            additions.clear_nodes(self._transaction, self._project, unused)
            self._transaction.run("publishing/delete_nodes", project=self._project, ids=unused)
        for id in unused:
            del self._entries(digest_name(nodes[id]), is_changed=True)[id]

    def _note_edges(
        self,
        stored: Mapping[EdgeKey, _Stored],
        changes: Mapping[EdgeKey, dict[str, Any] | None],
        files: Mapping[str, str],
    ) -> None:
        homes = {key[1]: each.source_file for key, each in stored.items()} | dict(files)
        others = {source for _, source, _ in changes} - homes.keys()
        homes |= {node.id: digest_name(node) for node in self._nodes(others)} if others else {}
        self._load(homes[source] for _, source, _ in changes)
        for key, new in changes.items():
            own = self._entries(homes[key[1]], is_changed=True)
            old = [Edge(*key, stored[key].properties)] if key in stored else []
            own[key[1]] = own[key[1]].with_edges([] if new is None else [Edge(*key, new)], old)

    def _load(self, names: Iterable[str]) -> None:
        if missing := sorted(set(names) - self._files.keys()):
            self._files |= {name: ("", {}) for name in missing}
            for row in self._transaction.run(
                "publishing/node_digests", key=self._key, names=missing
            ):
                self._files[row["name"]] = row["digest"], decode_entries(row["entries"])
                self._degrees_before += [e.degree for e in self._entries(row["name"]).values()]

    def _entries(self, file: str, is_changed: bool = False) -> dict[str, NodeDigest]:
        if is_changed:
            self._changed.add(file)
        return self._files[file][1]

    def _save_digests(self) -> None:
        texts, replaced, added, emptied = self._amendment.after.sources, [], [], []
        for name in sorted(self._changed):
            digest, entries = self._files[name]
            if not entries:
                emptied.append(name)
            elif digest:
                replaced.append(FileDigest.of(name, entries, texts.get(name), digest).row())
            else:
                added.append(FileDigest.of(name, entries, None).row())
        self._transaction.run("publishing/set_digests", key=self._key, rows=replaced)
        if added:
            self._transaction.run("publishing/put_digests", key=self._key, rows=added)
        if emptied:
            self._transaction.run("publishing/delete_digests", key=self._key, names=emptied)

    def _run(self, name: str, **parameters: Any) -> dict[str, Any]:
        return self._transaction.run(f"publishing/{name}", project=self._project, **parameters)[0]


def amended_nodes(amendment: Amendment, stored: Iterable[Node]) -> list[Node]:
    """The edited files' nodes, as they are to be."""
    before, after = (
        {node.id: node.properties for node in graph.nodes}
        for graph in (amendment.before, amendment.after)
    )
    nodes = []
    for node in stored:
        old, moves = before.get(node.id, {}), amendment.moves[node.properties["file"]]
        if any(node.properties.get(name) != value for name, value in old.items()):
            raise Unfit(f"the stored {node.id} is not what its old code gives")
        kept = {name: value for name, value in node.properties.items() if name not in old}
        kept |= {name: moved(kept[name], moves) for name in _NODE_LINES if name in kept}
        if "external_lines" in kept:
            kept["external_lines"] = [moved(line, moves) for line in kept["external_lines"]]
        kept |= after.get(node.id, {})
        if schema.ABOUT.name in node.properties:
            kept |= about(kept)
        nodes.append(Node(node.label, node.id, kept))
    return nodes


def amended_edges(
    amendment: Amendment, stored: Mapping[EdgeKey, dict[str, Any]], files: Mapping[str, str]
) -> dict[EdgeKey, dict[str, Any] | None]:
    """The properties of each edge that is to change, or None for one that is to go.

    `stored` has every edge with a line at or after an edit. `files` has the edited files' nodes.
    """
    before, after = _by_key(amendment.before.edges), _by_key(amendment.after.edges)
    changes = {}
    for key in stored.keys() | before.keys() | after.keys():
        kind, source, target = key
        at_source, at_target = (amendment.moves.get(files.get(end, ""), ()) for end in key[1:])
        now = stored.get(key)
        if kind == "DATA_FLOWS":
            old, kept = _flows(before.get(key)), _flows(now)
            if not old <= kept:
                raise Unfit(f"the stored flow from {source} to {target} is not its old code's")
            flows = _flows(after.get(key)) | {
                (moved(line, at_target if ours in (RETURN, VALUE) else at_source), ours, theirs)
                for line, ours, theirs in kept - old
            }
            new = dict(zip(_FLOW, map(list, zip(*sorted(flows), strict=True)), strict=False))
            changes[key] = new or None
        elif key in before or key in after:
            if now != before.get(key):
                raise Unfit(f"the stored {kind} from {source} to {target} is not its old code's")
            changes[key] = after.get(key)
        elif now and "lines" in now:
            moves = at_target if kind in LINES_AT_TARGET else at_source
            changes[key] = now | {"lines": [moved(line, moves) for line in now["lines"]]}
    return {key: new for key, new in changes.items() if new != stored.get(key)}


def _by_key(edges: Iterable[Edge]) -> dict[EdgeKey, dict[str, Any]]:
    return {(edge.type, edge.source, edge.target): edge.properties for edge in edges}


def _flows(properties: Mapping[str, Any] | None) -> set[tuple[int, str, str]]:
    return set(zip(*(properties[name] for name in _FLOW), strict=True)) if properties else set()
