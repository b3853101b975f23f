"""Reads go.mod and go.work."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import dirname

from codehop_ingest.languages.paths import within

_WORD = re.compile(r'//.*|"[^"]*"|`[^`]*`|=>|[()]|(?:(?!=>|//)[^\s()])+')


@dataclass
class Manifest:
    """What a go.mod or a go.work says. Folders are relative to the project's root."""

    module: str = ""
    requires: list[str] = field(default_factory=list)
    replaced: dict[str, str] = field(default_factory=dict)
    """The folder that stands in for a module."""
    uses: list[str] = field(default_factory=list)


def read_manifest(path: str, text: str) -> Manifest:
    manifest = Manifest()
    for verb, first, *rest in _directives(text):
        if verb == "module":
            manifest.module = first
        elif verb == "require":
            manifest.requires.append(first)
        elif verb == "use":
            manifest.uses.append(within(dirname(path), first))
        elif verb == "replace" and rest[-2:-1] == ["=>"] and rest[-1].startswith("."):
            manifest.replaced[first] = within(dirname(path), rest[-1])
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
