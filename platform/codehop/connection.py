"""The connection to Neo4j: opened at first use, and opened again after it is lost."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from codehop.progress import Progress
from codehop.server import LocalServer, address_of
from codehop.settings import Settings
from codehop_queries.db.database import Database, Unreachable


class Connection:
    """Shared by all threads, and by the restricted copies of one `CodeGraph`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._database: Database | None = None
        self._lost = False

    def open(self, progress: Progress) -> Database:
        with self._lock:
            if self._database is None or self._lost:
                address = address_of(self._settings, progress)
                if self._database is None or self._database.address != address:
                    self.close()
                    self._database = Database(address)
                self._lost = False
            return self._database

    def has_server(self) -> bool:
        """False while the local one has yet to be made."""
        is_local = self._settings.neo4j_uri is None
        return not is_local or (LocalServer(self._settings).folder / "data").is_dir()

    def close(self) -> None:
        database, self._database = self._database, None
        if database is not None:
            database.close()

    @contextmanager
    def reconnecting(self) -> Iterator[None]:
        """After a lost connection, find the server again: it may need a start, or have moved."""
        try:
            yield
        except Unreachable:
            self._lost = True
            raise
