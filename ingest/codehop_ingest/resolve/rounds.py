"""Resolves every site, in rounds.

The type of an untyped parameter comes from the calls that reach it, and resolving calls needs those
types. So each round resolves again the sites that read something which the round before changed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable

from codehop_ingest.resolve.argument_inference import setters_in
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.sites.collect import Site, SiteKind, sites_of, stored_names
from codehop_ingest.resolve.sites.references import outcomes_of

_FEEDING = (SiteKind.CALL, SiteKind.WRITE, SiteKind.DECORATE)
"""The sites that tell inference something. The others need only its final state."""
MOST_ROUNDS = 5
"""Each round carries inferred types one resolved call further. Later ones add next to nothing."""


def resolve_all(engine: Engine) -> list[Site]:
    """Every site of every file, with its outcomes."""
    engine.setter_names = {scope.name for file in engine.files for scope in setters_in(file)} - {""}
    sites: list[Site] = []
    for file in engine.files:
        sites += (own := sites_of(file, engine.context))
        for site in own:
            for name in stored_names(site, engine.setter_names) if site.kind in _FEEDING else ():
                engine.storers.setdefault(name, file)
    engine.inference.stored_names = engine.storers
    engine.build_hierarchy()
    run_rounds(engine, sites, after_round=lambda: False)
    return sites


def run_rounds(engine: Engine, sites: list[Site], after_round: Callable[[], bool]) -> None:
    """`after_round` may look at each round's state, and say that a further one is wanted."""
    memo, inference = engine.memo, engine.inference
    due = feeding = [site for site in sites if site.kind in _FEEDING]
    stale: set[Hashable] = set()
    for number in range(MOST_ROUNDS):
        for site in due:
            memo.work_for(site)
            inference.owner = site.owner
            site.outcomes = outcomes_of(engine, site)
        memo.work_for(None)
        goes_on = after_round()
        if number == MOST_ROUNDS - 1:
            break
        changed = inference.publish(number, inference.collect(number, stale))
        if not changed and not goes_on:
            break
        stale = memo.forget(changed)
        due = list(filter(stale.__contains__, feeding))
    memo.end_rounds()
    inference.end_rounds()
    for site in sites:
        if site.kind not in _FEEDING:
            site.outcomes = outcomes_of(engine, site)
