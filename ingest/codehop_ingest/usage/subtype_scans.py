"""Finds the classes that may be discovered at run time by scanning for a type's subtypes."""

from collections.abc import Iterator
from itertools import product

from codehop_ingest.facts import ScopeKind
from codehop_ingest.graph.nodes import unresolved_id
from codehop_ingest.resolve import Instance
from codehop_ingest.usage.symbol_index import DynamicUse, SymbolIndex
from codehop_queries.model.implicit import Implicit


def scanned(index: SymbolIndex) -> Iterator[DynamicUse]:
    """Each class with a base of the project's own, if the project makes such a search."""
    if not (index.conventions.scanners and _scans(index)):
        return
    bases = index.resolver.bases
    for symbol, scope, *_ in index.entries.values():
        own = bases(scope) if scope and scope.kind is ScopeKind.CLASS else ()
        if any(type(base) is Instance and not base.cls.file.is_stub for base in own):
            yield symbol, Implicit.REGISTERED


def _scans(index: SymbolIndex) -> bool:
    builder, calls = index.builder, index.conventions.scanners
    builder.dependencies.called.update(
        product([each.name for each in index.resolver.programs], calls)
    )
    symbols = (symbol for file in index.files for symbol in (file.symbol, *file.symbols))
    nodes = (builder.nodes[symbol.id] for symbol in symbols)
    external = (name for node in nodes for name in node.properties.get("external_calls", ()))
    return any(unresolved_id(name) in builder.nodes for name in calls) or any(
        name.rpartition(".")[2] in calls for name in external
    )
