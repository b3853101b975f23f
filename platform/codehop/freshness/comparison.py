"""The whole check: reads a checkout's files, and updates its project if that is quick."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from codehop.checkouts.choice import Choice
from codehop.indexing import indexed_files
from codehop.indexing.update import IndexOptions, TooSlow
from codehop.settings import Settings
from codehop_ingest.discover import Discovery
from codehop_ingest.inputs import Inputs, find_inputs
from codehop_ingest.languages import is_manifest, is_read
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.git import GitError
from codehop_queries.db.database import StatementError, Unreachable
from codehop_queries.db.origins import Origin
from codehop_queries.errors import CodehopError, list_some
from codehop_queries.model.answers import Stale

_FILES_NAMED, _FILES_LISTED = 5, 1000
_SURE_BYTES_A_SECOND = 20_000
_READ_ONLY = ("Forbidden", "ReadOnly", "AccessMode")

Update = Callable[[Path, IndexOptions], object]


class Comparison(NamedTuple):
    """`project` is as the check left it. Unless it `lasts`, the next question tries again."""

    project: Origin
    files: Discovery
    stale: Stale | None
    lasts: bool = True


def compare(choice: Choice, root: Path, settings: Settings, update: Update) -> Comparison:
    project = choice.project
    try:
        inputs = find_inputs(
            root, history_commits=settings.history_commits, cache_folder=settings.cache
        )
    except CodehopError as error:
        note = f"The checkout could not be compared with the graph. {error}"
        return Comparison(project, Discovery(), Stale(files=[], total=0, note=note), lasts=False)
    found, lasts = inputs.found, True
    if not choice.is_own:
        remedy = "`codehop index` makes " + ("your own view." if project.synced else "its own.")
    elif inputs.fingerprint() == project.fingerprint:
        return Comparison(project, found, None)
    elif not settings.refresh_seconds or not (
        project.view_of or indexed_files.was_indexed_here(settings.cache, root)
    ):
        remedy = "Run `codehop index`."
    else:
        try:
            update(root, IndexOptions(inputs=inputs, deadline=_deadline(found, settings)))
        except TooSlow:
            remedy = (
                f"An update would take over {settings.refresh_seconds:g} s: run `codehop index`."
            )
        except Unreachable:
            raise
        except CodehopError as error:
            lasts = isinstance(error, StatementError) and any(map(error.code.count, _READ_ONLY))
            remedy = "This login cannot update it." if lasts else f"An update failed: {error}"
        else:
            now = replace(project, fingerprint=inputs.fingerprint(), commit=found.commit)
            return Comparison(now, found, None)
    return Comparison(project, found, _stale(choice, inputs, settings.cache, remedy), lasts)


def _deadline(found: Discovery, settings: Settings) -> float | None:
    """None for so little source that any delay is a busy machine's, and giving up gains nothing."""
    size = sum(found.reader.status(each.location).st_size for each in found.sources)
    is_quick = size < _SURE_BYTES_A_SECOND * settings.refresh_seconds
    return None if is_quick else time.monotonic() + settings.refresh_seconds


def _stale(choice: Choice, inputs: Inputs, cache: Path, remedy: str) -> Stale | None:
    project = choice.project
    files = indexed_files.differing(cache, inputs, project.fingerprint) if choice.is_own else None
    if files is None:
        files = _changed_since(project.commit, inputs.found)
        if project.dirty and not files:  # Its edits may have been undone.
            files = None
    if files is None:
        if inputs.fingerprint() == project.fingerprint:
            return None
        note = f"This folder may differ from the graph, whose version it does not have. {remedy}"
        return Stale(files=[], total=0, note=note)
    if not files:
        return None
    files.sort(key=lambda path: (not is_read(path), path))
    note = f"This folder differs from the graph in {list_some(files, _FILES_NAMED)}."
    return Stale(files=files[:_FILES_LISTED], total=len(files), note=f"{note} {remedy}")


def _changed_since(commit: str | None, found: Discovery) -> list[str] | None:
    """The code that git sees changed. None if it does not know the commit."""
    if found.tree and commit:
        with suppress(GitError):
            present = {each.path for each in (*found.sources, *found.manifests)}
            changed = map(printable, found.tree.changed_since(commit))
            tracked = {path for path in changed if path in present or _is_code(path)}
            return list(tracked | present.intersection(map(printable, found.tree.untracked())))
    return None


def _is_code(path: str) -> bool:
    return is_read(path) or is_manifest(path)
