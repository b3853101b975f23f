"""`CodeGraph`: all that codehop can do, as methods whose results are the CLI's `--json`."""

from __future__ import annotations

import copy
import logging
import os
import re
import threading
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from codehop.checkouts.choice import Chooser, Target
from codehop.checkouts.unused import note_use, remove_unused
from codehop.connection import Connection
from codehop.embedding import embedder_for
from codehop.freshness import Freshness
from codehop.progress import Progress, no_progress
from codehop.settings import Settings, load_settings
from codehop_ingest.ecosystems.runtimes import RUNTIMES
from codehop_queries import guard
from codehop_queries.db.access import Forbidden, LimitedDatabase
from codehop_queries.db.database import Database
from codehop_queries.db.origins import list_origins
from codehop_queries.db.projects import list_projects, only_project
from codehop_queries.db.view import View
from codehop_queries.errors import CodehopError, RequestError
from codehop_queries.gds import paths, rank
from codehop_queries.gds.projections import drop_projections
from codehop_queries.model import options
from codehop_queries.model.answers import (
    Answer,
    Paths,
    ProjectInfo,
    Projects,
    Ranking,
    Removed,
    Rows,
    Stale,
    Trace,
)
from codehop_queries.plans import form
from codehop_queries.reports import listing
from codehop_queries.reports.definition import Definition, definition
from codehop_queries.reports.kept import Discarded, Kept, discard, discard_all, list_kept
from codehop_queries.search import hybrid
from codehop_queries.search.answer import LIMIT as SEARCH_LIMIT
from codehop_queries.traversal import trace

if TYPE_CHECKING:
    from codehop.embedding.job import Embedded
    from codehop.indexing.result import IndexResult
    from codehop.indexing.update import IndexOptions, WatchState
    from codehop.sync.job import RepositoryResult, Synced, SyncJob
    from codehop_queries.coverage.recording import Recorded
    from codehop_queries.gds.cycles import Cycles
    from codehop_queries.impact.answers import Impact
    from codehop_queries.plans.answers import Findings
    from codehop_queries.reports.dead_code.answer import DeadCode
    from codehop_queries.reports.overview import Overview
    from codehop_queries.reports.upkeep import Upkeep
    from codehop_queries.rules import Checked
    from codehop_queries.search.answer import SearchResults

T = TypeVar("T")

_log = logging.getLogger(__name__)


