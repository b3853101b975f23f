"""The entry points that packages' manifests list."""

from __future__ import annotations

import configparser
import json
import re
import tomllib
from collections.abc import Iterator
from posixpath import basename, dirname, join, normpath, splitext

from codehop_ingest.frameworks.project import Project
from codehop_ingest.resolve import Module, Symbol, symbols_in

_REFERENCE = re.compile(r"\s*(?:[^=\n]*=\s*)?([\w.]+)\s*(?::\s*([\w.]+))?\s*(?:\[.*\])?\s*")
_IN_SETUP = re.compile(r"""(?:^|["'])[ \t]*[\w.-]+[ \t]*=[ \t]*([\w.]+:[\w.]+)""", re.MULTILINE)
_TABLES = {
    "project": ("scripts", "gui-scripts", "entry-points"),
    "poetry": ("scripts", "plugins"),
}
_BUILT = re.compile(r"^(dist|build|lib|out)/((cjs|esm|src)/)?")
_SCRIPT = re.compile(r"\b(?:node|tsx|ts-node|nodemon|bun)\s+(?:-\S+\s+|watch\s+)*([\w./-]+)")
_ENDINGS = ("", ".ts", ".tsx", ".mts", ".cts", ".js", ".mjs", ".cjs", "/index.ts", "/index.js")


def python_scripts(project: Project) -> Iterator[Symbol]:
    """What `module:function` means in pyproject.toml, setup.cfg and setup.py."""
    readers = {"pyproject.toml": _in_toml, "setup.cfg": _in_config, "setup.py": _in_setup}
    for path, text in project.builder.manifests.items():
        reader = readers.get(basename(path))
        for reference in filter(None, map(_REFERENCE.fullmatch, reader(text) if reader else ())):
            found = project.named(path, reference[1], filter(None, (reference[2] or "").split(".")))
            yield from symbols_in(found)
            for module in (each for each in found if type(each) is Module):
                yield from (file.symbol for file in project.program.files_of(module.location))


def node_scripts(project: Project) -> Iterator[Symbol]:
    """The files that package.json runs or exports, or the sources that they are built from."""
    for path, text in project.builder.manifests.items():
        package = _parsed_json(text) if basename(path) == "package.json" else {}
        commands = _strings(package.get("scripts"))
        listed = _strings([package.get(key) for key in ("bin", "main", "module")])
        for name in (*listed, *(run for each in commands for run in _SCRIPT.findall(each))):
            name = normpath(name)
            spellings = [name, _BUILT.sub("src/", name), _BUILT.sub("", name)]
            stems = [stem for each in spellings for stem in (each, splitext(each)[0])]
            files = (join(dirname(path), stem + ending) for stem in stems for ending in _ENDINGS)
            if file := next(filter(None, map(project.program.files.get, files)), None):
                yield file.symbol


# A manifest that cannot be parsed lists nothing, as it does for the tools that read it.
def _in_toml(text: str) -> list[str]:
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return []
    sections = _table(document.get("tool")) | document
    return _strings(
        [_table(sections.get(name)).get(key) for name, keys in _TABLES.items() for key in keys]
    )


def _in_config(text: str) -> list[str]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
        groups = parser.items("options.entry_points")
    except configparser.Error:
        return []
    return [line for _, lines in groups for line in lines.splitlines()]


def _in_setup(text: str) -> list[str]:
    return _IN_SETUP.findall(text)


def _parsed_json(text: str) -> dict[str, object]:
    try:
        return _table(json.loads(text))
    except (ValueError, RecursionError):
        return {}


def _table(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}


def _strings(value: object) -> list[str]:
    """All the strings among nested values."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for each in value for text in _strings(each)]
    return [value] if isinstance(value, str) else []
