"""Which symbols a change to a file edited, found by parsing the file as it was before and after."""

from collections.abc import Callable, Collection, Iterator

import msgspec

from codehop_ingest.changes.history.cache import HistoryCache
from codehop_ingest.changes.history.digests import Digests, digests_of
from codehop_ingest.changes.history.objects import BlobChange, Objects
from codehop_ingest.discover import most_bytes
from codehop_ingest.extract.files import SECONDS_PER_FILE
from codehop_ingest.extract.pool import run_jobs
from codehop_ingest.extract.protocol import Job, Outcome
from codehop_ingest.facts import FileFacts
from codehop_ingest.system.decoding import as_utf8
from codehop_ingest.system.git import GitError

_PROGRAM = (
    "from codehop_ingest.extract.worker import serve; "
    "from codehop_ingest.changes.history.digests import parse_digests; serve(parse_digests)"
)
_BYTES_AT_ONCE = 64_000_000

Today = Callable[[str, bytes | None], tuple[FileFacts, bytes] | None]
"""Gives a file's facts and source, if it has that source now."""
_Version = tuple[str, str]
"""A path and a blob."""


def edited_symbols(
    changes: Collection[BlobChange],
    objects: Objects,
    cache: HistoryCache,
    today: Today,
    progress: Callable[[int, int], None],
) -> dict[BlobChange, list[str]]:
    """For each change, what follows the path in the ids of the symbols added, edited or removed."""

    def compare(new: list[BlobChange]) -> dict[BlobChange, list[str]]:
        versions = {version for change in new for version in _sides(change) if version[1]}
        digests = _digests(versions, objects, today, progress)
        return {
            change: _differing(*(digests[side] if side[1] else {} for side in _sides(change)))
            for change in new
            if all(side in digests for side in _sides(change) if side[1])
        }

    edits = sorted(change for change in changes if change.old_blob != change.new_blob)
    found = cache.many("edits", edits, list[str], compare)
    return {change: found.get(change, []) for change in changes}


def _digests(
    versions: set[_Version],
    objects: Objects,
    today: Today,
    progress: Callable[[int, int], None],
) -> dict[_Version, Digests | None]:
    """A version that cannot be read has None, and one whose parser crashed is absent."""
    blobs = {blob for _, blob in versions}
    sizes = objects.sizes(blobs)
    if len(sizes) < len(blobs):
        raise GitError("git lacks some old versions of the files")
    too_large = (each for each in versions if sizes[each[1]] > most_bytes(each[0]))
    found: dict[_Version, Digests | None] = dict.fromkeys(too_large)
    jobs: dict[Job, _Version] = {}

    def add(job: Job, outcome: Outcome) -> None:
        if outcome.reason is None:
            found[jobs[job]] = msgspec.msgpack.decode(outcome.facts, type=Digests)
        elif outcome.repeatable:
            found[jobs[job]] = None
        progress(len(found), len(versions))

    for batch in _batches(sorted(versions - found.keys()), sizes):
        jobs.clear()
        contents = objects.contents({blob for _, blob in batch})
        for path, blob in batch:
            if facts := today(path, as_utf8(contents[blob])):
                found[path, blob] = digests_of(*facts)
            else:
                jobs[Job(path, contents[blob], SECONDS_PER_FILE)] = (path, blob)
        run_jobs(list(jobs), add, _PROGRAM)
    return found


def _sides(change: BlobChange) -> tuple[_Version, _Version]:
    return (change.old_path, change.old_blob), (change.new_path, change.new_blob)


def _differing(old: Digests | None, new: Digests | None) -> list[str]:
    if old is None or new is None:
        return []
    return sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))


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
