"""The first stage: rows from the files whose bytes have changed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec import Struct

from codehop_ingest.discover import Skipped
from codehop_ingest.discover.side_files import side_file_parts
from codehop_ingest.extract.files import Fault, StoredTexts, extract, read_manifests
from codehop_ingest.extract.pool import Standby
from codehop_ingest.facts import FileFacts
from codehop_ingest.inputs import Inputs
from codehop_ingest.languages import languages_of
from codehop_ingest.languages.template.vocabulary import SQL
from codehop_ingest.masking.files import stored_text
from codehop_ingest.masking.side_texts import stored_side_files, stored_side_text
from codehop_ingest.masking.urls import distinctive_secrets
from codehop_ingest.resolve import Heading
from codehop_ingest.tables import Rows, Tables, decode, encode, subject_of
from codehop_ingest.tasks.shard import LISTING, SIDE, SOURCE
from codehop_ingest.usage.text_files import text_rows
from codehop_queries.model.schema import TEMPLATE


class Note(Struct, array_like=True):
    """What is known of a source without its facts. One that gave none has no `heading`."""

    digest: str = ""
    """Empty if the next run is to read it again."""
    heading: Heading | None = None
    size: int = 0
    dialect: str = ""
    problems: tuple[str, ...] = ()
    secrets: int = 0
    skipped: str = ""


class Parsed(NamedTuple):
    note: Note
    rows: Rows


@dataclass
class Sources:
    """`changed` has the keys that have been written."""

    notes: dict[str, Note]
    changed: set[str] = field(default_factory=set)
    parsed: int = 0
    faults: list[Fault] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def notes_in(tables: Tables) -> dict[str, Note]:
    return {subject_of(task): decode(it, Note) for task, it in tables.rows("notes").items()}


def parsed(facts: FileFacts, source: bytes) -> Parsed:
    rows = {f"facts {facts.path}": encode(facts), f"text {facts.path}": stored_text(facts, source)}
    if secrets := distinctive_secrets(facts):
        rows["secrets"] = encode(secrets)
    own = len(source), facts.dialect, tuple(facts.problems), len(facts.secrets)
    return Parsed(Note("", Heading.of(facts), *own), rows)


def read_sources(
    tables: Tables,
    inputs: Inputs,
    progress: Callable[[int, int], None],
    standby: Standby | None,
    stored_texts: StoredTexts,
) -> Sources:
    found, before = inputs.found, notes_in(tables)
    digests = {it.path: f"{inputs.digests[it.path]} {it.generated}" for it in found.sources}
    notes = {path: note for path, note in before.items() if note.digest == digests.get(path)}
    due = replace(found, sources=[each for each in found.sources if each.path not in notes])
    manifests, unread = read_manifests(found)
    extraction = extract(
        replace(due, skipped=[*found.skipped, *unread]), parsed, progress, standby, stored_texts
    )
    failed = {fault.file for fault in extraction.faults}
    reasons = {each.file: each.reason for each in extraction.skipped}
    sources = Sources(notes, set(), extraction.parsed, extraction.faults)
    for path in sorted({*(each.path for each in due.sources), *extraction.files}):
        note, rows = extraction.files.pop(path, Parsed(Note(skipped=reasons.get(path, "")), {}))
        note.digest = "" if path in failed else digests[path]
        notes[path] = note
        sources.changed.update(tables.replace(f"{SOURCE} {path}", rows | {"notes": encode(note)}))
    for path in before.keys() - notes.keys():
        sources.changed.update(tables.replace(f"{SOURCE} {path}", {}))
    kept = {fault.file for fault in extraction.faults if fault.kept}
    own = [Skipped(path, note.skipped) for path, note in notes.items() if note.skipped]
    sources.skipped = sorted(it for it in {*found.skipped, *unread, *own} if it.file not in kept)
    sources.changed.update(write_listing(tables, notes.values(), manifests))
    sources.changed.update(_read_side_files(tables, inputs, notes))
    return sources


def write_listing(
    tables: Tables, notes: Collection[Note], manifests: Mapping[str, str]
) -> list[str]:
    """The manifests, and the lists of the files by their language."""
    headings = sorted(each.heading for each in notes if each.heading)
    scripts = sorted(each.heading.path for each in notes if each.heading and each.dialect == SQL)
    languages, lists = languages_of(each.path for each in headings), defaultdict(list)
    for each in headings:
        name = next((it.name for it in languages if it.reads(each.language)), TEMPLATE)
        lists[f"paths {name}"].append(each.path)
    rows = {key: encode(paths) for key, paths in lists.items()}
    rows[f"paths {SQL}"] = encode(scripts)
    rows["languages"] = encode([each.name for each in languages])
    rows |= {"headings": encode(headings), "manifests": encode(dict(sorted(manifests.items())))}
    return tables.replace(LISTING, rows)


def _read_side_files(tables: Tables, inputs: Inputs, notes: Mapping[str, Note]) -> list[str]:
    """Each text that is no source, and each source that was skipped or has syntax errors."""
    found, changed = inputs.found, []
    read = {path: note for path, note in notes.items() if note.heading}
    stored = stored_side_files(found, read)
    before = {subject_of(task): it for task, it in tables.rows("sides").items()}
    for file in found.listed:
        note = read.get(file.path)
        digest = inputs.side_digests.get(file.path) or inputs.digests.get(file.path)
        is_whole = note and note.heading and note.heading.language != TEMPLATE and not note.problems
        if digest is None or is_whole:
            continue
        dialect = note.dialect if note and not note.problems else ""
        own = encode((digest, dialect, file.path in stored))
        if before.pop(file.path, None) != own:
            rows = text_rows(file.path, side_file_parts(found, file, dialect)) | {"sides": own}
            if file.path in stored and (text := stored_side_text(found, file)):
                rows[f"text {file.path}"] = text
            changed += tables.replace(f"{SIDE} {file.path}", rows)
    return changed + [key for path in before for key in tables.replace(f"{SIDE} {path}", {})]
