"""What a Java project publishes: its packages, each with its Maven or Gradle coordinates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from codehop_ingest.crossrepo.spec import Packaging, PublishedModule
from codehop_ingest.language import Location
from codehop_ingest.languages.java.manifests import catalog_dependencies, read_builds
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.resolve import Heading, Program

_KEY_PARTS = 3


def _modules(
    program: Program, files: Sequence[Heading], manifests: Mapping[str, str]
) -> Iterator[PublishedModule]:
    coordinates = {build.folder: ":".join(build.coordinates) for build in read_builds(manifests)}
    packages = defaultdict(list)
    for file in files:
        if name := program.modules.name_of(file.path):
            packages[name].append(file.path)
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
