"""Reads pom.xml, and searches Gradle's scripts and version catalogs as text. Nothing is run."""

import re
from collections.abc import Mapping
from posixpath import basename, dirname
from typing import NamedTuple
from xml.etree.ElementTree import Element

from codehop_ingest.languages.manifests import read_xml
from codehop_ingest.languages.registry import JAVA_BUILDS

_APPLICATION = re.compile(
    r"spring-boot-maven-plugin|org\.springframework\.boot['\"]|<packaging>\s*(war|ear)|[mM]ain-?[cC]lass"
)
_HTML_ENTITY = re.compile(r"&\w+;")
_ONLY_MENTIONING = ("parent", "dependencyManagement", "exclusions")
_GRADLE_GROUP = re.compile(r"""\bgroup\s*=?\s*["']([\w.-]+)""")
_GRADLE_ARTIFACT = re.compile(r"""\b(?:artifactId|archivesName)\s*=?\s*["']([\w.-]+)""")
_GRADLE_PROJECT = re.compile(r"""project\(\s*(?:path\s*[:=]\s*)?["']([^"']+)|projects\.([\w.]+)""")
_GRADLE_DEPENDENCY = re.compile(r"""["']([\w.-]+):([\w.-]+)[:"']""")
_CATALOG_ENTRY = re.compile(r'group\s*=\s*"([\w.-]+)"\s*,\s*name\s*=\s*"([\w.-]+)"')

Coordinates = tuple[str, str]
"""A group and an artifact. One that the file does not give is `*`."""


class Build(NamedTuple):
    """What one module's build file says."""

    folder: str
    coordinates: Coordinates
    dependencies: list[Coordinates]
    names: list[str]
    """What the other modules of its build may call it."""
    needs: list[str]
    """What it calls the modules that it may depend on."""
    is_application: bool


def read_builds(manifests: Mapping[str, str]) -> list[Build]:
    return [
        (_maven if path.endswith(".xml") else _gradle)(dirname(path), text)
        for path, text in manifests.items()
        if basename(path) in JAVA_BUILDS
    ]


def catalog_dependencies(manifests: Mapping[str, str]) -> list[Coordinates]:
    listed = "\n".join(text for path, text in manifests.items() if path.endswith(".versions.toml"))
    return _GRADLE_DEPENDENCY.findall(listed) + _CATALOG_ENTRY.findall(listed)


def _maven(folder: str, text: str) -> Build:
    # Maven accepts HTML's entities, as in a developer's name. No value that is read here has one.
    pom = read_xml(_HTML_ENTITY.sub("", text))
    group, artifact = _coordinates(pom)
    group = _text(pom, "parent/groupId") if group == "*" else group
    ignored = {e for tag in _ONLY_MENTIONING for e in pom.iterfind(f".//{tag}//artifactId")}
    needs = [_text(each, ".") for each in pom.iterfind("*//artifactId") if each not in ignored]
    dependencies = [_coordinates(each) for each in pom.iter("dependency")]
    is_application = any(_APPLICATION.search(f"<{each.tag}>{each.text}") for each in pom.iter())
    return Build(folder, (group, artifact), dependencies, [artifact], needs, is_application)


def _coordinates(element: Element) -> Coordinates:
    return _text(element, "groupId"), _text(element, "artifactId")


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip() or "*"


def _gradle(folder: str, text: str) -> Build:
    group = next(iter(_GRADLE_GROUP.findall(text)), "*")
    artifact = next(iter(_GRADLE_ARTIFACT.findall(text)), basename(folder) or "*")
    # The build may be rooted at any folder above the module.
    words = folder.split("/")
    names = [_project_path(":".join(words[start:])) for start in range(len(words))]
    paths = [path or dotted.replace(".", ":") for path, dotted in _GRADLE_PROJECT.findall(text)]
    needs, dependencies = list(map(_project_path, paths)), _GRADLE_DEPENDENCY.findall(text)
    is_application = bool(_APPLICATION.search(text))
    return Build(folder, (group, artifact), dependencies, names, needs, is_application)


def _project_path(path: str) -> str:
    """One form for `:my-lib` and for its accessor, `myLib`."""
    return ":" + re.sub(r"[-_]", "", path.strip(":")).lower()
