"""Memoization that survives cycles."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar, TypeVarTuple

Item = TypeVar("Item")
Arguments = TypeVarTuple("Arguments")

_NO_CYCLE = 2**30


class Memo:
    """Remembers results over rounds of inference.

    A result is *settled* if it rests on declarations alone. It is *provisional* if it read
    something that a later round may know better: the arguments that reach a parameter, a store
    from elsewhere, or a result that was still being computed. `doubts` counts those reads, and a
    new round forgets just the results that rest on one whose subject has changed.
    """

    def __init__(self) -> None:
        self.doubts = 0
        self._settled: dict[Hashable, tuple[Any, ...]] = {}
        self._provisional: dict[Hashable, tuple[Any, ...]] = {}
        self._previous: dict[Hashable, tuple[Any, ...]] = {}
        self._open: set[Hashable] = set()
        self._current: Hashable = None
        self._readers: dict[Hashable, list[Hashable]] = defaultdict(list)
        self._guessed: set[Hashable] = set()

    def get(
        self,
        key: Hashable,
        compute: Callable[[*Arguments], tuple[Item, ...]],
        *arguments: *Arguments,
    ) -> tuple[Item, ...]:
        found = self._settled.get(key)
        if found is not None:
            return found
        found = self._provisional.get(key)
        if found is None and key in self._open:
            # Whoever comes back to a key before it is done gets the last round's result.
            self._guessed.add(key)
            found = self._previous.get(key, ())
        elif found is None:
            self._open.add(key)
            before, reader, self._current = self.doubts, self._current, key
            found = compute(*arguments)
            self._current = reader
            self._open.remove(key)
            if self.doubts == before:
                self._settled[key] = found
                return found
            self._provisional[key] = found
        self.rely_on(key)
        return found

    def rely_on(self, subject: Hashable) -> None:
        """Make what is being computed provisional, until `subject` changes."""
        self.doubts += 1
        self._readers[subject].append(self._current)

    def next_round(self, changed: Iterable[Hashable]) -> set[Hashable]:
        """Forget what rests on the changed subjects or on a wrong guess, and give its keys."""
        wrong = [k for k in self._guessed if self._provisional[k] != self._previous.get(k, ())]
        pending, forgotten = [*changed, *wrong], set[Hashable]()
        self._guessed = set()
        while pending:
            for key in self._readers.pop(pending.pop(), ()):
                if key in self._provisional:
                    self._previous[key] = self._provisional.pop(key)
                    forgotten.add(key)
                    pending.append(key)
        return forgotten


class Search(Generic[Item]):
    """Remembers searches in which coming back to an open one finds nothing, as with imports.

    What was found while a cycle was cut short may be incomplete, so it is kept only until the
    outermost search ends.
    """

    def __init__(self) -> None:
        self._done: dict[Hashable, tuple[Item, ...]] = {}
        self._partial: dict[Hashable, tuple[Item, ...]] = {}
        self._open: dict[Hashable, int] = {}
        self._cut_at = _NO_CYCLE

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
