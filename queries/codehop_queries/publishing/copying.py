"""Fills a hidden version with a copy of another project, all inside the server."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from codehop_queries.db.database import Database, Row, Transaction
from codehop_queries.publishing import additions, cleanup, limits, links
from codehop_queries.publishing.cutover import locked
from codehop_queries.publishing.identity import described
from codehop_queries.publishing.state import ProjectState

_FILES_AT_ONCE = 500


class Original(NamedTuple):
    """One version of the project to copy."""

    name: str
    key: str | None
    generation: int
    description: Row | None
    interface: links.PackedInterface | None


def read_original(database: Database, project: str) -> Original:
    def read(transaction: Transaction, state: ProjectState) -> Original:
        interface = links.stored_interface(transaction, project)
        return Original(
            project, state.live, state.generation, described(transaction, project), interface
        )

    return locked(database, project, read)


def fill(
    database: Database, original: Original, project: str, key: str, copied: Callable[[int], None]
) -> tuple[int, int]:
    """Copy into the version `key` of `project`. It returns how many nodes and edges there were.

    The original is not locked meanwhile, so the caller must check that it has not changed.
    """

    def write(name: str, **parameters: Any) -> Row:
        def work(transaction: Transaction, state: ProjectState) -> Row:
            cleanup.renew(transaction, project, key)
            return transaction.run(f"views/{name}", key=key, **additions.OWN, **parameters)[0]

        return locked(database, project, work)

    degrees: dict[str, int] = {}
    after, edges = "", 0
    while batch := write("copy_nodes", source=original.name, after=after, limit=limits.BATCH_ROWS)[
        "degrees"
    ]:
        degrees.update(batch)
        after = batch[-1][0]
        copied(len(degrees))
    for ids in _by_edges(degrees):
        edges += write("copy_edges", source=original.name, ids=ids)["done"]
        copied(len(degrees) + edges)
    after = ""
    while after is not None:
        after = write("copy_digests", source=original.key, after=after, limit=_FILES_AT_ONCE)[
            "last"
        ]
    return len(degrees), edges


def _by_edges(degrees: dict[str, int]) -> Iterator[list[str]]:
    """Batches of ids, each with about as many outgoing edges as a transaction takes."""
    batch: list[str] = []
    edges = 0
    for id, degree in degrees.items():
        batch.append(id)
        edges += degree
        if edges >= limits.BATCH_ROWS * limits.EDGES_PER_ROW:
            yield batch
            batch, edges = [], 0
    yield batch
