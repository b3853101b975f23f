"""Sets of files as bit sets, for the transitive closure of `#include`, which is often dense."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from codehop_queries.model.components import strong_components

Item = TypeVar("Item")

_FEW = 8


class FileSet:
    __slots__ = ("bits", "places")

    def __init__(self, places: Mapping[str, int], bits: int) -> None:
        self.places, self.bits = places, bits

    def __contains__(self, path: str) -> bool:
        return bool(self.bits >> self.places[path] & 1)

    def __or__(self, other: FileSet) -> FileSet:
        return FileSet(self.places, self.bits | other.bits)


def gathered(
    places: Mapping[str, int], steps: Mapping[str, Sequence[str]], own: Callable[[str], int]
) -> dict[str, FileSet]:
    """For each file, its `own` bits and those of every file that steps lead to from it."""
    found: dict[str, FileSet] = {}
    for component in strong_components(steps):
        shared = FileSet(places, 0)
        found.update(dict.fromkeys(component, shared))
        for path in component:
            shared.bits |= own(path)
            for each in steps[path]:
                shared.bits |= found[each].bits
    return found


class ByFile(Generic[Item]):
    """A list of items, indexed by the files that each belongs to."""

    __slots__ = ("_bits", "_paths_of", "_positions", "items")

    def __init__(self, items: list[Item], paths_of: Callable[[Item], Iterable[str]]) -> None:
        self.items, self._paths_of = items, paths_of
        self._positions: dict[int, list[int]] | None = None
        self._bits = 0

    def among(self, files: FileSet) -> list[Item]:
        """Those that concern any of some files, in order."""
        items, paths_of = self.items, self._paths_of
        if len(items) <= _FEW:
            return [each for each in items if any(path in files for path in paths_of(each))]
        if self._positions is None:
            self._positions = defaultdict(list)
            for position, item in enumerate(items):
                for path in paths_of(item):
                    self._positions[files.places[path]].append(position)
            self._bits = sum(1 << place for place in self._positions)
        found = {at for place in _ones(self._bits & files.bits) for at in self._positions[place]}
        return [items[at] for at in sorted(found)]


def _ones(bits: int) -> Iterator[int]:
    while bits:
        place = bits.bit_length() - 1
        yield place
        bits ^= 1 << place
