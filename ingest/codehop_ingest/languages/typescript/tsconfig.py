"""Resolves imports through tsconfig.json and jsconfig.json: `paths`, `baseUrl`, `extends`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from posixpath import dirname, join
from typing import Any

from codehop_ingest.languages.manifests import strings, table
from codehop_ingest.languages.paths import folders_above, within
from codehop_ingest.languages.typescript.manifests import best_match, read_json

_NAMES = ("tsconfig.json", "jsconfig.json", "tsconfig.base.json")
_OWN_FOLDER = "${configDir}"


@dataclass(frozen=True)
class Config:
    """One configuration with all that it extends."""

    folder: str = ""
    options: dict[str, tuple[str, Any]] = field(default_factory=dict)
    """Each compiler option, with the folder of the file that set it."""
    references: tuple[str, ...] = ()

    def folder_option(self, name: str) -> str | None:
        origin, value = self.options.get(name, ("", None))
        return self._path(origin, value) if isinstance(value, str) else None

    def targets(self, specifier: str) -> list[str]:
        """Where `paths`, and then `baseUrl`, say that a specifier may lie."""
        base = self.folder_option("baseUrl")
        origin, paths = self.options.get("paths", ("", None))
        listed, starred = best_match(table(paths), specifier)
        mapped = [
            self._path(origin if base is None else base, each.replace("*", starred))
            for each in strings(listed)
        ]
        return mapped if base is None else [*mapped, within(base, specifier)]

    def _path(self, origin: str, path: str) -> str:
        if path.startswith(_OWN_FOLDER):
            return within(self.folder, "." + path.removeprefix(_OWN_FOLDER))
        return within(origin, path)


class Configs:
    """A repository's tsconfig files, each read when first needed."""

    def __init__(self, manifests: Mapping[str, str], in_package: Callable[[str, str], list[str]]):
        """`in_package` gives the paths that a bare specifier may mean from a folder."""
        self._manifests, self._in_package = manifests, in_package
        self._read: dict[str, Config] = {}

    def governing(self, folder: str) -> Iterator[Config]:
        """The nearest configuration above a folder, then those beside it that it refers to."""
        paths = (join(above, name) for above in folders_above(join(folder, "_")) for name in _NAMES)
        nearest = next((path for path in paths if path in self._manifests), None)
        if nearest is not None:
            config = self._config(nearest)
            yield config
            for other in map(self._config, config.references):
                if other.folder in folders_above(join(folder, "_")):
                    yield other

    def referenced(self, folder: str) -> set[str]:
        """The folders of the projects that a folder's configuration refers to."""
        return {dirname(path) for config in self.governing(folder) for path in config.references}

    def _config(self, path: str) -> Config:
        if path not in self._read:
            self._read[path] = Config()  # What a cycle of `extends` finds.
            self._read[path] = self._load(path)
        return self._read[path]

    def _load(self, path: str) -> Config:
        folder, settings = dirname(path), read_json(self._manifests[path])
        options: dict[str, tuple[str, Any]] = {}
        for base in strings(settings.get("extends")):
            if (found := self._find(folder, base)) is not None:
                options |= self._config(found).options
        options |= {key: (folder, it) for key, it in table(settings.get("compilerOptions")).items()}
        listed = settings.get("references")
        written = [table(each).get("path") for each in listed] if isinstance(listed, list) else []
        references = [self._find(folder, f"./{each}") for each in strings(written)]
        return Config(folder, options, tuple(filter(None, references)))

    def _find(self, folder: str, specifier: str) -> str | None:
        is_relative = specifier.startswith(".")
        starts = [within(folder, specifier)] if is_relative else self._in_package(folder, specifier)
        paths = (
            path for start in starts for path in (start, f"{start}.json", join(start, _NAMES[0]))
        )
        return next((path for path in paths if path in self._manifests), None)
