"""Names what an expression makes run for a route, whether it is the project's own or external."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.decorators import name_of, variables_of
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.guards.words import Verdict
from codehop_ingest.frameworks.handlers import Handlers, symbol_for
from codehop_ingest.frameworks.injection import DEPENDENCY, injections
from codehop_ingest.frameworks.origins import Place, arguments, callables_in, distinct, is_sum
from codehop_ingest.frameworks.strings import is_string
from codehop_ingest.graph.searches import Search
from codehop_ingest.resolve import Resolver, Scope, Symbol, bindings_in


@dataclass(frozen=True, eq=False)
class Step:
    """One thing that runs for a route."""

    name: str
    ancestry: tuple[str, ...] = ()
    """The names by which it may be declared."""
    scope: Scope | None = None
    """Its code, if that is the project's."""
    call: Place | None = None
    """The call that gives it its options."""
    variables: tuple[str, ...] = ()
    """The names of the project's variables that hold it."""
    at_most: Verdict = Verdict.YES
    """Less if it may not run for the route, or runs only after the handler."""
    is_shared: bool = False
    """It is declared for many routes at once."""
    verdict: Verdict | None = None
    """Set where its declaration says what it does for the route."""


def limited(steps: Iterable[Step], most: Verdict) -> list[Step]:
    return [each if each.at_most <= most else replace(each, at_most=most) for each in steps]


def sure_if(is_sure: object, steps: Iterable[Step]) -> list[Step]:
    return limited(steps, Verdict.YES if is_sure else Verdict.MAYBE)


def shared(steps: Iterable[Step]) -> list[Step]:
    return [replace(each, is_shared=True) for each in steps]


