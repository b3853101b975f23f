"""Finds the most specific overload, where each overload is a function of its own.

The code is taken to compile. So an overload that surely fits loses only to one that may be more
specific, and what cannot be told is left open.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from codehop_ingest.expressions import NULL, Call, Either, Expression
from codehop_ingest.facts import Passing
from codehop_ingest.resolve.overloads.fitting import Fit
from codehop_ingest.resolve.overloads.method_references import forwarded_call, takes_count
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.values import (
    ANYTHING,
    UNKNOWN,
    Class,
    Function,
    Values,
    Variable,
    is_known,
)

ArgumentType = Values | None
"""The type of an argument; None for null."""


class Candidate(NamedTuple):
    """An overload, and the arguments that it would get."""

    function: Function
    arguments: Sequence[ArgumentType]
    positions: Sequence[int] = ()
    """The parameter of each argument, if some are passed by name."""


class _Form(NamedTuple):
    """One way in which an overload takes a call."""

    function: Function
    types: tuple[Values, ...]
    """What each argument goes to, and last a rest parameter that gets none."""
    fits: tuple[Fit, ...]
    gathers: bool

    @property
    def boxes(self) -> bool:
        return Fit.CONVERTS in self.fits


class Ranking(Part):
    def given(self, file: File, argument: Expression) -> ArgumentType:
        if argument == NULL:
            return None
        return known_or_anything(file, self._engine.types.of(file, argument))

    def best(self, candidates: Sequence[Candidate]) -> list[Function]:
        """The overloads that no other is known to beat; none if none fits."""
        forms = [form for candidate in candidates for form in self._forms(candidate)]
        worst = [max(form.fits, default=Fit.EXACT) for form in forms]
        least = Fit.MAYBE if min(worst, default=Fit.NEVER) <= Fit.MAYBE else Fit.UNLIKELY
        forms = [form for form, fit in zip(forms, worst, strict=True) if fit <= least]
        best = [f for f in forms if not any(self._beats(o, f) for o in forms if o is not f)]
        return list(dict.fromkeys([form.function for form in best or forms]))

    def worst(self, candidate: Candidate) -> Fit:
        """How well the worst argument fits, in the way of taking them that fits best."""
        return min(max(form.fits, default=Fit.EXACT) for form in self._forms(candidate))

    def _forms(self, candidate: Candidate) -> list[_Form]:
        function, count = candidate.function, len(candidate.arguments)
        scope, declared = function.scope, self._engine.signatures.declared(function)
        parameters = scope.facts.parameters
        if candidate.positions:
            named = tuple([declared[at] for at in candidate.positions])
            return [self._form(candidate, named, gathers=False)]
        declared = self._compared(declared, scope, count)
        if not parameters or parameters[-1].passing is not Passing.REST:
            return [self._form(candidate, declared, gathers=False)]
        gathered = declared + declared[-1:] * (count - len(declared))
        forms = [self._form(candidate, gathered, gathers=True)]
        whole = scope.file.facts.bindings[parameters[-1].binding].annotation
        if count == len(parameters) and whole is not None:
            array = self._engine.types.instances(scope.file, whole)
            array = self._engine.generics.substitute(array, dict(function.type_arguments))
            forms.append(self._form(candidate, (*declared[:-1], array), gathers=False))
        return forms

    def _form(self, candidate: Candidate, types: tuple[Values, ...], gathers: bool) -> _Form:
        fits = tuple([self._fit(*pair) for pair in zip(candidate.arguments, types, strict=False)])
        return _Form(candidate.function, types, fits, gathers)

    def _fit(self, given: ArgumentType, wanted: Values) -> Fit:
        if given is None:
            return self._engine.fitting.of_null(wanted)
        if len(given) == 1 and type(given[0]) is Function and wanted:
            signature = self._engine.signatures.of(wanted[0])
            if signature is not None:
                return self._lambda_fit(given[0], signature)
        return self._engine.fitting.of(given, wanted)

    def _lambda_fit(self, given: Function, wanted: Function) -> Fit:
        """By the count of parameters, and by whether a value is returned and wanted."""
        scope, count = given.scope, len(wanted.scope.facts.parameters)
        takes_value = wanted.scope.facts.returns != NULL
        if (call := forwarded_call(scope)) is not None:
            return self._reference_fit(scope.file, call, count, takes_value)
        if len(scope.facts.parameters) != count:
            return Fit.NEVER
        gives_value = self._gives_value(scope)
        if takes_value and gives_value and scope.file.rules.types.reifies_all and _is_typed(scope):
            results = (self._engine.calls.result_of(each) for each in (given, wanted))
            return Fit.UNLIKELY if self._engine.fitting.of(*results) is Fit.NEVER else Fit.FITS
        if takes_value:
            return Fit.FITS if gives_value else Fit.NEVER
        return self._unused_result_fit(scope) if gives_value else Fit.FITS

    def _unused_result_fit(self, function: Scope) -> Fit:
        """How well a lambda that returns a value fits where none is wanted."""
        return Fit.UNLIKELY

    def _compared(self, types: tuple[Values, ...], scope: Scope, count: int) -> tuple[Values, ...]:
        """Those of a function's parameter types that count, in a call with so many arguments."""
        return types

    def _gives_value(self, function: Scope) -> bool:
        result = function.facts.result
        if type(result) is Call and _is_typed(function):
            return bool(self._engine.types.of(function.file, result))
        return result != Either(())

    def _reference_fit(self, file: File, call: Call, count: int, takes_value: bool) -> Fit:
        callees = self._engine.types.of(file, call.callee)
        functions = [atom for atom in callees if type(atom) is Function]
        if not functions:
            is_class = any(type(atom) is Class for atom in callees)
            return Fit.UNLIKELY if is_class and not takes_value else Fit.FITS
        voids = {each.scope.facts.returns == NULL for each in functions if takes_count(each, count)}
        return Fit.NEVER if not voids else Fit.FITS if (not takes_value) in voids else Fit.UNLIKELY

    def _beats(self, one: _Form, other: _Form) -> bool:
        """Overloads are tried without boxing, then with it, and only then with rest parameters."""
        alike = self._engine.signatures.alike
        asked = list(zip(one.fits, one.types, other.types, strict=False))
        # What may or may not fit decides nothing, unless both ask the same of that argument.
        if any(fit >= Fit.MAYBE and not (is_known(a) and alike(a, b)) for fit, a, b in asked):
            return False
        if one.gathers != other.gathers:
            return other.gathers
        narrower = list(map(self._engine.fitting.of, other.types, one.types))
        if (Fit.MAYBE, Fit.CONVERTS) in zip(other.fits, narrower, strict=False):
            return False  # An argument of unknown type may need boxing for the one alone.
        if one.boxes != other.boxes and not one.gathers:
            return other.boxes
        if any(fit is Fit.EXACT and is_known(b) and not alike(a, b) for fit, a, b in asked):
            return True
        return any(fit not in (Fit.EXACT, Fit.FITS, Fit.MAYBE) for fit in narrower)


def _is_typed(function: Scope) -> bool:
    """The body of a lambda with untyped parameters depends on the overload that is chosen."""
    bindings = function.file.facts.bindings
    return all(bindings[each.binding].annotation for each in function.facts.parameters)


def known_or_anything(file: File, values: Values) -> Values:
    """A type variable of another file is one that could not be inferred, and may be anything."""
    is_open = any(type(a) is Variable and a.variable.file is not file for a in values)
    return ANYTHING if is_open or UNKNOWN in values else values
