"""How many call sites ended in each way."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from codehop_ingest.expressions import CallKind
from codehop_ingest.resolve import Link, Outcome, OutsideCall, Unresolved
from codehop_ingest.resolve.sites import Site, Use


class CallCounts(NamedTuple):
    """Call sites. One that has several outcomes counts under the first of these that it has."""

    resolved: int
    unresolved: int
    external: int


def count_calls(resolved: Iterable[tuple[Site, list[Outcome]]]) -> CallCounts:
    counts = Counter(
        _ending(outcomes)
        for site, outcomes in resolved
        if site.use is Use.CALL and site.subject.kind is not CallKind.IMPLICIT
    )
    return CallCounts(counts[Link], counts[Unresolved], counts[OutsideCall])


def _ending(outcomes: list[Outcome]) -> type:
    kinds = {type(each) for each in outcomes if type(each) is not Link or each.type == "CALLS"}
    return next((kind for kind in (Link, Unresolved, OutsideCall) if kind in kinds), Link)
