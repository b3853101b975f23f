"""Does the slow part of a large project's saved queries while the analyst logs in to Browser."""

import logging

from codehop.progress import Progress
from codehop.server import address_of
from codehop.server.browser_guide import PARAMETERS
from codehop.settings import Settings
from codehop_queries import guard
from codehop_queries.db.database import Database
from codehop_queries.db.statements import Statement, saved_queries
from codehop_queries.db.view import View
from codehop_queries.errors import CodehopError
from codehop_queries.gds.rank import rank

LEAST_NODES = 10_000
"""On a smaller project, each query is quick as it is."""

_CENTRAL_ROWS = 25
_SLOW_TO_PLAN = ("callers", "callees", "central")
_STAGE = "Preparing the saved queries"

_log = logging.getLogger(__name__)


def warm_up(settings: Settings, project: str | None, progress: Progress) -> None:
    """With no `project`, it is for the largest. The queries give the same answers without this."""
    try:
        with Database(address_of(settings)) as database:
            for row in database.read(
                "browser/large_project", project=project, least_nodes=LEAST_NODES
            ):
                progress(_STAGE, 0, 1)
                if not row["is_ranked"]:
                    store_ranks(database, row["name"])
                _plan(database, row["name"])
                progress(_STAGE, 1, 1)
    except CodehopError as error:  # The login may be read-only, or the server may lack GDS.
        _log.info("The saved queries were not prepared. %s", error)


def store_ranks(database: Database, project: str) -> None:
    """Store what `central` would compute."""

    def ranks(view: View) -> dict[str, object]:
        nodes = rank(
            view, (), direction=None, edge_types=None, include_tests=False, limit=_CENTRAL_ROWS
        )["nodes"]
        return {
            "generation": view.generation,
            "ids": [node["id"] for node in nodes],
            "scores": [node["score"] for node in nodes],
        }

    found = guard.read(database, project, ranks, is_local=True)
    database.write("browser/store_ranks", project=project, **found)


def _plan(database: Database, project: str) -> None:
    """Neo4j keeps the plans. One that has just started also loads and compiles its planner."""
    for name in _SLOW_TO_PLAN:
        explained = Statement(f"EXPLAIN {saved_queries()[name]}")
        database.read(explained, **PARAMETERS | {"project": project})
