"""C#'s frameworks, test runners and entry points."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypeVar

from codehop_ingest.facts import ScopeKind, Trait
from codehop_ingest.frameworks.declarations import (
    ANY,
    RECEIVER,
    ROUTER,
    VERBS,
    Framework,
    Step,
)
from codehop_ingest.frameworks.ecosystem import Ecosystem
from codehop_ingest.frameworks.project import Project
from codehop_ingest.languages.csharp.declarations import TEST_CASE
from codehop_ingest.languages.csharp.spaces import TOP_LEVEL
from codehop_ingest.resolve import Scope, Symbol

Entry = TypeVar("Entry")


def _in(namespace: str, entries: dict[str, Entry]) -> dict[str, Entry]:
    """An outside name is known without its namespace, unless the source spells that out."""
    return entries | {f"{namespace}.{name}": entry for name, entry in entries.items()}


_ASP = "Microsoft.AspNetCore"
_TEMPLATE = (0, "template")
_FILTERS = ("Action", "Authorization", "Resource", "Result")
CONTROLLERS = Framework(
    "aspnet",
    (),
    functions=_in(
        _ASP,
        {
            "Route": Step(_TEMPLATE, ANY),
            "RoutePrefix": Step(_TEMPLATE),
            **{f"Http{verb.title()}": Step(_TEMPLATE, verb) for verb in VERBS[:7]},
        },
    ),
    controller_suffix="Controller",
    bases=_in(
        _ASP,
        {
            **{f"I{way}{kind}Filter": "middleware" for kind in _FILTERS for way in ("", "Async")},
            **dict.fromkeys(
                ("IMiddleware", "IEndpointFilter", "ActionFilterAttribute"), "middleware"
            ),
            **dict.fromkeys(("IExceptionHandler", "IExceptionFilter"), "error_handler"),
        },
    ),
    hooks=(
        "InvokeAsync",
        "OnActionExecuting",
        "OnActionExecuted",
        "OnActionExecutionAsync",
        "OnAuthorization",
        "OnAuthorizationAsync",
        "OnException",
        "TryHandleAsync",
    ),
    roots=("/", "~/"),
    trailing_slash=False,
)

_PATTERN = (0, "pattern")
_CONVENTIONS = """
    AddEndpointFilter AddEndpointFilterFactory AllowAnonymous CacheOutput DisableAntiforgery
    ExcludeFromDescription HasApiVersion MapToApiVersion ProducesProblem ProducesValidationProblem
    RequireAuthorization RequireCors RequireHost RequireRateLimiting WithApiVersionSet
    WithDescription WithDisplayName WithGroupName WithMetadata WithName WithOpenApi WithSummary
    WithTags
"""
MINIMAL_APIS = Framework(
    "aspnet",
    (),
    types={f"{_ASP}.IEndpointRouteBuilder": ROUTER},
    members={
        ROUTER: {
            **{
                f"Map{verb.title()}": Step(_PATTERN, verb, handler=(1, "handler"))
                for verb in VERBS[:5]
            },
            "Map": Step(_PATTERN, ANY, handler=(1, "handler")),
            "MapMethods": Step(_PATTERN, ANY, (1, "httpMethods"), (2, "handler")),
            "MapGroup": Step((0, "prefix"), gives=ROUTER),
            "NewVersionedApi": Step(gives=ROUTER),
            **dict.fromkeys(_CONVENTIONS.split(), Step(gives=RECEIVER)),
        }
    },
    trailing_slash=False,
)

DOTNET = Framework(
    "dotnet",
    (),
    bases=_in(
        "Microsoft.Extensions",
        dict.fromkeys(("BackgroundService", "IHostedService"), "entry_point"),
    ),
    decorators=_in("System.ComponentModel", {"Table": "model"})
    | _in("Microsoft.Azure", dict.fromkeys(("Function", "FunctionName"), "entry_point")),
    hooks=("ExecuteAsync", "StartAsync", "StopAsync"),
)

_SERVES_BY_NAME = re.compile(r"(.*\.)?(Controller|ControllerBase|ApiController|Hub|PageModel)")
_PAGE_HANDLER = re.compile(r"On(Get|Post|Put|Patch|Delete|Head)\w*")


def _tests(project: Project) -> Iterator[Scope]:
    """What xUnit, NUnit and MSTest collect. An abstract class's tests run in its subclasses."""
    marked = {
        symbol
        for symbol, names in project.decorated.items()
        if any(TEST_CASE.fullmatch(name.rpartition(".")[2]) for name in names)
    }
    for cls in project.classes if marked else ():
        cases = [
            scope
            for ancestor in project.resolver.mro(cls)
            for _, scope in project.resolver.methods(ancestor)
            if scope.symbol in marked
        ]
        yield from cases
        if cases and not _says(cls, "abstract"):
            yield cls


def _entry_points(project: Project) -> Iterator[Symbol]:
    for file in project.files:
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            if scope.name == "Main" and scope.traits & Trait.STATIC:
                yield scope.owner
        if TOP_LEVEL in file.scopes[0].names:
            yield file.symbol
    for cls in project.classes:
        bases = [
            found[2]
            for name in project.naming.ancestry(cls)[1:]
            if (found := _SERVES_BY_NAME.fullmatch(name))
        ]
        for name, scope in project.resolver.methods(cls) if bases else ():
            is_action = "PageModel" not in bases or _PAGE_HANDLER.fullmatch(name)
            if is_action and _is_plain_public(project, scope):
                yield scope.owner


def _is_plain_public(project: Project, method: Scope) -> bool:
    """Whether a method may be served under its name, and has no route of its own."""
    special = Trait.CONSTRUCTOR | Trait.STATIC | Trait.GETTER | Trait.SETTER
    if method.traits & special or not _says(method, "public"):
        return False
    roles = project.builder.nodes[method.owner.id].properties.get("roles", ())
    return "endpoint" not in roles and "NonAction" not in project.decorated.get(method.owner, ())


def _says(scope: Scope, modifier: str) -> bool:
    definition = scope.symbol.definition if scope.symbol else None
    return definition is not None and modifier in definition.signature.split()


CSHARP = Ecosystem((CONTROLLERS, MINIMAL_APIS, DOTNET), _tests, _entry_points)
