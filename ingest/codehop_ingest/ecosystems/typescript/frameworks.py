"""The frameworks and HTTP clients of TypeScript. See `frameworks.spec` and `crossrepo.spec`."""

from dataclasses import replace

from codehop_ingest.crossrepo.spec import ANY_NAME, IN_PROJECT, Sender, in_project, members
from codehop_ingest.ecosystems.typescript.file_routers import AUTOLOAD, FILE_ROUTERS
from codehop_ingest.frameworks.spec import (
    ALL,
    ANY,
    RECEIVER,
    ROUTER,
    VERBS,
    Effect,
    Framework,
    ModuleTable,
    Versioning,
)

_METHODS = {**{verb.lower(): verb for verb in VERBS}, "all": ANY}
_ANSWER = Effect(handler=(-1,), uses=(slice(0, -1),), role="middleware", gives=RECEIVER)
_ROUTES = {name: replace(_ANSWER, path=(0,), method=verb) for name, verb in _METHODS.items()}
_USE = Effect(
    (0,),
    inner=(ALL,),
    uses=(ALL,),
    role="middleware",
    gives=RECEIVER,
    optional_path=True,
    in_order=True,
)
_ON_ERROR = Effect(uses=(0,), role="error_handler", gives=RECEIVER)
EXPRESS = Framework(
    "express",
    ("express",),
    functions=dict.fromkeys(
        ("express", "express.createApplication", "express.Router"), Effect(gives=ROUTER)
    ),
    types=dict.fromkeys(("express.Express", "express.Application", "express.IRouter"), ROUTER),
    members={
        ROUTER: {
            **_ROUTES,
            "route": Effect((0,), gives="route"),
            "use": _USE,
        },
        "route": {name: replace(_ANSWER, method=verb) for name, verb in _METHODS.items()},
    },
    error_parameters=4,
    trailing_slash=False,
)

HONO = Framework(
    "hono",
    ("hono", "@hono/zod-openapi"),
    functions=dict.fromkeys(
        ("hono.Hono", "hono.createApp", "@hono/zod-openapi.OpenAPIHono"), Effect(gives=ROUTER)
    ),
    members={
        ROUTER: {
            **{name: replace(each, optional_path=True) for name, each in _ROUTES.items()},
            "on": replace(_ANSWER, path=(1,), method=ANY, methods=(0,), uses=(slice(2, -1),)),
            "openapi": Effect((0, "path"), ANY, (0, "method"), (1,), gives=RECEIVER),
            "route": Effect((0,), inner=(1,), gives=RECEIVER),
            "basePath": Effect((0,), gives=ROUTER, shares_routes=True),
            "use": _USE,
            **dict.fromkeys(("onError", "notFound"), _ON_ERROR),
        }
    },
    trailing_slash=False,
)

_KOA_ROUTERS = ("@koa/router", "koa-router")
_KOA_ROUTES = {name: replace(each, optional_name=True) for name, each in _ROUTES.items()}
KOA = Framework(
    "koa",
    ("koa", *_KOA_ROUTERS),
    functions={
        "koa": Effect(gives="application"),
        # A call is sought by its last name, and this default export goes by `mount`.
        **dict.fromkeys(
            ("koa-mount", "koa-mount.mount"), Effect((0,), inner=(1,), gives="application")
        ),
        **{
            f"koa-route.{name}": Effect((0,), verb, handler=(1,)) for name, verb in _METHODS.items()
        },
        **dict.fromkeys(
            (*_KOA_ROUTERS, *(f"{each}.Router" for each in _KOA_ROUTERS)),
            Effect((0, "prefix"), gives=ROUTER),
        ),
    },
    members={
        "application": {"use": _USE},
        ROUTER: {
            **_KOA_ROUTES,
            "del": _KOA_ROUTES["delete"],
            "use": _USE,
            "prefix": Effect((0,), gives=RECEIVER, configures=True),
            **dict.fromkeys(("routes", "middleware"), Effect(gives=RECEIVER)),
        },
    },
    trailing_slash=False,
)

_FASTIFY_HOOKS = ("onRequest", "preParsing", "preValidation", "preHandler", "onSend", "onResponse")
_FASTIFY_ROUTE = replace(
    _ANSWER, path=(0,), handler=(-1, "handler"), uses=(slice(1, -1), *_FASTIFY_HOOKS)
)
FASTIFY = Framework(
    "fastify",
    ("fastify", "fastify-plugin", "@fastify/autoload"),
    functions=dict.fromkeys(("fastify", "fastify.fastify"), Effect(gives=ROUTER)),
    types={"fastify.FastifyInstance": ROUTER},
    members={
        ROUTER: {
            **{name: replace(_FASTIFY_ROUTE, method=verb) for name, verb in _METHODS.items()},
            "route": replace(
                _FASTIFY_ROUTE,
                path=(0, "url", "path"),
                method=ANY,
                methods=(0, "method"),
                uses=(0, *_FASTIFY_HOOKS),
            ),
            "register": Effect((1, "prefix"), callback=(0,), gives=ROUTER, chains=True),
            "addHook": Effect(uses=(1,), role="middleware", gives=RECEIVER),
            "withTypeProvider": Effect(gives=RECEIVER),
            **dict.fromkeys(("setErrorHandler", "setNotFoundHandler"), _ON_ERROR),
        }
    },
    file_routing=AUTOLOAD,
    trailing_slash=False,
)

