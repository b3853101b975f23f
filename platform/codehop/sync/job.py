"""One worker's run: take each repository's lease in turn, and update its project under it."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Literal, TypedDict

from codehop.checkouts.unused import remove_unused
from codehop.embedding.job import Embedded
from codehop.indexing.result import IndexResult, failure_message, unchanged_result, with_vectors
from codehop.indexing.update import IndexOptions, index
from codehop.progress import Progress
from codehop.settings import Settings
from codehop.sync.clones import checked_out, find_tip
from codehop.sync.config import Repository
from codehop_ingest.inputs import fingerprint_of
from codehop_ingest.system.decoding import printable
from codehop_queries.db.database import Database
from codehop_queries.errors import CodehopError, RequestError
from codehop_queries.gds.projections import drop_projections
from codehop_queries.publishing import reaffirm
from codehop_queries.publishing.cleanup import sweep_abandoned
from codehop_queries.publishing.indexes import ensure_indexes
from codehop_queries.publishing.leases import Lease, LeaseLost, holding

LEASE_RANGE = (1, 86_400)

_POLL_SECONDS = 0.5
_MOST_LOSSES = 3

_log = logging.getLogger(__name__)


class RepositoryResult(TypedDict):
    """What became of one repository. docs/sync.md describes each key."""

    name: str
    source: str
    status: Literal["updated", "unchanged", "failed"]
    error: str | None
    seconds: float
    index: IndexResult | None


class Synced(TypedDict):
    """The repositories in the config's order, and how many ended in each way."""

    repositories: list[RepositoryResult]
    updated: int
    unchanged: int
    failed: int


