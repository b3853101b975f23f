"""The classes that a search of the program for a type's subtypes may find."""

from collections.abc import Iterator
from itertools import product

from codehop_ingest.facts import ScopeKind
from codehop_ingest.graph.nodes import unresolved_id
from codehop_ingest.resolve.values import Instance
from codehop_ingest.usage.catalog import Catalog, Mark
from codehop_queries.model.implicit import Implicit


def scanned(catalog: Catalog) -> Iterator[Mark]:
    """Each class with a base of the project's own, if the project makes such a search."""
    if not (catalog.conventions.scanners and _scans(catalog)):
        return
    bases = catalog.resolver.hierarchy.bases
    for symbol, body, *_ in catalog.entries.values():
        own = bases(body) if body and body.kind is ScopeKind.CLASS else ()
        if any(type(base) is Instance and not base.cls.unit.is_stub for base in own):
            yield symbol, Implicit.REGISTERED


def _scans(catalog: Catalog) -> bool:
    linking, calls = catalog.linking, catalog.conventions.scanners
    linking.reliance.called.update(product([each.name for each in catalog.resolver.worlds], calls))
    symbols = [symbol for unit in catalog.units for symbol in (unit.file, *unit.symbols)]
    outside = (
        name
        for each in symbols
        for name in linking.nodes[each.id].properties.get("external_calls", ())
    )
    return any(unresolved_id(name) in linking.nodes for name in calls) or any(
        name.rpartition(".")[2] in calls for name in outside
    )
