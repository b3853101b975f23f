"""Resolves imports through package.json: workspaces, `exports` and `imports`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase
from posixpath import basename, commonpath, dirname, join
from typing import Any

from codehop_ingest.languages.manifests import nested_strings, strings, table
from codehop_ingest.languages.paths import folders_above, nearest_folder, within
from codehop_ingest.languages.typescript.manifests import best_match, read_json, read_packages

_ENTRY_FIELDS = ("source", "module", "main", "types", "typings")
_DEPENDENCY_FIELDS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_LOCAL_VERSIONS = ("workspace:", "file:", "link:", "portal:")
_YAML_ITEM = re.compile(r"^\s*-\s*['\"]?([^'\"\s#]+)", re.MULTILINE)


def split_specifier(specifier: str) -> tuple[str, str]:
    """The package that a bare specifier names, and the path inside it."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join(parts[length:])


class Packages:
    """The project's own packages, each known by its folder."""

    def __init__(self, manifests: Mapping[str, str]) -> None:
        self._settings = read_packages(manifests)
        self._workspaces = [
            within(dirname(path), pattern)
            for path, text in manifests.items()
            for pattern in _workspace_patterns(basename(path), text)
        ]
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for folder, settings in self._settings.items():
            for name in strings(settings.get("name")):
                self._by_name[name].append(folder)

    def around(self, folder: str) -> str:
        """The package that a folder lies in; the project's root if there is none."""
        return nearest_folder(join(folder, "_"), self._settings) or ""

    def provider(self, folder: str, name: str, referenced: Collection[str] = ()) -> str | None:
        """The package that a name means in a folder. A matching name alone is not enough."""
        above = list(folders_above(join(folder, "_")))
        version = self._version(above, name)
        if version.startswith(("file:", "link:")):
            home = next(each for each in above if self._version([each], name))
            path = within(home, version.partition(":")[2])
            return path if path in self._settings else None
        found = [
            each
            for each in self._by_name.get(name, ())
            if (each in above and not version)
            or each in referenced
            or version.startswith(_LOCAL_VERSIONS)
            or any(fnmatchcase(each, pattern) for pattern in self._workspaces)
        ]
        return max(found, key=lambda each: len(commonpath([each, folder])), default=None)

    def entries(self, package: str, inside: str = "") -> list[str]:
        """The paths that a package, or a path inside it, may stand for, likeliest first."""
        settings = self._settings.get(package, {})
        exports = settings.get("exports")
        if not any(key.startswith(".") for key in table(exports)):
            exports = {".": exports}
        listed = _mapped(table(exports), f"./{inside}" if inside else ".")
        if not inside:
            listed += [each for field in _ENTRY_FIELDS for each in strings(settings.get(field))]
        return [within(package, each) for each in (*listed, inside, join("src", inside))]

    def private(self, package: str, specifier: str) -> list[str]:
        """The paths that a specifier such as `#db` may stand for."""
        listed = _mapped(table(self._settings, package, "imports"), specifier)
        return [within(package, each) for each in listed]

    def is_package(self, folder: str) -> bool:
        return folder in self._settings

    def _version(self, folders: list[str], name: str) -> str:
        versions = (
            table(self._settings, folder, field).get(name)
            for folder in folders
            for field in _DEPENDENCY_FIELDS
        )
        return next((each for each in versions if isinstance(each, str)), "")


def _workspace_patterns(name: str, text: str) -> list[str]:
    if name == "pnpm-workspace.yaml":
        return _YAML_ITEM.findall(text)
    if name not in ("package.json", "lerna.json"):
        return []
    settings = read_json(text)
    listed = settings.get("workspaces", settings)
    return strings(table(listed).get("packages", listed))


def _mapped(patterns: dict[str, Any], specifier: str) -> list[str]:
    target, starred = best_match(patterns, specifier)
    return [each.replace("*", starred) for each in nested_strings(target)]
