"""Rust's frameworks, tests and entry points."""

from codehop_ingest.frameworks.declarations import (
    ALL,
    ANY,
    HANDLER,
    RECEIVER,
    ROUTER,
    VERBS,
    Framework,
    Step,
)

_METHODS = {**{verb.lower(): verb for verb in VERBS}, "any": ANY}
_MOUNT = Step((0,), inner=(1,), gives=RECEIVER)
_MERGE = Step(inner=(0,), gives=RECEIVER)
_WRAP = Step(uses=(0,), role="middleware", gives=RECEIVER)
_FALLBACK = Step(uses=(0,), role="error_handler", gives=RECEIVER)
_SETTING = Step(gives=RECEIVER)


def _attributes(package: str) -> dict[str, Step]:
    """`#[get("/orders")]` and its kin, whose function is then mounted as a router is."""
    return {
        f"{package}.{verb.lower()}": Step((0,), verb, decorates=True, gives=HANDLER)
        for verb in VERBS
    }


_BY_METHOD = "method router"
_LAYERS = {"layer": _WRAP, "route_layer": _WRAP, "fallback": _FALLBACK, "with_state": _SETTING}
AXUM = Framework(
    "axum",
    ("axum",),
    functions={
        **dict.fromkeys(("axum.Router.new", "axum.routing.Router.new"), Step(gives=ROUTER)),
        **{
            f"axum.routing.{name}": Step(method=method, handler=(0,), gives=_BY_METHOD)
            for name, method in _METHODS.items()
        },
    },
    types={"axum.Router": ROUTER},
    members={
        ROUTER: {"route": _MOUNT, "nest": _MOUNT, "merge": _MERGE, **_LAYERS},
        _BY_METHOD: {
            **{name: Step(method=m, handler=(0,), gives=RECEIVER) for name, m in _METHODS.items()},
            **_LAYERS,
        },
    },
    trailing_slash=False,
)

_WEB = "actix_web.web"
_RESOURCE = "resource"
_ANY_TO = Step(method=ANY, handler=(0,), gives=RECEIVER)
_SHARED = {"wrap": _WRAP, "wrap_fn": _WRAP, "default_service": _FALLBACK} | dict.fromkeys(
    ("app_data", "guard", "name"), _SETTING
)
ACTIX = Framework(
    "actix-web",
    ("actix-web", "actix_web"),
    functions={
        "actix_web.App.new": Step(gives=ROUTER),
        f"{_WEB}.scope": Step((0,), gives=ROUTER),
        f"{_WEB}.resource": Step((0,), gives=_RESOURCE),
        f"{_WEB}.to": Step(method=ANY, handler=(0,), gives=ANY),
        f"{_WEB}.route": Step(gives=ANY),
        **{f"{_WEB}.{verb.lower()}": Step(gives=verb) for verb in VERBS},
        **_attributes("actix_web"),  # Last, since `actix_web.get` also matches `web.get`.
    },
    types={f"{_WEB}.ServiceConfig": ROUTER},
    members={
        ROUTER: {
            "route": _MOUNT,
            "service": _MERGE,
            "configure": Step(callback=(0,), gives=RECEIVER),
            **_SHARED,
        },
        _RESOURCE: {
            "route": _MERGE,
            "to": _ANY_TO,
            **{name: Step(method=m, handler=(0,), gives=RECEIVER) for name, m in _METHODS.items()},
            **_SHARED,
        },
        **{
            method: {"to": Step(method=method, handler=(0,), gives=RECEIVER), **_SHARED}
            for method in (*VERBS, ANY)
        },
    },
)

ROCKET = Framework(
    "rocket",
    ("rocket",),
    functions={
        **_attributes("rocket"),
        **dict.fromkeys(("rocket.build", "rocket.custom"), Step(gives=ROUTER)),
        "rocket.routes": Step(inner=(ALL,), gives=ROUTER),
    },
    members={ROUTER: {"mount": _MOUNT, "attach": _WRAP, "manage": _SETTING, "register": _SETTING}},
    decorators={"rocket.launch": "entry_point", "rocket.catch": "error_handler"},
    trailing_slash=False,
)

FRAMEWORKS = (AXUM, ACTIX, ROCKET)
