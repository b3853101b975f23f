"""The frameworks of Rust. See `frameworks.spec`."""

from codehop_ingest.frameworks.spec import (
    ALL,
    ANY,
    HANDLER,
    RECEIVER,
    ROUTER,
    VERBS,
    Effect,
    Framework,
)

_METHODS = {**{verb.lower(): verb for verb in VERBS}, "any": ANY}
_MOUNT = Effect((0,), inner=(1,), gives=RECEIVER)
_MERGE = Effect(inner=(0,), gives=RECEIVER)
_WRAP = Effect(uses=(0,), role="middleware", gives=RECEIVER)
_FALLBACK = Effect(uses=(0,), role="error_handler", gives=RECEIVER)
_SETTING = Effect(gives=RECEIVER)


def _attributes(package: str) -> dict[str, Effect]:
    """`#[get("/orders")]` and the like, whose function is then mounted as a router is."""
    return {
        f"{package}.{verb.lower()}": Effect((0,), verb, decorates=True, gives=HANDLER)
        for verb in VERBS
    }


_BY_METHOD = "method router"
_LAYERS = {"layer": _WRAP, "route_layer": _WRAP, "fallback": _FALLBACK, "with_state": _SETTING}
AXUM = Framework(
    "axum",
    ("axum",),
    functions={
        **dict.fromkeys(("axum.Router.new", "axum.routing.Router.new"), Effect(gives=ROUTER)),
        **{
            f"axum.routing.{name}": Effect(method=method, handler=(0,), gives=_BY_METHOD)
            for name, method in _METHODS.items()
        },
    },
    types={"axum.Router": ROUTER},
    members={
        ROUTER: {"route": _MOUNT, "nest": _MOUNT, "merge": _MERGE, **_LAYERS},
        _BY_METHOD: {
            **{
                name: Effect(method=m, handler=(0,), gives=RECEIVER) for name, m in _METHODS.items()
            },
            **_LAYERS,
        },
    },
    trailing_slash=False,
)

_WEB = "actix_web.web"
_RESOURCE = "resource"
_ANY_TO = Effect(method=ANY, handler=(0,), gives=RECEIVER)
_SHARED = {"wrap": _WRAP, "wrap_fn": _WRAP, "default_service": _FALLBACK} | dict.fromkeys(
    ("app_data", "guard", "name"), _SETTING
)
ACTIX = Framework(
    "actix-web",
    ("actix-web", "actix_web"),
    functions={
        "actix_web.App.new": Effect(gives=ROUTER),
        f"{_WEB}.scope": Effect((0,), gives=ROUTER),
        f"{_WEB}.resource": Effect((0,), gives=_RESOURCE),
        f"{_WEB}.to": Effect(method=ANY, handler=(0,), gives=ANY),
        f"{_WEB}.route": Effect(gives=ANY),
        **{f"{_WEB}.{verb.lower()}": Effect(gives=verb) for verb in VERBS},
        **_attributes("actix_web"),  # Last, since `actix_web.get` also matches `web.get`.
    },
    types={f"{_WEB}.ServiceConfig": ROUTER},
    members={
        ROUTER: {
            "route": _MOUNT,
            "service": _MERGE,
            "configure": Effect(callback=(0,), gives=RECEIVER),
            **_SHARED,
        },
        _RESOURCE: {
            "route": _MERGE,
            "to": _ANY_TO,
            **{
                name: Effect(method=m, handler=(0,), gives=RECEIVER) for name, m in _METHODS.items()
            },
            **_SHARED,
        },
        **{
            method: {"to": Effect(method=method, handler=(0,), gives=RECEIVER), **_SHARED}
            for method in (*VERBS, ANY)
        },
    },
)

_ROUTES = "list of routes"
ROCKET = Framework(
    "rocket",
    ("rocket",),
    functions={
        **_attributes("rocket"),
        **dict.fromkeys(("rocket.build", "rocket.custom"), Effect(gives=ROUTER)),
        "rocket.routes": Effect(inner=(ALL,), gives=_ROUTES),
    },
    types={"std.Vec": _ROUTES},
    members={
        ROUTER: {"mount": _MOUNT, "attach": _WRAP, "manage": _SETTING, "register": _SETTING},
        _ROUTES: dict.fromkeys(("append", "extend"), _MERGE),
    },
    decorators={"rocket.launch": "entry_point", "rocket.catch": "error_handler"},
    trailing_slash=False,
)

FRAMEWORKS = (AXUM, ACTIX, ROCKET)