class Steps:
    def __init__(
        self, context: FrameworkContext, handlers: Handlers, adapters: tuple[str, ...]
    ) -> None:
        self._context, self._origins, self._handlers = context, context.origins, handlers
        self._adapters = adapters
        self._injectors = NameTable.of(*(it for f in context.frameworks for it in f.injectors))
        self._steps = Search[Step](context.builder.bounds, identity=_identity)

    def of(self, places: Iterable[Place]) -> list[Step]:
        """Those of some values, of the lists among them, and of what is passed to their calls."""
        return _distinct(
            step for each in places for step in self._steps.get(id(each.expression), self._at, each)
        )

    def of_scope(self, scope: Scope) -> Step:
        symbol = symbol_for(scope, None)
        name = (
            symbol.qualified_name
            if symbol
            else f"{scope.owner.qualified_name}.(inline)".lstrip(".")
        )
        is_class = scope.kind is ScopeKind.CLASS
        return Step(name, tuple(self._context.names.ancestry(scope)) if is_class else (), scope)

    def named(self, place: Place) -> list[Step]:
        """What dotted strings name."""
        steps = []
        for text in self._context.strings.of(place):
            module, _, name = text.rpartition(".")
            found = self._context.named(place.file.facts.path, module, [name])
            own = [
                self.of_scope(it) for it in callables_in(self._context.resolver.values_of(found))
            ]
            is_name = all(part.isidentifier() for part in text.split("."))
            steps += own or ([Step(text, (text,))] if module and is_name else [])
        return steps

    def injected(self, scope: Scope) -> list[Step]:
        """The dependencies that a function's parameters declare, or those of a class's hooks."""
        if not self._injectors.by_last_name:
            return []
        return self._steps.get(scope, self._injected, scope)

    def of_head(self, place: Place) -> list[Step]:
        """What is named or called, without its arguments."""
        head = place.at(e.head_of(place.expression))
        call = place if type(place.expression) is e.Call else None
        scopes = callables_in(self._context.resolver.type_of(*head))
        if own := [each for each in scopes if not each.file.is_stub]:
            return [replace(self.of_scope(each), call=call) for each in own]
        name = name_of(self._context, head)
        return [Step(name, (name, *self._context.names.of(*head)), call=call)] if name else []

    def _at(self, place: Place) -> list[Step]:
        held = [place, *(value for _, value in variables_of(self._context, place))]
        origins = [each for each in held if _operator(each.expression)]
        origins = origins or distinct(self._origins.of(place))
        steps = [step for origin in origins for step in self._made_at(origin)]
        names = tuple(symbol.qualified_name for symbol, _ in variables_of(self._context, place))
        if names and steps and not any(map(self._origins.items, origins)):
            steps[0] = replace(steps[0], variables=(*names, *steps[0].variables))
        is_spread = type(place.expression) is e.Element and not place.expression.arguments
        return sure_if(len(origins) == 1 or is_spread, steps)

    def _made_at(self, origin: Place) -> list[Step]:
        expression = origin.expression
        if type(expression) is e.Collection:
            items = [it for each in expression.contents[-1:] for it in options_of(each)]
            return self.of(map(origin.at, items))
        if type(expression) is e.Row or type(expression) is e.Element:
            is_all = (
                type(expression) is e.Row
                or is_sum(expression)
                or _operator(expression) == "__and__"
            )
            return sure_if(is_all, self.of(map(origin.at, e.parts_of(expression))))
        if type(expression) is e.Cast:
            return self.of([origin.at(expression.type)])
        if type(expression) is e.Declared:
            scope = origin.file.scopes[expression.scope]
            is_code = scope.symbol or scope.kind is ScopeKind.FUNCTION
            return [self.of_scope(scope)] if is_code else []
        if type(expression) is e.Call:
            return self._called(origin, expression)
        if is_string(expression):
            return []
        return self.of_head(origin) if isinstance(expression, e.Name | e.Member) else []

    def _called(self, origin: Place, call: e.Call) -> list[Step]:
        callee = origin.at(call.callee)
        if self._is_injector(origin):
            return self._providers(arguments(*origin, DEPENDENCY))
        if type(call.callee) is e.Member and call.callee.name in self._adapters:
            return self.of([origin.at(call.callee.base)])
        is_made = any(type(each.expression) is e.Call for each in self._origins.of(callee))
        own = self.of([callee]) if is_made else self.of_head(origin)
        given = [each for each in self._handlers.callables(origin) if self._may_run(each)]
        return _distinct(own + self.of(given))

    def _may_run(self, argument: Place) -> bool:
        """Whether an argument is a wrapped function or a further wrapper, and no mere setting."""
        for origin in self._origins.leaves([argument]):
            head = origin.at(e.head_of(origin.expression))
            scopes = callables_in(self._context.resolver.type_of(*head))
            if any(it.kind is ScopeKind.FUNCTION and not it.file.is_stub for it in scopes):
                return True
            if type(origin.expression) is e.Call and not any(
                it.kind is ScopeKind.CLASS for it in scopes
            ):
                return True
        return False

    def _is_injector(self, origin: Place) -> bool:
        call = origin.expression
        if type(call) is not e.Call or not self._injectors.by_last_name:
            return False
        return bool(self._injectors.first(self._context.names.of(origin.file, call.callee)))

    def _injected(self, scope: Scope) -> list[Step]:
        if scope.kind is ScopeKind.CLASS:
            hooks = {name for each in self._context.frameworks for name in each.hooks}
            methods = self._context.methods(scope)
            return [
                it for name in sorted(hooks & methods.keys()) for it in self.injected(methods[name])
            ]
        # A factory's dependencies are those of the function that it makes.
        functions = [
            scope,
            *self._handlers.of(
                [Place(scope.file, self._context.resolver.body_of(scope) or e.UNKNOWN)]
            ),
        ]
        steps = []
        for function in (each for each in functions if each is scope or each.parent is scope):
            file = function.file
            written = [
                Place(file, each)
                for parameter in function.facts.parameters
                for each in (file.facts.bindings[parameter.binding].annotation, parameter.default)
                if each
            ]
            for declarer in (function.owner, *self._aliases_in(written)):
                steps += self._providers(self._declared.get(declarer, []))
        return _distinct(steps)

    def _providers(self, places: list[Place]) -> list[Step]:
        steps = [
            it
            for each in self.of(places)
            for it in sure_if(not _may_give_null(self._context.resolver, each), [each])
        ]
        return steps + [it for each in steps if each.scope for it in self.injected(each.scope)]

    def _aliases_in(self, places: list[Place]) -> Iterator[Symbol]:
        """The variables that some annotations and defaults name, also through each other."""
        seen = set()
        for place in places:
            if isinstance(place.expression, e.Name | e.Member):
                for slot in bindings_in(
                    self._context.resolver.lookup(place.file, place.expression)
                ):
                    file, value = slot.home.file, slot.binding.value
                    symbol = file.symbol_of(slot.binding)
                    is_alias = slot.declared is None or slot.declared.kind is ScopeKind.ALIAS
                    if symbol and value and is_alias and symbol not in seen:
                        seen.add(symbol)
                        places.append(Place(file, value))
                        yield symbol
            elif type(place.expression) is not e.Call:
                places += map(place.at, e.parts_of(place.expression))

    @cached_property
    def _declared(self) -> dict[Symbol, list[Place]]:
        """The providers that each function's parameters, or each variable, declares."""
        declared: dict[Symbol, list[Place]] = defaultdict(list)
        for framework in self._context.frameworks:
            for site, declarer, places in injections(self._context, framework):
                is_in_decorator = (
                    declarer.definition and site.subject.line < declarer.definition.line
                )
                declared[declarer] += [] if is_in_decorator else places
        return declared


def _may_give_null(resolver: Resolver, provider: Step) -> bool:
    """Whether a provider gives a value to some requests and none to others."""
    result = resolver.body_of(provider.scope) if provider.scope else None
    while type(result) is e.Collection and result.contents:  # A coroutine's.
        result = result.contents[-1]
    options = options_of(result) if result else ()
    return e.NULL in options and any(each != e.NULL for each in options)


def _operator(expression: e.Expression) -> str:
    """The operator with which permissions are combined, as in `IsAdmin | ReadOnly`."""
    protocol = expression.protocol if type(expression) is e.Element else ""
    return protocol if protocol in ("__and__", "__or__", "__invert__") else ""


def _identity(step: Step) -> Hashable:
    return (
        step.name,
        step.scope,
        step.variables,
        step.at_most,
        step.call and id(step.call.expression),
    )


def _distinct(steps: Iterable[Step]) -> list[Step]:
    return list({_identity(each): each for each in steps}.values())


def options_of(expression: e.Expression) -> tuple[e.Expression, ...]:
    """The items that one of a collection's contents stands for."""
    return expression.options if type(expression) is e.Either else (expression,)
