"""Resolves TypeScript's and JavaScript's import specifiers to files or external packages."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from posixpath import dirname, join, splitext

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Location, ModuleMap
from codehop_ingest.languages.manifests import strings
from codehop_ingest.languages.paths import within
from codehop_ingest.languages.registry import COMPONENTS, JAVASCRIPT
from codehop_ingest.languages.typescript.aliases import Aliases
from codehop_ingest.languages.typescript.auto_imports import AutoImports
from codehop_ingest.languages.typescript.packages import Packages, split_specifier
from codehop_ingest.languages.typescript.prisma import CLIENT
from codehop_ingest.languages.typescript.prisma_clients import PrismaClients
from codehop_ingest.languages.typescript.tsconfig import Configs

GLOBAL = "global"
"""The `package` of a script: a file that is no module, so that its names are everybody's."""

_EXTENSION = re.compile(r"(\.d)?\.([cm]?[jt]s|[jt]sx|prisma)$")
# Code comes before the declarations that describe it, since only code has calls.
_ENDINGS = (
    ".ts",
    ".tsx",
    ".js",
    ".jsx",
    ".mts",
    ".mjs",
    ".cts",
    ".cjs",
    ".d.ts",
    ".d.mts",
    ".d.cts",
    ".vue",
)
_COMPILED_FROM = {".js": (".ts", ".tsx"), ".jsx": (".tsx",), ".mjs": (".mts",), ".cjs": (".cts",)}
_BUILD_FOLDER = re.compile(r"(?:(?:dist|lib|build|out|esm?|cjs|types)(?:-\w+)?/)+")
_PACKAGE_NAME = re.compile(r"@\w[\w.-]*/\w[\w.-]*|\w[\w.:-]*")
_DOTTED_PACKAGES = ("socket.io",)
"""Those with stubs. In the name of any other stub, a dot stands for a slash."""
_AUTO_IMPORTED = ("#imports", "#components")
_Blocks = dict[str, list[tuple[str, int]]]
"""By name, the path and the scope of each block that declares it."""


def is_declaration_file(path: str) -> bool:
    return path.endswith((".d.ts", ".d.mts", ".d.cts"))


