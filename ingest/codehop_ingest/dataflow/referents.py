"""Tells data flow what a name or member refers to: a local, a field, an accessor or nothing."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, Flag, ScopeKind, Visible
from codehop_ingest.resolve import (
    External,
    File,
    Found,
    Function,
    Instance,
    ResolvedBinding,
    Resolver,
    Scope,
    Symbol,
    local_binding,
    reaching,
)

_LOCAL_SCOPES = (ScopeKind.FUNCTION, ScopeKind.BLOCK)
_TYPE_SCOPES = (ScopeKind.CLASS, ScopeKind.EXTENSION)
_MOST_REBINDINGS = 200
"""How many bindings of one name are searched for the one that declares a variable."""


class Referents(NamedTuple):
    """All that one name may refer to. `is_own` says that some of it is in the project."""

    variables: tuple[Symbol, ...]
    accessors: tuple[Function, ...]
    unnamed: tuple[tuple[Scope, Binding], ...]
    """The bindings that are no symbols, each with its scope."""
    is_own: bool
    is_external: bool


class ReferentLookup:
    """Nearly every name in a project comes by here, so the common kinds take short cuts."""

    def __init__(self, resolver: Resolver) -> None:
        self._found = resolver.lookup
        self._referents = cache(_referents)

    def nearby(self, file: File, name: e.Name) -> list[Binding]:
        """The bindings of a plain local variable of the function that a name stands in, if any."""
        local = local_binding(file, name)
        if local is not None and local.definition < 0 and local.origin < 0:
            return [local]
        if file.inner_names is not None and name.name not in file.inner_names:
            return []
        scope = file.scopes[name.scope] if name.scope > 0 else None
        while scope is not None and scope.kind is ScopeKind.BLOCK and name.name not in scope.names:
            scope = scope.parent
        bindings = scope.names.get(name.name) if scope and scope.kind in _LOCAL_SCOPES else None
        if bindings is None:
            return []
        found = []
        for place in reaching(bindings, name.at, name.space, Visible.OUTSIDE, later=False):
            binding = bindings[place]
            if binding.is_alias or binding.definition >= 0:
                return []
            if binding.origin >= 0 and scope and author_of(scope, binding) is not scope.owner:
                return []
            found.append(binding)
        return found

    def of(self, file: File, expression: e.Name | e.Member) -> Referents:
        return self._referents(self._found(file, expression))


def variable_of(home: Scope, binding: Binding) -> Symbol | None:
    """The field or module variable that a binding gives a value to."""
    if binding.definition >= 0:
        symbol = home.file.symbols[binding.definition]
        return symbol if symbol.definition and symbol.definition.label == "Variable" else None
    if home.kind in _LOCAL_SCOPES or type(binding.value) is e.Declared:
        return None
    same_name = home.names[binding.name][:_MOST_REBINDINGS]
    declared = next((each for each in same_name if each.definition >= 0), None)
    return variable_of(home, declared) if declared else None


def author_of(home: Scope, binding: Binding) -> Symbol:
    """The symbol whose code computes a binding's value."""
    return (home.file.scopes[binding.origin] if binding.origin >= 0 else home).owner


def is_local(home: Scope, binding: Binding, user: Symbol) -> bool:
    """Whether a binding that is no variable belongs to a function or to the user's own code."""
    if home.kind in _LOCAL_SCOPES or (home.kind in _TYPE_SCOPES and home.symbol is None):
        return True
    return author_of(home, binding) is user


def is_reached(user: Symbol, symbol: Symbol) -> bool:
    """Non-test code does not depend on the fakes that its tests pass to it."""
    return not symbol.file.is_stub and (
        symbol.file is user.file or not symbol.is_test or user.is_test
    )


def _referents(found: Found) -> Referents:
    variables: dict[Symbol, None] = {}
    accessors, unnamed, is_own = [], [], False
    for slot in found:
        if type(slot) is not ResolvedBinding or slot.home.file.is_stub:
            continue
        home, binding, is_own = slot.home, slot.binding, True
        scope = home.file.declared_by(binding)
        if variable := variable_of(home, binding):
            variables[variable] = None
        elif scope is None or scope.symbol is None or home.kind in _LOCAL_SCOPES:
            unnamed.append((home, binding))
        elif scope.flags & (Flag.GETTER | Flag.SETTER) and (
            type(slot.receiver) is Instance or scope.flags & Flag.STATIC
        ):
            accessors.append(Function(scope, slot.receiver))
    is_external = bool(found) and type(found[0]) is External
    return Referents(tuple(variables), tuple(accessors), tuple(unnamed), is_own, is_external)
