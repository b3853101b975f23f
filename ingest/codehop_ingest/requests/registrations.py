"""Marks the edges by which code only hands a route what is to run for its requests.

Every test runs the code that declares the routes, and most of them run few of the handlers.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, roots_of
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, ResolvedEdge, Site, SiteKind

_Key = tuple[str, str, str]


def mark_registrations(builder: GraphBuilder) -> None:
    """The task must have added the routes."""
    routes: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for node in builder.nodes.values():
        if node.label == "Route":
            routes[node.properties["file"]][node.properties["line"]].append(node.id)
    for file in filter(None, map(builder.file, routes)):
        _mark_in(builder, file, routes[file.facts.path])


def _mark_in(builder: GraphBuilder, file: File, routes: dict[int, list[str]]) -> None:
    resolver = builder.resolver
    declared = {id(part): it for part, it in _parts(builder, file, routes)}
    deferred: dict[_Key, set[Site]] = defaultdict(set)
    plain: set[_Key] = set()
    for site in resolver.sites_in(file, lambda site: id(site.subject) in declared):
        for key, edge in _edges_at(site):
            if _is_for_requests(builder, edge, declared[id(site.subject)]):
                deferred[key].add(site)
            else:
                plain.add(key)
    for key, sites in deferred.items() if not file.facts.is_test else ():
        others = set(resolver.sites_selected(file, f"{key[0]} {key[2]}")) - sites
        if key not in plain and not any(key in dict(_edges_at(each)) for each in others):
            builder.add_edge(*key, on_request=True)


def _edges_at(site: Site) -> Iterator[tuple[_Key, ResolvedEdge]]:
    for each in site.outcomes:
        if type(each) is ResolvedEdge:
            yield (each.type, each.source.id, each.target.id), each


class _Declaration(NamedTuple):
    """The routes of one call, and whether an expression lies in a lambda that the call is given."""

    routes: list[str]
    is_inline: bool


def _is_for_requests(builder: GraphBuilder, edge: ResolvedEdge, found: _Declaration) -> bool:
    """A class that a call is given or makes, as a view's form, is for its routes too."""
    target, kinds = edge.target.id, ("HANDLES", "REFERENCES")
    if any((kind, route, target) in builder.edges for route in found.routes for kind in kinds):
        return edge.type == "REFERENCES" or (found.is_inline and edge.type == "CALLS")
    label = edge.target.definition.label if edge.target.definition else "File"
    is_handed = label == "Class" or (label == "Function" and edge.type == "REFERENCES")
    for route in found.routes if is_handed and not found.is_inline else ():
        builder.add_edge("REFERENCES", route, target, edge.line)
    return False


def _parts(
    builder: GraphBuilder, file: File, routes: dict[int, list[str]]
) -> Iterator[tuple[e.Expression, _Declaration]]:
    """Each expression in the arguments of the calls on the lines that declare routes."""
    lambdas: dict[int, list[str]] = {}

    def declares(site: Site) -> bool:
        return site.kind is SiteKind.CALL and site.subject.line in routes

    for site in builder.resolver.sites_in(file, declares):
        own = routes[site.subject.line]
        for part in (it for each in site.subject.arguments for it in e.walk(each)):
            yield part, _Declaration(own, is_inline=False)
            if type(part) is e.Declared and file.scopes[part.scope].kind is ScopeKind.FUNCTION:
                lambdas[part.scope] = own
    for index, root in roots_of(file.facts) if lambdas else ():
        while index > 0 and index not in lambdas:
            index = file.scopes[index].facts.parent
        if index in lambdas:
            yield from ((part, _Declaration(lambdas[index], True)) for part in e.walk(root))
