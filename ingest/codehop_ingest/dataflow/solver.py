"""The constraint graph of data flow, and the worklist algorithm that solves it.

A vertex stands for a variable or a result, and holds the origins of its value. An edge says that
one vertex includes another's origins. Solving passes origins along until nothing changes.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from enum import Enum
from itertools import chain
from typing import Final, TypeAlias

from codehop_queries.model.flow_slots import LOCAL, SELF


class _Keep(Enum):
    KEEP = 0


Place: TypeAlias = int | str | None
"""Where in a value an origin lies: at a tuple's position, in an object's field, or anywhere."""
Item: TypeAlias = tuple[Hashable, Place]
Source: TypeAlias = "tuple[Vertex, Place, Place | _Keep]"
"""A vertex, the one place to take from it if not all, and the place to put that in."""
Value: TypeAlias = tuple[Source, ...]
"""What an expression is made from. It is empty for a constant."""

SOME_FIELD: Final = ""
"""The place of what a constructor was given. Reading a field finds it through that field."""
OWN_STATE: Final = "<own state>"
"""Something read from the receiver. It is no slot, since the field that was read is one."""

_RECEIVER = frozenset({SELF, OWN_STATE})
_KEEP: Final = _Keep.KEEP
_NO_ITEMS: dict[Item, int] = {}
_NO_SUCCESSORS: list[Source] = []
_NO_WATCHERS: list[Callable[[Hashable, Place], None]] = []
_MOST_SOURCES = 8
_MOST_ITEMS = 64
"""A vertex with this many items takes no more origins that are slots, which keeps the work linear
in a function that piles thousands of results into one variable. Parameters are always taken."""


class Vertex:
    """A set of items: origins with their places. Most stay empty, so they share the containers."""

    __slots__ = ("items", "successors", "value", "watchers")

    def __init__(self) -> None:
        self.items = _NO_ITEMS
        """Each with the solver's `round` when it came."""
        self.successors = _NO_SUCCESSORS
        self.watchers = _NO_WATCHERS
        self.value: Value = ((self, None, _KEEP),)


class Solver:
    """Works from a queue, so chains and cycles of any length need no stack."""

    def __init__(self) -> None:
        self._pending: deque[tuple[Vertex, Item]] = deque()
        self._origins: dict[str, Value] = {}
        self._wired: list[Vertex] = []
        self._filled: list[Vertex] = []
        self.cut: set[Vertex] = set()
        """The vertices that lack an origin, because they or one that feeds them were full."""
        self.round = 0

    def origin(self, origin: str) -> Value:
        """The value that is made from one origin alone."""
        if origin not in self._origins:
            vertex = Vertex()
            if origin in _RECEIVER:
                vertex.items = {(origin, None): 0}
            self._origins[origin] = vertex.value
        return self._origins[origin]

    def add(self, vertex: Vertex, origin: Hashable, place: Place = None) -> None:
        self._pending.append((vertex, (origin, place)))

    def feed(self, value: Value, target: Vertex) -> None:
        for vertex, wanted, place in value:
            is_plain = wanted is None and place is _KEEP
            successor = target.value[0] if is_plain else (target, wanted, place)
            if vertex.successors:
                vertex.successors.append(successor)
            else:
                vertex.successors = [successor]
                self._wired.append(vertex)
            for item in vertex.items:
                if wanted is None or _may_be_at(item[1], wanted):
                    self._pending.append((target, item if place is _KEEP else (item[0], place)))

    def watch(self, vertex: Vertex, watcher: Callable[[Hashable, Place], None]) -> None:
        """Have a function called with each item that a vertex has or gets."""
        if vertex.watchers:
            vertex.watchers.append(watcher)
        else:
            vertex.watchers = [watcher]
            self._wired.append(vertex)
        for item in vertex.items:
            watcher(*item)

    def mixed(self, value: Value) -> Value:
        """Something computed from a value, in which its parts cannot be told apart."""
        return placed(self.compact(value), None) if value else ()

    def compact(self, value: Value) -> Value:
        """The same value with few sources."""
        if len(value) <= _MOST_SOURCES:
            return value
        vertex = Vertex()
        self.feed(value, vertex)
        return vertex.value

    def solve(self) -> None:
        """Slots go last and by name, so what a full vertex holds depends on nothing else."""
        self.drain()
        slots = self._origins.keys() - _RECEIVER
        for origin in sorted(slots, key=lambda each: (each != LOCAL, each)):
            self.add(self._origins[origin][0][0], origin)
            self.drain(_MOST_ITEMS)
        pending = list(self.cut)
        while pending:
            fed = {target for target, _, _ in pending.pop().successors} - self.cut
            self.cut |= fed
            pending += fed
        while self._wired:  # Only the items count from now on.
            vertex = self._wired.pop()
            vertex.successors, vertex.watchers = _NO_SUCCESSORS, _NO_WATCHERS

    def release(self) -> None:
        """Each vertex refers to itself, and a build runs without garbage collection."""
        while self._filled:
            vertex = self._filled.pop()
            vertex.items, vertex.value = _NO_ITEMS, ()

    def drain(self, most: float = math.inf) -> None:
        """Pass on what is waiting. A vertex with `most` items takes no more slots."""
        pending = self._pending
        take, send = pending.popleft, pending.append
        while pending:
            vertex, item = take()
            items = vertex.items
            if not items:
                items = vertex.items = {}
                self._filled.append(vertex)
            elif item in items:
                continue
            elif len(items) >= most and type(item[0]) is str:
                self.cut.add(vertex)
                continue
            items[item] = self.round
            for target, wanted, place in vertex.successors:
                if wanted is None or _may_be_at(item[1], wanted):
                    send((target, item if place is _KEEP or place is item[1] else (item[0], place)))
            for watcher in vertex.watchers:
                watcher(*item)


def joined(values: Iterable[Value]) -> Value:
    """What is made from all of some values."""
    return tuple(chain.from_iterable(values))


def placed(value: Value, place: Place) -> Value:
    """A tuple or object that holds a value in one place."""
    return tuple([it if it[2] is place else (it[0], it[1], place) for it in value]) if value else ()


def picked(value: Value, place: int | str) -> Value:
    """What lies in one place of a tuple or object."""
    return tuple([
        (vertex, place if put is _KEEP else wanted, None)
        for vertex, wanted, put in value
        if put is _KEEP or _may_be_at(put, place)
    ])  # fmt: skip


def origins_of(value: Value) -> list[Hashable]:
    """What a value is made from, after solving."""
    return [
        origin
        for vertex, wanted, _ in value
        for origin, place in vertex.items
        if wanted is None or _may_be_at(place, wanted)
    ]


def _may_be_at(place: Place, wanted: int | str) -> bool:
    return type(place) is not type(wanted) or place == wanted
