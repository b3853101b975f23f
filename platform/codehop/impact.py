"""Joins the two halves of an impact: ingest reads the diff, and queries walks the graph."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from codehop_ingest.ecosystems.runtimes import RUNTIMES
from codehop_queries.coverage.narrowing import narrowed
from codehop_queries.db.source import SIDE_FILE, text_of
from codehop_queries.db.view import View
from codehop_queries.errors import RequestError
from codehop_queries.impact.answers import Impact
from codehop_queries.impact.commands import commands_for
from codehop_queries.impact.question import Question
from codehop_queries.impact.widening import widen
from codehop_queries.model import options
from codehop_queries.model.changes import Changes

if TYPE_CHECKING:
    from codehop_ingest.changes.diff import Checkout


def impact(
    view: View,
    symbols: str | Sequence[str],
    diff: str | None,
    patch: str | bytes | None,
    checkout: str | os.PathLike[str] | None,
    limit: int,
    depth: int | None,
    commands: bool,
    is_remote: bool,
) -> Impact:
    """`CodeGraph.impact` documents the arguments."""
    options.check_number("limit", limit, 1)
    if depth is not None:
        options.check_number("depth", depth, 1)
    names = options.as_list(symbols)
    if diff is not None and patch is not None:
        raise RequestError("Give a revision to compare with or a patch, not both.")
    if diff is None and patch is None and not names:
        raise RequestError("Say what changes: name symbols or files, or give --diff or --patch.")
    changes = Changes()

    def read(files: Collection[str]) -> Changes:
        nonlocal changes
        changes = _changes(view, diff, patch, checkout, is_remote, files)
        return changes

    question = Question(view, RUNTIMES)
    answer = narrowed(question, question.impact(names, read, limit, depth), changes)
    if depth is None:
        widen(question, answer, changes)
    if commands:
        answer["commands"] = commands_for(view, RUNTIMES, answer)
    return answer


def _changes(
    view: View,
    diff: str | None,
    patch: str | bytes | None,
    folder: str | os.PathLike[str] | None,
    is_remote: bool,
    files: Collection[str],
) -> Changes:
    if diff is None and patch is None:
        return Changes()
    from codehop_ingest.changes.diff import Indexed, add_unseen, changes_in_patch, changes_since
    from codehop_ingest.system.decoding import printable

    checkout = None if is_remote else _checkout(view, folder, files, is_needed=diff is not None)
    stored = cache(partial(_stored_text, view))
    if checkout and diff is not None:
        changes = changes_since(checkout, diff, view.commit, stored)
    else:
        changes = changes_in_patch(patch or b"", checkout, Indexed(files, stored))
        if checkout and view.commit:
            add_unseen(changes, checkout, view.commit, stored)
    changes.checkout = printable(str(checkout.root)) if checkout else None
    return changes


def _stored_text(view: View, path: str) -> str | None:
    text = text_of(view, path)
    return text_of(view, SIDE_FILE + path) if text is None else text


def _checkout(
    view: View, folder: str | os.PathLike[str] | None, files: Collection[str], *, is_needed: bool
) -> Checkout | None:
    """A patch holds the change itself, so any copy of the project will do for it, or none."""
    from codehop_ingest.changes.diff import find_checkout
    from codehop_ingest.discover import existing_folder

    made = view.run("publishing/described")[0]["project"]
    project = find_checkout.IndexedProject(
        view.name, files, made["root"], made["subfolder"], view.commit, made["root_commit"]
    )
    if folder is not None:
        return find_checkout.named_checkout(existing_folder(folder), project)
    try:
        return find_checkout.find_checkout(Path.cwd(), project)
    except find_checkout.NoCheckout:
        if is_needed:
            raise
        return find_checkout.indexed_checkout(project)
