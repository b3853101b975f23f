"""Finds the local checkout of an indexed project, which `impact --diff` reads."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from codehop_ingest.changes.diff.checkout import Checkout
from codehop_ingest.system.git import SYNCED_REF, GitError
from codehop_queries.errors import RequestError

_FILES_SAMPLED = 50
_LACKS_FILES = "it lacks most of the project's files"
_WAY_OUT = "Run this in a checkout of the project, name one with --checkout, or give a patch."


class NoCheckout(RequestError):
    """No folder at hand can stand for the project."""


class IndexedProject(NamedTuple):
    """What the graph knows of a project's folder, which may have been on another machine."""

    name: str
    files: Collection[str]
    root: str | None = None
    subfolder: str | None = None
    commit: str | None = None
    root_commit: str | None = None


def find_checkout(here: Path, project: IndexedProject) -> Checkout:
    """The project's folder in the checkout that holds `here`, or in none, the indexed folder."""
    nearby = Checkout(here)
    if nearby.is_git:
        if cause := _why_unrelated(nearby, project):
            raise _not_a_checkout(nearby.top, project, cause)
        if found := _within(nearby, project):
            return found
        raise _not_a_checkout(nearby.top, project, _LACKS_FILES)
    for folder in (nearby.root / (project.subfolder or ""), nearby.root, *nearby.root.parents):
        if str(folder) == project.root or _holds_most(folder, project):
            return Checkout(folder)  # an unpacked copy, which may have been edited
    indexed = indexed_checkout(project)
    # Nobody edits the nightly job's clone, so it would always show that nothing has changed.
    if indexed is None or indexed.knows(SYNCED_REF):
        raise NoCheckout(
            f"No checkout of project {project.name!r} was found: {nearby.root} is in no git "
            f"repository. {_WAY_OUT}"
        )
    return indexed


def named_checkout(folder: Path, project: IndexedProject) -> Checkout:
    """The project's folder, given it or any other of its checkout. Its history may be any."""
    named = Checkout(folder)
    if _holds_most(named.root, project):
        return named
    if found := _within(named, project):
        return found
    if any(map(named.holds, project.files)):
        return named
    raise _not_a_checkout(named.root, project, _LACKS_FILES)


def indexed_checkout(project: IndexedProject) -> Checkout | None:
    """The folder that was indexed, if that path still holds the project on this machine."""
    if not (project.root and os.path.isdir(project.root)):
        return None
    try:
        indexed = Checkout(Path(project.root))
    except GitError:
        return None  # It is another user's, such as the nightly job's.
    if _shares_history(indexed, project):
        return indexed
    is_same = _holds_most(indexed.root, project) and not _why_unrelated(indexed, project)
    return indexed if is_same else None


def _shares_history(checkout: Checkout, project: IndexedProject) -> bool:
    return any(
        commit and checkout.knows(commit) for commit in (project.commit, project.root_commit)
    )


def _why_unrelated(checkout: Checkout, project: IndexedProject) -> str | None:
    """Any clone, fork or work tree has the first commit, unless it is shallow."""
    first = project.root_commit
    if first and checkout.has_whole_history and not _shares_history(checkout, project):
        return f"it lacks the project's first commit, {first[:12]}"
    return None


def _within(checkout: Checkout, project: IndexedProject) -> Checkout | None:
    """The project's folder in a work tree: where it was in the indexed one, unless it has moved."""
    top = checkout.top
    usual = top / (project.subfolder or "")
    above = [each for each in (checkout.root, *checkout.root.parents) if each.is_relative_to(top)]
    names = Path(project.root or "").parts[1:]
    folders = [usual, *above, *(top.joinpath(*names[n:]) for n in range(len(names)))]
    folders = [each for each in folders if os.path.isdir(each) and each.resolve() == each]
    for folder in folders:
        if _holds_most(folder, project) and (found := Checkout(folder)).top == top:
            return found
    # The change itself may have moved or deleted most of the files.
    is_same = str(usual) == project.root or _shares_history(checkout, project)
    return Checkout(usual) if is_same and usual in folders else None


def _holds_most(folder: Path, project: IndexedProject) -> bool:
    sample = sorted(project.files)[:: max(1, len(project.files) // _FILES_SAMPLED)]
    return 2 * sum(os.path.isfile(folder / file) for file in sample) > len(sample)


def _not_a_checkout(folder: Path, project: IndexedProject, cause: str) -> NoCheckout:
    return NoCheckout(
        f"{folder} is not a checkout of project {project.name!r}: {cause}. {_WAY_OUT}"
    )
