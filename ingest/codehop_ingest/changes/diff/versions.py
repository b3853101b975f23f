"""Reads the old and new versions of files, in worker processes unless all are small."""

from collections.abc import Iterable, Mapping

import msgspec

from codehop_ingest.changes.diff.texts import FileVersion
from codehop_ingest.extract import SECONDS_PER_FILE
from codehop_ingest.extract.pool import run_jobs
from codehop_ingest.extract.protocol import Job, Outcome
from codehop_ingest.facts import Unreadable
from codehop_ingest.languages import language_of
from codehop_ingest.system.deep import run_deep

_PROGRAM = (
    "from codehop_ingest.changes.diff.splitting import version_of; "
    "from codehop_ingest.extract.worker import serve; serve(version_of)"
)
_LONGEST_IN_PROCESS = 4000
"""A smaller text cannot need much time or memory, so it is not worth starting a worker."""


class FileVersions:
    """Some texts, each with its path, read within the limits that an index has."""

    def __init__(
        self, texts: Iterable[tuple[str, str | None]], manifests: Mapping[str, str] = {}
    ) -> None:
        def job(path: str, text: str) -> Job:
            request = text.encode(errors="replace"), dict(manifests)
            return Job(path, msgspec.msgpack.encode(request), SECONDS_PER_FILE)

        jobs = {job(p, text): (p, text) for p, text in texts if text is not None and language_of(p)}
        self._outcomes: dict[tuple[str, str], Outcome] = {}
        if any(len(text) > _LONGEST_IN_PROCESS for _, text in jobs.values()):
            run_jobs(list(jobs), lambda j, done: self._outcomes.update({jobs[j]: done}), _PROGRAM)
        elif jobs:
            # Slow to import, and this process has the graph to load meanwhile.
            from codehop_ingest.changes.diff.splitting import version_of
            from codehop_ingest.extract.worker import attempt

            self._outcomes = run_deep(lambda: {jobs[j]: attempt(version_of, j) for j in jobs})

    def of(self, path: str, text: str | None) -> FileVersion | None:
        """None where there is no source file. What an index would skip is Unreadable."""
        if text is None or (outcome := self._outcomes.get((path, text))) is None:
            return None
        if outcome.reason is not None:
            raise Unreadable(outcome.reason)
        return msgspec.msgpack.decode(outcome.facts, type=FileVersion)
