"""Overload choice for `NearestClass`: a fitting method hides those of its ancestors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from codehop_ingest.expressions import NULL, Call, Cast, Declared, Expression, Literal
from codehop_ingest.facts import Flag, Passing
from codehop_ingest.resolve.overloads.extension_functions import ExtensionFunctions
from codehop_ingest.resolve.overloads.first_fitting import takes_call
from codehop_ingest.resolve.overloads.fitting import Fit
from codehop_ingest.resolve.overloads.most_specific import MostSpecificChoice
from codehop_ingest.resolve.overloads.ranking import ArgumentType, Candidate, Ranking
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.signatures import pair_arguments
from codehop_ingest.resolve.values import (
    ANYTHING,
    UNKNOWN,
    AtomicType,
    Function,
    TypeVariable,
    Values,
    is_known,
)


class _NearestRanking(Ranking):
    def _unused_result_fit(self, function: Scope) -> Fit:
        """Unless it is a literal, the body may be a statement, so it only fits less well."""
        return Fit.UNLIKELY if type(function.facts.result) is Literal else Fit.CONVERTS

    def _compared(self, types: tuple[Values, ...], scope: Scope, count: int) -> tuple[Values, ...]:
        """Optional parameters that get no argument do not count."""
        if count >= len(types):
            return types
        return types[:count] + types[-1:] * (scope.facts.parameters[-1].passing is Passing.REST)


class NearestClassChoice(MostSpecificChoice):
    def __post_init__(self) -> None:
        self._ranking = _NearestRanking(self._engine)
        self._extension_functions = ExtensionFunctions(self._engine, self._program)

    def callees(self, file: File, call: Call) -> Values:
        members, fit = super().callees(file, call), partial(self._worst_fit, file, call)
        return self._extension_functions.callees(file, call, members, fit)

    def _best(self, file: File, call: Call, takers: list[Function]) -> AtomicType | None:
        if best := self._unbeaten(file, call, takers) if takers[1:] else takers:
            return self._only(best)
        return None if all(each.scope.file.is_stub for each in takers) else UNKNOWN

    def _unbeaten(self, file: File, call: Call, functions: Sequence[Function]) -> list[Function]:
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

    def _worst_fit(self, file: File, call: Call, function: Function) -> Fit:
        """How well a call's worst argument fits one function."""
        if not takes_call(function, call):
            return Fit.NEVER
        return self._ranking.worst(self._candidate(file, call, function))

    def _candidate(self, file: File, call: Call, function: Function) -> Candidate:
        """A generic function is ranked with the type arguments that the call shows."""
        engine, pairs = self._engine, pair_arguments(function, call)
        if free := engine.hierarchy.free_parameters(function):
            plain = [pair for pair in pairs if not engine.context.needs_context(file, pair[1])]
            substitution = engine.calls.inferred(file, call, function, free, plain)
            shown = [
                (each, values)
                for each, values in substitution.items()
                if is_known(values) and self._is_within_bound(each, values)
            ]
            arguments = (*function.type_arguments, *shown)
            function = Function(function.scope, function.receiver, arguments)
        given = [self._given(file, argument) for _, argument in pairs]
        positions = [position for position, _ in pairs] if call.labels else []
        return Candidate(function, given, positions)

    def _given(self, file: File, argument: Expression) -> ArgumentType:
        return ANYTHING if _takes_expected(argument) else self._ranking.given(file, argument)

    def _is_within_bound(self, parameter: TypeVariable, values: Values) -> bool:
        bound = self._engine.generics.bound_of(parameter)
        return bound == ANYTHING or self._engine.fitting.of(values, bound) <= Fit.FITS

    def _is_inferable(self, call: Call, candidate: Candidate) -> bool:
        """False if a type parameter is left to an argument that has no type of its own."""
        engine, function = self._engine, candidate.function
        free = engine.hierarchy.free_parameters(function)
        declared = engine.signatures.declared(function)
        for position, argument in pair_arguments(function, call) if free else ():
            if argument != NULL and not _takes_expected(argument):
                free -= engine.generics.mentioned(declared[position])
        return not free

    def _introducer(self, function: Function) -> Scope:
        """The class that a method counts as declared in: for an override, the first to have it."""
        engine, scope, same = self._engine, function.scope, self._engine.signatures.same
        home = engine.hierarchy.class_of(scope)
        for ancestor in () if scope.flags & Flag.FRESH else engine.hierarchy.mro(home):
            for resolved in engine.members.own(ancestor, scope.name, ~0):
                other = resolved.declared
                if other and other.flags & Flag.FRESH and same(scope, other, home):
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
        general = self._engine.signatures.general(scope)
        return (
            bool(scope.facts.type_parameters),
            any(each.passing is Passing.REST for each in parameters),
            len(parameters) > len(candidate.arguments),
            sum(self._engine.generics.concrete(each) != each for each in general),
        )


def _takes_expected(argument: Expression) -> bool:
    return type(argument) is Cast and argument.hint and type(argument.type) is Declared
