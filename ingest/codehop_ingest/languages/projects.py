"""The dependencies among a repository's build projects, by which module maps rank rival files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from codehop_ingest.languages.paths import distances_from

UNRELATED = 2**20
"""The distance to a project that no build file is seen to depend on."""


class ProjectGraph:
    """Each mapping goes from a project's folder to names: its own, and those that it depends on."""

    def __init__(
        self, names: Mapping[str, Iterable[str]], needs: Mapping[str, Iterable[str]]
    ) -> None:
        folders = defaultdict(list)
        for folder, own in names.items():
            for name in own:
                folders[name].append(folder)
        self._needs = {at: [e for name in needs[at] for e in folders[name]] for at in needs}
        self._distances: dict[str, dict[str, int]] = {}

    def distances(self, start: str) -> dict[str, int]:
        """How many dependencies away each project is that one project can reach."""
        if start not in self._distances:
            self._distances[start] = distances_from(start, lambda at: self._needs.get(at, ()))
        return self._distances[start]
