"""A language's module map, with a log of what it was asked.

A map is made from all the language's files, so adding one may change any answer. An update asks
the logged questions again, and wakes the files and the names whose answers differ.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Language, Location, ModuleMap
from codehop_ingest.tables import encode, hash_of

_Question = tuple[Any, ...]
"""A method's name, a path or a location, and the other arguments."""


class Heading(NamedTuple):
    """The facts that a module map reads of every file."""

    path: str
    language: str
    package: str
    condition: str
    is_test: bool
    has_linkages: bool

    @staticmethod
    def of(facts: FileFacts) -> Heading:
        own = facts.path, facts.language, facts.package, facts.condition, facts.is_test
        return Heading(*own, bool(facts.linkages))


ModuleLog = list[tuple[str | Location, list[tuple[str, tuple[str | int, ...], int]]]]
"""By the first argument: each method, its other arguments, and a hash of its answer."""


class LoggedModules(ModuleMap):
    def __init__(
        self,
        language: Language,
        headings: Sequence[Heading],
        manifests: Mapping[str, str],
        facts_of: Callable[[str], FileFacts],
    ) -> None:
        self._language, self._headings, self._manifests = language, headings, manifests
        self._facts_of = facts_of
        self._answers: dict[_Question, Any] = {}
        self._hashes: dict[_Question, int] = {}
        self.opened: set[str] = set()
        """The files of which the map has read more than the heading."""

    @cached_property
    def map(self) -> ModuleMap:
        """The language's own, for what only that knows. Its answers are not logged."""
        is_whole = self._language.joins_files
        files = [
            self._open(each.path)
            if is_whole or each.has_linkages
            else cast(FileFacts, _Unopened(each, self._open))
            for each in self._headings
        ]
        return self._language.module_map(files, self._manifests)

    def name_of(self, path: str) -> str:
        return cast(str, self._ask("name_of", path))

    def name_of_stub(self, stem: str) -> str:
        return self.map.name_of_stub(stem)

    def locate(self, importer: str, specifier: str) -> Location | None:
        return cast(Location | None, self._ask("locate", importer, specifier))

    def child(self, module: Location, name: str) -> Location | None:
        return cast(Location | None, self._ask("child", module, name))

    def ambient(self, path: str, space: int) -> Sequence[Location]:
        return cast(Sequence[Location], self._ask("ambient", path, space))

    def scopes_binding(
        self, module: Location, name: str, space: int
    ) -> Sequence[tuple[str, int]] | None:
        if type(self.map).scopes_binding is ModuleMap.scopes_binding:
            return None
        found = self._ask("scopes_binding", module, name, space)
        return cast(Sequence[tuple[str, int]] | None, found)

    def files_used(self, importer: FileFacts, module: Location) -> Sequence[str]:
        if importer.path not in self._paths:
            return self.map.files_used(importer, module)
        return cast(Sequence[str], self._ask("files_used", module, importer.path))

    def joined(self, facts: FileFacts) -> FileFacts:
        is_joined = self._language.joins_files
        return cast(FileFacts, self._ask("joined", facts.path)) if is_joined else facts

    def built_together(self, path: str, other: str) -> bool:
        return cast(bool, self._ask("built_together", path, other))

    def about(self, path: str, method: str) -> Any:
        """The answer of a method that only the language's own map has, for a file's facts."""
        return self._ask("about", path, method)

    def log(self) -> ModuleLog:
        answers: dict[str | Location, list[Any]] = {}
        for (method, first, *rest), answer in self._hashes.items():
            answers.setdefault(first, []).append((method, tuple(rest), answer))
        return list(answers.items())

    def adopt(self, logs: Iterable[ModuleLog], opened: Iterable[str]) -> None:
        """Take over earlier logs, whose answers still hold."""
        self._hashes.update(_entries(logs))
        self.opened.update(opened)

    def changed_since(self, logs: Iterable[ModuleLog]) -> Iterator[str]:
        """For each answer that is no longer the same, the path or the name that was asked about."""
        for question, before in _entries(logs).items():
            try:
                self._ask(*question)
            except LookupError:  # It is about a file that has gone.
                self._hashes.pop(question, None)
            if self._hashes.get(question) != before:
                yield next(each for each in question[1:] if isinstance(each, str))

    @cached_property
    def _paths(self) -> set[str]:
        return {each.path for each in self._headings}

    def _ask(self, *question: Any) -> Any:
        if question not in self._answers:
            match question:
                case "joined", path:
                    answer: Any = self.map.joined(self._facts_of(path))
                case "files_used", module, path:
                    answer = self.map.files_used(self._facts_of(path), module)
                case "about", path, method:
                    answer = getattr(self.map, method)(self.joined(self._facts_of(path)))
                case _:
                    answer = getattr(self.map, question[0])(*question[1:])
            self._answers[question] = answer
            if question[0] == "scopes_binding" and answer is not None:
                answer = [path for path, _ in answer]  # A scope's number changes with any edit.
            self._hashes[question] = hash_of(encode(answer))
        return self._answers[question]

    def _open(self, path: str) -> FileFacts:
        self.opened.add(path)
        return self._facts_of(path)


def _entries(logs: Iterable[ModuleLog]) -> dict[_Question, int]:
    """The later of two answers holds."""
    return {
        (method, first, *rest): answer
        for log in logs
        for first, answers in log
        for method, rest, answer in answers
    }


class _Unopened:
    """A file's facts, which are loaded only if more than their heading is read."""

    linkages = ()

    def __init__(self, heading: Heading, load: Callable[[str], FileFacts]) -> None:
        self._load = load
        self.path, self.language, self.package, self.condition, self.is_test, _ = heading

    def __getattr__(self, name: str) -> Any:
        return getattr(self._load(self.path), name)
