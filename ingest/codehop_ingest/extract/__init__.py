"""The second step of indexing: parses each source file into facts, with a cache and workers."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from codehop_ingest.discover import Discovery, FoundFile, Skipped
from codehop_ingest.discover.generated import mark_in_text
from codehop_ingest.discover.listing import UNREADABLE
from codehop_ingest.discover.reader import Reader
from codehop_ingest.extract.cache import FactCache, cache_key
from codehop_ingest.extract.pool import Standby, run_jobs
from codehop_ingest.extract.protocol import Job, Outcome, facts_in
from codehop_ingest.facts import NOT_SOURCE, FileFacts, Unreadable
from codehop_ingest.languages import is_manifest, source_of
from codehop_ingest.languages.paths import folders_above
from codehop_ingest.system.decoding import decode
from codehop_ingest.system.memory import check_memory

SECONDS_PER_FILE = 120

StoredTexts = Callable[[list[str]], Mapping[str, bytes]]
"""Gives the texts that the graph holds for some paths. One that ends in `/` is a whole folder."""


@dataclass(frozen=True, slots=True, order=True)
class Fault:
    """A file that could not be read or parsed this time, though another run may succeed.

    `kept` says that the version in the graph is used instead. `is_loss` says that publishing
    would take something out of the graph.
    """

    file: str
    reason: str
    kept: bool = False
    is_loss: bool = False


@dataclass(slots=True)
class Extraction:
    """Facts in the order of their paths. `parsed` counts the files that were not in the cache.

    `sources` holds each file's text as its front end saw it, secrets included. What may be
    stored of it is `masking.files.stored_text`.
    """

    files: list[FileFacts] = field(default_factory=list)
    sources: dict[str, bytes] = field(default_factory=dict)
    manifests: dict[str, str] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    parsed: int = 0


def extract(
    found: Discovery,
    cache: FactCache | None,
    progress: Callable[[int, int], None],
    standby: Standby | None = None,
    stored_texts: StoredTexts = lambda paths: {},
) -> Extraction:
    """Read the sources and manifests that were found. `progress` gets (done, total).

    Where a file cannot be read or its parser fails, the text from `stored_texts` is used.
    """
    extraction = Extraction()
    for path, raw in _read(found.manifests, found.reader, extraction.skipped):
        if (text := decode(raw)) is None:
            extraction.skipped.append(Skipped(path, "binary file"))
        else:
            extraction.manifests[path] = text

    parser = _Parser(cache.load() if cache else {}, extraction, progress, standby)
    files = parser.parse(_read(found.sources, found.reader, extraction.skipped))
    refused = {
        each.file: each.reason
        for each in (*found.skipped, *extraction.skipped)
        if each.reason.startswith(UNREADABLE)
    }
    faults = {path: Fault(path, reason) for path, reason in parser.failures.items()}
    reasons = refused | parser.failures
    stored = stored_texts(sorted(reasons)) if reasons else {}
    for path, earlier in parser.parse(stored.items()).items():
        places = (path, *(f"{folder}/" for folder in folders_above(path)))
        reason = next(reasons[place] for place in places if place in reasons)
        if isinstance(earlier, Skipped):
            faults[path] = Fault(path, reason, is_loss=True)
        else:
            faults[path] = Fault(path, reason, kept=True)
            note = f"an earlier version stands in for this file ({reason})"
            files[path] = msgspec.structs.replace(earlier, problems=(*earlier.problems, note))
    # The graph keeps no manifest, and imports are resolved by them.
    for path in filter(is_manifest, refused):
        faults.setdefault(path, Fault(path, refused[path], is_loss=True))

    if cache:
        cache.save(parser.outcomes)
    extraction.faults = sorted(faults.values())
    marks = {file.path: file.generated for file in found.sources}
    for path, file in sorted(files.items()):
        if isinstance(file, Skipped) and file.reason == NOT_SOURCE:
            extraction.sources.pop(path, None)
        elif isinstance(file, Skipped):
            extraction.skipped.append(file)
        else:
            file.generated = _mark(file, marks.get(path), extraction.sources[path])
            extraction.files.append(file)
    return extraction


def _mark(facts: FileFacts, by_place: str | None, source: bytes) -> str:
    if by_place is None:
        return facts.generated or mark_in_text(facts.path, source)
    return facts.generated or by_place


class _Parser:
    """Turns texts into facts, by the cache where it can."""

    def __init__(
        self,
        cached: Mapping[bytes, Outcome],
        extraction: Extraction,
        progress: Callable[[int, int], None],
        standby: Standby | None,
    ) -> None:
        self.outcomes: dict[bytes, Outcome] = {}
        self.failures: dict[str, str] = {}
        """Why, for each file whose worker crashed, was killed or met a fault in codehop."""
        self._cached, self._extraction = cached, extraction
        self._progress, self._standby = progress, standby

    def parse(self, contents: Iterable[tuple[str, bytes]]) -> dict[str, FileFacts | Skipped]:
        keys: dict[str, bytes] = {}
        files: dict[str, FileFacts | Skipped] = {}
        jobs = []
        for path, raw in contents:
            key = keys[path] = cache_key(path, hashlib.sha256(raw).hexdigest())
            with suppress(Unreadable):  # The job gives the reason.
                self._extraction.sources[path] = source_of(path, raw)
            if key in self._cached:
                self.outcomes[key] = self._cached[key]
            elif key not in self.outcomes:
                jobs.append(Job(path, raw, SECONDS_PER_FILE))
        done_before = len(keys) - len(jobs)

        def on_done(job: Job, outcome: Outcome) -> None:
            self.outcomes[keys[job.path]] = outcome
            if outcome.reason and not outcome.repeatable:
                self.failures.setdefault(job.path, outcome.reason)
            files[job.path] = _decoded(job.path, outcome)  # while the workers are still busy
            self._progress(done_before + len(files), len(keys))

        if keys:
            self._progress(done_before, len(keys))
        run_jobs(jobs, on_done, standby=self._standby)
        self._extraction.parsed += len(jobs)
        return {
            path: files.get(path) or _decoded(path, self.outcomes[key])
            for path, key in keys.items()
        }


def _read(
    files: Iterable[FoundFile], reader: Reader, skipped: list[Skipped]
) -> Iterator[tuple[str, bytes]]:
    """Each file's path and bytes. One that cannot be read is added to `skipped`."""
    for file in files:
        check_memory()
        try:
            yield file.path, reader.read(file.location)
        except OSError as error:
            skipped.append(Skipped(file.path, f"{UNREADABLE}{error.strerror}"))


def _decoded(path: str, outcome: Outcome) -> FileFacts | Skipped:
    check_memory()
    try:
        return facts_in(outcome)
    except Unreadable as error:
        return Skipped(path, str(error))
