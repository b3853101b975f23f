"""Marks the references that name a class only as a type, and so make no instance of it."""

from collections.abc import Iterator

from codehop_ingest import expressions as e
from codehop_ingest.facts import FileFacts
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, ResolvedEdge, SiteKind, Symbol


def mark_type_uses(builder: GraphBuilder, file: File) -> None:
    types = list(_declared_types(file.facts))
    calling = SiteKind.CALL
    references: list[tuple[ResolvedEdge, object]] = []
    for site in builder.sites_in(file):
        if site.kind is calling and _is_type_test(site.subject, file):
            types.append(site.subject.arguments[-1])
        for edge in site.outcomes:
            if type(edge) is ResolvedEdge and edge.type == "REFERENCES":
                references.append((edge, site.subject))
    inside = _identities(types)
    as_type: dict[tuple[Symbol, Symbol], bool] = {}
    for edge, subject in references:
        pair = edge.source, edge.target
        as_type[pair] = as_type.get(pair, True) and id(subject) in inside
    for (source, target), always in as_type.items():
        if always and target.definition and target.definition.label in ("Class", "Interface"):
            builder.add_edge("REFERENCES", source.id, target.id, type_only=True)


def _declared_types(facts: FileFacts) -> Iterator[e.Expression]:
    yield from (binding.annotation for binding in facts.bindings if binding.annotation)
    yield from (scope.returns for scope in facts.scopes if scope.returns)


def _is_type_test(call: e.Call, file: File) -> bool:
    callee = call.callee
    return type(callee) is e.Name and callee.name in file.rules.type_tests and bool(call.arguments)


def _identities(pending: list[e.Expression]) -> set[int]:
    """The expressions and their parts. A call inside a type, as `Depends(Db)`, takes values."""
    found = set()
    while pending:
        expression = pending.pop()
        if type(expression) is not e.Call:
            found.add(id(expression))
            pending += e.parts_of(expression)
    return found
