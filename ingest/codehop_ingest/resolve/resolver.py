"""Ties the resolver's parts together, and runs them in rounds."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping, Sequence

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Language
from codehop_ingest.resolve.calls import Calls
from codehop_ingest.resolve.context import Context
from codehop_ingest.resolve.flows import Flows
from codehop_ingest.resolve.generics import Generics
from codehop_ingest.resolve.hierarchy import Hierarchy
from codehop_ingest.resolve.members import Members
from codehop_ingest.resolve.memo import Memo
from codehop_ingest.resolve.names import Names
from codehop_ingest.resolve.outcomes import Outcome
from codehop_ingest.resolve.overloads import Overloads
from codehop_ingest.resolve.program import World
from codehop_ingest.resolve.protocols import Protocols
from codehop_ingest.resolve.references import outcomes_of
from codehop_ingest.resolve.signatures import Signatures
from codehop_ingest.resolve.sites import Site, Use, sites_of
from codehop_ingest.resolve.sizes import Sizes
from codehop_ingest.resolve.slots import Slots
from codehop_ingest.resolve.types import Types

_FEEDING = (Use.CALL, Use.WRITE, Use.DECORATE)
"""The sites that tell inference something. The others need only its final state."""
_MOST_ROUNDS = 4
"""Each round carries inferred types one resolved call further. Later ones add next to nothing."""


class Resolver:
    """The result depends on the facts and manifests alone, not on the order they come in."""

    def __init__(
        self,
        languages: Sequence[Language],
        files: Sequence[FileFacts],
        manifests: Mapping[str, str],
    ) -> None:
        ordered = sorted(files, key=lambda facts: facts.path)
        manifests = dict(sorted(manifests.items()))
        self.worlds = [
            World(language, own, manifests)
            for language in languages
            if (own := [f for f in ordered if f.language in (language.name, *language.dialects)])
        ]
        self.units = [unit for world in self.worlds for unit in world.units.values()]
        self.memo = Memo()
        self.sizes = Sizes()
        self.names = Names(self)
        self.hierarchy = Hierarchy(self)
        self.members = Members(self)
        self.slots = Slots(self)
        self.types = Types(self)
        self.protocols = Protocols(self)
        self.generics = Generics(self)
        self.signatures = Signatures(self)
        self.overloads = Overloads(self)
        self.calls = Calls(self)
        self.context = Context(self)
        self.flows = Flows(self)

    def resolve(self) -> list[tuple[Site, list[Outcome]]]:
        """Every site with what it comes to."""
        sites = [site for unit in self.units for site in sites_of(unit, self.context)]
        self.flows.prepare(self.units, (site.subject for site in sites if site.use is Use.CALL))
        self.hierarchy.build(
            [*self.units, *(s for world in self.worlds for s in world.stubs.values())]
        )
        self.memo = Memo()  # What was evaluated on the way saw classes without their bases.
        feeding = {(id(site), "site"): site for site in sites if site.use in _FEEDING}
        results: dict[int, list[Outcome]] = {}
        stale: Collection[Hashable] = feeding
        for round_number in range(_MOST_ROUNDS):
            if round_number:
                stale = self.memo.next_round(self.flows.next_round())
            for key, site in feeding.items():
                if key in stale:
                    self.memo.get(key, self._keep_outcomes, site, results)
        return [
            (site, results[id(site)] if site.use in _FEEDING else outcomes_of(self, site))
            for site in sites
        ]

    def _keep_outcomes(self, site: Site, results: dict[int, list[Outcome]]) -> tuple[()]:
        results[id(site)] = outcomes_of(self, site)
        return ()
