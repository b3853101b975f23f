"""Python: the packages beside a pyproject.toml, setup.cfg or setup.py that names a distribution."""

from __future__ import annotations

import re
import sys
import tomllib
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from posixpath import basename, dirname, splitext
from typing import Any

from codehop_ingest.crossrepo.packaging import Packaging, Published
from codehop_ingest.language import Location
from codehop_ingest.languages.paths import folders_above
from codehop_ingest.resolve import Program

_MANIFESTS = ("pyproject.toml", "setup.cfg", "setup.py")
_NAME_IN = {
    "setup.cfg": re.compile(r"^name\s*[=:]\s*([\w.-]+)", re.MULTILINE),
    "setup.py": re.compile(r"""\bname\s*=\s*["']([\w.-]+)["']""", re.IGNORECASE),
}
_REQUIREMENT = re.compile(r"""(?:^[ \t]*|["']|=[ \t]*)([A-Za-z][\w.-]*)""", re.MULTILINE)
_LISTED = re.compile(r"^[ \t]*([A-Za-z][\w.-]*)", re.MULTILINE)
_COMMON_NAMES = frozenset({
    "api", "app", "apps", "benchmarks", "bin", "common", "config", "core", "doc", "docs", "example",
    "examples", "lib", "main", "migrations", "models", "scripts", "settings", "src", "tasks",
    "test", "tests", "tools", "util", "utils",
})  # fmt: skip


def _modules(program: Program, manifests: Mapping[str, str]) -> Iterator[Published]:
    names: dict[str, set[str]] = {}
    for path, text in manifests.items():
        if basename(path) in _MANIFESTS:
            names.setdefault(dirname(path), set()).update(_distribution(basename(path), text))
    for path, file in program.files.items():
        home = next((each for each in folders_above(path) if each in names), None)
        if home is None or not file.name or file.facts.is_test or path.endswith("/setup.py"):
            continue
        top, distributions = _key(file.name), tuple(sorted(names[home]))
        is_init = splitext(basename(path))[0] == "__init__"
        is_common = top in _COMMON_NAMES or (top == file.name and not is_init)
        key = dirname(path) if is_init else splitext(path)[0]
        location = Location(file.name, (path,), key=key)
        yield Published(
            file.name, location, distributions, is_common and _normal(top) not in distributions
        )


def _distribution(manifest: str, text: str) -> list[str]:
    if manifest in _NAME_IN:
        return [_normal(name) for name in _NAME_IN[manifest].findall(text)[:1]]
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return []  # It names nothing, as for the tools that read it.
    names = (_at(document, "project", "name"), _at(document, "tool", "poetry", "name"))
    return [_normal(name) for name in names if isinstance(name, str)]


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _requires(manifests: Mapping[str, str]) -> Iterator[str]:
    """Every word that stands where a requirement can. It is only ever compared with real names."""
    for path, text in manifests.items():
        if basename(path) in _MANIFESTS:
            yield from map(_normal, _REQUIREMENT.findall(text))
        elif fnmatchcase(basename(path), "*requirements*.txt"):
            yield from map(_normal, _LISTED.findall(text))


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _key(name: str) -> str:
    return re.split(r"[.(\[]", name, maxsplit=1)[0]


PACKAGING = Packaging(_modules, _key, sys.stdlib_module_names.__contains__, _requires)
