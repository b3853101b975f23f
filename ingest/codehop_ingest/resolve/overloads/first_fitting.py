"""Picks, among the signatures under one name, the one that a call means."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codehop_ingest.expressions import NULL, SPREAD, SPREAD_KEYWORDS, Call, Expression
from codehop_ingest.facts import Passing, Trait
from codehop_ingest.resolve.hierarchy import external_name
from codehop_ingest.resolve.overloads import method_references
from codehop_ingest.resolve.overloads.fitting import Fit, Fitting
from codehop_ingest.resolve.overloads.nearest_class import NearestOverloads
from codehop_ingest.resolve.overloads.ranking import Candidate, Ranking, known_or_anything
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.signatures import NO_PARAMETER, declaring_scope, pair_arguments
from codehop_ingest.resolve.traits.overloads import ImplementedCalls
from codehop_ingest.resolve.values import UNKNOWN, AtomicType, External, Function, Instance, Values

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine


class Overloads:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.fitting = Fitting(engine)
        self._ranking = Ranking(engine)
        self._nearest = NearestOverloads(engine)
        self._implemented = ImplementedCalls(engine, self._fits)

    def chosen(self, file: File, call: Call, callees: Values) -> Values:
        """The callees, each set of overloads cut down to one, or to `UNKNOWN` if in doubt."""
        if file.rules.implements_apart:
            return self._implemented.chosen(file, call, callees)
        by_type = file.rules.overloads_by_type
        if len(callees) < 2 and not (by_type and Function in map(type, callees)):
            return callees
        sets: dict[object, list[Function]] = {}
        for atom in callees:
            if type(atom) is Function and atom.scope.traits & Trait.OVERLOAD:
                sets.setdefault(_set_of(atom), []).append(atom)
        others: list[AtomicType] = [
            a for a in callees if type(a) is not Function or _set_of(a) not in sets
        ]
        choose = self._most_specific if by_type else self._first_fitting
        for functions in sets.values():
            variants: dict[object, list[Function]] = {}
            for each in functions:
                variants.setdefault(each.scope.facts.variant or each, []).append(each)
            picked = choose(file, call, [first for first, *_ in variants.values()])
            variant = picked.scope.facts.variant if type(picked) is Function else ""
            others += variants.get(variant, [picked])
        return tuple(others)

    def fit(self, file: File, call: Call, function: Function) -> Fit:
        """How well a call's worst argument fits one function."""
        takes = _takes_count(function, call)
        return self._nearest.fit(file, call, function) if takes else Fit.NEVER

    def _first_fitting(self, file: File, call: Call, functions: list[Function]) -> AtomicType:
        """Where the signatures describe one function, they are tried in order."""
        takers = [function for function in functions if _takes_count(function, call)] or functions
        if len(takers) == 1:
            return takers[0]
        return min(takers, key=lambda each: max([Fit.MAYBE, *self._fits(file, call, each)]))

    def _fits(self, file: File, call: Call, function: Function) -> list[Fit]:
        declared = self._engine.signatures.declared(function)
        pairs = [pair for pair in pair_arguments(function, call) if pair[0] != NO_PARAMETER]
        return [self._fit(file, argument, declared[position]) for position, argument in pairs]

    def _fit(self, file: File, argument: Expression, wanted: Values) -> Fit:
        if argument == NULL:
            return self.fitting.of_null(wanted)
        if self._engine.context.needs_context(argument, calls=True):
            return Fit.FITS
        return self.fitting.of(self._engine.types.of(file, argument), wanted)

    def _most_specific(self, file: File, call: Call, functions: list[Function]) -> AtomicType:
        visible = [each for each in functions if self._is_visible(each.scope, file)] or functions
        visible = [each for each in visible if not _is_abstract_super(each)]
        if forwarder := method_references.forwarder_of(file, call):
            return self._referenced(forwarder, visible)
        takers = [function for function in visible if _takes_count(function, call)]
        if file.rules.nearest_overloads and takers:
            best = self._nearest.best(file, call, takers) if takers[1:] else takers
            if not best and all(each.scope.file.is_stub for each in takers):
                return self._undeclared(functions[0])
            return self._only(best) if best else UNKNOWN
        if len(takers) > 1 or (takers and call.arguments and self._may_have_others(takers[0])):
            arguments = [self._ranking.given(file, argument) for argument in call.arguments]
            takers = self._ranking.best([Candidate(function, arguments) for function in takers])
        return self._only(takers) if takers else self._undeclared(functions[0])

    def _is_visible(self, function: Scope, user: File) -> bool:
        if function.file is user or function.file.is_stub:
            return True
        if function.traits & Trait.PACKAGE:
            return function.file.facts.package == user.facts.package
        if not function.traits & Trait.PRIVATE:
            return True
        hierarchy = self._engine.hierarchy
        cls = hierarchy.extended.get(declaring_scope(function), declaring_scope(function))
        return any(part.file is user for part in (cls, *hierarchy.extensions.get(cls, ())))

    def _referenced(self, forwarder: Scope, functions: list[Function]) -> AtomicType:
        """The overload that a method reference means, by what its context will pass to it."""
        types = method_references.forwarded_types(self._engine, forwarder)
        takers = [
            f for f in functions if types is None or method_references.takes_count(f, len(types))
        ]
        if len(takers) > 1 and types is not None:
            given = [known_or_anything(forwarder.file, each) for each in types]
            candidates = [
                Candidate(each, given[method_references.is_unbound(each) :]) for each in takers
            ]
            takers = self._ranking.best(candidates)
        if not takers:
            return self._undeclared(functions[0])
        return self._only([method_references.applied(self._engine, f, types or ()) for f in takers])

    def _only(self, functions: list[Function]) -> AtomicType:
        """The one function left. Among a stub's, all that matters is whether they give the same."""
        first = functions[0]
        if len(functions) == 1:
            return first
        if not all(each.scope.file.is_stub for each in functions):
            return UNKNOWN
        agree = len({self._engine.calls.result_of(each) for each in functions}) == 1
        return first if agree else External(external_name(first.scope))

    def _may_have_others(self, function: Function) -> bool:
        """Whether one of the project's methods may have inherited overloads that are not known."""
        scope, receiver = function.scope, function.receiver
        if receiver is None or scope.file.is_stub or scope.traits & Trait.CONSTRUCTOR:
            return False
        return bool(self._engine.hierarchy.external_bases(receiver.cls))

    def _undeclared(self, sibling: Function) -> AtomicType:
        """What is called if no known overload fits: an outside class's, if there may be one."""
        scope, receiver = sibling.scope, sibling.receiver
        if receiver is None or scope.traits & Trait.CONSTRUCTOR:
            return UNKNOWN
        root = External(scope.file.rules.root_class) if receiver.super_of else UNKNOWN
        base = next(iter(self._engine.hierarchy.external_bases(receiver.cls)), root)
        return External(f"{base.name}.{scope.name}") if type(base) is External else UNKNOWN


def _set_of(function: Function) -> object:
    """What the overloads of one set share. Static imports from several classes make one set."""
    scope, receiver = function.scope, function.receiver
    if scope.file.rules.overloads_by_type:
        return receiver if type(receiver) is Instance else None
    return receiver, scope.symbol or scope.parent


def _is_abstract_super(function: Function) -> bool:
    """`super.equals(x)` runs a class's method, even if an interface declares it again."""
    receiver, scope = function.receiver, function.scope
    is_super = receiver is not None and receiver.super_of is not None
    return is_super and bool(scope.traits & Trait.ABSTRACT) and not scope.file.is_stub


def _takes_count(function: Function, call: Call) -> bool:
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
