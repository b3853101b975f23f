"""The MSBuild projects of a repository, and which refers to which."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from posixpath import basename, dirname, splitext
from typing import NamedTuple
from xml.etree.ElementTree import Element

from codehop_ingest.languages.manifests import read_xml
from codehop_ingest.languages.paths import folders_above, nearest_folder
from codehop_ingest.languages.projects import project_distances
from codehop_ingest.languages.registry import CSHARP_BUILDS

_NAME = re.compile(r"[\w.-]+")
_COMPUTED_PROJECT = re.compile(r"\$\(\w+\)\.csproj")
_STANDARD_IMPORTS = ("$(MSBuildBinPath", "$(MSBuildToolsPath", "$(MSBuildExtensionsPath")


class Using(NamedTuple):
    """A `<Using>` item: a directive that holds in every file of its project."""

    name: str
    is_static: bool = False
    alias: str = ""


class MSBuildProjects:
    """A project is known by its folder. Project files are parsed, and never evaluated."""

    def __init__(self, manifests: Mapping[str, str]) -> None:
        self.elements: dict[str, list[Element]] = {}
        """By folder: the XML of its project files and the `Directory.Build` files above them."""
        self.names: dict[str, list[str]] = {}
        """By folder: the names under which others may ask for it."""
        for path, text in manifests.items():
            if path.endswith(".csproj"):
                shared = [
                    manifests.get(f"{folder}/{name}".lstrip("/"), "")
                    for folder in folders_above(path)
                    for name in CSHARP_BUILDS[1:]
                ]
                own = list(read_xml(text).iter())
                above = [element for each in shared if each for element in read_xml(each).iter()]
                self.elements.setdefault(dirname(path), []).extend(own + above)
                given = filter(_NAME.fullmatch, property_values(own, "AssemblyName", "PackageId"))
                self.names.setdefault(dirname(path), []).extend([*given, _stem(path)])
        names = {folder: map(str.lower, own) for folder, own in self.names.items()}
        needs = {folder: map(str.lower, self.references(folder)) for folder in self.names}
        self.distances = project_distances(names, needs)
        self.directives = cache(self._directives)
        self.sees_only_references = cache(self._sees_only_references)

    def project_of(self, path: str) -> str | None:
        return nearest_folder(path, self.elements)

    def references(self, project: str) -> list[str]:
        """The names of the projects, packages and assemblies that a project asks for."""
        items = self._items(project, "ProjectReference", "PackageReference", "Reference")
        return [_stem(each["Include"].partition(",")[0]) for each in items]

    def usings(self, project: str) -> list[str]:
        """The namespaces that every file of a project uses."""
        return [each.name for each in self.directives(project) if each == Using(each.name)]

    def _items(self, project: str, *tags: str) -> list[dict[str, str]]:
        elements = self.elements.get(project, ())
        return [e.attrib for e in elements if e.tag in tags and e.get("Include")]

    def _directives(self, project: str) -> list[Using]:
        return [
            Using(each["Include"], each.get("Static", "").lower() == "true", each.get("Alias", ""))
            for each in self._items(project, "Using")
            if _NAME.fullmatch(each["Include"])
        ]

    def _sees_only_references(self, project: str) -> bool:
        """False if it may take in source or references in a way that is not followed."""
        return not any(_borrows(e) for each in self.distances(project) for e in self.elements[each])


def property_values(elements: list[Element], *names: str) -> list[str]:
    """What some properties are set to without a condition. MSBuild ignores their names' case."""
    wanted = {name.lower() for name in names}
    return [(e.text or "").strip() for e in elements if e.tag.lower() in wanted and not e.attrib]


def _borrows(element: Element) -> bool:
    """Whether it may bring in code from an unknown place, as a malformed file may."""
    included = element.get("Include", "")
    return (
        not element.tag
        or (element.tag == "Compile" and included.startswith(("..", "$")))
        or (element.tag == "ProjectReference" and "*" in included)
        or (
            element.tag == "Import" and not element.get("Project", "").startswith(_STANDARD_IMPORTS)
        )
        or bool(_COMPUTED_PROJECT.search(f"{included} {element.text}"))
    )


def _stem(reference: str) -> str:
    name = basename(reference.replace("\\", "/"))
    return splitext(name)[0] if name.endswith((".csproj", ".dll")) else name
