"""The HTTP requests that a project sends: each one's method, and as much of its URL as is seen."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from codehop_ingest import expressions as e
from codehop_ingest.link.border.clients import BASE_URL, SENDERS, Sender
from codehop_ingest.link.border.url_texts import UrlTexts
from codehop_ingest.link.frameworks.declarations import Argument
from codehop_ingest.link.frameworks.origins import Origins, Place, arguments
from codehop_ingest.link.linking import Linking
from codehop_ingest.resolve import OutsideCall, Unresolved
from codehop_ingest.resolve.sites import Site, Use
from codehop_ingest.resolve.values import External
from codehop_queries.links.border import ANY_METHOD, UNKNOWN_PART, Request
from codehop_queries.links.urls import address_of

_NOISE = re.compile(r"\(\)|\[\]|\.default\b")
_SECRETS = re.compile(r"(?<=//)[^/]*@|(?<!\{)[?#].*", re.DOTALL)
_LAST_NAMES = {name.rpartition(".")[2] for name in SENDERS}


def requests_of(linking: Linking) -> list[Request]:
    reader = _Reader(linking)
    return sorted({each for sent in senders_in(linking) for each in reader.requests(*sent)})


def senders_in(linking: Linking) -> Iterator[tuple[Site, Sender]]:
    """The calls that send a request."""
    calling, sender_named = Use.CALL, cache(lambda name: SENDERS.get(_NOISE.sub("", name)))
    for site in linking.sites:
        for outcome in site.outcomes if site.use is calling else ():
            if type(outcome) is OutsideCall:
                names = [outcome.name]
            elif type(outcome) is Unresolved and outcome.name in _LAST_NAMES:
                # What an outside call gave is doubted if the project has a member of that name.
                targets = linking.resolver.calls.targets(site.owner.unit, site.subject)
                names = [each.callee.name for each in targets if type(each.callee) is External]
            else:
                continue
            yield from ((site, sender) for sender in map(sender_named, names) if sender)


class _Reader:
    def __init__(self, linking: Linking) -> None:
        self._origins = Origins(linking)
        self._texts = UrlTexts(self._origins)

    def requests(self, site: Site, sender: Sender) -> Iterator[Request]:
        call = Place(site.owner.unit, site.subject)
        urls = self._strings(self._given(call, sender.url))
        choices = self._texts.methods(self._given(call, sender.methods))
        methods = [m for each in choices for m in each or [ANY_METHOD]] or [sender.method]
        # A helper that takes both from its callers has one of each for every call.
        is_paired = len(methods) == len(urls)
        pairs = zip(methods, urls, strict=True) if is_paired else product(methods, urls)
        for (method, url), base in product(pairs, self._bases(call)):
            whole = _SECRETS.sub("", f"{base}/{url}" if base and "://" not in url else url)
            if address_of(whole).keys:
                yield Request(site.owner.id, site.subject.line, method, whole)

    def _bases(self, call: Place) -> list[str]:
        """What the client puts before a URL."""
        assert type(call.expression) is e.Call
        callee = call.expression.callee
        client = callee.base if type(callee) is e.Member else callee
        makers = [
            each for each in self._origins.of(call.at(client)) if type(each.expression) is e.Call
        ]
        makers += self._origins.of_all(r for each in makers for r in self._origins.results(each))
        given = [place for each in (call, *makers) for place in self._given(each, BASE_URL)]
        return list(dict.fromkeys(self._strings(given))) or [""]

    def _given(self, call: Place, wanted: Argument) -> list[Place]:
        """Some arguments, or the members of that name in the object literals among them."""
        if type(call.expression) is not e.Call:
            return []
        members = [
            origin.at(binding.value)
            for origin in self._origins.of_all(map(call.at, call.expression.arguments))
            if type(origin.expression) is e.Declared
            for name, bindings in origin.unit.bodies[origin.expression.scope].names.items()
            if name in wanted
            for binding in bindings
            if binding.value is not None
        ]
        direct = arguments(call.unit, call.expression, wanted)
        plain = [each for each in direct if not self._is_object(each)]
        return plain or members

    def _is_object(self, place: Place) -> bool:
        return any(type(each.expression) is e.Declared for each in self._origins.of(place))

    def _strings(self, places: list[Place]) -> list[str]:
        return [text for each in places for text in self._texts.of(each) or [UNKNOWN_PART]]
