"""Brings one project's graph up to date with its folder.

Unchanged inputs need no work. Otherwise the tasks that an edit concerns run, while the connection
to Neo4j is being opened, and what they have changed is published.
"""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

from codehop.indexing import indexed_files
from codehop.indexing.result import (
    IndexResult,
    coverage_of,
    most_called_of,
    reasons_of,
    result_of,
    unchanged_result,
)
from codehop.progress import Progress
from codehop.settings import Settings
from codehop_ingest.discover import existing_folder
from codehop_ingest.inputs import Inputs, find_inputs
from codehop_ingest.system.cache_files import has_store
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.memory import capped, check_memory
from codehop_queries.db.database import Database, Row
from codehop_queries.db.source import stored_texts
from codehop_queries.db.vectors import discard_outdated
from codehop_queries.errors import CodehopError
from codehop_queries.publishing import Published, admit, publish, publish_change, reaffirm
from codehop_queries.publishing.failures import count_failures
from codehop_queries.publishing.identity import DifferentRepository, Identity, described
from codehop_queries.publishing.leases import Lease
from codehop_queries.publishing.validation import check_project_name

if TYPE_CHECKING:
    from codehop_ingest.extract.files import Fault
    from codehop_ingest.extract.pool import Standby
    from codehop_ingest.pipeline import Ingested

# A server that takes longer to find is starting, and the wait is better spent on parsing,
# unless there may be next to nothing to do.
_SERVER_SECONDS = 3
_RUNS_BEFORE_LEAVING_OUT = 3
_LEAST_SECONDS_PER_NODE = 0.0005
_STAGES = {
    "compare": "Comparing with the stored graph",
    "load": "Loading",
    "cutover": "Switching to the new graph",
    "sweep": "Tidying up",
}


@dataclass(frozen=True)
class IndexOptions:
    """`force` and `rebuild` are the flags of those names. The others come from `sync` or `watch`.

    `fingerprint` stands for the inputs of a folder that is known to hold exactly one commit.
    An update before a question has found its `inputs`, and has a `deadline`, in monotonic seconds.
    """

    force: bool = False
    rebuild: bool = False
    exclude: Sequence[str] = ()
    lease: Lease | None = None
    fingerprint: str | None = None
    watch_state: WatchState | None = None
    inputs: Inputs | None = None
    deadline: float | None = None


class TooSlow(CodehopError):
    """The update would not meet its deadline, and was given up. The graph is as it was."""


@dataclass
class WatchState:
    """What one index of a watched folder leaves for the next."""

    standby: Standby
    inputs: Inputs | None = None
    changed: set[str] = field(default_factory=set)
    """Where files have changed since `inputs` were found."""

    def edited_inputs(self) -> Inputs | None:
        inputs, changed, self.inputs, self.changed = self.inputs, self.changed, None, set()
        return inputs.after_edits(changed) if inputs and changed else None


def index(
    path: str | os.PathLike[str],
    project: str | None,
    settings: Settings,
    connect: Callable[[], Database],
    progress: Progress,
    options: IndexOptions,
) -> IndexResult:
    """Make a project's graph describe a folder. `connect` is called in another thread."""
    root = existing_folder(path)
    name = printable(root.name if project is None else project)
    check_project_name(name)
    watch_state = options.watch_state
    known = options.inputs or (watch_state and watch_state.edited_inputs())
    inputs = known or find_inputs(
        root,
        exclude=options.exclude,
        history_commits=settings.history_commits,
        cache_folder=settings.cache,
        progress=progress,
    )
    update = _Update(name, inputs, options, settings, progress)
    result = update.run(connect)
    if watch_state:
        watch_state.inputs = inputs
    indexed_files.remember(settings.cache, inputs, options.fingerprint)
    return result if options.deadline else update.prepare_impact(result)


