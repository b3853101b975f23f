"""How Go's tests send requests, and how its servers redirect. See `requests.spec`."""

from codehop_ingest.crossrepo.spec import METHOD_FIRST, Sender
from codehop_ingest.requests.spec import Client, Redirects, Requesting, by_verb

_NEW = {"NewRequest": METHOD_FIRST, "NewRequestWithContext": Sender(url=(2,), methods=(1,))}

REQUESTING = Requesting(
    (
        Client(r"^net/http/httptest\.New", _NEW),
        Client(
            r"^net/http\.(New|(Default)?Client\b|Get$|Head$|Post)|^net/http/httptest\.Server\b",
            _NEW | by_verb("{title}") | {"PostForm": Sender("POST")},
            follows=True,
            has_network=True,
        ),
        Client(r"/httpexpect\b", by_verb("{upper}") | {"Request": METHOD_FIRST}, follows=True),
        Client(r"/(resty|apitest)\b", by_verb("{title}"), follows=True),
    ),
    Redirects(
        functions={"net/http.Redirect": (2,), "net/http.RedirectHandler": (0,)},
        methods={"Redirect": (-1,)},
    ),
    first_match=("gorilla/mux", "fiber"),
)
