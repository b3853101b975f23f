"""Starts staging a version in the background, while the rest of its graph is still being built."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Self

from codehop_queries.db.database import Database
from codehop_queries.errors import CodehopError
from codehop_queries.model.rows import Graph
from codehop_queries.publishing import cleanup, limits
from codehop_queries.publishing.identity import described
from codehop_queries.publishing.indexes import ensure_indexes
from codehop_queries.publishing.staging import StagedVersion
from codehop_queries.publishing.validation import check_nodes


class Preloader:
    """Stages rows as ingest finishes them, but only for a new project or a `rebuild`.

    Any other update may turn out small. Leaving the block gives up what `publish` has not taken.
    """

    def __init__(self, connect: Callable[[], Database], project: str, rebuild: bool) -> None:
        self._connect, self._project, self._rebuild = connect, project, rebuild
        self._waiting: SimpleQueue[Graph | None] = SimpleQueue()
        self._count = 0
        self._loaded: Future[None] | None = None
        self._version: StagedVersion | None = None
        self._is_given_up = self._is_connected = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._is_given_up = True
        self._waiting.put(None)
        if self._loaded and self._is_connected:
            self._loaded.exception()  # The failure that ends the block is the one to report.
        if self._version:
            cleanup.release(self._connect(), self._project, self._version.key)

    def add(self, rows: Graph) -> None:
        """Take edges that will not change, and nodes that at most gain or replace properties."""
        self._waiting.put(rows)
        self._count += len(rows.nodes) + len(rows.edges)
        if self._loaded is None and self._count >= limits.BATCH_ROWS:
            self._loaded = Future()
            threading.Thread(target=self._run, args=(self._loaded,), daemon=True).start()

    def take(self) -> StagedVersion | None:
        """The version, if there is one, once it has all that was added."""
        if self._loaded:
            self._waiting.put(None)
            self._loaded.result()
        version, self._version = self._version, None
        return version

    def _run(self, loaded: Future[None]) -> None:
        try:
            self._load()
        except BaseException as error:  # noqa: BLE001 - raised again by `take`
            loaded.set_exception(error)
        else:
            loaded.set_result(None)

    def _load(self) -> None:
        database = self._connect()
        self._is_connected = True
        self._stop_if_given_up()
        if not self._rebuild and database.reading(lambda tx: described(tx, self._project)):
            return
        ensure_indexes(database)
        # Runs that fail before they publish would otherwise pile their versions up.
        cleanup.sweep_abandoned(database, self._stop_if_given_up)
        version = self._version = StagedVersion(database, self._project)
        version.wrote = self._stop_if_given_up
        while True:
            try:
                added = [self._waiting.get(timeout=limits.LEASE_SECONDS / 10)]
            except Empty:
                version.renew()
                continue
            while not self._waiting.empty():
                added.append(self._waiting.get())
            self._stop_if_given_up()
            nodes = list({n.id: n for rows in added if rows for n in rows.nodes}.values())
            check_nodes(nodes)
            version.add_nodes(nodes)
            version.add_edges([edge for rows in added if rows for edge in rows.edges])
            if added[-1] is None:
                return

    def _stop_if_given_up(self) -> None:
        if self._is_given_up:
            raise CodehopError("Indexing was stopped.")
