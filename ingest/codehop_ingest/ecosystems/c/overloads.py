"""Keeps the overloads that a call may really mean from being reported as dead code."""

from collections.abc import Iterator

from codehop_ingest.facts import Flag
from codehop_ingest.graph.nodes import unresolved_id
from codehop_ingest.languages.registry import C_HEADERS
from codehop_ingest.usage.symbol_index import DynamicUse, IndexEntry, SymbolIndex
from codehop_queries.model.implicit import Implicit


def rival_overloads(index: SymbolIndex) -> Iterator[DynamicUse]:
    """Where conversions and templates decide, a call of one overload may really be of another."""
    called = index.builder.among("CALLS", (each.id for each in index.entries))
    called |= index.builder.among("CALLS_UNRESOLVED", map(unresolved_id, index.by_name))
    for name, entries in index.by_name.items():
        rivals = [each for each in entries if _has_rivals(each) or _is_variant(each, entries)]
        if not rivals:
            continue
        if unresolved_id(name) in called:
            yield from ((each.symbol, Implicit.UNRESOLVED) for each in rivals)
        in_use = {each.cls for each in entries if each.symbol.id in called}
        for each in rivals:
            if each.cls in in_use and each.symbol.id not in called:
                yield each.symbol, Implicit.SAME_NAME


def _is_variant(entry: IndexEntry, same_name: list[IndexEntry]) -> bool:
    """Whether other files can call a function in the place of another, as the build chooses."""
    definition = entry.symbol.definition
    if entry.cls or definition is None or definition.label != "Function" or len(same_name) < 2:
        return False
    is_own = definition.signature[:1] == "#" or "static " in definition.signature
    return not is_own or entry.symbol.file.facts.path.endswith(C_HEADERS)


def _has_rivals(entry: IndexEntry) -> bool:
    """An overload has, and so has a function in a namespace, which its arguments may lead to."""
    scope, definition = entry.scope, entry.symbol.definition
    if scope is None or definition is None or scope.flags & Flag.CONSTRUCTOR:
        return False
    return bool(scope.flags & Flag.OVERLOAD or (definition.qualifier and not entry.cls))
