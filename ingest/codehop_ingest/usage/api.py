"""From the names that a project offers to all that its users can get hold of."""

from collections.abc import Iterable, Iterator

from codehop_ingest.facts import ScopeKind, Visible
from codehop_ingest.resolve.program import Body, Symbol
from codehop_ingest.resolve.values import Function, Slot, Values
from codehop_ingest.usage.catalog import Catalog, classes_in


def reachable_from_outside(
    catalog: Catalog, offered: Iterable[Symbol], known: set[Symbol]
) -> set[Symbol]:
    """The symbols, their visible members, and the same of the types that those give and take.

    Those that are `known` are left out, and not followed again.
    """
    found = {symbol for symbol in offered if symbol in catalog.entries} - known
    pending = [body for symbol in found if (body := catalog.entries[symbol].body)]
    seen = set(pending)
    while pending:
        exposed = _exposed_by(catalog, pending.pop())
        fresh = {body for body in exposed if body not in seen and body.symbol not in known}
        seen |= fresh
        pending += fresh
    return found | {body.symbol for body in seen if body.symbol}


def _exposed_by(catalog: Catalog, body: Body) -> Iterator[Body]:
    resolver, unit = catalog.resolver, body.unit
    if unit.is_stub or unit.facts.is_test:
        return
    if body.kind is ScopeKind.FUNCTION:
        yield from _exposed_in(resolver.calls.general_result(body))
        for parameter in body.scope.parameters:
            if (declared := unit.facts.bindings[parameter.binding].annotation) is not None:
                yield from _exposed_in(resolver.types.instances(unit, declared))
        return
    yield from resolver.hierarchy.lineage(body)
    yield from (entry.body for entry in catalog.members(body) if entry.body and entry.is_visible)
    for name, bindings in body.names.items():
        for place, binding in enumerate(bindings):
            held = unit.symbol_of(binding)
            is_hidden = held and held.definition and catalog.conventions.is_hidden(held.definition)
            if binding.visible is not Visible.INSIDE and not is_hidden:
                yield from _exposed_in(resolver.slots.values((Slot(body, place, name),)))


def _exposed_in(values: Values) -> Iterator[Body]:
    yield from classes_in(values)
    yield from (atom.body for atom in values if type(atom) is Function)
