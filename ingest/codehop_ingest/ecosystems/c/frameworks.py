"""The tests and entry points of C and C++."""

import re
from collections.abc import Iterator

from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.ecosystem import Ecosystem
from codehop_ingest.frameworks.project import Project
from codehop_ingest.resolve.program import Body, Symbol, Unit

_MAIN = re.compile(r"(w|_t)?main|(w|_t)?WinMain|DllMain|LLVMFuzzerTestOneInput")
_NAMED_AS_TEST = re.compile(r"[tT]est(?![a-z])\w+|\w+_test")


def _tests(project: Project) -> Iterator[Body]:
    """What a test macro defines. A test file with none is a program, or is run by names."""
    for unit in project.units:
        functions = list(_functions(unit))
        declared = [each for each in functions if _is_declared_as_test(each.owner)]
        yield from declared
        for body in functions if unit.facts.is_test and not declared else ():
            is_named_so = _NAMED_AS_TEST.fullmatch(body.name) and not body.scope.parameters
            if body.name == "main" or (is_named_so and body.scope.result):
                yield body


def _is_declared_as_test(symbol: Symbol) -> bool:
    return symbol.definition is not None and symbol.definition.is_test


def _entry_points(project: Project) -> Iterator[Symbol]:
    for unit in project.units:
        yield from (body.owner for body in _functions(unit) if _MAIN.fullmatch(body.owner.path))


def _functions(unit: Unit) -> Iterator[Body]:
    for body in unit.bodies_of(ScopeKind.FUNCTION):
        definition = body.symbol and body.symbol.definition
        if definition and definition.label == "Function" and definition.signature[:1] != "#":
            yield body


C = Ecosystem((), _tests, _entry_points)
