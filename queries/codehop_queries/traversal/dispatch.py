"""Which calls of a declared method reach which of its overrides, without listing the pairs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from codehop_queries.traversal.edges import AdjacentEdge

Kin = dict[str, list[tuple[str, str]]]
"""By a class's element id, the project and id of each class that shares a subtype with it."""


class End(NamedTuple):
    """A caller or an override."""

    key: str
    id: str
    is_test: bool
    project: str


class Call(NamedTuple):
    caller: End
    lines: object
    confidence: float | None


class DispatchGroup(NamedTuple):
    """Steps to the callers of `calls`, or with `overrides`, from one call to those.

    Fans with the same key lead to the same nodes.
    """

    key: Hashable
    method: DeclaredMethod
    calls: Sequence[Call]
    overrides: Sequence[End] | None = None

    @property
    def ends(self) -> Sequence[End]:
        return [call.caller for call in self.calls] if self.overrides is None else self.overrides

    def edges(self) -> Iterator[AdjacentEdge]:
        for call in self.calls:
            for end in (call.caller,) if self.overrides is None else self.overrides:
                yield AdjacentEdge(
                    end.key,
                    end.id,
                    end.is_test,
                    "CALLS",
                    call.lines,
                    self.method.id,
                    call.confidence,
                    end.project,
                )


def untaken(
    fans: Sequence[DispatchGroup], taken: set[Hashable], purpose: Hashable = None
) -> list[DispatchGroup]:
    """The fans that have not been taken for a purpose, which they then are."""
    fresh = [fan for fan in fans if (fan.key, purpose) not in taken]
    taken.update((fan.key, purpose) for fan in fresh)
    return fresh


class DeclaredMethod:
    """A row of `methods` in walk/steps_*.cypher.

    Calls and overrides are filed under the classes that a receiver may have. None stands for a call
    on any class, and for an override whose class is not known.
    """

    def __init__(
        self,
        key: str,
        project: str,
        id: str,
        calls: list[list[Any]],
        overrides: list[list[Any]],
        kin: Kin,
    ) -> None:
        self.id, self.key = id, key
        self._calls: dict[Hashable, list[Call]] = defaultdict(list)
        self._overrides: dict[Hashable, list[End]] = defaultdict(list)
        self._all_overrides: list[End] = []
        for *caller, lines, confidence, receivers in calls:
            call = Call(End(*caller), lines, confidence)
            is_narrowed = isinstance(receivers, list)
            for cls in [(project, each) for each in receivers] if is_narrowed else [None]:
                self._calls[cls].append(call)
        for *override, owners in overrides:
            self._all_overrides.append(end := End(*override))
            for cls in {each for owner in owners for each in kin[owner]} if owners else [None]:
                if cls is None or cls in self._calls:
                    self._overrides[cls].append(end)

    def to_callers(self) -> Iterator[tuple[str, DispatchGroup]]:
        """Each override's key, with each of its fans."""
        for cls, calls in self._calls.items():
            fan = DispatchGroup((self.key, "inbound", cls), self, calls)
            yield from ((end.key, fan) for _, ends in self._reached_on(cls) for end in ends)

    def to_overrides(self) -> Iterator[tuple[str, DispatchGroup]]:
        """Each caller's key, with each of its fans."""
        for cls, calls in self._calls.items():
            for group, ends in self._reached_on(cls):
                key = self.key, "outbound", group
                yield from (
                    (call.caller.key, DispatchGroup(key, self, (call,), ends)) for call in calls
                )

    def _reached_on(self, cls: Hashable) -> list[tuple[Hashable, list[End]]]:
        """The overrides that a call on a class reaches, in named groups."""
        if cls is None:
            return [("all", self._all_overrides)]
        return [(each, self._overrides[each]) for each in (cls, None) if each in self._overrides]
