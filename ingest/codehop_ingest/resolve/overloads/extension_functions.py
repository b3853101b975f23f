"""Finds the extension function behind `value.name()`, where the value has no such method."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property

from codehop_ingest.expressions import EXTENDING, Apply, Call, Member, Name
from codehop_ingest.facts import Passing, ScopeKind
from codehop_ingest.resolve.overloads.fitting import Fit
from codehop_ingest.resolve.part import Strategy
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.values import (
    UNKNOWN,
    AtomicType,
    Class,
    External,
    Function,
    Instance,
    Module,
    Values,
    Variable,
    bindings_in,
    function_in,
)

_FitOf = Callable[[Function], Fit]
"""How well the call's arguments fit a function."""


class ExtensionFunctions(Strategy):
    def __post_init__(self) -> None:
        self._in_reach = cache(self._tiers)

    def callees(self, file: File, call: Call, members: Values, fit: _FitOf) -> Values:
        """What a call runs, given the `members` that its receiver has under the name."""
        member = call.callee.base if type(call.callee) is Apply else call.callee
        if type(member) is not Member:
            return members
        tiers = self._in_reach(file, member.name)
        receivers = self._engine.types.of(file, member.base) if tiers else ()
        if not receivers or any(type(a) is Class or type(a) is Module for a in receivers):
            return members
        own = [each for each in members if self._takes(each, fit)]
        if not all(map(_is_catch_all, own)):
            return members
        for tier in tiers:
            functions = [f for scope in tier if (f := self._applied(file, call, scope))]
            fits = {each: fit(each) for each in functions}
            takers = tuple([each for each in functions if fits[each] <= Fit.MAYBE])
            if not takers:
                continue
            is_internal, is_sure = not tier[0].file.is_stub, self._extends(file, receivers, takers)
            if own and not (is_internal and min(fits.values()) <= Fit.CONVERTS):
                return members
            if is_sure or (is_internal and self._has_no_rival(file, member)):
                return takers
            if is_internal:
                return (*members, UNKNOWN)
        return members

    def _takes(self, member: AtomicType, fit: _FitOf) -> bool:
        """Whether a member can be what is called. A property that holds no function cannot."""
        if type(member) is Function:
            return fit(member) <= Fit.MAYBE
        return self._engine.signatures.of(member) is not None

    def _applied(self, file: File, call: Call, scope: Scope) -> Function | None:
        engine = self._engine
        if type(call.callee) is not Apply:
            return Function(scope)
        parameters = engine.hierarchy.parameters(scope)
        if len(parameters) != len(call.callee.arguments):
            return None
        given = engine.types.arguments(file, scope, call.callee)
        return Function(scope, None, tuple(zip(parameters, given, strict=True)))

    def _extends(self, file: File, receivers: Values, functions: tuple[Function, ...]) -> bool:
        """Whether the receiver's type is known, and known to be one that is extended."""
        engine = self._engine
        if not all(_is_typed(each) for each in receivers):
            return False
        extended = [engine.signatures.declared(each)[0] for each in functions]
        return any(engine.fitting.of(receivers, each) <= Fit.FITS for each in extended)

    def _has_no_rival(self, file: File, member: Member) -> bool:
        """The code compiles, so a function in reach is meant if no known class has such a member.

        A name that nothing binds may be an external class, which has members of any name.
        """
        base = member.base
        if type(base) is Name and not bindings_in(self._engine.types.found(file, base)):
            return False
        known = self._engine.members.method_names, self._stub_methods
        return not any(member.name in names for names in known)

    def _tiers(self, file: File, name: str) -> list[list[Scope]]:
        """The functions of a name that a file sees, in groups from the nearest to the farthest."""
        groups = self._engine.names.in_each_namespace(file, name, EXTENDING)
        seen: dict[Scope, None] = {}
        tiers = []
        for found in groups:
            scopes = filter(None, map(function_in, bindings_in(found)))
            fresh = list(dict.fromkeys([each for each in scopes if each not in seen]))
            seen |= dict.fromkeys(fresh)
            ours = [each for each in fresh if not each.file.is_stub]
            tiers += [ours] if ours else []
        return [*tiers, *filter(None, [[each for each in seen if each.file.is_stub]])]

    @cached_property
    def _stub_methods(self) -> set[str]:
        stubs = self._program.stubs.values()
        return {n for stub in stubs for cls in stub.scopes_of(ScopeKind.CLASS) for n in cls.names}


def _is_typed(receiver: AtomicType) -> bool:
    if type(receiver) is External:
        return receiver.certain
    return type(receiver) is Instance or type(receiver) is Variable


def _is_catch_all(member: AtomicType) -> bool:
    """Whether a member is a stub's, and takes any arguments only because it lists none."""
    if type(member) is not Function or not member.scope.file.is_stub:
        return False
    return any(each.passing is Passing.REST for each in member.scope.facts.parameters[:1])
