"""The `Ecosystem` of C and C++, and how test cases and entry points are found."""

import re
from collections.abc import Iterator

from codehop_ingest.ecosystems.c.channels import CHANNELS
from codehop_ingest.ecosystems.c.conventions import CONVENTIONS
from codehop_ingest.ecosystems.ecosystem import Ecosystem
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks import Wiring
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.resolve import File, Scope, Symbol

_MAIN = re.compile(r"(w|_t)?main|(w|_t)?WinMain|DllMain|LLVMFuzzerTestOneInput")
_NAMED_AS_TEST = re.compile(r"[tT]est(?![a-z])\w+|\w+_test")


def _tests(context: FrameworkContext) -> Iterator[Scope]:
    """What a test macro defines. A test file with none is a program, or is run by names."""
    for file in context.files:
        functions = list(_functions(file))
        declared = [it for it in functions if it.owner.definition and it.owner.definition.is_test]
        yield from declared
        for scope in functions if file.facts.is_test and not declared else ():
            is_named_so = _NAMED_AS_TEST.fullmatch(scope.name) and not scope.facts.parameters
            if scope.name == "main" or (is_named_so and scope.facts.result):
                yield scope


def _entry_points(context: FrameworkContext) -> Iterator[Symbol]:
    for file in context.files:
        yield from (scope.owner for scope in _functions(file) if _MAIN.fullmatch(scope.owner.path))


def _functions(file: File) -> Iterator[Scope]:
    for scope in file.scopes_of(ScopeKind.FUNCTION):
        definition = scope.symbol and scope.symbol.definition
        if definition and definition.label == "Function" and definition.signature[:1] != "#":
            yield scope


ECOSYSTEM = Ecosystem(
    Wiring((), _tests, _entry_points), CONVENTIONS, channels=CHANNELS, has_function_pointers=True
)
