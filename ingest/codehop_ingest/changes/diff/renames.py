"""Detects moved files, by pairing deleted files with added ones that share most lines."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from posixpath import basename, splitext

from codehop_ingest.changes.diff.checkout import Edit

_LEAST_SHARED = 0.5
_MOST_COMPARED = 1000
"""With more added files than this, a deleted one is compared only with those of its name."""


def with_moves(edits: Sequence[Edit]) -> list[Edit]:
    """The edits, where each move is one. git sees none whose new file is untracked."""
    added = {edit: _lines(edit.new) for edit in edits if edit.old is None}
    by_name = defaultdict(list)
    for edit in added:
        by_name[basename(edit.new_path)].append(edit)
    result = [edit for edit in edits if edit.old is not None and edit.new is not None]
    for gone in (edit for edit in edits if edit.old is not None and edit.new is None):
        candidates = added if len(added) <= _MOST_COMPARED else by_name[basename(gone.old_path)]
        if best := _most_alike(gone, candidates, added):
            del added[best]
            gone = gone._replace(new_path=best.new_path, new=best.new)
        result.append(gone)
    return sorted([*result, *added], key=lambda edit: edit.new_path)


def _most_alike(gone: Edit, candidates: Iterable[Edit], added: dict[Edit, set[str]]) -> Edit | None:
    lines, extension = _lines(gone.old), splitext(gone.old_path)[1]
    shared = {
        edit: len(lines & others) / max(len(lines), len(others), 1)
        for edit in candidates
        if (others := added.get(edit)) and splitext(edit.new_path)[1] == extension
    }
    best = max(shared, key=shared.__getitem__, default=None)
    return best if best and shared[best] >= _LEAST_SHARED else None


def _lines(text: str | None) -> set[str]:
    return {line.strip() for line in (text or "").split("\n")} - {""}
