"""Extends a project's exported names to all that its users can reach through them."""

from collections.abc import Iterable, Iterator

from codehop_ingest.facts import ScopeKind, Visible
from codehop_ingest.resolve import Function, ResolvedBinding, Scope, Values
from codehop_ingest.usage.file_symbols import FileSymbols, classes_in
from codehop_ingest.usage.symbol_index import Entry, SymbolIndex

_IN_TYPES = (ScopeKind.FUNCTION, ScopeKind.CLASS, ScopeKind.ALIAS)


def public_closure(index: SymbolIndex, exported: Iterable[Entry], known: set[Entry]) -> set[Entry]:
    """The symbols, their visible members, and the same of the types that those give and take.

    Those that are `known` are left out, and not followed again.
    """
    exposed = {key: own for file in index.files for key, own in file.exposed.items()}
    found = set(exported) - known
    pending = [each.scope for each in found if each.scope]
    seen = {*pending, *(each.scope for each in known)}
    for scope in pending:
        members = [each.scope for each in index.members(scope) if each.is_visible]
        for each in (*exposed.get(scope, ()), *members):
            if each not in seen:
                seen.add(each)
                pending.append(each)
    return found.union(filter(None, map(index.by_scope.get, pending)))


def exposed_in(symbols: FileSymbols) -> dict[str, list[str]]:
    """By the key of each of a file's scopes that a type may hold, those that it leads to."""
    exposed, listed = {}, {each.symbol: each.scope for each in symbols.declarations}
    for scope in (each for each in symbols.file.scopes if each.symbol or each.kind in _IN_TYPES):
        # Of a symbol's several signatures, the index knows one.
        reached = {*_exposed_by(symbols, scope), scope.symbol and listed.get(scope.symbol)}
        if keys := [it.key for it in reached - {scope} if it and not it.file.is_stub]:
            exposed[scope.key] = sorted(keys)
    return exposed


def _exposed_by(symbols: FileSymbols, scope: Scope) -> Iterator[Scope]:
    resolver, file = symbols.resolver, scope.file
    if scope.kind is ScopeKind.FUNCTION:
        yield from _scopes_in(resolver.general_type(scope))
        for parameter in scope.facts.parameters:
            if (declared := file.facts.bindings[parameter.binding].annotation) is not None:
                yield from _scopes_in(resolver.annotation_type(file, declared))
        return
    yield from resolver.mro(scope)
    for name, bindings in scope.names.items():
        for place, binding in enumerate(bindings):
            held = file.symbol_of(binding)
            is_hidden = held and held.definition and symbols.conventions.is_hidden(held.definition)
            if binding.visible is not Visible.INSIDE and not is_hidden:
                yield from _scopes_in(resolver.general_type(ResolvedBinding(scope, place, name)))


def _scopes_in(values: Values) -> Iterator[Scope]:
    yield from classes_in(values)
    yield from (atom.scope for atom in values if type(atom) is Function)
