"""The in-memory graphs that GDS runs on: made on demand, shared by name, and dropped when stale.

A name holds the project's generation and the database's last commit, so a projection of an older
graph is never read, even where a team has edited edges, which raises no generation. The server is
asked for its projections at each use, so one lost in a restart is simply made again.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

from codehop_queries.db.database import Database, Row, StatementError
from codehop_queries.db.statements import statement, template
from codehop_queries.db.view import View
from codehop_queries.db.vocabulary import own_labels
from codehop_queries.errors import CodehopError
from codehop_queries.gds.virtual_nodes import project_dispatch
from codehop_queries.model.answers import Direction
from codehop_queries.model.schema import RELATIONSHIPS
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import LEAST_CONFIDENCE
from codehop_queries.traversal.lookup import Found

T = TypeVar("T")

MOST_KEPT = 12
"""Even a tiny projection takes tens of megabytes of the server's heap, so the oldest give way."""
_ATTEMPTS = 3
_VIRTUAL_SUFFIX = "+hubs"
_FIRST_VIRTUAL = 2**40  # Above the id of any node.
_HISTORY = ("commit", "pullrequest")
_MISSING_CODES = ("ProcedureNotFound", "ProcedureRegistrationFailed")

# GDS's A* estimates the cost that remains as a great-circle distance, in nautical miles. With each
# node on the equator, as many miles east as it is from a landmark, the triangle inequality keeps
# that estimate from ever being too high.
_MILES_PER_DEGREE = 60.05
_MAX_LONGITUDE = 179.0


class GdsMissing(CodehopError):
    """The server lacks the Graph Data Science library."""

    def __init__(self) -> None:
        super().__init__(
            "This Neo4j does not offer the Graph Data Science library (GDS), which rank, weighted "
            "paths and -k need. Install that plugin and allow `gds.*` in its settings, or unset "
            "CODEHOP_NEO4J_URI to use codehop's own server. Traces and single paths by hops "
            "work without it."
        )


@dataclass(frozen=True)
class ProjectionSpec:
    """Which nodes and edges a projection holds. Questions with the same spec share one."""

    edge_types: tuple[str, ...]
    directions: tuple[Direction, ...]
    include_tests: bool
    own: bool
    """Whether it takes in all of a team's own nodes, and not only those that its edges join."""
    history: bool = False
    linked: bool = False
    """Whether it takes in the projects that links join to this one."""
    coordinates: bool = False
    templates: bool = True


def spec_for(
    ends: Sequence[Found],
    edge_types: Sequence[str],
    directions: Sequence[Direction],
    include_tests: bool,
) -> ProjectionSpec:
    """The spec that holds the given nodes. A question about test code takes in all test code."""
    return ProjectionSpec(
        tuple(edge_types),
        tuple(directions),
        include_tests=include_tests or any(end.is_test for end in ends),
        own=any(end.is_own for end in ends) or not RELATIONSHIPS.keys() >= set(edge_types),
        history="TOUCHES" in edge_types or any(end.kind in _HISTORY for end in ends),
    )


class Projection(NamedTuple):
    name: str
    edges: int

    @property
    def has_virtual_nodes(self) -> bool:
        """Then every edge is two relationships, with a virtual node between them."""
        return self.name.endswith(_VIRTUAL_SUFFIX)


def run_algorithm(view: View, spec: ProjectionSpec, query: str, /, **parameters: Any) -> list[Row]:
    """Run a statement with a projection as its `$graph`. One without edges gives no rows."""
    return using(view, spec, lambda graph: run_on(view, graph, query, **parameters)) or []


def run_on(view: View, graph: Projection, query: str, /, **parameters: Any) -> list[Row]:
    """Run a statement with `$graph`, and the `$hops` and `$first_virtual` to read it by."""
    hops = 2 if graph.has_virtual_nodes else 1
    return view.run(query, graph=graph.name, hops=hops, first_virtual=_FIRST_VIRTUAL, **parameters)


