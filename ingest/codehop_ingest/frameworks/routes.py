"""Adds the Route nodes, with edges to their handlers, middleware and dependencies."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice, pairwise, product
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.api_calls import ApiCall, ApiCalls
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.controllers import Controllers
from codehop_ingest.frameworks.file_routes import FileRoute
from codehop_ingest.frameworks.handlers import Handlers, symbol_for
from codehop_ingest.frameworks.injection import injected_by
from codehop_ingest.frameworks.origins import Place
from codehop_ingest.frameworks.route_names import add_names
from codehop_ingest.frameworks.route_paths import Prefix, RoutePaths, joined, without_optional_parts
from codehop_ingest.frameworks.spec import ANY, VERBS, Effect
from codehop_ingest.frameworks.views import Views
from codehop_ingest.graph.searches import Search
from codehop_ingest.resolve import Scope, Symbol, shortened
from codehop_queries.model.interface import UNKNOWN_PART
from codehop_queries.model.rows import Node

MOST_ROUTES = 2000
"""Of one call."""
_SOUGHT = "a route's paths and handlers"


class _Row(NamedTuple):
    """One reading of a call's arguments."""

    prefixes: list[Prefix]
    paths: list[str]
    methods: list[str]
    handlers: list[Scope]
    given: Sequence[Place] = ()
    controllers: Sequence[Scope] = ()


class Served(NamedTuple):
    """One way in which a route is served."""

    id: str
    method: str
    path: str
    call: ApiCall
    handlers: Sequence[Scope]
    given: Sequence[Place]
    """Its handler as it is registered, with any wrappers."""
    classes: Sequence[Scope] = ()
    """Its view class or controller."""
    local_path: str = ""
    """Its path without the prefixes that all controllers have."""
    calls: Sequence[ApiCall] = ()
    """Its routers, and then its own call."""
    uses: Sequence[tuple[ApiCall, bool]] = ()
    """The calls whose middleware runs for it, each with whether that is certain."""
    around: Sequence[Place] = ()
    """What other files export, where files are routes."""


