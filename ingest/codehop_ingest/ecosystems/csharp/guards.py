"""What runs around C#'s handlers, and what authenticates. See `frameworks.guards.spec`."""

from codehop_ingest.frameworks.guards.spec import (
    EVERY_GUARD,
    Calls,
    Chain,
    Conventions,
    Guarding,
    Pipeline,
    within,
)


def _known(names: str) -> tuple[str, ...]:
    """An external name is known without its namespace, unless the source spells that out."""
    return (*names.split(), *within("Microsoft.AspNetCore", names))


_BUILT_IN = """
    UseAuthentication UseAuthorization UseCors UseSession UseRateLimiter UseAntiforgery
    UseHttpsRedirection UseResponseCaching UseOutputCache UseExceptionHandler
"""
_SOURCES = (
    Calls((*_BUILT_IN.split(), "SetFallbackPolicy"), assigned=("FallbackPolicy",)),
    Chain(("UseMiddleware", "Use")),
    Chain(("Add", "AddService"), on="Filters"),
    Conventions(
        ("RequireAuthorization", "AllowAnonymous", "AddEndpointFilter"),
        controllers=("MapControllers", "MapControllerRoute", "MapDefaultControllerRoute"),
    ),
)

GUARDING = Guarding(
    guards=_known(
        """Authorize AuthorizeAttribute AuthorizeFilter RequireAuthorization FallbackPolicy
        SetFallbackPolicy"""
    ),
    neutral=_known(f"{_BUILT_IN} AuthorizationPolicyBuilder RequireAuthenticatedUser"),
    opt_outs=dict.fromkeys(_known("AllowAnonymous"), EVERY_GUARD),
    hooks=("Invoke",),
    carriers=_known("ServiceFilter TypeFilter"),
    pipelines=tuple(Pipeline(("aspnet",), each) for each in _SOURCES),
)
