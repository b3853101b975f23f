"""Consistent reads: an answer comes from one whole version of a project, never from a mix.

A commit is not atomic to Neo4j's readers. So a reader notes the project's state, does its work,
looks at the state again and starts over if it moved. These are separate transactions, because
their bookmarks then make each wait for a commit that is still being applied.

The first look may be of any age: revisions never repeat, so a state that is the same afterwards was
the same all along.

A traversal can leave a project by a link, so the state is that of all the projects that links join.
A branch's view is in no state but its own, so it never holds up a question about another project.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from codehop_queries.db.access import check_answer, require_all_projects
from codehop_queries.db.database import Database, Row
from codehop_queries.db.projects import Project, UnknownProject, list_projects
from codehop_queries.db.view import View
from codehop_queries.errors import CodehopError
from codehop_queries.model.components import reachable
from codehop_queries.model.schema import check_format

T = TypeVar("T")

# A reader gives up only when it has spent both.
_ATTEMPTS = 5
_PATIENCE_SECONDS = 30.0


def read(
    database: Database,
    project: str,
    work: Callable[[View], T],
    *,
    is_quick: bool = False,
    is_local: bool = False,
) -> T:
    """What `work` makes of one version of the project. It may be called more than once.

    Work that `is_quick` is first tried on the state that the last reader saw. That spares the first
    look, and costs an attempt when the project has changed since. It must keep nothing.
    Work that `is_local` follows no link, so the other projects are not looked at.
    """

    def attempt(states: list[_State]) -> T:
        if not states or states[0].project is None:
            raise UnknownProject(project, (each.name for each in list_projects(database)))
        database.remembered[project, database.visible] = states
        answer = work(_view(database, states[0].project, states))
        check_answer(database, answer)
        return answer

    def look() -> list[Row]:
        if not database.shows(project):
            return []
        alone = is_local or database.visible == frozenset([project])
        rows = database.read("crossrepo/states", project=project, alone=alone)
        return _joined(project, [row for row in rows if database.shows(row["name"])])

    seen = database.remembered.get((project, database.visible)) if is_quick else None
    return _guarded(database, look, attempt, seen)


def read_all(database: Database, work: Callable[[], T]) -> T:
    """What `work` returns while no project at all changes. It may be called more than once."""
    require_all_projects(database)
    return read_visible(database, work)


def read_visible(database: Database, work: Callable[[], T]) -> T:
    """As `read_all`, for work that itself keeps to the projects that the caller may see."""

    def look() -> list[Row]:
        return [row for row in database.read("projects/states") if database.shows(row["name"])]

    return _guarded(database, look, lambda _: work())


@dataclass(frozen=True)
class _State:
    """What a reader compares before and after its work, for one project."""

    name: str
    revision: int | None
    in_cutover: bool
    project: Project | None
    link_revision: str | None
    unlinked: bool
    """Its links may be out of date."""
    providers: tuple[str, ...]
    peers: tuple[str, ...]
    """For a view, the projects that it may have links with, in either direction."""


def _view(database: Database, project: Project, states: list[_State]) -> View:
    if len(states) == 1 and states[0].link_revision is None:
        alone = (project.name,) if project.view_of else None
        return View(database, project, revision=states[0].revision, world=alone)
    joined = {state.name: state.project for state in states if state.project}
    base = joined.pop(project.view_of or "", None)
    stamp = repr(sorted((each.name, each.revision, each.link_revision) for each in states))
    providers = {each.name: each.providers for each in states}
    view = View(database, project, tuple(joined.values()), stamp, providers=providers)
    if not project.view_of:
        return view
    return replace(view, base=base, world=tuple(sorted(joined)), providers=_with_view(states))


def _with_view(states: list[_State]) -> dict[str, tuple[str, ...]]:
    """Each project's providers, with the first project, a view, in the place of its base."""
    own, *others = states
    base, users = own.project and own.project.view_of, set(own.peers) - set(own.providers)
    providers = {own.name: own.providers}
    for each in (each for each in others if each.name != base):
        is_user = each.name in users or base in each.providers
        providers[each.name] = (*(p for p in each.providers if p != base), *[own.name] * is_user)
    return providers


def _joined(project: str, rows: list[Row]) -> list[Row]:
    """The project's row, and then those of the projects that chains of links join it to."""
    by_name, neighbours = {row["name"]: row for row in rows}, defaultdict(set)
    for row in rows:
        base = row["project"] and row["project"]["view_of"]
        for provider in by_name.keys() & [*(row["providers"] or ()), *(row["peers"] or ()), base]:
            neighbours[row["name"]].add(provider)
            neighbours[provider].add(row["name"])
    names = reachable(by_name.keys() & {project}, lambda name: sorted(neighbours[name]))
    return [by_name[name] for name in names]


def _guarded(
    database: Database,
    look: Callable[[], list[Row]],
    work: Callable[[list[_State]], T],
    seen: list[_State] | None = None,
) -> T:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    attempts = 0
    after = seen or _states(look())
    while attempts < _ATTEMPTS or time.monotonic() < deadline:
        attempts += 1
        before = after
        if any(state.in_cutover or state.unlinked for state in before):
            _finish_writes(database, before)
            after = _states(look())
            continue
        try:
            answer = work(before)
        except Exception:
            # A mixed graph can break the work in any way, so only a steady one's error is real.
            if (after := _states(look())) == before:
                raise
        else:
            after = _states(look())
            # What was seen long ago may hold still, but no longer says how old the project is.
            if after == before and (before is not seen or _ages(after) == _ages(before)):
                return answer
    raise CodehopError(
        f"The graph changed under each of {attempts} attempts to read it. "
        "Ask for less, or ask again when indexing is done."
    )


def _ages(states: list[_State]) -> list[str]:
    return [each.project.indexed_at for each in states if each.project and each.project.synced]


def _states(rows: list[Row]) -> list[_State]:
    states = []
    for row in rows:
        stored = row["project"]
        if stored:
            check_format(stored)
        project = Project.from_properties(stored) if stored else None
        providers, peers = (tuple(row.get(key) or ()) for key in ("providers", "peers"))
        links = row["link_revision"], bool(row["unlinked"]), providers, peers
        states.append(_State(row["name"], row["revision"], row["in_cutover"], project, *links))
    return states


def _finish_writes(database: Database, states: list[_State]) -> None:
    """Help with unfinished cut-overs and links. That waits for a writer, or replaces a dead one."""
    # Slow to import, and rarely needed.
    from codehop_queries.publishing.cutover import finish_cutover
    from codehop_queries.publishing.links import relink

    for state in states:
        if state.in_cutover:
            finish_cutover(database, state.name)
    relink(database, [state.name for state in states if state.unlinked])
