"""Which parameter or field each of a call's arguments goes to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from codehop_ingest.dataflow.referents import variable_of
from codehop_ingest.dataflow.solver import Value, joined, placed
from codehop_ingest.expressions import POSITIONAL, SPREAD, SPREAD_KEYWORDS, Call
from codehop_ingest.facts import Passing, Side
from codehop_ingest.resolve import (
    NO_PARAMETER,
    Function,
    Resolver,
    Scope,
    Symbol,
    pair_arguments,
    takes_receiver,
)

_BY_POSITION = (Passing.EITHER, Passing.REST)
_BY_KEYWORD = (Passing.EITHER, Passing.KEYWORD, Passing.REST_KEYWORDS)


def by_parameter(
    function: Function, call: Call, values: Sequence[Value], receiver: Value
) -> dict[int, Value]:
    """What is passed for each position. A spread may fill any that is left open."""
    parameters = function.scope.facts.parameters
    value_of = dict(zip(map(id, call.arguments), values, strict=True))
    given: dict[int, list[Value]] = defaultdict(list)
    for position, argument in pair_arguments(function, call):
        if position != NO_PARAMETER:
            gathers = parameters[position].passing >= Passing.REST
            value = value_of.get(id(argument), receiver)
            given[position].append(placed(value, None) if gathers else value)
    still_open = [
        (position, each.passing)
        for position, each in enumerate(parameters if call.labels else ())
        if position not in given or each.passing >= Passing.REST
    ]
    for value, ways in _spread(call, values):
        for position, passing in still_open:
            if passing in ways:
                given[position].append(placed(value, None))
    return {position: joined(each) for position, each in given.items()}


def receiver_of(function: Function, receiver: Value, values: Sequence[Value]) -> Value:
    return values[0] if values and takes_receiver(function) else receiver


def by_field(resolver: Resolver, cls: Scope, call: Call) -> list[Symbol | None]:
    """The field for each argument, for a class that is built from its fields alone."""
    fields: dict[str, Symbol] = {}
    in_order: dict[str, None] = {}
    for ancestor in reversed(resolver.mro(cls)):
        for name, bindings in () if ancestor.file.is_stub else ancestor.names.items():
            first = bindings[0]
            if first.side is not Side.STATIC and (variable := variable_of(ancestor, first)):
                fields[name] = variable
                if first.annotation is not None and first.origin < 0:
                    in_order[name] = None
    labels = call.labels or (POSITIONAL,) * len(call.arguments)
    names = iter(() if SPREAD in labels else in_order)
    return [fields.get(next(names, "") if label == POSITIONAL else label) for label in labels]


def _spread(call: Call, values: Sequence[Value]) -> Iterator[tuple[Value, tuple[Passing, ...]]]:
    """The arguments whose positions cannot be told, with the kinds of parameter they may reach."""
    is_past_spread = False
    for label, value in zip(call.labels, values, strict=False):
        is_past_spread = is_past_spread or label == SPREAD
        if label == SPREAD_KEYWORDS:
            yield value, _BY_KEYWORD
        elif is_past_spread and label in (SPREAD, POSITIONAL):
            yield value, _BY_POSITION
