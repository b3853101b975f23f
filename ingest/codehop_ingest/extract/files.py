"""Has the files that were found parsed, and says which were skipped or failed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from codehop_ingest.discover import Discovery, FoundFile, Skipped
from codehop_ingest.discover.generated import mark_in_text
from codehop_ingest.discover.listing import UNREADABLE
from codehop_ingest.discover.reader import Reader
from codehop_ingest.extract.pool import Standby, run_jobs
from codehop_ingest.extract.protocol import FACT_LEVELS, Job, Outcome, facts_in
from codehop_ingest.facts import NOT_SOURCE, FileFacts, Unreadable
from codehop_ingest.languages import is_manifest, source_of
from codehop_ingest.languages.paths import folders_above
from codehop_ingest.system.decoding import decode
from codehop_ingest.system.deep import recursion_limit
from codehop_ingest.system.memory import check_memory

Kept = TypeVar("Kept")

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
class Extraction(Generic[Kept]):
    """What is kept of each file's facts, by its path."""

    files: dict[str, Kept] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    parsed: int = 0


def read_manifests(found: Discovery) -> tuple[dict[str, str], list[Skipped]]:
    texts, skipped = {}, list[Skipped]()
    for path, raw in _read(found.manifests, found.reader, skipped):
        if (text := decode(raw)) is None:
            skipped.append(Skipped(path, "binary file"))
        else:
            texts[path] = text
    return texts, skipped


def extract(
    found: Discovery,
    keep: Callable[[FileFacts, bytes], Kept],
    progress: Callable[[int, int], None],
    standby: Standby | None = None,
    stored_texts: StoredTexts = lambda paths: {},
) -> Extraction[Kept]:
    """Parse the sources that were found. `progress` gets (done, total).

    `keep` gets each file's facts, and its text as the front end saw it, secrets included. Where a
    file cannot be read or its parser fails, the text from `stored_texts` is used.
    """
    extraction = Extraction[Kept]()
    marks = {file.path: file.generated for file in found.sources}
    skipped: dict[str, str] = {}
    failures: dict[str, str] = {}
    """Why, for each file whose worker crashed, was killed or met a fault in codehop."""

    def parse(contents: Iterable[tuple[str, bytes]], notes: Mapping[str, str]) -> None:
        jobs = [Job(path, raw, SECONDS_PER_FILE) for path, raw in contents]
        total = extraction.parsed + len(jobs)

        def on_done(job: Job, outcome: Outcome) -> None:  # while the workers are still busy
            check_memory()
            if outcome.reason and not outcome.repeatable:
                failures.setdefault(job.path, outcome.reason)
            try:
                facts, source = facts_in(outcome), source_of(job.path, job.raw)
            except Unreadable as error:
                skipped.setdefault(job.path, str(error))
            else:
                facts.generated = _mark(facts, marks.get(job.path), source)
                facts.problems += filter(None, [notes.get(job.path)])
                with recursion_limit(FACT_LEVELS):
                    extraction.files[job.path] = keep(facts, source)
            extraction.parsed += 1
            progress(extraction.parsed, total)

        if jobs:
            progress(extraction.parsed, total)
        run_jobs(jobs, on_done, standby=standby)

    parse(_read(found.sources, found.reader, extraction.skipped), {})
    refused = {
        each.file: each.reason
        for each in (*found.skipped, *extraction.skipped)
        if each.reason.startswith(UNREADABLE)
    }
    faults = {path: Fault(path, reason) for path, reason in failures.items()}
    reasons = refused | failures
    stored = stored_texts(sorted(reasons)) if reasons else {}
    causes = {path: _cause(path, reasons) for path in stored}
    notes = {
        path: f"an earlier version stands in for this file ({it})" for path, it in causes.items()
    }
    parse(stored.items(), notes)
    for path, cause in causes.items():
        is_kept = path in extraction.files
        faults[path] = Fault(path, cause, kept=is_kept, is_loss=not is_kept)
    # The graph keeps no manifest, and imports are resolved by them.
    for path in filter(is_manifest, refused):
        faults.setdefault(path, Fault(path, refused[path], is_loss=True))
    extraction.faults = sorted(faults.values())
    extraction.skipped += (
        Skipped(*each) for each in sorted(skipped.items()) if each[1] != NOT_SOURCE
    )
    return extraction


def _cause(path: str, reasons: Mapping[str, str]) -> str:
    places = (path, *(f"{folder}/" for folder in folders_above(path)))
    return next(reasons[place] for place in places if place in reasons)


def _mark(facts: FileFacts, by_place: str | None, source: bytes) -> str:
    if by_place is None:
        return facts.generated or mark_in_text(facts.path, source)
    return facts.generated or by_place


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
