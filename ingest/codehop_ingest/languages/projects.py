"""The dependencies among a repository's build projects, by which module maps rank rival files."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from codehop_ingest.languages.paths import distances_from

UNRELATED = 2**20
"""The distance to a project that no build file is seen to depend on."""


def project_distances(
    names: Mapping[str, Iterable[str]], needs: Mapping[str, Iterable[str]]
) -> Callable[[str], dict[str, int]]:
    """A function that tells how many dependencies away each project is that one can reach.

    Each mapping goes from a project's folder to names: its own, and those that it depends on.
    """
    folders = defaultdict(list)
    for folder, own in names.items():
        for name in own:
            folders[name].append(folder)
    needed = {at: [each for name in needs[at] for each in folders[name]] for at in needs}
    return cache(lambda start: distances_from(start, lambda at: needed.get(at, ())))
