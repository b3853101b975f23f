"""Finds the classes that may be discovered at run time by scanning for a type's subtypes."""

from collections.abc import Iterator

from codehop_ingest.facts import ScopeKind
from codehop_ingest.graph.nodes import unresolved_id
from codehop_ingest.resolve import ExternalCall, Instance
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
    return bool(builder.among("CALLS_UNRESOLVED", map(unresolved_id, calls))) or any(
        type(outcome) is ExternalCall and outcome.name.rpartition(".")[2] in calls
        for file in builder.files_with("call", calls)
        if file.program is index.program and not file.facts.is_test
        for site in builder.sites_in(file)
        for outcome in site.outcomes
    )
