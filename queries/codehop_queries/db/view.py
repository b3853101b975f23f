"""The handle through which a query reads one version of one project. `guard.read` makes it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from codehop_queries.db.database import Database, Row
from codehop_queries.db.projects import Project, list_projects
from codehop_queries.db.statements import Statement, statement
from codehop_queries.db.view_links import with_view_links
from codehop_queries.model.answers import Answer, Stale
from codehop_queries.model.components import reachable


@dataclass(frozen=True)
class View:
    """One version of one project. Its nodes are `(:Code {project: $project})`."""

    database: Database
    project: Project
    joined: tuple[Project, ...] = ()
    """It and all the projects that links lead to or from, if any do. The guard covers them all."""
    stamp: str = ""
    """Differs whenever those projects or their links do."""
    revision: int | None = None
    """Rises with each write to the project. A `stamp` holds that of each joined project."""
    providers: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)
    """By each joined project, those that it has links to."""
    base: Project | None = None
    """If a branch's view is asked, the team's project that it stands in for."""
    world: tuple[str, ...] | None = None
    """If a branch's view is asked, the only projects that exist for the question."""
    stale: Stale | None = None

    @property
    def version(self) -> object:
        """What was read under a view may serve any other of the project whose version is equal."""
        return self.generation, self.project.indexed_at, self.stamp or self.revision

    @property
    def linked(self) -> dict[str, "View"]:
        """The other projects under the same guard."""
        return {p.name: replace(self, project=p) for p in self.joined if p.name != self.name}

    @property
    def libraries(self) -> set[str]:
        """The other visible projects that its links lead to, however indirectly."""
        reached = reachable([self.name], lambda name: self.providers.get(name, ()))
        return set(filter(self.database.shows, reached)) - {self.name}

    @property
    def dependents(self) -> set[str]:
        """The other projects whose links lead to it, however indirectly."""

        def users(name: str) -> list[str]:
            return [user for user, used in self.providers.items() if name in used]

        return set(reachable([self.name], users)) - {self.name}

    @property
    def of_base(self) -> "View | None":
        """The `base` under the same guard, for what the view lacks. No walk enters it."""
        return replace(self, project=self.base) if self.base and self.project.view_of else None

    @property
    def name(self) -> str:
        return self.project.name

    @property
    def commit(self) -> str | None:
        return self.project.commit

    @property
    def generation(self) -> int:
        return self.project.generation

    @property
    def visible(self) -> tuple[str, ...] | None:
        """The projects that a walk may enter, or None for all."""
        shown = self.database.visible
        return self.world or (None if shown is None else tuple(sorted(shown)))

    @property
    def is_limited(self) -> bool:
        """Whether the caller may see only some projects."""
        return self.database.visible is not None

    @property
    def answer(self) -> Answer:
        """The keys with which every answer says what version it describes."""
        answer = _version(self.project)
        if self.stale:
            answer["stale"] = self.stale
        return answer

    def run(self, query: Statement | str, /, **parameters: Any) -> list[Row]:
        """Run a statement, or the `.cypher` file of that name, with `$project` and `$visible`."""
        values = {"project": self.name, **parameters, "visible": self.visible}
        if self.world:
            query = statement(query) if isinstance(query, str) else query
            query = replace(query, text=with_view_links(query.text))
        return self.database.read(query, **values)

    def versions(self, projects: Iterable[str | None]) -> list[Answer]:
        """The commit of this project, and then of each of some others."""
        others = set(filter(None, projects)) - {self.name}
        known = {each.name: each for each in self.joined}
        if not others <= known.keys():  # A team's own edge can lead to any project.
            known = {each.name: each for each in list_projects(self.database)} | known
        listed = [self.project, *(known[name] for name in sorted(others & known.keys()))]
        return list(map(_version, listed))

    def generated_files(self) -> int:
        """How many files are vendored, minified or generated."""
        return int(self.run("projects/generated")[0]["files"])

    def details(self) -> dict[str, Any]:
        """What the indexer recorded about its run, such as the files that it skipped."""
        details: dict[str, Any] = json.loads(
            self.run("publishing/described")[0]["project"]["details"]
        )
        return details


def _version(project: Project) -> Answer:
    answer = Answer(project=project.name, commit=project.commit, dirty=project.dirty)
    if project.synced:
        answer["synced_at"] = project.indexed_at
    return answer