def using(view: View, spec: ProjectionSpec, work: Callable[[Projection], T]) -> T | None:
    """What `work` makes of a projection, or None if that has no edges."""
    for _ in range(_ATTEMPTS):
        if not (graph := _ensure(view, spec)).edges:
            return None
        try:
            return work(graph)
        except StatementError:
            if graph.name in _existing(view.database, view.name):
                raise
    raise CodehopError(f"The projection {graph.name} was dropped each time it was made. Ask again.")


def drop_projections(database: Database, project: str, *, before: int | None = None) -> None:
    """Drop a project's projections: all, or those of the generations before a given one."""
    try:
        names = _existing(database, project)
    except GdsMissing:
        return
    for name in names:
        if before is None or int(name.split(":")[3]) < before:
            database.read("gds/drop", graph=name)


def _ensure(view: View, spec: ProjectionSpec) -> Projection:
    """Make the projection unless it exists."""
    existing = _existing(view.database, view.name)
    name = _name(view, spec)  # After that read, which has learnt of the last commit.
    if made := _named(name, existing):
        return made
    drop_projections(view.database, view.name, before=view.generation)
    for other in existing:  # The same spec, from before the last commit.
        if other.rpartition(":")[0] == name.rpartition(":")[0]:
            view.run("gds/drop", graph=other)
    projects = [view.name, *(view.linked if spec.linked else ())]
    adjacency, has_calls = Adjacency(view, spec.edge_types), "CALLS" in spec.edge_types
    methods = adjacency.declared_methods(projects, spec.include_tests) if has_calls else []
    direct, virtual, has_wide_methods = project_dispatch(adjacency, methods, spec.directions)
    graph = name + _VIRTUAL_SUFFIX if virtual else name
    # A virtual node has no one distance from a landmark, so there A* goes without an estimate.
    longitudes = _longitudes(view, spec) if spec.coordinates and not has_wide_methods else {}
    for row in view.database.read("gds/oldest", spared=MOST_KEPT - 1):
        view.run("gds/drop", graph=row["name"])
    try:
        rows = view.run(
            statement("gds/project", types=spec.edge_types),
            graph=graph,
            projects=projects,
            directions=spec.directions,
            include_tests=spec.include_tests,
            own_nodes=spec.own,
            own_sources=bool(own_labels(view)),
            history=spec.history,
            templates=spec.templates,
            least_confidence=LEAST_CONFIDENCE,
            longitudes=longitudes,
            first_virtual=_FIRST_VIRTUAL,
            direct=direct,
            virtual=virtual,
        )
    except StatementError:
        # Another process may have made the same projection first.
        if made := _named(name, _existing(view.database, view.name)):
            return made
        raise
    return Projection(graph, int(rows[0]["edges"] or 0))


def _named(name: str, existing: dict[str, int]) -> Projection | None:
    found = (each for each in (name, name + _VIRTUAL_SUFFIX) if each in existing)
    return next((Projection(each, existing[each]) for each in found), None)


def _longitudes(view: View, spec: ProjectionSpec) -> dict[str, float]:
    undirected = replace(spec, directions=("inbound", "outbound"), coordinates=False)
    rows = run_algorithm(view, undirected, "gds/landmark")
    return {row["key"]: min(row["cost"] / _MILES_PER_DEGREE, _MAX_LONGITUDE) for row in rows}


def _existing(database: Database, project: str) -> dict[str, int]:
    """The number of edges in each of the project's projections."""
    try:
        rows = database.read("gds/list", prefix=_prefix(database, project))
    except StatementError as error:
        if error.code.endswith(_MISSING_CODES):
            raise GdsMissing from error
        raise
    return {row["name"]: row["edges"] for row in rows}


def _prefix(database: Database, project: str) -> str:
    return f"codehop:{quote(database.address.database, safe='')}:{quote(project, safe='')}:"


def _name(view: View, spec: ProjectionSpec) -> str:
    # With the statement in the digest, two versions of codehop share only what they build alike.
    recipe = repr((spec, view.visible, template("gds/project").body)).encode()
    variant = hashlib.sha256(recipe).hexdigest()[:12]
    state = repr((view.stamp, view.database.last_commit())).encode()
    stamp = hashlib.sha256(state).hexdigest()[:12]
    return f"{_prefix(view.database, view.name)}{view.generation}:{variant}:{stamp}"
