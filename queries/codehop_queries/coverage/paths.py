"""Matches a report's paths, which may be another machine's, with a project's files."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator


def match_paths(recorded: Collection[str], files: Collection[str]) -> dict[str, str]:
    """The project's file for each recorded path that has one.

    Paths that end alike vote for a pair of roots. A pair other than the winner must explain half
    of what lies under it, or a library's `utils.py` would pass for the project's.
    """
    by_ending = defaultdict(list)
    for file in files:
        for root, ending in _splits(file):
            by_ending[ending].append(root)
    paths = {path: posixpath.normpath(path.replace("\\", "/")) for path in recorded}
    votes: Counter[tuple[str, str]] = Counter()
    under: Counter[str] = Counter()
    for path in paths.values():
        under.update(root for root, _ in _splits(path))
        longest = next((each for each in _splits(path) if each[1] in by_ending), None)
        if longest and (len(roots := by_ending[longest[1]]) == 1 or "" in roots):
            votes[longest[0], min(roots)] += 1
    own_roots = defaultdict(list)
    for rank, ((root, own), number) in enumerate(votes.most_common()):
        if rank == 0 or 2 * number >= under[root]:
            own_roots[root].append((rank, own))
    matched = {}
    for written, path in paths.items():
        found = (
            (rank, own + ending) for root, ending in _splits(path) for rank, own in own_roots[root]
        )
        if best := min((each for each in found if each[1] in files), default=None):
            matched[written] = best[1]
    return matched


def _splits(path: str) -> Iterator[tuple[str, str]]:
    """Each way to cut it into a folder and the rest, the longest rest first."""
    yield "", path
    yield from ((path[: n + 1], path[n + 1 :]) for n, c in enumerate(path) if c == "/")
