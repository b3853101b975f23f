"""The first pass over a resolved file: its nodes, its edges, and the indexes of what it uses."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.counts import count_calls
from codehop_ingest.graph.edges import edges_of
from codehop_ingest.graph.folders import write_imports
from codehop_ingest.graph.labels import write_labels
from codehop_ingest.graph.nodes import containment, nodes_of
from codehop_ingest.graph.type_uses import mark_type_uses
from codehop_ingest.resolve import (
    FUNCTIONS,
    File,
    Outcome,
    ResolvedEdge,
    Site,
    SiteKind,
    Symbol,
    Unresolved,
)

_CALLING = SiteKind.CALL, SiteKind.DECORATE


def add_references(builder: GraphBuilder, file: File) -> None:
    resolver, sites = builder.resolver, builder.sites_in(file)
    outcomes = [outcome for site in sites for outcome in site.outcomes]
    inherited = resolver.inheritance_edges(file)
    builder.nodes |= {node.id: node for node in nodes_of(file, outcomes)}
    builder.edges |= edges_of([*outcomes, *inherited, *containment(resolver, file)])
    mark_type_uses(builder, file)
    write_labels(builder)
    write_imports(builder, file)
    builder.write("calls", count_calls(sites))
    builder.write("symbols", len(file.symbols))
    builder.write("callers", _callers(outcomes))
    builder.index_sites(_indexed(sites))
    builder.post("test file", [file.facts.path] if file.facts.is_test else [])
    overridden, overriders = defaultdict(list), defaultdict(list)
    for kind, source, target in builder.edges:
        if kind in ("CALLS", "CALLS_UNRESOLVED", "REFERENCES"):
            builder.post(kind, [target])
        elif kind == "OVERRIDES":
            overridden[f"overridden {source}"].append(target)
            overriders[f"overriders {target}"].append(source)
        elif kind == "DECORATES":
            builder.add_value(source, "roles", "decorator")
    for key, methods in (overridden | overriders).items():
        builder.write(key, methods)


def _indexed(sites: Sequence[Site]) -> Iterator[tuple[str, str, Site]]:
    """A site is found by the name that it calls or stores under, and by each of its edges."""
    for site in sites:
        if site.kind in _CALLING:
            yield "call", e.last_name(site.subject.callee), site
        elif site.kind is SiteKind.WRITE and type(site.subject.key) is e.Literal:
            yield "store", site.subject.key.text, site
        for each in site.outcomes:
            if type(each) is ResolvedEdge and each.type in ("CALLS", "REFERENCES"):
                yield each.type, each.target.id, site
            elif type(each) is Unresolved and site.owner.is_test and site.kind is SiteKind.CALL:
                yield "unresolved in a test", each.name, site


def _callers(outcomes: list[Outcome]) -> Counter[str]:
    """By id, for the functions and methods. Tests and constructors are left out."""
    pairs = {
        (each.source.id, each.target.id): None
        for each in outcomes
        if type(each) is ResolvedEdge and each.type == "CALLS" and not each.source.is_test
        if _is_plain_function(each.target)
    }
    return Counter(target for _, target in pairs)


def _is_plain_function(symbol: Symbol) -> bool:
    scope = symbol.scope
    is_function = symbol.definition is not None and symbol.definition.label in FUNCTIONS
    return is_function and not symbol.is_test and not (scope and scope.flags & Flag.CONSTRUCTOR)
