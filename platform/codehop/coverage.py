"""Joins the two halves of `coverage`: ingest reads the tool's file, and queries stores it."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from codehop_ingest.changes.diff.checkout import Checkout
from codehop_ingest.coverage import read_report
from codehop_ingest.ecosystems.runtimes import RUNTIMES
from codehop_queries.coverage import recording
from codehop_queries.db.view import View
from codehop_queries.errors import RequestError
from codehop_queries.impact.outline import file_paths
from codehop_queries.model.coverage import Report

_SHORTEST_HASH = 7
_CLOCK_SLACK = 0.1


def recorder(
    file: str | os.PathLike[str], commit: str | None
) -> Callable[[View], recording.Recording]:
    """Read the file, and give the question that makes a recording of it."""
    path = Path(os.path.abspath(os.path.expanduser(file)))
    return partial(_record, read_report(path), path, commit)


def _record(report: Report, file: Path, commit: str | None, view: View) -> recording.Recording:
    if commit is None:
        return recording.record(view, RUNTIMES, report, partial(_edited_among, view, file))
    if len(commit) < _SHORTEST_HASH or not (view.commit or "").startswith(commit.lower()):
        raise RequestError(
            f"The graph of {view.name!r} holds {view.commit or 'no commit'}, and not {commit!r}. "
            "Give the hash of the commit that the tests ran, and index that commit first."
        )
    if view.project.dirty and _may_hold_edits(view, commit):
        raise RequestError(
            f"The graph of {view.name!r} may hold edits that are not in commit {commit}. Index "
            "that commit without them, or give no commit if the tests ran with these edits."
        )
    return recording.record(view, RUNTIMES, report, lambda files: ())


def _may_hold_edits(view: View, commit: str) -> bool:
    """What a test run leaves behind makes a folder dirty too, but is no file of the graph."""
    folder = view.project.root
    if not (
        folder and os.path.isdir(folder) and (checkout := Checkout(Path(folder))).knows(commit)
    ):
        return True
    return not set(file_paths(view)).isdisjoint(checkout.changed_since(commit))


def _edited_among(view: View, file: Path, files: Collection[str]) -> list[str]:
    """The files that were not as indexed when the tests ran, if they ran in a checkout at hand.

    Such a file differs from the graph's and is older than the recording, or is the graph's and is
    newer. If the graph holds uncommitted edits, only the age tells.
    """
    folder = Path(view.project.root or file.parent)
    checkout = Checkout(folder if file.resolve().is_relative_to(folder) else file.parent)
    if not (view.commit and checkout.knows(view.commit)):
        return []
    differing = () if view.project.dirty else checkout.changed_since(view.commit)
    status = file.stat()
    recorded = max(status.st_mtime, status.st_ctime)

    def is_edited(path: str) -> bool:
        written = (checkout.root / path).stat().st_mtime
        return written < status.st_mtime if path in differing else written > recorded + _CLOCK_SLACK

    return [path for path in files if (checkout.root / path).is_file() and is_edited(path)]
