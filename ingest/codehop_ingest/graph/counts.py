"""How many call sites ended in each way, and how many callers each function has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codehop_ingest.expressions import CallKind
from codehop_ingest.resolve import ExternalCall, Outcome, ResolvedEdge, Site, SiteKind, Unresolved
from codehop_queries.model.rows import Graph


class CallCounts(NamedTuple):
    """Call sites. One that has several outcomes counts under the first of these that it has."""

    resolved: int
    unresolved: int
    external: int


def count_calls(sites: Iterable[Site]) -> CallCounts:
    calling, implicit = SiteKind.CALL, CallKind.IMPLICIT
    calls = [site for site in sites if site.kind is calling and site.subject.kind is not implicit]
    counts = Counter([_ending(site.outcomes) for site in calls])
    return CallCounts(counts[ResolvedEdge], counts[Unresolved], counts[ExternalCall])


def count_callers(graph: Graph) -> Counter[str]:
    """By id, for the functions and methods. Tests and constructors are left out."""
    source = {node.id: node for node in graph.nodes if not node.properties.get("is_test")}
    functions = {
        node.id
        for node in source.values()
        if node.label in ("Function", "Method") and not node.properties.get("is_constructor")
    }
    return Counter(
        edge.target
        for edge in graph.edges
        if edge.type == "CALLS" and edge.target in functions and edge.source in source
    )


def _ending(outcomes: Sequence[Outcome]) -> type:
    if len(outcomes) == 1:
        return type(outcomes[0])
    kinds = {
        type(each) for each in outcomes if type(each) is not ResolvedEdge or each.type == "CALLS"
    }
    return next(
        (kind for kind in (ResolvedEdge, Unresolved, ExternalCall) if kind in kinds), ResolvedEdge
    )
