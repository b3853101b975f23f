"""Lists a folder's files, through git in a work tree and by walking the disk elsewhere."""

import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from glob import glob
from pathlib import Path

from codehop_ingest.discover.ignore import IgnoreFiles, IgnoreRules
from codehop_ingest.discover.kinds import is_source, may_hold_source, why_not_own_code
from codehop_ingest.languages.paths import folders_above
from codehop_ingest.languages.registry import REGISTRY
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.git import GitError, Tracked, WorkTree

UNREADABLE = "unreadable: "
"""How a reason begins when the system refused a file or a folder."""

VERSION_CONTROL = frozenset({".git", ".hg", ".jj", ".svn"})
_BY_GITIGNORE = "ignored by .gitignore"


@dataclass(slots=True)
class FolderState:
    """What listing learns of a folder. `dirty` means that it differs from `commit`."""

    excluded: list[str] = field(default_factory=list)
    """The source files that `.codehopignore` or the sync config names. They still use code."""
    commit: str | None = None
    dirty: bool = False
    has_untracked: bool = False
    is_nested: bool = False
    """It holds another repository."""
    tree: WorkTree | None = field(default=None, compare=False)
    warnings: list[str] = field(default_factory=list)


def list_files(
    root: Path, exclude: Sequence[str], state: FolderState
) -> tuple[list[str], dict[str, str]]:
    """Every file and symlink that is not ignored, and why each other source or folder is left out.

    Paths are relative to `root`, and a folder's ends in `/`. `state` is filled in on the way.
    """
    lister = _Lister(root, exclude, state)
    if not lister.ask_git(""):
        lister.walk("")
    lister.add_generated()
    state.has_untracked &= state.commit is not None
    state.dirty = state.commit is not None and (state.dirty or state.has_untracked)
    return lister.files, lister.left_out


