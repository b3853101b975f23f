"""Finds the calls that render templates, and gives each template its context."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place, arguments, identity
from codehop_ingest.resolve import File, Site, Symbol, Unresolved, bindings_in
from codehop_ingest.templates.catalog import Catalog
from codehop_ingest.templates.contexts import ContextReader, Contexts
from codehop_ingest.templates.host import RENDERS, Host, Reading
from codehop_ingest.templates.spec import Render
from codehop_ingest.templates.values import Slot, Template
from codehop_queries.model.channels import End
from codehop_queries.model.interface import UNKNOWN_PART
from codehop_queries.model.schema import TEMPLATE

_MOST_STEPS = 200


def renders_among(host: Host, sites: Iterable[Site]) -> Iterator[tuple[Site, Render, bool]]:
    """Those of some calls that may render, each with whether its callee is certain."""
    table = NameTable(host.spec.renders.items())
    for site in (each for each in sites if type(each.subject.callee) is not e.Call):
        call = Place(site.owner.file, site.subject)
        if render := host.entry_for(table, call):
            yield site, render, True
        elif any(type(each) is Unresolved for each in site.outcomes):
            for _, render in table.by_last_name.get(e.last_name(site.subject), ()):
                if any(type(it.expression) is e.Literal for it in arguments(*call, render.name)):
                    yield site, render, False


class Renders:
    def __init__(self, contexts: Contexts, catalog: Catalog) -> None:
        self._contexts, self._host, self._catalog = contexts, contexts.host, catalog
        self._table = NameTable(self._host.spec.renders.items())
        self._routes = cache(self._routes_in)
        self.sent_by: dict[Symbol, list[Template]] = defaultdict(list)

    def add(self) -> None:
        found = list(renders_among(self._host, self._host.indexed(RENDERS)))
        for site, render, is_certain in found:
            if render.hook and is_certain:
                self._host.hooks[render.hook].append(Place(site.owner.file, site.subject))
        for each in found:
            self._add_call(*each)

    def send(self, name: str, sender: Symbol, line: int) -> list[Template]:
        """Let a symbol lead to the templates of a name."""
        templates = self._catalog.named(name, sender.file.facts)
        self.sent_by[sender] += templates
        for node in self._senders(sender, line) if templates else ():
            ends = (End(TEMPLATE, each.path, node, line) for each in templates)
            self._host.builder.senders.update(ends)
        return templates

    def _senders(self, sender: Symbol, line: int) -> list[str]:
        """In a table of routes, a template belongs to the route that names it."""
        routes = self._routes(sender.file) if sender is sender.file.symbol else []
        place = bisect_right(routes, line, key=lambda each: each[0])
        is_in_table = place and any(
            each.line <= routes[place - 1][0] and line <= each.end_line
            for each in sender.file.facts.definitions
        )
        return routes[place - 1][1] if is_in_table else [sender.id]

    def _routes_in(self, file: File) -> list[tuple[int, list[str]]]:
        by_line: dict[int, list[str]] = {}
        for node in self._host.routes.get(file.facts.path, ()):
            by_line.setdefault(node.properties["line"], []).append(node.id)
        return sorted(by_line.items())

    def _add_call(self, site: Site, render: Render, is_certain: bool) -> None:
        """If the callee is not certain, the name has to show what it is: that of a whole file."""
        file, call = site.owner.file, site.subject
        names = arguments(file, call, render.name)
        if render.on_loaded and type(call.callee) is e.Member:
            names += self._loaded(Place(file, call.callee.base), set())
        contexts: dict[tuple[int, ...], list[Slot]] = {}
        given: set[tuple[Template, str, Slot]] = set()
        for reading in self._host.readings(names, site, self._table) if names else ():
            text = reading.text
            is_whole = ("." in text or render.is_bare) and UNKNOWN_PART not in text
            if (render.loads and "*" in text) or not (is_certain or is_whole):
                continue
            for template in self.send(text, reading.owner, reading.line):
                key = tuple(map(identity, reading.chain.values()))
                if key not in contexts:
                    contexts[key] = self._context(Place(file, call), render, reading)
                for slot in (it for it in contexts[key] if (template, text, it) not in given):
                    given.add((template, text, slot))
                    self._catalog.give(template, text, slot)

    def _context(self, call: Place, render: Render, reading: Reading) -> list[Slot]:
        slot = self._contexts.of(arguments(*call, render.data), reading.chain)
        reader = ContextReader(self._contexts, reading.chain)
        if render.keywords and type(call.expression) is e.Call:
            reader.add_call(call, call.expression)
        for name, wanted in render.adds.items():
            for place in arguments(*call, wanted):
                reader.put(name, place)
        if render.is_context and type(call.expression) is e.Call:
            given = call.expression.arguments
            reader.put_all(call, zip(given[1::2], given[2::2], strict=False))
            reader.add_changes_in(reading.owner, None)
        return [slot, self._contexts.on_receivers(reading.chain), reader.slot]

    def _loaded(self, place: Place, seen: set[int]) -> list[Place]:
        """The names by which a template was loaded, or is taken from a table of them."""
        if identity(place) in seen or len(seen) > _MOST_STEPS:
            return []
        seen.add(identity(place))
        expression, names = place.expression, []
        if type(expression) is e.Apply:
            return [place.at(each) for each in expression.arguments]
        if type(expression) is e.Call:
            render = self._host.entry_for(self._table, place)
            names = arguments(*place, render.name) if render and render.loads else []
        return [*names, *chain.from_iterable(self._loaded(it, seen) for it in self._behind(place))]

    def _behind(self, place: Place) -> Iterator[Place]:
        """Where a value comes from, one step back."""
        host, expression = self._host, place.expression
        origins = host.context.origins.of(place)
        if type(expression) is e.Name or type(expression) is e.Member:
            for slot in bindings_in(host.resolver.lookup(place.file, expression)):
                value = slot.binding.value
                yield from [Place(slot.home.file, value)] if value else origins
        elif type(expression) is e.Call:
            yield from host.origins.results(place)
            if type(expression.callee) is e.Member:
                yield place.at(expression.callee.base)
            yield from (place.at(each) for each in expression.arguments if type(each) is e.Call)
        else:
            yield from map(place.at, e.parts_of(expression))
