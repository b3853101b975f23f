"""How tests in C# send requests, and how servers redirect. See `requests.spec`."""

from codehop_ingest.crossrepo.spec import Sender
from codehop_ingest.frameworks.spec import ANY
from codehop_ingest.requests.spec import Client, Redirects, Requesting, by_verb

_URL = (0, "requestUri")
SENDERS = {
    **by_verb("{title}Async", _URL),
    **by_verb("{title}AsJsonAsync", _URL),
    **by_verb("{title}FromJsonAsync", _URL),
    **{f"Get{kind}Async": Sender(url=_URL) for kind in ("String", "Stream", "ByteArray")},
}
MESSAGE = {"HttpRequestMessage": Sender(url=(1, "requestUri"), methods=(0, "method"))}

REQUESTING = Requesting(
    (
        Client(
            r"\b(HttpClient|HttpRequestMessage|Create(Default)?Client|GetTestClient|TestServer)\b",
            {**SENDERS, **MESSAGE, "CreateRequest": Sender(ANY)},
            follows=True,
            variables=r"\w*[cC]lient",
        ),
    ),
    Redirects(
        methods={
            **dict.fromkeys(("Redirect", "RedirectPermanent", "LocalRedirect"), (0,)),
            **{f"RedirectTo{kind}": () for kind in ("Action", "Page", "Route")},
        }
    ),
)
