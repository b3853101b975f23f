"""The frameworks, test runners and entry points of TypeScript and JavaScript."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.declarations import (
    ALL,
    ANY,
    RECEIVER,
    ROUTER,
    VERBS,
    Framework,
    Step,
)
from codehop_ingest.frameworks.ecosystem import Ecosystem
from codehop_ingest.frameworks.manifests import node_scripts
from codehop_ingest.frameworks.project import Project
from codehop_ingest.languages.typescript.testing import is_case
from codehop_ingest.resolve import Scope

_METHODS = {**{verb.lower(): verb for verb in VERBS}, "all": ANY}
_ANSWER = Step(handler=(-1,), uses=(slice(0, -1),), role="middleware", gives=RECEIVER)
EXPRESS = Framework(
    "express",
    ("express",),
    functions=dict.fromkeys(
        ("express", "express.createApplication", "express.Router"), Step(gives=ROUTER)
    ),
    types=dict.fromkeys(("express.Express", "express.Application", "express.IRouter"), ROUTER),
    members={
        ROUTER: {
            **{name: replace(_ANSWER, path=(0,), method=verb) for name, verb in _METHODS.items()},
            "route": Step((0,), gives="route"),
            "use": Step(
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

_GUARD = Step(uses=(ALL,), role="middleware")
NEST = Framework(
    "nestjs",
    ("@nestjs/common", "@nestjs/core"),
    functions={
        "@nestjs/common.Controller": Step((0, "path")),
        **{f"@nestjs/common.{name.title()}": Step((0,), verb) for name, verb in _METHODS.items()},
        "@nestjs/common.Sse": Step((0,), "GET"),
        **{f"@nestjs/common.Use{each}": _GUARD for each in ("Guards", "Interceptors", "Pipes")},
        "@nestjs/core.create": Step(gives="application"),
    },
    types={"@nestjs/common.INestApplication": "application"},
    members={
        "application": {
            "setGlobalPrefix": Step((0,), is_global=True),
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
        "@nestjs/mongoose.Schema": "model",
        **dict.fromkeys(("@nestjs/schedule.Cron", "@nestjs/schedule.Interval"), "entry_point"),
    },
)


def _tests(project: Project) -> Iterator[Scope]:
    for file in project.files:
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            definition = scope.symbol.definition if scope.symbol else None
            if definition and is_case(definition):
                yield scope


TYPESCRIPT = Ecosystem((EXPRESS, NEST, LIBRARIES), _tests, node_scripts)
