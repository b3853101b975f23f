"""Picks the arguments of a call or a decorator that a row asks for."""

from collections.abc import Sequence

from codehop_ingest import expressions as e
from codehop_ingest.fields.spec import Key


def arguments_at(call: e.Call, keys: Sequence[Key]) -> list[e.Expression]:
    labels = call.labels or (e.POSITIONAL,) * len(call.arguments)
    given = enumerate(zip(labels, call.arguments, strict=True))
    return [value for position, (label, value) in given if (label or position) in keys]


def written_call(decorator: e.Call) -> e.Call:
    """The call that has the arguments which are written after a decorator's name."""
    return decorator.callee if type(decorator.callee) is e.Call else decorator