class CodeGraph:
    """The graph of a team's projects. It connects at first use, and threads may share it.

    `overrides` are settings by name, such as `neo4j_uri`. `progress(stage, done, total)` hears
    of long work, such as the start of the local server. Wherever `project` is None, it is the
    project of the current folder, or the only one. A question first brings that up to date, if it
    is the folder's own or its branch's view, and that is quick.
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

    def index(
        self,
        path: str | os.PathLike[str],
        project: str | None = None,
        *,
        embed: bool | None = None,
        force: bool = False,
        rebuild: bool = False,
        progress: Progress | None = None,
    ) -> IndexResult:
        """Index a folder, or bring its graph up to date. `project` defaults to its name.

        In a checkout of a project that `sync` keeps, it makes or updates the branch's view.
        Once the graph is published it is embedded, unless `embed` or else the setting is false.
        A failure of that is only a warning. `force` allows it to empty a project, or to replace
        the team's or another repository's. `rebuild` makes and writes the whole graph, whatever is
        stored.
        """
        from codehop.indexing.result import with_vectors
        from codehop.indexing.update import IndexOptions

        self._require_local("index")
        result = self._index(path, project, IndexOptions(force=force, rebuild=rebuild), progress)
        if self._settings.embed if embed is None else embed:
            return with_vectors(result, partial(self.embed, progress=progress or self._progress))
        return result

    def _index(
        self,
        path: str | os.PathLike[str],
        project: str | None,
        options: IndexOptions,
        progress: Progress | None,
    ) -> IndexResult:
        from codehop.indexing.seeding import seed
        from codehop_ingest.discover import existing_folder

        progress, folder = progress or self._progress, existing_folder(path)
        # A server that is yet to be made has no team's project, and starts while files are parsed.
        with self._connection.reconnecting():
            known = list_origins(self._connect(progress)) if self._connection.has_server() else []
        target = self._chooser.for_index(known, folder, project, options.force)
        copy = None
        if target.base and not options.rebuild:
            with self._database() as database:
                cache = self._settings.cache
                copy = seed(database, known, target.base, target.name, target.root, cache, progress)
        result = self._update(target, options, progress, copy)
        if target.base:
            with self._database() as database:
                remove_unused(database)
        return result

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

    def watch(
        self,
        path: str | os.PathLike[str],
        project: str | None = None,
        *,
        embed: bool | None = None,
        force: bool = False,
        rebuild: bool = False,
        stop: threading.Event | None = None,
        on_error: Callable[[CodehopError], None] | None = None,
        progress: Progress | None = None,
    ) -> Iterator[IndexResult]:
        """Index a folder, and again after each change, until `stop` is set or the loop is left.

        `force`, `rebuild` and `progress` are for the first index, whose failure is raised. A later
        one goes to `on_error`, or else the log. Vectors are made in the background.
        """
        from codehop.indexing.update import IndexOptions
        from codehop.sync.watching import follow, in_background
        from codehop_ingest.discover import existing_folder

        self._require_local("watch a folder")
        root = existing_folder(path)
        if self._connection.has_server():  # A view is of the whole project, from any subfolder.
            with self._database() as database:
                root = self._chooser.for_index(list_origins(database), root, project, force).root

        def first(watch_state: WatchState) -> IndexResult:
            options = IndexOptions(force=force, rebuild=rebuild, watch_state=watch_state)
            return self._index(root, project, options, progress)

        def again(watch_state: WatchState) -> IndexResult:
            return self._index(root, project, IndexOptions(watch_state=watch_state), no_progress)

        with in_background(lambda name, hear: self.embed(name, progress=hear)["warnings"]) as ask:
            for result in follow(root, self._settings, first, again, stop=stop, on_error=on_error):
                if self._settings.embed if embed is None else embed:
                    ask(result["project"])
                yield result

    def sync(
        self,
        config: str | os.PathLike[str],
        *,
        force: bool = False,
        embed: bool | None = None,
        lease_seconds: float = 60,
        progress: Progress | None = None,
    ) -> Synced:
        """Fetch and index the repositories that a TOML file lists, sharing them with other workers.

        A repository's failure is in the result, and does not stop the others.
        """
        from codehop.sync.config import read_config

        job = self._sync_job(force, embed, lease_seconds, progress or self._progress)
        return job.run(read_config(config))

    def keep_synced(
        self,
        config: str | os.PathLike[str],
        *,
        interval: float = 3600,
        webhook: tuple[str, int] | None = None,
        on_listening: Callable[[str], None] | None = None,
        force: bool = False,
        embed: bool | None = None,
        lease_seconds: float = 60,
        stop: threading.Event | None = None,
    ) -> Generator[RepositoryResult, None, None]:
        """Sync each repository now, every `interval` seconds and after a push, yielding results.

        `webhook` is the host and port at which to hear of pushes, and `on_listening` gets the URL.
        It goes on until `stop` is set or the loop is left. Vectors are made in the background.
        """
        from codehop.sync.service import Listening, keep_synced

        job = self._sync_job(force, embed, lease_seconds, no_progress)
        listening = Listening(*webhook, on_listening) if webhook else None
        return keep_synced(job, config, interval, listening, stop or threading.Event())

    def _sync_job(
        self, force: bool, embed: bool | None, lease_seconds: float, progress: Progress
    ) -> SyncJob:
        from codehop.sync.job import SyncJob

        self._require_local("sync")
        embeds = self._settings.embed if embed is None else embed
        return SyncJob(
            self._settings,
            connect=partial(self._connect, progress),
            reconnecting=self._connection.reconnecting,
            embed=(lambda name, hear: self.embed(name, progress=hear)) if embeds else None,
            progress=progress,
            force=force,
            lease_seconds=lease_seconds,
        )

    def upkeep(self) -> list[Upkeep]:
        """Each project's age, and how its latest sync ended."""
        from codehop_queries.reports.upkeep import upkeep

        with self._database() as database:
            return upkeep(database)

    def embed(
        self, project: str | None = None, *, rebuild: bool = False, progress: Progress | None = None
    ) -> Embedded:
        """Make the vectors that a project lacks. It can be stopped, and goes on from there.

        `rebuild` first drops its vectors, of every model, and this model's cache.
        """
        from codehop.embedding.job import embed_project

        self._require_local("embed")
        hear, cache = progress or self._progress, self._settings.cache
        name = self._choose(project)
        with self._database() as database:
            return embed_project(database, name, self._embedder, cache, hear, rebuild=rebuild)

    def search(
        self,
        text: str,
        project: str | None = None,
        *,
        kinds: str | Sequence[str] = (),
        roles: str | Sequence[str] = (),
        paths: str | Sequence[str] = (),
        ids: str | Sequence[str] | None = None,
        include_tests: bool = False,
        include_generated: bool = False,
        limit: int = SEARCH_LIMIT,
        mode: str = "hybrid",
    ) -> SearchResults:
        """The symbols that best match some text, by its words and by its meaning.

        A match must pass every filter that is given, by any of its values. A path is a file, a
        folder or a glob. `mode` is hybrid, words or vectors; without vectors it becomes words.
        """
        question = partial(
            hybrid.search,
            text=text,
            embedder=self._embedder,
            kinds=kinds,
            roles=roles,
            paths=paths,
            ids=ids,
            include_tests=include_tests,
            include_generated=include_generated,
            limit=limit,
            mode=mode,
        )
        return self._ask(project, question)

    def intelligent_code_search(
        self,
        question: str | None = None,
        project: str | None = None,
        *,
        plan: Mapping[str, Any] | Sequence[Mapping[str, Any]] | str | None = None,
        include_tests: bool = False,
        limit: int = form.LIMIT,
    ) -> Findings:
        """Answer a question in several hops, with the chain of symbols behind each result.

        `plan` is a plan or its JSON text. With none, the planner in the settings or the built-in
        one plans the question. `limit` bounds each step's list of results, and the merged one.
        """
        from codehop.planners import obtain_plan
        from codehop_ingest.ecosystems.idioms import IDIOMS
        from codehop_queries.plans.run import answer

        options.check_number("limit", limit, 1, form.MAX_ROWS)
        question = None if question is None else form.check_question(question)
        work = partial(
            answer,
            planned=obtain_plan(self._settings, question, plan),
            question=question,
            idioms=IDIOMS,
            embedder=self._embedder,
            include_tests=bool(include_tests),
            limit=limit,
        )
        return self._ask(project, work)

    def plan(self, question: str) -> dict[str, Any]:
        """The built-in planner's plan for a question. It is the same for every project."""
        from codehop_queries.plans.planner import plan

        return plan(question)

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
        mention_limit: int = options.MENTION_LIMIT,
        parameter_name: str | None = None,
    ) -> Trace:
        """The nodes within `depth` hops of a symbol, nearest first, along CALLS by default.

        `direction` is inbound (or callers), outbound (or callees), both (two directed walks) or
        any (one walk that ignores direction). `limit` and `offset` choose a page of the nodes,
        and `possible_limit` and `mention_limit` bound the possible callers and the mentions. With
        `parameter_name`, only that parameter's value is followed, along DATA_FLOWS: where it goes,
        and where it comes from.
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
            mention_limit=mention_limit,
            runtimes=RUNTIMES,
            parameter_name=parameter_name,
        )
        return self._ask(project, question, is_quick=True)

    def symbol(
        self,
        name: str,
        project: str | None = None,
        *,
        from_line: int | None = None,
        source_lines: int = options.SOURCE_LINES,
        limit: int = options.NEIGHBOUR_LIMIT,
        mention_limit: int = options.MENTION_LIMIT,
    ) -> Definition:
        """A symbol or a file: its definition, its source as indexed, and its direct neighbours.

        The source has at most `source_lines` lines, and starts at the file's line `from_line` if
        that is given. `limit` bounds the neighbours of each edge type and direction, and
        `mention_limit` the mentions.
        """
        question = partial(
            definition,
            name=name,
            from_line=from_line,
            runtimes=RUNTIMES,
            source_lines=source_lines,
            limit=limit,
            mention_limit=mention_limit,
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
        include_generated: bool = False,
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
            include_generated=include_generated,
            limit=limit,
        )
        return self._ask(project, question)

    def impact(
        self,
        symbols: str | Sequence[str] = (),
        project: str | None = None,
        *,
        diff: str | None = None,
        patch: str | bytes | None = None,
        checkout: str | os.PathLike[str] | None = None,
        depth: int | None = None,
        limit: int = options.TRACE_LIMIT,
        commands: bool = True,
    ) -> Impact:
        """What a change may break: symbols, routes and tests, certain and possible apart.

        The change is some symbols or files, the working tree against its merge base with the
        revision `diff`, or the text of a unified `patch`. `checkout` is the project's folder, by
        default in the current checkout, or outside any, where it was indexed. `depth` bounds the
        hops, and 1 gives the places to edit. `limit` bounds the affected symbols and the mentions.
        Without `commands`, the answer's are left empty, which is quicker in a large suite.
        """
        from codehop.impact import impact

        if diff is not None or checkout is not None:
            self._require_local("name a revision or a folder: send the diff's text as `patch`")
        return self._ask(
            project,
            lambda view: impact(
                view, symbols, diff, patch, checkout, limit, depth, commands, self._remote
            ),
            folder=checkout,
        )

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

    def dead_code(
        self,
        project: str | None = None,
        *,
        roots: str | Sequence[str] = (),
        include_doubts: bool = False,
        include_generated: bool = False,
        limit: int = options.DEAD_LIMIT,
    ) -> DeadCode:
        """The functions and types that nothing reaches, in a safe order of deletion.

        `roots` are patterns for symbols that count as used, beside those in the settings.
        What might be used is left out and counted; `include_doubts` lists it too.
        """
        from codehop_queries.reports.dead_code import dead_code

        given = options.as_list(roots, options.MAX_PATTERNS)
        added = [*options.as_list(self._settings.dead_code_roots), *given]
        return self._ask(
            project,
            lambda view: dead_code(view, RUNTIMES, added, include_doubts, limit, include_generated),
        )

    def cycles(
        self,
        project: str | None = None,
        *,
        include_tests: bool = False,
        limit: int = options.CYCLES_LIMIT,
    ) -> Cycles:
        """The sets of files that import each other, largest first. Needs GDS."""
        from codehop_queries.gds.cycles import cycles

        return self._ask(project, partial(cycles, include_tests=include_tests, limit=limit))

    def overview(
        self,
        project: str | None = None,
        *,
        depth: int | None = None,
        include_tests: bool = False,
        include_generated: bool = False,
        limit: int = options.OVERVIEW_LIMIT,
    ) -> Overview:
        """Packages, their dependencies, central symbols, entry points, and how much was resolved.

        A package is a folder, and `depth` merges the folders below it. `limit` bounds each list.
        """
        from codehop_queries.reports.overview import overview

        question = partial(
            overview,
            runtimes=RUNTIMES,
            depth=depth,
            include_tests=include_tests,
            include_generated=include_generated,
            limit=limit,
        )
        return self._ask(project, question)

    def symbols(
        self,
        project: str | None = None,
        *,
        roles: str | Sequence[str] = (),
        kinds: str | Sequence[str] = (),
        include_tests: bool = False,
        limit: int = listing.LIMIT,
        offset: int = 0,
    ) -> listing.Symbols:
        """The symbols that have one of some roles and are of one of some kinds, in source order.

        Files and routes are listed if they have one of the roles or their kind is asked for. The
        role `test` implies `include_tests`.
        """
        question = partial(
            listing.symbols,
            roles=roles,
            kinds=kinds,
            include_tests=include_tests,
            limit=limit,
            offset=offset,
        )
        return self._ask(project, question)

    def routes(
        self,
        project: str | None = None,
        *,
        include_tests: bool = False,
        limit: int = listing.LIMIT,
        offset: int = 0,
    ) -> listing.Routes:
        """The HTTP routes by path, each with its handlers."""
        question = partial(
            listing.routes,
            runtimes=RUNTIMES,
            include_tests=include_tests,
            limit=limit,
            offset=offset,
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
        from codehop_queries.raw_cypher import cypher

        values, stale = dict(parameters or {}), None
        if project is not None or (re.search(r"\$project\b", text) and "project" not in values):
            name, stale = self._ask(project, lambda view: (view.name, view.stale))
            values.setdefault("project", name)
        elif "project" not in values:
            with suppress(RequestError):  # The current folder need not be in any project.
                _, stale = self._fresh(None)

        def question() -> Rows:
            table = cypher(database, text, values, limit=limit, timeout=timeout)
            commits = {each.name: each.commit for each in list_projects(database)}
            return cast(Rows, {**table, "commits": commits, **({"stale": stale} if stale else {})})

        with self._database() as database:
            return guard.read_all(database, question)

    def check(
        self,
        rules: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
        project: str | None = None,
        *,
        baseline: str | os.PathLike[str] | None = None,
        update_baseline: bool = False,
        limit: int = options.RULE_LIMIT,
        timeout: float = options.RULE_SECONDS,
    ) -> Checked:
        """Run the Cypher in some files and folders. Each row is a violation.

        Those in the file `baseline` are listed apart, and `update_baseline` first puts all there.
        A rule that is malformed, would write, or passes `limit` or `timeout` is a RequestError.
        """
        from codehop.rule_files import check_files

        self._require_local("run rules from files")
        paths = [rules] if isinstance(rules, str | os.PathLike) else rules
        return check_files(
            partial(self._ask, project), paths, baseline, update_baseline, limit, timeout
        )

    def export(
        self, project: str | None = None, *, edge_types: Sequence[str] | None = None
    ) -> list[dict[str, Any]]:
        """A project's edges, of every type by default, in a stable order."""
        from codehop_queries.reports.export import export

        name, stale = self._fresh(project)
        if stale:
            _log.warning("%s", stale["note"])
        with self._database() as database:
            return export(database, name, options.as_list(edge_types or ()))

    def projects(self) -> Projects:
        """Every project by name, each followed by its views."""
        with self._database() as database:
            found = list_projects(database)
        found.sort(key=lambda each: (each.view_of or each.name, bool(each.view_of)))
        if self._remote:  # Paths on this machine are not a remote caller's business.
            found = [replace(each, root=None, origin=_unless_path(each.origin)) for each in found]
        return Projects(projects=[cast(ProjectInfo, asdict(project)) for project in found])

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
        if project is not None:
            options.check_name("project", project)
        with self._database() as database:
            return list_kept(database, project, limit=limit, offset=offset)

    def discard(self, keys: str | Sequence[str] = (), *, project: str | None = None) -> Discarded:
        """Delete for good what `kept` lists under these keys, or else all of a project's."""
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


def _unless_path(origin: str | None) -> str | None:
    """A repository's address, or None if it is a folder on some machine."""
    is_address = origin and not origin.startswith("file://") and re.match(r"[^/\\]{2,}:", origin)
    return origin if is_address else None
