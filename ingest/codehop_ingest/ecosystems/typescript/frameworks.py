"""The frameworks and HTTP clients of TypeScript. See `frameworks.spec` and `crossrepo.spec`."""

from dataclasses import replace

from codehop_ingest.crossrepo.spec import Sender, members
from codehop_ingest.frameworks.spec import ALL, ANY, RECEIVER, ROUTER, VERBS, Effect, Framework

_METHODS = {**{verb.lower(): verb for verb in VERBS}, "all": ANY}
_ANSWER = Effect(handler=(-1,), uses=(slice(0, -1),), role="middleware", gives=RECEIVER)
EXPRESS = Framework(
    "express",
    ("express",),
    functions=dict.fromkeys(
        ("express", "express.createApplication", "express.Router"), Effect(gives=ROUTER)
    ),
    types=dict.fromkeys(("express.Express", "express.Application", "express.IRouter"), ROUTER),
    members={
        ROUTER: {
            **{name: replace(_ANSWER, path=(0,), method=verb) for name, verb in _METHODS.items()},
            "route": Effect((0,), gives="route"),
            "use": Effect(
                (0,),
                inner=(ALL,),
                uses=(ALL,),
                role="middleware",
                gives=RECEIVER,
                optional_path=True,
                in_order=True,
            ),
        },
        "route": {name: replace(_ANSWER, method=verb) for name, verb in _METHODS.items()},
    },
    error_parameters=4,
    trailing_slash=False,
)

_GUARD = Effect(uses=(ALL,), role="middleware")
NEST = Framework(
    "nestjs",
    ("@nestjs/common", "@nestjs/core"),
    functions={
        "@nestjs/common.Controller": Effect((0, "path")),
        **{f"@nestjs/common.{name.title()}": Effect((0,), verb) for name, verb in _METHODS.items()},
        "@nestjs/common.Sse": Effect((0,), "GET"),
        **{f"@nestjs/common.Use{each}": _GUARD for each in ("Guards", "Interceptors", "Pipes")},
        "@nestjs/core.create": Effect(gives="application"),
    },
    types={"@nestjs/common.INestApplication": "application"},
    members={
        "application": {
            "setGlobalPrefix": Effect((0,), is_global=True),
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
    bases=dict.fromkeys(("typeorm.BaseEntity", "sequelize.Model"), "model"),
    decorators={
        **dict.fromkeys(("typeorm.Entity", "typeorm.ViewEntity", "typeorm.ChildEntity"), "model"),
        **dict.fromkeys(("@nestjs/mongoose.Schema", "@prisma/client/runtime.model"), "model"),
        **dict.fromkeys(("@nestjs/schedule.Cron", "@nestjs/schedule.Interval"), "entry_point"),
    },
)

FRAMEWORKS = (EXPRESS, NEST, LIBRARIES)

_AXIOS = ("axios", "axios.create", "axios.AxiosInstance", "ky", "ky.create")
_FETCH = ("fetch", "window.fetch", "globalThis.fetch", "node-fetch", "cross-fetch", "undici.fetch")
_WITH_OPTIONS = Sender(methods=("method",), options=(0, 1))
_BY_VERB = {verb.lower(): Sender(verb, options=(1, 2)) for verb in VERBS[:7]}
HTTP_CLIENTS = {
    **members(_AXIOS, **_BY_VERB, request=_WITH_OPTIONS),
    **dict.fromkeys((*_FETCH, *_AXIOS), _WITH_OPTIONS),
}
