"""The second step: each file's facts, from the cache or from a worker process."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

from codehop_ingest.decoding import as_utf8, decode
from codehop_ingest.discover import Discovery, Found, Skipped
from codehop_ingest.discover.reader import Reader
from codehop_ingest.extract.cache import FactCache, cache_key
from codehop_ingest.extract.pool import Standby, run_jobs
from codehop_ingest.extract.protocol import Job, Outcome, facts_in
from codehop_ingest.facts import FileFacts, Unreadable
from codehop_ingest.languages import language_of
from codehop_ingest.memory import check_memory

__all__ = ["SECONDS_PER_FILE", "Extraction", "extract"]

SECONDS_PER_FILE = 120


@dataclass(slots=True)
class Extraction:
    """Facts in the order of their paths. `parsed` counts the files that were not in the cache.

    `sources` holds each file's text as its front end saw it. `repeatable` is false if a file was
    skipped for a reason that another run may not meet.
    """

    files: list[FileFacts] = field(default_factory=list)
    sources: dict[str, bytes] = field(default_factory=dict)
    manifests: dict[str, str] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    parsed: int = 0
    repeatable: bool = True


def extract(
    found: Discovery,
    cache: FactCache | None,
    progress: Callable[[int, int], None],
    standby: Standby | None = None,
) -> Extraction:
    """Read the sources and manifests that were found. `progress` gets (done, total)."""
    extraction = Extraction()
    for manifest in found.manifests:
        _add_manifest(manifest, found.reader, extraction)

    cached = cache.load() if cache else {}
    keys: dict[str, bytes] = {}
    outcomes: dict[bytes, Outcome] = {}
    decoded: dict[str, FileFacts | Skipped] = {}
    jobs = []
    for source in found.sources:
        if (raw := _read(source, found.reader, extraction)) is not None:
            key = keys[source.path] = cache_key(source.path, hashlib.sha256(raw).hexdigest())
            _add_source(source.path, raw, extraction)
            if key in cached:
                outcomes[key] = cached[key]
            else:
                jobs.append(Job(source.path, raw, SECONDS_PER_FILE))

    def on_done(job: Job, outcome: Outcome) -> None:
        outcomes[keys[job.path]] = outcome
        decoded[job.path] = _decoded(job.path, outcome)  # while the workers are still busy
        progress(len(outcomes), len(keys))

    progress(len(outcomes), len(keys))
    run_jobs(jobs, on_done, standby=standby)
    extraction.parsed = len(jobs)
    if cache:
        cache.save(outcomes)
    for path, key in keys.items():
        extraction.repeatable &= outcomes[key].repeatable
        file = decoded.get(path) or _decoded(path, outcomes[key])
        if isinstance(file, Skipped):
            extraction.skipped.append(file)
        else:
            extraction.files.append(file)
    return extraction


def _read(file: Found, reader: Reader, extraction: Extraction) -> bytes | None:
    check_memory()
    try:
        return reader.read(file.location)
    except OSError as error:
        extraction.skipped.append(Skipped(file.path, f"unreadable: {error.strerror}"))
        return None


def _add_source(path: str, raw: bytes, extraction: Extraction) -> None:
    language = language_of(path)
    if language and (source := as_utf8(raw, language.declared_encoding)) is not None:
        extraction.sources[path] = source


def _add_manifest(manifest: Found, reader: Reader, extraction: Extraction) -> None:
    if (raw := _read(manifest, reader, extraction)) is None:
        return
    if (text := decode(raw)) is None:
        extraction.skipped.append(Skipped(manifest.path, "binary file"))
    else:
        extraction.manifests[manifest.path] = text


def _decoded(path: str, outcome: Outcome) -> FileFacts | Skipped:
    check_memory()
    try:
        return facts_in(outcome)
    except Unreadable as error:
        return Skipped(path, str(error))
