"""How many call sites ended in each way."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codehop_ingest.expressions import CallKind
from codehop_ingest.resolve import ExternalCall, Outcome, ResolvedEdge, Site, SiteKind, Unresolved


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


def _ending(outcomes: Sequence[Outcome]) -> type:
    if len(outcomes) == 1:
        return type(outcomes[0])
    kinds = {
        type(each) for each in outcomes if type(each) is not ResolvedEdge or each.type == "CALLS"
    }
    return next(
        (kind for kind in (ResolvedEdge, Unresolved, ExternalCall) if kind in kinds), ResolvedEdge
    )
