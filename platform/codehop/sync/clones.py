"""codehop's own clones: fetched and checked out so that nothing of a repository's ever runs.

A login reaches git through the environment and a credential helper, so it is in no command line,
no config file and no message.
"""

import hashlib
import itertools
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from codehop.sync.remote import PROTOCOLS, Remote
from codehop_ingest.system.git import GIT, SYNCED_REF, GitError, git_environment, git_program
from codehop_queries.errors import CodehopError

_TIME_LIMIT = 3600
_MESSAGE_CHARACTERS = 1000
# The operator's own ways to reach a server.
_TRANSPORT_VARIABLES = ("GIT_SSH", "GIT_SSL_", "GIT_ASKPASS", "GIT_HTTP_", "GIT_PROXY_")
_SETTINGS = {
    "core.autocrlf": "false",
    "core.longpaths": "true",
    "core.sparseCheckout": "false",
    "fetch.recurseSubmodules": "false",
    "submodule.recurse": "false",
    "gc.autoDetach": "false",
    "maintenance.autoDetach": "false",
    "http.lowSpeedLimit": "100",
    "http.lowSpeedTime": "300",
}
# This outranks every .gitattributes, so no filter that the user has set up can be called on.
_ATTRIBUTES = "* -filter -text -ident -working-tree-encoding\n"
_HELPER = (
    '!f() { test "$1" != get || printf "username=%s\\npassword=%s\\n" '
    '"$CODEHOP_GIT_USER" "$CODEHOP_GIT_PASSWORD"; }; f'
)


@dataclass(frozen=True)
class Tip:
    """A remote's ref, and the commit that it names."""

    ref: str
    commit: str


def find_tip(remote: Remote, branch: str | None, cache: Path) -> Tip:
    """Ask the remote, fetching nothing. `branch` may be a tag, and defaults to the remote's own."""
    refs = ["HEAD"] if branch in (None, "HEAD") else [f"refs/heads/{branch}", f"refs/tags/{branch}"]
    if branch and branch.startswith("refs/"):
        refs = [branch]
    peeled = [f"{ref}^{{}}" for ref in refs]
    answer = _git(_clones(cache), remote, "ls-remote", "--", remote.url, *refs, *peeled)
    commits = {ref: commit for commit, ref in (row.split("\t") for row in answer.splitlines())}
    for ref, through_tag in zip(refs, peeled, strict=True):
        if ref in commits:
            return Tip(ref, commits.get(through_tag, commits[ref]))
    lacking = f"no branch or tag named {branch!r}" if branch else "no commit on its default branch"
    raise CodehopError(f"{remote.shown} has {lacking}. Set branch to one that it has.")


@contextmanager
def checked_out(remote: Remote, tip: Tip, name: str, cache: Path) -> Iterator[tuple[Path, str]]:
    """A clean work tree at the ref, and its commit, which is later than `tip` after a push."""
    with _free_folder(_clones(cache), f"{name}\0{remote.shown}") as folder:
        commit = None
        if folder.exists():
            # The remote has just answered, so the likely fault is what a killed git left behind.
            with suppress(GitError):
                commit = _update(folder, remote, tip)
        yield folder, commit or _clone(folder, remote, tip)


def _clones(cache: Path) -> Path:
    folder = cache / "clones"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CodehopError(
            f"Cannot make {folder} ({error.strerror}). Set CODEHOP_CACHE to a writable folder."
        ) from error
    return folder


@contextmanager
def _free_folder(clones: Path, key: str) -> Iterator[Path]:
    """A stalled worker may still hold the usual folder, and must not hold up its successor."""
    stem = hashlib.sha256(os.fsencode(key)).hexdigest()[:24]
    for number in itertools.count(1):
        try:
            held = FileLock(clones / f"{stem}-{number}.lock").acquire(blocking=False)
        except Timeout:
            continue
        with held:
            yield clones / f"{stem}-{number}"
        return


def _clone(folder: Path, remote: Remote, tip: Tip) -> str:
    if folder.exists():
        for file in (folder / ".git" / "objects").glob("*/*"):
            file.chmod(0o700)  # Windows deletes no read-only file.
        shutil.rmtree(folder)
    hashes = "sha256" if len(tip.commit) == 64 else "sha1"
    _git(folder.parent, None, "init", "-q", "--template=", f"--object-format={hashes}", folder.name)
    return _update(folder, remote, tip)


def _update(folder: Path, remote: Remote, tip: Tip) -> str:
    here = ("--git-dir=.git", "--work-tree=.")
    _git(folder, None, *here, "config", "remote.origin.url", remote.shown)
    (folder / ".git" / "info").mkdir(exist_ok=True)
    (folder / ".git" / "info" / "attributes").write_text(_ATTRIBUTES)
    options = ["-q", "--no-tags", "--no-recurse-submodules", "--update-shallow"]
    _git(folder, remote, *here, "fetch", *options, "--", remote.url, f"+{tip.ref}:{SYNCED_REF}")
    _git(folder, None, *here, "checkout", "-q", "--force", "--detach", SYNCED_REF, "--")
    _git(folder, None, *here, "clean", "-q", "-ffdx")
    return _git(folder, None, *here, "rev-parse", "HEAD").strip()


def _git(folder: Path, remote: Remote | None, *arguments: str) -> str:
    """git's output. Only with a `remote` may it use a transport."""
    try:
        process = subprocess.Popen(
            [*GIT, *arguments],
            executable=git_program(),
            cwd=folder,
            env=_environment(folder, remote),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # with no terminal, ssh fails where it would have asked
        )
    except FileNotFoundError:
        raise GitError("The git program is not installed, and sync needs it.") from None
    with process:
        try:
            output, errors = process.communicate(timeout=_TIME_LIMIT)
        except subprocess.TimeoutExpired:
            raise GitError(f"git took over {_TIME_LIMIT} seconds, and was stopped.") from None
        finally:
            if process.poll() is None:
                _kill(process.pid)
    if process.returncode:
        raise GitError(_complaint(errors.decode(errors="surrogateescape"), remote))
    return output.decode(errors="surrogateescape")


def _kill(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        git = psutil.Process(pid)
        for process in [git, *git.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _complaint(errors: str, remote: Remote | None) -> str:
    login = remote.login() if remote else None
    said = " ".join((login.scrub(errors) if login else errors).split())[-_MESSAGE_CHARACTERS:]
    if remote is None:
        return f"Its clone could not be checked out. git said: {said}"
    return f"Cannot fetch {remote.shown}. Check its url and login. git said: {said}"


def _environment(folder: Path, remote: Remote | None) -> dict[str, str]:
    environment = git_environment()
    # The cache may lie inside some repository, whose settings must not apply.
    environment["GIT_CEILING_DIRECTORIES"] = str(folder.parent)
    settings = list(_SETTINGS.items())
    if remote:
        environment |= {k: v for k, v in os.environ.items() if k.startswith(_TRANSPORT_VARIABLES)}
        environment["GIT_ALLOW_PROTOCOL"] = ":".join(PROTOCOLS)
    if remote and (login := remote.login()):
        environment["CODEHOP_GIT_USER"] = login.user
        environment["CODEHOP_GIT_PASSWORD"] = login.password or ""
        # The empty helper drops the user's own, which would be asked to store the login.
        settings += [("credential.helper", ""), (f"credential.{remote.site}.helper", _HELPER)]
    first = int(environment.get("GIT_CONFIG_COUNT") or 0)
    for number, (key, value) in enumerate(settings, first):
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return environment | {"GIT_CONFIG_COUNT": str(first + len(settings))}
