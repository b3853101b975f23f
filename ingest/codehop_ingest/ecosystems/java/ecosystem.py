"""The `Ecosystem` of Java, and how test cases and entry points are found."""

from collections.abc import Iterator

from codehop_ingest.ecosystems.ecosystem import Ecosystem
from codehop_ingest.ecosystems.java.channels import CHANNELS
from codehop_ingest.ecosystems.java.clients import REQUESTING
from codehop_ingest.ecosystems.java.conventions import CONVENTIONS
from codehop_ingest.ecosystems.java.frameworks import DECLARED_CLIENTS, FRAMEWORKS, HTTP_CLIENTS
from codehop_ingest.ecosystems.java.guards import GUARDING
from codehop_ingest.ecosystems.java.orms import ORMS
from codehop_ingest.ecosystems.java.packaging import PACKAGING
from codehop_ingest.ecosystems.java.services import GRPC, TOPICS
from codehop_ingest.ecosystems.java.templates import TEMPLATING
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.frameworks import Wiring
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.resolve import Scope, Symbol

_TEST_NG = NameTable.of("org.testng.Test")
_TEST = NameTable.of(
    "org.testng.Test",
    *(f"org.junit.{name}" for name in ("Test", "ParameterizedTest", "RepeatedTest")),
    *(f"org.junit.{name}" for name in ("TestFactory", "TestTemplate", "Theory")),
)
_TEST_CASE = NameTable.of("junit.framework.TestCase")


def _tests(context: FrameworkContext) -> Iterator[Scope]:
    """What JUnit 3 to 5 and TestNG collect."""
    for cls in context.classes:
        is_old_style = _TEST_CASE.first(context.names.ancestry(cls))
        is_all_tests = cls.symbol and _TEST_NG.first(context.decorators(cls.symbol))
        cases = [
            scope
            for ancestor in context.resolver.mro(cls)
            if not ancestor.file.is_stub
            for name, scope in context.resolver.methods(ancestor)
            if (scope.symbol and _TEST.first(context.decorators(scope.symbol)))
            or (is_old_style and name.startswith("test") and not scope.facts.parameters)
            or (is_all_tests and ancestor is cls and _is_plain_public(context, scope))
        ]
        yield from [cls, *cases] if cases else ()


def _is_plain_public(context: FrameworkContext, method: Scope) -> bool:
    symbol = method.owner
    is_public = "public" in symbol.signature.split()
    is_hook = any(name.startswith("org.testng.") for name in context.decorators(symbol))
    return is_public and not is_hook and not method.flags & Flag.CONSTRUCTOR


def _entry_points(context: FrameworkContext) -> Iterator[Symbol]:
    for file in context.files:
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            is_main = scope.name == "main" and scope.flags & Flag.STATIC
            if is_main and len(scope.facts.parameters) < 2:
                yield scope.owner


ECOSYSTEM = Ecosystem(
    Wiring(FRAMEWORKS, _tests, _entry_points, guarding=GUARDING),
    CONVENTIONS,
    PACKAGING,
    HTTP_CLIENTS,
    channels=(*CHANNELS, *TOPICS),
    services=GRPC,
    declared_clients=DECLARED_CLIENTS,
    orms=ORMS,
    requesting=REQUESTING,
    templating=TEMPLATING,
)
