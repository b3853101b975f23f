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
from codehop_ingest.resolve import File, ResolvedEdge, SiteKind

_Key = tuple[str, str, str]


def mark_registrations(builder: GraphBuilder) -> None:
    """The task must have added the routes."""
    routes: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for node in builder.nodes.values():
        if node.label == "Route":
            routes[node.properties["file"]][node.properties["line"]].append(node.id)
    for file in filter(None, map(builder.file, routes)):
        declared = {id(part): it for part, it in _parts(builder, file, routes[file.facts.path])}
        verdicts: dict[_Key, bool] = {}
        for site in builder.sites_in(file):
            for edge in (each for each in site.outcomes if type(each) is ResolvedEdge):
                key, found = (
                    (edge.type, edge.source.id, edge.target.id),
                    declared.get(id(site.subject)),
                )
                is_deferred = found is not None and _is_for_requests(builder, edge, found)
                verdicts[key] = verdicts.get(key, True) and is_deferred
        for key, is_deferred in verdicts.items() if not file.facts.is_test else ():
            if is_deferred:
                builder.add_edge(*key, on_request=True)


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
    for site in builder.sites_in(file):
        if site.kind is SiteKind.CALL and (own := routes.get(site.subject.line)):
            for part in (it for each in site.subject.arguments for it in e.walk(each)):
                yield part, _Declaration(own, is_inline=False)
                if type(part) is e.Declared and file.scopes[part.scope].kind is ScopeKind.FUNCTION:
                    lambdas[part.scope] = own
    for index, root in roots_of(file.facts) if lambdas else ():
        while index > 0 and index not in lambdas:
            index = file.scopes[index].facts.parent
        if index in lambdas:
            yield from ((part, _Declaration(lambdas[index], True)) for part in e.walk(root))
