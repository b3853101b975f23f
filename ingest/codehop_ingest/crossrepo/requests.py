"""Finds the HTTP requests that a project sends: each one's method, and what is known of its URL."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.crossrepo.declared_clients import declared_requests
from codehop_ingest.crossrepo.local_origins import LocalOrigins
from codehop_ingest.crossrepo.spec import ANY_NAME, IN_PROJECT, DeclaredClient, Sender
from codehop_ingest.crossrepo.url_strings import UrlStrings
from codehop_ingest.frameworks.origins import Origins, Place, arguments, distinct, keywords_in
from codehop_ingest.frameworks.spec import Argument
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.parts import home_of
from codehop_ingest.resolve import (
    External,
    ExternalCall,
    File,
    Site,
    SiteKind,
    Unresolved,
    file_read,
)
from codehop_queries.model.interface import ANY_METHOD, UNKNOWN_PART, Request
from codehop_queries.model.urls import parse_url

_NOISE = re.compile(r"\(\)|\[\]|\.default\b")
_SECRETS = re.compile(r"(?<=//)[^/]*@|(?<!\{)[?#].*", re.DOTALL)
_NOT_HTTP = re.compile(r"[a-z]+:(?!//)", re.IGNORECASE)
_UNFILLED = re.compile(r"%[sdv]")
_BETWEEN = "\ud802"
"""Joins a request's method, bases and URL, so that each caller fills them all in at once."""
BASE_URL: Argument = ("base_url", "baseURL", "baseUrl", "prefixUrl")
"""Where the call that makes a client gives the start of all its URLs."""
_HANDLER = "handler"
"""An object with a method, a URL and this member declares a route, and requests none."""


def write_requests(
    builder: GraphBuilder,
    file: File,
    clients: Mapping[str, Sender],
    declared: Sequence[DeclaredClient],
) -> None:
    found = set(declared_requests(builder, file, declared))
    if calls := list(_senders_in(builder, file, clients)):
        reader = _RequestReader(builder)
        found.update(each for sent in calls for each in reader.requests(*sent))
    builder.resolver.keys.update(file_read(home_of(each.source)) for each in found)
    masked = {each._replace(url=builder.masked_url(each.url)) for each in found}
    builder.write("requests", sorted(masked))


def _senders_in(
    builder: GraphBuilder, file: File, senders: Mapping[str, Sender]
) -> Iterator[tuple[Site, Sender]]:
    """The calls that send a request."""
    calling, sender_named = SiteKind.CALL, cache(lambda name: senders.get(_NOISE.sub("", name)))
    last_names = {name.rpartition(".")[2] for name in senders}
    for site in builder.sites_in(file) if senders else ():
        if site.kind is not calling:
            continue
        known: list[Sender] = []
        for outcome in site.outcomes:
            if type(outcome) is ExternalCall:
                names = [outcome.name]
            elif type(outcome) is Unresolved and outcome.name in last_names:
                # A call on an external result stays unresolved if the project has that name too.
                targets = builder.resolver.call_targets(site.owner.file, site.subject)
                names = [each.callee.name for each in targets if type(each.callee) is External]
            else:
                continue
            known += filter(None, map(sender_named, names))
        yield from ((site, sender) for sender in known or _generated(site, senders))


def _generated(site: Site, senders: Mapping[str, Sender]) -> list[Sender]:
    """How to read a call of a helper that a generator has written into the project."""
    call = site.subject
    sender = senders.get(f"{ANY_NAME}.{e.last_name(call.callee)}") or senders.get(ANY_NAME)
    if sender is None or ExternalCall in map(type, site.outcomes):
        return []
    if sender.variables or not sender.options:
        return [sender]
    for file, given in arguments(site.owner.file, call, sender.options):
        if type(given) is e.Cast and type(given.type) is e.Declared:
            names = file.scopes[given.type.scope].names.keys()
            has_method = not sender.methods or not names.isdisjoint(sender.methods)
            if has_method and not names.isdisjoint(sender.url) and _HANDLER not in names:
                return [sender]
    return []


class _RequestReader:
    def __init__(self, builder: GraphBuilder) -> None:
        self._builder, self._origins = builder, Origins(builder)
        self._local = LocalOrigins(builder)
        self._texts = UrlStrings(self._local)

    def requests(self, site: Site, sender: Sender) -> Iterator[Request]:
        call, line = Place(site.owner.file, site.subject), site.subject.line
        with self._builder.seeking(call.file, line, "a request's URL"):
            parts = (self._in_variables if sender.variables else self._in_arguments)(call, sender)
            readings = self._texts.completed(self._texts.joined(parts, _BETWEEN))
        for reading in readings:
            method, own_base, base, url = _UNFILLED.sub(UNKNOWN_PART, reading).split(_BETWEEN)
            method, base = method.upper() or sender.method, own_base or base
            base = base or sender.base
            whole = _SECRETS.sub("", f"{base}/{url}" if base and "://" not in url else url)
            if url and not _NOT_HTTP.match(whole) and parse_url(whole).keys:
                yield Request(
                    site.owner.id, line, method if method.isalpha() else ANY_METHOD, whole
                )

    def _in_arguments(self, call: Place, sender: Sender) -> list[list[str]]:
        """The methods, the call's own bases, the client's bases and the URLs."""
        methods = self._given(call, sender.methods, sender.options)
        if sender.base == IN_PROJECT:
            return [methods, [""], [""], self._urls(call, sender)]
        own = self._given(call, BASE_URL, sender.options)
        return [methods, own, self._bases(call, sender), self._urls(call, sender)]

    def _in_variables(self, call: Place, sender: Sender) -> list[list[str]]:
        """The same, from the variables that are in scope where the call's first argument is."""
        seen_from = [name for _, name in arguments(*call, (0,)) if type(name) is e.Name]

        def origins(names: Argument) -> list[Place]:
            wanted = [e.Name(name, at.scope) for at in seen_from for name in keywords_in(names)]
            found = [self._builder.resolver.lookup(call.file, each) for each in wanted]
            return [origin for each in found for origin in self._local.of_found(each)]

        methods = self._local.selected(origins(sender.options), keywords_in(sender.methods))
        return [self._texts.of_all(methods), [""], [""], self._texts.of_all(origins(sender.url))]

    def _urls(self, call: Place, sender: Sender) -> list[str]:
        """Where an object may stand for the whole request, its member is the URL."""
        given = arguments(*call, sender.url)
        if 0 in sender.options and not given:
            given = arguments(*call, sender.options)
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
            bases += self._given(maker, BASE_URL, options)
            for inner in distinct(origins.of_all(origins.results(maker))):
                bases += self._texts.as_made_by(self._given(inner, BASE_URL, options), maker)
        return list(dict.fromkeys(filter(None, bases))) or [""]

    def _given(self, call: Place, wanted: Argument, options: Argument) -> list[str]:
        """Some arguments, or else the members of that name in the options. Empty if absent."""
        if direct := arguments(*call, wanted):
            return self._texts.of_all(direct)
        objects = arguments(*call, options) if wanted else []
        members = [self._local.selected([each], keywords_in(wanted)) for each in objects]
        return self._texts.joined([self._texts.of_all(each) for each in members])
