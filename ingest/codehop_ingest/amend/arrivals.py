"""Carries an edit's new and withdrawn arguments into what is inferred for the parameters."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from codehop_ingest.amend.recalled import Recalled
from codehop_ingest.amend.record import Arrivals, History, Record, Senders, encode, subject_name
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.resolve.argument_inference import InferenceTarget
from codehop_ingest.resolve.program import File, Scope, Symbol, outermost_function
from codehop_ingest.resolve.serialization import file_key
from codehop_ingest.resolve.signatures import declaring_scope
from codehop_queries.model.amendment import Unfit

_Sent = dict[str, dict[bytes, dict[str, int]]]
"""By subject, atom and function: the round in which that sends it."""


class Carried(NamedTuple):
    arrivals: dict[str, bytes]
    inferred: dict[str, bytes]
    """These two are the record's entries that change."""
    readers: set[Symbol]
    """The functions whose parameters may now be something else."""


def carried(
    record: Record, before: Recalled, after: Recalled, functions: Container[str]
) -> Carried:
    """What follows from two readings of the same `functions`."""
    old, new = _sent(before), _sent(after)
    arrivals: dict[File, Arrivals] = {}
    inferred: dict[File, dict[str, History]] = {}
    readers: set[Symbol] = set()
    for name in sorted(each for each in old.keys() | new.keys() if old.get(each) != new.get(each)):
        subject = after.subject(name)
        file = subject[0].file
        known = record.arrivals(file).get(name, {})
        now = dict(_with_senders(known, new.get(name, {}), functions))
        arrivals.setdefault(file, dict(record.arrivals(file)))[name] = now
        if _first_rounds(now) == _first_rounds(known):
            continue
        history = _history(after, subject, _first_rounds(now))
        if history != record.inferred(file).history.get(name, []):
            inferred.setdefault(file, dict(record.inferred(file).history))[name] = history
            readers.update(_readers(after, subject))
    return Carried(
        {f"arrivals {file_key(file)}": encode(each) for file, each in arrivals.items()},
        {
            f"inferred {file_key(file)}": encode(replace(record.inferred(file), history=each))
            for file, each in inferred.items()
        },
        readers,
    )


def _sent(resolver: Recalled) -> _Sent:
    return {
        subject_name(resolver, subject): {
            resolver.serializer.serialize(atom): senders for atom, senders in arrived.items()
        }
        for subject, arrived in resolver.inference.received.items()
    }


def _with_senders(
    known: Mapping[bytes, Senders], sent: Mapping[bytes, dict[str, int]], functions: Container[str]
) -> Iterator[tuple[bytes, Senders]]:
    """Each atom's senders, with what the functions send in the place of what they did."""
    for atom in sorted(known.keys() | sent.keys()):
        earliest, has_more = known.get(atom, Senders({}, has_more=False))
        rounds = {name: each for name, each in earliest.items() if name not in functions}
        # Those that are not listed came no earlier than the last that is.
        latest = max(earliest.values()) if has_more else float("inf")
        rounds |= {name: each for name, each in sent.get(atom, {}).items() if each <= latest}
        if rounds:
            yield atom, Senders(rounds, has_more)
        elif has_more:
            raise Unfit("the edit may stop a type from reaching a parameter or a field")


def _first_rounds(senders: Mapping[bytes, Senders]) -> dict[bytes, int]:
    return {atom: min(each.earliest.values()) for atom, each in senders.items()}


def _history(resolver: Recalled, subject: InferenceTarget, rounds: Mapping[bytes, int]) -> History:
    flows = resolver.inference
    for number in sorted(set(rounds.values())):
        atoms = resolver.values([atom for atom, first in rounds.items() if first <= number])
        flows.extend_history(subject, number, atoms)
    steps = flows.history.pop(subject, [])
    return [(number, list(map(resolver.serializer.serialize, values))) for number, values in steps]


def _readers(resolver: Recalled, subject: InferenceTarget) -> Iterator[Symbol]:
    """A parameter is read by its function and by the overrides of that. `Outward` sees the rest."""
    function, position = subject
    if isinstance(position, str):
        raise Unfit("the edit changes what is stored in a field from outside")
    for scope in (function, *_overrides(resolver, function)):
        around = outermost_function(scope.owner)
        if around is None:
            raise Unfit("the edit changes what is passed to a lambda outside any function")
        yield around


def _overrides(resolver: Recalled, method: Scope) -> Iterator[Scope]:
    home = declaring_scope(method)
    if home.kind is ScopeKind.CLASS and not method.flags & Flag.CONSTRUCTOR:
        for cls in resolver.hierarchy.subclasses(home):
            yield from (
                scope for _, scope in resolver.members.methods(cls) if scope.name == method.name
            )
