"""The middleware of Go that authenticates. See `frameworks.guards.spec`."""

from codehop_ingest.frameworks.guards.spec import Guarding, within

GUARDING = Guarding(
    guards=(
        *within("github.com/gin-gonic/gin", "BasicAuth BasicAuthForRealm"),
        *within("github.com/appleboy/gin-jwt", "MiddlewareFunc"),
        *within("github.com/go-chi/chi", "BasicAuth"),
        *within("github.com/go-chi/jwtauth", "Authenticator"),
        *within(
            "github.com/labstack/echo",
            "BasicAuth BasicAuthWithConfig KeyAuth KeyAuthWithConfig JWT JWTWithConfig",
        ),
        *within("github.com/labstack/echo-jwt", "JWT WithConfig"),
        *(
            f"github.com/gofiber/{package}.New"
            for package in (
                *("contrib/jwt", "jwt"),
                *(
                    f"fiber/{v}/middleware/{it}"
                    for v in ("v2", "v3")
                    for it in ("basicauth", "keyauth")
                ),
            )
        ),
        *within("github.com/auth0/go-jwt-middleware", "CheckJWT"),
    ),
    neutral=within("github.com/go-chi/jwtauth", "Verifier Verify"),
    lenient=("skipper", "next", "filter", "continueonignorederror"),
)
