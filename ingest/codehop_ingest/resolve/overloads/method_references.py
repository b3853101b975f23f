"""Method references, which front ends lower to `(...arguments) -> callee(...arguments)`."""

from __future__ import annotations

from codehop_ingest.expressions import SPREAD, Call, Name
from codehop_ingest.facts import Flag, Passing
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.values import Class, Function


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


def is_unbound(function: Function) -> bool:
    """Whether a reference such as `Order::total` takes its receiver as the first argument."""
    return type(function.receiver) is Class and not function.scope.flags & Flag.STATIC


def takes_count(function: Function, count: int) -> bool:
    """Whether a referenced function can be given so many arguments, a receiver included."""
    parameters, count = function.scope.facts.parameters, count - is_unbound(function)
    if parameters and parameters[-1].passing is Passing.REST:
        return count >= len(parameters) - 1
    return count == len(parameters)
