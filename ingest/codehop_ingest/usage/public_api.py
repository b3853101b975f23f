"""Extends a project's exported names to all that its users can reach through them."""

from collections.abc import Iterable, Iterator

from codehop_ingest.facts import ScopeKind, Visible
from codehop_ingest.resolve import Function, ResolvedBinding, Scope, Symbol, Values
from codehop_ingest.usage.symbol_index import SymbolIndex, classes_in


def public_closure(
    index: SymbolIndex, exported: Iterable[Symbol], known: set[Symbol]
) -> set[Symbol]:
    """The symbols, their visible members, and the same of the types that those give and take.

    Those that are `known` are left out, and not followed again.
    """
    found = {symbol for symbol in exported if symbol in index.entries} - known
    pending = [scope for symbol in found if (scope := index.entries[symbol].scope)]
    seen = set(pending)
    while pending:
        exposed = _exposed_by(index, pending.pop())
        fresh = {scope for scope in exposed if scope not in seen and scope.symbol not in known}
        seen |= fresh
        pending += fresh
    return found | {scope.symbol for scope in seen if scope.symbol}


def _exposed_by(index: SymbolIndex, scope: Scope) -> Iterator[Scope]:
    resolver, file = index.resolver, scope.file
    if file.is_stub or file.facts.is_test:
        return
    if scope.kind is ScopeKind.FUNCTION:
        yield from _exposed_in(resolver.general_type(scope))
        for parameter in scope.facts.parameters:
            if (declared := file.facts.bindings[parameter.binding].annotation) is not None:
                yield from _exposed_in(resolver.annotation_type(file, declared))
        return
    yield from resolver.mro(scope)
    yield from (entry.scope for entry in index.members(scope) if entry.scope and entry.is_visible)
    for name, bindings in scope.names.items():
        for place, binding in enumerate(bindings):
            held = file.symbol_of(binding)
            is_hidden = held and held.definition and index.conventions.is_hidden(held.definition)
            if binding.visible is not Visible.INSIDE and not is_hidden:
                yield from _exposed_in(resolver.general_type(ResolvedBinding(scope, place, name)))


def _exposed_in(values: Values) -> Iterator[Scope]:
    yield from classes_in(values)
    yield from (atom.scope for atom in values if type(atom) is Function)
