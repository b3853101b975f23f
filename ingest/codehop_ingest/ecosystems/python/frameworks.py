"""The frameworks and HTTP clients of Python. See `frameworks.spec` and `crossrepo.spec`."""

from dataclasses import replace

from codehop_ingest.crossrepo.spec import METHOD_FIRST, Sender, in_project, members
from codehop_ingest.frameworks.spec import (
    ALL,
    ANY,
    RECEIVER,
    ROUTER,
    VERBS,
    Effect,
    Framework,
    Naming,
    NestedRouter,
    ViewSets,
)


def _registers(role: str, *places: int | str) -> Effect:
    """A method that takes what it registers, or with no `places` returns a decorator."""
    return Effect(role=role, uses=places, decorates=not places)


_COMMAND = Effect(role="entry_point", decorates=True, uses=(0,))
_GROUP = replace(_COMMAND, gives="commands")
_COMMANDS = {"command": _COMMAND, "group": _GROUP, "callback": _COMMAND}

_FLASK_ROUTE = Effect((0, "rule"), "GET", ("methods",), decorates=True)
_FLASK_HOOKS = (
    *("before_request", "after_request", "teardown_request", "teardown_appcontext"),
    *("before_app_request", "after_app_request", "teardown_app_request", "url_value_preprocessor"),
)
_FLASK_APPLICATIONS = ("flask.Flask", "quart.Quart", "apiflask.APIFlask", "flask_openapi3.OpenAPI")
_BLUEPRINTS = (
    *(f"{each}.Blueprint" for each in ("flask", "quart", "flask_smorest")),
    *(f"{each}.APIBlueprint" for each in ("apiflask", "flask_openapi3")),
)
FLASK = Framework(
    "flask",
    ("flask", "quart", "flask_restful", "flask_smorest", "apiflask", "flask_openapi3"),
    functions={
        **dict.fromkeys(_FLASK_APPLICATIONS, Effect(gives=ROUTER)),
        **dict.fromkeys(_BLUEPRINTS, Effect(("url_prefix",), gives=ROUTER)),
        "flask_smorest.Api": Effect(outer=(0, "app"), gives=ROUTER),
        "flask_restful.Api": Effect(
            (1, "prefix"), outer=(0, "app"), uses=("decorators",), gives="resources"
        ),
        "flask.cli.AppGroup": Effect(gives="commands"),
    },
    members={
        ROUTER: {
            "route": _FLASK_ROUTE,
            **{verb.lower(): replace(_FLASK_ROUTE, method=verb) for verb in VERBS[:5]},
            "add_url_rule": replace(_FLASK_ROUTE, handler=(2, "view_func"), decorates=False),
            **dict.fromkeys(
                ("register_blueprint", "register_api"),
                Effect(("url_prefix",), inner=(0, "blueprint", "blp", "api"), replaces_prefix=True),
            ),
            **dict.fromkeys(_FLASK_HOOKS, _registers("middleware", 0)),
            **dict.fromkeys(("errorhandler", "app_errorhandler"), _registers("error_handler")),
            "register_error_handler": _registers("error_handler", 1, "f"),
            "cli": Effect(gives="commands"),
        },
        "resources": {
            "add_resource": Effect((slice(1, None),), ANY, handler=(0, "resource")),
            "resource": Effect((ALL,), ANY, decorates=True),
        },
        "commands": _COMMANDS,
    },
    hooks=("dispatch_request", "__call__"),
    methods_attribute="methods",
    naming=Naming(
        (1, "endpoint"),
        {"Blueprint": (0, "name"), "APIBlueprint": (0, "name"), "register_blueprint": ("name",)},
        ".",
        by_handler=True,
    ),
    plain_views=(
        "flask.View",
        "flask.MethodView",
        "quart.View",
        "quart.MethodView",
        "flask_restful.Resource",
    ),
)

