"""The names that Nuxt imports for every file, found by the places of the files that have them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from posixpath import basename, dirname, join, splitext

from codehop_ingest.language import Location
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.languages.registry import COMPONENTS
from codehop_ingest.languages.typescript.aliases import Settings

_FOR_APP = ("composables", "utils", "stores")
_FOR_BOTH = ("shared/utils", "shared/types")
_FOR_SERVER = ("server/utils/**",)
_LAYER = re.compile(r"layers/[^/]+/")
_WORDS = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+")
_VARIANT = re.compile(r"\.(client|server|global|island)$")


class AutoImports:
    """Each application has two modules of such names: its server's, and that of the rest."""

    def __init__(self, paths: Collection[str], manifests: Mapping[str, str]) -> None:
        settings = {
            dirname(path): Settings(path, text, dirname(path))
            for path, text in manifests.items()
            if basename(path).startswith("nuxt.config.") and not _LAYER.search(path)
        }
        self._roots = settings.keys()
        self._modules: dict[tuple[str, bool], Location] = {}
        self._defaults: dict[str, dict[str, str]] = {}
        """By a module's key: the file whose default export each name stands for."""
        for root, own in settings.items():
            inside = [path for path in sorted(paths) if nearest_folder(path, settings) == root]
            self._add(root, own, inside)

    def seen_from(self, path: str) -> Location | None:
        root = nearest_folder(path, self._roots) if self._roots else None
        if root is None:
            return None
        return self._modules[root, _from_layer(root, path).startswith("server/")]

    def default_named(self, module: Location, name: str) -> str | None:
        """The file that a name stands for, such as a component's."""
        names = self._defaults.get(module.key, {})
        return names.get(name) or (names.get(name[4:]) if name.startswith("Lazy") else None)

    def _add(self, root: str, settings: Settings, paths: list[str]) -> None:
        sources = ["", "app", *(_from_layer(root, each) for each in settings.paths("srcDir"))]
        listed = [_from_layer(root, each).removeprefix("~/") for each in settings.paths("dirs")]
        for_app = [join(source, folder) for source in sources for folder in (*_FOR_APP, *listed)]
        for is_server, folders in ((False, for_app), (True, _FOR_SERVER)):
            scanned = [
                p for p in paths if _is_scanned(_from_layer(root, p), (*folders, *_FOR_BOTH))
            ]
            key = f"auto-imports {root} {is_server}"
            self._modules[root, is_server] = Location(key, tuple(scanned), key=key)
            self._defaults[key] = {_camel_name(path): path for path in scanned}
            if not is_server:
                self._defaults[key] |= _components(root, sources, paths)


def _from_layer(root: str, path: str) -> str:
    inside = path.removeprefix(join(root, ""))
    return inside[found.end() :] if (found := _LAYER.match(inside)) else inside


def _is_scanned(path: str, folders: tuple[str, ...]) -> bool:
    """A folder's own files are, with the index of each folder in it. `**` takes all below."""
    folder = dirname(path)
    holders = (folder, dirname(folder)) if basename(path).startswith("index.") else (folder,)
    return not path.endswith(COMPONENTS) and any(
        path.startswith(each.partition("*")[0]) if "*" in each else each in holders
        for each in folders
    )


def _camel_name(path: str) -> str:
    stem = basename(splitext(path)[0].removesuffix("/index"))
    return re.sub(r"[-_.](\w)", lambda found: found[1].upper(), stem)


def _components(root: str, sources: list[str], paths: list[str]) -> Iterator[tuple[str, str]]:
    for path in paths:
        inside = _from_layer(root, path)
        for folder in (join(source, "components/") for source in sources):
            if inside.startswith(folder):
                yield _component_name(inside.removeprefix(folder).removeprefix("global/")), path


def _component_name(path: str) -> str:
    """Its folders' words and then its own, less those of the folders that its own repeat."""
    folder, stem = dirname(path), _VARIANT.sub("", splitext(basename(path))[0])
    prefix, own = (
        [word[0].upper() + word[1:] for word in _WORDS.findall(each)]
        for each in (folder, "" if stem.lower() == "index" else stem)
    )
    kept = next(n for n in range(len(prefix) + 1) if prefix[n:] == own[: len(prefix) - n])
    return "".join(prefix[:kept] + own)
