"""The Maven and Gradle modules of a repository, and which depends on which."""

from __future__ import annotations

import re
from collections.abc import Mapping
from posixpath import basename, dirname

from codehop_ingest.languages.paths import distances_from, folders_above
from codehop_ingest.languages.registry import JAVA_BUILDS

_XML_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_MENTIONS = re.compile(r"<(parent|dependencyManagement|exclusions)>.*?</\1>", re.DOTALL)
_ARTIFACT = re.compile(r"<artifactId>\s*([^<\s]+)")
_GRADLE_PROJECT = re.compile(r"""project\(\s*(?:path\s*[:=]\s*)?["']([^"']+)|projects\.([\w.]+)""")


class Projects:
    """A module is known by its folder. Build files are read as text, and never run."""

    def __init__(self, manifests: Mapping[str, str]) -> None:
        self._wanted: dict[str, list[str]] = {}
        self._named: dict[str, list[str]] = {}
        for path, text in manifests.items():
            if basename(path) in JAVA_BUILDS:
                folder = dirname(path)
                names, wanted = _maven(text) if path.endswith(".xml") else _gradle(folder, text)
                self._wanted.setdefault(folder, []).extend(wanted)
                for name in names:
                    self._named.setdefault(name, []).append(folder)
        self._distances: dict[str, dict[str, int]] = {}

    def module_of(self, path: str) -> str:
        """The nearest folder with a build file, or else the one that holds `src`."""
        built = next((each for each in folders_above(path) if each in self._wanted), "")
        by_layout = f"/{path}".rpartition("/src/main/")[0] or f"/{path}".rpartition("/src/test/")[0]
        return max(built, by_layout[1:], key=len)

    def distances(self, module: str) -> dict[str, int]:
        """How many dependencies away each module that a module can reach is."""
        if module not in self._distances:
            self._distances[module] = distances_from(module, self._needs)
        return self._distances[module]

    def _needs(self, module: str) -> list[str]:
        return [each for name in self._wanted.get(module, ()) for each in self._named.get(name, ())]


def _maven(text: str) -> tuple[list[str], list[str]]:
    """A module's own artifact, which comes first, and those that it asks for."""
    artifacts = _ARTIFACT.findall(_MENTIONS.sub("", _XML_COMMENT.sub("", text)))
    return artifacts[:1], artifacts[1:]


def _gradle(folder: str, text: str) -> tuple[list[str], list[str]]:
    """The paths that a module may have in a build rooted above it, and those that it asks for."""
    words = folder.split("/")
    names = [_project_path(":".join(words[start:])) for start in range(len(words))]
    wanted = [path or dotted.replace(".", ":") for path, dotted in _GRADLE_PROJECT.findall(text)]
    return names, [_project_path(each) for each in wanted]


def _project_path(path: str) -> str:
    """One spelling for `:my-lib` and for its accessor, `myLib`."""
    return ":" + re.sub(r"[-_]", "", path.strip(":")).lower()
