"""Works out where a client that follows redirects may be sent from each route."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.frameworks.spec import ANY, Argument
from codehop_ingest.frameworks.strings import is_string
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.parts import home_of
from codehop_ingest.requests.routing import Routing, routing_of
from codehop_ingest.requests.spec import Requesting
from codehop_ingest.requests.urls import NAMED, Urls
from codehop_ingest.resolve import File, Instance, ResolvedEdge, Symbol, bindings_in
from codehop_queries.model.components import reachable
from codehop_queries.model.interface import UNKNOWN_PART

ANYWHERE = "*"
"""As a target, a route that is not known. As a source, every route."""
_AS_ASKED = "?"
"""A target that the request gives, as in `?next=`. After a redirect it only leads back."""
_FOR_ALL_ROUTES = frozenset({"middleware", "error_handler"})
_Redirect = tuple[str, str]
"""The id of the code that redirects, and that of the target."""


def write_redirects(
    context: FrameworkContext, file: File, spec: Requesting, links: Mapping[str, Argument]
) -> None:
    """Where a file's code redirects to, and what it runs."""
    builder = context.builder
    builder.write(f"redirects {file.program.name}", _Finder(context, spec, links).redirects())
    part, users = builder.part(file.facts.path), dict[str, dict[str, list[str]]]()
    for (kind, source, target), edge in part.edges.items():
        start = part.nodes.get(source)
        if (start and start.label == "File") or edge.properties.get("on_request"):
            continue
        if kind in ("DECORATES", "OVERRIDES"):
            users.setdefault(home_of(source), {}).setdefault(source, []).append(target)
        elif (
            start
            and "test" not in start.properties.get("roles", ())
            and (
                kind in ("CALLS", "HANDLES", "REFERENCES")
                or (kind == "CONTAINS" and start.label != "Class")
            )
        ):
            users.setdefault(home_of(target), {}).setdefault(target, []).append(source)
    for home, own in users.items():
        builder.write(f"users {home}", own)


def join_redirects(builder: GraphBuilder, language: str) -> None:
    """A route redirects wherever any code that runs for it does."""

    @cache
    def users_in(home: str) -> dict[str, list[str]]:
        users = defaultdict[str, list[str]](list)
        for row in builder.read(f"users {home}", dict[str, list[str]]):
            for used, own in row.items():
                users[used] += own
        return users

    sources, targets = defaultdict(list), defaultdict[str, set[str]](set)
    for source, target in builder.items(f"redirects {language}", list[_Redirect]):
        sources[target].append(source)
    routes = {each.id for each in builder.routes()} if sources else set()
    for target, own in sources.items():
        for node in reachable(own, lambda it: users_in(home_of(it)).get(it, ())):
            if node in routes:
                targets[node].add(target)
            elif node == ANYWHERE or _FOR_ALL_ROUTES.intersection(builder.roles(node)):
                targets[ANYWHERE].add(target)
    builder.write(f"redirections {language}", [(k, sorted(targets[k])) for k in sorted(targets)])


class Redirections:
    def __init__(self, builder: GraphBuilder, language: str) -> None:
        self._targets = dict(builder.items(f"redirections {language}", list[tuple[str, list[str]]]))
        self._methods = {each.id: each.properties["method"] for each in builder.routes()}
        self.after = cache(self._after)

    def _after(self, route: str, method: str) -> set[str]:
        """The routes at the end of any chain of redirects, and perhaps `ANYWHERE`."""

        def onward(source: str) -> list[str]:
            # A client goes on with GET, or with the method that it had.
            return [
                each
                for each in self._targets.get(source, ())
                if method == ANY or self._methods.get(each, ANY) in (ANY, "GET", method)
            ]

        first = {*onward(route), *onward(ANYWHERE)}
        found = set(reachable(first, onward)) - {_AS_ASKED}
        return found | {ANYWHERE} if _AS_ASKED in first else found


class _Finder:
    def __init__(
        self, context: FrameworkContext, spec: Requesting, links: Mapping[str, Argument]
    ) -> None:
        self._context, self._builder, self._spec = context, context.builder, spec.redirects
        self._first_match, self._make_urls = spec.first_match, partial(Urls, context, spec, links)

    def redirects(self) -> list[_Redirect]:
        everywhere = [(ANYWHERE, target) for target in self._by_settings()]
        return sorted({*self._by_calls(), *self._by_views(), *self._by_results(), *everywhere})

    @cached_property
    def _urls(self) -> Urls:
        return self._make_urls()

    @cached_property
    def _routing(self) -> Routing:
        return self._builder.shared(routing_of, frozenset(self._first_match))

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
                    if (
                        value := context.resolver.body_of(it.declared)
                        if it.declared
                        else it.binding.value
                    )
                ]
                yield from self._to(values, cls.owner)

    def _by_results(self) -> Iterator[_Redirect]:
        prefix = self._spec.prefix
        for symbol in (it for file in self._context.files if prefix for it in file.symbols):
            if symbol.scope and "endpoint" in self._builder.roles(symbol.id):
                # The string may be wrapped, as in `new ModelAndView("redirect:/")`.
                origins = self._urls.origins
                results = origins.of_all(origins.results_of([symbol.scope]))
                results += [it for each in results for it in arguments(*each, (0,))]
                texts = [it for it in self._urls.strings.of_all(results) if it.startswith(prefix)]
                yield from self._to_texts([it.removeprefix(prefix) for it in texts], symbol)

    def _by_settings(self) -> Iterator[str]:
        """A target that is none of the project's routes is a library's page."""
        names = self._spec.settings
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