class _Lister:
    """Methods take a folder as a prefix: empty for the root, and otherwise ending in `/`."""

    def __init__(self, root: Path, exclude: Sequence[str], state: FolderState) -> None:
        self.files: list[str] = []
        self.left_out: dict[str, str] = {}
        self._state = state
        self._root, self._top = root, os.path.join(root, "")
        self._gitignore = IgnoreFiles(root, ".gitignore")
        self._codehopignore = IgnoreFiles(root, ".codehopignore")
        self._excluded = IgnoreRules("\n".join(exclude)) if exclude else None
        self._repositories: set[Path] = set()
        self._included: dict[tuple[str, bool], bool] = {}

    def ask_git(self, folder: str) -> bool:
        """List a folder through git. False if git has nothing to say about it."""
        try:
            tree = WorkTree.at(self._root / folder)
            return tree is not None and self._list_work_tree(folder, tree)
        except GitError as error:
            self._state.warnings.append(
                f"{printable(str(self._root / folder))} was read as a plain folder, with no "
                f"commit, because {error}"
            )
            return False

    def walk(self, top: str) -> None:
        """List a folder that git does not know."""
        pending = [top]
        while pending:
            folder = pending.pop()
            for entry in self._entries(folder):
                is_folder = entry.is_dir(follow_symlinks=False)
                path = folder + entry.name + ("/" if is_folder else "")
                if self._gitignore.ignores(path):
                    self._leave_out(path, _BY_GITIGNORE)
                elif not is_folder:
                    self._add(path, tracked=False)
                elif self._is_included(path, tracked=False) and not self._list_nested(path):
                    pending.append(path)

    def add_generated(self) -> None:
        """Take in the manifests that builds leave where git ignores them."""
        patterns = [each for files in REGISTRY.values() for each in files.generated_manifests]
        paths = {path for each in patterns for path in glob(each, root_dir=self._root)}
        for path in sorted({Path(each).as_posix() for each in paths} - set(self.files)):
            if self._has_no_link(path) and not self._is_excluded(path):
                self.files.append(path)

    def _has_no_link(self, path: str) -> bool:
        return Path(os.path.realpath(self._root / path)) == self._root / path

    def _is_excluded(self, path: str) -> bool:
        folders = (f"{folder}/" for folder in folders_above(path) if folder)
        return any(map(self._why_ignored, (*folders, path)))

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(self._root / folder) as entries:
                kept = [entry for entry in entries if entry.name not in VERSION_CONTROL]
        except OSError as error:
            self.left_out[folder or "./"] = f"{UNREADABLE}{error.strerror}"
            return []
        return sorted(kept, key=lambda entry: entry.name)

    def _list_work_tree(self, folder: str, tree: WorkTree) -> bool:
        if tree.repository in self._repositories:
            self._leave_out(folder, "another work tree of the same repository")
            return True
        threads = ThreadPoolExecutor()
        asked = threads.submit(tree.commit), threads.submit(tree.has_edits)
        others = threads.submit(tree.untracked), threads.submit(tree.ignored)
        threads.shutdown(wait=False)
        tracked, untracked = tree.tracked(), others[0].result()
        is_top = os.path.lexists(tree.folder / ".git")
        if not (is_top or _has_code(tracked, untracked)):
            return False  # the repository around it ignores it, yet it was asked for
        commit, has_edits, ignored = asked[0].result(), asked[1].result(), others[1].result()

        self._repositories.add(tree.repository)
        self._state.is_nested |= bool(folder)
        self._state.dirty |= has_edits
        if not folder:
            self._state.commit, self._state.tree = commit, tree
        for path in ignored:
            self._leave_out(folder + path, _BY_GITIGNORE)
        for entry in tracked:
            self._add_tracked(folder + entry.path, entry)
        count = len(self.files)
        for path in untracked:
            self._add(folder + path, tracked=False)
        self._state.has_untracked |= len(self.files) > count
        return True

    def _add_tracked(self, path: str, entry: Tracked) -> None:
        if entry.is_sparse and not os.path.lexists(self._root / path):
            self._leave_out(path, "outside the sparse checkout")
        elif not entry.is_submodule or os.path.islink(self._root / path):
            self._add(path, tracked=True)
        elif os.path.isdir(self._root / path) and self._entries(path + "/"):
            self._add(path + "/", tracked=True)
        else:
            self.left_out.setdefault(path + "/", "submodule that is not checked out")

    def _add(self, path: str, *, tracked: bool) -> None:
        """Take in a file, or a nested repository."""
        if path.endswith("/"):
            if self._is_included(path, tracked=tracked) and not self._list_nested(path):
                self.walk(path)
            return
        if self._is_included(_folder_of(path), tracked=tracked):
            if not (reason := self._why_ignored(path)):
                self.files.append(path)
                return
            self._leave_out(path, reason)
        if is_source(path) and self._is_excluded(path) and self._has_no_link(path):
            self._state.excluded.append(path)

    def _list_nested(self, folder: str) -> bool:
        return os.path.lexists(self._root / folder / ".git") and self.ask_git(folder)

    def _is_included(self, folder: str, *, tracked: bool) -> bool:
        """Whether no rule excludes this folder or one above it. A tracked one is no build's."""
        if folder and (folder, tracked) not in self._included:
            is_included = self._is_included(_folder_of(folder), tracked=tracked)
            if is_included and (reason := self._why_excluded(folder, tracked)):
                self._leave_out(folder, reason)
                is_included = False
            self._included[folder, tracked] = is_included
        return not folder or self._included[folder, tracked]

    def _why_excluded(self, folder: str, tracked: bool) -> str | None:
        location = self._top + folder[:-1]
        if f"/{folder}".endswith("/../") or os.path.islink(location):
            return "tracked folder that is now a symlink"
        if sys.platform == "win32" and Path(os.path.realpath(location)) != Path(location):
            return "junction"
        return self._why_ignored(folder) or (None if tracked else why_not_own_code(Path(location)))

    def _why_ignored(self, path: str) -> str | None:
        if self._excluded and self._excluded.verdict(path):
            return "ignored by the sync config"
        return "ignored by .codehopignore" if self._codehopignore.ignores(path) else None

    def _leave_out(self, path: str, reason: str) -> None:
        if may_hold_source(self._root / path) if path.endswith("/") else is_source(path):
            self.left_out.setdefault(path, reason)


def _has_code(tracked: list[Tracked], untracked: list[str]) -> bool:
    return any(entry.is_submodule or is_source(entry.path) for entry in tracked) or any(
        path.endswith("/") or is_source(path) for path in untracked
    )


def _folder_of(path: str) -> str:
    return path[: path.rfind("/", 0, -1) + 1]
