"""Resolves `mod`, `crate`, `super` and crate names to files or external crates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Location, ModuleMap
from codehop_ingest.languages.rust import spaces, specifiers
from codehop_ingest.languages.rust.crates import Crates, ModuleFile
from codehop_ingest.languages.rust.manifests import Dependency, Package, crate_name

_STANDARD = {"std": "std", "core": "std", "alloc": "std", "proc_macro": "proc_macro"}


class RustModules(ModuleMap):
    def __init__(self, files: Sequence[FileFacts], manifests: Mapping[str, str]) -> None:
        self.crates = Crates(files, manifests)
        self._files = self.crates.files
        self._by_name: dict[str, list[Package]] = defaultdict(list)
        for package in self.crates.packages.values():
            self._by_name[package.name].append(package)
        with_macros: dict[ModuleFile, list[str]] = defaultdict(list)
        for facts in files:
            if _has_macros(facts):
                with_macros[self._root_of(facts.path)].append(facts.path)
        self._macros = {root: Location("", tuple(paths)) for root, paths in with_macros.items()}

    def name_of(self, path: str) -> str:
        return ".".join(self._files[path].words)

    def joined(self, facts: FileFacts) -> FileFacts:
        """A file is test code if its `mod`, or its crate, is only built for tests."""
        return replace(facts, is_test=True) if self._files[facts.path].is_test else facts

    def locate(self, importer: str, specifier: str) -> Location | None:
        file = self._files[importer]
        if declared := specifiers.declaration_in(specifier):
            path = self.crates.declared.get((importer, declared))
            return self._location(self._files[path]) if path else None
        if specifier == specifiers.MACROS:
            return self._macros.get(self._root_of(importer), Location(""))
        if specifier == specifiers.CRATE:
            return self._location(self._root_of(importer), *file.roots()[1:])
        if (steps := specifiers.steps_in(specifier)) is not None:
            return self._above(file, steps)
        return self._crate(file, specifier) or self._undeclared(file, specifier)

    def ambient(self, path: str, space: int) -> Sequence[Location]:
        """A module whose children are the crates that the file can name."""
        return (Location("", key=path),) if space & spaces.TYPES else ()

    def child(self, module: Location, name: str) -> Location | None:
        return self._crate(self._files[module.key], name) if module.key else None

    def place_of(self, facts: FileFacts) -> tuple[str, bool]:
        """A file's `ModuleFile.kind`, and whether no other file declares it."""
        file = self._files[facts.path]
        return file.kind, file.parent is None

    def _location(self, file: ModuleFile, *others: ModuleFile) -> Location:
        """With `others`, it means another module in each crate that its user is part of."""
        return Location(".".join(file.words), tuple(dict.fromkeys(e.path for e in (file, *others))))

    def _root_of(self, path: str) -> ModuleFile:
        """A file that nothing declares may be `include!`d, most likely by its package's library."""
        root = self._files[path].root
        library = self._library(root.package) if not root.kind else None
        return library or root

    def _above(self, file: ModuleFile, steps: int) -> Location | None:
        """An inline module around a `mod name;` is stood for by its file."""
        found = [file]
        while found and steps > 0:
            steps -= found[0].depth
            found = list(dict.fromkeys(above for each in found for above in each.declarers))
        return self._location(*found) if found else None

    def _library(self, package: Package | None) -> ModuleFile | None:
        return self._files.get(package.library) if package else None

    def _crate(self, file: ModuleFile, name: str) -> Location | None:
        if name in _STANDARD:
            return Location(_STANDARD[name], package=_STANDARD[name])
        if (package := file.package) is None:
            return None
        if dependency := package.dependencies.get(name):
            library = self._library(self._provider(dependency))
            external = Location(crate_name(dependency.package), package=dependency.package)
            return self._location(library) if library else external
        # A library may have another name than its package, which is all that a manifest gives.
        by_path = [each for each in package.dependencies.values() if each.folder is not None]
        for each in (package, *map(self._provider, by_path)):
            if each and each.crate == name and (library := self._library(each)):
                return self._location(library)
        return None

    def _provider(self, dependency: Dependency) -> Package | None:
        """The package at a dependency's path, or else the only one of its name in the project."""
        if dependency.folder is not None:
            return self.crates.packages.get(dependency.folder)
        same_name = self._by_name.get(dependency.package, [])
        return same_name[0] if len(same_name) == 1 else None

    def _undeclared(self, file: ModuleFile, name: str) -> Location:
        """The start of a path that names no dependency: a module above, or an unlisted crate."""
        around: ModuleFile | None = file
        while around is not None and name not in around.children:
            around = around.parent
        return self._location(around.children[name]) if around else Location(name, package=name)


def _has_macros(facts: FileFacts) -> bool:
    """Whether a file defines macros for its crate, or takes in another crate's."""
    takes = sum(each.space == spaces.TEXTUAL for each in facts.wildcards) > 1
    return takes or any(each.space & spaces.TEXTUAL and not each.scope for each in facts.bindings)
