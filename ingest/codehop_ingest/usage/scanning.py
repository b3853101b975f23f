"""The classes that a search of the program for a type's subtypes may find."""

from collections.abc import Iterator
from itertools import product

from codehop_ingest.facts import ScopeKind
from codehop_ingest.graph.nodes import unresolved_id
from codehop_ingest.resolve import Instance
from codehop_ingest.usage.catalog import Catalog, Mark
from codehop_queries.model.implicit import Implicit


def scanned(catalog: Catalog) -> Iterator[Mark]:
    """Each class with a base of the project's own, if the project makes such a search."""
    if not (catalog.conventions.scanners and _scans(catalog)):
        return
    bases = catalog.resolver.bases
    for symbol, scope, *_ in catalog.entries.values():
        own = bases(scope) if scope and scope.kind is ScopeKind.CLASS else ()
        if any(type(base) is Instance and not base.cls.file.is_stub for base in own):
            yield symbol, Implicit.REGISTERED


def _scans(catalog: Catalog) -> bool:
    builder, calls = catalog.builder, catalog.conventions.scanners
    builder.dependencies.called.update(
        product([each.name for each in catalog.resolver.programs], calls)
    )
    symbols = [symbol for file in catalog.files for symbol in (file.symbol, *file.symbols)]
    outside = (
        name
        for each in symbols
        for name in builder.nodes[each.id].properties.get("external_calls", ())
    )
    return any(unresolved_id(name) in builder.nodes for name in calls) or any(
        name.rpartition(".")[2] in calls for name in outside
    )
