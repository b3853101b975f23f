"""Limits a reader to some projects, so that to it the others do not exist.

The limit travels on the `Database`. `projects` and `guard` obey it, and a guarded view hands it
to each statement as `$visible`. A statement that follows an edge out of the project keeps only
the far ends that are visible.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from codehop_queries.db.database import Database
from codehop_queries.errors import CodehopError, RequestError

T = TypeVar("T")

LIMITED_NOTE = (
    "This caller is limited to some projects. Callers, users and tests in any other are not "
    "counted, so code may be in use although nothing here uses it."
)
"""For a limited reader's answers, whether or not there is anything to hide."""


class Forbidden(RequestError):
    """This caller may not ask that."""


class LimitedDatabase(Database):
    """Another database's connections, for a reader of some of the projects that it shows."""

    def __init__(self, whole: Database, projects: Iterable[str]) -> None:
        self._whole = whole
        self.address, self.remembered = whole.address, whole.remembered
        self.visible = frozenset(filter(whole.shows, projects))

    def close(self) -> None:
        """The connections are not ours to close."""

    def last_commit(self) -> object:
        return self._whole.last_commit()

    def _in_session(
        self, work: Callable[[Any], T], timeout: float | None, warns: bool = False
    ) -> T:
        return self._whole._in_session(work, timeout, warns)


def require_all_projects(database: Database) -> None:
    """Refuse a limited reader what no limit can hold."""
    if database.visible is not None:
        raise Forbidden(
            "Raw Cypher sees every project, and this caller is limited to some. "
            "Ask with trace_path, symbol or search, or word the plan's step in plain words."
        )


def check_answer(database: Database, answer: object) -> None:
    """The last defence: withhold an answer in which a statement let a hidden node through."""
    pending = [] if database.visible is None else [answer]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            if isinstance(project := value.get("project"), str) and not database.shows(project):
                raise CodehopError("The answer failed a check and was withheld. Report this fault.")
            pending.extend(value.values())
        elif isinstance(value, list | tuple):
            pending.extend(value)
