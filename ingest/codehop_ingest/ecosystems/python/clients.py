"""How Python's tests send requests, and how its servers redirect. See `requests.spec`."""

from codehop_ingest.crossrepo.spec import METHOD_FIRST, Sender
from codehop_ingest.frameworks.spec import ANY
from codehop_ingest.requests.spec import Client, Redirects, Requesting, by_verb

_URL = (0, "url", "path")
_SENDERS = {
    **by_verb(url=_URL),
    **dict.fromkeys(("request", "stream", "build_request"), METHOD_FIRST),
    "generic": Sender(url=(1, "path"), methods=(0, "method")),
    "open": Sender(ANY, _URL, ("method",)),
    **dict.fromkeys(("websocket_connect", "ws_connect", "websocket"), Sender(url=_URL)),
}
_SWITCHES = ("follow", "follow_redirects", "allow_redirects")

_CLIENTS = (
    Client(
        r"^(fastapi|starlette|litestar)\..*TestClient\b|^aiohttp\.test_utils\.",
        _SENDERS,
        follows=True,
        switches=_SWITCHES,
    ),
    Client(
        r"^django\.test\..*(Client|\.(async_)?client)\b|^rest_framework\.test\..*[cC]lient\b"
        r"|\btest_client\b|^(flask|quart)\.testing\.|^werkzeug\.(test\.)?Client\b"
        r"|^httpx\.(Async)?Client\b",
        _SENDERS,
        switches=_SWITCHES,
        variables=r"(\w+_)?client(_\w+|\d)?",
    ),
    Client(
        r"^(django\.test|rest_framework\.test|pytest_django)\.",
        {"assertRedirects": Sender(url=(1, "expected_url"))},
    ),
    Client(
        r"^(django_)?webtest\.",
        by_verb() | by_verb("{lower}_json") | {"submit": Sender(ANY, ()), "click": Sender(url=())},
        followers=("follow", "maybe_follow"),
    ),
    Client(r"^(requests|httpx|aiohttp)\.", _SENDERS, True, _SWITCHES, has_network=True),
    # A browser requests whatever a page refers to.
    Client(r"^(selenium|splinter)\.", dict.fromkeys(("get", "visit"), Sender(url=()))),
    Client(r"^playwright\.", {"goto": Sender(url=())}, variables="page"),
    Client(r"^urllib\.request\.", {"urlopen": Sender(ANY)}, follows=True, has_network=True),
)

_SUCCESS = ("success_url", "get_success_url")
_REDIRECTS = Redirects(
    functions={
        **{f"{package}.redirect": (0, "location") for package in ("flask", "quart", "werkzeug")},
        "werkzeug.RequestRedirect": (0, "new_url"),
        "django.shortcuts.redirect": (0, "to"),
        "django.HttpResponseRedirect": (0, "redirect_to"),
        "django.HttpResponsePermanentRedirect": (0, "redirect_to"),
        **{f"{package}.RedirectResponse": (0, "url") for package in ("fastapi", "starlette")},
    },
    views={
        **{f"django.{kind}View": _SUCCESS for kind in ("Form", "Create", "Update", "Delete")},
        "django.RedirectView": ("url", "pattern_name", "get_redirect_url"),
        **{f"django.{kind}View": ("next_page", *_SUCCESS) for kind in ("Login", "Logout")},
    },
    settings=("LOGIN_URL", "LOGIN_REDIRECT_URL", "LOGOUT_REDIRECT_URL", "login_view"),
)

REQUESTING = Requesting(
    _CLIENTS,
    _REDIRECTS,
    stand_ins=r"RequestFactory\b|^(responses|respx|requests_mock|aioresponses|unittest\.mock|mock)\."
    r"|^(redis|boto3|os)\.",
    tables={"pytest.parametrize": ((0, "argnames"), (1, "argvalues"))},
    first_match=("django", "fastapi"),
)
