"""A project's folder on this machine: its files now, and as git remembers them."""

import os
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from codehop_ingest.decoding import decode, printable, spellings_of
from codehop_ingest.discover import MAX_FILE_BYTES
from codehop_ingest.discover.kinds import why_not_own_code
from codehop_ingest.facts import Unreadable
from codehop_ingest.git import GitError, WorkTree, run_git
from codehop_ingest.languages import language_of
from codehop_queries.errors import RequestError

_FILES_SAMPLED = 50


class Edit(NamedTuple):
    """A file's text before and after. It is None on a side where the file does not exist."""

    old_path: str
    old: str | None
    new_path: str
    new: str | None


class Checkout:
    """Paths are relative to `root`, and nothing outside it is ever read."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._tree = WorkTree.at(self.root)

    @property
    def is_git(self) -> bool:
        return self._tree is not None

    @cached_property
    def prefix(self) -> str:
        """The way from the repository's top to the root, such as `backend/`."""
        return self._git("rev-parse", "--show-prefix").removesuffix("\n") if self._tree else ""

    def holds(self, path: str) -> bool:
        return self._inside(path) is not None

    def holds_outside(self, path: str) -> bool:
        """Whether a path makes more sense from the repository's top than from the root."""
        top = self.root.parents[self.prefix.count("/") - 1]
        return os.path.lexists(top / path) or not os.path.lexists(self.root / path.split("/")[0])

    def text(self, path: str) -> str | None:
        """A file's text in the working tree, or None if it is not there."""
        file = self._inside(path)
        if file is None:
            return None
        try:
            with file.open("rb") as opened:
                return _decoded(path, opened.read(MAX_FILE_BYTES + 1))
        except OSError as error:
            raise Unreadable(f"unreadable: {error.strerror}") from error

    def text_at(self, commit: str, path: str) -> str | None:
        """A file's text in a commit, or None if git does not have it."""
        names = [] if ".." in path.split("/") else spellings_of(path)
        texts = (self.blob(f"{commit}:./{name}", path) for name in names)
        return next((text for text in texts if text is not None), None)

    def blob(self, name: str, path: str) -> str | None:
        """The text of one of git's objects, which is a version of the file at `path`."""
        if not (self._tree and "\0" not in name and self._object(name)):
            return None
        try:
            return _decoded(path, os.fsencode(self._git("cat-file", "blob", name)))
        except GitError as error:
            raise Unreadable(str(error)) from error

    def knows(self, commit: str) -> bool:
        return self._tree is not None and bool(self._object(f"{commit}^{{commit}}"))

    def merge_base(self, revision: str) -> str:
        """The commit where the checked-out branch and a revision parted."""
        if self._tree is None:
            raise RequestError(f"{self.root} is not in a git repository. Give a patch instead.")
        is_name = revision.isprintable() and not revision.startswith("-")
        commit = self._object(f"{revision}^{{commit}}") if is_name else ""
        if not commit or "^" in commit:
            raise RequestError(
                f"git knows no commit {revision!r} in {self.root}. "
                "Give one branch, tag or commit, and fetch it first if it is remote."
            )
        base = self._git("merge-base", commit, "HEAD").strip()
        if not base:
            raise RequestError(
                f"{revision!r} and HEAD share no history here. "
                "If the clone is shallow, run `git fetch --unshallow`."
            )
        return base

    def changed_since(self, commit: str) -> dict[str, bool]:
        """The files that differ from a commit, untracked ones too, and whether it has each."""
        assert self._tree is not None
        changed = self._tree.changed_since(commit)
        new = [path for path in self._tree.untracked() if self._is_own(path)]
        before = set(self._git("ls-tree", "-r", "-z", "--name-only", commit).split("\0"))
        return {printable(path): path in before for path in sorted({*changed, *new})}

    def _is_own(self, path: str) -> bool:
        return not any(why_not_own_code(self.root / each) for each in Path(path).parents[:-1])

    def _inside(self, path: str) -> Path | None:
        for name in spellings_of(path.replace("\0", "")):
            file = Path(os.path.realpath(self.root / name))
            if file.is_relative_to(self.root) and os.path.isfile(file):
                return file
        return None

    def _object(self, name: str) -> str:
        return self._git("rev-parse", "--quiet", "--verify", "--end-of-options", name).strip()

    def _git(self, *arguments: str) -> str:
        return run_git(self.root, *arguments, none_is_ok=True)


def find_checkout(
    here: Path, root: str | None, commit: str | None, files: Collection[str]
) -> Checkout | None:
    """The project's folder: in the clone that holds `here`, or else where it was indexed.

    A shared graph is indexed on another machine, so a clone is known by the indexed commit.
    """
    indexed = Path(root) if root and os.path.isdir(root) else None
    nearby = Checkout(here)
    if nearby.is_git and (indexed is None or (commit and nearby.knows(commit))):
        above = [nearby.root, *nearby.root.parents][: nearby.prefix.count("/") + 1]
        names = Path(root or "").parts[1:]
        folders = [*above, *(above[-1].joinpath(*names[n:]) for n in range(len(names)))]
        if indexed in folders:
            return Checkout(indexed)
        sample = sorted(files)[:: max(1, len(files) // _FILES_SAMPLED)]
        held = {each: sum(os.path.isfile(each / file) for file in sample) for each in folders}
        best = max(folders, key=held.__getitem__)
        if held[best] * 2 >= len(sample):
            return Checkout(best)
    return Checkout(indexed) if indexed else None


def _decoded(path: str, raw: bytes) -> str:
    if len(raw) > MAX_FILE_BYTES:
        raise Unreadable(f"too large: the limit is {MAX_FILE_BYTES:,} bytes")
    language = language_of(path)
    text = decode(raw, language.declared_encoding if language else None)
    if text is None:
        raise Unreadable("binary file")
    return text
