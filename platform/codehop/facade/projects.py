"""The methods of `CodeGraph` that list and remove projects, and what is stored beside them."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, cast

from codehop.facade.base import GraphBase
from codehop_queries.db.projects import list_projects
from codehop_queries.errors import RequestError
from codehop_queries.gds.projections import drop_projections
from codehop_queries.model import options
from codehop_queries.model.answers import Answer, ProjectInfo, Projects, Removed
from codehop_queries.reports import listing

if TYPE_CHECKING:
    from codehop_queries.coverage.recording import Recorded
    from codehop_queries.reports.kept import Discarded, Kept
    from codehop_queries.reports.upkeep import Upkeep


class ProjectMethods(GraphBase):
    def projects(self) -> Projects:
        """Every project by name, each followed by its views."""
        with self._database() as database:
            found = list_projects(database)
        found.sort(key=lambda each: (each.view_of or each.name, bool(each.view_of)))
        if self._remote:  # Paths on this machine are not a remote caller's business.
            found = [replace(each, root=None, origin=_unless_path(each.origin)) for each in found]
        return Projects(projects=[cast(ProjectInfo, asdict(project)) for project in found])

    def upkeep(self) -> list[Upkeep]:
        """Each project's age, and how its latest sync ended."""
        from codehop_queries.reports.upkeep import upkeep

        with self._database() as database:
            return upkeep(database)

    def remove(self, project: str) -> Removed:
        """Delete a project from the graph. What analysts added to it is kept aside."""
        from codehop_queries.publishing import remove

        self._require_local("remove a project")
        with self._database() as database:
            remove(database, project)
            drop_projections(database, project)
        return Removed(removed=project)

    def kept(
        self, project: str | None = None, *, limit: int = listing.LIMIT, offset: int = 0
    ) -> Kept:
        """What analysts added to nodes and relationships that are gone, and that waits for them.

        `project` may be a removed one, and None means every project.
        """
        from codehop_queries.reports.kept import list_kept

        if project is not None:
            options.check_name("project", project)
        with self._database() as database:
            return list_kept(database, project, limit=limit, offset=offset)

    def discard(self, keys: str | Sequence[str] = (), *, project: str | None = None) -> Discarded:
        """Delete for good what `kept` lists under these keys, or else all of a project's."""
        from codehop_queries.reports.kept import discard, discard_all

        self._require_local("discard what is kept")
        listed = options.as_list(keys)
        if bool(listed) == (project is not None):
            raise RequestError("Give either the keys to discard, or a project to discard all of.")
        for name in listed if project is None else [project]:
            options.check_name("key" if listed else "project", name)
        with self._database() as database:
            if project is None:
                return discard(database, listed)
            return discard_all(database, project)

    def coverage(
        self, file: str | os.PathLike[str], project: str | None = None, *, commit: str | None = None
    ) -> Recorded:
        """Store which tests ran which symbols, in place of the last recording, for `impact`.

        `file` is coverage.py's data file or JSON report with contexts, or per-test LCOV. The graph
        must hold the code that the tests ran: `commit`, if that is given.
        """
        from codehop.coverage import recorder
        from codehop_queries.coverage.storage import replace as replace_coverage

        self._require_local("store coverage")
        answer, parts = self._ask(self._choose(project), recorder(file, commit))
        with self._database() as database:
            replace_coverage(database, answer["project"], parts)
        return answer

    def forget_coverage(self, project: str | None = None) -> Answer:
        """Delete a project's recording, so that `impact` goes by the graph alone."""
        from codehop_queries.coverage.storage import replace as replace_coverage

        self._require_local("delete coverage")
        answer = self._ask(self._choose(project), lambda view: view.answer)
        with self._database() as database:
            replace_coverage(database, answer["project"], [])
        return answer


def _unless_path(origin: str | None) -> str | None:
    """A repository's address, or None if it is a folder on some machine."""
    is_address = origin and not origin.startswith("file://") and re.match(r"[^/\\]{2,}:", origin)
    return origin if is_address else None
