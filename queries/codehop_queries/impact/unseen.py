"""Who may run a function with no call that can be seen: the language, a library, a computed name.

The marks in `implicit` are made to keep code from being called dead, and so are generous. Here
they count only where the visible calls do not explain why a function is there.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from codehop_queries.guard import View
from codehop_queries.impact.outline import Item, Outline
from codehop_queries.impact.states import Aspect, State
from codehop_queries.implicit import Implicit

_MODULE_LOADER = (
    r"(builtins\.)?__import__|importlib\.(import_module|util\.spec_from_file_location)"
    r"|pkgutil\.resolve_name|runpy\.run_(module|path)"
)
_TEST_CLIENT = (
    r".*(test_client|Test(Client|RestTemplate)|APIClient|AsyncClient|\.(async_)?client\b|MockMvc"
    r"|django\.test\.(client\.)?Client|httptest\.|supertest|restassured).*"
)
_LAUNCHER = r"std\.process\.Command\.new|.*\bcargo_bin\w*|(trycmd|executable_path)\..*"
_FIXTURE_PACKAGES = ["package:pytest"]
_FOUND_BY_NAME = frozenset({Implicit.REFLECTION, Implicit.STRING, Implicit.TEXT_FILE})
_MAY_BE_CALLED = _FOUND_BY_NAME | {
    Implicit.CALLBACK,
    Implicit.ENTRY_POINT,
    Implicit.REGISTERED,
    Implicit.SAME_NAME,
    Implicit.SPECIAL,
}
_OPERATOR = re.compile(r"operator\b")
_SPECIAL_OR_VISITOR = re.compile(r"__\w+__$|~|operator\b|(visit|depart|leave|do|on)_")


class _Outside(NamedTuple):
    names: set[str]
    """The last names of the public things that the project calls outside itself."""
    loaders: list[Item]
    clients: list[Item]
    launchers: list[Item]
    """The Rust functions that start a program, which may be the project's."""
    fixture_files: set[str]


class Unseen:
    def __init__(self, view: View, outline: Outline) -> None:
        self._view, self._outline = view, outline

    def callers(self, function: Item, users: Sequence[Item], is_named: bool) -> Iterator[State]:
        """`users` are the resolved ones, and `is_named` says that there are unresolved ones."""
        if function.owner:
            if self._runs_on_instances(function, users):
                yield State(function.owner, Aspect.INSTANCES)
        elif (function.language, function.name) == ("rust", "main"):
            yield from (State(each) for each in self._outside.launchers if each.is_test)
        elif function.signature and (_OPERATOR.match(function.name) or function.language == "rust"):
            # No edge leads to an operator outside a class, nor to a conversion into an outside
            # type. Whoever has an operand may run it.
            named = set(re.findall(r"\w+", function.signature))
            types = (each for each in self._outline.by_id.values() if each.is_type)
            yield from (State(each) for each in types if each.name in named)
        elif (function.language, function.name) == ("go", "init") or (
            not users and self._is_registered(function)
        ):
            yield State(self._outline.files[function.file], Aspect.LOADING)
        elif not users and not is_named:
            yield from self.finders(function)

    def finders(self, item: Item) -> Iterator[State]:
        """What nothing names can still be found by one that loads its module by name."""
        may_be_found = item.language == "python" and _FOUND_BY_NAME.intersection(item.implicit)
        if item.key and may_be_found and item.file not in self._outside.fixture_files:
            yield from map(State, self._outside.loaders)

    def requesters(self, route: Item) -> Iterator[State]:
        """The test code that may send a request to a route: any that holds a test client."""
        file = self._outline.files[route.file]
        makers = (each for each in file.within() if each.is_function)
        if not any(each.line < route.line <= each.end_line for each in makers):
            yield State(file, Aspect.LOADING)
        for client in () if route.is_test else self._outside.clients:
            if client.is_test and client.language == route.language:
                yield State(client)

    def _runs_on_instances(self, method: Item, users: Sequence[Item]) -> bool:
        if method.is_constructor or _SPECIAL_OR_VISITOR.match(method.name):
            return True
        # `{}`, `?`, `into()` and the end of a block run the methods of outside traits.
        if method.language == "rust" and Implicit.SPECIAL in method.implicit:
            return bool(method.owner and method.owner.kind != "interface")
        # An override that calls up to it says nothing of who calls the two.
        callers = [user for user in users if user.name != method.name]
        if Implicit.OUTSIDE_OVERRIDE not in method.implicit:
            may_be_found = method.is_test or _MAY_BE_CALLED.intersection(method.implicit)
            return bool(may_be_found and method.key and not callers)
        return not callers or method.name in self._outside.names

    def _is_registered(self, function: Item) -> bool:
        """A fixture's decorator registers it too, but only a test that asks for it runs it."""
        is_marked = Implicit.REGISTERED in function.implicit
        is_decorated_stand_in = function.is_test and 0 < function.first_line < function.line
        is_registered = is_marked or is_decorated_stand_in
        return is_registered and function.file not in self._outside.fixture_files

    @cached_property
    def _outside(self) -> _Outside:
        patterns = [_MODULE_LOADER, _TEST_CLIENT, _LAUNCHER]
        found = self._view.run("impact/outside", patterns=patterns, packages=_FIXTURE_PACKAGES)[0]
        loaders, clients, launchers = (
            list({self._outline.by_key[key] for _, keys in found["calls"] for key in keys[n]})
            for n in range(len(patterns))
        )
        names = {called.rpartition(".")[2] for called, _ in found["calls"] if called[:1] != "_"}
        return _Outside(names, loaders, clients, launchers, set(found["importers"]))
