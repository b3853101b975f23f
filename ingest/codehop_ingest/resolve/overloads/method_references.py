"""Method references: lambdas that pass on whatever arguments their context gives them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codehop_ingest.expressions import SPREAD, Call, Name
from codehop_ingest.facts import Passing, Trait
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.signatures import declaring_scope
from codehop_ingest.resolve.values import Class, Function, Instance, Substitution, Values, is_known

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine


def forwarded_call(function: Scope) -> Call | None:
    """The call in a lambda of the form `(...arguments) -> callee(...arguments)`."""
    result = function.facts.result
    is_forwarded = type(result) is Call and forwarder_of(function.file, result) is function
    return result if type(result) is Call and is_forwarded else None


def forwarder_of(file: File, call: Call) -> Scope | None:
    """The lambda that is nothing but a call, and passes it all its arguments."""
    only = call.arguments[0] if call.labels == (SPREAD,) else None
    if type(only) is not Name or only.scope < 0:
        return None
    scope = file.scopes[only.scope]
    return scope if scope.facts.result is call and len(scope.facts.parameters) == 1 else None


def forwarded_types(engine: Engine, forwarder: Scope) -> tuple[Values, ...] | None:
    """The types of the arguments that a forwarding lambda gets; None if nothing says."""
    expected = engine.generics.concrete(engine.context.expected_of(forwarder))
    signature = next(filter(None, map(engine.signatures.of, expected)), None)
    return engine.signatures.declared(signature) if signature else None


def is_unbound(function: Function) -> bool:
    """Whether a reference such as `Order::total` takes its receiver as the first argument."""
    return type(function.receiver) is Class and not function.scope.traits & Trait.STATIC


def takes_count(function: Function, count: int) -> bool:
    """Whether a referenced function can be given so many arguments, a receiver included."""
    parameters, count = function.scope.facts.parameters, count - is_unbound(function)
    if parameters and parameters[-1].passing is Passing.REST:
        return count >= len(parameters) - 1
    return count == len(parameters)


def applied(engine: Engine, function: Function, types: tuple[Values, ...]) -> Function:
    """A referenced function, with the receiver and the type arguments that `types` give it."""
    receiver, substitution = function.receiver, dict(function.type_arguments)
    if receiver is not None and is_unbound(function):
        firsts = engine.generics.concrete(types[0]) if types else ()
        views = (
            engine.hierarchy.arguments_as(atom, receiver.cls)
            for atom in firsts
            if type(atom) is Instance
        )
        receiver = Instance(receiver.cls, next(filter(None, views), receiver.arguments))
        substitution |= engine.hierarchy.substitution(receiver, declaring_scope(function.scope))
        types = types[1:]
    free = set(engine.hierarchy.parameters(function.scope)) - substitution.keys()
    inferred: Substitution = {}
    for declared, given in zip(engine.signatures.declared(function), types, strict=False):
        if free and is_known(given):
            engine.generics.unify(declared, given, free, inferred)
    return Function(function.scope, receiver, tuple((substitution | inferred).items()))