@dataclass
class SyncJob:
    """`reconnecting` wraps each use of the database. `embed` is None if no vectors are wanted."""

    settings: Settings
    connect: Callable[[], Database]
    reconnecting: Callable[[], AbstractContextManager[None]]
    embed: Callable[[str, Progress], Embedded] | None
    progress: Progress
    force: bool
    lease_seconds: float
    _losses: Counter[str] = field(default_factory=Counter)

    def run(self, repositories: list[Repository]) -> Synced:
        """Return only when every repository is done, so that a dead worker's is taken over."""
        self.prepare()
        done: dict[str, RepositoryResult] = {}
        while pending := [each for each in repositories if each.name not in done]:
            for repository in pending:
                if outcome := self.attempt(repository):
                    done[repository.name] = outcome
            if pending[0].name not in done:
                self.progress("Waiting for other workers", len(done), len(repositories))
                time.sleep(_POLL_SECONDS)
        # Vectors come last, so that no project's graph waits for another's.
        outcomes = [self._embedded(done[each.name]) for each in repositories]
        self.tidy()
        counts = Counter(outcome["status"] for outcome in outcomes)
        return Synced(
            repositories=outcomes,
            updated=counts["updated"],
            unchanged=counts["unchanged"],
            failed=counts["failed"],
        )

    def prepare(self) -> None:
        """Call it before the first `attempt`."""
        least, most = LEASE_RANGE
        if not least <= self.lease_seconds <= most:
            raise RequestError(f"lease_seconds must be from {least} to {most:,}.")
        with self.reconnecting():
            ensure_indexes(self.connect())

    def tidy(self) -> None:
        """Remove unused views, and what killed jobs left. After a failure the next run does."""
        try:
            with self.reconnecting():
                remove_unused(self.connect())
                sweep_abandoned(self.connect())
        except CodehopError as error:
            _log.warning("Unused views and abandoned copies were not removed. %s", error)

    def attempt(self, repository: Repository) -> RepositoryResult | None:
        """None while the repository is another worker's."""
        name, started = repository.name, time.monotonic()
        outcome = RepositoryResult(
            name=name, source=repository.source, status="failed", error=None, seconds=0, index=None
        )
        try:
            with self.reconnecting(), self._holding("index", name) as lease:
                if lease is None:
                    return None
                self.progress(f"Syncing {name}", 0, None)
                result, has_changed = self._update(repository, lease)
                outcome["index"], outcome["error"] = result, failure_message(result)
                if not outcome["error"]:
                    outcome["status"] = "updated" if has_changed else "unchanged"
        except LeaseLost as error:
            self._losses[name] += 1
            if self._losses[name] < _MOST_LOSSES:
                return None
            outcome["error"] = str(error)
        except CodehopError as error:
            outcome["error"] = printable(str(error))
        except Exception as error:  # noqa: BLE001 - one repository must not stop the others
            _log.exception("Syncing %s failed", name)
            outcome["error"] = printable(f"{type(error).__name__}: {error}")
        self.progress(f"Syncing {name}", 1, 1)
        outcome["seconds"] = round(time.monotonic() - started, 2)
        del self._losses[name]
        self._note(outcome)
        return outcome

    def embed_unless_held(self, name: str, progress: Progress) -> Embedded | None:
        """None if no vectors are wanted, or another worker is making them."""
        if self.embed is None:
            return None
        with self.reconnecting(), self._holding("embed", name) as lease:
            return self.embed(name, progress) if lease else None

    def _note(self, outcome: RepositoryResult) -> None:
        """Leave the result in the database, where the metrics find it."""
        try:
            with self.reconnecting():
                self.connect().write(
                    "leases/note_result",
                    name=_lease_name("index", outcome["name"]),
                    project=outcome["name"],
                    succeeded=outcome["status"] != "failed",
                    seconds=outcome["seconds"],
                )
        except CodehopError as error:
            _log.info("The result of %s was not stored: %s", outcome["name"], error)

    def _update(self, repository: Repository, lease: Lease) -> tuple[IndexResult, bool]:
        """The result, and whether the project's graph or commit has changed."""
        name, remote, cache = repository.name, repository.remote, self.settings.cache
        options = IndexOptions(force=self.force, exclude=repository.exclude, lease=lease)
        if remote is None:
            return self._index(str(repository.folder), name, options)

        def fingerprint(commit: str) -> str:
            shape = (repository.exclude, self.settings.history_commits)
            return fingerprint_of(remote.shown, commit, shape)

        tip = find_tip(remote, repository.branch, cache)
        if stored := reaffirm(self.connect(), name, fingerprint(tip.commit), lease=lease):
            return unchanged_result(name, stored), False
        with checked_out(remote, tip, name, cache) as (folder, commit):
            return self._index(str(folder), name, replace(options, fingerprint=fingerprint(commit)))

    def _index(self, folder: str, name: str, options: IndexOptions) -> tuple[IndexResult, bool]:
        def report(stage: str, done: int, total: int | None) -> None:
            self.progress(f"Syncing {name}", done, None)

        before = self._version(name)
        result = index(folder, name, self.settings, self.connect, report, options)
        after = self._version(name)
        if before and after and after != before:
            drop_projections(self.connect(), name, before=after[0])
        return result, after != before

    def _version(self, name: str) -> tuple[int, str | None] | None:
        rows = self.connect().read("projects/version", project=name)
        return (rows[0]["generation"], rows[0]["commit"]) if rows else None

    def _embedded(self, outcome: RepositoryResult) -> RepositoryResult:
        result = outcome["index"]
        if result is None or self.embed is None:
            return outcome
        embed = self.embed
        try:
            with self.reconnecting(), self._holding("embed", outcome["name"]) as lease:
                if lease:
                    result = with_vectors(result, lambda name: embed(name, self.progress))
                return {**outcome, "index": result}
        except CodehopError as error:
            warning = f"The graph is ready, but it was not embedded: {error}"
            return {**outcome, "index": {**result, "warnings": [*result["warnings"], warning]}}

    def _holding(self, work: str, name: str) -> AbstractContextManager[Lease | None]:
        return holding(self.connect(), _lease_name(work, name), self.lease_seconds)


def _lease_name(work: str, project: str) -> str:
    return f"{work}:{project}"
