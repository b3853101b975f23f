"""The cheap checks for freshness miss no change that could shape a graph."""

import os
import sys
import time

import pytest
from folders import commit, git, repository, write

from codehop.checkouts.checkout import Checkout
from codehop.freshness import notifications
from codehop.freshness.stamps import Stamps
from codehop_ingest.discover import discover
from codehop_ingest.system.git import WorkTree

LATER = 10**10


def same_size_and_time(root):
    before = (root / "app/a.py").stat()
    while (root / "app/a.py").stat().st_ctime_ns == before.st_ctime_ns:
        write(root, {"app/a.py": "def g():\n    pass\n"})
        os.utime(root / "app/a.py", ns=(before.st_atime_ns, before.st_mtime_ns))


CHANGES = {
    "an edit": same_size_and_time,
    "a file in an empty folder": lambda root: write(root, "empty/inner/b.py"),
    "a deletion": lambda root: (root / "app/a.py").unlink(),
    "a commit": commit,
    "a branch": lambda root: git(root, "switch", "-qc", "other"),
}


@pytest.fixture
def root(tmp_path):
    root = repository(tmp_path / "app", "app/a.py", "env/six.py", {".gitignore": "env/\n*.log\n"})
    (root / "empty" / "inner").mkdir(parents=True)
    os.utime(root / "empty" / "inner", (0, 0))
    return write(root, "run.log")


def stamps_of(root, before):
    return Stamps.take(
        root, discover(root), Checkout(WorkTree.at(root), None).state_files(), before
    )


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_seen(root, change, monkeypatch):
    monkeypatch.setattr(notifications, "_is_on_local_disk", lambda root: True)
    stamps = stamps_of(root, time.time_ns() + LATER)
    listening = notifications.Notifications(root, stamps.folders)
    assert not listening.is_quiet()
    assert listening.is_quiet() == (sys.platform == "linux") and stamps.hold()
    CHANGES[change](root)
    assert not listening.is_quiet() and not stamps.hold()
    listening.close()


def test_ignored_files_may_change(root):
    stamps = stamps_of(root, time.time_ns() + LATER)
    write(root, "env/seven.py", {"run.log": "more"})
    assert stamps.hold()


def test_no_stamp_vouches_for_a_file_that_changed_while_it_was_read(root):
    began = time.time_ns()
    write(root, "app/a.py")
    assert stamps_of(root, began) is None
