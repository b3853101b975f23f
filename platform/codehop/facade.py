"""`CodeGraph`: all that codehop can do, as methods whose results are the CLI's `--json`."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from codehop.progress import Progress, no_progress
from codehop.server import address_of
from codehop.settings import Settings, load_settings
from codehop_queries import guard, options, paths, rank, trace
from codehop_queries.answers import Paths, ProjectInfo, Projects, Ranking, Removed, Rows, Trace
from codehop_queries.database import Database, Unreachable
from codehop_queries.errors import RequestError
from codehop_queries.projections import drop_projections
from codehop_queries.projects import choose_project, list_projects

if TYPE_CHECKING:
    from codehop.indexing import IndexResult

T = TypeVar("T")


class CodeGraph:
    """The graph of a team's projects. It connects at first use, and threads may share it.

    `overrides` are settings by name, such as `neo4j_uri`. `progress(stage, done, total)` hears
    of long work, such as the start of the local server. Wherever `project` is None, it is the
    project of the current folder, or the only one.
    """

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
        self._lock = threading.Lock()
        self._database: Database | None = None
        self._lost = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. The local server stays up."""
        database, self._database = self._database, None
        if database is not None:
            database.close()

    def index(
        self,
        path: str | os.PathLike[str],
        project: str | None = None,
        *,
        progress: Progress | None = None,
    ) -> IndexResult:
        """Index a folder, or bring its graph up to date. `project` defaults to its name."""
        from codehop.indexing import index

        progress = progress or self._progress
        connect = partial(self._connect, progress)
        with self._watching():
            result = index(
                path, project, settings=self._settings, connect=connect, progress=progress
            )
        self._ask(
            result["project"],
            lambda view: drop_projections(view.database, view.name, before=view.generation),
        )
        return result

    def trace_path(
        self,
        function_name: str,
        project: str | None = None,
        direction: str = "both",
        depth: int = options.DEFAULT_DEPTH,
        *,
        edge_types: Sequence[str] | None = None,
        risk_labels: bool = False,
        include_tests: bool = False,
        limit: int = options.TRACE_LIMIT,
        offset: int = 0,
        possible_limit: int = options.POSSIBLE_LIMIT,
    ) -> Trace:
        """The nodes within `depth` hops of a symbol, nearest first, along CALLS by default.

        `direction` is inbound (or callers), outbound (or callees), both (two directed walks) or
        any (one walk that ignores direction). `limit` and `offset` choose a page of the nodes,
        and `possible_limit` bounds the possible callers.
        """
        question = partial(
            trace.trace_path,
            symbol=function_name,
            direction=direction,
            depth=depth,
            edge_types=edge_types,
            risk_labels=risk_labels,
            include_tests=include_tests,
            limit=limit,
            offset=offset,
            possible_limit=possible_limit,
        )
        return self._ask(project, question)

    def shortest_path(
        self,
        source: str,
        target: str,
        project: str | None = None,
        *,
        algorithm: str = "bfs",
        k: int = 1,
        edge_types: Sequence[str] | None = None,
        include_tests: bool = False,
    ) -> Paths:
        """The `k` best paths from one symbol to another; none is an answer too.

        `algorithm` is bfs (fewest hops), or dijkstra or astar (least cost, where a less certain
        edge costs more). All but a single path by bfs need GDS.
        """
        question = partial(
            paths.shortest_path,
            source=source,
            target=target,
            algorithm=algorithm,
            k=k,
            edge_types=edge_types,
            include_tests=include_tests,
        )
        return self._ask(project, question)

    def rank(
        self,
        symbols: str | Sequence[str] = (),
        project: str | None = None,
        *,
        direction: str | None = None,
        edge_types: Sequence[str] | None = None,
        include_tests: bool = False,
        limit: int = options.RANK_LIMIT,
    ) -> Ranking:
        """Symbols and files by PageRank from the given symbols, or global with none. Needs GDS.

        `direction` is inbound (the default with symbols), outbound (the default without) or both.
        """
        question = partial(
            rank.rank,
            symbols=symbols,
            direction=direction,
            edge_types=edge_types,
            include_tests=include_tests,
            limit=limit,
        )
        return self._ask(project, question)

    def cypher(
        self,
        text: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        project: str | None = None,
        limit: int = options.CYPHER_LIMIT,
        timeout: float = options.CYPHER_SECONDS,
    ) -> Rows:
        """Run read-only Cypher over all projects, for at most `limit` rows and `timeout` seconds.

        Where the text uses `$project` and `parameters` lacks it, it is the project's name.
        """
        from codehop_queries.raw import cypher

        values = dict(parameters or {})
        if project is not None or ("$project" in text and "project" not in values):
            values.setdefault("project", self._ask(project, lambda view: view.name))

        def question() -> Rows:
            table = cypher(database, text, values, limit=limit, timeout=timeout)
            return Rows(**table, commits={p.name: p.commit for p in list_projects(database)})

        with self._watching():
            database = self._connect()
            return guard.read_all(database, question)

    def export(
        self, project: str | None = None, *, edge_types: Sequence[str] | None = None
    ) -> list[dict[str, Any]]:
        """A project's edges, of every type by default, in a stable order."""
        from codehop_queries.export import export

        with self._watching():
            name = self._choose(project)
            return export(self._connect(), name, options.as_list(edge_types or ()))

    def projects(self) -> Projects:
        """Every project, by name."""
        with self._watching():
            found = list_projects(self._connect())
        return Projects(projects=[cast(ProjectInfo, asdict(project)) for project in found])

    def remove(self, project: str) -> Removed:
        """Delete a project from the graph. Its files are not touched."""
        from codehop_queries.publishing import remove

        with self._watching():
            remove(self._connect(), project)
            drop_projections(self._connect(), project)
        return Removed(removed=project)

    def _ask(self, project: str | None, question: Callable[[guard.View], T]) -> T:
        with self._watching():
            name = self._choose(project)
            return guard.read(self._connect(), name, question)

    def _choose(self, project: str | None) -> str:
        if project is not None:
            options.check_name("project", project)
        return choose_project(self._connect(), project)

    def _connect(self, progress: Progress | None = None) -> Database:
        with self._lock:
            if self._database is None or self._lost:
                address = address_of(self._settings, progress or self._progress)
                if self._database is None or self._database.address != address:
                    self.close()
                    self._database = Database(address)
                self._lost = False
            return self._database

    @contextmanager
    def _watching(self) -> Iterator[None]:
        """After a lost connection, seek the server again: it may need a start, or have moved."""
        try:
            yield
        except Unreachable:
            self._lost = True
            raise
