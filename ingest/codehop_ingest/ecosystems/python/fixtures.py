"""Edges from pytest's tests to the fixtures that the front end cannot tell they use."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import arguments
from codehop_ingest.resolve import File, Scope, Symbol, symbols_in


def announce_autouse(context: FrameworkContext) -> None:
    automatic = [
        (symbol.id, binding.name)
        for file in context.files
        for binding in file.facts.bindings
        if binding.space == e.INJECTED and (symbol := file.symbol_of(binding))
        if _is_autouse(symbol)
    ]
    context.builder.write("autouse", automatic)


def add_autouse(context: FrameworkContext, tests: Sequence[Scope]) -> None:
    """A test class gets the edges too, for the tests that it inherits."""
    automatic = dict(context.builder.items("autouse", list[tuple[str, str]]) if tests else ())
    names = sorted(set(automatic.values()))

    @cache
    def used_in(file: File, scope: int) -> list[Symbol]:
        # A fixture that overrides an autouse one runs in its place.
        used = []
        for name in names:
            lookups = [e.Name(name, start, space=e.INJECTED) for start in (scope, 0, e.BEYOND_FILE)]
            found = [symbols_in(context.resolver.lookup(file, each)) for each in lookups]
            if any(symbol.id in automatic for symbols in found for symbol in symbols):
                used += found[0]
        return used

    for test in tests if names else ():
        file, is_class = test.file, test.kind is ScopeKind.CLASS
        for fixture in used_in(file, file.scopes.index(test) if is_class else test.facts.parent):
            if test.symbol and test.symbol.definition:
                context.add_reference(test.symbol.id, fixture, test.symbol.definition.line)


def add_requested(context: FrameworkContext, tests: Iterable[Scope]) -> None:
    """The front end binds a test's parameters only if it has the default name and place."""
    for test in tests:
        is_bound = test.file.facts.is_test and test.name.startswith("test")
        if is_bound or not (test.symbol and test.symbol.definition):
            continue
        for parameter in test.facts.parameters:
            wanted = test.file.facts.bindings[parameter.binding].name
            name = e.Name(wanted, test.facts.parent, space=e.INJECTED)
            for fixture in symbols_in(context.resolver.lookup(test.file, name)):
                context.add_reference(test.symbol.id, fixture, test.symbol.definition.line)


def _is_autouse(fixture: Symbol) -> bool:
    given = (arguments(fixture.file, each.callee, ("autouse",)) for each in fixture.decorators)
    return any(value != e.Literal("bool", "False") for each in given for _, value in each)
