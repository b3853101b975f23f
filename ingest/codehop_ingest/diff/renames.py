"""Pairs deleted files with added ones that hold much the same lines."""

from collections.abc import Sequence
from posixpath import splitext

from codehop_ingest.diff.checkout import Edit

_LEAST_SHARED = 0.5


def with_moves(edits: Sequence[Edit]) -> list[Edit]:
    """The edits, where each move is one. git sees none whose new file is untracked."""
    added = {edit: _lines(edit.new) for edit in edits if edit.old is None}
    result = [edit for edit in edits if edit.old is not None and edit.new is not None]
    for gone in (edit for edit in edits if edit.old is not None and edit.new is None):
        lines = _lines(gone.old)
        shared = {
            edit: len(lines & others) / max(len(lines), len(others), 1)
            for edit, others in added.items()
            if splitext(edit.new_path)[1] == splitext(gone.old_path)[1]
        }
        best = max(shared, key=shared.__getitem__, default=None)
        if best and shared[best] >= _LEAST_SHARED:
            del added[best]
            gone = gone._replace(new_path=best.new_path, new=best.new)
        result.append(gone)
    return sorted([*result, *added], key=lambda edit: edit.new_path)


def _lines(text: str | None) -> set[str]:
    return {line.strip() for line in (text or "").split("\n")} - {""}
