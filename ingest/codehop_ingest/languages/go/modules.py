"""Resolves a Go import to a package's files, under the importer's build constraints."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import zip_longest
from posixpath import dirname

from codehop_ingest.expressions import Imported
from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Location, ModuleMap
from codehop_ingest.languages.go.constraints import can_coexist, is_ignored
from codehop_ingest.languages.go.import_paths import ImportPaths, likely_names
from codehop_ingest.languages.go.prelude import OWN_PACKAGE

_HOST = re.compile(r"^(\w+)/(com|io|org)/")


class GoModules(ModuleMap):
    def __init__(self, files: Sequence[FileFacts], manifests: Mapping[str, str]) -> None:
        self._files = {facts.path: facts for facts in files}
        self._folders: dict[str, list[FileFacts]] = defaultdict(list)
        for facts in files:
            self._folders[dirname(facts.path)].append(facts)
        imported = {path for facts in files for path in _nameless_imports(facts)}
        self._paths = ImportPaths(set(self._folders), imported, manifests)
        self._importable = {folder: _importable(own) for folder, own in self._folders.items()}
        self._packages: dict[tuple[str, str, str, bool], Location] = {}
        self._imports_of = cache(self._imported_names)

    def name_of(self, path: str) -> str:
        return _dotted(dirname(path), self._files[path].package)

    def name_of_stub(self, stem: str) -> str:
        return _HOST.sub(r"\1.\2/", stem.replace(".", "/"))

    def locate(self, importer: str, specifier: str) -> Location | None:
        viewer = self._files[importer]
        if specifier == OWN_PACKAGE:
            return self._package(dirname(importer), viewer.package, viewer)
        folder = self._paths.folder_of(importer, specifier)
        if folder is None:
            provider = self._paths.provider_of(importer, specifier)
            return Location(specifier, package=provider) if provider else None
        name = self._importable.get(folder)
        return self._package(folder, name, viewer) if name else None

    def ambient(self, path: str, space: int) -> Sequence[Location]:
        """The file's package, and then a module whose children are the file's nameless imports."""
        viewer = self._files[path]
        return self._package(dirname(path), viewer.package, viewer), Location("", key=path)

    def child(self, module: Location, name: str) -> Location | None:
        return self._imports_of(module.key).get(name) if module.key else None

    def built_together(self, path: str, other: str) -> bool:
        return can_coexist(self._files[path].condition, self._files[other].condition)

    def _package(self, folder: str, name: str, viewer: FileFacts) -> Location:
        """The files of a package that can be built with a file that looks at it."""
        is_own_folder = dirname(viewer.path) == folder
        if is_own_folder and name == viewer.package == "main" and is_ignored(viewer.condition):
            return Location(_dotted(folder, name), (viewer.path,))
        with_tests = is_own_folder and _is_test(viewer)
        key = folder, name, viewer.condition, with_tests
        if key not in self._packages:
            paths = [
                each.path
                for each in self._folders[folder]
                if each.package == name and (with_tests or not _is_test(each))
                if can_coexist(each.condition, viewer.condition)
                if not is_ignored(each.condition) or each.condition == viewer.condition
            ]
            self._packages[key] = Location(_dotted(folder, name), tuple(paths))
        return self._packages[key]

    def _imported_names(self, importer: str) -> dict[str, Location]:
        """Where guesses clash, a package's declared name wins, and then the likelier guess."""
        candidates = []
        for path in _nameless_imports(self._files[importer]):
            if (location := self.locate(importer, path)) is not None:
                declared = [self._files[each].package for each in location.files[:1]]
                candidates.append([(name, location) for name in declared or likely_names(path)])
        candidates.sort(key=len)
        ranked = [each for rank in zip_longest(*candidates) for each in rank if each]
        return dict(reversed(ranked))


def _nameless_imports(facts: FileFacts) -> list[str]:
    expressions = (statement.expression for statement in facts.statements)
    return [each.specifier for each in expressions if type(each) is Imported]


def _is_test(facts: FileFacts) -> bool:
    return facts.path.endswith("_test.go")


def _importable(files: list[FileFacts]) -> str:
    """The name of the package that importing a folder gives."""
    built = [each for each in files if not is_ignored(each.condition)]
    names = Counter(each.package for each in built if not _is_test(each))
    names = names or Counter(each.package.removesuffix("_test") for each in built)
    return max(names, key=lambda name: (name != "main", names[name]), default="")


def _dotted(folder: str, package: str) -> str:
    """The folder's path, ending in the name that code calls the package by."""
    if package in ("main", "") and folder:
        return folder.replace("/", ".")
    return ".".join([*folder.split("/")[:-1], package])
