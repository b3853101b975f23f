"""Chooses the project for a question that names none, and the one that `index` writes to."""

import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from codehop.checkouts.checkout import Checkout
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.git import GitError, WorkTree
from codehop_queries.db.origins import Origin
from codehop_queries.db.projects import TeamsProject, offer
from codehop_queries.errors import RequestError
from codehop_queries.model.views import base_named_in

_log = logging.getLogger(__name__)


class Choice(NamedTuple):
    """`root` is where the project's files are on this machine, if the folder is among them.

    It `is_own` if it is this branch's view or was indexed from there, and is not the team's.
    """

    project: Origin
    root: Path | None = None
    is_own: bool = False
    checkout: Checkout | None = None


class Target(NamedTuple):
    """What `index` is to read, and where it is to put that. `base` is set for a branch's view."""

    root: Path
    name: str
    base: Origin | None = None


class Chooser:
    """It keeps what git said, so a server's later questions start no process."""

    def __init__(self, owner: str | None) -> None:
        self._owner = owner
        self._checkouts: dict[Path, Checkout] = {}

    def for_question(
        self, projects: Sequence[Origin], folder: str | os.PathLike[str] | None = None
    ) -> Choice:
        """The project of `folder`, or else of the current folder, or else the only one."""
        others = [each for each in projects if not _is_view(each)]
        for place in filter(None, (folder, os.curdir)):
            here = Path(os.path.realpath(os.path.expanduser(place)))
            for checkout in self._around(here):
                if choice := _in_checkout(projects, others, checkout, here):
                    return choice
            if choice := _rooted(others, (here, *here.parents), None):
                return choice
        names = [each.name for each in others or projects]
        if len(names) == 1:
            return Choice((others or projects)[0])
        cause = f"No project holds {printable(str(here))}." if names else "There is no project."
        raise RequestError(f"{cause} {offer(names)}")

    def for_index(
        self, projects: Sequence[Origin], folder: Path, name: str | None, force: bool
    ) -> Target:
        """In a checkout of a team's project: this branch's view, or with `force` that project."""
        teams = [each for each in projects if each.synced and name in (None, each.name)]
        checkout = next(self._around(folder), None) if teams else None
        team = _clone_of(teams, checkout, folder, projects) if checkout else None
        if checkout and team and checkout.tracks(folder):
            root = _root_in(checkout, team)
            view = Target(root, checkout.view_name(team.name), team)
            return Target(root, team.name) if force else view
        name = printable(folder.name if name is None else name)
        if not force and any(each.name == name for each in teams):
            raise TeamsProject(name)
        return Target(folder, name)

    def _around(self, folder: Path) -> Iterator[Checkout]:
        """The checkouts that hold a folder, nearest first."""
        for top in (each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")):
            try:
                if not (top in self._checkouts and self._checkouts[top].is_current):
                    if (tree := WorkTree.at(top)) is None:
                        continue
                    self._checkouts[top] = Checkout(tree, self._owner)
            except GitError as error:  # An index of it gives the warning.
                _log.info("%s is taken for a plain folder, because %s", top, error)
                continue
            yield self._checkouts[top]


def _in_checkout(
    projects: Sequence[Origin], others: Sequence[Origin], checkout: Checkout, here: Path
) -> Choice | None:
    folders = [each for each in (here, *here.parents) if each.is_relative_to(checkout.top)]
    views = [each for each in projects if _is_view(each)]
    names = set(map(checkout.view_name, {each.view_of for each in views if each.view_of}))
    mine = [each for each in views if each.name in names]
    # A view that was made from here spares the search for the repository.
    if choice := _rooted(mine, folders, checkout):
        return choice
    team = _clone_of([each for each in others if each.synced], checkout, here, projects)
    for view in (each for each in mine if team and each.view_of == team.name):
        return Choice(view, _root_in(checkout, view), True, checkout)
    if choice := _rooted([each for each in others if not each.synced], folders, checkout):
        return choice
    stored = team or _clone_of([e for e in others if not e.view_of], checkout, here, projects)
    return Choice(stored, _root_in(checkout, stored), False, checkout) if stored else None


def _rooted(
    projects: Sequence[Origin], folders: Sequence[Path], checkout: Checkout | None
) -> Choice | None:
    """The project that was indexed from the first of some folders that any was."""
    for folder in folders:
        root = printable(str(folder))
        rooted = [each for each in projects if each.root == root]
        if len(rooted) > 1:
            names = [each.name for each in rooted]
            raise RequestError(f"Several projects were indexed from {root}. {offer(names)}")
        if rooted:
            return Choice(rooted[0], folder, not rooted[0].synced, checkout)
    return None


def _clone_of(
    candidates: Sequence[Origin], checkout: Checkout, folder: Path, projects: Sequence[Origin]
) -> Origin | None:
    """The innermost of some projects of the checkout's repository that holds a folder.

    Of two branches that are both in the graph, it is the one with a view here, or the namesake.
    """
    clones = checkout.clones_among(candidates)
    around = [each for each in clones if folder.is_relative_to(_root_in(checkout, each))]
    depth = max((len(each.subfolder or "") for each in around), default=0)
    found = [each for each in around if len(each.subfolder or "") == depth]
    if len(found) > 1:
        names = {each.name for each in projects}
        viewed = [each for each in found if checkout.view_name(each.name) in names]
        namesakes = [each for each in found if each.name == _root_in(checkout, each).name]
        found = viewed or namesakes or found
    if len(found) > 1:
        raise RequestError(
            f"{printable(str(checkout.top))} is a checkout of several projects. "
            f"{offer([each.name for each in found])}"
        )
    return found[0] if found else None


def _root_in(checkout: Checkout, project: Origin) -> Path:
    return checkout.top / (project.subfolder or "")


def _is_view(project: Origin) -> bool:
    """A second copy is chosen as any other project is."""
    return bool(project.view_of and base_named_in(project.name))
