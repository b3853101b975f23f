"""Java: each package, with the Maven or Gradle coordinates of the modules that hold it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import takewhile
from posixpath import basename, dirname

from codehop_ingest.crossrepo.packaging import Packaging, Published
from codehop_ingest.language import Location
from codehop_ingest.languages.paths import folders_above
from codehop_ingest.languages.registry import JAVA_BUILDS
from codehop_ingest.resolve import Program

_KEY_PARTS = 3
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_OTHERS = re.compile(
    r"<(parent|dependencies|dependencyManagement|build|profiles|reporting)>.*?</\1>", re.DOTALL
)
_DEPENDENCY = re.compile(r"<dependency>(.*?)</dependency>", re.DOTALL)
_GROUP, _ARTIFACT = (re.compile(rf"<{tag}>\s*([^<\s]+)") for tag in ("groupId", "artifactId"))
_GRADLE_GROUP = re.compile(r"""\bgroup\s*=?\s*["']([\w.-]+)""")
_GRADLE_ARTIFACT = re.compile(r"""\b(?:artifactId|archivesName)\s*=?\s*["']([\w.-]+)""")
_CATALOG_ENTRY = re.compile(r'group\s*=\s*"([\w.-]+)"\s*,\s*name\s*=\s*"([\w.-]+)"')
_GRADLE_DEPENDENCY = re.compile(r"""["']([\w.-]+):([\w.-]+)[:"']""")


def _modules(program: Program, manifests: Mapping[str, str]) -> Iterator[Published]:
    builds = {dirname(p): (p, text) for p, text in manifests.items() if basename(p) in JAVA_BUILDS}
    coordinates = {folder: _coordinates(*build) for folder, build in builds.items()}
    packages = defaultdict(list)
    for path, file in program.files.items():
        if file.name and not file.facts.is_test:
            packages[file.name].append(path)
    for name, paths in packages.items():
        homes = {next((f for f in folders_above(path) if f in builds), "") for path in paths}
        distributions = {coordinates[home] for home in homes if home in coordinates}
        yield Published(name, Location(name, tuple(paths)), tuple(sorted(distributions)))


def _coordinates(path: str, text: str) -> str:
    """`group:artifact`. A part that the build file does not give is `*`."""
    if path.endswith(".xml"):
        text = _COMMENT.sub("", text)
        own = _OTHERS.sub("", text)
        return f"{_first(_GROUP, own, text)}:{_first(_ARTIFACT, own)}"
    artifact = _first(_GRADLE_ARTIFACT, text, otherwise=basename(dirname(path)) or "*")
    return f"{_first(_GRADLE_GROUP, text)}:{artifact}"


def _requires(manifests: Mapping[str, str]) -> Iterator[str]:
    for path, text in manifests.items():
        pairs = _GRADLE_DEPENDENCY.findall(text) if basename(path) in JAVA_BUILDS else []
        if basename(path) == "pom.xml":
            listed = _DEPENDENCY.findall(_COMMENT.sub("", text))
            pairs = [(_first(_GROUP, each), _first(_ARTIFACT, each)) for each in listed]
        elif path.endswith(".versions.toml"):
            pairs = _GRADLE_DEPENDENCY.findall(text) + _CATALOG_ENTRY.findall(text)
        for group, artifact in pairs:
            yield from (f"{group}:{artifact}", f"{group}:*", f"*:{artifact}")


def _first(pattern: re.Pattern[str], *texts: str, otherwise: str = "*") -> str:
    return next((found[1] for text in texts if (found := pattern.search(text))), otherwise)


def _key(name: str) -> str:
    parts = takewhile(lambda part: part[:1].islower(), name.split(".")[:_KEY_PARTS])
    return ".".join(parts)


PACKAGING = Packaging(
    _modules, _key, lambda key: key.startswith("java."), _requires, imports_whole_packages=False
)