class Routes:
    def __init__(self, context: FrameworkContext, calls: ApiCalls, handlers: Handlers) -> None:
        self._context, self._calls, self._handlers = context, calls, handlers
        self._builder, self._paths = context.builder, RoutePaths(context)
        self._names: Counter[str] = Counter()
        self._attached: dict[ApiCall, list[ApiCall]] = defaultdict(list)
        """For a router, the calls that give all its routes something to use."""
        self._used = Search[Symbol](self._builder.bounds, MOST_ROUTES)
        self._symbol_ids = cache(lambda file: {each.id for each in file.symbols})
        self._part = cache(self._builder.part)
        self.served: list[Served] = []

    def add(self, found: Sequence[ApiCall]) -> None:
        controllers = Controllers(self._context, self._calls, self._paths, found)
        for call in found:
            if call.effect.role == "middleware" and self._guards_receiver(call):
                self._builder.depend_on_order_in(call.place.file)
                for receiver in call.receivers:
                    self._attached[receiver].append(call)
        for call in found:
            framework = call.framework
            if call.effect.method and (framework.controllers or framework.name_tokens):
                self._add_routes(call, partial(self._served, controllers))
            elif call.effect.method and not call.inner:
                self._add_routes(call, self._rows)

    def add_file_route(self, placed: FileRoute) -> None:
        with self._builder.seeking(placed.file, 1, _SOUGHT):
            handlers = self._handlers.of(placed.handlers.exported) + placed.handlers.whole
            around = self._handlers.of(placed.around.exported) + placed.around.whole
            around += self._handlers.wrappers(placed.handlers.exported)
        own = [each.owner.definition for each in handlers if each.file is placed.file]
        line = min((each.line for each in own if each), default=1)
        place = Place(placed.file, e.UNKNOWN)
        call = ApiCall(placed.framework, Effect(), place, owner=placed.file.symbol, line=line)
        route = self._add_node(call, placed.method, placed.path)
        self._add_handlers(route, call, handlers)
        given, others = placed.handlers.exported, placed.around.exported
        self.served.append(
            Served(route, placed.method, placed.path, call, handlers, given, around=others)
        )
        for symbol in self._symbols(call, [each for each in around if each not in handlers]):
            self._context.add_reference(route, symbol, line)

    def _add_routes(self, call: ApiCall, read: Callable[[ApiCall], Iterable[_Row]]) -> None:
        """Where a search is cut, the call's routes say so, and refer to all that it left out."""
        with self._builder.seeking(call.place.file, call.line, _SOUGHT) as losses:
            rows = list(read(call))
            routes = self._add_rows(call, rows)
        if losses and rows and not routes:
            routes = [self._add_node(call, call.effect.method, f"/{UNKNOWN_PART}")]
            self.served.append(Served(routes[0], call.effect.method, UNKNOWN_PART, call, (), ()))
        for route in routes if losses or call.is_cut else ():
            self._builder.nodes[route].properties["cut"] = True
        if losses and routes:
            # The first stands for them all, or the edges would be the square of a table's length.
            missed = self._handlers.missed_by(losses)
            views = Views(self._context, call.framework, call.effect)
            answers = [answer for each in missed for answer in views.answers(each, [])]
            missed += [scope for each in answers for scope in (*each.handlers, *each.helpers)]
            for symbol in self._symbols(call, missed):
                self._context.add_reference(routes[0], symbol, call.line)

    def _served(self, controllers: Controllers, call: ApiCall) -> Iterator[_Row]:
        for prefixes, scope, cls in controllers.serving(call):
            for paths, methods in product(self._paths.own(call), self._methods(call)):
                yield _Row(prefixes, paths, methods, [scope], controllers=[cls])

    def _guards_receiver(self, call: ApiCall) -> bool:
        is_leaf = call.effect.method or call.inner or call.effect.callback
        is_group = call.effect.gives in call.framework.members
        return not (is_leaf or is_group)

    def _rows(self, call: ApiCall) -> Iterator[_Row]:
        """Arguments that vary together, as in a loop over a table, are read together."""
        given = self._given_handlers(call)
        if not given:
            return
        origins = self._context.origins.of_all(given)
        # Of a list of handlers, the last is the one that answers.
        handlers = [
            self._handlers.of([each])[-1 if self._context.origins.items(each) else 0 :]
            for each in origins
        ] or [[]]
        paths, methods = self._paths.own(call), self._methods(call)
        if len(paths) > 1 and len(handlers) not in (1, len(paths)):
            paths = [[UNKNOWN_PART]]
        count = max(len(paths), len(handlers))
        if len(methods) not in (1, count):
            methods = [[method for each in methods for method in each]]
        receivers = self._calls.choices_of_receiver(call) if count > 1 else []
        receivers = receivers if len(receivers) == count else [call.receivers]
        for index in range(count):
            yield _Row(
                self._paths.above(call, receivers[index % len(receivers)]),
                paths[index % len(paths)],
                methods[index % len(methods)],
                handlers[index % len(handlers)],
                origins[index % len(handlers) :][:1],
            )

    def _given_handlers(self, call: ApiCall) -> list[Place]:
        path = [id(each.expression) for each in self._paths.path_of(call)]
        places = call.decorated or self._calls.given(call, call.effect.handler)
        return [each for each in places if id(each.expression) not in path]

    def _methods(self, call: ApiCall) -> list[list[str]]:
        """Those that a call lists, or else the nearest call of its chain that lists any."""
        strings, seen, chain = self._context.strings, {call}, [call]
        for link in chain:
            if choices := strings.methods(self._calls.given(link, link.effect.methods)):
                if link is call:
                    return [each or [ANY] for each in choices]
                return [[method for each in choices for method in each] or [ANY]]
            further = [*link.settings, *(it for it in link.receivers if not it.effect.method)]
            chain += [each for each in further if each not in seen]
            seen.update(further)
        return [[]]

    def _add_rows(self, call: ApiCall, rows: list[_Row]) -> list[str]:
        made: dict[tuple[str, str], str] = {}
        views = Views(self._context, call.framework, call.effect)
        wrappers = self._handlers.wrappers(self._given_handlers(call))
        room, found = MOST_ROUTES, []
        for row in rows:
            handlers: list[Scope | None] = [*row.handlers] or [None]
            answers = [answer for each in handlers for answer in views.answers(each, row.methods)]
            paths = list(dict.fromkeys(row.paths))
            count = len(row.prefixes) * len(paths) * len(answers)
            if count > room:
                self._builder.bounds.lose([b for a in answers for b in (*a.handlers, *a.helpers)])
            readings = islice(product(row.prefixes, paths, answers), room)
            room = max(room - count, 0)
            for prefix, spelled, answer in readings:
                method, own = _split(spelled, answer.method)
                if own == UNKNOWN_PART and not answer.handlers:
                    continue
                suffix = answer.suffix if own else answer.suffix.removeprefix("/")
                path = joined(
                    [*self._paths.parts_for(prefix, method, own), own, suffix], call.framework
                )
                for token, text in prefix.tokens:
                    path = path.replace(token, text)
                if call.effect.actions and self._paths.drops_slash(prefix):
                    path = path.rstrip("/") or "/"
                found.append((method, path, prefix.then(own, call), answer, row))
        listed = without_optional_parts(path for _, path, *_ in found)
        for method, path, prefix, answer, row in found:
            key = method, listed[path]
            if key not in made:
                made[key] = self._add_node(call, *key)
            self._add_handlers(made[key], call, answer.handlers)
            add_names(self._context, made[key], prefix.calls, answer)
            around = [each for each in (*wrappers, *answer.helpers) if each not in answer.handlers]
            uses = self._calls_for(prefix)
            self._add_uses(made[key], call, [each for each, _ in uses], around)
            classes = [each for each in answer.handlers if each.kind is ScopeKind.CLASS]
            parts = zip(prefix.parts, prefix.calls, strict=False)
            local = "/".join(part for part, each in parts if not each.effect.is_global)
            self.served.append(
                Served(
                    made[key],
                    *key,
                    call,
                    answer.handlers,
                    row.given,
                    row.controllers or classes,
                    local,
                    prefix.calls,
                    uses,
                )
            )
        return list(made.values())

    def _add_node(self, call: ApiCall, method: str, path: str) -> str:
        path = self._builder.masked_url(path)
        file, name = call.place.file, shortened(f"{method} {path}")
        plain = shortened(f"{file.facts.path}::{name}")
        while True:
            self._names[plain] += 1
            route = plain if self._names[plain] == 1 else f"{plain}#{self._names[plain]}"
            if route not in self._builder.nodes and route not in self._symbol_ids(file):
                break
        properties = {
            "name": name,
            "method": method,
            "path": path,
            "framework": call.framework.name,
            "file": file.facts.path,
            "line": call.line,
            "end_line": call.line,
            "language": file.facts.language,
            "is_test": (call.owner or file.symbol).is_test,
        }
        self._builder.add_node(Node("Route", route, properties))
        return route

    def _add_handlers(self, route: str, call: ApiCall, scopes: list[Scope]) -> None:
        given = e.parts_of(call.place.expression)
        written = [call.place.file.scopes[each.scope] for each in given if type(each) is e.Declared]
        for scope in scopes:
            if symbol := scope.symbol if scope in written else symbol_for(scope, call.owner):
                self._builder.add_edge("HANDLES", route, symbol.id, call.line)
                self._context.add_role(symbol, "endpoint")
            else:
                self._add_inline(route, scope)

    def _calls_for(self, prefix: Prefix) -> list[tuple[ApiCall, bool]]:
        """The calls whose middleware runs for a route. The prefix ends with the route's own."""
        calls = []
        for at, (above, below) in enumerate(pairwise(prefix.calls), 1):
            calls.append((above, True))
            calls += [
                (each, self._is_certain(each, below))
                for each in self._attached[above]
                if not _comes_late(each, below)
                and self._paths.covers(each, "/".join(prefix.parts[at:]))
            ]
        return [*calls, (prefix.calls[-1], True)]

    def _is_certain(self, guard: ApiCall, effect: ApiCall) -> bool:
        """Whether middleware has a known path, and is seen to be added before a route."""
        if any(UNKNOWN_PART in text for row in self._paths.own(guard) for text in row):
            return False
        first, second = guard.owner, effect.owner
        if not guard.effect.in_order or first is second or first is None or second is None:
            return True
        call = self._part(first.file.facts.path).edges.get(("CALLS", first.id, second.id))
        if call is None:
            return guard.line <= max((each.line for each in guard.receivers), default=0)
        return all(line > guard.line for line in call.properties["lines"])

    def _add_uses(
        self, route: str, call: ApiCall, calls: list[ApiCall], around: list[Scope]
    ) -> None:
        """Edges to all else that runs for a route."""
        used = [symbol for each in calls for symbol in self._used.get(each, self._uses, each)]
        for symbol in (*used, *filter(None, (each.symbol for each in around))):
            self._context.add_reference(route, symbol, call.line)

    def _add_inline(self, route: str, function: Scope) -> None:
        """A lambda is no node, so its route stands for it."""
        self._builder.add_value(route, "roles", "endpoint")
        for edge in self._handlers.used_by(function):
            if edge.type == "CALLS":
                self._builder.add_edge("HANDLES", route, edge.target.id, edge.line, inline=True)
            else:
                self._context.add_reference(route, edge.target, edge.line)

    def _uses(self, call: ApiCall) -> list[Symbol]:
        places = injected_by(self._context, call.framework, self._calls.used_by(call))
        scopes = self._handlers.of(places) + self._handlers.wrappers(places) + call.wrappers
        return self._symbols(call, scopes)

    def _symbols(self, call: ApiCall, scopes: list[Scope]) -> list[Symbol]:
        """What runs when a call's framework calls some functions, classes and lambdas."""
        handlers, user = self._handlers, call.owner
        symbols = [s for scope in scopes for s in handlers.running(scope, call.framework, user)]
        lambdas = [scope for scope in scopes if not symbol_for(scope, user)]
        return symbols + [edge.target for each in lambdas for edge in handlers.used_by(each)]


def _comes_late(guard: ApiCall, effect: ApiCall) -> bool:
    return guard.effect.in_order and guard.owner is effect.owner and guard.line > effect.line


def _split(pattern: str, method: str) -> tuple[str, str]:
    """The method and the path of a pattern that may hold both, as `GET /orders` does."""
    first, space, rest = pattern.partition(" ")
    return (first, rest.strip()) if space and first in VERBS else (method, pattern)
