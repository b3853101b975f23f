"""Where each project comes from, by which a folder is matched to its project."""

import re
from dataclasses import dataclass

from codehop_queries.db.database import Database, Row
from codehop_queries.db.projects import ownership

_ADDRESS = re.compile(
    r"[a-z+]+://(?:[^/]*@)?(?P<host>[^/]+?)(?::\d+)?/(?P<path>.*)"
    r"|(?:[^/]*@)?(?P<scp_host>[^/:]{2,}):(?!//)(?P<scp_path>.*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Origin:
    """Some properties of a Project node. The schema documents each."""

    name: str
    root: str | None
    origin: str | None
    root_commit: str | None
    subfolder: str | None
    commit: str | None
    dirty: bool
    fingerprint: str | None
    files: int
    format_version: int
    synced: bool
    view_of: str | None

    @property
    def places(self) -> set[str]:
        """What a clone's remote may be: the project's own, or the repository that was indexed."""
        top = self.root and f"{self.root}/".removesuffix(self.subfolder or "")
        return set(filter(None, map(place_of, (self.origin, top))))


def list_origins(database: Database) -> list[Origin]:
    """That of every project that the reader may know of, by name."""
    return [
        each
        for each in origins_in(database.read("views/origins", only_team=None))
        if database.shows(each.name)
    ]


def origins_in(rows: list[Row]) -> list[Origin]:
    return [Origin(**stored | ownership(stored)) for stored in rows[0]["projects"]]


def place_of(origin: str | None) -> str | None:
    """The same text for a repository's https, ssh and scp-like addresses."""
    if origin is None:
        return None
    if found := _ADDRESS.fullmatch(origin):
        host, path = found["host"] or found["scp_host"], found["path"] or found["scp_path"] or ""
        origin = f"{host}/{path.lstrip('/')}".lower()
    return origin.removeprefix("file://").rstrip("/").removesuffix(".git").rstrip("/")
