"""The frameworks and HTTP clients of Go. See `frameworks.spec` and `crossrepo.spec`."""

from dataclasses import replace

from codehop_ingest.crossrepo.spec import METHOD_FIRST, Sender, in_project, members
from codehop_ingest.frameworks.spec import ALL, ANY, RECEIVER, ROUTER, VERBS, Effect, Framework

_USE = Effect(uses=(ALL,), role="middleware", gives=RECEIVER, in_order=True)
_GROUP = Effect((0,), uses=(slice(1, None),), role="middleware", gives=ROUTER)
_HOOKS = ("ServeHTTP",)

_HANDLE = Effect((0,), ANY, handler=(1,), inner=(1,), keeps_path=True)
NET_HTTP = Framework(
    "net/http",
    ("net/http",),
    functions={
        **dict.fromkeys(("net/http.NewServeMux", "net/http.ServeMux"), Effect(gives=ROUTER)),
        **dict.fromkeys(("net/http.Handle", "net/http.HandleFunc"), _HANDLE),
        "net/http.StripPrefix": Effect((0,), inner=(1,), gives="prefix"),
    },
    members={ROUTER: {"Handle": _HANDLE, "HandleFunc": _HANDLE}},
    wrapped_types=("net/http.Handler", "net/http.HandlerFunc"),
    hooks=_HOOKS,
)

_GIN = "github.com/gin-gonic/gin"
_GIN_ROUTE = Effect((0,), ANY, (), (-1,), uses=(slice(1, -1),), role="middleware", gives=RECEIVER)
GIN = Framework(
    "gin",
    (_GIN,),
    functions=dict.fromkeys((f"{_GIN}.New", f"{_GIN}.Default"), Effect(gives=ROUTER)),
    types={f"{_GIN}.{name}": ROUTER for name in ("Engine", "RouterGroup", "IRouter", "IRoutes")},
    members={
        ROUTER: {
            **{verb: replace(_GIN_ROUTE, method=verb) for verb in VERBS},
            "Any": _GIN_ROUTE,
            **dict.fromkeys(("Handle", "Match"), replace(_GIN_ROUTE, path=(1,), methods=(0,))),
            "Group": _GROUP,
            "Use": _USE,
            "RouterGroup": Effect(gives=RECEIVER),
            **dict.fromkeys(("NoRoute", "NoMethod"), Effect(uses=(ALL,), role="error_handler")),
        }
    },
)

_CHI = "github.com/go-chi/chi"
_CHI_ROUTE = Effect((0,), ANY, handler=(1,))
CHI = Framework(
    "chi",
    (_CHI,),
    functions=dict.fromkeys((f"{_CHI}.NewRouter", f"{_CHI}.NewMux"), Effect(gives=ROUTER)),
    types=dict.fromkeys((f"{_CHI}.Router", f"{_CHI}.Mux"), ROUTER),
    members={
        ROUTER: {
            **{verb.title(): replace(_CHI_ROUTE, method=verb) for verb in VERBS},
            **dict.fromkeys(("Handle", "HandleFunc"), _CHI_ROUTE),
            **dict.fromkeys(("Method", "MethodFunc"), Effect((1,), ANY, (0,), (2,))),
            "Route": Effect((0,), callback=(1,), gives=ROUTER),
            "Group": Effect(callback=(0,), gives=ROUTER),
            "Mount": Effect((0,), inner=(1,)),
            "With": replace(_USE, gives=ROUTER),
            "Use": _USE,
            "NotFound": Effect(uses=(0,), role="error_handler"),
        }
    },
    hooks=_HOOKS,
)

_ECHO = "github.com/labstack/echo"
_ECHO_ROUTE = Effect((0,), ANY, handler=(1,), uses=(slice(2, None),), role="middleware")
ECHO = Framework(
    "echo",
    (_ECHO,),
    functions={f"{_ECHO}.New": Effect(gives=ROUTER)},
    types=dict.fromkeys((f"{_ECHO}.Echo", f"{_ECHO}.Group"), ROUTER),
    members={
        ROUTER: {
            **{verb: replace(_ECHO_ROUTE, method=verb) for verb in VERBS},
            "Any": _ECHO_ROUTE,
            "Group": _GROUP,
            "Use": _USE,
            "Pre": _USE,
        }
    },
    wrapped_types=(f"{_ECHO}.HandlerFunc",),
)

