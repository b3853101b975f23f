"""The steps that a walk can take from a node: its stored edges, and calls by dispatch."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial

from codehop_queries.db.database import Row
from codehop_queries.db.overlap import at_once
from codehop_queries.db.statements import statement
from codehop_queries.db.view import View
from codehop_queries.model.answers import Direction
from codehop_queries.traversal.dispatch import DeclaredMethod, DispatchGroup, Kin, untaken
from codehop_queries.traversal.edges import AdjacentEdge
from codehop_queries.traversal.lookup import Found


class Adjacency:
    """The steps along some edge types, fetched in batches and kept for one guarded read."""

    def __init__(self, view: View, edge_types: Sequence[str]) -> None:
        self._view = view
        self._edge_types = edge_types
        self._fetched: dict[Direction, dict[str, list[AdjacentEdge]]] = {
            "inbound": {},
            "outbound": {},
        }
        self._kin: Kin = {}
        self._fans: dict[Direction, dict[str, list[DispatchGroup]]] = {
            h: defaultdict(list) for h in self._fetched
        }

    def of(
        self, key: str, heading: Direction, taken: set[Hashable] | None = None
    ) -> list[AdjacentEdge]:
        """The steps from a node that has been fetched.

        A search that wants each node once passes the same `taken` each time. Then the calls and
        overrides of a method are not gone through again for each of the others.
        """
        stored, fans = self.grouped(key, heading)
        if not fans:
            return stored
        if taken is not None:
            fans = untaken(fans, taken)
        return [*stored, *spelled_out(fans)]

    def has(self, key: str, heading: Direction) -> bool:
        """Whether a node has been fetched."""
        return key in self._fetched[heading]

    def grouped(
        self, key: str, heading: Direction
    ) -> tuple[list[AdjacentEdge], list[DispatchGroup]]:
        """The stored steps from a node that has been fetched, and its dispatch, not spelled out."""
        return self._fetched[heading][key], self._fans[heading].get(key, [])

    def fetch(self, keys: Iterable[str], headings: Sequence[Direction], ahead: int = 0) -> None:
        """Fetch the steps from the nodes, and from all those up to `ahead` stored edges further.

        One variable-length search finds the latter, which spares a query for each level.
        """
        wanted = [key for key in keys if any(key not in self._fetched[h] for h in headings)]
        if wanted and ahead:
            wanted += self.within(ahead, wanted, headings)
        missing = {
            h: list({key for key in wanted if key not in self._fetched[h]}) for h in headings
        }
        self._fetch({heading: keys for heading, keys in missing.items() if keys})

    def add_constructor_calls(self, key: str, constructors: Sequence[Found]) -> None:
        """Count each caller of a class's constructors as a caller of the class, `via` that one.

        A construction has an edge to both, but `super(...)` has one to the constructor alone.
        """
        own = [each.key for each in constructors]
        self.fetch([key, *own], ["inbound"])
        inbound = self._fetched["inbound"]
        known = {key, *own, *(step.key for step in inbound[key] if step.edge_type == "CALLS")}
        inbound[key] += [
            step._replace(via=constructor.id)
            for constructor in constructors
            for step in inbound[constructor.key]
            if step.edge_type == "CALLS" and step.key not in known
        ]

    def within(self, hops: int, keys: list[str], headings: Sequence[Direction]) -> list[str]:
        """The nodes up to so many stored edges from some others."""
        direction = headings[0] if len(headings) == 1 else "any"
        reach = statement(f"walk/reach_{direction}", types=self._edge_types, hops=hops)
        return list(self._view.run(reach, keys=keys)[0]["keys"])

    def _fetch(self, keys: Mapping[Direction, list[str]], listed: int | None = None) -> list[Row]:
        """The row of walk/steps_*.cypher for each heading, once its steps have been taken in."""

        def ask(heading: Direction) -> Row:
            query = statement(f"walk/steps_{heading}", types=self._edge_types)
            dispatch = "CALLS" in self._edge_types
            return self._view.run(
                query, keys=keys[heading], dispatch=dispatch, listed=listed, known=list(self._kin)
            )[0]

        rows = at_once([partial(ask, each) for each in keys], sum(map(len, keys.values())))
        for heading, found in zip(keys, rows, strict=True):
            self._take_in(heading, keys[heading], found)
        return rows

    def _take_in(self, heading: Direction, keys: list[str], found: Row) -> None:
        fetched = self._fetched[heading]
        fetched.update({key: [] for key in keys})
        for end, id, is_test, project, edges in found["ends"]:
            for key, edge_type, lines, confidence in edges:
                step = AdjacentEdge(end, id, is_test, edge_type, lines, None, confidence, project)
                fetched[key].append(step)
        self._kin.update((key, list(map(tuple, kin))) for key, kin in found["kin"])
        for key, project, id, calls, overrides in found["methods"]:
            method = DeclaredMethod(key, project, id, calls, overrides, self._kin)
            for key, fan in method.to_callers() if heading == "inbound" else method.to_overrides():
                self._fans[heading][key].append(fan)


class StepsOutsideTests(Adjacency):
    """For a walk that leaves out test code, and only counts what it would otherwise reach.

    Most calls are by tests, so this fetches a fraction of the steps.
    """

    def survey(self, start: str, headings: Sequence[Direction], depth: int) -> list[bool]:
        """Fetch all that the walk needs. For each node within `depth`, say if it is test code."""
        reached, frontier = {start: False}, {start}
        taken: set[Hashable] = set()
        for _ in range(depth):
            if not frontier:
                break
            tests = [key for key in frontier if reached[key]]
            keys = [*frontier.difference(tests), *tests]
            ends: dict[str, bool] = {}
            for found in self._fetch(dict.fromkeys(headings, keys), len(keys) - len(tests)):
                ends |= dict.fromkeys(found["tests"], True)
                ends |= {end[0]: False for end in found["ends"]}
            for heading in headings:
                for key in frontier & self._fans[heading].keys():
                    for fan in untaken(self._fans[heading][key], taken):
                        ends |= {end.key: end.is_test for end in fan.ends}
            frontier = ends.keys() - reached.keys()
            reached |= {key: ends[key] for key in frontier}
        del reached[start]
        return list(reached.values())


def spelled_out(fans: Iterable[DispatchGroup]) -> Iterable[AdjacentEdge]:
    """The steps in one node's fans. A call on several classes lies in the fan of each."""
    return {(fan.method, step.key): step for fan in fans for step in fan.edges()}.values()
