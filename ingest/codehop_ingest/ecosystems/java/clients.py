"""How Java's tests send requests, and how its servers redirect. See `requests.spec`."""

from codehop_ingest.crossrepo.spec import METHOD_FIRST, Sender
from codehop_ingest.frameworks.spec import ANY
from codehop_ingest.requests.spec import Client, Redirects, Requesting, by_verb

_TEMPLATES = {
    **by_verb("{lower}ForObject"),
    **by_verb("{lower}ForEntity"),
    "postForLocation": Sender("POST"),
    "headForHeaders": Sender("HEAD"),
    "put": Sender("PUT"),
    "delete": Sender("DELETE"),
    **dict.fromkeys(("exchange", "execute"), Sender(ANY, methods=(1,))),
}

REQUESTING = Requesting(
    (
        Client(
            r"\b(MockMvcRequestBuilders|RestDocumentationRequestBuilders)\.\w+$",
            by_verb() | {"multipart": Sender(ANY), "request": METHOD_FIRST},
        ),
        Client(r"\b(WebTestClient|MockMvcTester|RestTestClient)\b", {"uri": Sender(ANY)}),
        Client(r"\b(Test)?RestTemplate\b", _TEMPLATES, follows=True),
        Client(r"\b(RestClient|WebClient|HttpRequest)\b", {"uri": Sender(ANY)}, follows=True),
        Client(r"\brestassured\.", by_verb() | {"request": METHOD_FIRST}, follows=True),
        Client(r"\b(JerseyTest|ws\.rs\.client)\b", {"target": Sender(url=())}),
    ),
    Redirects(
        functions={"org.springframework.RedirectView": (0,)},
        methods={"sendRedirect": (0,), "seeOther": (0,), "temporaryRedirect": (0,)},
        prefix="redirect:",
    ),
    stand_ins=r"\b(wiremock|mockito|mockserver)\.",
)
