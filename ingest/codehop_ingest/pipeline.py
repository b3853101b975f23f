"""From a folder to its graph: find the files, extract their facts, then run the passes."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path

from codehop_ingest.amend.record import Totals, entries_of
from codehop_ingest.changes.history import history_of
from codehop_ingest.discover import Skipped
from codehop_ingest.discover.side_files import side_files
from codehop_ingest.extract import Fault, StoredTexts, extract
from codehop_ingest.extract.cache import FactCache
from codehop_ingest.graph.builder import Cut
from codehop_ingest.graph.counts import CallCounts, count_callers
from codehop_ingest.graph.folders import folders_of
from codehop_ingest.inputs import Inputs, Progress, find_inputs
from codehop_ingest.masking.files import stored_text
from codehop_ingest.masking.side_texts import stored_side_texts
from codehop_ingest.passes import run_passes
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.memory import return_freed
from codehop_queries.errors import RequestError
from codehop_queries.model.garbage_collection import collector_paused
from codehop_queries.model.rows import Graph

_REASONS_SHOWN = 3


@dataclass(slots=True)
class Ingested:
    """A folder's graph, and an account of how complete it is.

    `repeatable` says that its inputs' fingerprint stands for it: no file changed while it was being
    read, and nothing failed that might work another time.
    """

    graph: Graph
    calls: CallCounts
    commit: str | None
    dirty: bool
    skipped: list[Skipped]
    warnings: list[str]
    repeatable: bool
    parsed_files: int = 0
    problems: dict[str, list[str]] = field(default_factory=dict)
    faults: Sequence[Fault] = ()
    cuts: Sequence[Cut] = ()
    masked_secrets: int = 0
    callers: Mapping[str, int] = field(default_factory=dict)
    record: Iterable[tuple[str, bytes]] = ()
    """What an incremental update will need, as entries which are made lazily."""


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
    path: str | os.PathLike[str], *, cache_folder: Path | None = None, history_commits: int = 0
) -> Ingested:
    """Build the graph of a folder. One with no readable source is a RequestError."""
    return build(find_inputs(path, history_commits=history_commits), cache_folder=cache_folder)


def build(
    inputs: Inputs,
    *,
    cache_folder: Path | None = None,
    progress: Progress = lambda stage, done, total: None,
    on_rows: Callable[[Graph], None] = lambda rows: None,
    stored_texts: StoredTexts = lambda paths: {},
    on_faults: Callable[[Sequence[Fault]], None] = lambda faults: None,
) -> Ingested:
    """`ingest`, for files that have already been found. `on_rows` gets most rows early.

    `progress` gets a stage, how much of it is done, and its total, or None while unknown.
    `stored_texts` are used for files that fail. `on_faults` hears of those, and may raise.
    """
    root, found, history_commits = inputs.root, inputs.found, inputs.history_commits
    if not found.sources:
        raise NoSource(root, found.skipped)
    cache = FactCache(cache_folder, root) if cache_folder else None

    with collector_paused():
        facts = extract(found, cache, partial(progress, "Parsing"), stored_texts=stored_texts)
        on_faults(facts.faults)
        kept = {fault.file for fault in facts.faults if fault.kept}
        skipped = sorted(each for each in {*found.skipped, *facts.skipped} if each.file not in kept)
        if not facts.files:
            raise NoSource(root, skipped)

        return_freed()
        passes = ["Resolving"]

        def begin(name: str) -> None:
            progress(passes[-1], 1, 1)
            passes.append(name)
            progress(name, 0, None)

        progress("Resolving", 0, None)
        builder = run_passes(
            facts.files, facts.manifests, side_files(found, facts.files), on_rows, begin
        )
        graph = builder.graph()
        builder.edges.clear()  # The record keeps the rest of `builder` alive.
        secrets = sum(len(file.secrets) for file in facts.files)
        totals = Totals(builder.calls, count_callers(graph), secrets)
        graph.sources = {f.path: stored_text(f, facts.sources[f.path]) for f in facts.files}
        graph.sources |= stored_side_texts(found, graph.sources.keys())
        folders = folders_of(graph)
        on_rows(folders)
        graph.nodes += folders.nodes
        graph.edges += folders.edges
        progress(passes[-1], 1, 1)

        history_warnings: list[str] = []
        if found.tree and found.commit and history_commits:
            progress("Reading history", 0, None)
            history, history_warnings = history_of(
                {file.path for file in facts.files},
                facts,
                found.tree,
                found.commit,
                commits=history_commits,
                cache_folder=cache_folder,
                progress=partial(progress, "Reading history"),
            )
            graph.nodes += history.nodes
            graph.edges += [edge for edge in history.edges if edge.target in builder.nodes]
            progress("Reading history", 1, 1)

    return Ingested(
        graph=graph,
        calls=totals.calls,
        commit=found.commit,
        dirty=found.dirty,
        parsed_files=facts.parsed,
        skipped=skipped,
        problems={
            file.path: list(file.problems)
            for file in facts.files
            if file.problems and file.path not in kept
        },
        warnings=found.warnings + (cache.warnings if cache else []) + history_warnings,
        repeatable=found.reader.steady and not facts.faults and not history_warnings,
        faults=facts.faults,
        cuts=sorted(builder.cuts),
        masked_secrets=secrets,
        callers=totals.callers,
        record=chain(
            entries_of(builder, facts.files, totals),
            ((f"text {path}", text) for path, text in facts.sources.items()),
        ),
    )


def emptied(inputs: Inputs, refusal: NoSource) -> Ingested:
    """The graph of a folder with no source, for a caller who wants it all the same."""
    found = inputs.found
    return Ingested(
        graph=Graph([], []),
        calls=CallCounts(0, 0, 0),
        commit=found.commit,
        dirty=found.dirty,
        skipped=refusal.skipped,
        warnings=found.warnings,
        repeatable=not found.sources,
    )
