"""The `Ecosystem` of C#, and how test cases and entry points are found."""

import re
from collections.abc import Iterator

from codehop_ingest.ecosystems.csharp.channels import CHANNELS
from codehop_ingest.ecosystems.csharp.clients import REQUESTING
from codehop_ingest.ecosystems.csharp.conventions import CONVENTIONS
from codehop_ingest.ecosystems.csharp.frameworks import DECLARED_CLIENTS, FRAMEWORKS, HTTP_CLIENTS
from codehop_ingest.ecosystems.csharp.guards import GUARDING
from codehop_ingest.ecosystems.csharp.orms import ORMS
from codehop_ingest.ecosystems.csharp.packaging import PACKAGING
from codehop_ingest.ecosystems.csharp.services import GRPC, TOPICS
from codehop_ingest.ecosystems.ecosystem import Ecosystem
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.frameworks import Wiring
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.languages.csharp.declarations import TEST_CASE
from codehop_ingest.languages.csharp.spaces import TOP_LEVEL
from codehop_ingest.resolve import Scope, Symbol

_SERVES_BY_NAME = re.compile(r"(.*\.)?(Controller|ControllerBase|ApiController|Hub|PageModel)")
_PAGE_HANDLER = re.compile(r"On(Get|Post|Put|Patch|Delete|Head)\w*")


def _is_marked(decorators: list[str]) -> bool:
    return any(TEST_CASE.fullmatch(name.rpartition(".")[2]) for name in decorators)


def _announce(context: FrameworkContext) -> None:
    if any(map(_is_marked, context.decorated.values())):
        context.builder.post("marks", [context.program.name])


def _tests(context: FrameworkContext) -> Iterator[Scope]:
    """What xUnit, NUnit and MSTest collect. An abstract class's tests run in its subclasses."""
    for cls in context.classes if context.builder.has("marks", context.program.name) else ():
        cases = [
            scope
            for ancestor in context.resolver.mro(cls)
            for _, scope in context.resolver.methods(ancestor)
            if scope.symbol and _is_marked(context.decorators(scope.symbol))
        ]
        yield from cases
        if cases and "abstract" not in cls.owner.signature.split():
            yield cls


def _entry_points(context: FrameworkContext) -> Iterator[Symbol]:
    for file in context.files:
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            if scope.name == "Main" and scope.flags & Flag.STATIC:
                yield scope.owner
        if TOP_LEVEL in file.scopes[0].names:
            yield file.symbol
    for cls in context.classes:
        bases = [
            found[2]
            for name in context.names.ancestry(cls)[1:]
            if (found := _SERVES_BY_NAME.fullmatch(name))
        ]
        for name, scope in context.resolver.methods(cls) if bases else ():
            is_action = "PageModel" not in bases or _PAGE_HANDLER.fullmatch(name)
            if is_action and _is_plain_public(context, scope):
                yield scope.owner


def _is_plain_public(context: FrameworkContext, method: Scope) -> bool:
    """Whether a method may be served under its name, and has no route of its own."""
    special = Flag.CONSTRUCTOR | Flag.STATIC | Flag.GETTER | Flag.SETTER
    if method.flags & special or "public" not in method.owner.signature.split():
        return False
    roles = context.builder.roles(method.owner.id)
    return "endpoint" not in roles and "NonAction" not in context.decorators(method.owner)


ECOSYSTEM = Ecosystem(
    Wiring(FRAMEWORKS, _tests, _entry_points, _announce, guarding=GUARDING),
    CONVENTIONS,
    PACKAGING,
    HTTP_CLIENTS,
    channels=(*CHANNELS, *TOPICS),
    services=GRPC,
    declared_clients=DECLARED_CLIENTS,
    orms=ORMS,
    requesting=REQUESTING,
)
