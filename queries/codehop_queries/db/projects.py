"""The projects in a database: listing them, and choosing one when none is named."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from codehop_queries.db.database import Database
from codehop_queries.errors import RequestError

_SYNCS_CLONE = re.compile(r"[/\\]clones[/\\][0-9a-f]{24}-\d+\Z")


@dataclass(frozen=True)
class Project:
    """What a Project node says, less its `details`. The schema documents each field."""

    name: str
    commit: str | None
    dirty: bool
    indexed_at: str = field(compare=False)
    root: str | None
    origin: str | None
    files: int
    nodes: int
    edges: int
    generation: int
    format_version: int
    synced: bool
    view_of: str | None
    used_at: str | None = field(compare=False)

    @classmethod
    def from_properties(cls, properties: Mapping[str, Any]) -> Self:
        values: dict[str, Any] = {each.name: properties.get(each.name) for each in fields(cls)}
        return cls(**values | ownership(properties))


def ownership(properties: Mapping[str, Any]) -> dict[str, Any]:
    """A Project node's `synced` and `view_of`.

    Format 1 had neither, and left the names to analysts. There a synced project shows by its root.
    """
    own = properties if (properties.get("format_version") or 1) > 1 else {}
    is_cloned = _SYNCS_CLONE.search(properties.get("root") or "")
    return {"synced": bool(own.get("synced") or is_cloned), "view_of": own.get("view_of")}


class UnknownProject(RequestError):
    """No project has the name. `candidates` holds the names that there are."""

    def __init__(self, name: str, candidates: Iterable[str]) -> None:
        self.candidates = sorted(candidates)
        super().__init__(f"There is no project named {name!r}. {offer(self.candidates)}")


class TeamsProject(RequestError):
    """Only `sync` may write to the project."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"The project {name!r} is the team's: `sync` keeps it. Nothing was changed. Index a "
            "clone of its repository to get a view, choose another name, or replace the project "
            "for everyone with --force."
        )


def list_projects(database: Database) -> list[Project]:
    """Every project that the reader may know of, by name."""
    found = (Project.from_properties(row["project"]) for row in database.read("projects/list"))
    return [project for project in found if database.shows(project.name)]


def only_project(database: Database) -> str:
    """The project of a caller who names none and has no current folder."""
    projects = list_projects(database)
    names = [each.name for each in projects if not each.view_of] or [e.name for e in projects]
    if len(names) != 1:
        cause = "There are several projects." if names else "There is no project."
        raise RequestError(f"{cause} {offer(names)}")
    return names[0]


def offer(names: list[str]) -> str:
    """How to go on when no project could be chosen."""
    if not names:
        return "Nothing has been indexed yet: run `codehop index PATH`."
    return f"Name one with --project: {', '.join(names)}."
