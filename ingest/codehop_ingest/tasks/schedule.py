"""Decides which tasks run: those of the edited files, and those that have read what then changes.

A first index is the case in which every file is new.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count

from codehop_ingest.graph.builder import SPELLED_KINDS
from codehop_ingest.passes import JOINS, Passes
from codehop_ingest.resolve import (
    NAMED_KINDS,
    PROJECT,
    PROJECT_KINDS,
    READS,
    STUBS,
    WAKING,
    Changes,
    ModuleLog,
    Waker,
    arrived,
    file_read,
)
from codehop_ingest.tables import (
    Rows,
    Tables,
    among_key,
    asked_key,
    decode,
    hash_of,
    posters_key,
    presence_key,
    read_of,
    subject_of,
    unpacked,
)
from codehop_ingest.tasks import shard as stages
from codehop_ingest.tasks.shard import WHOLE, Shard
from codehop_ingest.tasks.workers import Workers

Progress = Callable[[str, int, int | None], None]

_MOST_WOKEN = 0.4
"""Of all files. Beyond that it is quicker to run every task, on all cores."""
_FEW_FILES = 200
_RANGES = 8
_MOST_LOGS = 30
_MAPPED = {"headings", "manifests"}
"""The keys that module maps are made from."""
_RESOLVING = "Resolving"
_EDITED = "it was edited"


class TooMany(Exception):
    """An edit concerns so many files that all are to be resolved."""


class Schedule:
    """`sizes` has the files that are resolved. `changed` are the keys that the first stage wrote.

    `resolved` then says why each file was resolved again, and `ran` has every task that ran.
    """

    def __init__(
        self, tables: Tables, sizes: Mapping[str, int], changed: set[str], progress: Progress
    ) -> None:
        self._tables, self._sizes, self._progress = tables, sizes, progress
        self._most = max(_FEW_FILES, int(_MOST_WOKEN * len(sizes)))
        self._before, self._shard = Tables(tables.stored), Shard(tables)
        self._workers: Workers | None = None
        self._is_first = not tables.stored("headings")
        self._unseen = set(changed)
        """The keys that have been written, and that `_changes` does not yet stand for."""
        self._changes, self._waking = Changes(), Changes()
        """All so far, and those whose readers are among the files to resolve."""
        self._spellers: set[str] = set()
        """The files that spell a name which has come or gone."""
        self._touched: list[str] = []
        """The files that were resolved again or removed."""
        self._merged: set[str] = set()
        self._homes: dict[str, int] = {}
        self._doing = _RESOLVING
        self.changed = changed
        self.resolved: dict[str, str] = {}
        self.ran: set[str] = set()

    def run(self, workers: Workers | None = None) -> None:
        if workers:
            self._workers, self._homes = workers, _homes(self._sizes, workers.count)
        self._progress(_RESOLVING, 0, None)
        if self._is_first:
            stubs = [STUBS + each.name for each in self._shard.project.programs if each.stubs]
            self.resolved = dict.fromkeys([*self._sizes, *stubs], _EDITED)
            self._resolve()
        else:
            self._resolve_edits()
        self.resolved = {path: why for path, why in self.resolved.items() if path in self._sizes}
        for name, passes in stages.LINKING.items():
            self._link(name, passes)
        self._follow_flows()
        self._link(stages.JOINING, JOINS)
        first = len(self._tables.rows("sought below"))
        numbers = range(first, first + (workers.count if workers else 1))
        self._run(stages.LOG, [f"{WHOLE}{each:03}" for each in numbers])

    # Resolving

    def _resolve_edits(self) -> None:
        edited = {key.removeprefix("facts ") for key in self.changed if key.startswith("facts ")}
        for path in edited - self._sizes.keys():
            self._remove(path)
        self.resolved = dict.fromkeys(sorted(edited & self._sizes.keys()), _EDITED)
        self._wake(Changes(self._ask_module_maps(edited)), "an import may mean another file")
        followed: dict[str, Rows] = {}
        while len(self.resolved) <= self._most:
            self._resolve()
            self._note_changes()
            keys = (key for key in self.changed if key.startswith(WAKING) and self._differs(key))
            rows = {key: dict(self._tables.rows(key)) for key in keys}
            waker = Waker(self._tables, self._shard.project.sought_below)
            changes = Changes() if rows == followed else waker.changes(rows, self._most)
            if changes is None:
                break
            followed = rows
            if not self._wake(changes, "what it uses has changed"):
                self._touched = sorted({*edited, *self.resolved})
                self._changes.keys.update(hash_of(file_read(path)) for path in self._touched)
                return
        raise TooMany

    def _wake(self, changes: Changes, why: str) -> bool:
        self._changes.update(changes)
        before, fresh = len(self.resolved), self._changes.without(self._waking)
        self._waking.update(fresh)
        for path, read in sorted(fresh.woken(self._tables, READS)):
            names = sorted(fresh.names[each] for each in read & fresh.names.keys())
            self.resolved.setdefault(path, f"it uses `{names[0]}`" if names else why)
        return len(self.resolved) > before

    def _ask_module_maps(self, edited: set[str]) -> set[int]:
        """The paths and names for which a map now says otherwise.

        Each run adds a log. If a map may have changed, or they are many, it replaces the others.
        """
        project, tables, changed = self._shard.project, self._tables, set[str]()
        opened = {it: tables.items(f"opened {it.name}", list[str]) for it in project.programs}
        due = [it for it in opened if self.changed & _MAPPED or edited.intersection(opened[it])]
        logged = list(tables.rows("sought below"))
        if due or len(logged) > _MOST_LOGS:
            project.sought_below.update(tables.items("sought below", list[str]))
            for program in project.programs:
                logs = [decode(it, ModuleLog) for it in tables.rows(f"log {program.name}").values()]
                if program in due:
                    changed.update(program.modules.changed_since(logs))
                else:
                    program.modules.adopt(logs, opened[program])
            for task in logged:
                self._replace(task, {})
        return set(map(hash_of, changed))

    def _resolve(self) -> None:
        subjects = sorted(self.resolved)
        self._run(stages.OUTLINE, subjects, needs=["facts"])
        for stage in stages.PHASES:
            self._run(stage, subjects)
        for number, stage in enumerate(stages.SENDING):
            keys = self._run(stage, subjects)
            for merging in stages.MERGING[number : number + 1]:
                self._run(merging, self._targets(number, keys))
        self._run(stages.API, subjects)

    def _targets(self, number: int, keys: Iterable[str]) -> list[str]:
        """The parameters and fields whose history may differ after a round."""
        if self._is_first:
            return sorted({key.removeprefix("arrivals ") for key in keys})
        tables, before = self._tables, self._before
        # Many classes that arrive are merged by their ancestors, and those of tests come last.
        is_reordered = "headings" in self.changed or any(
            key.startswith("bases ") and before.rows(key) and self._differs(key)
            for key in self.changed
        )
        own = (f"{stages.SENDING[number]} {path}" for path in self.resolved if is_reordered)
        self._merged.update(key for each in own for key in tables.keys_of(each))
        self._merged.update(
            key
            for key in self.changed
            if key.startswith("arrivals ") and key not in self._merged
            if arrived(tables.rows(key), number) != arrived(before.rows(key), number)
        )
        return sorted(key.removeprefix("arrivals ") for key in self._merged)

    def _remove(self, path: str) -> None:
        names = (stages.OUTLINE, *stages.PHASES, *stages.SENDING, stages.API, *stages.LINKING)
        for stage in (*names, stages.RETURNS, stages.FLOWS):
            self._replace(f"{stage} {path}", {})

    # Linking

    def _link(self, stage: str, passes: Passes) -> None:
        whole = [WHOLE + name for name in passes.whole]
        woken = set(whole) if self._is_first else self._woken(stage)
        if "manifests" in self.changed and not self._is_first and len(woken) > self._most:
            raise TooMany
        files = woken.difference(whole).union(self.resolved) if passes.each_file else ()
        subjects = [*(each for each in whole if each in woken), *sorted(files)]
        needs = ["part"] if passes.name == "uses" else []
        self._run(stage, subjects, doing=passes.doing, needs=needs)

    def _follow_flows(self) -> None:
        paths = self._woken(stages.FLOWS).union(self.resolved)
        while True:
            keys = self._run(stages.RETURNS, sorted(paths), doing="Following data flow")
            for number in count(1):
                keys = self._run(stages.RETURNS, [], number=number, keys=keys)
                if not keys and not (self._workers or self._shard).is_waiting:
                    break
            if not self._unseen or (woken := self._woken(stages.FLOWS)) <= paths:
                break
            paths |= woken
        self._run(stages.FLOWS, sorted(paths))

    def _woken(self, stage: str) -> set[str]:
        """The subjects of a stage's tasks that have read what is now different."""
        if self._is_first:
            return set()
        self._note_changes()
        woken = {subject for subject, _ in self._changes.woken(self._tables, f"reads {stage}")}
        for path in self._touched:
            for task, excerpts in self._tables.rows(f"excerpts {path}").items():
                is_open = task.startswith(f"{stage} ") and subject_of(task) not in woken
                if is_open and self._shard.project.has_changed(path, excerpts):
                    woken.add(subject_of(task))
        is_for_files = stage in stages.LINKING and stages.LINKING[stage].each_file
        return woken | self._spellers if is_for_files else woken

    def _note_changes(self) -> None:
        keys, self._unseen = list(filter(self._differs, self._unseen)), set()
        self._changes.keys.update(hash_of(read_of(each)) for each in keys)
        touched: dict[str, set[int]] = defaultdict(set)
        for key in (each for each in keys if each.startswith("postings ")):
            old, new = self._tables.stored(key), self._tables.rows(key)
            for task in {task for task, _ in old.items() ^ new.items()}:
                one, other = (set(unpacked(each.get(task, b""))) for each in (old, new))
                touched[key.partition(" ")[2].rpartition(" ")[0]] |= one ^ other
        for kind, postings in touched.items():
            flipped = self._before.among(kind, postings) ^ self._tables.among(kind, postings)
            self._changes.keys.update(posters_key(kind, each) for each in postings)
            self._changes.keys.update(presence_key(kind, each) for each in flipped)
            for each in flipped:
                self._changes.members[asked_key(each)].add(among_key(kind))
            if kind in NAMED_KINDS:
                self._changes.keys |= flipped
            elif kind in PROJECT_KINDS and flipped:
                self._changes.keys.add(PROJECT)
            elif kind.partition(" ")[0] in SPELLED_KINDS:
                spelling = Changes(flipped).woken(self._tables, "postings spelled")
                self._spellers.update(subject for subject, _ in spelling)

    def _differs(self, key: str) -> bool:
        return self._tables.rows(key) != self._tables.stored(key)

    # Running

    def _run(
        self,
        stage: str,
        subjects: Sequence[str],
        *,
        doing: str = "",
        needs: Sequence[str] = (),
        number: int = 0,
        keys: Sequence[str] = (),
    ) -> list[str]:
        """Run some tasks, and return the keys that they have changed."""
        results: Iterator[tuple[str, Rows]]
        if self._workers:
            results = self._workers.run(stage, self._shares(stage, subjects), number, keys, needs)
        else:
            results = self._shard.run(stage, subjects, number, keys)
        changed = set[str]()
        for done, (subject, rows) in enumerate(results, 1):
            self.ran.add(task := f"{stage} {subject}")
            changed.update(self._replace(task, rows))
            self._doing = doing or self._doing
            self._progress(self._doing, *((done, len(subjects)) if doing else (0, None)))
        return sorted(changed)

    def _replace(self, task: str, rows: Rows) -> list[str]:
        keys = self._tables.replace(task, rows)
        if not self._is_first:
            self.changed.update(keys)
            self._unseen.update(keys)
        return keys

    def _shares(self, stage: str, subjects: Collection[str]) -> list[list[str]]:
        """A file's tasks stay with one worker, and so do those for its parameters."""
        assert self._workers
        shares: list[list[str]] = [[] for _ in range(self._workers.count)]
        turns = count()
        for subject in subjects:
            path = (
                subject.partition("\0")[0].split(" ", 2)[-1] if stage in stages.MERGING else subject
            )
            home = self._homes.get(path)
            shares[next(turns) % len(shares) if home is None else home].append(subject)
        return shares


def _homes(sizes: Mapping[str, int], workers: int) -> dict[str, int]:
    """Files that lie together use each other, so a worker gets ranges of the paths.

    It gets several, since code and tests are costly in different stages.
    """
    homes, before, total = {}, 0, sum(sizes.values()) + 1
    for path in sorted(sizes):
        homes[path] = before * workers * _RANGES // total % workers
        before += sizes[path]
    return homes
