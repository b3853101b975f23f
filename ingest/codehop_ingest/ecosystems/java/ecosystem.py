"""The `Ecosystem` of Java, and how test cases and entry points are found."""

from collections.abc import Iterator

from codehop_ingest.ecosystems.ecosystem import Ecosystem
from codehop_ingest.ecosystems.java.conventions import CONVENTIONS
from codehop_ingest.ecosystems.java.frameworks import FRAMEWORKS, HTTP_CLIENTS
from codehop_ingest.ecosystems.java.packaging import PACKAGING
from codehop_ingest.facts import ScopeKind, Trait
from codehop_ingest.frameworks import Wiring
from codehop_ingest.frameworks.naming import Table
from codehop_ingest.frameworks.project import Project
from codehop_ingest.resolve import Scope, Symbol

_TEST_NG = Table.of("org.testng.Test")
_TEST = Table.of(
    "org.testng.Test",
    *(f"org.junit.{name}" for name in ("Test", "ParameterizedTest", "RepeatedTest")),
    *(f"org.junit.{name}" for name in ("TestFactory", "TestTemplate", "Theory")),
)
_TEST_CASE = Table.of("junit.framework.TestCase")


def _tests(project: Project) -> Iterator[Scope]:
    """What JUnit 3 to 5 and TestNG collect."""
    annotated = {symbol for symbol, names in project.decorated.items() if _TEST.first(names)}
    for cls in project.classes:
        is_old_style = _TEST_CASE.first(project.naming.ancestry(cls))
        is_all_tests = cls.symbol and _TEST_NG.first(project.decorated.get(cls.symbol, ()))
        cases = [
            scope
            for ancestor in project.resolver.mro(cls)
            if not ancestor.file.is_stub
            for name, scope in project.resolver.methods(ancestor)
            if scope.symbol in annotated
            or (is_old_style and name.startswith("test") and not scope.facts.parameters)
            or (is_all_tests and ancestor is cls and _is_plain_public(project, scope))
        ]
        yield from [cls, *cases] if cases else ()


def _is_plain_public(project: Project, method: Scope) -> bool:
    symbol = method.owner
    is_public = symbol.definition and "public" in symbol.definition.signature.split()
    is_hook = any(name.startswith("org.testng.") for name in project.decorated.get(symbol, ()))
    return bool(is_public) and not is_hook and not method.traits & Trait.CONSTRUCTOR


def _entry_points(project: Project) -> Iterator[Symbol]:
    for file in project.files:
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            if (
                scope.name == "main"
                and scope.traits & Trait.STATIC
                and len(scope.facts.parameters) < 2
            ):
                yield scope.owner


ECOSYSTEM = Ecosystem(
    Wiring(FRAMEWORKS, _tests, _entry_points), CONVENTIONS, PACKAGING, HTTP_CLIENTS
)
