"""One run of the tasks over some tables, and what it has made."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import cached_property

from codehop_ingest.extract.pool import usable_cores
from codehop_ingest.facts import FileFacts
from codehop_ingest.graph.builder import Cut
from codehop_ingest.graph.counts import CallCounts
from codehop_ingest.system.deep import run_deep
from codehop_ingest.system.memory import cap_bytes
from codehop_ingest.tables import Tables, decode, encode
from codehop_ingest.tasks.assembly import change_of, graph_of
from codehop_ingest.tasks.schedule import Progress, Schedule, TooMany
from codehop_ingest.tasks.shard import FLOWS, JOINING, LINKING, LISTING, SOURCE
from codehop_ingest.tasks.sources import Note, notes_in, parsed, write_listing
from codehop_ingest.tasks.workers import Workers
from codehop_queries.model.rows import Change, Graph
from codehop_queries.model.schema import TEMPLATE

_BYTES_WORTH_A_WORKER = 1_500_000
_MOST_WORKERS = 8
"""Each loads the code that all use, so more of them cost memory and gain little."""
_MEMORY_PER_BYTE = 60
"""What one process may need for each byte of the project's source."""


class Build:
    """`changed` are the keys that the first stage has written to the tables.

    `why_all` says why every task ran, if they all did. `tables` then holds all rows by itself.
    """

    def __init__(
        self,
        tables: Tables,
        notes: Mapping[str, Note],
        changed: set[str],
        why_all: str = "",
        progress: Progress = lambda stage, done, total: None,
        workers: int | None = None,
        on_all: Callable[[], None] = lambda: None,
    ) -> None:
        self.tables, self._progress = tables, progress
        self._sizes = {
            path: note.size
            for path, note in notes.items()
            if note.heading and note.heading.language != TEMPLATE
        }
        self.why_all = why_all or ("a language has come or gone" if "languages" in changed else "")
        if not self.why_all:
            try:
                self._schedule = self._run(changed, 1)
            except TooMany:
                self.why_all = "the edit concerns a large share of the files"
        if self.why_all:
            on_all()
            self.tables = _first_rows(tables)
            count = workers or workers_for(sum(self._sizes.values()))
            self._schedule = self._run(set(), count)
        self.resolved, self.ran = self._schedule.resolved, self._schedule.ran
        del self._schedule

    @cached_property
    def graph(self) -> Graph:
        return graph_of(self.tables, _all_keys(self.tables))

    @cached_property
    def change(self) -> Change:
        """Since the stored rows' graph. It has no meaning if all was made anew."""
        return change_of(self.tables, list(self.tables.written))

    @property
    def calls(self) -> CallCounts:
        own = [decode(each, CallCounts) for each in self.tables.rows("calls").values()]
        return CallCounts(*(sum(each[place] for each in own) for place in range(3)))

    @property
    def cuts(self) -> list[Cut]:
        return sorted(set(self.tables.items("cuts", list[Cut])))

    @property
    def callers(self) -> Counter[str]:
        """By id, for the functions and methods. Tests and constructors are left out."""
        callers = Counter[str]()
        for each in self.tables.rows("callers").values():
            callers.update(decode(each, dict[str, int]))
        return callers

    @property
    def symbols(self) -> int:
        return sum(decode(each, int) for each in self.tables.rows("symbols").values())

    def _run(self, changed: set[str], count: int) -> Schedule:
        schedule = Schedule(self.tables, self._sizes, changed, self._progress)
        with Workers(self.tables, count) if count > 1 else nullcontext() as workers:
            run_deep(lambda: schedule.run(workers))
        return schedule


def build_of(
    files: Sequence[FileFacts],
    manifests: Mapping[str, str],
    earlier: Build | None = None,
    text_of: Callable[[str], bytes] = lambda path: b"",
) -> Build:
    """That of some facts, with no folder. To update an `earlier` one, both need their texts."""
    stored = earlier.tables if earlier else Tables()
    tables, changed = Tables(lambda key: dict(stored.rows(key))), set[str]()
    for path in notes_in(stored).keys() - {each.path for each in files}:
        changed.update(tables.replace(f"{SOURCE} {path}", {}))
    for note, rows in run_deep(lambda: [parsed(each, text_of(each.path)) for each in files]):
        assert note.heading
        task = f"{SOURCE} {note.heading.path}"
        changed.update(tables.replace(task, rows | {"notes": encode(note)}))
    notes = notes_in(tables)
    changed.update(write_listing(tables, notes.values(), manifests))
    return Build(tables, notes, changed, "" if earlier else "it is the first")


def workers_for(source_bytes: int) -> int:
    """As many as gain time and fit the memory cap, beside the process that gathers their rows."""
    fitting = cap_bytes() // (_MEMORY_PER_BYTE * source_bytes + 1) - 1
    worthwhile = source_bytes // _BYTES_WORTH_A_WORKER
    return max(1, min(usable_cores(), worthwhile, fitting, _MOST_WORKERS))


def _first_rows(tables: Tables) -> Tables:
    """New tables with the rows of the first stage alone."""
    first = Tables()
    listed = (task for key in ("notes", "sides", "commits") for task in tables.rows(key))
    for task in (LISTING, *listed):
        first.replace(task, {key: tables.rows(key)[task] for key in tables.keys_of(task)})
    return first


def _all_keys(tables: Tables) -> set[str]:
    """Each task that adds to the graph has read something, or is of the first stage."""
    stages = [*LINKING, FLOWS, JOINING]
    tasks = [task for stage in stages for task, _ in tables.sets(f"reads {stage}")]
    tasks += (task for key in ("notes", "sides") for task in tables.rows(key))
    return {key for task in tasks for key in tables.keys_of(task)}
