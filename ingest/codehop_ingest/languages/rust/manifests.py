"""Reads Cargo.toml."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from codehop_ingest.languages.manifests import by_folder, read_toml, strings, table
from codehop_ingest.languages.paths import folders_above, within

_DEPENDENCIES = ("dependencies", "dev-dependencies", "build-dependencies")
_TARGETS = ("bin", "example", "test", "bench")


@dataclass
class Dependency:
    package: str
    folder: str | None
    """Where it lies, if it is given by a path."""


@dataclass
class Package:
    """What a Cargo.toml with a `[package]` says. Paths are relative to the project's root."""

    folder: str
    name: str
    crate: str
    """The name by which code calls its library."""
    library: str
    """The root file of its library, which need not exist."""
    targets: dict[str, str] = field(default_factory=dict)
    """The kind of each other target whose root file is given."""
    dependencies: dict[str, Dependency] = field(default_factory=dict)
    """By the name that the manifest gives each, with `_` for `-`."""


def read_packages(manifests: Mapping[str, str]) -> dict[str, Package]:
    """Each package, by its folder. A manifest that cannot be read counts as none."""
    texts = by_folder(manifests, "Cargo.toml")
    documents = {folder: read_toml(text) for folder, text in texts.items()}
    return {
        folder: _package(folder, document, documents)
        for folder, document in documents.items()
        if isinstance(table(document, "package").get("name"), str)
    }


def crate_name(package: str) -> str:
    return package.replace("-", "_")


def _package(folder: str, document: dict[str, Any], all_: dict[str, dict[str, Any]]) -> Package:
    own, library = document["package"], table(document, "lib")
    package = Package(
        folder,
        own["name"],
        crate_name(_text(library, "name") or own["name"]),
        within(folder, _text(library, "path") or "src/lib.rs"),
    )
    package.targets[within(folder, _text(own, "build") or "build.rs")] = "build"
    for kind in _TARGETS:
        for path in filter(None, strings(document, kind, "path")):
            package.targets[within(folder, path)] = kind
    above = (each for each in folders_above(f"{folder}/_") if "workspace" in all_.get(each, ()))
    root = next(above, folder)
    shared = table(all_[root], "workspace", "dependencies")
    for name, entry in _dependencies(document):
        is_shared = isinstance(entry, dict) and entry.get("workspace") is True
        home, given = (root, shared.get(name)) if is_shared else (folder, entry)
        path = _text(given, "path")
        dependency = Dependency(
            _text(given, "package") or name, within(home, path) if path else None
        )
        package.dependencies[crate_name(name)] = dependency
    return package


def _dependencies(document: dict[str, Any]) -> Iterator[tuple[str, object]]:
    for holder in (document, *table(document, "target").values()):
        for kind in _DEPENDENCIES:
            yield from table(holder, kind).items()


def _text(holder: object, key: str) -> str:
    return next(iter(strings(holder, key)), "")
