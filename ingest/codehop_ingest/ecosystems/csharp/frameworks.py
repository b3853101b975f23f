"""The frameworks and HTTP clients of C#. See `frameworks.spec` and `crossrepo.spec`."""

from typing import TypeVar

from codehop_ingest.crossrepo.spec import DeclaredClient, Sender, members
from codehop_ingest.ecosystems.csharp.clients import MESSAGE, SENDERS
from codehop_ingest.frameworks.spec import ANY, RECEIVER, ROUTER, VERBS, Effect, Framework

Entry = TypeVar("Entry")


def _in(namespace: str, entries: dict[str, Entry]) -> dict[str, Entry]:
    """An external name is known without its namespace, unless the source spells that out."""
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
            "Route": Effect(_TEMPLATE, ANY),
            "RoutePrefix": Effect(_TEMPLATE),
            **{f"Http{verb.title()}": Effect(_TEMPLATE, verb) for verb in VERBS[:7]},
        },
    ),
    name_tokens={"[controller]": "Controller", "[action]": "Async"},
    bases=_in(
        _ASP,
        {
            **{
                f"I{prefix}{kind}Filter": "middleware"
                for kind in _FILTERS
                for prefix in ("", "Async")
            },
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
                f"Map{verb.title()}": Effect(_PATTERN, verb, handler=(1, "handler"))
                for verb in VERBS[:5]
            },
            "Map": Effect(_PATTERN, ANY, handler=(1, "handler")),
            "MapMethods": Effect(_PATTERN, ANY, (1, "httpMethods"), (2, "handler")),
            "MapGroup": Effect((0, "prefix"), gives=ROUTER),
            "NewVersionedApi": Effect(gives=ROUTER),
            **dict.fromkeys(_CONVENTIONS.split(), Effect(gives=RECEIVER)),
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
    type_arguments=_in(
        "Microsoft.EntityFrameworkCore",
        dict.fromkeys(("DbSet", "IEntityTypeConfiguration"), "model"),
    ),
    hooks=("ExecuteAsync", "StartAsync", "StopAsync"),
)

FRAMEWORKS = (CONTROLLERS, MINIMAL_APIS, DOTNET)

_CLIENTS = ("HttpClient", "IHttpClientFactory.CreateClient")
HTTP_CLIENTS = _in("System.Net.Http", members(_CLIENTS, **SENDERS) | MESSAGE)

_BY_VERB = {verb.title(): Sender(verb, (0, "path")) for verb in VERBS[:7]}
DECLARED_CLIENTS = (DeclaredClient(_in("Refit", _BY_VERB) | _in("RestEase", _BY_VERB)),)
