"""Ties the engine's parts together, and runs them in rounds."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Language
from codehop_ingest.resolve.argument_inference import ArgumentInference, setters_in, stored_names
from codehop_ingest.resolve.binding_types import BindingTypes
from codehop_ingest.resolve.calls import CallEvaluator
from codehop_ingest.resolve.contextual_typing import ContextualTypes
from codehop_ingest.resolve.generics import Generics
from codehop_ingest.resolve.hierarchy import Hierarchy
from codehop_ingest.resolve.members import MemberLookup
from codehop_ingest.resolve.memo import Memo
from codehop_ingest.resolve.names import NameLookup
from codehop_ingest.resolve.overloads.extension_functions import ExtensionFunctions
from codehop_ingest.resolve.overloads.first_fitting import Overloads
from codehop_ingest.resolve.program import File, Program
from codehop_ingest.resolve.protocols import Protocols
from codehop_ingest.resolve.serialization import Serializer
from codehop_ingest.resolve.signatures import Signatures
from codehop_ingest.resolve.sites.collect import Site, SiteKind, sites_of
from codehop_ingest.resolve.sites.references import outcomes_of
from codehop_ingest.resolve.size_limits import SizeLimits
from codehop_ingest.resolve.types import TypeEvaluator

_FEEDING = (SiteKind.CALL, SiteKind.WRITE, SiteKind.DECORATE)
"""The sites that tell inference something. The others need only its final state."""
MOST_ROUNDS = 5
"""Each round carries inferred types one resolved call further. Later ones add next to nothing."""


class Engine:
    """The result depends on the facts and manifests alone, not on the order they come in."""

    def __init__(
        self,
        languages: Sequence[Language],
        files: Sequence[FileFacts],
        manifests: Mapping[str, str],
    ) -> None:
        ordered = sorted(files, key=lambda facts: facts.path)
        manifests = dict(sorted(manifests.items()))
        self.programs = [
            Program(language, own, manifests)
            for language in languages
            if (own := [f for f in ordered if language.reads(f.language)])
        ]
        self._assemble(Hierarchy, ArgumentInference)

    @cached_property
    def files(self) -> list[File]:
        return [file for program in self.programs for file in program.files.values()]

    def _assemble(
        self, hierarchy: Callable[[Any], Hierarchy], inference: Callable[[Any], ArgumentInference]
    ) -> None:
        self.memo = Memo()
        self.sizes = SizeLimits()
        self.serializer = Serializer(self)
        self.names = NameLookup(self)
        self.hierarchy = hierarchy(self)
        self.members = MemberLookup(self)
        self.binding_types = BindingTypes(self)
        self.types = TypeEvaluator(self)
        self.protocols = Protocols(self)
        self.generics = Generics(self)
        self.signatures = Signatures(self)
        self.overloads = Overloads(self)
        self.calls = CallEvaluator(self)
        self.extension_functions = ExtensionFunctions(self)
        self.context = ContextualTypes(self)
        self.inference = inference(self)
        self.setter_names: set[str] = set()
        self.storers: dict[str, File] = {}
        """For each name that may be stored under, a file that may do so."""

    def resolve(self) -> list[Site]:
        """Every site with what it comes to."""
        self.setter_names = {scope.name for file in self.files for scope in setters_in(file)} - {""}
        sites: list[Site] = []
        for file in self.files:
            sites += (own := sites_of(file, self.context))
            for site in own:
                for name in stored_names(site, self.setter_names) if site.kind in _FEEDING else ():
                    self.storers.setdefault(name, file)
        self.inference.stored_names = self.storers
        self._build_hierarchy()
        self.in_rounds(sites, after_round=lambda: False)
        return sites

    def release(self) -> None:
        """Free the results that can be worked out again. They are a fifth of a build's memory."""
        self.memo = Memo()
        self.sizes = SizeLimits()
        self.members.release()

    def _build_hierarchy(self) -> None:
        stubs = [stub for program in self.programs for stub in program.stubs.values()]
        self.hierarchy.build([*self.files, *stubs])
        self.memo = Memo()  # What was evaluated on the way saw classes without their bases.

    def in_rounds(self, sites: list[Site], after_round: Callable[[], bool]) -> None:
        """`after_round` may look at each round's state, and say that a further one is wanted."""
        memo, inference = self.memo, self.inference
        due = feeding = [site for site in sites if site.kind in _FEEDING]
        stale: set[Hashable] = set()
        for number in range(MOST_ROUNDS):
            for site in due:
                memo.work_for(site)
                inference.owner = site.owner
                site.outcomes = outcomes_of(self, site)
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
                site.outcomes = outcomes_of(self, site)
