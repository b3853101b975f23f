"""Overload choice for `MostSpecific`, as in Java and C++. `ranking.py` compares the candidates."""

from __future__ import annotations

from codehop_ingest.expressions import Call
from codehop_ingest.facts import Flag
from codehop_ingest.resolve.hierarchy import external_name
from codehop_ingest.resolve.overloads.first_fitting import FirstFittingChoice, takes_call
from codehop_ingest.resolve.overloads.method_references import forwarder_of, is_unbound, takes_count
from codehop_ingest.resolve.overloads.ranking import Candidate, Ranking, known_or_anything
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.signatures import declaring_scope
from codehop_ingest.resolve.values import (
    UNKNOWN,
    AtomicType,
    External,
    Function,
    Instance,
    Substitution,
    Values,
    instances_in,
    is_known,
)


class MostSpecificChoice(FirstFittingChoice):
    def __post_init__(self) -> None:
        self._ranking = Ranking(self._engine)

    def chosen(self, file: File, call: Call, callees: Values) -> Values:
        if len(callees) < 2 and Function not in map(type, callees):
            return callees
        return self._one_of_each_set(file, call, callees)

    def chosen_implicitly(self, file: File, call: Call, methods: Values) -> Values:
        return methods if len(methods) < 2 else self.chosen(file, call, methods)

    def _set_of(self, function: Function) -> object:
        """Static imports from several classes make one set."""
        return function.receiver if type(function.receiver) is Instance else None

    def _pick(self, file: File, call: Call, functions: list[Function]) -> AtomicType:
        visible = [each for each in functions if self._is_visible(each.scope, file)] or functions
        visible = [each for each in visible if not _is_abstract_super(each)]
        if forwarder := forwarder_of(file, call):
            return self._referenced(forwarder, visible)
        takers = [function for function in visible if takes_call(function, call)]
        best = self._best(file, call, takers) if takers else None
        return best or self._undeclared(functions[0])

    def _best(self, file: File, call: Call, takers: list[Function]) -> AtomicType | None:
        """The choice among those that take so many arguments; None if no known one fits."""
        if len(takers) > 1 or (call.arguments and self._may_have_others(takers[0])):
            arguments = [self._ranking.given(file, argument) for argument in call.arguments]
            takers = self._ranking.best([Candidate(function, arguments) for function in takers])
        return self._only(takers) if takers else None

    def _is_visible(self, function: Scope, user: File) -> bool:
        if function.file is user or function.file.is_stub:
            return True
        if function.flags & Flag.PACKAGE:
            return function.file.facts.package == user.facts.package
        if not function.flags & Flag.PRIVATE:
            return True
        hierarchy = self._engine.hierarchy
        parts = hierarchy.with_extensions(hierarchy.class_of(function))
        return any(part.file is user for part in parts)

    def _referenced(self, forwarder: Scope, functions: list[Function]) -> AtomicType:
        """The overload that a method reference means, by what its context will pass to it."""
        expected = self._engine.context.expected_functions(forwarder)
        types = self._engine.signatures.declared(expected[0]) if expected else ()
        takers = [each for each in functions if not expected or takes_count(each, len(types))]
        if len(takers) > 1 and expected:
            given = [known_or_anything(forwarder.file, each) for each in types]
            takers = self._ranking.best([Candidate(f, given[is_unbound(f) :]) for f in takers])
        if not takers:
            return self._undeclared(functions[0])
        return self._only([self._bound(each, types) for each in takers])

    def _bound(self, function: Function, types: tuple[Values, ...]) -> Function:
        """A referenced function, with the receiver and the type arguments that `types` give it."""
        engine = self._engine
        receiver, substitution = function.receiver, dict(function.type_arguments)
        if receiver is not None and is_unbound(function):
            firsts = instances_in(engine.generics.concrete(types[0])) if types else ()
            views = (engine.hierarchy.arguments_as(atom, receiver.cls) for atom in firsts)
            receiver = Instance(receiver.cls, next(filter(None, views), receiver.arguments))
            substitution |= engine.hierarchy.substitution(receiver, declaring_scope(function.scope))
            types = types[1:]
        free = set(engine.hierarchy.parameters(function.scope)) - substitution.keys()
        inferred: Substitution = {}
        for declared, given in zip(engine.signatures.declared(function), types, strict=False):
            if free and is_known(given):
                engine.generics.unify(declared, given, free, inferred)
        return Function(function.scope, receiver, tuple((substitution | inferred).items()))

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
        if receiver is None or scope.file.is_stub or scope.flags & Flag.CONSTRUCTOR:
            return False
        return bool(self._engine.hierarchy.external_bases(receiver.cls))

    def _undeclared(self, sibling: Function) -> AtomicType:
        """What is called if no known overload fits: an external class's, if there may be one."""
        scope, receiver = sibling.scope, sibling.receiver
        if receiver is None or scope.flags & Flag.CONSTRUCTOR:
            return UNKNOWN
        root = External(scope.file.rules.root_class) if receiver.super_of else UNKNOWN
        base = next(iter(self._engine.hierarchy.external_bases(receiver.cls)), root)
        return External(f"{base.name}.{scope.name}") if type(base) is External else UNKNOWN


def _is_abstract_super(function: Function) -> bool:
    """`super.equals(x)` runs a class's method, even if an interface declares it again."""
    receiver, scope = function.receiver, function.scope
    is_super = receiver is not None and receiver.super_of is not None
    return is_super and bool(scope.flags & Flag.ABSTRACT) and not scope.file.is_stub
