"""The part of an impact's work that is done when a project is indexed."""

from collections.abc import Callable

from codehop_queries import guard
from codehop_queries.db.access import LimitedDatabase
from codehop_queries.db.database import Database
from codehop_queries.db.view import View
from codehop_queries.impact import basis
from codehop_queries.model.garbage_collection import collector_paused
from codehop_queries.model.runtime import Runtimes

_FEW_FILES, _SMALL_SHARE = 20, 0.02
"""An impact makes up for so many changed files in far less time than storing again takes."""


def prepare(
    database: Database,
    project: str,
    nodes: int,
    runtimes: Runtimes,
    progress: Callable[[int, int], None],
) -> None:
    """Store the states of a project with so many nodes, unless those stored will still serve."""
    if nodes < basis.LEAST_NODES or _will_serve(database, project, runtimes):
        return
    progress(0, 1)
    # Every reader gets the same states, so they hold nothing of other projects.
    alone = LimitedDatabase(database, [project])
    properties = guard.read(alone, project, lambda view: _packed(view, runtimes))
    database.write("impact/store", project=project, **properties)
    progress(1, 1)


def _will_serve(database: Database, project: str, runtimes: Runtimes) -> bool:
    """It needs no guard: a wrong answer costs only time, since each impact checks for itself."""
    for version in database.read("impact/version", project=project):
        now = basis.Basis.of(version)
        if (files := now.files_changed_since(version["basis"], runtimes)) is not None:
            return len(files) <= max(_FEW_FILES, _SMALL_SHARE * len(now.digests))
    return False


@collector_paused()
def _packed(view: View, runtimes: Runtimes) -> dict[str, bytes]:
    # Slow to import, and most updates need neither.
    from codehop_queries.impact.builder import all_states
    from codehop_queries.impact.stored import Packer

    packer = Packer(view, runtimes)
    return {"basis": packer.basis, "states": packer.pack(*all_states(view, packer.outline))}
