"""Reads the JSON of manifests, which may hold comments and trailing commas, or be broken."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from codehop_ingest.languages.manifests import by_folder, table

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENTS = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMAS = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
UNREADABLE: dict[str, Any] = {}
"""The settings of a malformed file, which only `is` tells from those of an empty one."""


def read_packages(manifests: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    """The settings in each package.json, by its folder."""
    return {at: read_json(text) for at, text in by_folder(manifests, "package.json").items()}


def read_json(text: str) -> dict[str, Any]:
    """A manifest's settings. One that cannot be read has none, as if it were not there."""
    for noise in (_COMMENTS, _TRAILING_COMMAS):
        text = noise.sub(lambda found: found[1] or " ", text)
    try:
        return table(json.loads(text.lstrip("\ufeff"), strict=False))
    except (ValueError, RecursionError):
        return UNREADABLE


def best_match(patterns: dict[str, Any], specifier: str) -> tuple[Any, str]:
    """The value of the pattern that fits a specifier most closely, and what its `*` stands for."""
    if specifier in patterns:
        return patterns[specifier], ""
    for pattern in sorted(patterns, key=lambda each: (-each.find("*"), -len(each))):
        start, star, end = pattern.partition("*")
        rest = specifier.removeprefix(start)
        if star and specifier.startswith(start) and rest.endswith(end):
            return patterns[pattern], rest.removesuffix(end)
    return None, ""