_GUARD = Effect(uses=(ALL,), role="middleware")
NEST = Framework(
    "nestjs",
    ("@nestjs/common", "@nestjs/core"),
    functions={
        "@nestjs/common.Controller": Effect((0, "path"), version=(0, "version")),
        "@nestjs/common.Version": Effect(version=(0,)),
        "@nestjs/common.Module": Effect(controllers=(0, "controllers")),
        **dict.fromkeys(
            ("@nestjs/core.RouterModule.register", "nest-router.RouterModule.forRoutes"),
            Effect(modules=ModuleTable((0,), "path", "module", "children")),
        ),
        **{f"@nestjs/common.{name.title()}": Effect((0,), verb) for name, verb in _METHODS.items()},
        "@nestjs/common.Sse": Effect((0,), "GET"),
        **{f"@nestjs/common.Use{each}": _GUARD for each in ("Guards", "Interceptors", "Pipes")},
        "@nestjs/core.create": Effect(gives="application"),
    },
    types={"@nestjs/common.INestApplication": "application"},
    members={
        "application": {
            "setGlobalPrefix": Effect((0,), is_global=True, excepts=(1, "exclude")),
            "enableVersioning": Effect(
                version=(0, "defaultVersion"),
                versioning=Versioning((0, "type"), "URI", (0, "prefix"), "v"),
                is_global=True,
            ),
            **dict.fromkeys(
                ("use", "useGlobalGuards", "useGlobalInterceptors", "useGlobalPipes"),
                replace(_GUARD, is_global=True),
            ),
        }
    },
    controllers=("@nestjs/common.Controller",),
    bases={
        f"@nestjs/common.{name}": "middleware"
        for name in ("NestMiddleware", "NestInterceptor", "CanActivate")
    },
    decorators={"@nestjs/common.Catch": "error_handler"},
    hooks=("use", "canActivate", "intercept", "transform", "catch"),
    trailing_slash=False,
)

LIBRARIES = Framework(
    "libraries",
    (),
    bases=dict.fromkeys(
        ("typeorm.BaseEntity", "sequelize.Model", "mongoose.CompiledModel", "drizzle-orm.Table"),
        "model",
    ),
    decorators={
        **dict.fromkeys(("typeorm.Entity", "typeorm.ViewEntity", "typeorm.ChildEntity"), "model"),
        **dict.fromkeys(("@nestjs/mongoose.Schema", "@prisma/client/runtime.model"), "model"),
        **dict.fromkeys(("@nestjs/schedule.Cron", "@nestjs/schedule.Interval"), "entry_point"),
    },
)

FRAMEWORKS = (EXPRESS, HONO, KOA, FASTIFY, NEST, *FILE_ROUTERS, LIBRARIES)

_AXIOS = ("axios", "axios.create", "axios.AxiosInstance", "ky", "ky.create")
_FETCH = ("fetch", "window.fetch", "globalThis.fetch", "node-fetch", "cross-fetch", "undici.fetch")
_WITH_OPTIONS = Sender(methods=("method",), options=(0, 1))
_BY_VERB = {verb.lower(): Sender(verb, options=(1, 2)) for verb in VERBS[:7]}
_HEY_API = [f"@hey-api/client-{name}" for name in ("axios", "fetch", "next", "nuxt")]
_HEY_CLIENTS = [f"{module}.{name}" for module in _HEY_API for name in ("createClient", "client")]
_OPENAPI_FETCH = ("openapi-fetch", "openapi-fetch.Client")
_SPELLED_OUT = Sender(url=("url", "path"), methods=("method",), options=(0, 1), base=IN_PROJECT)
_IN_OBJECT = {verb.lower(): Sender(verb, ("url",), (), (0,), IN_PROJECT) for verb in VERBS[:7]}
_METHOD_FIRST = Sender(url=(1,), methods=(0,))
HTTP_CLIENTS = {
    **members(_HEY_CLIENTS, **_IN_OBJECT, request=_SPELLED_OUT),
    **members(_OPENAPI_FETCH, **{verb: Sender(verb, options=(1,)) for verb in VERBS[:7]}),
    **members(
        ("openapi-react-query",),
        **dict.fromkeys(
            ("useQuery", "useSuspenseQuery", "useInfiniteQuery", "useMutation", "queryOptions"),
            _METHOD_FIRST._replace(base=IN_PROJECT),
        ),
    ),
    **members(("@angular/common/http.HttpClient",), **_BY_VERB, request=_METHOD_FIRST),
    # What hey-api, orval, swagger-typescript-api and openapi-generator write.
    ANY_NAME: _SPELLED_OUT,
    **in_project(
        **_IN_OBJECT,
        toPathString=Sender(
            "GET", ("localVarPath",), ("method",), ("localVarRequestOptions",), variables=True
        ),
    ),
    **members(_AXIOS, **_BY_VERB, request=_WITH_OPTIONS),
    **dict.fromkeys((*_FETCH, *_AXIOS), _WITH_OPTIONS),
}
