"""Works out where a client that follows redirects may be sent from each route."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.frameworks.spec import ANY
from codehop_ingest.frameworks.strings import is_string
from codehop_ingest.requests.routing import Routing
from codehop_ingest.requests.spec import Redirects
from codehop_ingest.requests.urls import NAMED, Urls
from codehop_ingest.resolve import Instance, ResolvedEdge, Symbol, bindings_in
from codehop_queries.model.components import reachable
from codehop_queries.model.interface import UNKNOWN_PART

ANYWHERE = "*"
"""As a target, a route that is not known. As a source, every route."""
_AS_ASKED = "?"
"""A target that the request gives, as in `?next=`. After a redirect it only leads back."""
_FOR_ALL_ROUTES = frozenset({"middleware", "error_handler"})
_Redirect = tuple[str, str]
"""The id of the code that redirects, and that of the target."""


class Redirections:
    """Nothing is looked at until a test follows a redirect."""

    def __init__(
        self, context: FrameworkContext, spec: Redirects, urls: Urls, routing: Routing
    ) -> None:
        self._context, self._builder, self._spec = context, context.builder, spec
        self._urls, self._routing = urls, routing
        self._onward: dict[tuple[str, str], set[str]] = {}

    def after(self, route: str, method: str) -> set[str]:
        """The routes at the end of any chain of redirects, and perhaps `ANYWHERE`."""

        def onward(source: str) -> list[str]:
            return [each for each in self._targets[source] if self._is_open_to(each, method)]

        if (route, method) not in self._onward:
            first = {*onward(route), *onward(ANYWHERE)}
            found = set(reachable(first, onward))
            self._onward[route, method] = found - {_AS_ASKED} | (
                {ANYWHERE} if _AS_ASKED in first else set()
            )
        return self._onward[route, method]

    def _is_open_to(self, target: str, method: str) -> bool:
        """A client goes on with GET, or with the method that it had."""
        route = self._builder.nodes.get(target)
        return route is None or method == ANY or route.properties["method"] in (ANY, "GET", method)

    @cached_property
    def _targets(self) -> dict[str, set[str]]:
        """A route redirects wherever any code that runs for it does."""
        sources, nodes = defaultdict(list), self._builder.nodes
        for source, target in (*self._by_calls(), *self._by_views(), *self._by_results()):
            sources[target].append(source)
        users, targets = self._users(), defaultdict[str, set[str]](set)
        for target, own in sources.items():
            for node in (nodes[each] for each in reachable(own, lambda it: users.get(it, ()))):
                if node.label == "Route":
                    targets[node.id].add(target)
                    continue
                self._builder.dependencies.targets.add(node.id)
                self._builder.dependencies.whole_files.add(node.id)
                if _FOR_ALL_ROUTES.intersection(node.properties.get("roles", ())):
                    targets[ANYWHERE].add(target)
        targets[ANYWHERE].update(self._by_settings())
        return targets

    def _users(self) -> dict[str, list[str]]:
        """For each symbol, the code and the routes that may run it."""
        users, nodes = defaultdict(list), self._builder.nodes
        for (kind, source, target), edge in self._builder.edges.items():
            start, end = nodes[source], nodes[target]
            if start.label == "File" or end.label == "Route" or edge.properties.get("on_request"):
                continue
            if kind in ("DECORATES", "OVERRIDES"):
                users[source].append(target)
            elif kind in ("CALLS", "HANDLES", "REFERENCES") or (
                kind == "CONTAINS" and start.label != "Class"
            ):
                is_case = "test" in start.properties.get("roles", ())
                users[target] += [] if is_case else [source]
        return users

    def _by_calls(self) -> Iterator[_Redirect]:
        context, spec = self._context, self._spec
        table = NameTable(spec.functions.items())
        for site in context.calls_named([*table.by_last_name, *spec.methods]):
            call = Place(site.owner.file, site.subject)
            wanted = table.first(context.names.of(call.file, site.subject.callee))
            if wanted is None and ResolvedEdge not in map(type, site.outcomes):
                wanted = spec.methods.get(e.last_name(site.subject))
            if wanted is not None:
                yield from self._to(arguments(*call, wanted), site.owner)

    def _by_views(self) -> Iterator[_Redirect]:
        context, table = self._context, NameTable(self._spec.views.items())
        for cls in context.classes if self._spec.views else ():
            if members := table.first(context.names.ancestry(cls)[1:]):
                found = (context.resolver.declared_member(Instance(cls), it) for it in members)
                slots = [
                    it for each in found for it in bindings_in(each) if not it.home.file.is_stub
                ]
                values = [
                    Place(it.home.file, value)
                    for it in slots
                    if (value := it.declared.facts.result if it.declared else it.binding.value)
                ]
                yield from self._to(values, cls.owner)

    def _by_results(self) -> Iterator[_Redirect]:
        prefix, nodes = self._spec.prefix, self._builder.nodes
        for symbol, scope in self._context.names.scopes.items() if prefix else ():
            if scope.facts.result and "endpoint" in nodes[symbol.id].properties.get("roles", ()):
                # The string may be wrapped, as in `new ModelAndView("redirect:/")`.
                results = self._urls.origins.of(Place(scope.file, scope.facts.result))
                results += [it for each in results for it in arguments(*each, (0,))]
                texts = [it for it in self._urls.strings.of_all(results) if it.startswith(prefix)]
                yield from self._to_texts([it.removeprefix(prefix) for it in texts], symbol)

    def _by_settings(self) -> Iterator[str]:
        """A target that is none of the project's routes is a library's page."""
        names = self._spec.settings
        self._builder.dependencies.stored.update(names)
        for file in self._context.files if names else ():
            values = [it.value for name in names for it in file.scopes[0].names.get(name, ())]
            values += [it.value for it in file.facts.stores if getattr(it.key, "text", "") in names]
            for value in filter(None, values):
                found = self._to([Place(file, value)], file.symbol)
                yield from (target for _, target in found if target not in (ANYWHERE, _AS_ASKED))

    def _to(self, places: list[Place], owner: Symbol) -> Iterator[_Redirect]:
        # A status may stand before the target, or after it.
        places = [
            it for it in places if type(it.expression) is not e.Literal or is_string(it.expression)
        ]
        texts = self._urls.strings.of_all(places) or [UNKNOWN_PART]
        return self._to_texts(
            texts, owner, _AS_ASKED if self._is_from_request(places) else ANYWHERE
        )

    def _to_texts(
        self, texts: list[str], owner: Symbol, unknown: str = ANYWHERE
    ) -> Iterator[_Redirect]:
        for text, chooser, _ in self._urls.readings(texts, owner, 0):
            is_name = "/" not in text and not NAMED.search(text)
            url = f"\ud803{text}\ud804" if is_name else text
            routes = self._routing.taking(ANY, url, chooser).routes
            is_elsewhere = "://" in text and UNKNOWN_PART not in text
            yield from ((chooser.id, each) for each in routes or [unknown] * (not is_elsewhere))

    def _is_from_request(self, places: list[Place]) -> bool:
        """Whether all that is unknown of a target is read from the request."""
        strings = self._urls.strings
        origins = self._urls.origins.of_all(places)
        unknown = [each for each in origins if UNKNOWN_PART in strings.of_all([each])]
        names = ({e.last_name(part) for part in e.walk(each.expression)} for each in unknown)
        return bool(unknown) and all(each.intersection(self._spec.requests) for each in names)
