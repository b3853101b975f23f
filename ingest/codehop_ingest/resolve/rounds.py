"""Resolves some files' sites, in rounds.

The type of an untyped parameter comes from the calls that reach it, and resolving calls needs those
types. So each round resolves again the sites that read something which the round before changed.
A round reads only what earlier ones found, so files can be resolved apart, and in any order.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence

from codehop_ingest.resolve.api import Api
from codehop_ingest.resolve.argument_inference import target_key
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.program import File
from codehop_ingest.resolve.sites.collect import Site, SiteKind
from codehop_ingest.resolve.sites.references import outcomes_of
from codehop_ingest.tables import Rows, encode

FEEDING = (SiteKind.CALL, SiteKind.WRITE, SiteKind.DECORATE)
"""The sites that tell inference something. The others need only its final state."""
ROUNDS = 5
"""Each round carries inferred types one resolved call further. Later ones add next to nothing."""


class Rounds:
    def __init__(self, engine: Engine, sites: Mapping[File, Sequence[Site]]) -> None:
        self._engine, self._sites = engine, sites
        self.apis = {file: Api(engine, file) for file in sites}

    def run(self, number: int) -> Iterator[tuple[File, Rows]]:
        """What each file newly sends to parameters and fields. The last round sends nothing."""
        engine, memo, inference = self._engine, self._engine.memo, self._engine.inference
        stale: set[Hashable] = memo.forget(inference.end_round()) if number else set()
        for sites in self._sites.values():
            due = filter(stale.__contains__, sites) if number else sites
            for site in (each for each in due if each.kind in FEEDING):
                memo.work_for(site)
                resolve(engine, site)
        sent = inference.collect(stale) if number < ROUNDS - 1 else {}
        for file, api in self.apis.items():
            rows = Rows()
            for target, atoms in sent.get(file, {}).items():
                file.seen.update(atoms)
                api.reach(it for each in atoms for it in engine.mentions.of(each).subjects)
                spelled = sorted(engine.serializer.spelled(atoms))
                rows[f"arrivals {target_key(target)}"] = encode(spelled)
            api.evaluate(stale)
            yield file, rows
        memo.work_for(None)

    def finish(self) -> None:
        self._engine.memo.end_rounds()
        self._engine.inference.end_rounds()
        for sites in self._sites.values():
            for site in (each for each in sites if each.kind not in FEEDING):
                resolve(self._engine, site)


def resolve(engine: Engine, site: Site) -> Site:
    site.outcomes, site.is_resolved = outcomes_of(engine, site), True
    return site
