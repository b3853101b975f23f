"""What runs around Java's handlers, and what authenticates. See `frameworks.guards.spec`."""

from codehop_ingest.frameworks.guards.spec import (
    Chain,
    Guarding,
    Pipeline,
    Subclasses,
    UrlRules,
    within,
)

_SECURITY = "org.springframework.security"
_WEB = "org.springframework.web"
_SPRING, _JAX_RS = ("spring",), ("jax-rs",)


def _standard(package: str, names: str) -> tuple[str, ...]:
    return (*within(f"jakarta.{package}", names), *within(f"javax.{package}", names))


_ANNOTATIONS = (
    *within(_SECURITY, "PreAuthorize PostAuthorize Secured"),
    *_standard("annotation", "RolesAllowed DenyAll"),
    *within("io.quarkus.security", "Authenticated PermissionsAllowed"),
    *within(
        "org.apache.shiro", "RequiresAuthentication RequiresUser RequiresRoles RequiresPermissions"
    ),
    *within("cn.dev33.satoken", "SaCheckLogin SaCheckRole SaCheckPermission"),
)
_FILTER_CHAIN = UrlRules(
    starts=("authorizeHttpRequests", "authorizeRequests", "authorizeExchange"),
    matchers=("requestMatchers", "antMatchers", "mvcMatchers", "pathMatchers", "matchers"),
    rest=("anyRequest", "anyExchange"),
    permits=("permitAll", "anonymous"),
    demands=(
        *("authenticated", "fullyAuthenticated", "rememberMe", "denyAll"),
        *("hasRole", "hasAnyRole", "hasAuthority", "hasAnyAuthority"),
    ),
    decides=("access", "hasIpAddress"),
    limits=("securityMatcher", "antMatcher", "mvcMatcher", "requestMatcher"),
    ignores="ignoring",
    no_routes=("PathRequest", "EndpointRequest"),
)

GUARDING = Guarding(
    guards=_ANNOTATIONS,
    neutral=(
        *within("io.swagger", "SecurityRequirement Authorization"),
        *within(_SECURITY, "AuthenticationPrincipal"),
    ),
    lenient=("anonymous", "permitall"),
    permissive=(
        "permitall",
        "permitall()",
        "isanonymous()",
        "true",
        "is_authenticated_anonymously",
    ),
    opt_outs=dict.fromkeys(_standard("annotation", "PermitAll"), _ANNOTATIONS),
    deciders=("preHandle",),
    pipelines=(
        # Before the subclasses, which are then only those that no chain registers.
        Pipeline(_SPRING, Chain(("addInterceptor",), "addPathPatterns", "excludePathPatterns")),
        Pipeline(
            _SPRING,
            Subclasses(
                within(
                    _WEB,
                    """HandlerInterceptor AsyncHandlerInterceptor HandlerInterceptorAdapter
                    OncePerRequestFilter GenericFilterBean WebFilter""",
                )
            ),
        ),
        Pipeline((*_SPRING, *_JAX_RS), Subclasses(_standard("servlet", "Filter HttpFilter"))),
        Pipeline(
            _JAX_RS,
            Subclasses(
                _standard("ws.rs", "ContainerRequestFilter ContainerResponseFilter"),
                bound_by=_standard("ws.rs", "NameBinding"),
            ),
        ),
        Pipeline(_SPRING, _FILTER_CHAIN),
    ),
)
