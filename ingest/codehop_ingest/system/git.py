"""Runs read-only git commands, with hooks, filters and network access switched off."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from codehop_ingest.system.addresses import without_login
from codehop_queries.errors import CodehopError

GIT = ("git", "--no-pager", "-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}")
SYNCED_REF = "refs/codehop/fetched"
"""The ref that `sync` fetches into, which only its own clones have."""

_TIME_LIMIT = 600
_SUBMODULE_MODE = "160000"
_SPARSE_TAG = "S"
_CLOSED_FOLDER = re.compile(r"^warning: could not open directory '(.+?/)': ", re.M | re.S)
# Inside a hook, variables such as GIT_DIR would point every command at another repository.
_KEPT_VARIABLES = frozenset(
    {
        "GIT_CEILING_DIRECTORIES",
        "GIT_CONFIG_COUNT",
        "GIT_CONFIG_GLOBAL",
        "GIT_CONFIG_NOSYSTEM",
        "GIT_CONFIG_SYSTEM",
        "GIT_DISCOVERY_ACROSS_FILESYSTEM",
        "GIT_EXEC_PATH",
    }
)
_KEPT_PREFIXES = ("GIT_CONFIG_KEY_", "GIT_CONFIG_VALUE_")
_SET_VARIABLES = {
    "GIT_ALLOW_PROTOCOL": "",  # a partial clone would otherwise fetch, through a configured command
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}


class GitError(CodehopError):
    """git is missing, or would not answer."""


class Tracked(Struct, frozen=True):
    """An entry of git's index."""

    path: str
    is_submodule: bool
    is_sparse: bool


@dataclass(frozen=True, slots=True)
class WorkTree:
    """A folder at or below the top of a git work tree. Paths are relative to `folder`."""

    folder: Path
    repository: Path  # the git folder that all work trees of one repository share
    prefix: str  # the way from the top of the work tree to `folder`; empty, or ending in `/`

    @classmethod
    def at(cls, folder: Path) -> "WorkTree | None":
        """The work tree that holds a folder, or None if it lies in none."""
        above = (folder, *folder.parents)
        top = next((each for each in above if os.path.lexists(each / ".git")), None)
        if top is None:
            return None
        try:
            answer = run_git(folder, "rev-parse", "--is-inside-work-tree", "--git-common-dir")
        except GitError as error:
            if "not a git repository" in str(error) and top != folder:
                return None
            raise
        inside, _, repository = answer.removesuffix("\n").partition("\n")
        if inside != "true":
            return None
        prefix = "" if top == folder else folder.relative_to(top).as_posix() + "/"
        tree = cls(folder, (folder / repository).resolve(), prefix)
        tree._check_owner(top)
        return tree

    def _check_owner(self, top: Path) -> None:
        """An unpacked archive's `.git` could point at another repository on this machine."""
        own = Path(os.path.realpath(top)) / ".git"
        store = Path(os.path.realpath(self.repository / "objects")).parent
        if store == own or store.name != ".git":
            return  # Also a submodule's or a bare repository, which git ties to no other folder.
        entry = Path(run_git(self.folder, "rev-parse", "--absolute-git-dir").removesuffix("\n"))
        if entry.parent == store / "worktrees" and os.path.isfile(entry / "gitdir"):
            # `git worktree add` wrote there whose entry it is. The work tree may have moved since.
            owner = entry / os.fsdecode((entry / "gitdir").read_bytes()).rstrip("\r\n")
            if not os.path.exists(owner) or os.path.samefile(owner, own):
                return
        raise GitError(f"its .git leads to the repository of another folder, {store.parent}")

    def commit(self) -> str | None:
        """The commit that is checked out, or None before the first one."""
        answer = run_git(self.folder, "rev-parse", "--quiet", "--verify", "HEAD", none_is_ok=True)
        return answer.strip() or None

    def origin(self) -> str | None:
        """The address of the remote `origin`, or else of the first remote, without any login."""
        rows = self._rows("config", "-z", "--get-regexp", r"^remote\..*\.url$")
        urls = {key: url for key, _, url in (row.partition("\n") for row in rows)}
        url = urls.get("remote.origin.url") or next(iter(urls.values()), None)
        return without_login(url) if url else None

    def root_commit(self, commit: str) -> str | None:
        """Where a commit's first parents lead. None in a shallow clone, which does not know."""
        if self.shallow_commits():
            return None
        options = ["--first-parent", "--max-parents=0", commit, "--"]
        return run_git(self.folder, "--no-replace-objects", "rev-list", *options).strip() or None

    def shallow_commits(self) -> list[bytes]:
        """The commits at which a shallow clone ends."""
        file = self.repository / "shallow"
        return sorted(file.read_bytes().split()) if file.is_file() else []

    def tracked(self) -> list[Tracked]:
        """What the index holds, each path once, even in the middle of a merge."""
        entries = {}
        for row in self._rows("ls-files", "-z", "-t", "--stage"):
            details, _, path = row.partition("\t")
            tag, mode, _ = details.split(" ", 2)
            entries[path] = Tracked(path, mode == _SUBMODULE_MODE, tag == _SPARSE_TAG)
        return list(entries.values())

    def untracked(self) -> list[str]:
        """Files that are neither tracked nor ignored, and the folders that git did not enter.

        Those end in `/`, and are nested repositories or closed to this user.
        """
        answer = _run(self.folder, ["ls-files", "-z", "--others", "--exclude-standard"])
        output, warnings = map(_text, answer)
        paths = output.split("\0")[:-1]
        if closed := _CLOSED_FOLDER.findall(warnings):
            prefix = run_git(self.folder, "rev-parse", "--show-prefix").removesuffix("\n")
            paths += [path.removeprefix(prefix) for path in closed]
        return paths

    def ignored(self) -> list[str]:
        """Ignored files, and wholly ignored folders, which end in `/`."""
        return self._rows(
            "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"
        )

    def has_edits(self, among: Sequence[str] = ()) -> bool:
        """Whether a tracked file differs from the commit. Submodules' files are not looked at."""
        switched_off = self._without_filters()
        if switched_off is None:
            return True
        options = ["--porcelain", "--untracked-files=no", "--ignore-submodules=dirty"]
        paths = among or ["."]
        return bool(run_git(self.folder, *switched_off, "status", *options, "--", *paths))

    def changed_since(self, commit: str) -> list[str]:
        """The tracked files that differ from a commit, deleted ones too."""
        switched_off = self._without_filters()
        if switched_off is None:
            raise GitError("a git filter with `=` in its name cannot be switched off; give a patch")
        options = ["-z", "--numstat", "--relative", "--no-renames", "--no-ext-diff"]
        options += ["--no-textconv", "--ignore-submodules=dirty"]
        rows = self._rows(*switched_off, "diff-index", *options, commit, "--", ".")
        return [row.split("\t", 2)[2] for row in rows]

    def _without_filters(self) -> list[str] | None:
        """To compare a file, git pipes it through its filter, which may be any program."""
        keys = self._rows("config", "-z", "--name-only", "--get-regexp", r"^filter\.")
        if any("=" in key for key in keys):
            return None  # `-c` cannot spell such a key, so no comparison is safe
        return [word for key in keys for word in ("-c", f"{key}=")]

    def _rows(self, *arguments: str) -> list[str]:
        return run_git(self.folder, *arguments, none_is_ok=True).split("\0")[:-1]


