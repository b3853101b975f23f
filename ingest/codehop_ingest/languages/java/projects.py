"""The Maven and Gradle modules of a repository, and which depends on which."""

from __future__ import annotations

from collections.abc import Mapping

from codehop_ingest.languages.java.manifests import read_builds
from codehop_ingest.languages.paths import distances_from, nearest_folder


class JavaProjects:
    """A module is known by its folder."""

    def __init__(self, manifests: Mapping[str, str]) -> None:
        self._wanted: dict[str, list[str]] = {}
        self._named: dict[str, list[str]] = {}
        for build in read_builds(manifests):
            self._wanted.setdefault(build.folder, []).extend(build.needs)
            for name in build.names:
                self._named.setdefault(name, []).append(build.folder)
        self._distances: dict[str, dict[str, int]] = {}

    def module_of(self, path: str) -> str:
        """The nearest folder with a build file, or else the one that holds `src`."""
        built = nearest_folder(path, self._wanted) or ""
        by_layout = f"/{path}".rpartition("/src/main/")[0] or f"/{path}".rpartition("/src/test/")[0]
        return max(built, by_layout[1:], key=len)

    def distances(self, module: str) -> dict[str, int]:
        """How many dependencies away each module that a module can reach is."""
        if module not in self._distances:
            self._distances[module] = distances_from(module, self._needs)
        return self._distances[module]

    def _needs(self, module: str) -> list[str]:
        return [each for name in self._wanted.get(module, ()) for each in self._named.get(name, ())]
