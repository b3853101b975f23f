"""The functions and classes that an argument hands to a framework."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, roots_of
from codehop_ingest.frameworks.declarations import Framework
from codehop_ingest.frameworks.origins import Place, distinct, identity
from codehop_ingest.frameworks.project import Project
from codehop_ingest.graph.searches import Loss, Search, left_out
from codehop_ingest.resolve import Link
from codehop_ingest.resolve.program import Body, Symbol, Unit
from codehop_ingest.resolve.values import Atom, Class, Function, Instance

_ADAPTERS = ("as_view", "bind")
"""Members that make a handler of what they are called on."""
_SCALAR = re.compile(r"str(ing)?|bytes?|bool(ean)?|number|(u?int|float)\d*", re.IGNORECASE)


class Handlers:
    def __init__(self, project: Project) -> None:
        self._project, self._resolver, self._origins = project, project.resolver, project.origins
        self._uses: dict[Unit, dict[Body, list[Link]]] = {}
        self._handlers = Search[Body](self._origins.bounds)
        self._wrappers = Search[Body](self._origins.bounds)

    def of(self, places: Iterable[Place]) -> list[Body]:
        """Functions, lambdas and classes, seen through wrappers and out of lists."""
        found = []
        for origin in distinct(self._origins.of_all(places)):
            # A factory that is not seen to make a handler is the best that there is to name.
            found += self._handlers.get(identity(origin), self._at, origin) or self._makers(origin)
        return list(dict.fromkeys(found))

    def wrappers(self, places: Iterable[Place]) -> list[Body]:
        """The project's functions that handlers are passed through, as in `guarded(view)`."""
        return self._gathered(self._wrappers, self._around, places)

    def beyond(self, losses: list[Loss]) -> list[Body]:
        """The handlers and wrappers that some searches may have missed by being cut."""
        bodies, seen = list[Body](), set[Loss]()
        while items := list(left_out(losses, seen)):
            bodies += [each for each in items if type(each) is Body]
            places = distinct(each for each in items if type(each) is Place)
            with self._origins.bounds.watch() as losses:
                bodies += self.of(places) + self.wrappers(places)
        return list(dict.fromkeys(bodies))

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

    def _gathered(
        self, search: Search[Body], at: Callable[[Place], list[Body]], places: Iterable[Place]
    ) -> list[Body]:
        origins = distinct(self._origins.of_all(places))
        return list(dict.fromkeys(b for it in origins for b in search.get(identity(it), at, it)))

    def _around(self, origin: Place) -> list[Body]:
        unit, call = origin
        if type(call) is not e.Call:
            return []
        called = [each for each in self._called(unit, call) if each.kind is ScopeKind.FUNCTION]
        inner = self.wrappers(origin.at(each) for each in self._callables(unit, call))
        return list(dict.fromkeys(called + inner))

    def _callables(self, unit: Unit, call: e.Call) -> list[e.Expression]:
        """A call's arguments, less a factory's settings and services, which hold no handler."""
        is_own = bool(self._called(unit, call))
        return [
            argument
            for argument in call.arguments
            if not (values := self._resolver.types.of(unit, argument))
            or not all(
                _is_scalar(atom)
                or (is_own and type(argument) is not e.Call and self._is_inert(atom))
                for atom in values
            )
        ]

    def _is_inert(self, atom: Atom) -> bool:
        """Whether a value is an object of the project's that no framework can call."""
        if type(atom) is not Instance or atom.cls.unit.is_stub or not atom.cls.symbol:
            return False
        hooks = [name for each in self._project.frameworks for name in each.hooks]
        return not (
            self._resolver.signatures.of(atom)
            or self._resolver.hierarchy.outside_bases(atom.cls)
            or self._project.methods(atom.cls).keys() & hooks
        )

    def _seen_in(self, places: Iterable[Place]) -> list[Body]:
        return self._gathered(self._handlers, self._at, places)

    def _makers(self, origin: Place) -> list[Body]:
        unit, call = origin
        return self._called(unit, call) if type(call) is e.Call else []

    def _at(self, origin: Place) -> list[Body]:
        unit, expression = origin
        if items := self._origins.items(origin):
            return self.of(items)
        if type(expression) is not e.Call:
            values = self._resolver.types.of(*origin)
            bodies = [a.body for a in values if type(a) is Function]
            bodies += [a.cls for a in values if isinstance(a, Class | Instance) and a.cls.symbol]
            return [body for body in bodies if not body.unit.is_stub]
        callee = expression.callee
        if type(callee) is e.Member and callee.name in _ADAPTERS:
            return self.of([origin.at(callee.base)])
        called = self._called(unit, expression)
        wrapped = [
            body
            for argument in self._callables(unit, expression)
            for body in self._seen_in([origin.at(argument)])
            if body.kind is ScopeKind.FUNCTION or _is_adapted(argument) or not called
        ]
        results = self._seen_in(self._origins.results(origin))
        # A factory stands for the closure that it returns, unless that is a symbol itself.
        made = [each for each in results if each.symbol]
        makers = [each for each in called if results or each.kind is ScopeKind.CLASS]
        return wrapped[-1:] or made or makers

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


def _is_scalar(atom: Atom) -> bool:
    return (
        type(atom) is Instance and atom.cls.unit.is_stub and bool(_SCALAR.fullmatch(atom.cls.name))
    )