_FASTAPI_ROUTE = Effect((0, "path"), "GET", ("methods",), decorates=True, uses=("dependencies",))
_FASTAPI_ADD = replace(_FASTAPI_ROUTE, handler=(1, "endpoint", "route"), decorates=False)
FASTAPI = Framework(
    "fastapi",
    ("fastapi", "starlette"),
    functions={
        "fastapi.FastAPI": Effect(inner=("routes",), uses=("dependencies",), gives=ROUTER),
        "starlette.Starlette": Effect(inner=(1, "routes"), gives=ROUTER),
        "starlette.Router": Effect(inner=(0, "routes"), gives=ROUTER),
        "starlette.Mount": Effect((0, "path"), inner=(1, 2, "app", "routes"), gives="routes"),
        **dict.fromkeys(
            ("starlette.Route", "starlette.WebSocketRoute"), replace(_FASTAPI_ADD, gives="routes")
        ),
        "fastapi.APIRouter": Effect(("prefix",), uses=("dependencies",), gives=ROUTER),
    },
    members={
        ROUTER: {
            **{verb.lower(): replace(_FASTAPI_ROUTE, method=verb) for verb in VERBS},
            **dict.fromkeys(("api_route", "route", "websocket"), _FASTAPI_ROUTE),
            **dict.fromkeys(
                ("add_api_route", "add_route", "add_api_websocket_route"), _FASTAPI_ADD
            ),
            "include_router": Effect(("prefix",), inner=(0, "router"), uses=("dependencies",)),
            "mount": Effect((0, "path"), inner=(1, "app")),
            "middleware": _registers("middleware"),
            "add_middleware": _registers("middleware", 0, "dispatch"),
            "exception_handler": _registers("error_handler"),
            "add_exception_handler": _registers("error_handler", 1, "handler"),
            "on_event": _registers("entry_point"),
        }
    },
    bases={"starlette.BaseHTTPMiddleware": "middleware"},
    naming=Naming(("name",), {"mount": (2, "name"), "Mount": (3, "name")}, ":", by_handler=True),
    injectors=("fastapi.Depends", "fastapi.Security"),
    hooks=("__init__", "__call__", "dispatch"),
    plain_views=("starlette.HTTPEndpoint",),
    concatenates=True,
)

_URL = Effect((0, "route"), ANY, handler=(1, "view"), inner=(1, "view"), gives="patterns")
_VIEW_SET = Effect(
    (0, "prefix"),
    ANY,
    handler=(1, "viewset"),
    actions={
        "list": ("GET", "/"),
        "create": ("POST", "/"),
        "retrieve": ("GET", "/{pk}/"),
        "update": ("PUT", "/{pk}/"),
        "partial_update": ("PATCH", "/{pk}/"),
        "destroy": ("DELETE", "/{pk}/"),
    },
    gives="view set",
)
_NESTED_VIEW_SET = replace(
    _VIEW_SET, parent_keys=(3, "parents_query_lookups"), parent_key="parent_lookup_{}"
)
_REST_ROUTER = Effect(gives=ROUTER, inner_method="get_urls", trailing_slash=(0, "trailing_slash"))
_NESTED_ROUTER = replace(
    _REST_ROUTER,
    trailing_slash=("trailing_slash",),
    nested=NestedRouter((0, "parent_router"), (1, "parent_prefix"), ("lookup",), "nested_{}"),
)
_READ_ONLY = ("list", "retrieve")
_VIEW_SETS = ViewSets(
    inherited={
        "rest_framework.ModelViewSet": tuple(_VIEW_SET.actions),
        "rest_framework.ReadOnlyModelViewSet": _READ_ONLY,
        "rest_framework.UpdateModelMixin": ("update", "partial_update"),
        **{
            f"rest_framework.{name.title()}ModelMixin": (name,)
            for name in (*_READ_ONLY, "create", "destroy")
        },
    },
    key_attributes=("lookup_url_kwarg", "lookup_field"),
    decorator="rest_framework.action",
    mapping="mapping",
    path=(2, "url_path"),
    methods=(0, "methods"),
    is_for_item=(1, "detail"),
)
DJANGO = Framework(
    "django",
    (
        "django.urls",
        "django.conf.urls",
        "django.db",
        "django.core",
        "django.views",
        "rest_framework",
        "rest_framework_nested",
        "rest_framework_extensions",
    ),
    functions={
        **dict.fromkeys(("django.urls.path", "django.urls.re_path", "django.conf.urls.url"), _URL),
        **dict.fromkeys(
            ("django.urls.include", "django.conf.urls.include"),
            Effect(inner=(0, "arg"), gives="patterns"),
        ),
        "django.conf.urls.i18n_patterns": Effect(inner=(ALL,), gives="patterns"),
        "rest_framework.format_suffix_patterns": Effect(inner=(0, "urlpatterns"), gives="patterns"),
        **{
            f"{start}{kind}Router": effect
            for kind in ("Default", "Simple")
            for start, effect in (
                ("rest_framework.", _REST_ROUTER),
                ("rest_framework_nested.", _REST_ROUTER),
                ("rest_framework_nested.Nested", _NESTED_ROUTER),
                ("rest_framework_extensions.Extended", _REST_ROUTER),
            )
        },
        "rest_framework_nested.NestedMixin": _NESTED_ROUTER,
    },
    members={
        ROUTER: {
            "register": _VIEW_SET,
            **dict.fromkeys(("urls", "get_urls"), Effect(gives=RECEIVER)),
            "registry": Effect(gives="registry", shares_routes=True),
        },
        "registry": {"extend": Effect(inner=(0,), only_on="registry")},
        "view set": {"register": _NESTED_VIEW_SET},
    },
    bases={
        "django.db.Model": "model",
        "django.contrib.auth.AbstractUser": "model",
        "django.contrib.auth.AbstractBaseUser": "model",
        "django.utils.MiddlewareMixin": "middleware",
        "django.core.management.BaseCommand": "entry_point",
    },
    settings={
        "MIDDLEWARE": "middleware",
        **{f"handler{status}": "error_handler" for status in (400, 403, 404, 500)},
    },
    hooks=(
        *("__call__", "dispatch", "handle"),
        *(f"process_{each}" for each in ("request", "view", "response", "exception")),
    ),
    methods_attribute="http_method_names",
    method_decorators={
        "django.views.require_http_methods": (),
        "django.views.require_GET": ("GET",),
        "django.views.require_POST": ("POST",),
        "django.views.require_safe": ("GET", "HEAD"),
        "rest_framework.api_view": ("GET",),
    },
    plain_views=("django.views.View", "rest_framework.APIView", "rest_framework.ViewSet"),
    view_sets=_VIEW_SETS,
    naming=Naming(
        (3, "name"),
        {"include": (1, "namespace")},
        ":",
        module_variable="app_name",
        of_set=(2, "basename", "base_name"),
        set_attribute="queryset",
        set_endings=("list", "detail"),
    ),
    module_routes="urlpatterns",
    root_setting="ROOT_URLCONF",
    concatenates=True,
)

