"""What the parts of the pass share about the code of one language."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from codehop_ingest import expressions as e
from codehop_ingest.crossrepo.local_origins import HOLE, LocalOrigins
from codehop_ingest.crossrepo.url_strings import UrlStrings
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place
from codehop_ingest.resolve import (
    AtomicType,
    Class,
    Function,
    Instance,
    Scope,
    Site,
    SiteKind,
    Symbol,
    Values,
)
from codehop_ingest.templates.spec import Templating
from codehop_queries.model.rows import Node

Entry = TypeVar("Entry")
Chain = Mapping[Scope, Place]
"""The call by which each helper was reached, from the innermost on."""

RENDERS, REGISTERS = "renders", "registers"
"""The kinds by which each file indexes its calls of an engine."""

_LONGEST_CHAIN = 5
_MOST_READINGS = 2000


class Reading(NamedTuple):
    """A name, and the code that chooses it."""

    text: str
    owner: Symbol
    line: int
    chain: Chain


class Host:
    def __init__(self, context: FrameworkContext, spec: Templating) -> None:
        self.context, self.spec = context, spec
        self.builder, self.resolver = context.builder, context.resolver
        self.origins = LocalOrigins(context.builder)
        self.strings = UrlStrings(self.origins)
        self.hooks: dict[str, list[Place]] = defaultdict(list)

    @cached_property
    def routes(self) -> dict[str, list[Node]]:
        """By the path of their file."""
        routes = defaultdict(list)
        for node in self.builder.routes():
            routes[node.properties["file"]].append(node)
        return routes

    def indexed(self, kind: str) -> list[Site]:
        """In the order of the names at their heads."""
        sites = dict.fromkeys(self.builder.users_of(kind, self.context.program.name))
        return sorted(sites, key=lambda site: e.last_name(site.subject.callee))

    def entry_for(self, table: NameTable[Entry], call: Place) -> Entry | None:
        """That of the function which a call or a decorator names."""
        callee = getattr(call.expression, "callee", e.UNKNOWN)
        if type(callee) is e.Call:
            return None
        return table.first(self.context.names.of(call.file, callee))

    def readings(self, places: list[Place], site: Site, api: NameTable[Entry]) -> Iterator[Reading]:
        """What some arguments spell. A name that a helper is passed belongs to the helper's caller,
        unless the helper is itself a function of the `api`."""
        origins, names, room = self.origins, self.context.names, _MOST_READINGS
        texts = self.strings.of_all(places)
        pending = [Reading(text, site.owner, site.subject.line, {}) for text in texts]
        while pending:
            text, _, _, chain = reading = pending.pop()
            if not (hole := HOLE.search(text)):
                yield reading
                continue
            helper = origins.holes[hole[0]].function
            if helper.symbol and api.first([names.of_symbol(helper.symbol)]):
                continue
            is_open = helper not in chain and len(chain) < _LONGEST_CHAIN
            calls = self.callers(helper) if is_open else []
            if (room := room - len(calls)) < 0:
                self.builder.add_cut(site.owner.file, site.subject.line, "a name's callers")
                calls = []
            for call in calls:
                caller, longer = self.site_of(call), {**chain, helper: call}
                for each in self.strings.with_arguments(text, [helper], call):
                    pending.append(Reading(each, caller.owner, caller.subject.line, longer))
            if not calls or self.is_handler(helper.owner):
                for each in self.strings.with_arguments(text, [helper], None):
                    pending.append(reading._replace(text=each))

    def texts(self, places: list[Place]) -> list[str]:
        """What some expressions spell, with whatever any caller passes."""
        return self.strings.completed(self.strings.of_all(places)) if places else []

    def callers(self, function: Scope) -> list[Place]:
        """A method that no code calls may be a hook, which a framework's own calls reach."""
        return self.origins.callers(function) or self.hooks.get(function.name, [])

    def is_handler(self, symbol: Symbol) -> bool:
        return "endpoint" in self.builder.roles(symbol.id)

    def site_of(self, call: Place) -> Site:
        return next(it for it in self.resolver.sites_at(*call) if it.kind is SiteKind.CALL)

    def elements(self, atom: AtomicType, protocol: str = "", position: int | None = None) -> Values:
        """What a loop over a value gets."""
        if type(atom) is not Instance:
            return ()
        protocol = protocol or self.spec.item_protocol
        return self.resolver.concrete(self.resolver.elements(atom, protocol, position))

    def type_of(self, place: Place) -> Values:
        return self.resolver.concrete(self.resolver.type_of(*place))

    def results(self, values: Values) -> Values:
        """Some values, with each function replaced by what it returns."""
        resolver = self.resolver
        return resolver.concrete(tuple(
            atom
            for each in values
            for atom in (resolver.result_of(each) if type(each) is Function else (each,))
        ))  # fmt: skip

    def class_member(self, cls: Scope, dotted: str) -> Values:
        """What a class holds or returns under a path of names."""
        values: Values = (Class(cls),)
        for name in dotted.split("."):
            values = self.resolver.values_of(self.resolver.find_member(values, name))
        return self.results(values)
