"""Tells whether a folder is the repository that a project was made from."""

from collections.abc import Collection
from dataclasses import dataclass

from codehop_queries.db.database import Row, Transaction
from codehop_queries.db.origins import place_of
from codehop_queries.errors import RequestError
from codehop_queries.publishing.digests import file_paths
from codehop_queries.publishing.state import ProjectState


@dataclass(frozen=True)
class Identity:
    """Where a graph comes from. The schema documents each field, as a property of Project."""

    root: str
    origin: str | None = None
    root_commit: str | None = None
    subfolder: str | None = None


class DifferentRepository(RequestError):
    """The name belongs to a project that was made from something else."""


def described(transaction: Transaction, project: str) -> Row | None:
    """The Project node's account of what it was made from, or None if there is no such node."""
    rows = transaction.run("publishing/described", project=project)
    return rows[0]["project"] if rows else None


def check_identity(
    new: Identity, files: Collection[str], transaction: Transaction, state: ProjectState
) -> None:
    """Refuse to put `files` from `new` in place of another repository's."""
    stored = described(transaction, state.project)
    if stored is None or stored["root"] is None:
        return
    old = Identity(stored["root"], stored["origin"], stored["root_commit"], stored["subfolder"])
    same = _is_same(old, new)
    if same is None:
        digests = transaction.run("publishing/file_digests", key=state.live)[0]["digests"]
        same = _mostly_shared(set(file_paths(name for name, _ in digests)), set(files))
    if not same:
        raise DifferentRepository(
            f"The project {state.project!r} was made from {_shown(old)}, and {_shown(new)} is a "
            "different repository or folder. Nothing was changed. Choose another name, or replace "
            "the project with --force."
        )


def _is_same(old: Identity, new: Identity) -> bool | None:
    """None when git cannot tell, which leaves it to the files' paths."""
    marks = ((place_of(old.origin), place_of(new.origin)), (old.root_commit, new.root_commit))
    agreements = [first == second for first, second in marks if first and second]
    if any(agreements):
        return old.subfolder == new.subfolder or None
    if old.root != new.root:
        return False if agreements else None
    if old.origin and new.origin:
        return False
    # In the same folder, a new first commit may only mean that the old one was amended.
    return None if agreements else True


def _mostly_shared(old: set[str], new: set[str]) -> bool:
    return 2 * len(old & new) > min(len(old), len(new)) or not old


def _shown(identity: Identity) -> str:
    if identity.origin is None:
        return identity.root
    return f"{identity.subfolder} in {identity.origin}" if identity.subfolder else identity.origin
