"""What git says of a checkout: whose it is, its branch, and which repository it is a clone of."""

import getpass
import hashlib
import os
import re
import socket
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from codehop_ingest.system.decoding import printable
from codehop_ingest.system.git import WorkTree, feed_git, run_git
from codehop_queries.db.origins import Origin, place_of
from codehop_queries.model.options import LONGEST_PROJECT_NAME

_BRANCHES = "refs/heads/"
_IN_REFTABLE = f"{_BRANCHES}.invalid"
# While git rebases or bisects, HEAD is detached, and one of these names the branch.
_BRANCH_FILES = ("HEAD", "rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START")
_COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_LONGEST_OWNER = 40


class Checkout:
    """A git work tree, from its top. The branch is read anew each time, and the rest once."""

    def __init__(self, tree: WorkTree, owner: str | None) -> None:
        self.top, self._tree = tree.folder, tree
        self._git_folder = Path(run_git(self.top, "rev-parse", "--absolute-git-dir").rstrip("\n"))
        self._configured_at = self._config_time()
        wanted = r"^(remote\..*\.url|user\.(email|name))$"
        rows = run_git(self.top, "config", "-z", "--get-regexp", wanted, none_is_ok=True)
        self._config = {k: v for k, _, v in (row.partition("\n") for row in rows.split("\0")[:-1])}
        self._known: dict[str, bool] = {}
        names = (owner, self._mail_name(), self._config.get("user.name"), _login())
        self._owner = next(filter(None, map(_as_owner, names)), "unknown")

    @property
    def is_current(self) -> bool:
        """False once its remotes may have changed."""
        return self._configured_at == self._config_time()

    def view_name(self, base: str) -> str:
        """`NAME@OWNER/BRANCH`. A detached HEAD has one view for its work tree, at any commit."""
        branch = self._branch() or f"detached-{_short_hash(f'{socket.gethostname()}:{self.top}')}"
        name = f"{base}@{self._owner}/{branch}"
        shown = "".join(each if each.isprintable() else "?" for each in printable(name))
        if shown == name and len(name) <= LONGEST_PROJECT_NAME:
            return name
        mark = f"-{_short_hash(name)}"
        return shown[: LONGEST_PROJECT_NAME - len(mark)] + mark

    def clones_among(self, projects: Sequence[Origin]) -> list[Origin]:
        """Those made from this repository: by `origin`, or another remote, or else by history."""
        remotes = {key: url for key, url in self._config.items() if key.startswith("remote.")}
        for urls in ([remotes.get("remote.origin.url"), str(self.top)], remotes.values()):
            places = set(map(place_of, urls))
            if found := [each for each in projects if not places.isdisjoint(each.places)]:
                return found
        self._look_up([commit for e in projects for commit in (e.root_commit, e.commit) if commit])
        return [each for each in projects if self._shares_history(each)]

    def tracks(self, folder: Path) -> bool:
        """False for what only lies in the work tree, such as an installed library."""
        return folder == self.top or bool(run_git(folder, "ls-files", "-z"))

    def state_files(self) -> Iterator[Path]:
        """The files of git's own that change with the commit, or with which files count."""
        shared = self._tree.repository
        yield from (self._git_folder / name for name in ("HEAD", "index", "reftable/tables.list"))
        yield from (shared / n for n in ("packed-refs", "reftable/tables.list", "info/exclude"))
        if branch := self._branch():
            yield shared / _BRANCHES / branch

    def _branch(self) -> str | None:
        for name in _BRANCH_FILES:
            with suppress(OSError):
                text = os.fsdecode((self._git_folder / name).read_bytes()).removeprefix("ref: ")
                if (ref := text.rstrip("\r\n")) == _IN_REFTABLE:
                    ref = run_git(self.top, "symbolic-ref", "-q", "HEAD", none_is_ok=True)[:-1]
                if ref and ref != "detached HEAD" and not _COMMIT.fullmatch(ref):
                    return ref.removeprefix(_BRANCHES)
        return None

    def _shares_history(self, project: Origin) -> bool:
        """A shallow clone, on either side, knows no first commit."""
        if project.root_commit and not self._tree.shallow_commits():
            return self._known[project.root_commit] and project.root_commit == self._first_commit
        return self._known.get(project.commit or "", False)

    @cached_property
    def _first_commit(self) -> str | None:
        """It takes a walk of the whole history."""
        commit = self._tree.commit()
        return commit and self._tree.root_commit(commit)

    def _look_up(self, commits: Sequence[str]) -> None:
        new = [each for each in set(commits) if each not in self._known]
        self._known |= dict.fromkeys(new, False)
        if asked := "\n".join(filter(_COMMIT.fullmatch, new)):
            answer = feed_git(self.top, asked.encode(), "cat-file", "--batch-check").decode()
            rows = map(str.split, answer.splitlines())
            self._known |= {row[0]: True for row in rows if row[1] == "commit"}

    def _mail_name(self) -> str:
        """GitHub's private addresses put a number before the login."""
        return re.sub(r"^\d+\+", "", self._config.get("user.email", "").partition("@")[0])

    def _config_time(self) -> int | None:
        with suppress(OSError):
            return (self._tree.repository / "config").stat().st_mtime_ns
        return None


def _as_owner(text: str | None) -> str:
    return re.sub(r"[^\w.+-]+", "-", text or "").strip("-").lower()[:_LONGEST_OWNER]


def _login() -> str | None:
    with suppress(KeyError, OSError):  # A container's user may have no name.
        return getpass.getuser()
    return None


def _short_hash(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:8]
