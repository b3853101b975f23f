"""How well each project is kept up: its age, and how its latest sync ended."""

import time
from datetime import datetime
from typing import TypedDict

from codehop_queries.db.database import Database
from codehop_queries.db.projects import list_projects

# A repository that never became a project cannot be removed, so its failure has to lapse. A
# nightly job repeats it sooner than this.
_FAILURE_SECONDS = 2 * 86_400


class Upkeep(TypedDict):
    """A project that has only failed has no age, and one that `sync` does not keep only an age."""

    name: str
    age_seconds: float | None
    last_sync_success: bool | None
    last_sync_timestamp_seconds: float | None
    last_sync_duration_seconds: float | None


def upkeep(database: Database) -> list[Upkeep]:
    """For the projects that the reader may know of, by name. Views are nobody's to keep up."""
    now = time.time()
    ages = {
        project.name: max(now - datetime.fromisoformat(project.indexed_at).timestamp(), 0)
        for project in list_projects(database)
        if not project.view_of
    }
    results = {row["project"]: row for row in database.read("leases/results")}
    failing = {
        name
        for name, row in results.items()
        if database.shows(name) and not row["succeeded"] and now - row["ended"] < _FAILURE_SECONDS
    }
    return [
        Upkeep(
            name=name,
            age_seconds=ages.get(name),
            last_sync_success=results.get(name, {}).get("succeeded"),
            last_sync_timestamp_seconds=results.get(name, {}).get("ended"),
            last_sync_duration_seconds=results.get(name, {}).get("seconds"),
        )
        for name in sorted(ages.keys() | failing)
    ]
