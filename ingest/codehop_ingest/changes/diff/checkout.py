"""Reads a project's files from a local checkout: in the working tree, and at past commits."""

import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from codehop_ingest.discover import most_bytes
from codehop_ingest.discover.kinds import why_not_own_code
from codehop_ingest.facts import Unreadable
from codehop_ingest.system.decoding import decode, printable, spellings_of
from codehop_ingest.system.git import GitError, WorkTree, feed_git, run_git
from codehop_queries.errors import RequestError

Reader = Callable[[str], str | None]


class Indexed(NamedTuple):
    """The graph's files, and the text that each had when it was indexed."""

    files: Collection[str]
    text_of: Reader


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

    @property
    def prefix(self) -> str:
        """The path from the repository's top to the root, such as `backend/`."""
        return self._tree.prefix if self._tree else ""

    @property
    def top(self) -> Path:
        """The top of the work tree, or with no git the root."""
        return (self.root, *self.root.parents)[self.prefix.count("/")]

    @property
    def has_whole_history(self) -> bool:
        return self._tree is not None and not self._tree.shallow_commits()

    def holds(self, path: str) -> bool:
        return self._inside(path) is not None

    def holds_outside(self, path: str) -> bool:
        """Whether a path makes more sense from the repository's top than from the root."""
        first = path.split("/")[0]
        return os.path.lexists(self.top / path) or not os.path.lexists(self.root / first)

    def text(self, path: str) -> str | None:
        """A file's text in the working tree, or None if it is not there."""
        file = self._inside(path)
        if file is None:
            return None
        try:
            with file.open("rb") as opened:
                return _decoded(opened.read(most_bytes(path) + 1), path)
        except OSError as error:
            raise Unreadable(f"unreadable: {error.strerror}") from error

    def text_at(self, commit: str, path: str) -> str | None:
        """A file's text in a commit, or None if git does not have it."""
        names = [] if ".." in path.split("/") else spellings_of(path)
        texts = (self.blob(f"{commit}:./{name}") for name in names)
        return next((text for text in texts if text is not None), None)

    def blob(self, name: str) -> str | None:
        """The text of one of git's objects."""
        if not (self._tree and "\0" not in name and self._object(name)):
            return None
        try:
            return _decoded(feed_git(self.root, b"", "cat-file", "blob", name), name)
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
                + " This clone is shallow: `git fetch --unshallow` brings the older commits."
                * (not self.has_whole_history)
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
        if self.prefix and not (changed or new or before - {""}):
            raise RequestError(
                f"The repository in {self.top} ignores {self.root}, so git cannot tell what "
                "changed there. Give a patch instead."
            )
        return {printable(path): path in before for path in sorted({*changed, *new})}

    def submodules(self) -> Iterator[tuple[str, "Checkout"]]:
        """Those that are checked out, by path."""
        for entry in self._tree.tracked() if self._tree else ():
            if not entry.is_submodule:
                continue
            folder = self.root / entry.path
            is_there = os.path.lexists(folder / ".git")
            if is_there and folder.resolve() == folder and self.root in folder.parents:
                yield entry.path, Checkout(folder)

    def pinned(self, commit: str, submodule: str) -> str | None:
        """The commit of a submodule that a commit asks for, or None if it has no such submodule."""
        return self._object(f"{commit}:./{submodule}") or None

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


def _decoded(raw: bytes, path: str) -> str:
    if len(raw) > most_bytes(path):
        raise Unreadable(f"too large: the limit is {most_bytes(path):,} bytes")
    text = decode(raw)
    if text is None:
        raise Unreadable("binary file")
    return text
