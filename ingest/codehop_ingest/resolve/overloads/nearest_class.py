"""Picks an overload by `Rules.nearest_overloads`: from the nearest class that has a fitting one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from codehop_ingest.expressions import NULL, Call, Cast, Declared, Expression
from codehop_ingest.facts import Passing, Trait
from codehop_ingest.resolve.overloads.fitting import Fit
from codehop_ingest.resolve.overloads.ranking import ArgumentType, Candidate, Ranking
from codehop_ingest.resolve.program import File, Scope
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
        candidates = {each: self._candidate(file, call, each) for each in functions}
        functions = [f for f in functions if self._is_inferable(call, candidates[f])] or functions
        homes = {each: self._introducer(each) for each in functions}
        sure = {homes[f] for f in functions if self._ranking.worst(candidates[f]) <= Fit.CONVERTS}
        is_subclass = self._engine.hierarchy.is_subclass
        near = [
            each
            for each in functions
            if not any(home is not homes[each] and is_subclass(home, homes[each]) for home in sure)
        ]
        best = self._ranking.best([candidates[each] for each in near])
        tied = [each for each in near if candidates[each].function in best]
        return [
            f for f in tied if not any(self._is_plainer(candidates[o], candidates[f]) for o in tied)
        ]

    def fit(self, file: File, call: Call, function: Function) -> Fit:
        return self._ranking.worst(self._candidate(file, call, function))

    def _candidate(self, file: File, call: Call, function: Function) -> Candidate:
        """A generic function is ranked with the type arguments that the call shows."""
        engine, pairs = self._engine, list(pair_arguments(function, call))
        free = (
            set(engine.hierarchy.parameters(function.scope)) - dict(function.type_arguments).keys()
        )
        if free:
            plain = [pair for pair in pairs if not engine.context.needs_context(pair[1])]
            substitution = engine.calls.inferred(file, call, function, free, plain)
            shown = [
                (each, values)
                for each, values in substitution.items()
                if is_known(values) and self._is_within_bound(each, values)
            ]
            function = Function(
                function.scope, function.receiver, (*function.type_arguments, *shown)
            )
        given = [self._given(file, argument) for _, argument in pairs]
        return Candidate(
            function, given, [position for position, _ in pairs] if call.labels else ()
        )

    def _given(self, file: File, argument: Expression) -> ArgumentType:
        return ANYTHING if _takes_expected(argument) else self._ranking.given(file, argument)

    def _is_within_bound(self, parameter: TypeVariable, values: Values) -> bool:
        bound = self._engine.generics.bound_of(parameter)
        return bound == ANYTHING or self._engine.overloads.fitting.of(values, bound) <= Fit.FITS

    def _is_inferable(self, call: Call, candidate: Candidate) -> bool:
        """False if a type parameter is left to an argument that has no type of its own."""
        engine, function = self._engine, candidate.function
        free = (
            set(engine.hierarchy.parameters(function.scope)) - dict(function.type_arguments).keys()
        )
        declared = engine.signatures.declared(function)
        for position, argument in pair_arguments(function, call) if free else ():
            if argument != NULL and not _takes_expected(argument):
                free -= engine.generics.mentioned(declared[position])
        return not free

    def _introducer(self, function: Function) -> Scope:
        """The class that a method counts as declared in: for an override, the first to have it."""
        engine, scope = self._engine, function.scope
        home = engine.hierarchy.extended.get(declaring_scope(scope), declaring_scope(scope))
        for ancestor in () if scope.traits & Trait.FRESH else engine.hierarchy.mro(home):
            for resolved in engine.members.own(ancestor, scope.name, ~0):
                other = resolved.home.file.declared_by(resolved.binding)
                if (
                    other
                    and other.traits & Trait.FRESH
                    and engine.signatures.same(scope, other, home)
                ):
                    return ancestor
        return home

    def _is_plainer(self, one: Candidate, other: Candidate) -> bool:
        """Of two that take the arguments as the same types, one that needs less is chosen."""
        signatures = self._engine.signatures
        ours, theirs = (signatures.declared(each.function) for each in (one, other))
        count = len(one.arguments)
        is_alike = all(map(signatures.alike, ours[:count], theirs[:count]))
        return is_alike and self._needs(one) < self._needs(other)

    def _needs(self, candidate: Candidate) -> tuple[bool, bool, bool, int]:
        scope = candidate.function.scope
        parameters = scope.facts.parameters
        general = self._engine.signatures.declared(Function(scope))
        return (
            bool(scope.facts.type_parameters),
            any(each.passing is Passing.REST for each in parameters),
            len(parameters) > len(candidate.arguments),
            sum(self._engine.generics.concrete(each) != each for each in general),
        )


def _takes_expected(argument: Expression) -> bool:
    return type(argument) is Cast and argument.hint and type(argument.type) is Declared
