"""Builds a hidden copy of a graph, one transaction a batch."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from codehop_queries.database import Database, Row, Transaction
from codehop_queries.publishing import copies, limits
from codehop_queries.publishing.ledger import Ledger
from codehop_queries.publishing.manifest import Manifest, Part, node_properties
from codehop_queries.publishing.switch import locked
from codehop_queries.rows import Edge
from codehop_queries.statements import Statement, statement

T = TypeVar("T")


def load(
    database: Database, project: str, key: str, manifest: Manifest, wrote: Callable[[int], None]
) -> None:
    """Fill the claimed copy `key`, and tell `wrote` the number of nodes or edges in each batch."""

    def write(query: Statement | str, rows: list[Any]) -> list[Row]:
        def work(transaction: Transaction, ledger: Ledger) -> list[Row]:
            copies.renew(transaction, project, key)
            return transaction.run(query, key=key, rows=_Rows(rows))

        return locked(database, project, work)

    # Finding an edge's ends by element id is faster than by index. Such ids are reused
    # only after a deletion, and each batch first makes sure that the copy has not been swept.
    elements: dict[str, str] = {}
    for nodes in _batches(list(manifest.nodes.values())):
        created = write("publishing/load_nodes", [node_properties(node) for node in nodes])
        elements.update(created[0]["elements"])
        wrote(len(nodes))
    every_edge = (edge for edges in manifest.edges.values() for edge in edges)
    for edge_type, of_type in by_type(every_edge).items():
        for edges in _batches(of_type):
            rows = [[elements[e.source], elements[e.target], e.properties] for e in edges]
            write(statement("publishing/load_edges", type=edge_type), rows)
            wrote(len(edges))
    for parts in _part_batches(manifest.parts.values()):
        write("publishing/put_parts", [part.row() for part in parts])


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
