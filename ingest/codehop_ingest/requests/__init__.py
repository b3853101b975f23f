"""The pass that ties test code to the routes that it requests, by HTTP_CALLS edges.

An edge starts at the code that chooses the URL, which is a helper's caller if the helper is passed
it. Code that may request any route is marked instead. Clients are declared in
`ecosystems/LANGUAGE/clients.py`, in the terms of `spec`.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.crossrepo.requests import BASE_URL
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place, arguments, distinct, keywords_in
from codehop_ingest.frameworks.spec import ANY, VERBS, Argument
from codehop_ingest.requests.redirects import ANYWHERE, Redirections
from codehop_ingest.requests.routing import routing_of
from codehop_ingest.requests.senders import Sending, calls_in_tests, sendings_in
from codehop_ingest.requests.spec import Client, Requesting
from codehop_ingest.requests.urls import NAMED, Reading, Urls
from codehop_ingest.resolve import File, Symbol
from codehop_queries.model.interface import UNKNOWN_PART
from codehop_queries.model.schema import ANY_ROUTE, CONFIDENCE, KNOWN_ROUTES, REDIRECT
from codehop_queries.model.urls import is_private, parse_url

_BETWEEN = "\ud802"
"""Joins the parts of a request, so that each caller of a helper fills them all in at once."""
_NO = frozenset({"false", "0", "manual", "error"})


def add_requests(
    context: FrameworkContext, spec: Requesting, links: Mapping[str, Argument]
) -> None:
    """`links` are the functions that give a route's path for its name."""
    sendings = sendings_in(context.builder, context.names, spec, context.files)
    requests = cache(lambda: _Requests(context, spec, Urls(context, spec, links)))
    for sending in sendings:
        requests().add(sending)


class _Requests:
    def __init__(self, context: FrameworkContext, spec: Requesting, urls: Urls) -> None:
        self._builder, self._urls, self._prepared = context.builder, urls, spec.prepared
        self._routing = self._builder.shared(routing_of, frozenset(spec.first_match))
        self._language = context.program.name
        self._followers = {name for client in spec.clients for name in client.followers}
        self._called = cache(self._followers_in)

    def _followers_in(self, file: File) -> set[tuple[Symbol, str]]:
        """Each function, with each follower that it calls."""
        calls = calls_in_tests(self._builder, [file] if self._followers else ())
        return {
            (it.owner, name) for it in calls if (name := e.last_name(it.subject)) in self._followers
        }

    def add(self, sending: Sending) -> None:
        owner, line = sending.site.owner, sending.site.subject.line
        if sending.is_guess and (owner.file.facts.path, line) in self._routing.declared_at:
            return
        first = arguments(owner.file, sending.site.subject, (0,)) if self._prepared else []
        made = [e.last_name(each.expression) for each in self._urls.origins.of_all(first)]
        if made and set(made).issubset(self._prepared):
            return
        with self._builder.bounds.watch() as losses:
            texts = self._urls.strings.joined(self._parts(sending), _BETWEEN)
            readings = list(self._urls.readings(texts, owner, line))
        if losses and not sending.is_guess:
            self._mark(owner, ANY_ROUTE)
        for reading in readings:
            self._add_reading(sending, reading)

    def _parts(self, sending: Sending) -> list[list[str]]:
        """The methods, the call's and the client's switches, the client's bases and the URLs."""
        site, client, sender = sending
        call, origins = Place(site.owner.file, site.subject), self._urls.origins
        callee = site.subject.callee
        receiver = [call.at(callee.base)] if type(callee) is e.Member else []
        makers = [] if sending.is_guess else distinct(origins.of_all(receiver))
        makers = distinct(
            [*makers, *origins.of_all(it for m in makers for it in origins.results(m))]
        )
        given = arguments(*call, sender.url) or arguments(*call, sender.options[:1])
        if 0 in sender.options:
            named = origins.selected(given, keywords_in(sender.url))
            given = named if any(self._urls.strings.of_all(named)) and _has_object(given) else given
        is_spread = e.SPREAD_KEYWORDS in site.subject.labels
        return [
            self._given([call], sender.methods, sender.options)
            if sender.methods
            else [_chained_verb(receiver) if sender.method == ANY else ""],
            [UNKNOWN_PART] if is_spread else self._given([call], client.switches, sender.options),
            self._given(makers, client.switches, ()),
            self._given(makers, BASE_URL, ()),
            self._urls.strings.of_all(given),
        ]

    def _given(self, calls: list[Place], wanted: Argument, options: Argument) -> list[str]:
        """Some arguments, or else the members of that name in the options. Empty if absent."""
        origins, texts = self._urls.origins, []
        for call in calls if wanted else ():
            objects = arguments(*call, options)
            given = arguments(*call, wanted) or origins.selected(objects, keywords_in(wanted))
            texts += self._urls.strings.of_all(given)
        return list(dict.fromkeys(texts)) or [""]

    def _add_reading(self, sending: Sending, reading: Reading) -> None:
        (site, client, sender), owner = sending, reading.owner
        method, switch, default, base, url = reading.text.split(_BETWEEN)
        method = method.upper() or sender.method
        method = method if method in VERBS else ANY
        is_path = url.startswith("/") or NAMED.match(url) is not None
        if base and "://" not in url and not NAMED.search(url):
            url = f"{base}/{url}" if url and not url.startswith(UNKNOWN_PART) else url
        host = parse_url(url).host
        if (client.has_network and not is_private(host)) or (sending.is_guess and not is_path):
            return
        routes, is_whole = self._routing.taking(method, url, owner)
        self._mark(owner, KNOWN_ROUTES if routes else ANY_ROUTE)
        confidence = CONFIDENCE["type" if is_whole and not sending.is_guess else "inferred"]
        for route in routes:
            self._add_edge(reading, route, confidence)
        is_sent = host or base or not client.has_network
        if is_sent and self._follows(client, switch or default, (site.owner, owner)):
            redirections = self._builder.shared(Redirections, self._language)
            for target in {it for route in routes for it in redirections.after(route, method)}:
                if target == ANYWHERE:
                    self._mark(owner, ANY_ROUTE)
                elif target not in routes:
                    self._add_edge(reading, target, CONFIDENCE["inferred"], is_redirect=True)

    def _follows(self, client: Client, switch: str, senders: tuple[Symbol, ...]) -> bool:
        if any((it, name) in self._called(it.file) for it in senders for name in client.followers):
            return True
        return switch.lower() not in _NO if switch else client.follows

    def _add_edge(
        self, reading: Reading, route: str, confidence: float, is_redirect: bool = False
    ) -> None:
        """An edge is indirect only if all its requests are."""
        is_new = ("HTTP_CALLS", reading.owner.id, route) not in self._builder.edges
        properties = self._builder.add_edge(
            "HTTP_CALLS", reading.owner.id, route, reading.line
        ).properties
        properties["confidence"] = max(confidence, properties.get("confidence", 0))
        if not is_redirect:
            properties.pop("indirect", None)
        elif is_new:
            properties["indirect"] = REDIRECT

    def _mark(self, sender: Symbol, reach: str) -> None:
        properties = self._builder.properties(sender.id)
        if properties.get("requests") != ANY_ROUTE:
            properties["requests"] = reach


def _has_object(places: list[Place]) -> bool:
    return not all(
        isinstance(each.expression, e.Literal | e.Unknown | e.Element) for each in places
    )


def _chained_verb(receiver: list[Place]) -> str:
    """The method of a request that is built as in `client.get().uri(path)`."""
    verbs = [e.last_name(each.expression).upper() for each in receiver]
    return next((each for each in verbs if each in VERBS), "")
