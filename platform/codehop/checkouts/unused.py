"""Notes when a view is used, and removes those that are not."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from codehop_queries.db.database import Database, StatementError
from codehop_queries.db.projects import Project, UnknownProject, list_projects
from codehop_queries.gds.projections import drop_projections
from codehop_queries.model.views import UNUSED_DAYS, base_named_in

_NOTED_EVERY = timedelta(hours=1)

_log = logging.getLogger(__name__)


def note_use(database: Database, project: Project) -> None:
    """Few questions write, and one under a read-only login goes unnoted."""
    if project.view_of and _unused_for(project) > _NOTED_EVERY:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        try:
            database.write("views/note_use", project=project.name, now=now)
        except StatementError as error:
            _log.info("The use of %s was not noted: %s", project.name, error)


def remove_unused(database: Database) -> None:
    """What analysts added to them is kept aside. A second copy is its maker's to remove."""
    from codehop_queries.publishing import remove

    for each in list_projects(database):
        if each.view_of and base_named_in(each.name) and _unused_for(each).days >= UNUSED_DAYS:
            with suppress(UnknownProject):  # Another worker came first.
                remove(database, each.name)
                drop_projections(database, each.name)
                _log.warning("Removed %s, a view unused for %d days.", each.name, UNUSED_DAYS)


def _unused_for(view: Project) -> timedelta:
    return datetime.now(UTC) - datetime.fromisoformat(max(view.indexed_at, view.used_at or ""))
