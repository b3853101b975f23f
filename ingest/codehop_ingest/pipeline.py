"""From a folder to its graph: find the files, parse those that have changed, then run the tasks."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from codehop_ingest.discover import Skipped
from codehop_ingest.extract.files import Fault, StoredTexts
from codehop_ingest.extract.pool import Standby
from codehop_ingest.extract.protocol import decoded_facts
from codehop_ingest.facts import FileFacts
from codehop_ingest.inputs import Inputs, Progress, find_inputs, fingerprint_of
from codehop_ingest.system.decoding import printable
from codehop_ingest.tables import Tables, encode
from codehop_ingest.tasks.build import Build
from codehop_ingest.tasks.shard import HISTORY
from codehop_ingest.tasks.sources import Note, read_sources
from codehop_ingest.tasks.store import Damaged, Store
from codehop_queries.errors import RequestError
from codehop_queries.model.garbage_collection import collector_paused
from codehop_queries.model.rows import Graph

Result = TypeVar("Result")

_REASONS_SHOWN = 3


@dataclass(frozen=True)
class Options:
    """`progress` gets a stage, how much of it is done, and its total, or None while unknown.

    `stored_texts` are used for files that fail. `on_faults` hears of those, and may raise,
    as may `on_all`, before every file is resolved.
    With `may_be_empty`, a folder with no source gives a graph. `workers` resolve, if all files
    are to be. `fingerprint` is what the graph will be published with.
    """

    cache_folder: Path | None = None
    progress: Progress = lambda stage, done, total: None
    stored_texts: StoredTexts = lambda paths: {}
    on_faults: Callable[[Sequence[Fault]], None] = lambda faults: None
    on_all: Callable[[], None] = lambda: None
    may_be_empty: Callable[[], bool] = lambda: False
    standby: Standby | None = None
    rebuild: bool = False
    workers: int | None = None
    fingerprint: str | None = None


@dataclass(slots=True)
class Ingested:
    """A folder's graph, and an account of how complete it is.

    `fingerprint` is None if a file changed while it was being read, or something failed that
    might work another time. `earlier` are those of the graph which `build.change` starts from.
    `save` writes the cache now, and not after the use. Any trouble is added to `warnings`.
    """

    build: Build
    commit: str | None
    dirty: bool
    skipped: list[Skipped]
    warnings: list[str]
    fingerprint: str | None
    earlier: Sequence[str]
    parsed_files: int
    problems: dict[str, list[str]]
    faults: Sequence[Fault]
    masked_secrets: int
    save: Callable[[], None]

    @property
    def graph(self) -> Graph:
        return self.build.graph


class NoSource(RequestError):
    """The folder holds no source that can be read. `skipped` is what it holds instead."""

    def __init__(self, root: Path, skipped: list[Skipped]) -> None:
        self.skipped = skipped
        message = f"{printable(str(root))} holds no source file that codehop can read."
        examples = {entry.reason: entry.file for entry in reversed(skipped)}
        for reason, count in Counter(entry.reason for entry in skipped).most_common(_REASONS_SHOWN):
            others = f" and {count - 1} more" if count > 1 else ""
            message += f" Left out: {examples[reason]}{others} ({reason})."
        super().__init__(
            f"{message} Nothing was changed; check the path and its ignore files. "
            "To empty a project on purpose, use --force."
        )


def ingest(
    path: str | os.PathLike[str],
    *,
    cache_folder: Path | None = None,
    history_commits: int = 0,
    workers: int | None = None,
) -> Ingested:
    """Build the whole graph of a folder. One with no readable source is a RequestError."""
    inputs = find_inputs(path, history_commits=history_commits)
    return update(inputs, Options(cache_folder, workers=workers), _with_graph)


def update(inputs: Inputs, options: Options, use: Callable[[Ingested], Result]) -> Result:
    """Bring the cache up to date with some files, and `use` the result while that is open."""
    with (
        collector_paused(),
        closing(Store(options.cache_folder, inputs.root, fingerprint_of())) as store,
    ):
        if options.rebuild:
            store.clear()
            store.why_empty = "that was asked for"
        try:
            return _used(_ingested(inputs, options, store), use)
        except Damaged:
            store.discard()
            return _used(_ingested(inputs, options, store), use)


def _used(ingested: Ingested, use: Callable[[Ingested], Result]) -> Result:
    result = use(ingested)
    ingested.save()
    return result


def _with_graph(ingested: Ingested) -> Ingested:
    ingested.build.graph  # noqa: B018 - it is assembled while the cache is open
    return ingested


def _ingested(inputs: Inputs, options: Options, store: Store) -> Ingested:
    found, tables, progress = inputs.found, Tables(store.rows), options.progress
    earlier, why_all = store.published, store.why_empty if store.is_empty else ""
    parsing = partial(progress, "Parsing")
    sources = read_sources(tables, inputs, parsing, options.standby, options.stored_texts)
    options.on_faults(sources.faults)
    notes = {path: note for path, note in sorted(sources.notes.items()) if note.heading}
    if not notes and not options.may_be_empty():
        raise NoSource(inputs.root, sources.skipped)
    warnings = _read_history(tables, inputs, notes, options, sources.changed)
    build = Build(
        tables, notes, sources.changed, why_all, progress, options.workers, options.on_all
    )
    is_repeatable = found.reader.steady and not sources.faults and not warnings
    fingerprint = (options.fingerprint or inputs.fingerprint()) if is_repeatable else None
    if build.why_all:
        store.clear()
    warnings = found.warnings + store.warnings + warnings

    @cache
    def save() -> None:
        if found.reader.steady:  # Otherwise rows may stand under the digest of other bytes.
            published = [fingerprint, inputs.fingerprint()] if fingerprint else []
            store.save(build.tables.written, published)
            warnings.extend(each for each in store.warnings if each not in warnings)

    kept = {fault.file for fault in sources.faults if fault.kept}
    return Ingested(
        build=build,
        commit=found.commit,
        dirty=found.dirty,
        skipped=sources.skipped,
        warnings=warnings,
        fingerprint=fingerprint,
        earlier=earlier,
        parsed_files=sources.parsed,
        problems={k: list(it.problems) for k, it in notes.items() if it.problems and k not in kept},
        faults=sources.faults,
        masked_secrets=sum(note.secrets for note in notes.values()),
        save=save,
    )


def _read_history(
    tables: Tables, inputs: Inputs, notes: dict[str, Note], options: Options, changed: set[str]
) -> list[str]:
    """Write the commits, unless they and the list of files are as they were. Returns warnings."""
    found = inputs.found
    if tables.value("revision", str) == inputs.revision and "headings" not in changed:
        return []
    history, warnings = Graph([], []), list[str]()
    if notes and found.tree and found.commit and inputs.history_commits:
        from codehop_ingest.changes.history import history_of

        def today(path: str, source: bytes | None) -> tuple[FileFacts, bytes] | None:
            """The text of a file with secrets is masked, so that is parsed again."""
            for task, facts in tables.rows(f"facts {path}").items():
                if source and tables.rows(f"text {path}")[task] == source:
                    return decoded_facts(facts), source
            return None

        options.progress("Reading history", 0, None)
        history, warnings = history_of(
            notes,
            today,
            found.tree,
            found.commit,
            commits=inputs.history_commits,
            cache_folder=options.cache_folder,
            progress=partial(options.progress, "Reading history"),
        )
        options.progress("Reading history", 1, 1)
    touched = [(edge.source, edge.target) for edge in history.edges]
    rows = {"commits": encode((history.nodes, touched))}
    changed.update(
        tables.replace(HISTORY, rows | ({} if warnings else {"revision": encode(inputs.revision)}))
    )
    return warnings
