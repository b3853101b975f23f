"""Leads from test files to the files that their runner's settings load before them."""

import re
from collections.abc import Iterator
from posixpath import basename, dirname, join, normpath
from typing import Any

from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.languages.manifests import strings, table
from codehop_ingest.languages.typescript.manifests import read_json
from codehop_ingest.resolve import File
from codehop_queries.model.runtime import SET_UP

_SETTINGS = re.compile(r"(vite|vitest|jest|playwright|craco)[.-].*|\.mocharc.*|package\.json")
_KEY = re.compile(
    r"""\b(?:setupFiles(?:AfterEnv)?|global(?:Setup|Teardown)|(?:test)?[eE]nvironment"""
    r"""|snapshotSerializers|require|file|import)["']?[ \t]*[:,]"""
)
_VALUE = re.compile(
    r"\s*\[[^\]]{0,4000}|(?:[ \t]*+\n[ \t]*+-[^\n]*+)+|\s*[^\n,(]*(?:\([^)]{0,400})?"
)
_OPTION = re.compile(r"(?:-r|--require|--import|--file|--setupFiles\w*|--globalSetup)[= ](\S+)")
_MOCHAS = "require", "file", "import"
_ROOT = re.compile(r"""\broot(?:Dir)?["']?\s*:\s*["']([^"'\n]*)""")
_CONSTANT = re.compile(r"\b(?:const|let|var) (\w+)[^=\n]{0,200}=")
_PATH = re.compile(r"[\w@./-]+")
_ENDINGS = ("", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", "/index.ts", "/index.js")


def add_set_up(context: FrameworkContext) -> None:
    """The runner also calls what such a file exports, as with `globalSetup` and `mochaHooks`."""
    builder = context.builder
    test_files = builder.posters("tests", [context.program.name])
    for path, text in builder.manifests.items() if test_files else ():
        if not _SETTINGS.fullmatch(basename(path)):
            continue
        folder = dirname(path)
        roots = [normpath(join(folder, each)) for each in (".", *_ROOT.findall(text))]
        starts = tuple(f"{each}/".removeprefix("./") for each in roots)
        served = [each for each in test_files if each.startswith(starts)]
        for file in _files(context, roots, set(_names(basename(path), text))):
            own = file.facts.path
            for test_file in (each for each in served if each != own):
                builder.add_indirect_call(test_file, own, 0, SET_UP)
            for symbol in (each for each in file.symbols if each.parent is file.symbol):
                context.add_reference(own, symbol, 0)


def _names(name: str, text: str) -> Iterator[str]:
    """The words that may be paths. A key's value may be a constant of the same file."""
    constants = {each[1]: each.end() for each in _CONSTANT.finditer(text)}
    for key in _KEY.finditer(text):
        if key[0].startswith(_MOCHAS) and not name.startswith(".mocharc"):
            continue
        given = [key[0][:-1].strip()] if key[0].endswith(",") else _value_at(text, key.end())
        for word in given:
            words = _value_at(text, constants[word]) if word in constants else [word]
            # An environment with no path, such as `node`, is the runner's own.
            yield from (each for each in words if "/" in each or "nvironment" not in key[0])
    if name == "package.json":
        yield from _in_package(read_json(text))


def _in_package(package: dict[str, Any]) -> Iterator[str]:
    for runner in ("mocha", "ava"):
        yield from (each for key in _MOCHAS for each in strings(package, runner, key))
    scripts = [each for name, each in table(package, "scripts").items() if name.startswith("test")]
    for script in strings(scripts):
        yield from (word for each in _OPTION.findall(script) for word in _PATH.findall(each))
    if "react-scripts" in table(package, "dependencies") | table(package, "devDependencies"):
        yield "src/setupTests"


def _value_at(text: str, start: int) -> list[str]:
    value = _VALUE.match(text, start)
    words = _PATH.findall(value[0].replace("<rootDir>", ".")) if value else []
    return [f".{each}" if each.startswith("/") else each for each in words if each.strip("./")]


def _files(context: FrameworkContext, roots: list[str], names: set[str]) -> Iterator[File]:
    for name in sorted(names):
        paths = (normpath(join(root, name)) + ending for root in roots for ending in _ENDINGS)
        if file := next(filter(None, map(context.builder.file, paths)), None):
            yield file
