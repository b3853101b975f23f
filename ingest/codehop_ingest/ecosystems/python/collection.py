"""Finds the tests that pytest, unittest and Django collect, by default and by pytest's settings."""

import configparser
import re
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from posixpath import basename, dirname
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.ecosystems.python.runners import PYTEST_SETTINGS
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.languages.manifests import read_toml, strings, table
from codehop_ingest.languages.paths import folders_above
from codehop_ingest.resolve import File, Scope

_COLLECTED = re.compile(r"test.*\.py|.*_tests?\.py")
_ABSTRACT = re.compile("Mixin|Base|Abstract")


class Naming(NamedTuple):
    """pytest's `python_files`, `python_classes` and `python_functions`."""

    files: Sequence[str] = ()
    classes: Sequence[str] = ("Test",)
    functions: Sequence[str] = ("test",)


def collected(context: FrameworkContext) -> Iterator[Scope]:
    """The test cases, and their classes."""
    namings = context.builder.of_manifests(namings_in)
    for file in context.files:
        path = file.facts.path
        naming = next((namings[e] for e in folders_above(path) if e in namings), Naming())
        is_default = bool(_COLLECTED.fullmatch(basename(path))) and file.facts.is_test
        is_listed = any(fnmatchcase(f"/{path}", f"*/{each}") for each in _fitting(naming, path))
        # unittest and Django look for cases in any `test*.py`.
        if file.facts.is_test or is_listed or basename(path).startswith("test"):
            tests = list(_in_file(context, file, naming, is_default or is_listed))
            if tests and not file.facts.is_test:
                context.mark_as_tests(file)
            yield from tests


def _fitting(naming: Naming, path: str) -> Iterator[str]:
    """A pattern with no slash is for the file's name alone."""
    return (each for each in naming.files if "/" in each or fnmatchcase(basename(path), each))


def _in_file(
    context: FrameworkContext, file: File, naming: Naming, is_collected: bool
) -> Iterator[Scope]:
    fixtures = {file.declared_by(b) for b in file.facts.bindings if b.space == e.INJECTED}
    for scope in file.scopes:
        if scope.symbol is None or scope in fixtures or not _is_reachable(scope):
            continue
        is_top_level = scope.symbol.parent is file.symbol
        if scope.kind is ScopeKind.CLASS:
            yield from _in_class(context, scope, naming, is_collected)
        elif is_collected and is_top_level and _is_named(scope.name, naming.functions):
            yield scope


def _in_class(
    context: FrameworkContext, cls: Scope, naming: Naming, is_collected: bool
) -> list[Scope]:
    # The test cases of external libraries derive from unittest's, where that cannot be seen.
    is_case = any(name.endswith("TestCase") for name in context.names.ancestry(cls)[1:])
    is_case = is_case or (is_collected and _has_unseen_test_base(context, cls))
    is_named = is_collected and _is_named(cls.name, naming.classes)
    methods = context.methods(cls) if is_case or is_named else {}
    switches = [each.value for each in cls.names.get("__test__", ())]
    if (not is_case and "__init__" in methods) or e.Literal("bool", "False") in switches:
        return []
    cases = [
        scope
        for name, scope in methods.items()
        if _is_named(name, ("test",) if is_case else naming.functions) and scope.parent
        if not any(each.space == e.INJECTED for each in scope.parent.names.get(name, ()))
    ]
    return [cls, *cases] if cases else []


def _has_unseen_test_base(context: FrameworkContext, cls: Scope) -> bool:
    """A diff reads each file alone, and so sees no base that another file defines."""
    bases = [name for name in map(e.last_name, cls.facts.bases) if name not in ("object", "ABC")]
    is_unseen = bool(bases) and len(context.resolver.mro(cls)) <= 2
    is_unseen = is_unseen and all(each.file.is_stub for each in context.resolver.mro(cls)[1:])
    is_named_so = any("Test" in name for name in (cls.name, *bases))
    return is_unseen and is_named_so and not _ABSTRACT.search(cls.name)


def _is_named(name: str, patterns: Sequence[str]) -> bool:
    return any(name.startswith(each) or fnmatchcase(name, each) for each in patterns)


def _is_reachable(scope: Scope) -> bool:
    """Whether a definition lies in no function."""
    around = scope.parent
    return around is None or (around.kind is not ScopeKind.FUNCTION and _is_reachable(around))


def namings_in(manifests: Mapping[str, str]) -> dict[str, Naming]:
    """By folder, from the first of its files that has settings for pytest."""
    found: dict[str, Naming] = {}
    for name in PYTEST_SETTINGS:
        for path in (each for each in manifests if basename(each) == name):
            if options := _options(name, manifests[path]):
                given = {key: strings(options, f"python_{key}") for key in Naming._fields}
                words = {key: " ".join(texts).split() for key, texts in given.items() if texts}
                found.setdefault(dirname(path), Naming(**words))
    return found


def _options(name: str, text: str) -> dict[str, object]:
    if name.endswith(".toml"):
        data = read_toml(text)
        own = table(data, "tool", "pytest") or table(data, "pytest")
        return table(own, "ini_options") or own
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        return {}  # pytest refuses the file too.
    sections = (parser[each] for each in ("pytest", "tool:pytest") if each in parser)
    return dict(next(sections, {}))
