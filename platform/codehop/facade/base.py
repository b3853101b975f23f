"""What every method of `CodeGraph` goes through: the connection, rights and choice of project."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self, TypeVar

from codehop.checkouts.choice import Chooser, Target
from codehop.checkouts.unused import note_use
from codehop.connection import Connection
from codehop.embedding import embedder_for
from codehop.freshness import Freshness
from codehop.progress import Progress, no_progress
from codehop.settings import Settings, load_settings
from codehop_queries import guard
from codehop_queries.db.access import Forbidden, LimitedDatabase
from codehop_queries.db.database import Database
from codehop_queries.db.origins import list_origins
from codehop_queries.db.projects import only_project
from codehop_queries.db.view import View
from codehop_queries.errors import RequestError
from codehop_queries.gds.projections import drop_projections
from codehop_queries.model import options
from codehop_queries.model.answers import Stale

if TYPE_CHECKING:
    from codehop.indexing.result import IndexResult
    from codehop.indexing.update import IndexOptions

T = TypeVar("T")


class GraphBase:
    def __init__(
        self,
        settings: Settings | None = None,
        *,
        progress: Progress = no_progress,
        **overrides: Any,
    ) -> None:
        if unknown := overrides.keys() - Settings.model_fields.keys():
            raise RequestError(
                f"There is no setting named {min(unknown)!r}. "
                f"The settings are {', '.join(Settings.model_fields)}."
            )
        if settings is None or overrides:
            settings = load_settings(**{**dict(settings or {}), **overrides})
        self._settings = settings
        self._progress = progress
        self._embedder = embedder_for(settings, progress)
        self._connection = Connection(settings)
        self._chooser, self._freshness = Chooser(settings.owner), Freshness(settings)
        self._remote = False
        self._visible: frozenset[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. The local server stays up."""
        if not self._remote:
            self._freshness.close()
            self._connection.close()

    def restricted(self, projects: str | Sequence[str] | None = None) -> Self:
        """This graph for a remote caller, on the same connections.

        It changes nothing, and uses no file, git or current folder of this machine. With
        `projects`, it answers as though no others existed, and refuses raw Cypher.
        """
        view = copy.copy(self)
        view._remote = True
        if projects is not None:
            named = frozenset(options.as_list(projects))
            view._visible = named if self._visible is None else named & self._visible
        return view

    def _ask(
        self,
        project: str | None,
        question: Callable[[View], T],
        *,
        is_quick: bool = False,
        folder: str | os.PathLike[str] | None = None,
    ) -> T:
        name, stale = self._fresh(project, folder)

        def ask(view: View) -> T:
            note_use(database, view.project)
            return question(replace(view, stale=stale))

        try:
            with self._database() as database:
                return guard.read(database, name, ask, is_quick=is_quick)
        except RequestError as error:
            if stale:  # What the graph lacks may be in the files that differ.
                error.args = (f"{error}\n{stale['note']}",)
            raise

    def _fresh(
        self, project: str | None, folder: str | os.PathLike[str] | None = None
    ) -> tuple[str, Stale | None]:
        """The project to ask, brought up to date if it is the folder's own."""
        if project is not None or self._remote:
            return self._choose(project), None
        with self._database() as database:
            choice = self._chooser.for_question(list_origins(database), folder)
        name = choice.project.name
        return name, self._freshness.ensure(
            choice, lambda root, options: self._update(Target(root, name), options, self._progress)
        )

    def _choose(self, project: str | None) -> str:
        if project is not None:
            options.check_name("project", project)
            return project
        with self._database() as database:
            if self._remote:
                return only_project(database)
            origins = list_origins(database)
        return self._chooser.for_question(origins).project.name

    def _update(
        self,
        target: Target,
        options: IndexOptions,
        progress: Progress,
        meanwhile: Callable[[], None] | None = None,
    ) -> IndexResult:
        """`meanwhile` is done beside the work on the files, and before anything is published."""
        from codehop.indexing.update import index

        def tidy(view: View) -> str | None:
            drop_projections(view.database, view.name, before=view.generation)
            return view.project.view_of

        def connect() -> Database:
            database = self._connect(progress)
            if meanwhile:
                meanwhile()
            return database

        with self._connection.reconnecting():
            result = index(target.root, target.name, self._settings, connect, progress, options)
        base = self._ask(result["project"], tidy)
        return {**result, "view_of": base} if base else result

    def _require_local(self, what: str) -> None:
        if self._remote:
            raise Forbidden(f"A remote caller may not {what}.")

    @contextmanager
    def _database(self) -> Iterator[Database]:
        with self._connection.reconnecting():
            yield self._connect()

    def _connect(self, progress: Progress | None = None) -> Database:
        database = self._connection.open(progress or self._progress)
        return database if self._visible is None else LimitedDatabase(database, self._visible)
