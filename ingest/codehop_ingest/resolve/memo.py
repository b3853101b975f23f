"""Memoization that survives cycles."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar, TypeVarTuple

Item = TypeVar("Item")
Arguments = TypeVarTuple("Arguments")

_NO_CYCLE = 2**30


class Memo:
    """Remembers results over rounds of inference.

    A result is *settled* if it rests on declarations alone. It is *provisional* if it read
    something that a later round may know better: the arguments that reach a parameter, a store
    from elsewhere, or a result that was still being computed. `doubts` counts those reads.
    """

    def __init__(self) -> None:
        self.doubts = 0
        self._settled: dict[Hashable, tuple[Any, ...]] = {}
        self._provisional: dict[Hashable, tuple[Any, ...]] = {}
        self._previous: dict[Hashable, tuple[Any, ...]] = {}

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
        if found is not None:
            self.doubts += 1
            return found
        # Whoever comes back to this key before it is done gets the last round's result.
        self._provisional[key] = self._previous.get(key, ())
        before = self.doubts
        result = compute(*arguments)
        if self.doubts == before:
            del self._provisional[key]
            self._settled[key] = result
        else:
            self._provisional[key] = result
        return result

    def next_round(self) -> None:
        self._previous, self._provisional = self._provisional, {}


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
