"""Builds a hidden copy of a graph, one transaction a batch."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from codehop_queries.database import Database, Row, Transaction
from codehop_queries.publishing import copies, limits
from codehop_queries.publishing.ledger import Ledger
from codehop_queries.publishing.manifest import Manifest, Part, node_properties
from codehop_queries.publishing.switch import locked
from codehop_queries.rows import Edge, Node
from codehop_queries.statements import Statement, statement

T = TypeVar("T")


class Copy:
    """A hidden copy, claimed by this process. `wrote` hears of each batch's nodes or edges."""

    def __init__(self, database: Database, project: str) -> None:
        self.key, self.rows = copies.new_key(), 0
        self.wrote: Callable[[], None] = lambda: None
        self._database, self._project = database, project
        # Finding an edge's ends by element id is faster than by index. Such ids are reused
        # only after a deletion, and each batch first makes sure that the copy has not been swept.
        self._elements: dict[str, str] = {}
        self._filled: set[str] = set()
        self._edges: dict[int, Edge] = {}
        locked(
            database, project, lambda tx, _: copies.claim(tx, project, self.key, condemned=False)
        )

    def add_edges(self, edges: Sequence[Edge]) -> None:
        """Add edges, which must not change any more, and bare nodes for their ends."""
        ends = dict.fromkeys([end for edge in edges for end in (edge.source, edge.target)])
        for ids in _batches([end for end in ends if end not in self._elements]):
            self._create([{"id": id} for id in ids])
        elements = self._elements
        for edge_type, of_type in by_type(edges).items():
            for batch in _batches(of_type):
                rows = [[elements[e.source], elements[e.target], e.properties] for e in batch]
                self._write(statement("publishing/load_edges", type=edge_type), rows, len(rows))
        self._edges.update(zip(map(id, edges), edges, strict=True))

    def add_nodes(self, nodes: Sequence[Node]) -> None:
        """Add nodes, which must not change any more, or fill the bare ones in."""
        elements = self._elements
        bare = [node for node in nodes if node.id in elements]
        missing = [node for node in nodes if node.id not in elements]
        for batch in _batches(bare):
            rows = [[elements[node.id], node_properties(node)] for node in batch]
            self._write("publishing/fill_nodes", rows, len(rows))
        for batch in _batches(missing):
            self._create([node_properties(node) for node in batch], len(batch))
        self._filled.update(node.id for node in nodes)

    def complete(self, manifest: Manifest) -> None:
        """Add all that the copy lacks of a graph."""
        elements, nodes = self._elements, manifest.nodes.values()
        self.add_nodes([node for node in nodes if node.id not in self._filled])
        every = [edge for edges in manifest.edges.values() for edge in edges]
        self.add_edges([edge for edge in every if id(edge) not in self._edges])
        assert (len(elements), len(self._edges)) == (len(nodes), len(every)), "rows were withdrawn"
        for parts in _part_batches(manifest.parts.values()):
            self._write("publishing/put_parts", [part.row() for part in parts], 0)

    def renew(self) -> None:
        locked(
            self._database, self._project, lambda tx, _: copies.renew(tx, self._project, self.key)
        )

    def _create(self, rows: list[dict[str, Any]], count: int = 0) -> None:
        self._elements.update(self._write("publishing/load_nodes", rows, count)[0]["elements"])

    def _write(self, query: Statement | str, rows: list[Any], count: int) -> list[Row]:
        def work(transaction: Transaction, ledger: Ledger) -> list[Row]:
            copies.renew(transaction, self._project, self.key)
            return transaction.run(query, key=self.key, rows=_Rows(rows))

        result = locked(self._database, self._project, work)
        self.rows += count
        self.wrote()
        return result


def by_type(edges: Iterable[Edge]) -> dict[str, list[Edge]]:
    groups = defaultdict(list)
    for edge in edges:
        groups[edge.type].append(edge)
    return groups


class _Rows(list[Any]):
    """The driver spells out every parameter for its log, even when that is off.

    For a batch, this costs more than encoding it does.
    """

    def __repr__(self) -> str:
        return f"<{len(self)} rows>"


def _batches(rows: list[T]) -> Iterator[list[T]]:
    for start in range(0, len(rows), limits.BATCH_ROWS):
        yield rows[start : start + limits.BATCH_ROWS]


def _part_batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    batch: list[Part] = []
    entries = 0
    for part in parts:
        batch.append(part)
        entries += len(part.entries) + len(part.text or b"") // limits.SOURCE_BYTES_PER_ROW
        if entries >= limits.BATCH_ROWS:
            yield batch
            batch, entries = [], 0
    if batch:
        yield batch
