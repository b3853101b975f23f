"""Joins the two halves of an impact: ingest reads the diff, and queries walks the graph."""

import os
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

from codehop_queries import options, source
from codehop_queries.errors import RequestError
from codehop_queries.guard import View
from codehop_queries.impact import question
from codehop_queries.impact.answers import Impact
from codehop_queries.impact.changes import Changes
from codehop_queries.source import text_of


def impact(
    view: View,
    symbols: str | Sequence[str],
    diff: str | None,
    patch: str | bytes | None,
    checkout: str | os.PathLike[str] | None,
    limit: int,
    is_remote: bool,
) -> Impact:
    """`CodeGraph.impact` documents the arguments."""
    options.check_number("limit", limit, 1)
    names = options.as_list(symbols)
    if diff is not None and patch is not None:
        raise RequestError("Give a revision to compare with or a patch, not both.")
    if diff is None and patch is None:
        if not names:
            raise RequestError(
                "Say what changes: name symbols or files, or give --diff or --patch."
            )
        return question.impact(view, names, lambda files: Changes(), limit)
    changes = partial(_changes, view, diff, patch, checkout, is_remote)
    return question.impact(view, names, changes, limit)


def _changes(
    view: View,
    diff: str | None,
    patch: str | bytes | None,
    folder: str | os.PathLike[str] | None,
    is_remote: bool,
    files: Collection[str],
) -> Changes:
    from codehop_ingest.diff import (
        Checkout,
        Indexed,
        changes_in_patch,
        changes_since,
        find_checkout,
    )
    from codehop_ingest.diff.stored import StoredCheckout
    from codehop_ingest.discover import existing_folder

    checkout: Checkout | None
    if is_remote:
        checkout = None
    elif folder is None:
        checkout = find_checkout(Path.cwd(), view.project.root, view.commit, files)
    else:
        checkout = Checkout(existing_folder(folder))
    if diff is None:
        checkout = checkout or StoredCheckout(files, partial(source.text_of, view))
        return changes_in_patch(patch or b"", checkout, Indexed(files, partial(text_of, view)))
    if checkout is None:
        raise RequestError(
            f"No checkout of project {view.name!r} was found here or at {view.project.root}. "
            "Run this in one, name one with --checkout, or give a patch."
        )
    return changes_since(checkout, diff)