class TypeScriptModules(ModuleMap):
    def __init__(self, files: Sequence[FileFacts], manifests: Mapping[str, str]) -> None:
        self._files = {each.path for each in files}
        self._packages = Packages(manifests)
        self._configs = Configs(manifests, self._in_package)
        self._prisma = PrismaClients(files)
        self._aliases = Aliases(manifests, self._packages)
        self._auto_imports = AutoImports(self._files, manifests)
        self._locate = cache(self._search)
        self._scripts = self._group_scripts(files)
        self._globals = self._add_global_blocks(files)

    def name_of(self, path: str) -> str:
        stem = splitext(path)[0] if path.endswith(COMPONENTS) else _EXTENSION.sub("", path)
        return stem.removesuffix("/index").replace("/", ".")

    def name_of_stub(self, stem: str) -> str:
        return stem if stem in _DOTTED_PACKAGES else stem.replace(".", "/")

    def locate(self, importer: str, specifier: str) -> Location | None:
        if specifier in _AUTO_IMPORTED and (module := self._auto_imports.seen_from(importer)):
            return module
        return self._locate(dirname(importer), specifier.partition("?")[0])

    def child(self, module: Location, name: str) -> Location | None:
        path = self._auto_imports.default_named(module, name)
        return None if path is None else Location(self.name_of(path), (path,))

    def files_used(self, importer: FileFacts, module: Location) -> Sequence[str]:
        return () if module.key else module.files

    def ambient(self, path: str, space: int) -> Sequence[Location]:
        if schema := self._prisma.by_file.get(path):
            return [schema]
        folder = dirname(path)
        keys = [(True, folder)] if path.endswith(JAVASCRIPT) else []
        keys.append((False, self._packages.around(folder)))
        scripts = [self._scripts[key] for key in keys if key in self._scripts]
        imported = self._auto_imports.seen_from(path)
        return [imported, *scripts] if imported else scripts

    def scopes_binding(
        self, module: Location, name: str, space: int
    ) -> Sequence[tuple[str, int]] | None:
        if name == CLIENT and (home := self._prisma.home_of(module)):
            return [(home, 0)]
        blocks = self._globals.get(module)
        if blocks is None or name not in blocks:
            return None
        return [*((path, 0) for path in module.files), *blocks[name]]

    def _add_global_blocks(self, files: Sequence[FileFacts]) -> dict[Location, _Blocks]:
        """The `declare global` blocks, which add to the names of their package's scripts."""
        found: dict[Location, _Blocks] = {}
        for each in files:
            for linkage in each.linkages:
                home = self._packages.around(dirname(each.path))
                scripts = self._scripts.setdefault((False, home), Location(f"{GLOBAL} {home}"))
                blocks = found.setdefault(scripts, {})
                blocks.setdefault(linkage.name, []).append((each.path, linkage.scope))
        return found

    def _group_scripts(self, files: Sequence[FileFacts]) -> dict[tuple[bool, str], Location]:
        """TypeScript's scripts by package. JavaScript's by folder, since no setting joins them."""
        groups = defaultdict(list)
        for each in files:
            if each.package == GLOBAL and (not each.is_test or is_declaration_file(each.path)):
                folder, is_javascript = dirname(each.path), each.path.endswith(JAVASCRIPT)
                home = folder if is_javascript else self._packages.around(folder)
                groups[is_javascript, home].append(each.path)
        return {key: Location("", tuple(paths)) for key, paths in groups.items()}

    def _search(self, folder: str, specifier: str) -> Location | None:
        if client := self._prisma.installed(folder, specifier):
            return client
        if specifier.startswith("."):
            return self._first(self._relative(folder, specifier))
        configs = self._configs.governing(folder)
        if found := self._first(path for each in configs for path in each.targets(specifier)):
            return found
        if found := self._first(self._aliases.targets(folder, specifier)):
            return found
        if specifier.startswith("#"):
            own = self._packages.around(folder)
            return self._built(own, self._packages.private(own, specifier))
        name, inside = split_specifier(specifier.removeprefix("node:"))
        package = self._packages.provider(folder, name, self._configs.referenced(folder))
        if package is not None and not specifier.startswith("node:"):
            return self._built(package, self._packages.entries(package, inside))
        is_package = _PACKAGE_NAME.fullmatch(name)
        return Location(specifier.removeprefix("node:"), package=name) if is_package else None

    def _relative(self, folder: str, specifier: str) -> Iterator[str]:
        path = within(folder, specifier)
        is_folder = specifier.endswith(("/", "."))
        yield join(path, "index") if is_folder else path
        if self._packages.is_package(path):
            yield from self._with_sources(path, self._packages.entries(path))
        for config in self._configs.governing(folder):
            origin, listed = config.options.get("rootDirs", ("", None))
            roots = [join(within(origin, each), "") for each in strings(listed)]
            for own in (root for root in roots if path.startswith(root)):
                yield from (other + path.removeprefix(own) for other in roots)

    def _in_package(self, folder: str, specifier: str) -> list[str]:
        name, inside = split_specifier(specifier)
        package = self._packages.provider(folder, name)
        return [] if package is None else self._packages.entries(package, inside)

    def _built(self, package: str, entries: list[str]) -> Location | None:
        return self._first(self._with_sources(package, entries))

    def _with_sources(self, package: str, entries: list[str]) -> Iterator[str]:
        """Each entry, after the source that it would be compiled from."""
        config = next(self._configs.governing(package), None)
        output = config.folder_option("outDir") if config else None
        root = config.folder_option("rootDir") if config else None
        for entry in entries:
            stem = _EXTENSION.sub("", entry)
            inside = stem.removeprefix(join(package, ""))
            if output and stem.startswith(f"{output}/"):
                for source in (join(package, "src"), package) if root is None else (root,):
                    yield join(source, stem.removeprefix(f"{output}/"))
            if built := _BUILD_FOLDER.match(inside):
                yield join(package, "src", inside[built.end() :])
            yield stem if is_declaration_file(entry) else entry

    def _first(self, paths: Iterable[str]) -> Location | None:
        for path in paths:
            if client := self._prisma.generated_at(path):
                return client
            for each in _candidate_files(path):
                if each in self._files:
                    return Location(self.name_of(each), (each,))
        return None


def _candidate_files(path: str) -> Iterator[str]:
    """The files that a path in an import may mean, likeliest first."""
    stem, dot, extension = path.rpartition(".")
    sources = _COMPILED_FROM.get(dot + extension, ())
    yield from (stem + each for each in sources)
    yield path
    yield from (f"{stem}.d{each}" for each in sources)
    yield from (path + each for each in _ENDINGS)
    yield from (join(path, f"index{each}") for each in _ENDINGS)
