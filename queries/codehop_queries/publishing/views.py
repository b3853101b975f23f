"""Decides which projects are the team's, and which only stand in for one of those.

It is settled in the transaction that publishes, so no reader or link ever takes a copy for a
project in its own right.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial

from codehop_queries.db.database import Transaction
from codehop_queries.db.origins import Origin, origins_in, place_of
from codehop_queries.db.projects import TeamsProject
from codehop_queries.model.views import base_named_in
from codehop_queries.publishing import links
from codehop_queries.publishing.digests import text_digest

_Texts = Callable[[str], set[tuple[str, str]]]


def refuse_teams(transaction: Transaction, project: str) -> None:
    if any(each.name == project and each.synced for each in _origins(transaction, project)):
        raise TeamsProject(project)


def settle(transaction: Transaction, project: str) -> None:
    """Call it when a project is new or gone, comes from elsewhere, or has become the team's."""
    transaction.run("publishing/lock_global")
    origins = _origins(transaction, project)
    teams = [each for each in origins if each.synced]
    all_teams = cache(lambda: [each for each in _origins(transaction) if each.synced])
    texts = cache(partial(_texts, transaction))
    for each in origins:
        if each.name == project or each.view_of == project:
            base = None if each.synced else _base(each, all_teams(), texts)
        else:
            base = each.view_of or _base(each, [t for t in teams if t.name == project], texts)
        # Of several that provide a package, the team's is preferred.
        if base != each.view_of or (each.synced and each.name == project):
            links.set_base(transaction, each.name, base)


def _base(project: Origin, teams: Iterable[Origin], texts: _Texts) -> str | None:
    if project.synced:
        return None
    copied = (team.name for team in teams if _is_copy(project, team, texts))
    return base_named_in(project.name) or next(copied, None)


def _is_copy(project: Origin, team: Origin, texts: _Texts) -> bool:
    """By its repository, or else by having at least half of the same files."""
    is_clone = project.root_commit is not None and project.root_commit == team.root_commit
    if is_clone or place_of(project.origin) in team.places:
        inner, outer = sorted((project.subfolder or "", team.subfolder or ""), reverse=True)
        return inner.startswith(outer)
    if 2 * min(project.files, team.files) < max(project.files, team.files):
        return False
    ours, theirs = texts(project.name), texts(team.name)
    return 2 * len(ours & theirs) >= max(len(ours), len(theirs), 1)


def _texts(transaction: Transaction, project: str) -> set[tuple[str, str]]:
    digests = transaction.run("views/texts", project=project)[0]["digests"]
    return {(name, text_digest(digest)) for name, digest in digests}


def _origins(transaction: Transaction, only_team: str | None = None) -> list[Origin]:
    """All, or with `only_team` all but the team's other projects, which may be many."""
    return origins_in(transaction.run("views/origins", only_team=only_team))
