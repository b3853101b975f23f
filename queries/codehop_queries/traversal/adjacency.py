"""Adjacency lists, read from Neo4j on demand: each node's stored edges, and calls by dispatch."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial

from codehop_queries.db.database import Row
from codehop_queries.db.overlap import at_once
from codehop_queries.db.statements import statement
from codehop_queries.db.view import View
from codehop_queries.model.answers import Direction
from codehop_queries.traversal.breadth_first import BreadthFirst
from codehop_queries.traversal.dispatch import DeclaredMethod, DispatchGroup, expand, unvisited
from codehop_queries.traversal.edges import AdjacentEdge
from codehop_queries.traversal.lookup import Found


class Adjacency:
    """The edges of some types, fetched in batches and cached for one guarded read."""

    def __init__(self, view: View, edge_types: Sequence[str], from_project: bool = False) -> None:
        """`from_project` says that every walk starts in the view's project. Dispatch then keeps to
        the projects that can share an object with it, and so differs between the directions."""
        self._view, self._edge_types = view, edge_types
        self._strangers = _strangers(view) if from_project else {}
        self._stored: dict[Direction, dict[str, list[AdjacentEdge]]] = defaultdict(dict)
        self._groups: dict[tuple[str, Direction], list[DispatchGroup]] = defaultdict(list)
        self._related: dict[str, list[list[str]]] = {}

    def of(
        self, key: str, direction: Direction, visited: set[Hashable] | None = None
    ) -> list[AdjacentEdge]:
        """The edges of a node that has been fetched.

        A search that wants each node once passes the same `visited` each time. Then a dispatch
        group is expanded only for the first of the nodes that share it.
        """
        stored, groups = self.grouped(key, direction)
        if not groups:
            return stored
        return [*stored, *expand(groups if visited is None else unvisited(groups, visited))]

    def has(self, key: str, direction: Direction) -> bool:
        """Whether a node has been fetched."""
        return key in self._stored[direction]

    def grouped(
        self, key: str, direction: Direction
    ) -> tuple[list[AdjacentEdge], list[DispatchGroup]]:
        """The stored edges of a node that has been fetched, and its dispatch groups."""
        return self._stored[direction][key], self._groups.get((key, direction), [])

    def fetch(self, keys: Iterable[str], directions: Sequence[Direction], ahead: int = 0) -> None:
        """Fetch the edges of the nodes, and of all those up to `ahead` stored edges further.

        One variable-length search finds the latter, which spares a query for each level.
        """
        wanted = [key for key in keys if any(key not in self._stored[d] for d in directions)]
        if wanted and ahead:
            wanted += self.within(ahead, wanted, directions)
        missing = {d: list({k for k in wanted if k not in self._stored[d]}) for d in directions}
        self._fetch({direction: keys for direction, keys in missing.items() if keys})

    def add_constructor_calls(self, key: str, constructors: Sequence[Found]) -> None:
        """Count each caller of a class's constructors as a caller of the class, `via` that one.

        A construction has an edge to both, but `super(...)` has one to the constructor alone.
        """
        own = [each.key for each in constructors]
        self.fetch([key, *own], ["inbound"])
        inbound = self._stored["inbound"]
        known = {key, *own, *(edge.key for edge in inbound[key] if edge.edge_type == "CALLS")}
        inbound[key] += [
            edge._replace(via=constructor.id)
            for constructor in constructors
            for edge in inbound[constructor.key]
            if edge.edge_type == "CALLS" and edge.key not in known
        ]

    def within(self, hops: int, keys: list[str], directions: Sequence[Direction]) -> list[str]:
        """The nodes up to so many stored edges from some others."""
        direction = directions[0] if len(directions) == 1 else "any"
        reach = statement("walk/reach", types=self._edge_types, hops=hops)
        return list(self._view.run(reach, keys=keys, direction=direction)[0]["keys"])

    def declared_methods(
        self, projects: Sequence[str], include_tests: bool
    ) -> list[DeclaredMethod]:
        """All the dispatch within some projects, for a GDS projection."""
        scope = {"projects": projects, "include_tests": include_tests}
        overrides = self._view.run("gds/overrides", **scope)[0]["keys"]
        return self._methods(self._query(overrides, "inbound", projection=scope))

    def _query(self, keys: list[str], direction: Direction, **only: object) -> Row:
        query = statement("walk/edges", types=self._edge_types)
        flags = {"inbound": direction == "inbound", "dispatch": "CALLS" in self._edge_types}
        left_out = {"known": list(self._related), "strangers": self._strangers}
        return self._view.run(query, keys=keys, only=only, **flags, **left_out)[0]

    def _methods(self, row: Row) -> list[DeclaredMethod]:
        self._related.update(row["related"])
        return [DeclaredMethod(method, self._related) for method in row["methods"]]

    def _fetch(self, keys: Mapping[Direction, list[str]], listed: int | None = None) -> list[Row]:
        """Cache the nodes' edges, and return the row of walk/edges.cypher for each direction."""
        queries = [partial(self._query, keys[each], each, listed=listed) for each in keys]
        rows = at_once(queries, sum(map(len, keys.values())))
        for direction, row in zip(keys, rows, strict=True):
            stored = self._stored[direction]
            stored.update({key: [] for key in keys[direction]})
            for end, id, is_test, project, edges in row["ends"]:
                for key, type_, *details in edges:
                    edge = AdjacentEdge(end, id, is_test, project, type_, None, *details)
                    stored[key].append(edge)
            for method in self._methods(row):
                for key, group in method.groups(direction):
                    self._groups[key, direction].append(group)
        return rows


def _strangers(view: View) -> dict[str, list[str]]:
    """The `$strangers` of walk/edges.cypher.

    Only a project and its dependents hold instances of its classes. It holds its libraries' too,
    but none of their tests', nor of another project that only shares a library with it.
    """
    others = view.linked.keys() - view.dependents
    return {
        "callers": sorted(others),
        "overrides": sorted(others - view.libraries),
        "test_overrides": sorted(others),
    }


class NonTestAdjacency(Adjacency):
    """For a walk that leaves out test code, and only counts what it would otherwise reach.

    Most calls are by tests, so this fetches a fraction of the edges.
    """

    def survey(self, start: str, directions: Sequence[Direction], depth: int) -> list[bool]:
        """Fetch all that the walk needs. For each node within `depth`, say if it is test code."""
        search = BreadthFirst({start: False})
        visited: set[Hashable] = set()
        for _ in search.hops(depth):
            keys = sorted(search.frontier, key=search.frontier.__getitem__)  # Test code comes last.
            listed = len(keys) - sum(search.frontier.values())
            ends: dict[str, bool] = {}
            for row in self._fetch(dict.fromkeys(directions, keys), listed):
                ends |= dict.fromkeys(row["tests"], True)
                ends |= {end[0]: False for end in row["ends"]}
            groups = [g for d in directions for key in keys for g in self._groups.get((key, d), ())]
            for group in unvisited(list({g.key: g for g in groups}.values()), visited):
                ends |= {end.key: end.is_test for end in group.ends}
            search.advance(ends.items())
        return [is_test for key, is_test in search.reached.items() if key != start]
