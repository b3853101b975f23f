"""git's commits, tree differences and blobs, read in batches.

Only plumbing is used, and no content is diffed by git, so no setting of a repository or a user
changes an answer or starts a program.
"""

import io
import re
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from codehop_ingest.changes.history.pull_requests import PullRequest, pull_request_in
from codehop_ingest.masking import mask
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.git import WorkTree, feed_git

_LONGEST_LINE = 300
_LATEST_SECOND = 253_370_764_800  # the start of the year 9999
_REGULAR_FILE = "100"
_RENAME_CANDIDATES = 2000
_PARENT = re.compile(rb"^parent ([0-9a-f]+)$", re.M)
_ENCODING = re.compile(rb"^encoding ([\w-]+)$", re.M)
_AUTHOR = re.compile(r"^author ([^<\n]*)", re.M)
_COMMITTED = re.compile(r"^committer .*> (\d{1,20}) ", re.M)

CommitPair = tuple[str, str]
"""A commit and an ancestor to compare it with, which is "" for a root commit."""


class Commit(NamedTuple):
    """`parents` are those that the commit names, even if a shallow clone lacks them."""

    sha: str
    parents: list[str]
    author: str
    time: str
    title: str
    pull_request: PullRequest | None


class BlobChange(NamedTuple):
    """A file before and after. A blob is "" on a side that has no regular file."""

    old_path: str
    old_blob: str
    new_path: str
    new_blob: str


class Objects:
    """A repository as seen from a project's folder, to which paths are relative."""

    def __init__(self, tree: WorkTree) -> None:
        self.tree = tree
        self._paths = ["--", "."] if tree.prefix else ["--"]

    def newest(self, head: str, count: int) -> dict[str, list[str]]:
        """The commits that changed the folder, newest first, each with its nearest such parents."""
        # Without --show-pulls, a merge that only brings in its branch's change is passed over.
        options = ["--parents", f"--max-count={count}", *["--show-pulls"] * bool(self.tree.prefix)]
        rows = self._text([], "rev-list", *options, head, *self._paths).splitlines()
        return {sha: parents for sha, *parents in map(str.split, rows)}

    def branch(self, merge: Commit, count: int) -> list[str]:
        """The newest of the commits that a merge brought in."""
        main, *tips = merge.parents
        options = [f"--max-count={count}", *tips, f"^{main}"]
        return self._text([], "rev-list", *options, *self._paths).split()

    def commits(self, names: Collection[str]) -> dict[str, Commit]:
        """Those of some commits that the repository has."""
        return {sha: _commit(sha, raw) for sha, raw in self.contents(self.sizes(names)).items()}

    def changes(self, pairs: Sequence[CommitPair]) -> dict[CommitPair, list[BlobChange]]:
        options = ["--stdin", "--always", "--root", "-r", "-z", "--raw", "--no-abbrev"]
        options += ["--relative", "-M", f"-l{_RENAME_CANDIDATES}", "--no-ext-diff", "--no-textconv"]
        lines = [" ".join(pair).strip() for pair in pairs]
        fields = iter(self._text(lines, "diff-tree", *options, *self._paths).split("\0")[:-1])
        found: list[list[BlobChange]] = []
        for field in fields:
            if field.startswith(":"):
                found[-1].append(_change(field, fields))
            else:
                found.append([])
        return dict(zip(pairs, found, strict=True))

    def sizes(self, names: Collection[str]) -> dict[str, int]:
        """The size in bytes of each object that the repository has."""
        rows = map(str.split, self._text(names, "cat-file", "--batch-check").splitlines())
        return {row[0]: int(row[2]) for row in rows if row[1] != "missing"}

    def contents(self, names: Collection[str]) -> dict[str, bytes]:
        """The bytes of objects that `sizes` has found."""
        stream, found = io.BytesIO(self._bytes(names, "cat-file", "--batch")), {}
        for name in names:
            size = int(stream.readline().split()[2])
            found[name] = stream.read(size + 1)[:-1]
        return found

    def _text(self, lines: Collection[str], *arguments: str) -> str:
        return self._bytes(lines, *arguments).decode("utf-8", "surrogateescape")

    def _bytes(self, lines: Collection[str], *arguments: str) -> bytes:
        given = "".join(f"{line}\n" for line in lines).encode()
        return feed_git(self.tree.folder, given, "--no-replace-objects", *arguments)


def _change(summary: str, fields: Iterator[str]) -> BlobChange:
    old_mode, new_mode, old_blob, new_blob, status = summary[1:].split()
    old_path = printable(next(fields))
    return BlobChange(
        old_path,
        old_blob if old_mode.startswith(_REGULAR_FILE) else "",
        printable(next(fields)) if status.startswith("R") else old_path,
        new_blob if new_mode.startswith(_REGULAR_FILE) else "",
    )


def _commit(sha: str, raw: bytes) -> Commit:
    raw_head = raw.partition(b"\n\n")[0]
    head, _, message = _decoded(raw, raw_head).partition("\n\n")
    author, committed = _AUTHOR.search(head), _COMMITTED.search(head)
    seconds = min(int(committed[1]), _LATEST_SECOND) if committed else 0
    lines = list(filter(None, map(str.strip, message.split("\n"))))
    request = pull_request_in(lines)
    return Commit(
        sha=sha,
        parents=[parent.decode() for parent in _PARENT.findall(raw_head)],
        author=author[1].strip()[:_LONGEST_LINE] if author else "",
        time=(datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).isoformat(),
        title=_title(lines[0]) if lines else "",
        pull_request=request and request._replace(title=_title(request.title)),
    )


def _title(line: str) -> str:
    """It is masked before it is cut, since half a secret may not look like one."""
    return mask(line)[:_LONGEST_LINE]


def _decoded(raw: bytes, head: bytes) -> str:
    """A commit may declare an encoding, and nothing checks that it tells the truth."""
    declared = _ENCODING.search(head)
    try:
        return raw.decode(declared[1].decode() if declared else "utf-8").encode().decode()
    except (LookupError, UnicodeError):
        return raw.decode(errors="replace")
