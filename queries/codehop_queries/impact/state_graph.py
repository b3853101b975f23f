"""The graph that an impact searches, in flat arrays, which are quick to store and to search.

A state's number is its item's number times `FACETS`, plus its facet. Transitions are numbered too,
and those of one state are consecutive.
"""

from __future__ import annotations

import copy
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import msgspec

from codehop_queries.impact.states import Certainty, Facet, State, Transition
from codehop_queries.model.components import reachable
from codehop_queries.model.runtime import Item

FACETS = len(Facet)


class Kind(NamedTuple):
    """What many transitions have in common."""

    edge_type: str
    certainty: Certainty
    via: str | None
    cost: float
    indirect: str | None
    access: str | None


class PackedGraph(msgspec.Struct):
    """A `StateGraph`'s fields of the same names, without its items."""

    is_known: bytes
    begins: bytes
    ends: bytes
    targets: bytes
    kinds: bytes
    lines: bytes
    needs: dict[int, int]
    conditional: list[int]
    all_kinds: list[Kind]
    all_lines: list[tuple[int, ...]]


class StateGraph:
    """A state has no transitions until it `is_known`."""

    def __init__(self) -> None:
        self.starts: list[int] = []
        self._unchanged: list[tuple[int, int, int]] = []
        """What `begins`, `ends` and `is_known` held for each start before it became one."""
        self.items: list[Item | None] = []
        """None stands for the item of a stored state that no answer shows."""
        self.numbers: dict[Item, int] = {}

        # By state:
        self.is_known = bytearray()
        self.begins, self.ends = array("i"), array("i")
        self.conditional: set[int] = set()
        """The states with a transition that needs another state, or that only passes data."""
        self.has_gaps = False
        """Whether a state was forgotten, so that known ones may lead to it."""

        # By transition. `kinds` and `lines` are positions in the two lists below them.
        self.targets, self.kinds, self.lines = array("i"), array("i"), array("i")
        self.needs: dict[int, int] = {}
        self.all_kinds: list[Kind] = []
        self.all_lines: list[tuple[int, ...]] = []
        self._kind_numbers: dict[tuple[object, ...], int] = {}
        self._line_numbers: dict[tuple[int, ...], int] = {}

    def __len__(self) -> int:
        return len(self.is_known)

    def number(self, item: Item, facet: Facet = Facet.CODE) -> int:
        """That of a state, which is added if it is new."""
        position = self.numbers.get(item)
        if position is None:
            position = self.numbers[item] = len(self.items)
            self.items.append(item)
            self.is_known += bytes(FACETS)
            self.begins.extend([0] * FACETS)
            self.ends.extend([0] * FACETS)
        return position * FACETS + facet

    def state(self, n: int) -> State:
        item = self.items[n // FACETS]
        assert item is not None
        return State(item, Facet(n % FACETS))

    def leaving(self, n: int) -> range:
        """A state's transitions."""
        return range(self.begins[n], self.ends[n])

    def kind(self, transition: int) -> Kind:
        return self.all_kinds[self.kinds[transition]]

    def lines_of(self, transition: int) -> tuple[int, ...]:
        return self.all_lines[self.lines[transition]]

    def put(self, n: int, transitions: Iterable[Transition]) -> None:
        """Give a state its transitions, in place of any that it had."""
        self.begins[n] = len(self.targets)
        for target, edge_type, certainty, lines, via, cost, needs, indirect, access in transitions:
            if needs:
                self.needs[len(self.targets)] = self.number(*needs)
            if needs or certainty is Certainty.DATA:
                self.conditional.add(n)
            kind = edge_type, certainty, via, cost, indirect, access
            if kind not in self._kind_numbers:
                self._kind_numbers[kind] = len(self.all_kinds)
                self.all_kinds.append(Kind(*kind))
            self._append(self.number(*target), self._kind_numbers[kind], lines)
        self.ends[n], self.is_known[n] = len(self.targets), True

    def start_from(self, changed: Mapping[Item, Iterable[Transition]]) -> None:
        """Make some items the starts, with the transitions of a change, in place of any others."""
        for n, before in zip(self.starts, self._unchanged, strict=True):
            self.begins[n], self.ends[n], self.is_known[n] = before
            self.has_gaps |= not self.is_known[n]
        self.starts = [self.number(item) for item in changed]
        self._unchanged = [(self.begins[n], self.ends[n], self.is_known[n]) for n in self.starts]
        for n, transitions in zip(self.starts, changed.values(), strict=True):
            self.put(n, transitions)

    def forget(self, item: Item) -> None:
        """Drop the transitions of an item's states."""
        first, self.has_gaps = self.number(item), True
        for n in range(first, first + FACETS):
            self.ends[n], self.is_known[n] = self.begins[n], False

    def unknown_from(self, frontier: Iterable[int], seen: set[int]) -> list[int]:
        """The nearest states not yet known that some lead to or need. `seen` notes the way."""
        begins, ends, targets, needs = self.begins, self.ends, self.targets, self.needs
        unknown: list[int] = []
        level = set(frontier)
        while level:
            seen |= level
            unknown += [n for n in level if not self.is_known[n]]
            found: set[int] = set()
            for n in level:
                found.update(targets[begins[n] : ends[n]])
            for n in level & self.conditional:
                found.update(needs[each] for each in self.leaving(n) if each in needs)
            level = {n for n in found - seen if self.has_gaps or not self.is_known[n]}
        return sorted(unknown)

    def arrivals(self) -> dict[Item, list[tuple[int, ...]]]:
        """The items that the starts lead to, each with the lines of all those transitions."""
        found: dict[int, list[tuple[int, ...]]] = {n // FACETS: [] for n in self.starts}
        for n in reachable(self.starts, lambda n: self.targets[self.begins[n] : self.ends[n]]):
            for each in self.leaving(n):
                found.setdefault(self.targets[each] // FACETS, []).append(self.lines_of(each))
        return {item: lines for at, lines in found.items() if (item := self.items[at])}

    def only(self, transitions: Iterable[tuple[int, int, tuple[int, ...]]]) -> StateGraph:
        """A graph of the same states to search, from each transition's state, number and lines."""
        graph = copy.copy(self)
        graph.begins, graph.ends = (array("i", [0]) * len(self) for _ in range(2))
        graph.targets, graph.kinds, graph.lines = array("i"), array("i"), array("i")
        graph.needs = {}
        by_state = defaultdict(list)
        for n, transition, lines in transitions:
            by_state[n].append((self.targets[transition], self.kinds[transition], lines))
        for n, kept in by_state.items():
            graph.begins[n] = len(graph.targets)
            for each in kept:
                graph._append(*each)
            graph.ends[n] = len(graph.targets)
        return graph

    def packed(self) -> PackedGraph:
        arrays = self.begins, self.ends, self.targets, self.kinds, self.lines
        begins, ends, targets, kinds, lines = (each.tobytes() for each in arrays)
        rest = self.needs, sorted(self.conditional), self.all_kinds, self.all_lines
        return PackedGraph(bytes(self.is_known), begins, ends, targets, kinds, lines, *rest)

    def include(self, packed: PackedGraph, items: Sequence[Item | None]) -> None:
        """Add a stored graph, whose items must all be new to this one."""
        states, transitions = len(self), len(self.targets)
        numbered = zip(items, count(len(self.items)))
        self.numbers |= {item: position for item, position in numbered if item}
        self.items += items
        self.is_known += packed.is_known
        for own, added, shift in (
            (self.begins, packed.begins, transitions),
            (self.ends, packed.ends, transitions),
            (self.targets, packed.targets, states),
            (self.kinds, packed.kinds, len(self.all_kinds)),
            (self.lines, packed.lines, len(self.all_lines)),
        ):
            numbers = array("i", added)
            own.extend(map(shift.__add__, numbers) if shift else numbers)
        self.needs |= {each + transitions: n + states for each, n in packed.needs.items()}
        self.conditional.update(n + states for n in packed.conditional)
        self.all_kinds += packed.all_kinds
        self.all_lines += packed.all_lines

    def _append(self, target: int, kind: int, lines: tuple[int, ...]) -> None:
        position = self._line_numbers.get(lines)
        if position is None:
            position = self._line_numbers[lines] = len(self.all_lines)
            self.all_lines.append(lines)
        self.targets.append(target)
        self.kinds.append(kind)
        self.lines.append(position)


def is_hop(n: int, target: int) -> bool:
    """Whether an answer shows the step between two states."""
    return target % FACETS != Facet.SHARED and target // FACETS != n // FACETS
