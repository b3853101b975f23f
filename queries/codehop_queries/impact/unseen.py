"""Who may run a function with no call that can be seen: the language, a library, a computed name.

The marks in `implicit` are made to keep code from being called dead, and so are generous. Here
those that rest on a name alone count only where no visible call explains why a function is there.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from codehop_queries.db.view import View
from codehop_queries.impact.outline import Item, Outline
from codehop_queries.impact.states import Aspect, Link, State, guess
from codehop_queries.model.implicit import Implicit

_MODULE_LOADER = (
    r"(builtins\.)?__import__|importlib\.(import_module|util\.spec_from_file_location)"
    r"|pkgutil\.resolve_name|runpy\.run_(module|path)"
    r"|.*\.import_(string|object)|require|Class\.forName|.*\.loadClass|.*\bServiceLoader\.load"
)
_ON_LOADED_MODULE = rf"({_MODULE_LOADER})\(\)\.\w+"
_TEST_CLIENT = (
    r".*(test_client|Test(Client|RestTemplate)|APIClient|AsyncClient|\.(async_)?client\b|MockMvc"
    r"|django\.test\.(client\.)?Client|httptest\.|supertest|restassured).*"
)
_LAUNCHER = r"std\.process\.Command\.new|.*\bcargo_bin\w*|(trycmd|executable_path)\..*"
_SCRIPTS = ("javascript", "typescript")
_LOAD_MODULES = ("python", *_SCRIPTS)
_BY_SHAPE = ("go", "python", *_SCRIPTS)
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
_SPECIAL = re.compile(r"__\w+__$|operator\b")
_FOR_MAKERS = re.compile(r"__(init|new|post_init)__$|~|(visit|depart|leave|do|on)_")
_OF_A_PROTOCOL = re.compile(
    r"(Go)?String|Format|Error|Unwrap|Is|As|(Unm|M)arshal\w+|Gob\w+|Scan|(Log)?Value|Len|Less|Swap"
    r"|ServeHTTP|RoundTrip|[Rr]ead(line|lines|into|At|From)?|[Ww]rite(lines|At|To|Header)?|[Cc]lose"
    r"|[Ff]lush|[Ss]eek|tell|fileno|keys|items|values"
)
_HAS_BASES = re.compile(r"\(|\b(extends|implements)\b")
_RECEIVER = re.compile(r"\bself\b")


class _Outside(NamedTuple):
    names: set[str]
    """The last names of the public things that the project calls outside itself."""
    loaders: list[Item]
    clients: list[Item]
    launchers: list[Item]
    """The Rust functions that start a program, which may be the project's."""
    on_loaded: dict[str, list[Item]]
    """By a name, those who call it on a module that they load by a computed name."""
    fixture_files: set[str]


