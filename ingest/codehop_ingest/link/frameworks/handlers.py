"""The functions and classes that an argument hands to a framework."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, roots_of
from codehop_ingest.link.frameworks.declarations import Framework
from codehop_ingest.link.frameworks.origins import Place
from codehop_ingest.link.frameworks.project import Project
from codehop_ingest.resolve import Link
from codehop_ingest.resolve.program import Body, Symbol, Unit
from codehop_ingest.resolve.values import Class, Function, Instance

_ADAPTERS = ("as_view", "bind")
"""Members that make a handler of what they are called on."""
_DEEPEST = 12


class Handlers:
    def __init__(self, project: Project) -> None:
        self._project, self._resolver, self._origins = project, project.resolver, project.origins
        self._uses: dict[Unit, dict[Body, list[Link]]] = {}
        self._known: dict[tuple[int, int], list[Body]] = {}

    def of(self, places: Iterable[Place], depth: int = 0) -> list[Body]:
        """Functions, lambdas and classes, seen through wrappers and out of lists."""
        if depth > _DEEPEST:
            return []
        origins = {id(each.expression): each for each in self._origins.of_all(places)}
        return list(dict.fromkeys(b for each in origins.values() for b in self._at(each, depth)))

    def wrappers(self, places: Iterable[Place]) -> list[Body]:
        """The project's functions that handlers are passed through, as in `guarded(view)`."""
        found, seen, pending = [], set(), self._origins.of_all(places)
        while pending:
            origin = pending.pop()
            if type(call := origin.expression) is e.Call and id(call) not in seen:
                seen.add(id(call))
                found += self._called(origin.unit, call)
                pending += self._origins.of_all(map(origin.at, call.arguments))
        return [body for body in found if body.kind is ScopeKind.FUNCTION]

    def running(self, body: Body, framework: Framework, user: Symbol | None = None) -> list[Symbol]:
        """The symbols that stand for a function, or for a class and its hooks."""
        methods = self._project.methods(body) if body.kind is ScopeKind.CLASS else {}
        bodies = [body, *(methods[name] for name in framework.hooks if name in methods)]
        return list(filter(None, (symbol_for(each, user) for each in bodies)))

    def used_by(self, function: Body) -> list[Link]:
        """What a lambda calls or refers to. In the graph, that belongs to the symbol around it."""
        if function.unit not in self._uses:
            self._uses[function.unit] = self._uses_in(function.unit)
        return self._uses[function.unit].get(function, [])

    def _at(self, origin: Place, depth: int) -> list[Body]:
        key = id(origin.expression), depth
        if key not in self._known:
            self._known[key] = self._made_by(origin, depth)
        return self._known[key]

    def _made_by(self, origin: Place, depth: int) -> list[Body]:
        unit, expression = origin
        if items := self._origins.items(origin):
            return self.of(items, depth + 1)
        if type(expression) is not e.Call:
            values = self._resolver.types.of(*origin)
            bodies = [a.body for a in values if type(a) is Function]
            bodies += [a.cls for a in values if isinstance(a, Class | Instance) and a.cls.symbol]
            return [body for body in bodies if not body.unit.is_stub]
        callee = expression.callee
        if type(callee) is e.Member and callee.name in _ADAPTERS:
            return self.of([origin.at(callee.base)], depth + 1)
        called = self._called(unit, expression)
        passed = [self.of([origin.at(each)], depth + 1) for each in expression.arguments]
        wrapped = [
            body
            for argument, bodies in zip(expression.arguments, passed, strict=True)
            for body in bodies
            if body.kind is ScopeKind.FUNCTION or _is_adapted(argument) or not called
        ]
        # A factory stands for the closure that it returns, unless that is a symbol itself.
        made = [each for each in self.of(self._origins.results(origin), depth + 1) if each.symbol]
        return wrapped[-1:] or made or called

    def _called(self, unit: Unit, call: e.Call) -> list[Body]:
        callees = [each.callee for each in self._resolver.calls.targets(unit, call)]
        bodies = [each.body for each in callees if type(each) is Function]
        bodies += [each.cls for each in callees if type(each) is Class]
        return [body for body in bodies if body.symbol and not body.unit.is_stub]

    def _uses_in(self, unit: Unit) -> dict[Body, list[Link]]:
        uses: dict[Body, list[Link]] = defaultdict(list)
        links = {
            id(site.subject): [each for each in site.outcomes if type(each) is Link]
            for site in self._project.linking.sites_in(unit)
        }
        for scope, root in roots_of(unit.facts):
            lambdas, body = [], unit.bodies[scope]
            while body.symbol is None and body.parent is not None:
                lambdas.append(body)
                body = body.parent
            pending = [root] if lambdas else []
            while pending:
                expression = pending.pop()
                pending += e.parts_of(expression)
                for each in lambdas:
                    uses[each] += links.get(id(expression), ())
        return uses


def symbol_for(body: Body, user: Symbol | None) -> Symbol | None:
    """A body's symbol. A lambda that `user` got from a variable, as from `view = wrap(lambda)`,
    has that variable."""
    definition = body.owner.definition
    is_held = definition and definition.label == "Variable" and body.owner is not user
    return body.symbol or (body.owner if is_held else None)


def _is_adapted(expression: e.Expression) -> bool:
    return type(expression) is e.Call and getattr(expression.callee, "name", "") in _ADAPTERS
