"""The HTTP clients that are known, as data. Names are outside names without `()` and `[]`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from codehop_ingest.frameworks.declarations import Argument


class Sender(NamedTuple):
    """A function that sends a request. A keyword may also be a member of an object literal."""

    method: str = "GET"
    """What it uses unless `methods` gives another."""
    url: Argument = (0, "url")
    methods: Argument = ()
    options: Argument = ()
    """Where such an object literal may stand."""


BASE_URL: Argument = ("base_url", "baseURL", "prefixUrl")
"""Where the call that makes a client gives the start of all its URLs."""

_VERBS = ("get", "post", "put", "patch", "delete", "head", "options")
_METHOD_FIRST = Sender(url=(1, "url"), methods=(0, "method"))
_WITH_OPTIONS = Sender(methods=("method",), options=(0, 1))


def _members(owners: Iterable[str], **senders: Sender) -> dict[str, Sender]:
    return {f"{owner}.{name}": sender for owner in owners for name, sender in senders.items()}


_BY_VERB = {verb: Sender(verb.upper()) for verb in _VERBS}
_BY_VERB_WITH_OPTIONS = {verb: Sender(verb.upper(), options=(1, 2)) for verb in _VERBS}
_PYTHON = (
    *("requests", "requests.api", "requests.Session", "requests.session"),
    *("requests.sessions.Session", "httpx", "httpx.Client", "httpx.AsyncClient"),
    *("aiohttp", "aiohttp.ClientSession"),
)
_AXIOS = ("axios", "axios.create", "axios.AxiosInstance", "ky", "ky.create")
_FETCH = ("fetch", "window.fetch", "globalThis.fetch", "node-fetch", "cross-fetch", "undici.fetch")

SENDERS: dict[str, Sender] = {
    **_members(_PYTHON, **_BY_VERB, request=_METHOD_FIRST, stream=_METHOD_FIRST),
    **_members(_AXIOS, **_BY_VERB_WITH_OPTIONS, request=_WITH_OPTIONS),
    **dict.fromkeys((*_FETCH, *_AXIOS), _WITH_OPTIONS),
    **_members(
        ("net/http", "net/http.Client", "net/http.DefaultClient"),
        Get=Sender(),
        Head=Sender("HEAD"),
        Post=Sender("POST"),
        PostForm=Sender("POST"),
    ),
    "net/http.NewRequest": _METHOD_FIRST,
    "net/http.NewRequestWithContext": Sender(url=(2,), methods=(1,)),
    **_members(
        ("org.springframework.web.client.RestTemplate",),
        getForObject=Sender(),
        getForEntity=Sender(),
        postForObject=Sender("POST"),
        postForEntity=Sender("POST"),
        put=Sender("PUT"),
        delete=Sender("DELETE"),
        exchange=Sender(methods=(1,)),
    ),
}