class Unseen:
    def __init__(self, view: View, outline: Outline) -> None:
        self._view, self._outline = view, outline

    def callers(self, function: Item, users: Sequence[Item], is_named: bool) -> Iterator[Link]:
        """`users` are the resolved ones, and `is_named` says that there are unresolved ones."""
        if function.owner:
            yield from self._holders(function, function.owner, users)
        elif (function.language, function.name) == ("rust", "main"):
            yield from (guess(State(each)) for each in self._outside.launchers if each.is_test)
        elif function.signature and (_OPERATOR.match(function.name) or function.language == "rust"):
            # No edge leads to an operator outside a class, nor to a conversion into an outside
            # type. Whoever has an operand may run it.
            named = set(re.findall(r"\w+", function.signature))
            types = (each for each in self._outline.by_id.values() if each.is_type)
            yield from (guess(State(each)) for each in types if each.name in named)
        elif (function.language, function.name) == ("go", "init") or (
            not users and self._is_registered(function)
        ):
            yield guess(State(self._outline.files[function.file], Aspect.LOADING))
        elif not users and not is_named:
            yield from self.finders(function)
        if not function.owner:
            yield from self.on_loaded(function)

    def on_loaded(self, item: Item) -> Iterator[Link]:
        """Those who call its name on a module that they load by a computed name."""
        if item.language in _LOAD_MODULES:
            yield from _in_language_of(item, self._outside.on_loaded.get(item.name, ()))

    def finders(self, item: Item) -> Iterator[Link]:
        """What nothing names can still be found by one that loads its module or class by name."""
        may_be_found = _FOUND_BY_NAME.intersection(item.implicit)
        if item.key and may_be_found and item.file not in self._outside.fixture_files:
            yield from _in_language_of(item, self._outside.loaders)

    def loaders(self, file: Item, importers: Sequence[Item]) -> Iterator[Link]:
        """A test may load any module by a computed name, and the product one that it never imports.

        A script is left to the tests.
        """
        if file.language in _LOAD_MODULES and not file.id.endswith("conftest.py"):
            is_explained = file.main_line or any(file.is_test or not e.is_test for e in importers)
            loaders = (each for each in self._outside.loaders if each.is_test or not is_explained)
            yield from _in_language_of(file, loaders)

    def templates(self, item: Item) -> Iterator[Link]:
        """A use of a C++ specialization, or of its member, is stored as one of the general one."""
        special = item.owner or item
        if f"{special.name}<" in special.id:
            for general in self._by_name[special.name]:
                if f"{general.name}<" not in general.id:
                    namesakes = [each for each in general.children if each.name == item.name]
                    meant = (namesakes if item.owner else []) or [general]
                    yield from (guess(State(each)) for each in meant)

    def requesters(self, route: Item) -> Iterator[State]:
        """The test code that may send a request to a route: any that holds a test client."""
        file = self._outline.files[route.file]
        makers = (each for each in file.within() if each.is_function)
        if not any(each.line < route.line <= each.end_line for each in makers):
            yield State(file, Aspect.LOADING)
        for client in () if route.is_test else self._outside.clients:
            if client.is_test and client.language == route.language:
                yield State(client)

    def _holders(self, method: Item, cls: Item, users: Sequence[Item]) -> Iterator[Link]:
        """Those who have an object on which the language or outside code may run a method."""
        instances, marks = State(cls, Aspect.INSTANCES), method.implicit
        # An override that calls up to it says nothing of who calls the two.
        is_called = any(user.name != method.name for user in users)
        is_open = Implicit.OUTSIDE_OVERRIDE in marks
        is_for_outside = is_open and (not is_called or self._is_known_outside(method, cls))
        may_be_found = method.key and (method.is_test or _MAY_BE_CALLED.intersection(marks))
        is_for_makers = method.is_constructor or _FOR_MAKERS.match(method.name)
        is_special = not is_for_makers and (
            _SPECIAL.match(method.name) or (Implicit.SPECIAL in marks and cls.kind != "interface")
        )
        # Go makes values from constants and declarations, and Rust from `into()` and the like,
        # where nothing is constructed. So whoever names the type may have one.
        converts = method.language == "rust" and not _RECEIVER.search(method.signature or "")
        if (is_for_outside and method.language == "go") or (is_special and converts):
            yield guess(State(cls))
        elif is_special:
            yield guess(State(cls), needs=instances)
        elif (
            is_for_outside
            or is_for_makers
            or (may_be_found and not is_called)
            or (is_open and method.name in self._outside.names)
        ):
            yield guess(instances)

    def _is_known_outside(self, method: Item, cls: Item) -> bool:
        """Whether outside code has cause to call a method, beyond being handed its object.

        Where objects need declare no interface, that alone marks all their public methods.
        """
        if method.language not in _BY_SHAPE or _OF_A_PROTOCOL.fullmatch(method.name):
            return True
        outline = self._outline
        kin = {each for heir in outline.family(cls) for each in outline.ancestry(heir)}
        return any(
            Implicit.REGISTERED in each.implicit
            or (len(outline.ancestry(each)) == 1 and _HAS_BASES.search(each.signature or ""))
            for each in kin
        )

    def _is_registered(self, function: Item) -> bool:
        """A fixture's decorator registers it too, but only a test that asks for it runs it."""
        is_marked = Implicit.REGISTERED in function.implicit
        is_decorated_stand_in = function.is_test and 0 < function.first_line < function.line
        is_registered = is_marked or is_decorated_stand_in
        return is_registered and function.file not in self._outside.fixture_files

    @cached_property
    def _by_name(self) -> dict[str, list[Item]]:
        """The C++ symbols."""
        found = defaultdict(list)
        for item in self._outline.by_id.values():
            if item.language == "cpp":
                found[item.name].append(item)
        return found

    @cached_property
    def _outside(self) -> _Outside:
        patterns = [_MODULE_LOADER, _TEST_CLIENT, _LAUNCHER, _ON_LOADED_MODULE]
        found = self._view.run("impact/outside", patterns=patterns, packages=_FIXTURE_PACKAGES)[0]
        by_key, on_loaded = self._outline.by_key, defaultdict[str, list[Item]](list)
        loaders, clients, launchers = (
            list({by_key[key] for _, keys in found["calls"] for key in keys[n]}) for n in range(3)
        )
        for called, keys in found["calls"]:
            on_loaded[called.rpartition(".")[2]] += [by_key[key] for key in keys[3]]
        names = {called.rpartition(".")[2] for called, _ in found["calls"] if called[:1] != "_"}
        return _Outside(names, loaders, clients, launchers, on_loaded, set(found["importers"]))


def _in_language_of(item: Item, others: Iterable[Item]) -> Iterator[Link]:
    family = _SCRIPTS if item.language in _SCRIPTS else (item.language,)
    return (guess(State(each)) for each in others if each.language in family)
