"""Maps each part of a patch to a project file, and rebuilds that file's old and new text."""

import posixpath
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial

from codehop_ingest.changes.diff.checkout import Checkout, Edit, Indexed, Reader
from codehop_ingest.changes.diff.patches import FilePatch, apply
from codehop_ingest.facts import Unreadable
from codehop_ingest.languages import language_of


def relative_to_project(
    part: FilePatch, checkout: Checkout | None, files: Collection[str]
) -> FilePatch | None:
    """The part with paths from the project's root, or None if it is for a file outside."""
    prefix = checkout.prefix if checkout else ""
    if part.is_git and checkout and checkout.is_git:
        if any(path.startswith(prefix) for path in part.paths):
            return _stripped(part, prefix)
        # `git diff --relative` leaves the prefix out.
        if part.old_path and part.hunks and any(map(language_of, part.paths)):
            fits = _sides(part, [checkout.text, partial(checkout.text_at, "HEAD")])
            return part if fits else None
        return None if checkout.holds_outside(part.path) else part
    for path in (part.path, part.paths[0]):
        for tail in _tails(path):
            if tail in files or (checkout and checkout.holds(tail)):
                return _at(part, path, tail)
    folders = {posixpath.dirname(file) for file in files} - {""}
    tails = list(_tails(part.path))
    unknown = tails[0] if part.is_git or not tails[0].startswith("b/") else tails[1]
    tail = next((tail for tail in tails if posixpath.dirname(tail) in folders), unknown)
    return _at(part, part.path, tail)


def edit_of(part: FilePatch, checkout: Checkout | None, indexed: Indexed) -> Edit | None:
    """Both sides' whole text, if any version at hand is one of them."""
    old_path, new_path = part.paths[0], part.path
    if part.old_path is None:
        return Edit(new_path, None, new_path, _side(line for h in part.hunks for line in h.new))
    if part.new_path is None and part.hunks:
        return Edit(old_path, _side(line for h in part.hunks for line in h.old), old_path, None)
    sides = _sides(part, _readers(part, checkout, indexed))
    if sides is None:
        return None
    old, new = sides
    return Edit(old_path, None if part.is_copy else old, new_path, new if part.new_path else None)


def _sides(part: FilePatch, readers: Iterable[Reader]) -> tuple[str, str] | None:
    """A version may have the patch applied already. If both readings fit, the closer fit wins."""
    backwards = [hunk.reversed() for hunk in part.hunks]
    grows = sum(len(hunk.new) - len(hunk.old) for hunk in part.hunks) > 0
    for read in readers:
        try:
            old, new = read(part.paths[0]), read(part.path)
        except Unreadable:
            continue  # Another version may do, and the caller says so if none does.
        fits = []
        if old is not None and (patched := apply(old, part.hunks)):
            fits.append((patched[2], grows, patched[0], patched[1]))
        if new is not None and (unpatched := apply(new, backwards)):
            fits.append((unpatched[2], not grows, unpatched[1], unpatched[0]))
        if fits:
            return min(fits)[2:]
    return None


def _readers(part: FilePatch, checkout: Checkout | None, indexed: Indexed) -> Iterator[Reader]:
    """The versions of the project that are at hand, the surest first."""
    if checkout and (blob := part.old_blob):
        yield lambda path: checkout.blob(blob)
    if checkout:
        yield checkout.text
    yield indexed.text_of
    if checkout:
        yield partial(checkout.text_at, "HEAD")


def _side(lines: Iterator[str]) -> str:
    return "".join(f"{line}\n" for line in lines).lstrip("\ufeff")


def _tails(path: str) -> Iterator[str]:
    names = posixpath.normpath(path).strip("/").split("/")
    return ("/".join(names[start:]) for start in range(len(names)))


def _at(part: FilePatch, path: str, tail: str) -> FilePatch:
    """The part, given that one of its paths ends in `tail`, a path from the project's root."""
    if part.is_git:
        return _stripped(part, path.removesuffix(tail))
    # A plain diff's two names, such as `a.py.orig` and `a.py`, are one file's.
    return replace(part, old_path=part.old_path and tail, new_path=part.new_path and tail)


def _stripped(part: FilePatch, prefix: str) -> FilePatch:
    """A file that moves into or out of the project's folder counts as added or deleted."""
    old, new = (
        path.removeprefix(prefix) if path and path.startswith(prefix) else None
        for path in (part.old_path, part.new_path)
    )
    if part.old_path and not old:
        return replace(part, old_path=new, new_path=new, is_copy=True)
    if part.new_path and not new:
        return replace(part, old_path=old, new_path=None, hunks=[])
    return replace(part, old_path=old, new_path=new)
