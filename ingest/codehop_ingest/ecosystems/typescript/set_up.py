"""Leads from test files to the files that their runner's settings load before them."""

import re
from collections.abc import Iterator
from posixpath import basename, dirname, join, normpath

from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.resolve import File, Scope
from codehop_queries.model.runtime import SET_UP

_SETTINGS = re.compile(r"(vite|vitest|jest|playwright|craco)[.-].*|\.mocharc.*|package\.json")
_KEY = re.compile(
    r"""\b(?:setupFiles(?:AfterEnv)?|global(?:Setup|Teardown)|(?:test)?[eE]nvironment"""
    r"""|snapshotSerializers|require|file|import)["']?[ \t]*[:,]"""
)
_VALUE = re.compile(r"\s*\[[^\]]{0,4000}|(?:\s*\n[ \t]*-[^\n]*)+|\s*[^\n,(]*(?:\([^)]{0,400})?")
_OPTION = re.compile(r"(?:-r|--require|--import|--file|--setupFiles\w*|--globalSetup)[= ](\S+)")
_TEST_SCRIPT = re.compile(r'"test[^"\n]*"\s*:\s*"([^\n]*)')
_ROOT = re.compile(r"""\broot(?:Dir)?["']?\s*:\s*["']([^"'\n]*)""")
_PATH = re.compile(r"[\w@./-]+")
_ENDINGS = ("", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", "/index.ts", "/index.js")


def add_set_up(context: FrameworkContext, tests: list[Scope]) -> None:
    """The runner also calls what such a file exports, as with `globalSetup` and `mochaHooks`."""
    builder = context.builder
    test_files = dict.fromkeys(each.file.facts.path for each in tests)
    for path, text in builder.manifests.items() if tests else ():
        if not _SETTINGS.fullmatch(basename(path)):
            continue
        folder = dirname(path)
        served = [each for each in test_files if not folder or each.startswith(f"{folder}/")]
        roots = [folder, *(join(folder, each) for each in _ROOT.findall(text))]
        for file in _files(context, roots, set(_names(basename(path), text))):
            own = file.facts.path
            for test_file in (each for each in served if each != own):
                builder.add_indirect_call(test_file, own, 0, SET_UP)
            for symbol in (each for each in file.symbols if each.parent is file.symbol):
                context.add_reference(own, symbol, 0)


def _names(name: str, text: str) -> Iterator[str]:
    """The words that may be paths. A key's value may be a constant of the same file."""
    for key in _KEY.finditer(text):
        is_mochas = key[0].startswith(("require", "file", "import"))
        if is_mochas and not (name.startswith(".mocharc") or name == "package.json"):
            continue
        # In package.json, `exports` has those keys too.
        if is_mochas and name == "package.json" and not _is_for_runner(text, key.start()):
            continue
        for word in [*_value_at(text, key.end()), key[0].rstrip(",")]:
            constant = re.search(rf"\b(?:const|let|var) {re.escape(word)}\b[^=\n]*=", text)
            yield from _value_at(text, constant.end()) if constant else [word]
    for script in _TEST_SCRIPT.findall(text) if name == "package.json" else ():
        yield from (word for each in _OPTION.findall(script) for word in _PATH.findall(each))
    if '"react-scripts"' in text:
        yield "src/setupTests"


def _is_for_runner(package: str, at: int) -> bool:
    """Whether a key lies in the table of mocha or ava."""
    start = max(package.rfind(f'"{each}"', 0, at) for each in ("mocha", "ava"))
    return start >= 0 and package.count("{", start, at) > package.count("}", start, at)


def _value_at(text: str, start: int) -> list[str]:
    value = _VALUE.match(text, start)
    return _PATH.findall(value[0].replace("<rootDir>", ".")) if value else []


def _files(context: FrameworkContext, roots: list[str], names: set[str]) -> Iterator[File]:
    for name in sorted(names):
        paths = (normpath(join(root, name)) + ending for root in roots for ending in _ENDINGS)
        if file := next(filter(None, map(context.program.files.get, paths)), None):
            yield file
