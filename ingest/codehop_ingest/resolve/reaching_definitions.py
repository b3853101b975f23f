"""Reaching definitions: which of the assignments to a name may hold where it is used."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from codehop_ingest.expressions import Expression, Name
from codehop_ingest.facts import Binding, ScopeKind, Visible
from codehop_ingest.resolve.program import File

_AT = attrgetter("at")
_FUNCTION, _BLOCK, _OUTSIDE = ScopeKind.FUNCTION, ScopeKind.BLOCK, Visible.OUTSIDE
_FARTHEST = 200
"""How many bindings of one name are examined in each direction."""


def local_binding(file: File, name: Name) -> Binding | None:
    """A short cut for the commonest name: one that its function has bound before, and only once."""
    if name.scope <= 0:
        return None
    scope = file.scopes[name.scope]
    while (bindings := scope.names.get(name.name)) is None:
        if scope.kind is not _BLOCK or scope.wildcards or scope.parent is None:
            return None
        scope = scope.parent
    if len(bindings) == 1 and (scope.kind is _FUNCTION or scope.kind is _BLOCK):
        only = bindings[0]
        is_plain = only.space & name.space and not only.is_alias and only.visible is not _OUTSIDE
        if is_plain and only.at <= name.at < only.end:
            return only
    return None


def local_values(file: File, name: Name) -> list[Expression]:
    """What a function assigns to one of its variables, or puts into it, before a use of it."""
    if name.scope <= 0:
        return []
    scope, owner = file.scopes[name.scope], file.scopes[name.scope].owner
    while scope.parent is not None and scope.owner is owner:
        bindings = scope.names.get(name.name, ())
        if places := reaching(bindings, name.at, name.space, _OUTSIDE, later=False):
            is_member = scope.kind not in (_FUNCTION, _BLOCK) and name.name[:1] != "%"
            found = [] if is_member else [bindings[place] for place in places]
            own = [b for b in found if b.origin < 0 or file.scopes[b.origin].owner is owner]
            return [each.value for each in own if each.value and not each.is_alias]
        scope = scope.parent
    return []


def reaching(
    bindings: Sequence[Binding], at: int, space: int, hidden: int, later: bool
) -> list[int]:
    """The places in `bindings` of those that may hold at `at`.

    Those that are visible only as `hidden` are left out. With `later`, the use lies in a closure,
    which may run after any later binding.
    """
    if len(bindings) == 1:
        only = bindings[0]
        if not only.space & space or only.visible == hidden:
            return []
        holds = at < only.end or at >= only.resumes if only.at <= at else only.loop <= at
        return [0] if holds or (later and only.at > at) else []
    throughout, split = bisect_right(bindings, 0, key=_AT), bisect_right(bindings, at, key=_AT)
    found, certain_from = [], 0
    for place in range(split - 1, max(throughout, split - _FARTHEST) - 1, -1):
        binding = bindings[place]
        if binding.space & space and binding.visible != hidden:
            if at < binding.end or at >= binding.resumes:
                found.append(place)
            if at < binding.end:
                certain_from = binding.at
                break
    afterwards = [
        place
        for place in range(split, min(len(bindings), split + _FARTHEST))
        if later or certain_from <= bindings[place].loop <= at
    ]
    return sorted(found + [
        place
        for place in (*range(throughout), *afterwards)
        if bindings[place].space & space and bindings[place].visible != hidden
    ])  # fmt: skip
