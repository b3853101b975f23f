"""Finds the calls by which test code sends a request. It asks only for names and types."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.crossrepo.spec import Sender
from codehop_ingest.frameworks.dotted_names import DottedNames
from codehop_ingest.frameworks.spec import ANY, VERBS
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.requests.spec import Client, Requesting
from codehop_ingest.resolve import ExternalCall, File, ResolvedEdge, Site, SiteKind, Values

_COMPUTED = "*"
"""The name of a method that is chosen at run time."""
_BY_ANY_METHOD = Sender(ANY)
_UNSEEN = Client(
    "",
    {verb.lower(): Sender(verb, (0, "url", "path")) for verb in VERBS[:7]},
    True,
    ("follow", "follow_redirects"),
)
"""What is taken for a client only if it is given a path that a route has."""


class Sending(NamedTuple):
    site: Site
    client: Client
    sender: Sender

    @property
    def is_guess(self) -> bool:
        return self.client is _UNSEEN


def sendings_in(
    builder: GraphBuilder, names: DottedNames, spec: Requesting, files: Iterable[File]
) -> Iterator[Sending]:
    wanted = {name for client in spec.clients for name in client.senders} | {_COMPUTED}
    for site in calls_in_tests(builder, files if spec.clients else ()):
        outside = [each.name for each in site.outcomes if type(each) is ExternalCall]
        receiver, spelled = _head(site.subject.callee)
        # A sender may be held by a variable, or imported under another name.
        meant = (spelled, *(each.rpartition(".")[2] for each in outside))
        name = next((each for each in meant if each in wanted), None)
        if name is None or any(
            type(it) is ResolvedEdge and it.type == "CALLS" for it in site.outcomes
        ):
            continue
        dotted = [*outside, *names.of(site.owner.file, site.subject.callee)]
        dotted += [f"{it}.{name}" for it in names.of_values(_types(builder, site, receiver))]
        if any(re.search(spec.stand_ins, each) for each in dotted):
            continue
        if client := _client(spec, name, dotted, receiver):
            sender = client.senders.get(name, _BY_ANY_METHOD)
            if site.subject.arguments or not sender.url:
                yield Sending(site, client, sender)
        elif receiver and name in _UNSEEN.senders and _may_send(builder, site, receiver):
            yield Sending(site, _UNSEEN, _UNSEEN.senders[name])


def calls_in_tests(builder: GraphBuilder, files: Iterable[File]) -> Iterator[Site]:
    for file in files:
        if file.facts.is_test:
            yield from (site for site in builder.sites_in(file) if site.kind is SiteKind.CALL)


def _head(callee: e.Expression) -> tuple[e.Expression | None, str]:
    """What a method is called on, and its name."""
    match callee:
        case e.Member():
            return callee.base, callee.name
        case e.Name():
            return None, callee.name
        case e.Call(callee=e.Name(name="getattr"), arguments=(receiver, *_)):
            return receiver, _COMPUTED
        case e.Apply(base=e.Member(name=name)) if name[:1].isupper():
            return _head(callee.base)  # These are type arguments.
        case e.Apply() | e.Element():
            return callee.base, _COMPUTED
    return None, ""


def _client(
    spec: Requesting, name: str, dotted: list[str], receiver: e.Expression | None
) -> Client | None:
    having = [each for each in spec.clients if name in each.senders or name == _COMPUTED]
    by_type = (each for each in having if any(re.search(each.owners, it) for it in dotted))
    variable = e.last_name(receiver) if receiver else ""
    by_name = (each for each in having if variable and re.fullmatch(each.variables, variable))
    return next(by_type, None) or next(by_name, None)


def _types(builder: GraphBuilder, site: Site, receiver: e.Expression | None) -> Values:
    resolver = builder.resolver
    return resolver.concrete(resolver.type_of(site.owner.file, receiver)) if receiver else ()


def _may_send(builder: GraphBuilder, site: Site, receiver: e.Expression) -> bool:
    """Whether nothing shows that a method named as a verb is something else, as a mapping's is."""
    given = site.subject.arguments[:1]
    if not given or (type(given[0]) is e.Literal and not given[0].text.startswith("/")):
        return False
    classes = [getattr(it, "cls", None) for it in _types(builder, site, receiver)]
    return not classes or not all(cls and cls.file.is_stub for cls in classes)
