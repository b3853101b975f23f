"""The template engines of Python, and how routes are named. See `templates.spec`."""

import re

from codehop_ingest.languages.template.vocabulary import JINJA
from codehop_ingest.templates.spec import ModelView, Registration, Render, Templating, ViewClasses

_NAME = ("template_name", "template", "name")
_WITH_REQUEST = Render((1, *_NAME), (2, "context"), adds={"request": (0, "request")})
_BY_NAME = Render((0, *_NAME), (1, "context"), adds={"request": (2, "request")})
_LOADS = Render((0, *_NAME, "template_name_list", "names"), loads=True)
_LOADED = Render(data=(0, "context"), keywords=True, on_loaded=True)
_FLASK = Render((0, "template_name_or_list"), keywords=True)
_MAIL = ("email_template_name", "subject_template_name", "html_email_template_name")
_RENDERS = {
    "django.shortcuts.render": _WITH_REQUEST,
    "django.template.TemplateResponse": _WITH_REQUEST,
    "django.template.SimpleTemplateResponse": _BY_NAME,
    "django.shortcuts.render_to_response": _BY_NAME,
    "django.template.render_to_string": _BY_NAME,
    "django.template.get_template": _LOADS,
    "django.template.select_template": _LOADS,
    "django.template.render": _LOADED,
    "django.as_view": Render(
        ("template_name", *_MAIL),
        ("extra_context",),
        adds={"object": ("model",), "object_list": ("queryset",)},
    ),
    "rest_framework.Response": Render(("template_name",), (0, "data")),
    **{
        f"{package}.{name}": _FLASK
        for package in ("flask", "quart")
        for name in ("render_template", "stream_template")
    },
    **{
        f"{package}.{name}": _LOADS
        for package in ("jinja2", "flask", "quart", "fastapi", "starlette")
        for name in ("get_template", "select_template", "get_or_select_template")
    },
    **{
        f"{package}.{name}": _LOADED
        for package in ("jinja2", "flask", "fastapi", "starlette")
        for name in ("render", "render_async", "stream", "generate")
    },
    # The name came first until Starlette put the request before it.
    **dict.fromkeys(
        ("fastapi.TemplateResponse", "starlette.TemplateResponse"),
        Render((0, 1, "name"), (1, 2, "context")),
    ),
    "aiohttp_jinja2.render_template": Render((0, "template_name"), (2, "context")),
    **dict.fromkeys(
        ("flask_themes2.render_theme_template", "flask_themes.render_theme_template"),
        Render((1, "template_name"), keywords=True),
    ),
    "flask.get_template_attribute": _LOADS,
    "bottle.jinja2_template": _FLASK,
}

_ONE = ("object", "{model}")
_GENERIC = "django.views"
_VIEWS = ViewClasses(
    template=r"(\w+_)?template(_name\w*)?|get_template_names?",
    context=("get_context_data", "get_context", "extra_context"),
    instances={"form_class": "form"},
    itself="view",
    bases={
        f"{_GENERIC}.DetailView": ModelView("{app}/{model}_detail.html", _ONE),
        f"{_GENERIC}.DateDetailView": ModelView("{app}/{model}_detail.html", _ONE),
        f"{_GENERIC}.CreateView": ModelView("{app}/{model}_form.html", _ONE),
        f"{_GENERIC}.UpdateView": ModelView("{app}/{model}_form.html", _ONE),
        f"{_GENERIC}.DeleteView": ModelView("{app}/{model}_confirm_delete.html", _ONE),
        **{
            f"django.contrib.auth.{name}View": ModelView(f"registration/{page}.html")
            for name, page in (
                ("Login", "login"),
                ("Logout", "logged_out"),
                ("PasswordChange", "password_change_form"),
                ("PasswordReset", "password_reset_form"),
                ("PasswordResetConfirm", "password_reset_confirm"),
            )
        },
        f"{_GENERIC}.SingleObjectMixin": ModelView(one=_ONE),
        **{
            f"{_GENERIC}.{name}": ModelView(
                f"{{app}}/{{model}}{ending}.html", many=("object_list", "{model}_list", *more)
            )
            for name, ending, *more in (
                ("ListView", "_list", "page_obj"),
                ("MultipleObjectMixin", "_list", "page_obj"),
                ("ArchiveIndexView", "_archive", "latest"),
                *(
                    (f"{span}ArchiveView", f"_archive_{span.lower()}")
                    for span in ("Year", "Month", "Week", "Day")
                ),
            )
        },
    },
    model=("model", "queryset", "get_queryset", "get_object", "form_class.Meta.model"),
    model_name="context_object_name",
    ending="template_name_suffix",
)

_TAG = Registration(
    (0, 1, "name"), (0, 1, "func", "filter_func", "compile_function"), is_loaded=True
)
_FILTER = Registration((0, 1, "name"), (0, "f"))
_GLOBAL = Registration((0, 1, "name"), (0, "f"), is_global=True)
_REGISTRATIONS = {
    **{
        f"django.template.{name}": _TAG
        for name in ("filter", "tag", "simple_tag", "simple_block_tag")
    },
    "django.template.inclusion_tag": Registration(
        ("name",), ("func",), renders=(0, "filename"), is_loaded=True
    ),
    **{
        f"{package}.{start}{name}": registration
        for package in ("flask", "quart")
        for start in ("", "app_", "add_", "add_app_")
        for name, registration in (
            ("template_filter", _FILTER),
            ("template_test", _FILTER),
            ("template_global", _GLOBAL),
            ("context_processor", Registration(value=(0,), provides=True)),
        )
    },
}

_DERIVED = re.compile(r"get_(\w+)_display|(\w+)_id")


def _derived_from(name: str) -> str:
    """The field for which a model gets a further member."""
    found = _DERIVED.fullmatch(name)
    return found[1] or found[2] if found else ""


TEMPLATING = Templating(
    JINJA,
    _RENDERS,
    _VIEWS,
    setters=("setdefault",),
    mergers=("update", "copy", "dict", "Context", "RequestContext", "get_context_data"),
    all_locals="locals",
    registrations=_REGISTRATIONS,
    tables={"filters": _FILTER, "tests": _FILTER, "globals": _GLOBAL},
    setting="TEMPLATES",
    shared={"flask.g": "g", "quart.g": "g"},
    aliases={"user": ("request", "user")},
    links={
        **dict.fromkeys(
            ("django.reverse", "django.reverse_lazy", "rest_framework.reverse"), (0, "viewname")
        ),
        **dict.fromkeys(("django.shortcuts.redirect", "django.shortcuts.resolve_url"), (0, "to")),
        "django.as_view": ("pattern_name",),
        **{
            f"rest_framework.Hyperlinked{kind}Field": (0, "view_name")
            for kind in ("Identity", "Related")
        },
        **dict.fromkeys(("flask.url_for", "quart.url_for"), (0, "endpoint")),
        **{
            f"{package}.{name}": (0,)
            for package in ("fastapi", "starlette")
            for name in ("url_for", "url_path_for")
        },
    },
    link_functions=("url_for", "url", "reverse"),
    theme_functions=("theme",),
    derived_from=_derived_from,
    stand_ins={"django.forms.ModelForm": "Meta.model"},
)
