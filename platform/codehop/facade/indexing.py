"""The methods of `CodeGraph` that make a project's graph and vectors, and keep them current."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import TYPE_CHECKING

from codehop.checkouts.unused import remove_unused
from codehop.facade.base import GraphBase
from codehop.progress import Progress, no_progress
from codehop_queries.db.origins import list_origins
from codehop_queries.errors import CodehopError

if TYPE_CHECKING:
    from codehop.embedding.job import Embedded
    from codehop.indexing.result import IndexResult
    from codehop.indexing.update import IndexOptions, WatchState
    from codehop.sync.job import RepositoryResult, Synced, SyncJob


class IndexingMethods(GraphBase):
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
