"""A project's tests, and the ids by which their runners know them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from codehop_queries.impact.c_runners import C_LANGUAGES, c_run
from codehop_queries.impact.outline import Item, Outline

RUNNERS = {
    "python": "pytest",
    "csharp": "dotnet",
    "go": "go",
    "java": "junit",
    "rust": "cargo",
    "javascript": "jest",
    "typescript": "jest",
}

_DISTINGUISHER = re.compile(r"\([^()]*\)|#\d+")


class Suite:
    """A test method runs once in each test class that has it. An inherited run is a copy of it."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._heirs: dict[Item, list[Item]] = defaultdict(list)
        self._inherited: dict[Item, list[Item]] = defaultdict(list)
        self._origins: dict[Item, Item] = {}
        for cls in outline.by_id.values():
            if cls.is_type and "test" in cls.roles:
                self._inherit(cls)
        own = [item for item in outline.by_id.values() if item.is_case and _runs_itself(item)]
        self.runs = [*own, *self._origins]

    def origin(self, run: Item) -> Item:
        """The function that a run is of."""
        return self._origins.get(run, run)

    def heirs(self, method: Item) -> list[Item]:
        """The runs of a method in the classes that inherit it."""
        return self._heirs.get(method, [])

    def within(self, holder: Item) -> Iterator[Item]:
        """The tests in a file, a class or a group."""
        for item in holder.within():
            if item.is_case:
                yield item
            yield from self._inherited.get(item, ())

    def _inherit(self, cls: Item) -> None:
        taken = {member.name for member in cls.children}
        for base in self._outline.ancestry(cls)[1:]:
            for method in base.children:
                if method.name not in taken and _is_test_method(method):
                    run = replace(method, key="", roles=["test"], children=[], parent=cls)
                    run.id, run.file = f"{cls.id}.{method.name}", cls.file
                    self._origins[run] = method
                    self._heirs[method].append(run)
                    self._inherited[cls].append(run)
            taken.update(member.name for member in base.children)


def runner_of(run: Item) -> str | None:
    return c_run(run)[0] if run.language in C_LANGUAGES else RUNNERS.get(run.language or "")


def runner_id(run: Item) -> str:
    """What to give the runner. jest and vitest take files, since titles may be computed."""
    local = _DISTINGUISHER.sub("", run.id.removeprefix(f"{run.file}::"))
    if run.language == "python":
        return f"{run.file}::{local.replace('.', '::')}"
    if run.language == "java":
        return f"{_binary_name(run.owner or run, '$')}#{run.name}"
    if run.language == "csharp":
        return f"FullyQualifiedName~{_binary_name(run.owner or run, '+')}.{run.name}"
    if run.language == "rust":
        return _cargo_filter(run, local)
    if run.language == "go":
        package = f"./{posixpath.dirname(run.file)}".removesuffix("/")
        # A suite's method runs under a name that only the suite's library knows.
        return package if "." in local else f"{package} -run ^{run.name}$"
    return c_run(run)[1] if run.language in C_LANGUAGES else run.file


def _cargo_filter(run: Item, local: str) -> str:
    """The end of a test's path. Only under `src/` does a qualified name hold its modules alone."""
    below_crate = (run.dotted_name or "").partition(".")[2]
    is_whole = below_crate and re.search(r"(^|/)src/(?!bin/)", run.file)
    path = (below_crate if is_whole else local).replace(".", "::")
    # What a macro calls its tests is a guess, so their whole module is run if it has a name.
    module, separator, guess = path.rpartition("::")
    return (module + separator or guess[:-1]) if guess.endswith("!") else path


def _binary_name(cls: Item, joiner: str) -> str:
    """The name at run time, in which `joiner` follows the class around a nested one."""
    if cls.owner:
        return f"{_binary_name(cls.owner, joiner)}{joiner}{cls.name}"
    return cls.dotted_name or cls.name


def _is_test_method(method: Item) -> bool:
    """A mixin is not collected, though the classes that take it in run its tests."""
    is_named_so = method.language == "python" and method.name.startswith("test")
    return method.is_case or (method.is_function and is_named_so)


def _runs_itself(case: Item) -> bool:
    if case.language == "go":
        return not case.name.startswith("Benchmark")  # `go test` passes these over.
    return case.owner is None or "test" in case.owner.roles
