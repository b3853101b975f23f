"""Turns a git diff or a patch into the symbols that it changes. It never touches the database."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from posixpath import join

from codehop_ingest.changes.diff.checkout import Checkout, Edit, Indexed, Reader
from codehop_ingest.changes.diff.compare import compare
from codehop_ingest.changes.diff.renames import with_moves
from codehop_ingest.changes.diff.unfollowed import (
    NO_SUBMODULE,
    OUTSIDE,
    evaluated_on_load,
    is_workspace_file,
    sort_files,
    why_loading_differs,
)
from codehop_ingest.changes.diff.versions import FileVersions
from codehop_ingest.discover.kinds import language_name
from codehop_ingest.ecosystems.runtimes import RUNTIMES
from codehop_ingest.facts import NOT_SOURCE, Unreadable
from codehop_ingest.languages import language_of
from codehop_ingest.languages.paths import folders_above
from codehop_queries.model.changes import Changes, Unmapped

__all__ = ["Checkout", "Indexed", "add_unseen", "changes_in_patch", "changes_since"]


def changes_since(
    checkout: Checkout, revision: str, indexed: str | None = None, stored: Reader = lambda _: None
) -> Changes:
    """How the working tree differs from its merge base with a revision.

    `indexed` is the commit that the graph describes, and `stored` gives its texts.
    """
    base = checkout.merge_base(revision)
    changes = Changes(notes=[f"The working tree was compared with commit {base[:12]}."])
    edits = with_moves(list(_edits_since(checkout, base, "", changes.unmapped)))
    _add_edits(changes, edits, checkout.text, stored)
    above = Checkout(checkout.top).changed_since(base) if checkout.prefix else ()
    shared = (path for path in above if is_workspace_file(path, checkout.prefix))
    changes.unmapped += [Unmapped(path, OUTSIDE) for path in shared]
    sort_files(changes, checkout.prefix)
    if indexed and indexed != base:
        if indexed != checkout.merge_base("HEAD"):
            changes.notes.insert(1, f"The graph is of another commit, {indexed[:12]}.")
        add_unseen(changes, checkout, indexed, stored)
    return changes


def add_unseen(changes: Changes, checkout: Checkout, indexed: str, stored: Reader) -> None:
    """Note what else differs from the graph's commit, and so may have come to use the change."""
    if not checkout.knows(indexed):
        changes.lacks_indexed_commit = checkout.is_git
        return
    if checkout.merge_base("HEAD") == indexed:
        return
    since = Changes()
    edits = list(_edits_since(checkout, indexed, "", since.unmapped))
    _add_edits(since, edits, checkout.text, stored)
    own = {(each.node.id, each.change) for each in changes.symbols}
    # What the change does to a file that the graph lacks is not followed otherwise.
    new = {
        e.node.id for e in since.symbols if e.change == "added" and (e.node.id, "added") not in own
    }
    others = [
        e
        for e in since.symbols
        if (e.node.id, e.change) not in own or e.node.properties["file"] in new
    ]
    changes.absent = {each.node.id for each in others if each.change in ("deleted", "renamed")}
    changes.unseen = [each for each in others if each.node.id not in changes.absent]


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
            unmapped.append(Unmapped(prefix + path, NO_SUBMODULE))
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
    # Slow to import, and a comparison with a revision needs neither.
    from codehop_ingest.changes.diff.patch_edits import edit_of, relative_to_project
    from codehop_ingest.changes.diff.patches import parse_patch

    changes, edits = Changes(), []
    for written in parse_patch(patch):
        part = relative_to_project(written, checkout, indexed.files)
        if part is None:
            changes.unmapped.append(Unmapped(written.path, OUTSIDE))
        elif not any(map(language_of, part.paths)) or part.is_binary:
            reason = "binary file" if part.is_binary else _why_not_read(part.path)
            changes.unmapped += [Unmapped(path, reason) for path in dict.fromkeys(part.paths)]
        elif edit := edit_of(part, checkout, indexed):
            edits.append(edit)
        elif part.old_path and part.old_path in indexed.files:
            changes.lines.setdefault(part.old_path, set()).update(part.old_lines)
        else:
            changes.unmapped.append(Unmapped(part.path, "not in the graph"))
    read = checkout.text if checkout else indexed.text_of
    _add_edits(changes, with_moves(edits), read, indexed.text_of)
    sort_files(changes, checkout.prefix if checkout else "")
    return changes


def _add_edits(changes: Changes, edits: Sequence[Edit], read: Reader, stored: Reader) -> None:
    in_graph = {e for e in edits if e.old and e.new and stored(e.new_path) in (e.old, e.new)}
    versions = FileVersions(edits, _collection_settings(edits, read), in_graph)
    for edit in edits:
        try:
            old, new = versions.of(edit)
        except Unreadable as error:
            changes.unmapped.append(Unmapped(edit.new_path, str(error)))
            continue
        changes.symbols += compare(old, new)
        if reason := why_loading_differs(old, new):
            changes.loading[edit.new_path] = reason
        if name := evaluated_on_load(old, new):
            changes.evaluated[edit.new_path] = name
        if new and new.problems and not (old and old.problems):
            changes.notes.append(f"{edit.new_path} now has a {new.problems[0]}.")


def _collection_settings(edits: Sequence[Edit], read: Reader) -> dict[str, str]:
    """The manifests above the edited files that say which of their functions are tests."""
    names = {name for each in RUNTIMES.values() for name in each.testing.collection_files}
    folders = {folder for each in edits for folder in folders_above(each.new_path)}
    texts = {}
    for path in sorted(join(folder, name) for folder in folders for name in names):
        with suppress(Unreadable):  # An index skips it too.
            texts[path] = read(path) or ""
    return {path: text for path, text in texts.items() if text}


def _why_not_read(path: str) -> str:
    language = language_name(path)
    return f"language not read yet: {language}" if language else NOT_SOURCE
