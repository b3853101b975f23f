"""Dynamic dispatch: which calls of a declared method may reach which of its overrides.

The graph stores only the edge to the declared method. N callers and N overrides would make N * N
pairs, so the edges between them are kept in groups that many nodes share.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from codehop_queries.model.answers import Direction
from codehop_queries.traversal.edges import AdjacentEdge

RelatedClasses = Mapping[str, list[list[str]]]
"""By a class's element id, the project and id of each class that shares a subtype with it."""


class DispatchGroup(NamedTuple):
    """Edges from an override to some callers or, where `call` is set, from that call to overrides.

    Groups with the same key have the same `ends`.
    """

    key: Hashable
    method: "DeclaredMethod"
    ends: Sequence[AdjacentEdge]
    call: AdjacentEdge | None = None

    def edges(self) -> Iterator[AdjacentEdge]:
        """The ends, each with the lines, the confidence and the `indirect` of its call."""
        if (call := self.call) is None:
            return iter(self.ends)
        return (
            end._replace(lines=call.lines, confidence=call.confidence, indirect=call.indirect)
            for end in self.ends
        )


class DeclaredMethod:
    """A method with its calls and overrides, from an item of `methods` in walk/edges.cypher.

    Both are filed under the classes that a receiver may have. None stands for a call on any class,
    and for an override whose class is not known.
    """

    def __init__(self, row: list[Any], related: RelatedClasses) -> None:
        self.key, project, self.id, nodes, calls, owners_by_override = row
        self.project = project
        self.call_count = len(calls)
        self.overrides = [
            AdjacentEdge._make((*node, "CALLS", self.id, None, None, None, None))
            for node in nodes[len(calls) :]
        ]
        self._calls: dict[Hashable, list[AdjacentEdge]] = defaultdict(list)
        self._overrides: dict[Hashable, list[AdjacentEdge]] = defaultdict(list)
        for caller, (*details, receivers) in zip(nodes, calls, strict=False):
            call = AdjacentEdge._make((*caller, "CALLS", self.id, *details, None))
            is_narrowed = isinstance(receivers, list)
            for cls in [(project, each) for each in receivers] if is_narrowed else [None]:
                self._calls[cls].append(call)
        for override, owners in zip(self.overrides, owners_by_override, strict=True):
            classes = {tuple(each) for owner in owners for each in related[owner]}
            for key in classes & self._calls.keys() if owners else [None]:
                self._overrides[key].append(override)

    def groups(self, direction: Direction) -> Iterator[tuple[str, DispatchGroup]]:
        """Each override's key with its groups (inbound), or each caller's with its (outbound)."""
        for cls, calls in self._calls.items():
            for name, overrides in self._reached_on(cls):
                if direction == "inbound":
                    group = DispatchGroup((self.key, direction, cls), self, calls)
                    yield from ((override.key, group) for override in overrides)
                else:
                    key = self.key, direction, name
                    yield from ((c.key, DispatchGroup(key, self, overrides, c)) for c in calls)

    def _reached_on(self, cls: Hashable) -> list[tuple[Hashable, list[AdjacentEdge]]]:
        """The overrides that a call on a class reaches, in named lists."""
        if cls is None:
            return [("all", self.overrides)]
        return [(each, self._overrides[each]) for each in (cls, None) if each in self._overrides]


def unvisited(
    groups: Sequence[DispatchGroup], visited: set[Hashable], purpose: Hashable = None
) -> list[DispatchGroup]:
    """The groups that are not yet in `visited` for a purpose. They are then added to it."""
    fresh = [group for group in groups if (group.key, purpose) not in visited]
    visited.update((group.key, purpose) for group in fresh)
    return fresh


def expand(groups: Iterable[DispatchGroup]) -> Iterable[AdjacentEdge]:
    """The edges in one node's groups, once each: a call on several classes is in several groups."""
    return {(group.method, edge.key): edge for group in groups for edge in group.edges()}.values()
