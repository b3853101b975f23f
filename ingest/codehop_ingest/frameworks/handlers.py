"""Resolves an argument of a framework's call to the functions or classes that will run."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, roots_of
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place, callables_in, distinct, identity
from codehop_ingest.frameworks.spec import Framework
from codehop_ingest.graph.searches import Loss, Search, left_out
from codehop_ingest.resolve import (
    AtomicType,
    Class,
    File,
    Function,
    Instance,
    ResolvedEdge,
    Scope,
    Symbol,
)

_SCALAR = re.compile(r"str(ing)?|bytes?|bool(ean)?|number|(u?int|float)\d*", re.IGNORECASE)


class Handlers:
    def __init__(self, context: FrameworkContext, adapters: tuple[str, ...]) -> None:
        self.adapters = adapters
        self._context, self._resolver, self._origins = context, context.resolver, context.origins
        self._in_lambdas = cache(_roots_in_lambdas)
        self._handlers = Search[Scope](self._origins.bounds)
        self._wrappers = Search[Scope](self._origins.bounds)

    def of(self, places: Iterable[Place]) -> list[Scope]:
        """Functions, lambdas and classes, seen through wrappers and out of lists."""
        found = []
        for origin in distinct(self._origins.of_all(places)):
            # A factory that is not seen to make a handler is the best that there is to name.
            found += self._handlers.get(identity(origin), self._at, origin) or self._called(origin)
        return list(dict.fromkeys(found))

    def wrappers(self, places: Iterable[Place]) -> list[Scope]:
        """The project's functions that handlers are passed through, as in `guarded(view)`."""
        return self._gathered(self._wrappers, self._around, places)

    def missed_by(self, losses: list[Loss]) -> list[Scope]:
        """The handlers and wrappers that some searches may have missed by being cut."""
        scopes, seen = list[Scope](), set[Loss]()
        while items := list(left_out(losses, seen)):
            scopes += [each for each in items if type(each) is Scope]
            places = distinct(each for each in items if type(each) is Place)
            with self._origins.bounds.watch() as losses:
                scopes += self.of(places) + self.wrappers(places)
        return list(dict.fromkeys(scopes))

    def running(
        self, scope: Scope, framework: Framework, user: Symbol | None = None
    ) -> list[Symbol]:
        """The symbols that stand for a function, or for a class and its hooks."""
        methods = self._context.methods(scope) if scope.kind is ScopeKind.CLASS else {}
        scopes = [scope, *(methods[name] for name in framework.hooks if name in methods)]
        return list(filter(None, (symbol_for(each, user) for each in scopes)))

    def used_by(self, function: Scope) -> list[ResolvedEdge]:
        """What a lambda calls or refers to. In the graph, that belongs to the symbol around it."""
        file, context = function.file, self._context
        context.resolver.depend_on_code_of(function.owner)
        roots = self._in_lambdas(file).get(function, ())
        return [
            it for root in roots for each in e.walk(root) for it in context.edges_at(file, each)
        ]

    def _gathered(
        self, search: Search[Scope], at: Callable[[Place], list[Scope]], places: Iterable[Place]
    ) -> list[Scope]:
        origins = distinct(self._origins.of_all(places))
        return list(dict.fromkeys(b for it in origins for b in search.get(identity(it), at, it)))

    def _around(self, origin: Place) -> list[Scope]:
        called = [each for each in self._called(origin) if each.kind is ScopeKind.FUNCTION]
        inner = self.wrappers(self.callables(origin))
        return list(dict.fromkeys(called + inner))

    def callables(self, call: Place) -> list[Place]:
        """A call's arguments, less a factory's settings and services, which hold no handler."""
        is_own = bool(self._called(call))
        return [
            call.at(argument)
            for argument in (call.expression.arguments if type(call.expression) is e.Call else ())
            if not (values := self._resolver.type_of(call.file, argument))
            or not all(
                _is_scalar(atom)
                or (is_own and type(argument) is not e.Call and self._is_inert(atom))
                for atom in values
            )
        ]

    def _is_inert(self, atom: AtomicType) -> bool:
        """Whether a value is an object of the project's that no framework can call."""
        if type(atom) is not Instance or atom.cls.file.is_stub or not atom.cls.symbol:
            return False
        hooks = [name for each in self._context.frameworks for name in each.hooks]
        return not (
            self._resolver.signature_of(atom)
            or self._resolver.external_bases(atom.cls)
            or self._context.methods(atom.cls).keys() & hooks
        )

    def _seen_in(self, places: Iterable[Place]) -> list[Scope]:
        return self._gathered(self._handlers, self._at, places)

    def _at(self, origin: Place) -> list[Scope]:
        expression = origin.expression
        if items := self._origins.items(origin):
            return self.of(items)
        if type(expression) is not e.Call:
            values = self._resolver.type_of(*origin)
            scopes = [a.scope for a in values if type(a) is Function]
            scopes += [a.cls for a in values if isinstance(a, Class | Instance) and a.cls.symbol]
            return [scope for scope in scopes if not scope.file.is_stub]
        if type(expression.callee) is e.Member and self._is_adapted(expression):
            return self.of([origin.at(expression.callee.base)])
        called = self._called(origin)
        wrapped = [
            scope
            for argument in self.callables(origin)
            for scope in self._seen_in([argument])
            if scope.kind is ScopeKind.FUNCTION
            or self._is_adapted(argument.expression)
            or not called
        ]
        results = self._seen_in(self._origins.results(origin))
        # A factory stands for the closure that it returns, unless that is a symbol itself.
        made = [each for each in results if each.symbol]
        makers = [each for each in called if results or each.kind is ScopeKind.CLASS]
        return wrapped[-1:] or made or makers

    def _is_adapted(self, value: e.Expression) -> bool:
        return type(value) is e.Call and getattr(value.callee, "name", "") in self.adapters

    def _called(self, call: Place) -> list[Scope]:
        callees = [each.callee for each in self._origins.targets(call)]
        return [it for it in callables_in(callees) if it.symbol and not it.file.is_stub]


def _roots_in_lambdas(file: File) -> dict[Scope, list[e.Expression]]:
    roots = defaultdict(list)
    for index, root in roots_of(file.facts):
        scope = file.scopes[index]
        while scope.symbol is None and scope.parent is not None:
            roots[scope].append(root)
            scope = scope.parent
    return roots


def symbol_for(scope: Scope, user: Symbol | None) -> Symbol | None:
    """A scope's symbol. A lambda that `user` got from a variable, as from `view = wrap(lambda)`,
    has that variable."""
    definition = scope.owner.definition
    is_held = definition and definition.label == "Variable" and scope.owner is not user
    return scope.symbol or (scope.owner if is_held else None)


def _is_scalar(atom: AtomicType) -> bool:
    return (
        type(atom) is Instance and atom.cls.file.is_stub and bool(_SCALAR.fullmatch(atom.cls.name))
    )
