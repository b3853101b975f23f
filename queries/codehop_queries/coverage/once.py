"""What a recording does not show: code whose one run serves many tests, and other processes.

A tool charges an import, a cached call or a session's fixture to the first test that needs it. The
later tests depend on that code just as much.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from codehop_queries.coverage.sources import Source, Symbol
from codehop_queries.model.components import reachable

_ANY_TEST = -1
_CACHE = r"cache|memo(?!ry)|lazy|once|singleton"
_CACHING = re.compile(_CACHE, re.IGNORECASE)
_CACHING_WRAPPER = re.compile(rf"{_CACHE}|nonlocal|setattr|= \w+\(\*", re.IGNORECASE)
_CACHE_CALL = re.compile(r"caches?\b.{0,40}\.(get|set|add|put)", re.IGNORECASE)
_CACHE_CLEARED = re.compile(r"(.*cache)\.clear", re.IGNORECASE)
_FIELD_SET = re.compile(r"(?<![\w.])self\.(\w+) = ")
_COLUMN = re.compile(r"= [\w.]+\(")
_STORED = re.compile(
    r"(?<![\w.])(?:(?:self|cls|this|[A-Z]\w*|\w)\.)?(\w+)"
    r"(?:(?:\[[^\n=]{0,200}\])?(?:, \w+)? (?:\?\?|\|\|)?= "
    r"|\.(?:set|put|add|append|update|insert|Store|Do|get_or|GetOrAdd|computeIfAbsent))"
)
_MIGRATION = re.compile(r"(^|/)(migrations?|migrate|alembic)/", re.IGNORECASE)


class BlindSpots:
    """The blind spots of one recording.

    `ran` holds the tests that ran each measured function, and `loaded` those that loaded a file on
    behalf of the others.
    """

    def __init__(
        self, sources: Mapping[str, Source], ran: Mapping[str, int], loaded: Mapping[str, int]
    ) -> None:
        self._sources, self._ran, self._loaded = sources, ran, loaded
        self._symbols = {each.id: each for source in sources.values() for each in source.symbols}
        self._suites = {each.parent for each in self._symbols.values() if each.is_case}
        self._overrides: dict[str, list[str]] = defaultdict(list)
        self._decorators: dict[str, list[str]] = defaultdict(list)
        for symbol in self._symbols.values():
            for target in symbol.targets("OVERRIDES"):
                self._overrides[target].append(symbol.id)
            for target in symbol.targets("DECORATES"):
                self._decorators[target].append(symbol.id)

    def run_once(self, around: Mapping[str, int]) -> set[str]:
        """The functions that tests may depend on without running them.

        `around` holds the tests in whose set-up a function ran. No edge need lead to that from a
        shared fixture, which may be a plugin's.
        """
        found, with_shared_set_up = set(), 0
        for symbol in self._symbols.values():
            if not symbol.is_function and (tests := self._loaded.get(symbol.file)):
                found |= self._run_by(symbol, tests, "CALLS")
            if self._runs_once(symbol):
                tests = self._ran.get(symbol.id, _ANY_TEST)
                found |= self._run_by(symbol, tests, "CALLS", "REFERENCES")
                if symbol.is_test and tests != _ANY_TEST:
                    with_shared_set_up |= tests
            if self._loaded.get(symbol.file):
                for decorator in self._decorators.get(symbol.id, ()):
                    found |= self._run_by(
                        self._symbols[decorator], self._loaded[symbol.file], "CALLS"
                    )
        for id, tests in around.items():
            if tests and (tests.bit_count() == 1 or not tests & ~with_shared_set_up):
                found.add(id)
        return found

    def sharing(self) -> dict[str, int]:
        """For what a function calls to fill a variable that it keeps, that function's tests."""
        sharing: dict[str, int] = defaultdict(int)
        clearing = self._clearing()
        for id, tests in self._ran.items():
            symbol = self._symbols[id]
            if tests and (_shares_cache(symbol, tests, clearing) or self._keeps_results(symbol)):
                for each in self._run_by(symbol, tests, "CALLS", "REFERENCES"):
                    sharing[each] |= tests
        return sharing

    def launchers(self) -> tuple[int, set[str]]:
        """Of the code that starts a process: the tests that ran it, and the test code around it."""
        starting = [each.id for each in self._symbols.values() if self._launches(each)]
        users = defaultdict(list)
        for symbol in self._symbols.values():
            for target in symbol.targets("CALLS", "REFERENCES") if symbol.is_test else ():
                users[target].append(symbol.id)

        def served(id: str) -> list[str]:
            """What no test code uses is a set-up, which serves all that lies beside it."""
            symbol = self._symbols[id]
            is_set_up = symbol.is_test and symbol.is_function and not symbol.is_case
            return users.get(id) or ([symbol.parent] if is_set_up and symbol.parent else [])

        tests = 0
        for id in starting:
            tests |= self._ran.get(id, 0)
        return tests, set(reachable((id for id in starting if id not in self._ran), served))

    def _clearing(self) -> dict[str, int]:
        """By a library's cache, the tests whose set-up or tear-down empties it."""
        helpers = {
            target
            for caller in self._symbols.values()
            for target in set(caller.targets("CALLS")).difference(caller.targets("OVERRIDES"))
        }
        clearing: dict[str, int] = defaultdict(int)
        for id, tests in self._ran.items():
            symbol = self._symbols[id]
            if symbol.is_test and not symbol.is_case and id not in helpers:
                for call in filter(None, map(_CACHE_CLEARED.fullmatch, symbol.external_calls)):
                    clearing[call[1]] |= tests
        return clearing

    def _run_by(self, start: Symbol, tests: int, *first_edges: str) -> set[str]:
        """Itself, and the functions that it leads to and that ran in one of the same tests."""

        def next_of(id: str) -> Iterator[str]:
            edges = first_edges if id == start.id else ("CALLS", "REFERENCES")
            called = self._symbols[id].targets(*edges)
            for each in reachable(called, lambda method: self._overrides.get(method, ())):
                symbol = self._symbols.get(each)
                if symbol and symbol.is_function and self._ran.get(each, _ANY_TEST) & tests:
                    yield each

        return set(reachable([start.id], next_of))

    def _runs_once(self, symbol: Symbol) -> bool:
        source = self._sources[symbol.file]
        if symbol.kind == "variable":
            value = source.text(symbol.line, symbol.line).partition("=")[2]
            return bool(_CACHING.search(value) or any(map(_CACHING.search, symbol.external_calls)))
        if not symbol.is_function:
            return False
        head = source.code(symbol.first_line, symbol.line)
        before_name = head[: head.rfind(symbol.name)]
        decorators = (self._symbols[id] for id in self._decorators.get(symbol.id, ()))
        shared = source.runtime.testing.shared_set_up
        return bool(
            _CACHING.search(before_name)
            or (shared and re.search(shared, head))
            or symbol.name == source.runtime.run_on_load
            or _MIGRATION.search(symbol.file)
            or any(_CACHING_WRAPPER.search(self._text(each)) for each in decorators)
        )

    def _keeps_results(self, function: Symbol) -> bool:
        if function.is_constructor or function.is_case:
            return False
        text = _FIELD_SET.sub(
            lambda field: field[0] if self._may_outlive_test(function, field[1]) else "",
            self._text(function),
        )
        stored = set(_STORED.findall(text))
        used = (self._symbols.get(id) for id in function.targets("REFERENCES", "DATA_FLOWS"))
        return any(
            each.name in stored and each.parent in (each.file, function.parent)
            for each in used
            if each and each.kind == "variable"
        )

    def _may_outlive_test(self, method: Symbol, field: str) -> bool:
        """Each test has its own instance of its class. A model's column is data, and no cache."""
        if method.parent in self._suites:
            return False
        owner = self._symbols.get(method.parent or "")
        declared = self._symbols.get(f"{method.parent}.{field}")
        if not (owner and owner.is_model and declared):
            return True
        line = self._sources[declared.file].text(declared.line, declared.line)
        return not (line.lstrip().startswith(field) and _COLUMN.search(line))

    def _launches(self, symbol: Symbol) -> bool:
        pattern = self._sources[symbol.file].runtime.launchers
        return bool(pattern) and any(re.fullmatch(pattern, each) for each in symbol.external_calls)

    def _text(self, symbol: Symbol) -> str:
        return self._sources[symbol.file].code(symbol.first_line, symbol.end_line)


def _shares_cache(function: Symbol, tests: int, clearing: Mapping[str, int]) -> bool:
    """Whether it uses a library's cache that one of the tests which ran it does not empty."""
    if function.is_constructor or function.is_case:
        return False
    calls = filter(_CACHE_CALL.search, function.external_calls)
    return any(tests & ~clearing.get(call.rpartition(".")[0], 0) for call in calls)
