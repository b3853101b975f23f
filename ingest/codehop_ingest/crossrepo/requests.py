"""Finds the HTTP requests that a project sends: each one's method, and what is known of its URL."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.crossrepo.local_origins import LocalOrigins
from codehop_ingest.crossrepo.spec import Sender
from codehop_ingest.crossrepo.url_strings import UrlStrings
from codehop_ingest.frameworks.origins import Origins, Place, arguments, distinct, keywords_in
from codehop_ingest.frameworks.spec import Argument
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import External, ExternalCall, Program, Site, SiteKind, Unresolved
from codehop_queries.model.interface import ANY_METHOD, UNKNOWN_PART, Request
from codehop_queries.model.urls import parse_url

_NOISE = re.compile(r"\(\)|\[\]|\.default\b")
_SECRETS = re.compile(r"(?<=//)[^/]*@|(?<!\{)[?#].*", re.DOTALL)
_NOT_HTTP = re.compile(r"[a-z]+:(?!//)", re.IGNORECASE)
_UNFILLED = re.compile(r"%[sdv]")
_BETWEEN = "\ud802"
"""Joins a request's method, bases and URL, so that each caller fills them all in at once."""
_BASE_URL: Argument = ("base_url", "baseURL", "prefixUrl")
"""Where the call that makes a client gives the start of all its URLs."""


def requests_of(
    builder: GraphBuilder, clients: Mapping[Program, Mapping[str, Sender]]
) -> list[Request]:
    reader = _RequestReader(builder)
    calls = [call for each in clients.items() for call in senders_in(builder, *each)]
    found = {each for sent in calls for each in reader.requests(*sent)}
    return sorted({each._replace(url=builder.masked_url(each.url)) for each in found})


def senders_in(
    builder: GraphBuilder, program: Program, senders: Mapping[str, Sender]
) -> Iterator[tuple[Site, Sender]]:
    """The calls that send a request."""
    calling, sender_named = SiteKind.CALL, cache(lambda name: senders.get(_NOISE.sub("", name)))
    last_names = {name.rpartition(".")[2] for name in senders}
    files = [file for file in builder.files if senders and file.program is program]
    for site in (site for file in files for site in builder.sites_in(file)):
        for outcome in site.outcomes if site.kind is calling else ():
            if type(outcome) is ExternalCall:
                names = [outcome.name]
            elif type(outcome) is Unresolved and outcome.name in last_names:
                # A call on an external result stays unresolved if the project has that name too.
                targets = builder.resolver.call_targets(site.owner.file, site.subject)
                names = [each.callee.name for each in targets if type(each.callee) is External]
            else:
                continue
            yield from ((site, sender) for sender in map(sender_named, names) if sender)


class _RequestReader:
    def __init__(self, builder: GraphBuilder) -> None:
        self._builder, self._origins = builder, Origins(builder)
        self._local = LocalOrigins(builder)
        self._texts = UrlStrings(self._local)

    def requests(self, site: Site, sender: Sender) -> Iterator[Request]:
        call, line = Place(site.owner.file, site.subject), site.subject.line
        with self._builder.seeking(call.file, line, "a request's URL"):
            methods = self._given(call, sender.methods, sender.options)
            own = self._given(call, _BASE_URL, sender.options)
            parts = [methods, own, self._bases(call, sender), self._urls(call, sender)]
            readings = self._texts.completed(self._texts.joined(parts, _BETWEEN))
        for reading in readings:
            method, own_base, base, url = _UNFILLED.sub(UNKNOWN_PART, reading).split(_BETWEEN)
            method, base = method.upper() or sender.method, own_base or base
            whole = _SECRETS.sub("", f"{base}/{url}" if base and "://" not in url else url)
            if url and not _NOT_HTTP.match(whole) and parse_url(whole).keys:
                yield Request(
                    site.owner.id, line, method if method.isalpha() else ANY_METHOD, whole
                )

    def _urls(self, call: Place, sender: Sender) -> list[str]:
        """Where an object may stand for the whole request, its member is the URL."""
        given = arguments(*call, sender.url)
        if 0 in sender.options:
            given += self._local.selected(given, keywords_in(sender.url))
        return self._texts.of_all(given)

    def _bases(self, call: Place, sender: Sender) -> list[str]:
        """What the client puts before a URL."""
        assert type(call.expression) is e.Call
        callee, origins = call.expression.callee, self._origins
        client = callee.base if type(callee) is e.Member else callee
        options = (0,) if sender.options else ()
        bases: list[str] = []
        for maker in distinct(origins.of(call.at(client))):
            bases += self._given(maker, _BASE_URL, options)
            for inner in distinct(origins.of_all(origins.results(maker))):
                bases += self._texts.as_made_by(self._given(inner, _BASE_URL, options), maker)
        return list(dict.fromkeys(filter(None, bases))) or [""]

    def _given(self, call: Place, wanted: Argument, options: Argument) -> list[str]:
        """Some arguments, or else the members of that name in the options. Empty if absent."""
        if direct := arguments(*call, wanted):
            return self._texts.of_all(direct)
        objects = arguments(*call, options) if wanted else []
        members = [self._local.selected([each], keywords_in(wanted)) for each in objects]
        return self._texts.joined([self._texts.of_all(each) for each in members])
