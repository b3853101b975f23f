"""Loads a new version of a graph beside the public one, hidden from readers, in batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from operator import attrgetter, is_
from typing import Any, TypeVar

from codehop_queries.db.database import Database, Row, StatementError, Transaction
from codehop_queries.model.rows import Edge, Node
from codehop_queries.publishing import cleanup, limits
from codehop_queries.publishing.cutover import locked
from codehop_queries.publishing.digests import DigestedGraph, FileDigest, node_properties
from codehop_queries.publishing.state import lock

T = TypeVar("T")

_IN_FLIGHT = 2
"""One batch is made and sent while the server works on the other."""


class StagedVersion:
    """A hidden version that this process owns. `wrote` is called after each batch."""

    def __init__(self, database: Database, project: str) -> None:
        self.key, self.rows = cleanup.new_key(), 0
        self.wrote: Callable[[], None] = lambda: None
        self._database, self._project = database, project
        # Finding an edge's ends by element id is faster than by index. Such ids are reused only
        # after a deletion, and no batch commits before it is sure that the version was not swept.
        self._elements: dict[str, str] = {}
        self._sent: dict[str, tuple[object, ...]] = {}
        self._edges: list[Edge] = []
        locked(
            database, project, lambda tx, _: cleanup.claim(tx, project, self.key, condemned=False)
        )

    def add_edges(self, edges: Sequence[Edge]) -> None:
        """Add edges, which must not change any more, and bare nodes for their ends."""
        bare = [end for end in _ends(edges) if end not in self._elements]
        self._each(self._create_bare, _batches(bare, limits.BATCH_ROWS))
        # A commit costs by the nodes that it touches, so a node's edges go together.
        ordered = sorted(edges, key=attrgetter("source"))
        size = limits.BATCH_ROWS * limits.EDGES_PER_ROW
        self._each(self._create_edges, _batches(ordered, size))
        self._edges += edges

    def add_nodes(self, nodes: Sequence[Node]) -> None:
        """Add nodes. Of one that was added before, only new and replaced properties are sent.

        So a node must not lose a property afterwards, nor have a list changed in place.
        """
        changed = [n for n in nodes if tuple(n.properties.values()) != self._sent.get(n.id)]
        known = [node for node in changed if node.id in self._elements]
        missing = [node for node in changed if node.id not in self._elements]
        size = max(limits.BATCH_ROWS // _IN_FLIGHT, 1)
        self._each(self._fill, _batches(known, size))
        self._each(self._create_whole, _batches(missing, size))

    def complete(self, digested: DigestedGraph) -> None:
        """Add all that the version lacks of a graph."""
        nodes, edges = digested.graph.nodes, digested.graph.edges
        self.add_nodes(nodes)
        self.add_edges(_others(edges, self._edges))
        loaded = len(self._elements), len(self._edges)
        assert loaded == (len(nodes), len(edges)), "rows were withdrawn"
        self._each(self._create_digests, _digest_batches(digested.files.values()))

    def renew(self) -> None:
        self._database.writing(self._confirm)

    def _each(self, write: Callable[[list[T]], int], batches: Iterable[list[T]]) -> None:
        pool = ThreadPoolExecutor(_IN_FLIGHT)
        try:
            for count in pool.map(write, batches):
                self.rows += count
                self.wrote()
        finally:
            pool.shutdown(cancel_futures=True)

    def _create_bare(self, ids: list[str]) -> int:
        return self._create([{"id": id} for id in ids])

    def _create_whole(self, nodes: list[Node]) -> int:
        return self._create(list(map(self._unsent, nodes)))

    def _create(self, rows: list[Row]) -> int:
        elements = self._write("load_nodes", rows=rows)[0]["elements"]
        self._elements.update(zip([row["id"] for row in rows], elements, strict=True))
        return len(rows)

    def _fill(self, nodes: list[Node]) -> int:
        self._write("fill_nodes", rows=[[self._elements[n.id], self._unsent(n)] for n in nodes])
        return 0

    def _unsent(self, node: Node) -> Row:
        """The properties that the version lacks, which from now on count as sent."""
        properties, sent = node.properties.copy(), self._sent.get(node.id)
        self._sent[node.id] = tuple(properties.values())
        if sent is None:
            return node_properties(Node(node.label, node.id, properties))
        assert len(properties) >= len(sent), "a property was withdrawn"
        pairs = zip_longest(properties.items(), sent)
        return {key: value for (key, value), was in pairs if value is not was}

    def _create_edges(self, edges: list[Edge]) -> int:
        positions = {end: position for position, end in enumerate(_ends(edges))}
        self._write(
            "load_edges",
            ends=[self._elements[end] for end in positions],
            sources=[positions[edge.source] for edge in edges],
            targets=[positions[edge.target] for edge in edges],
            types=[edge.type for edge in edges],
            properties=[edge.properties for edge in edges],
        )
        return len(edges)

    def _create_digests(self, files: list[FileDigest]) -> int:
        self._write("put_digests", rows=[file.row() for file in files])
        return 0

    def _write(self, name: str, **columns: list[Any]) -> list[Row]:
        batch = {each: _Rows(column) for each, column in columns.items()}

        def work(transaction: Transaction) -> list[Row]:
            query = f"publishing/{name}"
            result = transaction.run(query, project=self._project, key=self.key, **batch)
            self._confirm(transaction)
            return result

        try:
            return self._database.writing(work)
        except StatementError:
            self.renew()  # If the version has been swept, that is the cause to report.
            raise
        finally:
            # The driver keeps them in a cycle, and an index runs without garbage collection.
            for column in batch.values():
                column.clear()

    def _confirm(self, transaction: Transaction) -> None:
        lock(transaction, self._project)
        cleanup.renew(transaction, self._project, self.key)


class _Rows(list[Any]):
    """The driver formats every parameter for its log, even when that is off.

    For a batch, this costs more than encoding it does.
    """

    def __repr__(self) -> str:
        return f"<{len(self)} rows>"


def _ends(edges: Sequence[Edge]) -> Iterable[str]:
    return dict.fromkeys([edge.source for edge in edges] + [edge.target for edge in edges])


def _others(rows: list[T], taken: list[T]) -> list[T]:
    if all(map(is_, rows, taken)):
        return rows[len(taken) :]
    known = set(map(id, taken))
    return [row for row in rows if id(row) not in known]


def _batches(rows: list[T], size: int) -> Iterator[list[T]]:
    for start in range(0, len(rows), size):
        yield rows[start : start + size]


def _digest_batches(files: Iterable[FileDigest]) -> Iterator[list[FileDigest]]:
    batch: list[FileDigest] = []
    entries = 0
    for file in files:
        batch.append(file)
        entries += len(file.entries) + len(file.text or b"") // limits.SOURCE_BYTES_PER_ROW
        if entries >= limits.BATCH_ROWS:
            yield batch
            batch, entries = [], 0
    if batch:
        yield batch
