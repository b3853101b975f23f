"""The part of an impact's work that is done when a project is indexed."""

from collections.abc import Callable

from codehop_queries import guard
from codehop_queries.db.access import LimitedDatabase
from codehop_queries.db.database import Database
from codehop_queries.db.view import View
from codehop_queries.impact import stored
from codehop_queries.impact.builder import all_states
from codehop_queries.model.garbage_collection import collector_paused
from codehop_queries.model.runtime import Runtimes

MOST_FILES_BEHIND = 10
"""An impact makes up for so many updated files in far less time than storing again takes."""


@collector_paused()
def prepare(
    database: Database,
    project: str,
    nodes: int,
    runtimes: Runtimes,
    progress: Callable[[int, int], None],
) -> None:
    """Store the states of a project with so many nodes, unless those stored will still serve."""
    if nodes < stored.LEAST_NODES:
        return

    def packed(view: View) -> dict[str, bytes] | None:
        (version,) = view.run("impact/version")
        if stored.drift_since(view, runtimes, version, MOST_FILES_BEHIND):
            return None
        progress(0, 1)
        packer = stored.Packer(view, runtimes, version)
        return {"basis": packer.basis, "states": packer.pack(all_states(view, packer.outline))}

    # Every reader gets the same states, so they hold nothing of other projects.
    if properties := guard.read(LimitedDatabase(database, [project]), project, packed):
        database.write("impact/store", project=project, **properties)
        progress(1, 1)