@dataclass
class _Update:
    """One run of `index`. `_database` completes when the background connection is open."""

    _name: str
    _inputs: Inputs
    _options: IndexOptions
    _settings: Settings
    _progress: Progress
    _database: Future[Database] = field(default_factory=Future)

    def run(self, connect: Callable[[], Database]) -> IndexResult:
        found, options = self._inputs.found, self._options
        if not (found.sources or options.force):
            self._make(self._identity(None), None)  # refused, with no server started for it
        # A daemon, so that an error or Ctrl-C does not wait for a download to finish.
        is_up = threading.Event()
        threading.Thread(
            target=_connect, args=(connect, is_up, self._database), daemon=True
        ).start()
        fingerprint = self._inputs.fingerprint()
        if options.fingerprint and found.commit and not found.dirty:
            fingerprint = options.fingerprint
        may_be_quick = not options.rebuild and has_store(self._settings.cache, self._inputs.root)
        if not is_up.wait(None if may_be_quick else _SERVER_SECONDS):
            return self._make(self._identity(None), fingerprint)

        database, stored = self._database.result(), self._stored
        identity = self._identity(stored)
        if stored and not options.rebuild and stored["fingerprint"] == fingerprint:
            same = reaffirm(
                database, self._name, fingerprint, identity=identity, lease=options.lease
            )
            if same:
                return unchanged_result(self._name, same, found.warnings)
        if not may_be_quick:
            self._check_time_for_all()
        if stored and not (options.force or _is_from(stored, identity)):
            admit(database, self._name, identity, [source.path for source in found.sources])
        return self._make(identity, fingerprint)

    def prepare_impact(self, result: IndexResult) -> IndexResult:
        """The graph is whole without this, so a failure is only a warning."""
        from codehop_ingest.ecosystems.runtimes import RUNTIMES
        from codehop_queries.impact.preparation import prepare

        report = partial(self._progress, "Preparing for impact")
        try:
            prepare(self._database.result(), self._name, result["nodes"], RUNTIMES, report)
        except CodehopError as error:
            warning = f"The graph is ready, but `impact` will be slow until the next index: {error}"
            return {**result, "warnings": [*result["warnings"], warning]}
        return result

    def _make(self, identity: Identity, fingerprint: str | None) -> IndexResult:
        """An update's parser starts while the pipeline is imported."""
        from codehop_ingest.extract.pool import Standby

        if watch_state := self._options.watch_state:
            return self._make_with(watch_state.standby, identity, fingerprint)
        is_update = has_store(self._settings.cache, self._inputs.root)
        with Standby() if is_update else nullcontext() as standby:
            return self._make_with(standby, identity, fingerprint)

    def _make_with(
        self, standby: Standby | None, identity: Identity, fingerprint: str | None
    ) -> IndexResult:
        from codehop_ingest.pipeline import Options, update

        asked, settings = self._options, self._settings
        options = Options(
            cache_folder=settings.cache,
            progress=self._report,
            stored_texts=self._stored_texts,
            on_faults=self._refuse_loss,
            on_all=self._check_time_for_all,
            may_be_empty=lambda: asked.force and self._stored is not None,
            standby=standby,
            rebuild=asked.rebuild,
            workers=settings.index_workers,
            fingerprint=fingerprint,
        )
        work = partial(update, self._inputs, options, partial(self._publish, identity))
        return capped(work, settings.index_bytes)

    @cached_property
    def _stored(self) -> Row | None:
        """The project as it was first seen. Publishing checks again, under its lock."""
        return self._read_stored()

    def _read_stored(self) -> Row | None:
        return self._database.result().reading(lambda tx: described(tx, self._name))

    def _identity(self, stored: Row | None) -> Identity:
        found, root = self._inputs.found, printable(str(self._inputs.root))
        if found.tree is None:
            return Identity(root)
        # Finding the first commit walks the whole history.
        known = stored["root_commit"] if stored and stored["commit"] == found.commit else None
        origin = found.tree.origin()
        return Identity(
            root,
            origin and printable(origin),
            known or (found.commit and found.tree.root_commit(found.commit)),
            printable(found.tree.prefix) or None,
        )

    def _stored_texts(self, paths: list[str]) -> dict[str, bytes]:
        return stored_texts(self._database.result(), self._name, paths) if self._updates() else {}

    def _refuse_loss(self, faults: Sequence[Fault]) -> None:
        """Publish nothing if that would lose a file, unless the same has kept happening."""
        lost = {fault.file: fault.reason for fault in faults if fault.is_loss}
        if not (lost and self._updates()):
            return
        runs = count_failures(self._database.result(), self._name, lost, _RUNS_BEFORE_LEAVING_OUT)
        file = min(runs, key=runs.__getitem__)
        if runs[file] < _RUNS_BEFORE_LEAVING_OUT:
            others = f" and {len(lost) - 1:,} more" if len(lost) > 1 else ""
            raise CodehopError(
                f"Nothing was published, because {file}{others} failed ({lost[file]}) and the "
                "graph's own version cannot stand in. Run it again: a file that fails in "
                f"{_RUNS_BEFORE_LEAVING_OUT} runs in a row is left out. To leave it out now, name "
                "it in .codehopignore."
            )

    def _updates(self) -> bool:
        """Whether there is a stored graph of this same repository."""
        stored = self._stored
        if stored is None:
            return False
        paths = [source.path for source in self._inputs.found.sources]
        try:
            admit(self._database.result(), self._name, self._identity(stored), paths)
        except DifferentRepository:
            if not self._options.force:
                raise
            return False
        return True

    def _publish(self, identity: Identity, ingested: Ingested) -> IndexResult:
        build = ingested.build
        details = {**coverage_of(ingested), "most_called": most_called_of(build.callers)}
        published = self._publish_change(identity, ingested, details)
        ingested.save()  # After a small change, which so is seen sooner, and before a long load.
        published = published or publish(
            self._database.result(),
            self._name,
            ingested.graph,
            commit=ingested.commit,
            dirty=ingested.dirty,
            details=details,
            progress=self._report_publishing,
            rebuild=self._options.rebuild,
            identity=identity,
            force=self._options.force,
            fingerprint=ingested.fingerprint,
            lease=self._options.lease,
        )
        if published.changed_files:
            # A vector keeps its passage, which may hold a secret that was stored unmasked.
            discard_outdated(self._database.result(), self._name)
        totals = {
            **asdict(published),
            "commit": ingested.commit,
            "dirty": ingested.dirty,
            "parsed_files": ingested.parsed_files,
            "resolved_files": len(build.resolved),
            "why_resolved": reasons_of(build),
        }
        return result_of(published.project, totals, details, ingested.warnings)

    def _publish_change(
        self, identity: Identity, ingested: Ingested, details: Row
    ) -> Published | None:
        """None unless the stored graph is the one that the cache had, and little has changed."""
        if ingested.build.why_all or not ingested.earlier:
            return None
        stored = self._stored
        if not (stored and stored["fingerprint"] in ingested.earlier):
            stored = self._read_stored()  # Another run may have published while it had the cache.
        if not (stored and stored["fingerprint"] in ingested.earlier):
            return None
        return publish_change(
            self._database.result(),
            self._name,
            ingested.build.change,
            fingerprints=(stored["fingerprint"], ingested.fingerprint),
            commit=ingested.commit,
            dirty=ingested.dirty,
            details=details,
            identity=identity,
            force=self._options.force,
            lease=self._options.lease,
        )

    def _report_publishing(self, stage: str, done: int, total: int) -> None:
        if stage == "load":  # At the later stages, the graph has changed already.
            check_memory()
        self._progress(_STAGES.get(stage, stage), done, total)

    def _report(self, stage: str, done: int, total: int | None) -> None:
        """Neither a wrong password nor a lost lease should take a whole parse to come out."""
        if self._database.done():
            self._database.result()
        if self._options.lease:
            self._options.lease.check()
        check_memory()
        self._check_deadline()
        self._progress(stage, done, total)

    def _check_time_for_all(self) -> None:
        if self._options.deadline and (stored := self._stored):
            self._check_deadline(stored["nodes"] * _LEAST_SECONDS_PER_NODE)

    def _check_deadline(self, seconds_needed: float = 0) -> None:
        if self._options.deadline and time.monotonic() + seconds_needed > self._options.deadline:
            raise TooSlow("The update would take too long.")


def _is_from(stored: Row, identity: Identity) -> bool:
    return all(stored[key] == value for key, value in asdict(identity).items())


def _connect(
    connect: Callable[[], Database], is_up: threading.Event, outcome: Future[Database]
) -> None:
    try:
        database = connect()
        is_up.set()
        database.read("projects/version", project="")  # the driver logs in only at a statement
    except BaseException as error:  # noqa: BLE001 - raised again in the thread that waits for it
        outcome.set_exception(error)
        is_up.set()  # there is nothing more to wait for
    else:
        outcome.set_result(database)
