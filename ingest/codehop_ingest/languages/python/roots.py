"""Reads from Python's manifests which folders are on the import path."""

from __future__ import annotations

import configparser
import posixpath
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

PROJECT_FILES = ("pyproject.toml", "setup.cfg", "setup.py")

_SETUP_ROOT = re.compile(
    r"""(?:package_dir\s*=\s*\{\s*(?:''|"")\s*:|find_(?:namespace_)?packages\(\s*(?:where\s*=)?)"""
    r"""\s*['"]([^'"\n]+)['"]"""
)
_TOML_ROOTS = (
    "tool.setuptools.packages.find.where",
    "tool.setuptools.package-dir.",
    "tool.poetry.packages.from",
    "tool.pdm.build.package-dir",
    "tool.maturin.python-source",
    "tool.uv.build-backend.module-root",
    "tool.pytest.ini_options.pythonpath",
    "tool.pytest.pythonpath",
)
_TOML_PACKAGES = ("tool.hatch.build.targets.wheel.packages", "tool.hatch.build.packages")
_INI_ROOTS = (
    ("options.packages.find", "where"),
    ("options", "package_dir"),
    ("pytest", "pythonpath"),
    ("tool:pytest", "pythonpath"),
)


def declared_roots(manifests: Mapping[str, str]) -> set[str]:
    """The folders that hold a project, and those that a manifest names as holding its packages."""
    roots = {"", "src"}
    for path, text in manifests.items():
        folder, name = posixpath.split(path)
        listed = [".", "src"] if name in PROJECT_FILES else []
        for root in (*listed, *_named_in(name, text)):
            joined = posixpath.normpath(posixpath.join(folder, root.replace("\\", "/")))
            roots.add("" if joined == "." else joined)
    return roots


def _named_in(name: str, text: str) -> list[str]:
    """The roots that a manifest names. One that cannot be parsed leaves the usual layouts."""
    try:
        if name == "pyproject.toml":
            data = tomllib.loads(text)
            packages = [each for key in _TOML_PACKAGES for each in _strings(data, key.split("."))]
            roots = [each for key in _TOML_ROOTS for each in _strings(data, key.split("."))]
            return [*roots, *(posixpath.dirname(each.rstrip("/")) for each in packages)]
        if name in ("setup.cfg", "pytest.ini", "tox.ini"):
            parser = configparser.ConfigParser(interpolation=None, strict=False)
            parser.read_string(text)
            values = " ".join(parser.get(*key, fallback="") for key in _INI_ROOTS)
            return [word for word in values.replace("=", " ").split() if word]
    except (tomllib.TOMLDecodeError, configparser.Error):
        return []
    return _SETUP_ROOT.findall(text) if name == "setup.py" else []


def _strings(data: Any, keys: list[str]) -> Iterator[str]:
    """The strings at a path of keys, through any lists on the way."""
    if isinstance(data, list):
        for item in data:
            yield from _strings(item, keys)
    elif keys and isinstance(data, dict):
        yield from _strings(data.get(keys[0]), keys[1:])
    elif not keys and isinstance(data, str):
        yield data
