"""Resolves Python's imports to files or external packages, inferring the import path."""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from posixpath import basename, commonpath, dirname, join, splitext

from codehop_ingest.expressions import INJECTED, Imported, Member
from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Location, ModuleMap
from codehop_ingest.languages.paths import folders_above
from codehop_ingest.languages.python.manifests import declared_roots, pytest_plugins
from codehop_ingest.languages.python.testing import is_test_file
from codehop_ingest.languages.registry import NOTEBOOK


class PythonModules(ModuleMap):
    """A module's `key` is its path without the extension or `/__init__`."""

    def __init__(self, files: Sequence[FileFacts], manifests: Mapping[str, str]) -> None:
        self._files: dict[str, str] = {}
        self._packages: set[str] = set()
        # Of `a.pyi`, `a.py` and `a/__init__.py`, the last is the one that an import finds.
        importable = (f.path for f in files if not f.path.endswith(NOTEBOOK))
        for path in sorted(importable, key=lambda p: (_is_init(p), p.endswith(".py"))):
            self._files[_key(path)] = path
            if _is_init(path):
                self._packages.add(_key(path))
        self._folders = {folder for f in files for folder in folders_above(f.path)}
        self._declared = {
            root for root in declared_roots(manifests) & self._folders if root not in self._packages
        } | {""}
        self._plugins: dict[str, list[str]] = defaultdict(list)
        for path, text in sorted(manifests.items()):
            self._plugins[dirname(path)] += pytest_plugins(text)
        self._holders = self._index_top_levels()
        self._own_name = self._guess_own_name(files) if "" in self._packages else ""
        self._absolute = cache(self._search_roots)

    def name_of(self, path: str) -> str:
        return self._dotted(_key(path))

    def locate(self, importer: str, specifier: str) -> Location | None:
        if specifier.startswith("."):
            return self._relative(dirname(importer), specifier)
        return self._absolute(dirname(importer), is_test_file(importer), specifier)

    def child(self, module: Location, name: str) -> Location | None:
        found = self._at(join(module.key, name)) if module.key in self._folders else None
        if found is not None or (module.files and module.key not in self._packages):
            return found
        # The other portions of a namespace package may lie under other roots, or be installed.
        dotted = f"{module.name}.{name}"
        portions = (self._at(join(root, *dotted.split("."))) for root in sorted(self._declared))
        return next(filter(None, portions), None if module.files else _external(dotted))

    def ambient(self, path: str, space: int) -> Sequence[Location]:
        if space != INJECTED:
            return ()
        folders = list(folders_above(path))
        found = [self._at(join(folder, "conftest")) for folder in folders]
        plugins = (self.locate(path, name) for e in folders for name in self._plugins.get(e, ()))
        found += [each for each in plugins if each and each.files]
        return [each for each in found if each is not None and each.files != (path,)]

    def _relative(self, folder: str, specifier: str) -> Location | None:
        rest = specifier.lstrip(".")
        for _ in range(len(specifier) - len(rest) - 1):
            if not folder:
                return None
            folder = dirname(folder)
        return self._at(join(folder, *rest.split(".")) if rest else folder)

    def _search_roots(self, folder: str, in_test: bool, specifier: str) -> Location | None:
        top, *rest = specifier.split(".")
        if top and top == self._own_name:
            return self._at("/".join(rest))
        roots = self._roots_for(folder, in_test, top)
        modules = [root for root in roots if join(root, top) in self._files]
        for root in (*modules, *roots):
            found = self._at(join(root, top, *rest))
            if found is not None and (root in modules or top not in sys.stdlib_module_names):
                return found
        is_ours = any(join(root, top) in self._packages for root in modules)
        return None if is_ours else _external(specifier)

    def _roots_for(self, folder: str, in_test: bool, top: str) -> list[str]:
        """The roots that may provide a top-level name to a folder's files, likeliest first."""
        above = [each for each in folders_above(join(folder, "_")) if each not in self._packages]
        if top in sys.stdlib_module_names:
            near = [each for each in above if each in self._declared or each == above[0]]
            return [root for root in near if root in self._holders.get(top, ())]
        others = [
            root
            for root in self._holders.get(top, ())
            if root not in above
            if root in self._declared or join(root, top) in self._packages
            if in_test or not is_test_file(join(root, "_"))
        ]
        others.sort(
            key=lambda root: (-len(commonpath([root, folder])), root not in self._declared, root)
        )
        return [root for root in above if root in self._holders.get(top, ())] + others

    def _index_top_levels(self) -> dict[str, set[str]]:
        """For each name, the folders outside any package that hold a module or folder of it."""
        holders = defaultdict(set)
        for key in (*self._files, *self._folders):
            if key and dirname(key) not in self._packages:
                holders[basename(key)].add(dirname(key))
        return holders

    def _guess_own_name(self, files: Sequence[FileFacts]) -> str:
        """The name of a package that is indexed from inside, by how it imports itself."""
        votes: Counter[str] = Counter()
        for binding in (binding for file in files for binding in file.bindings if binding.is_alias):
            value = binding.value.base if isinstance(binding.value, Member) else binding.value
            if isinstance(value, Imported):
                top, _, rest = value.specifier.partition(".")
                is_free = top and top not in sys.stdlib_module_names
                votes[top] += bool(is_free and rest and rest.replace(".", "/") in self._files)
        return next((name for name, count in votes.most_common(1) if count), "")

    def _at(self, key: str) -> Location | None:
        if key in self._files:
            return Location(self._dotted(key), (self._files[key],), key=key)
        return Location(self._dotted(key), key=key) if key in self._folders else None

    def _dotted(self, key: str) -> str:
        root = next(folder for folder in folders_above(key) if folder in self._declared)
        parts = key[len(root) :].strip("/").split("/")
        unusable = [i for i, part in enumerate(parts[:-1]) if not part.isidentifier()]
        parts = parts[unusable[-1] + 1 :] if unusable else [self._own_name, *parts]
        return ".".join(filter(None, parts))


def _is_init(path: str) -> bool:
    return "__init__" in path and splitext(basename(path))[0] == "__init__"


def _key(path: str) -> str:
    return dirname(path) if _is_init(path) else splitext(path)[0]


def _external(name: str) -> Location:
    return Location(name, package=name.partition(".")[0])
