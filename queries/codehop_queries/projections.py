"""GDS projections: made on demand, shared between processes by name, and dropped when stale.

A name holds the project's generation, so a projection of an older graph is never read. The server
is asked for its projections at each use, so one lost in a restart is simply made again.
"""

import hashlib
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

from codehop_queries.answers import Heading
from codehop_queries.database import Database, Row, StatementError
from codehop_queries.errors import CodehopError
from codehop_queries.guard import View
from codehop_queries.lookup import Found
from codehop_queries.schema import RELATIONSHIPS
from codehop_queries.statements import statement, template
from codehop_queries.steps import LEAST_CONFIDENCE

MOST_KEPT = 12
"""Even a tiny projection takes tens of megabytes of the server's heap, so the oldest give way."""
_ATTEMPTS = 3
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
class Shape:
    """What a projection holds. One with `own` parts serves a single question and is dropped,
    because a team changes its own nodes and edges without raising the generation.
    """

    edge_types: tuple[str, ...]
    headings: tuple[Heading, ...]
    include_tests: bool
    own: bool
    history: bool = False
    linked: bool = False
    """Whether it takes in the projects that links join to this one."""
    coordinates: bool = False


def shape_for(
    ends: Sequence[Found],
    edge_types: Sequence[str],
    headings: Sequence[Heading],
    include_tests: bool,
) -> Shape:
    """The shape that holds the given nodes. A question about test code takes in all test code."""
    return Shape(
        tuple(edge_types),
        tuple(headings),
        include_tests=include_tests or any(end.is_test for end in ends),
        own=any(end.is_own for end in ends) or not RELATIONSHIPS.keys() >= set(edge_types),
        history="TOUCHES" in edge_types or any(end.symbol["kind"] in _HISTORY for end in ends),
    )


def run_algorithm(view: View, shape: Shape, query: str, /, **parameters: Any) -> list[Row]:
    """Run a statement with a projection as its `$graph`. One without edges gives no rows."""
    name = _name(view, shape)
    try:
        for _ in range(_ATTEMPTS):
            if not _ensure(view, shape, name):
                return []
            try:
                return view.run(query, graph=name, **parameters)
            except StatementError:
                if name in _existing(view.database, view.name):
                    raise
        raise CodehopError(f"The projection {name} was dropped each time it was made. Ask again.")
    finally:
        if shape.own and name in _existing(view.database, view.name):
            view.run("gds/drop", graph=name)


def drop_projections(database: Database, project: str, *, before: int | None = None) -> None:
    """Drop a project's projections: all, or those of the generations before a given one."""
    try:
        names = _existing(database, project)
    except GdsMissing:
        return
    for name in names:
        if before is None or int(name.split(":")[3]) < before:
            database.read("gds/drop", graph=name)


def _ensure(view: View, shape: Shape, name: str) -> int:
    """Make the projection unless it exists, and return how many edges it has."""
    existing = _existing(view.database, view.name)
    if name in existing:
        return existing[name]
    drop_projections(view.database, view.name, before=view.generation)
    for other in existing:  # The same shape, from before a linked project changed.
        if other.rpartition(":")[0] == name.rpartition(":")[0]:
            view.run("gds/drop", graph=other)
    longitudes = _longitudes(view, shape) if shape.coordinates else {}
    for row in view.database.read("gds/oldest", spared=MOST_KEPT - 1):
        view.run("gds/drop", graph=row["name"])
    try:
        rows = view.run(
            statement("gds/project", types=shape.edge_types),
            graph=name,
            projects=[view.name, *(view.linked if shape.linked else ())],
            headings=shape.headings,
            dispatch="CALLS" in shape.edge_types,
            include_tests=shape.include_tests,
            own_nodes=shape.own,
            history=shape.history,
            least_confidence=LEAST_CONFIDENCE,
            longitudes=longitudes,
        )
    except StatementError:
        # Another process may have made the same projection first.
        existing = _existing(view.database, view.name)
        if name not in existing:
            raise
        return existing[name]
    return int(rows[0]["edges"] or 0)


def _longitudes(view: View, shape: Shape) -> dict[str, float]:
    undirected = replace(shape, headings=("inbound", "outbound"), coordinates=False)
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


def _name(view: View, shape: Shape) -> str:
    # With the statement in the digest, two versions of codehop share only what they build alike.
    recipe = repr((shape, view.visible, template("gds/project").body)).encode()
    variant = uuid.uuid4().hex if shape.own else hashlib.sha256(recipe).hexdigest()[:12]
    stamp = hashlib.sha256(view.stamp.encode()).hexdigest()[:12]
    return f"{_prefix(view.database, view.name)}{view.generation}:{variant}:{stamp}"
