"""Which symbols a change to a file edited, found by parsing the file as it was before and after."""

from collections.abc import Callable, Collection, Iterator

import msgspec

from codehop_ingest.changes.differ import touched
from codehop_ingest.changes.history.cache import HistoryCache
from codehop_ingest.changes.history.digests import Digests, digests_of, source_of
from codehop_ingest.changes.history.objects import BlobChange, Objects
from codehop_ingest.discover import MAX_FILE_BYTES
from codehop_ingest.extract import SECONDS_PER_FILE, Extraction
from codehop_ingest.extract.pool import run_jobs
from codehop_ingest.extract.protocol import Job, Outcome
from codehop_ingest.system.git import GitError

_PROGRAM = (
    "from codehop_ingest.extract.worker import serve; "
    "from codehop_ingest.changes.history.digests import parse_digests; serve(parse_digests)"
)
_BYTES_AT_ONCE = 64_000_000

_Version = tuple[str, str]
"""A path and a blob."""


def edited_symbols(
    changes: Collection[BlobChange],
    objects: Objects,
    cache: HistoryCache,
    today: Extraction,
    progress: Callable[[int, int], None],
) -> dict[BlobChange, list[str]]:
    """For each change, what follows the path in the ids of the symbols added, edited or removed."""

    def compare(new: list[BlobChange]) -> dict[BlobChange, list[str]]:
        versions = {version for change in new for version in _sides(change) if version[1]}
        digests = _Parser(objects, today, progress).of(versions)
        return {
            change: _differing(*(digests[side] if side[1] else {} for side in _sides(change)))
            for change in new
            if all(side in digests for side in _sides(change) if side[1])
        }

    edits = sorted(change for change in changes if change.old_blob != change.new_blob)
    found = cache.many("edits", edits, list[str], compare)
    return {change: found.get(change, []) for change in changes}


class _Parser:
    """Parses versions. One that cannot be read is None, and one whose parser crashed is absent."""

    def __init__(
        self, objects: Objects, today: Extraction, progress: Callable[[int, int], None]
    ) -> None:
        self._objects, self._progress = objects, progress
        self._sources = today.sources
        self._facts = {file.path: file for file in today.files}
        self._found: dict[_Version, Digests | None] = {}
        self._total = 0

    def of(self, versions: set[_Version]) -> dict[_Version, Digests | None]:
        blobs = {blob for _, blob in versions}
        sizes = self._objects.sizes(blobs)
        if len(sizes) < len(blobs):
            raise GitError("git lacks some old versions of the files")
        self._total = len(versions)
        self._found = {each: None for each in versions if sizes[each[1]] > MAX_FILE_BYTES}
        for batch in _batches(sorted(versions - self._found.keys()), sizes):
            self._read(batch)
        return self._found

    def _read(self, versions: list[_Version]) -> None:
        contents = self._objects.contents({blob for _, blob in versions})
        jobs: dict[Job, _Version] = {}
        for path, blob in versions:
            raw = contents[blob]
            if path in self._facts and self._sources.get(path) == source_of(raw):
                self._found[path, blob] = digests_of(self._facts[path], self._sources[path])
            else:
                jobs[Job(path, raw, SECONDS_PER_FILE)] = (path, blob)
        run_jobs(list(jobs), lambda job, outcome: self._add(jobs[job], outcome), _PROGRAM)

    def _add(self, version: _Version, outcome: Outcome) -> None:
        if outcome.reason is None:
            self._found[version] = msgspec.msgpack.decode(outcome.facts, type=Digests)
        elif outcome.repeatable:
            self._found[version] = None
        self._progress(len(self._found), self._total)


def _sides(change: BlobChange) -> tuple[_Version, _Version]:
    return (change.old_path, change.old_blob), (change.new_path, change.new_blob)


def _differing(old: Digests | None, new: Digests | None) -> list[str]:
    if old is None or new is None:
        return []
    return touched(old, new)


def _batches(versions: list[_Version], sizes: dict[str, int]) -> Iterator[list[_Version]]:
    batch, total = [], 0
    for version in versions:
        batch.append(version)
        total += sizes[version[1]]
        if total >= _BYTES_AT_ONCE:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
