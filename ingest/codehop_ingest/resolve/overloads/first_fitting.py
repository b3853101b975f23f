"""Overload choice for `FirstFitting`: the signatures of one function are tried in order."""

from __future__ import annotations

from codehop_ingest.expressions import NULL, SPREAD, SPREAD_KEYWORDS, Call, Expression
from codehop_ingest.facts import Flag, Passing
from codehop_ingest.resolve.overloads.fitting import Fit
from codehop_ingest.resolve.part import Strategy
from codehop_ingest.resolve.program import File
from codehop_ingest.resolve.signatures import NO_PARAMETER, pair_arguments
from codehop_ingest.resolve.values import AtomicType, Function, Values


class FirstFittingChoice(Strategy):
    """The public methods are what the engine asks of every language's overload choice."""

    def callees(self, file: File, call: Call) -> Values:
        """All that a call may mean, before its arguments are looked at."""
        return self._engine.types.of(file, call.callee)

    def chosen(self, file: File, call: Call, callees: Values) -> Values:
        """The callees, each set of overloads cut down to one, or to `UNKNOWN` if in doubt."""
        return callees if len(callees) < 2 else self._one_of_each_set(file, call, callees)

    def chosen_implicitly(self, file: File, call: Call, methods: Values) -> Values:
        """The same for the methods behind a loop, an index or an operator."""
        return methods

    def _one_of_each_set(self, file: File, call: Call, callees: Values) -> Values:
        sets: dict[object, list[Function]] = {}
        for atom in callees:
            if type(atom) is Function and atom.scope.flags & Flag.OVERLOAD:
                sets.setdefault(self._set_of(atom), []).append(atom)
        others = [a for a in callees if type(a) is not Function or self._set_of(a) not in sets]
        for functions in sets.values():
            variants: dict[object, list[Function]] = {}
            for each in functions:
                variants.setdefault(each.scope.facts.variant or each, []).append(each)
            picked = self._pick(file, call, [first for first, *_ in variants.values()])
            variant = picked.scope.facts.variant if type(picked) is Function else ""
            others += variants.get(variant, [picked])
        return tuple(others)

    def _set_of(self, function: Function) -> object:
        """What the overloads of one set share."""
        return function.receiver, function.scope.symbol or function.scope.parent

    def _pick(self, file: File, call: Call, functions: list[Function]) -> AtomicType:
        takers = [function for function in functions if takes_call(function, call)] or functions
        if len(takers) == 1:
            return takers[0]
        return min(takers, key=lambda each: max([Fit.MAYBE, *self._fits(file, call, each)]))

    def _fits(self, file: File, call: Call, function: Function) -> list[Fit]:
        declared = self._engine.signatures.declared(function)
        pairs = [pair for pair in pair_arguments(function, call) if pair[0] != NO_PARAMETER]
        return [self._fit(file, argument, declared[position]) for position, argument in pairs]

    def _fit(self, file: File, argument: Expression, wanted: Values) -> Fit:
        if argument == NULL:
            return self._engine.fitting.of_null(wanted)
        if self._engine.context.needs_context(file, argument, calls=True):
            return Fit.FITS
        return self._engine.fitting.of(self._engine.types.of(file, argument), wanted)


def takes_call(function: Function, call: Call) -> bool:
    """Whether each argument has a parameter, and each required parameter an argument."""
    taken = dict(pair_arguments(function, call))
    if NO_PARAMETER in taken:
        return False
    parameters = function.scope.facts.parameters
    if len(taken) == len(parameters) or SPREAD in call.labels or SPREAD_KEYWORDS in call.labels:
        return True
    return all(
        position in taken or each.optional or each.passing >= Passing.REST
        for position, each in enumerate(parameters)
    )
