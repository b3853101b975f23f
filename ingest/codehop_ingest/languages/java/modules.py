"""Resolves a Java package to its files, preferring the nearest Maven or Gradle module."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from posixpath import basename, dirname
from typing import NamedTuple

from codehop_ingest.expressions import TYPE
from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Location, ModuleMap
from codehop_ingest.languages.java.manifests import read_builds
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.languages.projects import UNRELATED, project_distances


class _SourceSet(NamedTuple):
    """Files that are compiled together."""

    module: str
    root: str
    is_test: bool


class JavaModules(ModuleMap):
    """A package is all the files that declare it. Of two with one name, the nearer is seen."""

    def __init__(self, files: Sequence[FileFacts], manifests: Mapping[str, str]) -> None:
        self._names: dict[str, list[str]] = defaultdict(list)
        needs: dict[str, list[str]] = defaultdict(list)
        for build in read_builds(manifests):
            self._names[build.folder] += build.names
            needs[build.folder] += build.needs
        self._distances = project_distances(self._names, needs)
        self._package_of = {facts.path: facts.package for facts in files}
        self._sets = {facts.path: self._source_set(facts) for facts in files}
        self._packages: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for facts in files:
            self._packages[facts.package][basename(facts.path)].append(facts.path)
        self._package = cache(self._package_seen_by)
        self._misread = {prefix for name in self._packages for prefix in _misread_prefixes(name)}

    def name_of(self, path: str) -> str:
        return self._package_of[path]

    def locate(self, importer: str, specifier: str) -> Location:
        above, _, last = specifier.rpartition(".")
        if specifier in self._misread:
            files = self._package(self._sets[importer], specifier).files
            return Location(specifier, files, key=importer)
        if specifier in self._packages:
            return self._package(self._sets[importer], specifier)
        # What is sought in a class that was taken for a package is unresolved, and not external.
        is_class = f"{last}.java" in self._packages.get(above, ())
        return Location(specifier, package="" if is_class else specifier)

    def child(self, module: Location, name: str) -> Location | None:
        """A package that was taken for a class, as `Acme` in `com.Acme.shop`."""
        inner = f"{module.name}.{name}".lstrip(".")
        is_package = module.key and (inner in self._misread or inner in self._packages)
        return self.locate(module.key, inner) if is_package else None

    def ambient(self, path: str, space: int) -> Sequence[Location]:
        return (self._package(self._sets[path], self._package_of[path]),) if space & TYPE else ()

    def _package_seen_by(self, viewer: _SourceSet, name: str) -> Location:
        rivals = self._packages.get(name, {}).values()
        files = [path for paths in rivals for path in self._nearest(viewer, paths)]
        return Location(name, tuple(files))

    def _source_set(self, facts: FileFacts) -> _SourceSet:
        root = dirname(facts.path).removesuffix(facts.package.replace(".", "/"))
        return _SourceSet(self._module_of(facts.path), root.rstrip("/"), facts.is_test)

    def _module_of(self, path: str) -> str:
        """The nearest folder with a build file, or else the one that holds `src`."""
        built = nearest_folder(path, self._names) or ""
        by_layout = f"/{path}".rpartition("/src/main/")[0] or f"/{path}".rpartition("/src/test/")[0]
        return max(built, by_layout[1:], key=len)

    def _nearest(self, viewer: _SourceSet, paths: list[str]) -> list[str]:
        """The one of several files of a name that is meant; none if that cannot be told."""
        distances = self._distances(viewer.module)

        def remoteness(path: str) -> tuple[bool, int, bool]:
            other = self._sets[path]
            return other.root != viewer.root, distances.get(other.module, UNRELATED), other.is_test

        least = min(map(remoteness, paths))
        nearest = [path for path in paths if remoteness(path) == least]
        if len({self._sets[path].module for path in nearest}) > 1:
            return []
        # A module's versions of a class for newer JDKs lie under longer roots, such as `java9`.
        return [min(nearest, key=len)]


def _misread_prefixes(package: str) -> list[str]:
    """The front end ends a package at a capital. These are the prefixes from there on."""
    words = package.split(".")
    capital = next((n for n, word in enumerate(words) if word[:1].isupper()), len(words))
    return [".".join(words[:n]) for n in range(capital, len(words))]
