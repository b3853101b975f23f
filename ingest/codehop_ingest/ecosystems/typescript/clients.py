"""How tests in TypeScript and JavaScript send requests, and how servers redirect."""

from codehop_ingest.crossrepo.spec import Sender
from codehop_ingest.requests.spec import Client, Redirects, Requesting, by_verb

_BY_VERB = by_verb() | {"del": Sender("DELETE")}
_WITH_OPTIONS = Sender(url=(0, "url", "path"), methods=("method",), options=(0, 1))

REQUESTING = Requesting(
    (
        Client(r"^(supertest|superwstest|light-my-request)\b", _BY_VERB, followers=("redirects",)),
        Client(r"^(chai|chai-http|superagent|pactum)\b", _BY_VERB, follows=True),
        Client(
            r"^(fastify|light-my-request|@nestjs/platform-fastify|@hapi/hapi)\b",
            {"inject": _WITH_OPTIONS},
            variables="app|server|fastify",
        ),
        Client(r"^(@hono/|hono\b)", {"request": _WITH_OPTIONS}, variables="app"),
        Client(
            r"^(globalThis\.|globals\.|node-fetch\b|undici\b|axios\b|got\b|fetch$|Request$)",
            _BY_VERB | dict.fromkeys(("fetch", "Request", "axios"), _WITH_OPTIONS),
            follows=True,
            switches=("redirect", "maxRedirects"),
            has_network=True,
        ),
        Client(r"^@playwright/", _BY_VERB, follows=True),
        # A browser requests whatever a page refers to.
        Client(r"^(@playwright/|puppeteer\b)", {"goto": Sender(url=())}, variables="page"),
        Client(r"^cy\b", {"visit": Sender(url=())}, variables="cy"),
    ),
    Redirects(methods={"redirect": (slice(0, 2),)}),
    prepared=("Request",),
    stand_ins=r"^(nock|msw|fetch-mock|axios-mock-adapter|sinon|express|@angular/core)\b",
    first_match=("express", "hono", "koa", "nestjs"),
)
