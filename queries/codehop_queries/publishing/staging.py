"""Loads a new version of a graph beside the public one, hidden from readers, in batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter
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
        locked(
            database, project, lambda tx, _: cleanup.claim(tx, project, self.key, condemned=False)
        )

    def complete(self, digested: DigestedGraph) -> None:
        """Load a graph."""
        size = max(limits.BATCH_ROWS // _IN_FLIGHT, 1)
        edges_at_once = limits.BATCH_ROWS * limits.EDGES_PER_ROW
        # A commit costs by the nodes that it touches, so a node's edges go together.
        edges = sorted(digested.graph.edges, key=attrgetter("source"))
        with ThreadPoolExecutor(1) as thread:  # It works while the server does.
            digests = thread.submit(lambda: list(_digest_batches(digested.files.values())))
            try:
                self._each(self._create_nodes, _batches(digested.graph.nodes, size))
                self._each(self._create_edges, _batches(edges, edges_at_once))
            except UnicodeEncodeError:
                digests.result()  # Its error names the node.
                raise
        self._each(self._create_digests, digests.result())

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

    def _create_nodes(self, nodes: list[Node]) -> int:
        elements = self._write("load_nodes", rows=list(map(node_properties, nodes)))[0]["elements"]
        self._elements.update(zip([node.id for node in nodes], elements, strict=True))
        return len(nodes)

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

    def _create_digests(self, rows: list[Row]) -> int:
        self._write("put_digests", rows=rows)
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


def _batches(rows: list[T], size: int) -> Iterator[list[T]]:
    for start in range(0, len(rows), size):
        yield rows[start : start + size]


def _digest_batches(files: Iterable[FileDigest]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    entries = 0
    for file in files:
        batch.append(file.row())
        entries += len(file.entries) + len(file.text or b"") // limits.SOURCE_BYTES_PER_ROW
        if entries >= limits.BATCH_ROWS:
            yield batch
            batch, entries = [], 0
    if batch:
        yield batch
