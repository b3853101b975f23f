"""All that other code can learn from some functions about types, in a form that can be compared."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import Any

from codehop_ingest.amend.recalled import Recalled
from codehop_ingest.dataflow.meanings import author_of
from codehop_ingest.expressions import END, NULL, Expression, head_of
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.resolve.argument_inference import setters_in
from codehop_ingest.resolve.program import Body, Symbol, Unit
from codehop_ingest.resolve.serialization import Spelling
from codehop_ingest.resolve.signatures import home_of
from codehop_ingest.resolve.values import Function, Slot, Values, Variable
from codehop_queries.model.amendment import Unfit

_PLAIN = (ScopeKind.FUNCTION, ScopeKind.BLOCK)


class Outward:
    """`seen` gets an account of each round. `owners` are the functions and their inner symbols."""

    def __init__(self, resolver: Recalled, units: list[Unit], owners: Collection[Symbol]) -> None:
        self._resolver, self._owners = resolver, owners
        self.seen: list[dict[object, object]] = []
        bodies = [body for unit in units for body in unit.bodies if body.owner in owners]
        for body in bodies:
            _check_plain(body)
        self._fields = [each for unit in units for each in self._written_in(unit)]
        self._setters = {body: each for unit in units for body, each in setters_in(unit).items()}
        self._bound = {unit.symbol_of(b) for unit in units for b in unit.facts.bindings}
        # A lambda or an object counts from when it is part of a value that others get.
        self._met = resolver.spelling.met = [body for body in bodies if body.symbol]
        self._parameters = resolver.spelling.met_parameters = []
        self._of_results = Spelling(resolver)
        self._of_results.met = self._met

    def note_round(self) -> bool:
        name_of, seen = self._resolver.spelling.name_of, dict[object, object]()
        for home, name in self._fields:
            seen[name_of(home), name] = self._member(home, name)
        for body in self._met:  # It grows meanwhile.
            if body.owner in self._owners and name_of(body) not in seen:
                is_function = body.kind is ScopeKind.FUNCTION
                seen[name_of(body)] = self._function(body) if is_function else self._object(body)
        for each in self._parameters:  # Whoever gets one may ask what is passed for it.
            if each.function and each.function.owner in self._owners:
                key = name_of(each.function), each.position
                if key not in seen:
                    seen[key] = self._account(self._resolver.generics.concrete, (Variable(each),))
        self.seen.append(seen)
        return True

    def _written_in(self, unit: Unit) -> Iterator[tuple[Body, str]]:
        """The names of other scopes that the functions bind."""
        for binding in unit.facts.bindings:
            home = unit.bodies[binding.scope]
            if home.owner not in self._owners and author_of(home, binding) in self._owners:
                if home.kind in _PLAIN or (home.symbol is None and home.parent):
                    raise Unfit("a function assigns to a local variable of the code around it")
                yield home, binding.name

    def _function(self, body: Body) -> tuple[object, ...]:
        resolver, scope, unit = self._resolver, body.scope, body.unit
        definition, bindings = body.symbol and body.symbol.definition, unit.facts.bindings
        decorators = definition.decorators if definition else ()
        return (
            (body.traits, scope.variant, scope.result is None, home_of(body).kind),
            (definition and definition.signature, body.symbol in self._bound),
            [(bindings[p.binding].name, p.passing, p.optional) for p in scope.parameters],
            [self._spelled(each) for each in resolver.signatures.declared(Function(body))],
            [self._of(unit, each.default) for each in scope.parameters],
            [self._of(unit, each) for each in (scope.guard, *scope.type_parameters)],
            [getattr(head_of(each), "name", "") for each in decorators],
            [self._of(unit, part) for each in decorators for part in (each, head_of(each))],
            [
                (getattr(part, "name", ""), self._of(unit, part))
                for store in self._setters.get(body, ())
                for part in (store.target, store.key, store.value)
            ],
            self._result(body),
        )

    def _result(self, body: Body) -> object:
        """A parameter in its own function's result goes no further if every caller fills it."""
        resolver, before = self._resolver, self._resolver.memo.doubts
        values = resolver.calls.general_result(body)
        is_inferred = resolver.memo.doubts != before
        is_filled = resolver.spelling.name_of(body) not in resolver.record.unfilled()
        held = resolver.generics.mentioned(values)
        self._parameters += [each for each in held if not (is_filled and each.function is body)]
        return list(map(self._of_results.of, values)), is_inferred

    def _object(self, body: Body) -> tuple[object, ...]:
        return (
            body.traits,
            [(name, self._member(body, name)) for name in body.names],
            [self._of(body.unit, each) for each in body.scope.delegates],
        )

    def _member(self, home: Body, name: str) -> list[object]:
        values, unit = self._resolver.slots.values, home.unit
        return [
            (
                _manner(binding),
                (symbol := unit.symbol_of(binding)) and symbol.id,
                self._account(values, (Slot(home, place, name),))
                if author_of(home, binding) in self._owners
                else None,
            )
            for place, binding in enumerate(home.names[name])
        ]

    def _of(self, unit: Unit, expression: Expression | None) -> object:
        return expression and self._account(self._resolver.types.of, unit, expression)

    def _account(self, compute: Callable[..., Values], *arguments: Any) -> object:
        """Values, and whether they are inferred, which shows on the edges that rest on them."""
        before = self._resolver.memo.doubts
        values = compute(*arguments)
        return self._spelled(values), self._resolver.memo.doubts != before

    def _spelled(self, values: Values) -> list[bytes]:
        return list(map(self._resolver.spelling.of, values))


def _check_plain(body: Body) -> None:
    """A type inside a function has ancestors, overrides and descendants all over the project."""
    is_object = body.kind is ScopeKind.CLASS and body.symbol is None and not body.scope.bases
    is_method = body.symbol is not None and body.symbol.parent is home_of(body).owner
    in_object = home_of(body).kind is ScopeKind.CLASS and home_of(body).symbol is None
    if not (body.kind in _PLAIN or is_object) or (is_method and in_object):
        raise Unfit("a function declares a type")


def _manner(binding: Binding) -> tuple[object, ...]:
    return (
        (binding.space, binding.visible, binding.side, binding.is_alias, binding.is_inherited),
        (binding.origin >= 0, not binding.at, min(binding.end, 1) + (binding.end == END)),
        (binding.resumes == END, binding.annotation is None, binding.value in (None, NULL)),
    )
