"""What a Java project publishes: its packages, each with its Maven or Gradle coordinates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import takewhile

from codehop_ingest.crossrepo.spec import Packaging, PublishedModule
from codehop_ingest.language import Location
from codehop_ingest.languages.java.manifests import catalog_dependencies, read_builds
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.resolve import File, Program

_KEY_PARTS = 3


def _modules(
    program: Program, files: Mapping[str, File], manifests: Mapping[str, str]
) -> Iterator[PublishedModule]:
    coordinates = {build.folder: ":".join(build.coordinates) for build in read_builds(manifests)}
    packages = defaultdict(list)
    for path, file in files.items():
        if file.name and not file.facts.is_test:
            packages[file.name].append(path)
    for name, paths in packages.items():
        homes = {nearest_folder(path, coordinates) for path in paths}
        distributions = {coordinates[home] for home in homes if home is not None}
        yield PublishedModule(name, Location(name, tuple(paths)), tuple(sorted(distributions)))


def _requires(manifests: Mapping[str, str]) -> Iterator[str]:
    listed = [each for build in read_builds(manifests) for each in build.dependencies]
    for group, artifact in listed + catalog_dependencies(manifests):
        yield from (f"{group}:{artifact}", f"{group}:*", f"*:{artifact}")


def _key(name: str) -> str:
    parts = takewhile(lambda part: part[:1].islower(), name.split(".")[:_KEY_PARTS])
    return ".".join(parts)


PACKAGING = Packaging(
    _modules, _key, lambda key: key.startswith("java."), _requires, imports_whole_packages=False
)
