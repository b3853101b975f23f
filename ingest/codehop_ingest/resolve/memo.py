"""Memoizes recursive evaluation that may run into cycles, and may have to be redone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar, TypeVarTuple

Item = TypeVar("Item")
Arguments = TypeVarTuple("Arguments")

_NO_CYCLE = 2**30
ALIGNMENT = 4
"""The last bits of an `id` are all alike, so keys that keep them collide in a dict."""
LARGEST_CYCLE = 120
"""Entering a cycle at each key takes the square of its size, so a larger one is entered once."""
MOST_OPEN = 25_000
"""A chain of results is followed no further, since each takes room on the stack."""


class Memo:
    """Remembers results over rounds of inference.

    A result is *final* if it rests on declarations alone. It is *unstable* if it read something
    that a later round may know better, such as the arguments that reach a parameter, or if it
    depends on itself. `unstable_reads` counts those reads, so a caller can tell from the count
    whether an answer was inferred. A new round forgets just the results whose inputs changed.

    No result depends on what was asked before it. Coming back to an open key finds nothing, so the
    keys of a cycle are each computed as the way into it, without the others' finished results.
    """

    def __init__(self) -> None:
        self.unstable_reads = 0
        self._final: dict[Hashable, tuple[Any, ...]] = {}
        self._unstable: dict[Hashable, tuple[Any, ...]] = {}
        self._results: dict[tuple[Any, ...], tuple[Any, ...]] = {}
        """Three in four results equal an earlier one, and take no room of their own."""
        self._current: Hashable = None
        self._readers: dict[Hashable, list[Hashable]] | None = defaultdict(list)
        self._unfinished: dict[Hashable, int] = {}
        """The open keys, and those that wait for an open one, each with its place among them."""
        self._partial: dict[Hashable, tuple[Any, ...]] = {}
        self._cut_at = _NO_CYCLE
        self._cycles: dict[Hashable, set[Hashable]] = {}
        self._entered: set[int] = set()

    def get(
        self,
        key: Hashable,
        compute: Callable[[*Arguments], tuple[Item, ...]],
        *arguments: *Arguments,
    ) -> tuple[Item, ...]:
        found = self._final.get(key)
        if found is not None:
            return found
        found = self._unstable.get(key)
        if found is None:
            unfinished = self._unfinished
            place = len(unfinished)
            if (earlier := unfinished.setdefault(key, place)) != place:
                self._cut_at = min(self._cut_at, earlier)
                found = self._partial.get(key, ())
            elif place > MOST_OPEN:
                unfinished.popitem()
                return ()
            else:
                cycle = self._cycles.get(key)
                hidden = None if cycle is None else self._enter(cycle)
                before, reader, outer = self.unstable_reads, self._current, self._cut_at
                self._current, self._cut_at = key, _NO_CYCLE
                found = compute(*arguments)
                found = self._results.setdefault(found, found)
                self._current = reader
                if hidden is not None:
                    self._unstable.update(hidden)
                    self._entered.remove(id(cycle))
                if self.unstable_reads == before:
                    unfinished.popitem()
                    self._cut_at = outer
                    self._final[key] = found
                    return found
                self._keep(key, found, place, outer)
        self.unstable_reads += 1  # `depend_on`, without the call
        if self._readers is not None:
            self._readers[key].append(self._current)
        return found

    def depend_on(self, key: Hashable) -> None:
        """Make what is being computed unstable, until `key` changes."""
        self.unstable_reads += 1
        if self._readers is not None:
            self._readers[key].append(self._current)

    def work_for(self, task: Hashable) -> None:
        """Name the reader of what is asked from now on, for `forget` to return."""
        self._current = task

    def forget(self, changed: Iterable[Hashable]) -> set[Hashable]:
        """Drop what rests on some keys, and return all its readers."""
        assert self._readers is not None
        pending, forgotten = list(changed), set[Hashable]()
        while pending:
            for key in self._readers.pop(pending.pop(), ()):
                if key not in forgotten:
                    self._unstable.pop(key, None)
                    forgotten.add(key)
                    pending.append(key)
        return forgotten

    def end_rounds(self) -> None:
        self._readers = None

    def _enter(self, cycle: set[Hashable]) -> dict[Hashable, tuple[Any, ...]] | None:
        """Take a cycle's finished results out of sight, unless that has been done."""
        if id(cycle) in self._entered:
            return None
        self._entered.add(id(cycle))
        return {key: self._unstable.pop(key) for key in cycle if key in self._unstable}

    def _keep(self, key: Hashable, found: tuple[Any, ...], place: int, outer: int) -> None:
        """Keep an unstable result: for good, or until the cycle that it lies in is closed."""
        if self._cut_at < place:
            self._partial[key] = found
            self._cut_at = min(self._cut_at, outer)
            return
        self._cut_at = outer
        self._unstable[key] = found
        if len(self._unfinished) > place + 1:
            self._close_cycle(key, len(self._unfinished) - place - 1)
        self._unfinished.popitem()

    def _close_cycle(self, head: Hashable, count: int) -> None:
        others = [self._unfinished.popitem()[0] for _ in range(count)]
        partial = {each: self._partial.pop(each) for each in others}
        if count > LARGEST_CYCLE:
            self._unstable.update(partial)
            return
        cycle = self._cycles.setdefault(head, {head})
        for each in others:
            if each not in cycle:
                joined = self._cycles.get(each) or (each,)
                cycle.update(joined)
                self._cycles.update(dict.fromkeys(joined, cycle))


class SearchCache(Generic[Item]):
    """Remembers searches in which coming back to an open one finds nothing, as with imports.

    What was found while a cycle was cut short may be incomplete, so it is kept only until the
    outermost search ends.
    """

    def __init__(self) -> None:
        self._done: dict[Hashable, tuple[Item, ...]] = {}
        self._partial: dict[Hashable, tuple[Item, ...]] = {}
        self._open: dict[Hashable, int] = {}
        self._cut_at = _NO_CYCLE

    @property
    def is_idle(self) -> bool:
        """Whether no search is open, so that all results are whole."""
        return not self._open

    def get(
        self,
        key: Hashable,
        compute: Callable[[*Arguments], tuple[Item, ...]],
        *arguments: *Arguments,
    ) -> tuple[Item, ...]:
        found = self._done.get(key)
        if found is not None:
            return found
        if key in self._open or key in self._partial:
            self._cut_at = min(self._cut_at, self._open.get(key, 0))
            return self._partial.get(key, ())
        depth = self._open[key] = len(self._open)
        outer, self._cut_at = self._cut_at, _NO_CYCLE
        result = compute(*arguments)
        del self._open[key]
        is_whole = self._cut_at >= depth
        (self._done if is_whole else self._partial)[key] = result
        self._cut_at = outer if is_whole else min(outer, self._cut_at)
        if not depth:
            self._partial.clear()
        return result
