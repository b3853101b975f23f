"""Route nodes, and their edges to what answers and guards them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from codehop_ingest.frameworks.controllers import Controllers
from codehop_ingest.frameworks.declarations import ANY, VERBS
from codehop_ingest.frameworks.handlers import Handlers, symbol_for
from codehop_ingest.frameworks.injection import injected_by
from codehop_ingest.frameworks.origins import Place
from codehop_ingest.frameworks.paths import Paths, Way, joined
from codehop_ingest.frameworks.project import Project
from codehop_ingest.frameworks.steps import Steps, Taken
from codehop_ingest.frameworks.texts import UNKNOWN_PART
from codehop_ingest.frameworks.views import Views
from codehop_ingest.graph.searches import Search
from codehop_ingest.resolve import Scope, Symbol, shortened
from codehop_queries.model.rows import Node

MOST_ROUTES = 2000
"""Of one step."""
_SOUGHT = "a route's paths and handlers"


class _Row(NamedTuple):
    """One reading of a step's arguments."""

    ways: list[Way]
    paths: list[str]
    methods: list[str]
    handlers: list[Scope]


class Routes:
    def __init__(self, project: Project, steps: Steps, handlers: Handlers) -> None:
        self._project, self._steps, self._handlers = project, steps, handlers
        self._builder, self._paths = project.builder, Paths(project)
        self._names: Counter[str] = Counter()
        self._attached: dict[Taken, list[Taken]] = defaultdict(list)
        """For a router, the steps that give all its routes something to use."""
        self._used = Search[Symbol](self._builder.bounds, MOST_ROUTES)

    def add(self, found: Sequence[Taken]) -> None:
        controllers = Controllers(self._project, self._paths, found)
        for taken in found:
            if taken.step.role == "middleware" and self._guards_receiver(taken):
                for receiver in taken.receivers:
                    self._attached[receiver].append(taken)
        for taken in found:
            framework = taken.framework
            if taken.step.method and (framework.controllers or framework.controller_suffix):
                self._add_routes(taken, partial(self._served, controllers))
            elif taken.step.method and not taken.inner:
                self._add_routes(taken, self._rows)

    def _add_routes(self, taken: Taken, read: Callable[[Taken], Iterable[_Row]]) -> None:
        """Where a search is cut, the step's routes say so, and refer to all that it left out."""
        with self._builder.seeking(taken.place.file, taken.line, _SOUGHT) as losses:
            rows = list(read(taken))
            routes = self._add_rows(taken, rows)
        if losses and rows and not routes:
            routes = [self._add_node(taken, taken.step.method, f"/{UNKNOWN_PART}")]
        for route in routes if losses or taken.is_cut else ():
            self._builder.nodes[route].properties["cut"] = True
        if losses and routes:
            # The first stands for them all, or the edges would be the square of a table's length.
            missed = self._handlers.beyond(losses)
            views = Views(self._project, taken.framework, taken.step)
            answers = [answer for each in missed for answer in views.answers(each, [])]
            missed += [scope for each in answers for scope in (*each.handlers, *each.helpers)]
            for symbol in self._symbols(taken, missed):
                self._project.refer(routes[0], symbol, taken.line)

    def _served(self, controllers: Controllers, taken: Taken) -> Iterator[_Row]:
        for ways, scope in controllers.serving(taken):
            for paths, methods in product(self._paths.own(taken), self._methods(taken)):
                yield _Row(ways, paths, methods, [scope])

    def _guards_receiver(self, taken: Taken) -> bool:
        is_leaf = taken.step.method or taken.inner or taken.step.callback
        is_group = taken.step.gives in taken.framework.members
        return not (is_leaf or is_group or self._paths.path_of(taken))

    def _rows(self, taken: Taken) -> Iterator[_Row]:
        """Arguments that vary together, as in a loop over a table, are read together."""
        given = self._given_handlers(taken)
        if not given:
            return
        origins = self._project.origins.of_all(given)
        # Of a list of handlers, the last is the one that answers.
        handlers = [
            self._handlers.of([each])[-1 if self._project.origins.items(each) else 0 :]
            for each in origins
        ] or [[]]
        paths, methods = self._paths.own(taken), self._methods(taken)
        if len(paths) > 1 and len(handlers) not in (1, len(paths)):
            paths = [[UNKNOWN_PART]]
        count = max(len(paths), len(handlers))
        if len(methods) not in (1, count):
            methods = [[method for each in methods for method in each]]
        receivers = self._steps.choices_of_receiver(taken) if count > 1 else []
        receivers = receivers if len(receivers) == count else [taken.receivers]
        for index in range(count):
            yield _Row(
                self._paths.above(taken, receivers[index % len(receivers)]),
                paths[index % len(paths)],
                methods[index % len(methods)],
                handlers[index % len(handlers)],
            )

    def _given_handlers(self, taken: Taken) -> list[Place]:
        path = [id(each.expression) for each in self._paths.path_of(taken)]
        places = taken.decorated or taken.arguments(taken.step.handler)
        return [each for each in places if id(each.expression) not in path]

    def _methods(self, taken: Taken) -> list[list[str]]:
        choices = self._project.texts.methods(taken.arguments(taken.step.methods))
        return [each or [ANY] for each in choices] or [[]]

    def _add_rows(self, taken: Taken, rows: list[_Row]) -> list[str]:
        made: dict[tuple[str, str], str] = {}
        views = Views(self._project, taken.framework, taken.step)
        wrappers = self._handlers.wrappers(self._given_handlers(taken))
        room = MOST_ROUTES
        for row in rows:
            handlers: list[Scope | None] = [*row.handlers] or [None]
            answers = [answer for each in handlers for answer in views.answers(each, row.methods)]
            paths = list(dict.fromkeys(row.paths))
            count = len(row.ways) * len(paths) * len(answers)
            if count > room:
                self._builder.bounds.lose([b for a in answers for b in (*a.handlers, *a.helpers)])
            readings = islice(product(row.ways, paths, answers), room)
            room = max(room - count, 0)
            for way, spelled, answer in readings:
                method, own = _split(spelled, answer.method)
                if own == UNKNOWN_PART and not answer.handlers:
                    continue
                path = joined([*way.parts, own, answer.suffix], taken.framework)
                for token, text in way.tokens:
                    path = path.replace(token, text)
                key = method, path
                if key not in made:
                    made[key] = self._add_node(taken, *key)
                self._add_handlers(made[key], taken, answer.handlers)
                around = [
                    each for each in (*wrappers, *answer.helpers) if each not in answer.handlers
                ]
                self._add_uses(made[key], taken, way, around)
        return list(made.values())

    def _add_node(self, taken: Taken, method: str, path: str) -> str:
        path = self._builder.masked_url(path)
        file, name = taken.place.file, shortened(f"{method} {path}")
        plain = shortened(f"{file.facts.path}::{name}")
        while True:
            self._names[plain] += 1
            route = plain if self._names[plain] == 1 else f"{plain}#{self._names[plain]}"
            if route not in self._builder.nodes:
                break
        properties = {
            "name": name,
            "method": method,
            "path": path,
            "framework": taken.framework.name,
            "file": file.facts.path,
            "line": taken.line,
            "end_line": taken.line,
            "language": file.facts.language,
            "is_test": (taken.owner or file.symbol).is_test,
        }
        self._builder.add_node(Node("Route", route, properties))
        return route

    def _add_handlers(self, route: str, taken: Taken, scopes: list[Scope]) -> None:
        for scope in scopes:
            if symbol := symbol_for(scope, taken.owner):
                self._builder.add_edge("HANDLES", route, symbol.id, taken.line)
                self._project.give(symbol, "endpoint")
            else:
                self._add_inline(route, scope)

    def _add_uses(self, route: str, taken: Taken, way: Way, around: list[Scope]) -> None:
        """Edges to all else that runs for a route."""
        steps = [*way.steps, taken]
        for above, below in zip(way.steps, steps[1:], strict=True):
            steps += [each for each in self._attached[above] if not _comes_late(each, below)]
        used = [symbol for each in steps for symbol in self._used.get(each, self._uses, each)]
        for symbol in (*used, *filter(None, (each.symbol for each in around))):
            self._project.refer(route, symbol, taken.line)

    def _add_inline(self, route: str, function: Scope) -> None:
        """A lambda is no node, so its route stands for it."""
        self._builder.add_value(route, "roles", "endpoint")
        if self._builder.nodes[route].properties["file"] != function.file.facts.path:
            self._builder.dependencies.whole_files.add(function.file.facts.path)
            self._builder.dependencies.whole_files.add(
                self._builder.nodes[route].properties["file"]
            )
        for link in self._handlers.used_by(function):
            if link.type == "CALLS":
                self._builder.add_edge("HANDLES", route, link.target.id, link.line, inline=True)
            else:
                self._project.refer(route, link.target, link.line)

    def _uses(self, taken: Taken) -> list[Symbol]:
        places = injected_by(self._project, taken.framework, self._steps.used_by(taken))
        return self._symbols(taken, self._handlers.of(places) + self._handlers.wrappers(places))

    def _symbols(self, taken: Taken, scopes: list[Scope]) -> list[Symbol]:
        """What runs when a step's framework calls some functions, classes and lambdas."""
        handlers, user = self._handlers, taken.owner
        symbols = [s for scope in scopes for s in handlers.running(scope, taken.framework, user)]
        lambdas = [scope for scope in scopes if not symbol_for(scope, user)]
        return symbols + [link.target for each in lambdas for link in handlers.used_by(each)]


def _comes_late(guard: Taken, step: Taken) -> bool:
    return guard.step.in_order and guard.owner is step.owner and guard.line > step.line


def _split(pattern: str, method: str) -> tuple[str, str]:
    """The method and the path of a pattern that may hold both, as `GET /orders` does."""
    first, space, rest = pattern.partition(" ")
    return (first, rest.strip()) if space and first in VERBS else (method, pattern)
