"""What runs around TypeScript's handlers, and what authenticates. See `frameworks.guards.spec`."""

from codehop_ingest.frameworks.guards.spec import Chain, Guarding, Pipeline, Provider, within

_NEST = ("nestjs",)
_STRATEGIES_THAT_SIGN_IN = """
    local google github facebook twitter linkedin discord apple oauth saml oidc
    openidconnect failureredirect successredirect scope
"""

GUARDING = Guarding(
    guards=(
        *within("passport", "authenticate"),
        *within("koa-passport", "authenticate"),
        *within("@nestjs/passport", "AuthGuard"),
        *(
            "express-jwt",
            "express-jwt.expressjwt",
            "express-basic-auth",
            "koa-jwt",
            "koa-basic-auth",
        ),
        *within("express-oauth2-jwt-bearer", "auth requiredScopes"),
        *within("express-openid-connect", "requiresAuth"),
        *within("connect-ensure-login", "ensureLoggedIn ensureAuthenticated"),
        *within("@clerk/express", "requireAuth"),
        *within("hono", "jwt jwk basicAuth bearerAuth"),
        *within("@auth0/nextjs-auth0", "withApiAuthRequired withPageAuthRequired"),
        *within("next-auth", "withAuth"),
        "next-auth/middleware",
    ),
    unsure=(
        *within("express-jwt", "unless"),
        *within("koa-jwt", "unless"),
        *within("express-openid-connect", "auth"),
        *within("hono", "except some"),
        *within("@clerk/nextjs", "clerkMiddleware authMiddleware"),
    ),
    neutral=(
        *within("passport", "initialize session"),
        *within("koa-passport", "initialize session"),
        *within("@nestjs/swagger", "ApiBearerAuth ApiBasicAuth ApiCookieAuth ApiOAuth2"),
        *within("@nestjs/swagger", "ApiUnauthorizedResponse"),
    ),
    lenient=(
        *_STRATEGIES_THAT_SIGN_IN.split(),
        *("credentialsrequired=false", "passthrough=true", "optional=true", "required=false"),
    ),
    permissive=("session", "anonymous"),
    deciders=("canActivate",),
    hooks=("handleRequest",),
    afterwards=("UsePipes", "useGlobalPipes", "onError", "notFound"),
    pipelines=(
        Pipeline(
            _NEST, Chain(("apply",), "forRoutes", "exclude", needs_includes=True, covers_below=True)
        ),
        *(
            Pipeline(
                _NEST,
                Provider(
                    "provide", f"APP_{kind}", ("useClass", "useExisting", "useValue", "useFactory")
                ),
            )
            for kind in ("GUARD", "INTERCEPTOR", "PIPE")
        ),
    ),
)
