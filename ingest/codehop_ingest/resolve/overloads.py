"""Picks, among the signatures under one name, the one that a call's arguments fit best."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from codehop_ingest.expressions import NULL, SPREAD, SPREAD_KEYWORDS, Call, Expression
from codehop_ingest.facts import Passing, Trait
from codehop_ingest.resolve.program import Body, Unit
from codehop_ingest.resolve.signatures import NOWHERE, paired
from codehop_ingest.resolve.values import (
    ANYTHING,
    UNKNOWN,
    Atom,
    External,
    Function,
    Instance,
    Opaque,
    Values,
    Variable,
)

if TYPE_CHECKING:
    from codehop_ingest.resolve.resolver import Resolver

# How well an argument fits a parameter, best first.
FITS, CONVERTS, MAY_FIT, UNLIKELY, MISFITS = range(5)


class _Candidate(NamedTuple):
    function: Function
    fits: tuple[int, ...]
    types: tuple[Values, ...]
    """The type of the parameter that each argument goes to."""
    gathers: bool


class Overloads:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver

    def chosen(self, unit: Unit, call: Call, callees: Values) -> Values:
        """The callees, each set of overloads cut down to one; to `UNKNOWN` if that cannot be told."""
        if len(callees) < 2:
            return callees
        sets: dict[object, list[Function]] = {}
        for atom in callees:
            if type(atom) is Function and atom.body.traits & Trait.OVERLOAD:
                sets.setdefault(_set_of(atom), []).append(atom)
        others = [a for a in callees if type(a) is not Function or _set_of(a) not in sets]
        return (*others, *(self._best(unit, call, functions) for functions in sets.values()))

    def _best(self, unit: Unit, call: Call, functions: list[Function]) -> Atom:
        takers = [function for function in functions if _takes_count(function, call)] or functions
        if len(takers) == 1:
            return takers[0]
        candidates = [
            each for function in takers for each in self._candidates(unit, call, function)
        ]
        fitting = [each for each in candidates if MISFITS not in each.fits]
        if not unit.rules.overloads_by_type:
            likely = [each for each in fitting if UNLIKELY not in each.fits]
            return (likely or fitting or candidates)[0].function
        best = [c for c in fitting if not any(self._beats(o, c) for o in fitting if o is not c)]
        functions = list(dict.fromkeys([each.function for each in best]))
        return functions[0] if len(functions) == 1 else UNKNOWN

    def _candidates(self, unit: Unit, call: Call, function: Function) -> list[_Candidate]:
        """A function as it may take a call: a rest parameter may also take one whole array."""
        resolver, body = self._resolver, function.body
        declared, parameters = resolver.signatures.declared(function), body.scope.parameters
        pairs = [pair for pair in paired(function, call) if pair[0] != NOWHERE]
        gathers = any(each.passing is Passing.REST for each in parameters)
        forms = [(tuple([declared[position] for position, _ in pairs]), gathers)]
        if gathers and unit.rules.overloads_by_type and len(pairs) == len(parameters):
            whole = body.unit.facts.bindings[parameters[-1].binding].annotation
            array = resolver.types.instances(body.unit, whole) if whole else ANYTHING
            forms.append(((*forms[0][0][:-1], array), False))
        return [
            _Candidate(
                function,
                tuple(
                    [
                        self._fit(unit, argument, wanted)
                        for (_, argument), wanted in zip(pairs, types, strict=True)
                    ]
                ),
                types,
                gathered,
            )
            for types, gathered in forms
        ]

    def _beats(self, one: _Candidate, other: _Candidate) -> bool:
        if (UNLIKELY in one.fits) != (UNLIKELY in other.fits):
            return UNLIKELY in other.fits
        # What may or may not fit decides nothing, unless both ask the same of that argument.
        alike = self._resolver.signatures.alike
        if any(
            fit >= MAY_FIT and not alike(a, b)
            for fit, a, b in zip(one.fits, one.types, other.types, strict=True)
        ):
            return False
        phases = [(each.gathers, CONVERTS in each.fits) for each in (one, other)]
        if phases[0] != phases[1]:
            return phases[0] < phases[1]
        return self._is_narrower(one, other) or (
            MAY_FIT in other.fits and MAY_FIT not in one.fits and not self._is_narrower(other, one)
        )

    def _is_narrower(self, one: _Candidate, other: _Candidate) -> bool:
        there, back = (
            all(
                self._values_fit(a, b) == FITS
                for a, b in zip(first.types, second.types, strict=True)
            )
            for first, second in ((one, other), (other, one))
        )
        return there and not back

    def _fit(self, unit: Unit, argument: Expression, wanted: Values) -> int:
        if argument == NULL:
            return MISFITS if wanted and all(map(_is_primitive, wanted)) else FITS
        if not unit.rules.overloads_by_type and self._resolver.context.needs_context(
            argument, calls=True
        ):
            return FITS
        return self._values_fit(self._resolver.types.of(unit, argument), wanted)

    def _values_fit(self, given: Values, wanted: Values) -> int:
        if not given or not wanted:
            return MAY_FIT
        return max(min(self._atom_fit(atom, target) for target in wanted) for atom in given)

    def _atom_fit(self, given: Atom, wanted: Atom) -> int:
        resolver = self._resolver
        if given == wanted and given != UNKNOWN:
            return FITS
        if type(wanted) is Variable:
            bound = resolver.generics.concrete((wanted,))
            return self._values_fit((given,), bound) if bound != ANYTHING else _to_root(given)
        if type(wanted) is Instance and _is_root(wanted.cls):
            return (
                MISFITS
                if type(given) is Function and wanted.cls.unit.rules.functional_interfaces
                else _to_root(given)
            )
        if type(given) is Variable:
            bound = resolver.generics.concrete((given,))
            return self._values_fit(bound, (wanted,)) if bound != ANYTHING else UNLIKELY
        if type(given) is Opaque or type(wanted) is Opaque:
            return MAY_FIT
        if type(given) is Function:
            return self._function_fit(given, wanted)
        if type(given) is External:
            return self._external_fit(given, wanted)
        return self._instance_fit(given, wanted) if type(given) is Instance else MAY_FIT

    def _function_fit(self, given: Function, wanted: Atom) -> int:
        signature = self._resolver.signatures.of(wanted)
        if signature is None:
            return MAY_FIT if type(wanted) is External else MISFITS
        is_lambda = given.body.symbol is None and given.body.unit.rules.overloads_by_type
        counts = {len(each.body.scope.parameters) for each in (given, signature)}
        return MISFITS if is_lambda and len(counts) > 1 else FITS

    def _external_fit(self, given: External, wanted: Atom) -> int:
        if not given.certain:
            is_ours = type(wanted) is Instance and not wanted.cls.unit.is_stub
            return UNLIKELY if is_ours else MAY_FIT
        if type(wanted) is External:
            return FITS if self._resolver.signatures.alike((given,), (wanted,)) else MAY_FIT
        is_closed = type(wanted) is Instance and (
            not wanted.cls.unit.is_stub or _is_primitive(wanted) or wanted.cls.traits & Trait.FINAL
        )
        return MISFITS if is_closed else MAY_FIT

    def _instance_fit(self, given: Instance, wanted: Atom) -> int:
        hierarchy, rules = self._resolver.hierarchy, given.cls.unit.rules
        outside = [
            base
            for ancestor in hierarchy.lineage(given.cls)
            for base in hierarchy.bases(ancestor)
            if type(base) is not Instance
        ]
        if type(wanted) is External:
            if any(
                self._resolver.signatures.alike((base,), (wanted,))
                for base in outside
                if base != UNKNOWN
            ):
                return FITS
            return MAY_FIT if outside else MISFITS if _is_primitive(given) else UNLIKELY
        if type(wanted) is not Instance:
            return FITS if self._resolver.signatures.of(given) else MISFITS
        if hierarchy.derives(given.cls, wanted.cls):
            if wanted.cls.name in rules.reified and given.arguments and wanted.arguments:
                return self._element_fit(given.arguments[0], wanted.arguments[0])
            return FITS
        if (
            given.cls.unit.is_stub
            and wanted.cls.unit.is_stub
            and wanted.cls.name in rules.conversions.get(given.cls.name, ())
        ):
            return FITS if _is_primitive(given) and _is_primitive(wanted) else CONVERTS
        if _is_primitive(given) or _is_primitive(wanted):
            return MISFITS
        if not rules.overloads_by_type:
            return (
                MAY_FIT
                if wanted.cls.traits & Trait.INTERFACE or not wanted.cls.symbol
                else UNLIKELY
            )
        return UNLIKELY if outside and wanted.cls.unit.is_stub else MISFITS

    def _element_fit(self, given: Values, wanted: Values) -> int:
        if any(map(_is_primitive, (*given, *wanted))):
            return FITS if given == wanted else MAY_FIT if ANYTHING in (given, wanted) else MISFITS
        return self._values_fit(given, wanted)


def _set_of(function: Function) -> object:
    body = function.body
    return (
        (function.receiver, body.name)
        if body.unit.rules.overloads_by_type
        else (function.receiver, body.symbol or body.parent)
    )


def _takes_count(function: Function, call: Call) -> bool:
    taken = {position for position, _ in paired(function, call)}
    is_spread = SPREAD in call.labels or SPREAD_KEYWORDS in call.labels
    needed = [
        p
        for p, each in enumerate(function.body.scope.parameters)
        if not each.optional and each.passing < Passing.REST
    ]
    return NOWHERE not in taken and (is_spread or taken.issuperset(needed))


def _is_primitive(atom: Atom) -> bool:
    return (
        type(atom) is Instance
        and atom.cls.unit.is_stub
        and atom.cls.name in atom.cls.unit.rules.primitives
    )


def _is_root(cls: Body) -> bool:
    return cls.unit.is_stub and cls.name == cls.unit.rules.root_class


def _to_root(given: Atom) -> int:
    return CONVERTS if _is_primitive(given) else FITS