def run_git(folder: Path, *arguments: str, none_is_ok: bool = False) -> str:
    """git's output. With `none_is_ok`, a silent status 1, git's "nothing found", is no failure."""
    return _text(_run(folder, arguments, none_is_ok)[0])


def _text(output: bytes) -> str:
    """Like `os.fsdecode`, which on Windows refuses bytes that are not UTF-8."""
    return output.decode(sys.getfilesystemencoding(), "surrogateescape")


def feed_git(folder: Path, given: bytes, *arguments: str) -> bytes:
    """git's output as it is, for a command that reads its questions from standard input."""
    return _run(folder, arguments, given=given)[0]


def _run(
    folder: Path, arguments: Sequence[str], none_is_ok: bool = False, given: bytes = b""
) -> tuple[bytes, bytes]:
    try:
        done = subprocess.run(
            [*GIT, "-C", folder, *arguments],
            executable=git_program(),
            env=git_environment(),
            input=given,
            capture_output=True,
            timeout=_TIME_LIMIT,
        )
    except FileNotFoundError:
        raise GitError("the git program is not installed") from None
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitError(f"git could not be run: {error}") from error
    if done.returncode and not (none_is_ok and done.returncode == 1 and not done.stderr):
        raise GitError("git said: " + " ".join(done.stderr.decode(errors="replace").split()))
    return done.stdout, done.stderr


def git_program() -> str:
    """Where git is. Raises FileNotFoundError.

    Windows would look in the current folder first, and so would a relative entry of PATH anywhere.
    """
    name = "git.exe" if os.name == "nt" else "git"
    for folder in filter(os.path.isabs, os.get_exec_path()):
        if os.path.isfile(program := os.path.join(folder, name)) and os.access(program, os.X_OK):
            return program
    raise FileNotFoundError(name)


def git_environment() -> dict[str, str]:
    """The variables under which git uses no other repository, and reaches no remote."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name in _KEPT_VARIABLES or name.startswith(_KEPT_PREFIXES)
    }
    return kept | _SET_VARIABLES
