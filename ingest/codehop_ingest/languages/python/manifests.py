"""Reads pyproject.toml, setup.cfg, setup.py, the settings of pytest and tox, and requirements."""

from __future__ import annotations

import configparser
import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from posixpath import basename, dirname
from typing import NamedTuple

from codehop_ingest.languages.manifests import nested_strings, read_toml, strings, table
from codehop_ingest.languages.paths import within

PROJECT_FILES = ("pyproject.toml", "setup.cfg", "setup.py")

_REQUIREMENT = re.compile(r"""(?:^[ \t]*|["']|=[ \t]*)([A-Za-z][\w.-]*)""", re.MULTILINE)
_LISTED = re.compile(r"^[ \t]*([A-Za-z][\w.-]*)", re.MULTILINE)
_SETUP_NAME = re.compile(r"""\bname\s*=\s*["']([\w.-]+)["']""", re.IGNORECASE)
_SETUP_SCRIPT = re.compile(r"""(?:^|["'])[ \t]*[\w.-]+[ \t]*=[ \t]*([\w.]+:[\w.]+)""", re.MULTILINE)
_SETUP_ROOT = re.compile(
    r"""(?:package_dir\s*=\s*\{\s*(?:''|"")\s*:|find_(?:namespace_)?packages\(\s*(?:where\s*=)?)"""
    r"""\s*['"]([^'"\n]+)['"]"""
)
_ADDED_OPTIONS = re.compile(r"^addopts[ \t]*=.*(?:\n[ \t].*)*", re.MULTILINE)
_PLUGIN = re.compile(r"""(?<![\w-])-p[\s"',]*([\w.]++)(?!:)""")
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
_INI_SCRIPTS = "options.entry_points"
_INI_ROOTS = (
    ("options.packages.find", "where"),
    ("options", "package_dir"),
    ("pytest", "pythonpath"),
    ("tool:pytest", "pythonpath"),
)


class PythonManifest(NamedTuple):
    is_packaged: bool = False
    """Whether it describes a distribution, and does not only configure tools."""
    names: Sequence[str] = ()
    """The distribution's name, as each build tool is given it."""
    roots: Sequence[str] = ()
    """The folders that it puts on the import path, relative to its own."""
    entry_points: Sequence[str] = ()
    """Scripts and plugins, each as `module:function` or `name = module:function`."""


def read_manifest(path: str, text: str) -> PythonManifest:
    """setup.py is searched as text, and never run. Another language's manifest says nothing."""
    name = basename(path)
    if name == "pyproject.toml":
        return _pyproject(text)
    if name in ("setup.cfg", "pytest.ini", "tox.ini"):
        return _ini(text)
    if name == "setup.py":
        names, scripts = _SETUP_NAME.findall(text)[:1], _SETUP_SCRIPT.findall(text)
        return PythonManifest("setup(" in text, names, _SETUP_ROOT.findall(text), scripts)
    return PythonManifest()


def requirements(path: str, text: str) -> list[str]:
    """Every word that stands where a requirement can. It is only ever compared with real names."""
    if basename(path) in PROJECT_FILES:
        return _REQUIREMENT.findall(text)
    return _LISTED.findall(text) if fnmatchcase(basename(path), "*requirements*.txt") else []


def pytest_plugins(text: str) -> list[str]:
    """The modules that `addopts` loads with `-p`."""
    return [name for each in _ADDED_OPTIONS.findall(text) for name in _PLUGIN.findall(each)]


def declared_roots(manifests: Mapping[str, str]) -> set[str]:
    """The folders that hold a project, and those that a manifest names as holding its packages."""
    roots = {"", "src"}
    for path, text in manifests.items():
        usual = [".", "src"] if basename(path) in PROJECT_FILES else []
        roots.update(within(dirname(path), r) for r in (*usual, *read_manifest(path, text).roots))
    return roots


def _pyproject(text: str) -> PythonManifest:
    data = read_toml(text)
    project, poetry = table(data, "project"), table(data, "tool", "poetry")
    packages = [each for key in _TOML_PACKAGES for each in strings(data, *key.split("."))]
    roots = [each for key in _TOML_ROOTS for each in strings(data, *key.split("."))]
    roots += [dirname(each.rstrip("/")) for each in packages]
    scripts = [project.get(key) for key in ("scripts", "gui-scripts", "entry-points")]
    scripts += [poetry.get(key) for key in ("scripts", "plugins")]
    names = strings([project, poetry], "name")
    return PythonManifest(bool(project or poetry), names, roots, nested_strings(scripts))


def _ini(text: str) -> PythonManifest:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        return PythonManifest()
    roots = " ".join(parser.get(*key, fallback="") for key in _INI_ROOTS).replace("=", " ").split()
    names = parser.get("metadata", "name", fallback="").split()[:1]
    groups = parser.items(_INI_SCRIPTS) if parser.has_section(_INI_SCRIPTS) else []
    scripts = [line for _, lines in groups for line in lines.splitlines()]
    return PythonManifest("metadata" in parser, names, roots, scripts)
