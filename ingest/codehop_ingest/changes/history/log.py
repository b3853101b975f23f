"""Lists the recent commits and the files that each changed, following renames up to today."""

from collections.abc import Iterable, Mapping
from functools import partial

from codehop_ingest.changes.history.cache import HistoryCache
from codehop_ingest.changes.history.objects import BlobChange, Commit, CommitPair, Objects

Moves = dict[str, str]
"""From a path in some commit to the path today, if that differs. "" is a file that was replaced."""


class Log:
    """`commits` are newest first. `pull_request_of` holds numbers, by sha."""

    def __init__(self, objects: Objects, cache: HistoryCache, head: str, count: int) -> None:
        walk = (objects.tree.prefix, objects.tree.shallow_commits(), count)
        window = cache.one(
            ("window", *walk), head, dict[str, list[str]], lambda: objects.newest(head, count)
        )
        self._known = objects.commits(window)
        self.commits = [self._known[sha] for sha in window]
        parents = {parent for commit in self.commits for parent in commit.parents}
        self._known |= objects.commits(parents - self._known.keys())

        pairs = {(sha, parent) for sha in window for parent in window[sha] if parent in window}
        pairs.update(filter(None, map(self._own_pair, self.commits)))
        self._changes = cache.many(
            ("changes", objects.tree.prefix), sorted(pairs), list[BlobChange], objects.changes
        )
        self._moves = _moves(window, self._changes)

        self.pull_request_of: dict[str, int] = {}
        # The oldest comes last, and wins over a later merge of one long-lived branch into another.
        for commit in self.commits:
            if commit.pull_request:
                brought = [commit.sha]
                if len(commit.parents) > 1 and self._known.keys() >= set(commit.parents):
                    branch = partial(objects.branch, commit, count)
                    brought = cache.one(("branch", *walk), commit.sha, list[str], branch)
                self.pull_request_of |= dict.fromkeys(brought, commit.pull_request.number)

    def changes(self, commit: Commit) -> list[tuple[str, BlobChange]] | None:
        """Each changed file with its path today. None if the clone lacks the commit's parent."""
        pair = self._own_pair(commit)
        if pair is None:
            return None
        moves = self._moves.get(commit.sha, {})
        return [(moves.get(each.new_path, each.new_path), each) for each in self._changes[pair]]

    def branch_tip(self, merge: Commit) -> Commit | None:
        return self._known.get(merge.parents[1]) if len(merge.parents) > 1 else None

    def _own_pair(self, commit: Commit) -> CommitPair | None:
        """A merge is compared with the branch that it went into, which shows what came in."""
        if not commit.parents:
            return commit.sha, ""
        return (commit.sha, commit.parents[0]) if commit.parents[0] in self._known else None


def _moves(
    window: Mapping[str, list[str]], changes: Mapping[CommitPair, list[BlobChange]]
) -> dict[str, Moves]:
    """Carry renames from each commit to its parents, so that each branch has its own paths."""
    moves: dict[str, Moves] = {}
    for sha, parents in window.items():
        for parent in parents:
            if parent in window:
                inherited = _before(moves.get(sha, {}), changes[sha, parent])
                moves[parent] = inherited | moves[parent] if parent in moves else inherited
    return moves


def _before(after: Moves, changes: Iterable[BlobChange]) -> Moves:
    renames = {each.old_path: each.new_path for each in changes if each.old_path != each.new_path}
    if not renames:
        return after
    vacated = dict.fromkeys(renames.values(), "")
    return after | vacated | {old: after.get(new, new) for old, new in renames.items()}
