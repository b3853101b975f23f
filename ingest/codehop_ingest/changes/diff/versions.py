"""Reads the old and new versions of files, in worker processes unless all are small."""

from collections.abc import Container, Iterable, Mapping

import msgspec

from codehop_ingest.changes.diff.checkout import Edit
from codehop_ingest.changes.texts import Request, Versions
from codehop_ingest.extract.files import SECONDS_PER_FILE
from codehop_ingest.extract.pool import run_jobs
from codehop_ingest.extract.protocol import Job, Outcome
from codehop_ingest.facts import Unreadable
from codehop_ingest.languages import language_of
from codehop_ingest.system.deep import run_deep

_PROGRAM = (
    "from codehop_ingest.changes.splitting import versions_of; "
    "from codehop_ingest.extract.worker import serve; serve(versions_of)"
)
_LONGEST_IN_PROCESS = 4000
"""A smaller text cannot need much time or memory, so it is not worth starting a worker."""


class FileVersions:
    """The two sides of some edits, read within the limits that an index has.

    `in_graph` has the edits of which the graph holds one side.
    """

    def __init__(
        self,
        edits: Iterable[Edit],
        manifests: Mapping[str, str] = {},
        in_graph: Container[Edit] = (),
    ) -> None:
        def job(edit: Edit) -> Job:
            old, new = _source(edit.old_path, edit.old), _source(edit.new_path, edit.new)
            request = Request(edit.old_path, old, new, dict(manifests), edit in in_graph)
            return Job(edit.new_path, msgspec.msgpack.encode(request), 2 * SECONDS_PER_FILE)

        jobs = {job(each): each for each in edits}
        self._outcomes: dict[Edit, Outcome] = {}
        texts = (text or "" for each in jobs.values() for text in (each.old, each.new))
        if any(len(text) > _LONGEST_IN_PROCESS for text in texts):
            run_jobs(list(jobs), lambda j, done: self._outcomes.update({jobs[j]: done}), _PROGRAM)
        elif jobs:
            # Slow to import, and this process has the graph to load meanwhile.
            from codehop_ingest.changes.splitting import versions_of
            from codehop_ingest.extract.worker import attempt

            self._outcomes = run_deep(lambda: {jobs[j]: attempt(versions_of, j) for j in jobs})

    def of(self, edit: Edit) -> Versions:
        """What an index would skip is Unreadable."""
        outcome = self._outcomes[edit]
        if outcome.reason is not None:
            raise Unreadable(outcome.reason)
        return msgspec.msgpack.decode(outcome.facts, type=Versions)


def _source(path: str, text: str | None) -> bytes | None:
    return text.encode(errors="replace") if text is not None and language_of(path) else None
