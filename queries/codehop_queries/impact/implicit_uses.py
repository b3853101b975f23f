"""Guesses who runs code that has no visible call: the language, a library or a computed name.

The evidence of dynamic use in `implicit` is gathered to keep code from being called dead, and so is
generous. Here, what rests on a name alone counts only for a function that has no visible call.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from codehop_queries.impact.outline import Outline
from codehop_queries.impact.states import Facet, State, Transition, guess
from codehop_queries.impact.tables import in_any_language
from codehop_queries.impact.uses import Use
from codehop_queries.model.implicit import Implicit
from codehop_queries.model.runtime import Item

NAMED_UNREAD = frozenset({Implicit.TEXT_FILE, Implicit.UNREAD_FILE})
_FOUND_BY_NAME = frozenset({Implicit.REFLECTION, Implicit.STRING, Implicit.TEXT_FILE})
_MAY_BE_CALLED = _FOUND_BY_NAME | {
    Implicit.CALLBACK,
    Implicit.ENTRY_POINT,
    Implicit.REGISTERED,
    Implicit.SAME_NAME,
    Implicit.SPECIAL,
}
_HANDED_OVER = frozenset({Implicit.CALLBACK, Implicit.REGISTERED})
_OPERATOR = re.compile(r"operator\b")
_SPECIAL = re.compile(r"__\w+__$|operator\b")
_FOR_MAKERS = re.compile(r"__(init|new|post_init)__$|~|(visit|depart|leave|do|on)_")
_HAS_BASES = re.compile(r"\(|\b(extends|implements)\b")
_AROUND_REQUESTS = frozenset({"middleware", "error_handler"})


class ImplicitUses:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._survey = outline, outline.survey
        self._protocol = in_any_language(outline.runtimes, lambda each: each.protocol_methods)

    def callers(
        self, function: Item, users: Sequence[Item], is_named: bool
    ) -> Iterator[Transition]:
        """`users` are the resolved ones, and `is_named` says that there are unresolved ones."""
        is_entry = Implicit.ENTRY_POINT in function.implicit or "entry_point" in function.roles
        if is_entry and not function.is_test:
            yield from self.launchers(function)
            yield from self.containers(function)
        if function.owner:
            yield from self._holders(function, function.owner, users)
        elif function.name == function.runtime.run_on_launch:
            yield from (guess(State(each)) for each in self._survey.launchers if each.is_test)
        elif function.signature and (
            _OPERATOR.match(function.name) or function.runtime.is_conversion(function)
        ):
            # No edge leads to an operator outside a class, nor to a conversion into an external
            # type. Whoever has an operand may run it.
            named = set(re.findall(r"\w+", function.signature))
            yield from (guess(State(each)) for each in self._survey.types if each.name in named)
        elif function.name == function.runtime.run_on_load or (
            not users and self._is_registered(function)
        ):
            yield guess(State(self._outline.files[function.file], Facet.LOADING))
        elif not users and not is_named:
            yield from self.finders(function)
        if not function.owner:
            yield from self.on_loaded(function)
        if not users:
            yield from self._migrators(function)

    def launchers(self, program: Item) -> Iterator[Transition]:
        """The test code that starts a process, which may be a program's of its language."""
        return _in_language_of(program, (e for e in self._survey.launchers if e.is_test))

    def containers(self, item: Item) -> Iterator[Transition]:
        """The test code that starts a container, or sends a request and so needs one."""
        if item.runtime.containers and not item.is_test:
            yield from _in_language_of(item, (*self._survey.containers, *self._survey.senders))

    def hosts(self, file: Item) -> list[Transition]:
        """Those who may load a file that nothing imports, and use all that it exports: a loader
        of folders, and a browser. With no driver imported, that shows as a request to any route."""
        if file.is_test or not (file.runtime.folder_loaders or file.runtime.runs_in_browsers):
            return []
        survey = self._survey
        hosts = list(_in_language_of(file, (e for e in survey.folder_loaders if e is not file)))
        if file.runtime.runs_in_browsers:
            hosts += _in_language_of(file, survey.to_any_route)
            hosts += (guess(State(each, Facet.LOADING)) for each in survey.browsers)
        return hosts

    def to_hosts(self, export: Item, users: Iterable[Item]) -> Iterator[Transition]:
        """From a top-level symbol that no other source uses, to its file's `INSTANCES`."""
        file = export.parent
        if file and file.kind == "file" and all(e.is_test for e in users) and self.hosts(file):
            yield guess(State(file, Facet.INSTANCES))

    def on_loaded(self, item: Item) -> Iterator[Transition]:
        """Those who call its name on a module that they load by a computed name."""
        if item.runtime.loads_modules_by_name:
            yield from _in_language_of(item, self._survey.on_loaded.get(item.name, ()))

    def finders(self, item: Item) -> Iterator[Transition]:
        """What nothing names can still be found by one that loads its module or class by name."""
        if item.is_type:
            yield from self._migrators(item)
        may_be_found = _FOUND_BY_NAME.intersection(item.implicit)
        if item.key and may_be_found and item.file not in self._survey.fixture_files:
            yield from _in_language_of(item, self._survey.loaders)

    def loaders(self, file: Item, importers: Sequence[Item]) -> Iterator[Transition]:
        """A test may load any module by a computed name.

        Non-test code is taken to load only a module that it never imports and that is no script.
        """
        runtime = file.runtime
        yield from self._migrators(file)
        if all(each.is_test for each in importers):
            yield from self.hosts(file)
            yield from self.containers(file)
        if runtime.loads_modules_by_name and not file.id.endswith(runtime.testing.config_files):
            is_script = file.main_line or file.name in runtime.script_files
            is_explained = is_script or any(file.is_test or not e.is_test for e in importers)
            loaders = (each for each in self._survey.loaders if each.is_test or not is_explained)
            yield from _in_language_of(file, loaders)
            if file.main_line or not importers or "entry_point" in file.roles:
                yield from self.launchers(file)

    def templates(self, item: Item) -> Iterator[Transition]:
        """A use of a specialization, or of its member, is stored as one of the general one."""
        special = item.owner or item
        if f"{special.name}<" in special.id:
            for general in self._survey.specializable[special.name]:
                if general.language == item.language and f"{general.name}<" not in general.id:
                    same_name = [each for each in general.children if each.name == item.name]
                    meant = (same_name if item.owner else []) or [general]
                    yield from (guess(State(each)) for each in meant)

    def in_preprocessor(self, item: Item, is_used: bool) -> Iterator[Use]:
        """The uses by macros that paste names together, and by included files that are not read."""
        survey = self._survey
        for shape in survey.pasted_names:
            # A macro such as `a ## b` can build any name, so it counts only for what has no user.
            if shape.fullmatch(item.name) and (not is_used or not shape.fullmatch("_")):
                yield from (Use(e.item, "CALLS_UNRESOLVED", e.lines) for e in survey.pastes[shape])
        is_named = NAMED_UNREAD.intersection(item.implicit)
        for in_sight, site in survey.includes if is_named or item.kind == "variable" else ():
            # The graph does not say which variables such a file names, so any in sight may be.
            if is_named or item.file in in_sight:
                yield Use(site.item, "IMPLICIT", site.lines)

    def requesters(self, route: Item) -> Iterator[State]:
        """The test code that may send a request to a route, though no edge says so."""
        file = self._outline.files[route.file]
        if not route.is_test:
            yield from map(State, self._survey.to_any_route)
        if self.shows_requests(route) and not route.is_test:
            return
        makers = (each for each in file.within() if each.is_function)
        if not any(each.line < route.line <= each.end_line for each in makers):
            yield State(file, Facet.LOADING)
        for client in () if route.is_test else self._survey.clients:
            if client.is_test and client.language == route.language:
                yield State(client)

    def around_requests(self, item: Item) -> Iterator[Transition]:
        """Middleware or an error handler that no route refers to may run for any request."""
        if not _AROUND_REQUESTS.isdisjoint(item.roles):
            yield from (guess(State(each), "REQUESTS") for each in self._survey.senders)

    def shows_requests(self, item: Item) -> bool:
        """Whether tests in its language are seen to send requests. If none is, they may use a
        client that is not known, or the graph may be an earlier release's."""
        return item.language in self._survey.requesting

    def _migrators(self, item: Item) -> Iterator[Transition]:
        """Those for whom a migration runs: who has a tool apply it, or else every test."""
        if not item.is_migration:
            return
        yield from _in_language_of(item, self._survey.migrators)
        if all(each.is_test for each in self._survey.migrators):
            files = (each for each in self._survey.test_files if each.runtime is item.runtime)
            yield from (guess(State(each, Facet.LOADING)) for each in files)

    def _holders(self, method: Item, cls: Item, users: Sequence[Item]) -> Iterator[Transition]:
        """Those who have an object on which the language or external code may run a method."""
        instances, evidence = State(cls, Facet.INSTANCES), method.implicit
        # An override that calls up to it says nothing of who calls the two.
        is_called = any(user.name != method.name for user in users)
        is_open = Implicit.OUTSIDE_OVERRIDE in evidence
        is_for_external = is_open and (not is_called or self._is_called_externally(method, cls))
        may_be_found = method.key and (method.is_test or _MAY_BE_CALLED.intersection(evidence))
        is_for_makers = method.is_constructor or _FOR_MAKERS.match(method.name)
        # A declaration or a conversion constructs nothing, so whoever names the type may have one.
        runtime = method.runtime
        is_converted = is_special(method) and runtime.is_conversion(method)
        if is_converted or (is_for_external and runtime.has_zero_values):
            yield guess(State(cls))
        elif is_special(method):
            yield guess(State(cls), needs=instances)
        elif (
            is_for_external
            or is_for_makers
            or (may_be_found and not is_called)
            or (is_open and method.name in self._survey.names)
        ):
            yield guess(instances)

    def _is_called_externally(self, method: Item, cls: Item) -> bool:
        """Whether external code has cause to call a method, beyond being handed its object.

        Where objects need declare no interface, that alone is evidence for each public method.
        """
        if not method.runtime.is_structurally_typed or re.fullmatch(self._protocol, method.name):
            return True
        outline = self._outline
        return any(
            Implicit.REGISTERED in each.implicit
            or (len(outline.with_supertypes(each)) == 1 and _HAS_BASES.search(each.signature or ""))
            for each in outline.related_types(cls)
        )

    def _is_registered(self, function: Item) -> bool:
        """A fixture's decorator registers it too, but only a test that asks for it runs it."""
        is_marked = not _HANDED_OVER.isdisjoint(function.implicit)
        is_decorated_helper = function.is_test and 0 < function.first_line < function.line
        is_registered = is_marked or is_decorated_helper
        return is_registered and function.file not in self._survey.fixture_files


def is_special(method: Item) -> bool:
    """Whether the language runs it for whoever has an object, as it does `__eq__`."""
    if not method.owner or method.is_constructor or _FOR_MAKERS.match(method.name):
        return False
    is_marked = Implicit.SPECIAL in method.implicit and method.owner.kind != "interface"
    return is_marked or bool(_SPECIAL.match(method.name))


def _in_language_of(item: Item, others: Iterable[Item]) -> Iterator[Transition]:
    return (guess(State(each)) for each in others if each.runtime is item.runtime)