LIBRARIES = Framework(
    "libraries",
    (),
    functions={
        "click.command": _COMMAND,
        "click.group": _GROUP,
        **dict.fromkeys(("click.Group", "typer.Typer"), Effect(gives="commands")),
        "typer.run": _registers("entry_point", 0),
        "celery.Celery": Effect(gives="tasks"),
    },
    members={"commands": _COMMANDS, "tasks": {"task": _COMMAND}},
    bases=dict.fromkeys(
        (
            *("sqlalchemy.DeclarativeBase", "sqlalchemy.declarative_base"),
            *("flask_sqlalchemy.Model", "sqlmodel.SQLModel"),
            *("peewee.Model", "tortoise.Model", "pydantic.BaseModel", "pydantic.RootModel"),
            *("mongoengine.Document", "mongoengine.DynamicDocument", "beanie.Document"),
        ),
        "model",
    ),
    decorators={
        **dict.fromkeys(("dataclasses.dataclass", "pydantic.dataclass"), "model"),
        **dict.fromkeys(("attr.s", "attr.define", "attrs.define", "attrs.frozen"), "model"),
        **dict.fromkeys(
            ("celery.shared_task", "dramatiq.actor", "invoke.task", "nox.session"), "entry_point"
        ),
    },
)

FRAMEWORKS = (FLASK, FASTAPI, DJANGO, LIBRARIES)

_CLIENTS = (
    *("requests", "requests.api", "requests.Session", "requests.session"),
    *("requests.sessions.Session", "httpx", "httpx.Client", "httpx.AsyncClient"),
    *("aiohttp", "aiohttp.ClientSession"),
)
_BY_VERB = {verb.lower(): Sender(verb) for verb in VERBS[:7]}
HTTP_CLIENTS = members(_CLIENTS, **_BY_VERB, request=METHOD_FIRST, stream=METHOD_FIRST)
# What openapi-generator writes, since version 7 and before it.
HTTP_CLIENTS |= in_project(
    param_serialize=Sender(url=("resource_path",), methods=("method",)),
    call_api=Sender(url=(0, "resource_path"), methods=(1, "method")),
)
