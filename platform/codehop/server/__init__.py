"""codehop's own local Neo4j (download, start, stop, back up), used unless settings name another."""

from codehop.progress import Progress, no_progress
from codehop.server.local import LocalServer
from codehop.settings import Settings
from codehop_queries.db.database import Address

__all__ = ["LocalServer", "address_of"]


def address_of(settings: Settings, progress: Progress = no_progress) -> Address:
    """The configured server's address, or else the local server's once it is up.

    Any number of threads and processes may call this at once; they get one server.
    """
    if settings.neo4j_uri is None:
        return LocalServer(settings).start(progress, stays=False)
    password = settings.neo4j_password.get_secret_value() if settings.neo4j_password else ""
    return Address(settings.neo4j_uri, settings.neo4j_user, password, settings.neo4j_database)
