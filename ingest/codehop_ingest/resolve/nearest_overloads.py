"""Picks an overload by `Rules.nearest_overloads`: from the nearest class that has a fitting one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from codehop_ingest.expressions import NULL, Call, Cast, Declared, Expression
from codehop_ingest.facts import Passing, Trait
from codehop_ingest.resolve.fitting import Fit
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.ranking import Given, Offer, Ranking
from codehop_ingest.resolve.signatures import declaring_scope, pair_arguments
from codehop_ingest.resolve.values import ANYTHING, Function, TypeVariable, Values, is_known

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine


class NearestOverloads:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._ranking = Ranking(engine)

    def best(self, file: File, call: Call, functions: Sequence[Function]) -> list[Function]:
        """Those that no other is known to beat. Each must take the call's count of arguments."""
        offers = {each: self._offer(file, call, each) for each in functions}
        functions = [f for f in functions if self._is_inferable(call, offers[f])] or functions
        homes = {each: self._introducer(each) for each in functions}
        sure = {homes[f] for f in functions if self._ranking.worst(offers[f]) <= Fit.CONVERTS}
        derives = self._engine.hierarchy.derives
        near = [
            each
            for each in functions
            if not any(home is not homes[each] and derives(home, homes[each]) for home in sure)
        ]
        best = self._ranking.best([offers[each] for each in near])
        tied = [each for each in near if offers[each].function in best]
        return [f for f in tied if not any(self._is_plainer(offers[o], offers[f]) for o in tied)]

    def fit(self, file: File, call: Call, function: Function) -> Fit:
        return self._ranking.worst(self._offer(file, call, function))

    def _offer(self, file: File, call: Call, function: Function) -> Offer:
        """A generic function is ranked with the type arguments that the call shows."""
        engine, pairs = self._engine, list(pair_arguments(function, call))
        free = set(engine.hierarchy.parameters(function.scope)) - dict(function.filled).keys()
        if free:
            plain = [pair for pair in pairs if not engine.context.needs_context(pair[1])]
            filling = engine.calls.inferred(file, call, function, free, plain)
            shown = [
                (each, values)
                for each, values in filling.items()
                if is_known(values) and self._is_within_bound(each, values)
            ]
            function = Function(function.scope, function.receiver, (*function.filled, *shown))
        given = [self._given(file, argument) for _, argument in pairs]
        return Offer(function, given, [position for position, _ in pairs] if call.labels else ())

    def _given(self, file: File, argument: Expression) -> Given:
        return ANYTHING if _takes_expected(argument) else self._ranking.given(file, argument)

    def _is_within_bound(self, parameter: TypeVariable, values: Values) -> bool:
        bound = self._engine.generics.bound_of(parameter)
        return bound == ANYTHING or self._engine.overloads.fitting.of(values, bound) <= Fit.FITS

    def _is_inferable(self, call: Call, offer: Offer) -> bool:
        """False if a type parameter is left to an argument that has no type of its own."""
        engine, function = self._engine, offer.function
        free = set(engine.hierarchy.parameters(function.scope)) - dict(function.filled).keys()
        declared = engine.signatures.declared(function)
        for position, argument in pair_arguments(function, call) if free else ():
            if argument != NULL and not _takes_expected(argument):
                free -= engine.generics.mentioned(declared[position])
        return not free

    def _introducer(self, function: Function) -> Scope:
        """The class that a method counts as declared in: for an override, the first to have it."""
        engine, scope = self._engine, function.scope
        home = engine.hierarchy.extended.get(declaring_scope(scope), declaring_scope(scope))
        for ancestor in () if scope.traits & Trait.FRESH else engine.hierarchy.lineage(home):
            for slot in engine.members.own(ancestor, scope.name, ~0):
                other = slot.home.file.declared_by(slot.binding)
                if (
                    other
                    and other.traits & Trait.FRESH
                    and engine.signatures.same(scope, other, home)
                ):
                    return ancestor
        return home

    def _is_plainer(self, one: Offer, other: Offer) -> bool:
        """Of two that take the arguments as the same types, one that needs less is chosen."""
        signatures = self._engine.signatures
        ours, theirs = (signatures.declared(each.function) for each in (one, other))
        count = len(one.arguments)
        is_alike = all(map(signatures.alike, ours[:count], theirs[:count]))
        return is_alike and self._needs(one) < self._needs(other)

    def _needs(self, offer: Offer) -> tuple[bool, bool, bool, int]:
        scope = offer.function.scope
        parameters = scope.facts.parameters
        general = self._engine.signatures.declared(Function(scope))
        return (
            bool(scope.facts.type_parameters),
            any(each.passing is Passing.REST for each in parameters),
            len(parameters) > len(offer.arguments),
            sum(self._engine.generics.concrete(each) != each for each in general),
        )


def _takes_expected(argument: Expression) -> bool:
    return type(argument) is Cast and argument.hint and type(argument.type) is Declared
