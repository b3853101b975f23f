"""Turns a git diff or a patch into the symbols that it changes. It never touches the database."""

from collections.abc import Iterator, Sequence

from codehop_ingest.changes.diff.checkout import Checkout, Edit
from codehop_ingest.changes.diff.compare import compare
from codehop_ingest.changes.diff.patch_edits import Indexed, edit_of, relative_to_project
from codehop_ingest.changes.diff.patches import parse_patch
from codehop_ingest.changes.diff.renames import with_moves
from codehop_ingest.changes.diff.versions import FileVersions
from codehop_ingest.discover.kinds import language_name
from codehop_ingest.facts import NOT_SOURCE, Unreadable
from codehop_ingest.languages import language_of
from codehop_queries.model.changes import Changes, Unmapped

__all__ = ["Checkout", "Indexed", "changes_in_patch", "changes_since"]


def changes_since(checkout: Checkout, revision: str, indexed: str | None = None) -> Changes:
    """How the working tree differs from its merge base with a revision.

    `indexed` is the commit that the graph describes.
    """
    base = checkout.merge_base(revision)
    changes = Changes(notes=[f"The working tree was compared with commit {base[:12]}."])
    if indexed and indexed not in (base, checkout.merge_base("HEAD")):
        changes.notes.append(
            f"The graph is of another commit, {indexed[:12]}. Callers and tests that this "
            "checkout adds are counted only if they are part of the change."
        )
    _add_edits(changes, with_moves(list(_edits_since(checkout, base, "", changes.unmapped))))
    return changes


def _edits_since(
    checkout: Checkout, base: str, prefix: str, unmapped: list[Unmapped]
) -> Iterator[Edit]:
    """A submodule's files are in the graph, though git leaves them out of its parent's diff."""
    changed = checkout.changed_since(base)
    for path, submodule in checkout.submodules():
        changed.pop(path, None)
        if (pinned := checkout.pinned(base, path)) and submodule.knows(pinned):
            yield from _edits_since(submodule, pinned, f"{prefix}{path}/", unmapped)
        else:
            unmapped.append(Unmapped(prefix + path, "submodule with no earlier version at hand"))
    for path, was_there in changed.items():
        if language_of(path) is None:
            unmapped.append(Unmapped(prefix + path, _why_not_read(path)))
            continue
        try:
            old, new = checkout.text_at(base, path) if was_there else None, checkout.text(path)
            yield Edit(prefix + path, old, prefix + path, new)
        except Unreadable as error:
            unmapped.append(Unmapped(prefix + path, str(error)))


def changes_in_patch(patch: str | bytes, checkout: Checkout | None, indexed: Indexed) -> Changes:
    """What a unified diff changes."""
    changes, edits = Changes(), []
    for written in parse_patch(patch):
        part = relative_to_project(written, checkout, indexed.files)
        if part is None:
            changes.unmapped.append(Unmapped(written.path, "outside the project"))
        elif not any(map(language_of, part.paths)) or part.is_binary:
            reason = "binary file" if part.is_binary else _why_not_read(part.path)
            changes.unmapped.append(Unmapped(part.path, reason))
        elif edit := edit_of(part, checkout, indexed):
            edits.append(edit)
        elif part.old_path and part.old_path in indexed.files:
            changes.lines.setdefault(part.old_path, set()).update(part.old_lines)
        else:
            changes.unmapped.append(Unmapped(part.path, "not in the graph"))
    _add_edits(changes, with_moves(edits))
    return changes


def _add_edits(changes: Changes, edits: Sequence[Edit]) -> None:
    versions = FileVersions(
        side for e in edits for side in ((e.old_path, e.old), (e.new_path, e.new))
    )
    for edit in edits:
        try:
            old, new = versions.of(edit.old_path, edit.old), versions.of(edit.new_path, edit.new)
        except Unreadable as error:
            changes.unmapped.append(Unmapped(edit.new_path, str(error)))
            continue
        changes.symbols += compare(old, new)
        if new and new.problems and not (old and old.problems):
            changes.notes.append(f"{edit.new_path} now has a {new.problems[0]}.")


def _why_not_read(path: str) -> str:
    language = language_name(path)
    return f"language not read yet: {language}" if language else NOT_SOURCE
