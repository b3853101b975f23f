"""Remote procedure calls as channels. The key is a service's name and a method's.

Both ends use types that a generator names after the service, and whose code may not be in the
repository. So they are recognized by how they are spelled, which `Spellings` follows through
imports, variables and results.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.channels.matches import callee_of
from codehop_ingest.channels.spellings import Spellings, spelling_of
from codehop_ingest.facts import Flag
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.frameworks.spec import Argument
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import (
    File,
    Function,
    Instance,
    ResolvedEdge,
    Scope,
    Site,
    SiteKind,
    Symbol,
)
from codehop_ingest.tables import encode
from codehop_queries.model.channels import End

_KIND = "rpc"
_GENERATED = re.compile(r"stub|client", re.IGNORECASE)
"""Part of the name of each client type, and of what makes one."""
_REGISTERING = re.compile(r"server|service", re.IGNORECASE)
"""Part of the name of each call that registers a server."""


@dataclass(frozen=True)
class Services:
    """What one language's generated code is called. Each pattern is sought in a spelling, and its
    group `service` is the service's name."""

    clients: tuple[str, ...]
    """The types of clients, and the functions that make them."""
    bases: tuple[str, ...] = ()
    """The classes that a server derives from."""
    registrars: tuple[str, ...] = ()
    """The calls that are given a server, as the argument `server`."""
    server: Argument = (-1,)
    naming_calls: tuple[str, ...] = ()
    """The methods whose first argument is part of the spelling of their call."""
    not_remote: str = "close"
    """The methods that a client has for itself."""
    variants: tuple[str, ...] = ()
    """The members of a client's method that make its call in another way."""
    sign: str = ""
    """Sought in the text of each file's facts. Where none has it, there are no services."""


def post_services(builder: GraphBuilder, file: File, services: Services) -> None:
    if re.search(services.sign.encode(), encode(file.facts)):
        builder.post("services", [file.program.name])


def method_key(name: str) -> str:
    """A name as all languages share it: `SayHello`, `sayHello`, `say_hello`, `SayHelloAsync`."""
    return name.replace("_", "").lower().removesuffix("async")


class RpcFinder:
    def __init__(self, context: FrameworkContext, services: Services) -> None:
        self._context, self._builder, self._resolver = context, context.builder, context.resolver
        self._services, self._spellings = services, Spellings(context, services.naming_calls)
        self._matching = cache(_service_in)
        self._not_remote = re.compile(services.not_remote)

    def add(self, sites: Iterable[Site], classes: Iterable[Scope]) -> None:
        for site in sites:
            if site.kind is SiteKind.CALL:
                self._at_call(site)
        for cls in classes if self._services.bases else ():
            for service in self._derived_from(cls):
                self._add_receivers(service, self._methods(cls))

    def _at_call(self, site: Site) -> None:
        call, file, services = site.subject, site.owner.file, self._services
        callee, name = callee_of(call), e.last_name(call)
        if name in services.variants and type(inner := getattr(callee, "base", None)) is e.Member:
            callee, name = inner, inner.name
        if type(callee) is e.Member and all(map(_may_be_remote, site.outcomes)):
            for service in self._named(services.clients, Place(file, callee.base)):
                if not self._not_remote.fullmatch(name):
                    key = f"{service} {method_key(name)}"
                    self._builder.senders.add(End(_KIND, key, site.owner.id, call.line))
        if len(call.arguments) > 1 and _REGISTERING.search(name):
            for service in self._named(services.registrars, Place(file, call)):
                for server in arguments(file, call, services.server):
                    self._add_receivers(service, self._handlers(server))

    def _named(self, patterns: tuple[str, ...], place: Place) -> set[str]:
        spelled = self._spellings.of(place) if patterns else ()
        return set(filter(None, [self._matching(patterns, each) for each in spelled]))

    def _derived_from(self, cls: Scope) -> set[str]:
        return {
            service
            for ancestor in self._resolver.mro(cls)
            for base in ancestor.facts.bases
            for service in self._named(self._services.bases, Place(ancestor.file, base))
        }

    def _methods(self, cls: Scope) -> Iterator[tuple[str, Symbol]]:
        """Less the generated ones, which only say that they are not implemented."""
        for name, scope in self._context.methods(cls).items():
            holder = scope.parent and self._resolver.extended(scope.parent)
            is_generated = holder and self._matching(
                self._services.bases, spelling_of(holder.owner)
            )
            if scope.symbol and not is_generated and not scope.flags & Flag.CONSTRUCTOR:
                yield name, scope.symbol

    def _handlers(self, server: Place) -> Iterator[tuple[str, Symbol]]:
        """The methods of an object, or the functions in an object literal."""
        resolver = self._resolver
        for atom in resolver.concrete(resolver.type_of(*server)):
            while type(atom) is Instance and atom.cls.file.is_stub and any(atom.arguments[:1]):
                atom = atom.arguments[0][0]
            if type(atom) is not Instance or atom.cls.file.is_stub:
                continue
            yield from self._methods(atom.cls)
            for name in () if atom.cls.symbol else resolver.members_of(atom.cls):
                for each in resolver.values_of(resolver.find_member((atom,), name)):
                    if type(each) is Function and each.scope.symbol:
                        yield name, each.scope.symbol
                    elif type(each) is Function:  # A lambda has no node, so its callees stand in.
                        used = Handlers(self._context, ()).used_by(each.scope)
                        yield from ((name, it.target) for it in used if it.type == "CALLS")

    def _add_receivers(self, service: str, methods: Iterable[tuple[str, Symbol]]) -> None:
        for name, symbol in methods:
            within = symbol.file.facts.path if symbol.is_test else ""
            key = f"{service} {method_key(name)}"
            if not name.startswith("_"):
                self._builder.receivers.add(End(_KIND, key, symbol.id, within=within))


def _service_in(patterns: tuple[str, ...], spelling: str) -> str:
    found = next(filter(None, (re.search(each, spelling) for each in patterns)), None)
    return method_key(found["service"]) if found else ""


def _may_be_remote(outcome: object) -> bool:
    """False for a call of a method that is plainly no client's."""
    if type(outcome) is ResolvedEdge and outcome.type == "CALLS":
        holder = outcome.target.parent and outcome.target.parent.definition
        return bool(
            _GENERATED.search(outcome.target.path) or (holder and holder.label == "Interface")
        )
    return True
