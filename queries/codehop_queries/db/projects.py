"""The projects in a database: listing them, and choosing one when none is named."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from codehop_queries.db.database import Database
from codehop_queries.errors import RequestError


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

    @classmethod
    def from_properties(cls, properties: Mapping[str, Any]) -> Self:
        values: dict[str, Any] = {each.name: properties.get(each.name) for each in fields(cls)}
        return cls(**values)


class UnknownProject(RequestError):
    """No project has the name. `candidates` holds the names that there are."""

    def __init__(self, name: str, candidates: Iterable[str]) -> None:
        self.candidates = sorted(candidates)
        super().__init__(f"There is no project named {name!r}. {_offer(self.candidates)}")


def list_projects(database: Database) -> list[Project]:
    """Every project that the reader may know of, by name."""
    found = (Project.from_properties(row["project"]) for row in database.read("projects/list"))
    return [project for project in found if database.shows(project.name)]


def only_project(database: Database) -> str:
    """The project of a caller who names none and has no current folder."""
    names = [project.name for project in list_projects(database)]
    if len(names) != 1:
        cause = "There are several projects." if names else "There is no project."
        raise RequestError(f"{cause} {_offer(names)}")
    return names[0]


def choose_project(database: Database, name: str | None = None, folder: Path | None = None) -> str:
    """`name` if given; else the innermost project whose root holds `folder`, or the only one."""
    if name is not None:
        return name
    projects = list_projects(database)
    if len(projects) == 1:
        return projects[0].name
    here = (folder or Path.cwd()).resolve()
    for ancestor in (here, *here.parents):
        rooted = [each.name for each in projects if each.root and Path(each.root) == ancestor]
        if len(rooted) == 1:
            return rooted[0]
        if rooted:
            raise RequestError(f"Several projects were indexed from {ancestor}. {_offer(rooted)}")
    cause = f"No project holds {here}." if projects else "There is no project."
    raise RequestError(f"{cause} {_offer([each.name for each in projects])}")


def _offer(names: list[str]) -> str:
    if not names:
        return "Nothing has been indexed yet: run `codehop index PATH`."
    return f"Name one with --project: {', '.join(names)}."