_GORILLA = "github.com/gorilla/mux"
_MATCHER = "route"
_MATCHERS = ("Name", "Host", "Schemes", "Headers", "HeadersRegexp", "Queries", "MatcherFunc")
_PATHS = dict.fromkeys(("Path", "PathPrefix"), Effect((0,), gives=_MATCHER))
_ANSWER = Effect(method=ANY, handler=(0,), inner=(0,), keeps_path=True, gives=_MATCHER)
GORILLA = Framework(
    "gorilla/mux",
    (_GORILLA,),
    functions={f"{_GORILLA}.NewRouter": Effect(gives=ROUTER)},
    types={f"{_GORILLA}.Router": ROUTER, f"{_GORILLA}.Route": _MATCHER},
    members={
        ROUTER: {
            **dict.fromkeys(("Handle", "HandleFunc"), replace(_HANDLE, gives=_MATCHER)),
            **dict.fromkeys((*_MATCHERS, "NewRoute"), Effect(gives=_MATCHER)),
            **dict.fromkeys(("StrictSlash", "SkipClean", "UseEncodedPath"), Effect(gives=RECEIVER)),
            **_PATHS,
            "Methods": Effect(methods=(ALL,), gives=_MATCHER),
            "Use": replace(_USE, in_order=False),
        },
        _MATCHER: {
            **dict.fromkeys(("Handler", "HandlerFunc"), _ANSWER),
            **dict.fromkeys(_MATCHERS, Effect(gives=RECEIVER)),
            **_PATHS,
            "Methods": Effect(methods=(ALL,), gives=RECEIVER, configures=True),
            "Subrouter": Effect(gives=ROUTER),
        },
    },
    hooks=_HOOKS,
)

_FIBER = "github.com/gofiber/fiber"
FIBER = Framework(
    "fiber",
    (_FIBER,),
    functions={f"{_FIBER}.New": Effect(gives=ROUTER)},
    types={f"{_FIBER}.{name}": ROUTER for name in ("App", "Router", "Group")},
    members={
        ROUTER: {
            **{verb.title(): replace(_GIN_ROUTE, method=verb) for verb in VERBS},
            "All": _GIN_ROUTE,
            "Add": replace(_GIN_ROUTE, path=(1,), methods=(0,), uses=(slice(2, -1),)),
            "Group": _GROUP,
            "Route": Effect((0,), callback=(1,), gives=ROUTER),
            "Mount": Effect((0,), inner=(1,), gives=RECEIVER),
            "Use": replace(_USE, path=(0,), inner=(ALL,), optional_path=True),
            "Name": Effect(gives=RECEIVER),
        }
    },
    trailing_slash=False,
)

_HTTPROUTER = "github.com/julienschmidt/httprouter"
HTTPROUTER = Framework(
    "httprouter",
    (_HTTPROUTER,),
    functions={f"{_HTTPROUTER}.New": Effect(gives=ROUTER)},
    types={f"{_HTTPROUTER}.Router": ROUTER},
    members={
        ROUTER: {
            **{verb: replace(_CHI_ROUTE, method=verb) for verb in VERBS},
            **dict.fromkeys(("Handle", "Handler", "HandlerFunc"), Effect((1,), ANY, (0,), (2,))),
        }
    },
    hooks=_HOOKS,
)

_GORM = ("gorm.io/gorm", "github.com/jinzhu/gorm")
GORM = Framework(
    "gorm",
    _GORM,
    functions={f"{package}.Open": Effect(gives="database") for package in _GORM},
    types={f"{package}.DB": "database" for package in _GORM},
    members={
        "database": dict.fromkeys(("AutoMigrate", "Model"), Effect(uses=(ALL,), role="model"))
    },
    field_tags={'gorm:"': "model"},
    bases={f"{package}.Model": "model" for package in _GORM},
)

FRAMEWORKS = (NET_HTTP, GIN, CHI, ECHO, GORILLA, FIBER, HTTPROUTER, GORM)

_CLIENTS = ("net/http", "net/http.Client", "net/http.DefaultClient")
_POST = Sender("POST")
HTTP_CLIENTS = {
    **in_project(prepareRequest=Sender(url=(1,), methods=(2,))),  # openapi-generator
    **members(_CLIENTS, Get=Sender(), Head=Sender("HEAD"), Post=_POST, PostForm=_POST),
    "net/http.NewRequest": METHOD_FIRST,
    "net/http.NewRequestWithContext": Sender(url=(2,), methods=(1,)),
}
