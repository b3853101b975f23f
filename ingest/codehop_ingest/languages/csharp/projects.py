"""The MSBuild projects of a repository, and which refers to which."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from posixpath import basename, dirname, splitext
from typing import NamedTuple

from codehop_ingest.languages.paths import distances_from, folders_above
from codehop_ingest.languages.registry import CSHARP_BUILDS

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_REFERENCE = re.compile(r"""<(?:Project|Package)?Reference\s[^>]*?Include\s*=\s*["']([^"',]+)""")
_USING = re.compile(r"<Using\s([^>]*)>")
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*["']([\w.]+)["']""")
_BORROWS = re.compile(
    r"""<Compile\s[^>]*?Include\s*=\s*["'](\.\.|\$)|<ProjectReference\s[^>]*[*]|\$\(\w+\)\.csproj"""
    r"""|<Import\s[^>]*?Project\s*=\s*["'](?!\$\(MSBuild(Bin|Tools|Extensions)Path)"""
)
_NAME = re.compile(r"<(?:AssemblyName|PackageId)>\s*([\w.-]+)\s*<")


class Using(NamedTuple):
    """A `<Using>` item: a directive that holds in every file of its project."""

    name: str
    is_static: bool = False
    alias: str = ""


class Projects:
    """A project is known by its folder. Project files are read as text, and never run."""

    def __init__(self, manifests: Mapping[str, str]) -> None:
        self.texts: dict[str, str] = {}
        """By folder: its project files, with the `Directory.Build` files above them."""
        self.names: dict[str, list[str]] = {}
        """By folder: the names under which others may ask for it."""
        for path, text in manifests.items():
            if path.endswith(".csproj"):
                shared = [
                    manifests.get(f"{folder}/{name}".lstrip("/"), "")
                    for folder in folders_above(path)
                    for name in CSHARP_BUILDS[1:]
                ]
                whole = _COMMENT.sub("", "\n".join([text, *shared]))
                self.texts[dirname(path)] = self.texts.get(dirname(path), "") + whole
                self.names.setdefault(dirname(path), []).extend([*_NAME.findall(text), _stem(path)])
        self._named: dict[str, list[str]] = {}
        for folder, names in self.names.items():
            for name in names:
                self._named.setdefault(name.lower(), []).append(folder)
        self.distances = cache(lambda project: distances_from(project, self._needs))
        self.directives = cache(self._directives)
        self.sees_only_references = cache(self._sees_only_references)

    def project_of(self, path: str) -> str | None:
        return next((each for each in folders_above(path) if each in self.texts), None)

    def references(self, project: str) -> list[str]:
        """The names of the projects, packages and assemblies that a project asks for."""
        return [_stem(each) for each in _REFERENCE.findall(self.texts[project])]

    def usings(self, project: str) -> list[str]:
        """The namespaces that every file of a project uses."""
        return [each.name for each in self.directives(project) if each == Using(each.name)]

    def _directives(self, project: str) -> list[Using]:
        items = [dict(_ATTRIBUTE.findall(each)) for each in _USING.findall(self.texts[project])]
        return [
            Using(each["Include"], each.get("Static", "").lower() == "true", each.get("Alias", ""))
            for each in items
            if "Include" in each
        ]

    def _needs(self, project: str) -> list[str]:
        names = self.references(project)
        return [folder for name in names for folder in self._named.get(name.lower(), ())]

    def _sees_only_references(self, project: str) -> bool:
        """False if it may take in source or references in a way that is not followed."""
        return not any(_BORROWS.search(self.texts[each]) for each in self.distances(project))


def _stem(reference: str) -> str:
    name = basename(reference.replace("\\", "/"))
    return splitext(name)[0] if name.endswith((".csproj", ".dll")) else name
