"""Reads go.mod and go.work."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from codehop_ingest.languages.manifests import by_folder
from codehop_ingest.languages.paths import within

_WORD = re.compile(r'//.*|"[^"]*"|`[^`]*`|=>|[()]|(?:(?!=>|//)[^\s()])+')


@dataclass
class GoManifest:
    """What a go.mod or a go.work says. Folders are relative to the project's root."""

    module: str = ""
    requires: list[str] = field(default_factory=list)
    replaced: dict[str, str] = field(default_factory=dict)
    """The folder that stands in for a module."""
    uses: list[str] = field(default_factory=list)


def read_manifests(manifests: Mapping[str, str], name: str = "go.mod") -> dict[str, GoManifest]:
    """Each go.mod, or each go.work, by its folder."""
    return {folder: _read(folder, text) for folder, text in by_folder(manifests, name).items()}


def _read(folder: str, text: str) -> GoManifest:
    manifest = GoManifest()
    for verb, first, *rest in _directives(text):
        if verb == "module":
            manifest.module = first
        elif verb == "require":
            manifest.requires.append(first)
        elif verb == "use":
            manifest.uses.append(within(folder, first))
        elif verb == "replace" and rest[-2:-1] == ["=>"] and rest[-1].startswith("."):
            manifest.replaced[first] = within(folder, rest[-1])
    return manifest


def _directives(text: str) -> Iterator[list[str]]:
    """Each directive that has arguments, a block's verb being repeated for each of its lines."""
    block: list[str] = []
    for line in text.splitlines():
        words = [word.strip('"`') for word in _WORD.findall(line) if not word.startswith("//")]
        if words[-1:] == ["("]:
            block = words[:1]
        elif words == [")"]:
            block = []
        elif words and len(block + words) > 1:
            yield block + words
