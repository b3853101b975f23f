"""Which files are indexed, and the reason given for each of the others."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from folders import CODE, commit, git, repository, write

from codehop_ingest.discover import MAX_FILE_BYTES, discover, existing_folder
from codehop_queries.errors import CodehopError, RequestError

BY_GIT = "ignored by .gitignore"
BY_CODEHOP = "ignored by .codehopignore"
OUTSIDE = "symlink that leads outside the folder"


@pytest.fixture(params=["plain", "tracked", "untracked"])
def finish(request):
    """Turns a folder into each of the kinds that must give the same answer."""

    def make(root):
        if request.param != "plain":
            git(root, "init", "-q")
        if request.param == "tracked":
            commit(root)
        return root

    return make


def sources(root):
    return [source.path for source in discover(root).sources]


def skipped(root):
    return {entry.file: entry.reason for entry in discover(root).skipped}


def test_nested_gitignore_files(tmp_path, finish):
    rules = {
        ".gitignore": "gen_*.py\nbuild/\n__pycache__/\n",
        "p/.gitignore": "!gen_ok.py\n/x.py\n",
    }
    files = ["a.py", "gen_a.py", "build/b.py", "p/gen_ok.py", "p/x.py", "p/q/x.py"]
    finish(write(tmp_path, rules, *files, "__pycache__/a.pyc", "notes.txt"))
    assert sources(tmp_path) == ["a.py", "p/gen_ok.py", "p/q/x.py"]
    assert skipped(tmp_path) == {"build/": BY_GIT, "gen_a.py": BY_GIT, "p/x.py": BY_GIT}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_codehopignore(tmp_path, finish, encoding):
    rules = "vendor/\r\n!\r\n*_pb2.py\r\n".encode(encoding)
    files = ["a.py", "a_pb2.py", "vendor/x/y.py", "p/kept_pb2.py"]
    finish(write(tmp_path, {".codehopignore": rules, "p/.codehopignore": "!kept_*"}, *files))
    assert sources(tmp_path) == ["a.py", "p/kept_pb2.py"]
    assert skipped(tmp_path) == {"a_pb2.py": BY_CODEHOP, "vendor/": BY_CODEHOP}


@pytest.mark.parametrize("seed", range(25))
def test_a_plain_folder_is_read_as_git_would(tmp_path, seed):
    chance = random.Random(seed)
    patterns = ["a", "a/", "/a", "a/*", "a/**", "**/b", "b/", "*.py", "x.py", "/x.py", "a/b/", "*"]
    patterns += ["*/", "a/**/y.py", "[xy].py", "?.py", "b/x.py", "y.py/", "*/x.py", "# x.py", "**"]
    folders = ["", "a/", "b/", "a/a/", "a/b/", "b/a/", "a/b/a/"]
    write(tmp_path, *(folder + name for folder in folders for name in ("x.py", "y.py")))
    for folder in ("", "a/", "a/b/"):
        lines = [chance.choice(["", "!"]) + chance.choice(patterns) for _ in range(3)]
        write(tmp_path, {folder + ".gitignore": "\n".join(lines)})
    walked = sources(tmp_path)
    git(tmp_path, "init", "-q")
    listed = git(tmp_path, "ls-files", "--others", "--exclude-standard").split()
    assert walked == sorted(path for path in listed if path.endswith(".py")) == sources(tmp_path)


@pytest.mark.parametrize("in_git", [False, True])
def test_environments_and_dependencies(tmp_path, in_git):
    write(tmp_path, "a.py", "e/pyvenv.cfg", "e/lib/m.py", "web/node_modules/g/x.py", "venv/own.py")
    if in_git:
        git(tmp_path, "init", "-q")
    assert sources(tmp_path) == ["a.py", "venv/own.py"]
    assert skipped(tmp_path) == {
        "e/": "virtual environment",
        "web/node_modules/": "installed dependencies",
    }


def test_tracked_files_count_even_where_ignored(tmp_path):
    repository(tmp_path, "build/kept.py", "node_modules/own.py", "gone.py")
    write(tmp_path, {".gitignore": "build/"}, "build/made.py", "node_modules/other.py", "new.py")
    (tmp_path / "gone.py").unlink()
    assert sources(tmp_path) == ["build/kept.py", "new.py", "node_modules/own.py"]
    assert list(skipped(tmp_path)) == ["build/made.py", "node_modules/"]


def test_commit_and_dirty(tmp_path):
    def state():
        found = discover(tmp_path)
        return found.commit, found.dirty

    write(tmp_path, "a.py", {".gitignore": "*.log"})
    assert state() == (None, False)
    git(tmp_path, "init", "-q")
    assert state() == (None, False)
    head = commit(tmp_path)
    write(tmp_path, "run.log", "a.py")
    assert state() == (head, False)
    for change in ("new.py", {"a.py": "x = 1"}):
        write(tmp_path, change)
        assert state() == (head, True)
        head = commit(tmp_path)
    (tmp_path / "a.py").unlink()
    assert state() == (head, True)


def test_a_subfolder_of_a_repository(tmp_path):
    repository(tmp_path, {".gitignore": "gen.py"}, "top.py", "svc/a.py", "svc/gen.py")
    write(tmp_path, {"top.py": "edited = 1"})
    found = discover(tmp_path / "svc")
    assert (found.commit, found.dirty) == (git(tmp_path, "rev-parse", "HEAD"), False)
    assert sources(tmp_path / "svc") == ["a.py"]
    assert skipped(tmp_path / "svc") == {"gen.py": BY_GIT}


@pytest.mark.parametrize("rule", ["scratch/", "*", "scratch/**\n!scratch/*/\n!README"])
def test_a_folder_that_its_repository_ignores(tmp_path, rule):
    repository(tmp_path, {".gitignore": rule}, "scratch/p/a.py", "scratch/p/README")
    found = discover(tmp_path / "scratch/p")
    assert ([s.path for s in found.sources], found.commit, found.warnings) == (["a.py"], None, [])


def test_submodules(tmp_path):
    library = repository(tmp_path / "library", "lib.py", {".gitignore": "made.py"})
    root = repository(tmp_path / "root", "a.py")
    git(root, "submodule", "add", "-q", str(library), "libs/one")
    commit(root)
    write(root, "libs/one/made.py")
    assert sources(root) == ["a.py", "libs/one/lib.py"]
    assert not discover(root).dirty
    write(root, {"libs/one/lib.py": "edited = 1"})
    assert discover(root).dirty
    git(tmp_path, "clone", "-q", "root", "clone")
    assert skipped(tmp_path / "clone") == {"libs/one/": "submodule that is not checked out"}


@pytest.mark.parametrize("outer", [write, repository])
def test_a_nested_repository_follows_its_own_rules(tmp_path, outer):
    outer(tmp_path, "a.py")
    repository(tmp_path / "inner", "b.py")
    write(tmp_path / "inner", {".git/info/exclude": "local.py"}, "local.py")
    assert sources(tmp_path) == ["a.py", "inner/b.py"]


def test_work_trees(tmp_path):
    repository(tmp_path, "a.py")
    git(tmp_path, "worktree", "add", "-q", "trees/feature")
    feature = write(tmp_path / "trees/feature", "b.py")
    head = commit(feature)
    assert (sources(feature), discover(feature).commit) == (["a.py", "b.py"], head)
    assert sources(tmp_path) == ["a.py"]
    assert skipped(tmp_path) == {"trees/feature/": "another work tree of the same repository"}


def test_a_sparse_checkout(tmp_path):
    repository(tmp_path, "in/a.py", "out/b.py")
    git(tmp_path, "sparse-checkout", "set", "in")
    assert sources(tmp_path) == ["in/a.py"]
    assert skipped(tmp_path) == {"out/b.py": "outside the sparse checkout"}


def test_a_merge_conflict_lists_its_file_once(tmp_path):
    repository(tmp_path, "a.py")
    git(tmp_path, "branch", "other")
    commit(write(tmp_path, {"a.py": "x = 1"}))
    git(tmp_path, "checkout", "-q", "other")
    commit(write(tmp_path, {"a.py": "x = 2"}))
    with pytest.raises(subprocess.CalledProcessError):
        git(tmp_path, "merge", "-")
    assert (sources(tmp_path), skipped(tmp_path)) == (["a.py"], {})


def test_without_git(tmp_path, monkeypatch):
    repository(tmp_path, "a.py", "b.py", {".gitignore": "b.py"})
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    found = discover(tmp_path)
    assert (sources(tmp_path), found.commit) == (["a.py"], None)
    assert "git program is not installed" in found.warnings[0]


def test_a_repository_of_another_user(tmp_path, monkeypatch):
    root = repository(tmp_path / "root", "a.py")
    # git's own switch for this case, since only root could give the folder away.
    script = f'#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec {shutil.which("git")} "$@"\n'
    (write(tmp_path / "bin", {"git": script}) / "git").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    found = discover(root)
    assert (sources(root), found.commit) == (["a.py"], None)
    assert "safe.directory" in found.warnings[0]


def test_a_hooks_variables_do_not_redirect_git(tmp_path, monkeypatch):
    root, other = repository(tmp_path / "root", "a.py"), repository(tmp_path / "other", "b.py")
    monkeypatch.setenv("GIT_DIR", str(other / ".git"))
    assert discover(root).commit == git(root, "rev-parse", "HEAD")


@pytest.mark.parametrize(
    "key", ["core.fsmonitor", "filter.x.clean", "filter.x.process", "filter.x=y.clean"]
)
def test_configured_programs_never_run(tmp_path, key):
    attributes = {".gitattributes": "a.py filter=x\nb.py filter=x=y"}
    root = repository(tmp_path / "root", "a.py", "b.py", attributes)
    program = root / ".git/hooks/post-index-change"
    write(root, {program: f"#!/bin/sh\ntouch {tmp_path}/ran\n"})
    program.chmod(0o755)
    git(root, "config", key, str(program))
    git(root, "config", "filter.x.required", "true")
    for name in ("a.py", "b.py"):
        os.utime(root / name, (1, 1))
    found = discover(root)
    assert (found.warnings, found.dirty) == ([], "=" in key)
    assert not (tmp_path / "ran").exists()


def test_odd_names(tmp_path, finish):
    names = ["-rf.py", ":(top).py", "a b/'q\".py", "line\nbreak.py", "tab\t.py", "日本.py"]
    root = finish(write(tmp_path / "-odd root", *names, os.fsdecode(b"caf\xe9.py")))
    assert sources(root) == sorted([*names, "caf\\xe9.py"])
    assert all(os.path.isfile(source.location) for source in discover(root).sources)


def test_symlinks(tmp_path, finish):
    root = write(tmp_path / "root", "p/a.py", "bin/tool", "secret", {".gitignore": "secret"})
    write(tmp_path, "out/b.py")
    links = {"0.py": "p/a.py", "b.py": "../out/b.py", "out": "../out", "p/up": "..", "l.py": "l.py"}
    for link, target in (links | {"tool.py": "bin/tool", "s.py": "secret"}).items():
        (root / link).symlink_to(target)
    assert sources(finish(root)) == ["p/a.py", "tool.py"]
    assert skipped(root) == {
        "0.py": "symlink, a duplicate of p/a.py",
        "b.py": OUTSIDE,
        "l.py": "symlink that leads nowhere",
        "out/": OUTSIDE,
        "p/up/": "symlink, a duplicate of ./",
        "s.py": "symlink to an ignored file, secret",
    }


def test_a_tracked_folder_that_became_a_symlink(tmp_path):
    root = repository(tmp_path / "root", "a.py", "p/b.py")
    (root / "p").rename(tmp_path / "moved")
    (root / "p").symlink_to(tmp_path / "moved")
    assert (sources(root), list(skipped(root))) == (["a.py"], ["p/"])


def test_files_that_cannot_be_indexed(tmp_path):
    write(tmp_path, "a.py", "big.py", "main.zig", "pyproject.toml", "README.md")
    os.truncate(tmp_path / "big.py", MAX_FILE_BYTES + 1)
    os.mkfifo(tmp_path / "pipe.py")
    assert [manifest.path for manifest in discover(tmp_path).manifests] == ["pyproject.toml"]
    assert skipped(tmp_path) == {
        "big.py": "too large: 10,000,001 bytes, and the limit is 10,000,000",
        "main.zig": "language not read yet: Zig",
        "pipe.py": "unreadable: not a regular file",
    }


@pytest.mark.parametrize(
    ("name", "message"), [("missing", "does not exist"), ("a.py", "is a file, and codehop")]
)
def test_a_path_that_is_no_folder(tmp_path, name, message):
    write(tmp_path, {"a.py": CODE})
    with pytest.raises(RequestError, match=message):
        existing_folder(tmp_path / name)


@pytest.mark.parametrize("in_git", [False, True])
def test_a_folder_closed_to_the_user(in_git):
    # Not tmp_path, which is closed to the other user that a run as root must become.
    with tempfile.TemporaryDirectory() as scratch:
        root = write(Path(scratch), "svc/a.py", "svc/closed/b.py")
        if in_git:
            git(root, "init", "-q")
        (root / "svc/closed").chmod(0)
        program = f"""
import os, pathlib
from codehop_ingest.discover import discover
if os.getuid() == 0:
    for path in [{scratch!r}, {scratch!r} + "/.git"][: {1 + in_git}]:
        os.chown(path, 65534, 65534)
    os.setuid(65534)
found = discover(pathlib.Path({scratch!r}, "svc").resolve())
print(found.warnings, *found.skipped)
"""
        environment = os.environ | {"HOME": scratch, "XDG_CONFIG_HOME": scratch}
        printed = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert printed == b"[] Skipped(file='closed/', reason='unreadable: Permission denied')\n"


def test_an_ignore_file_that_is_not_text_is_refused(tmp_path):
    with pytest.raises(CodehopError, match="it is not text"):
        discover(write(tmp_path, {".codehopignore": bytes(range(256))}, "a.py"))
