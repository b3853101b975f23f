"""Holds the parts of the resolver, which call each other on demand and memoize their results."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import (
    ByTrait,
    FirstFitting,
    InheritedMembers,
    Language,
    MostSpecific,
    NearestClass,
    TraitMembers,
)
from codehop_ingest.resolve.argument_inference import ArgumentInference
from codehop_ingest.resolve.binding_types import BindingTypes
from codehop_ingest.resolve.calls import CallEvaluator
from codehop_ingest.resolve.contextual_typing import ContextualTypes
from codehop_ingest.resolve.generics import Generics
from codehop_ingest.resolve.hierarchy import Hierarchy
from codehop_ingest.resolve.inherited_lookup import InheritedLookup
from codehop_ingest.resolve.members import MemberLookup
from codehop_ingest.resolve.memo import Memo
from codehop_ingest.resolve.names import NameLookup
from codehop_ingest.resolve.overloads.first_fitting import FirstFittingChoice
from codehop_ingest.resolve.overloads.fitting import Fitting
from codehop_ingest.resolve.overloads.most_specific import MostSpecificChoice
from codehop_ingest.resolve.overloads.nearest_class import NearestClassChoice
from codehop_ingest.resolve.program import File, Program
from codehop_ingest.resolve.protocols import Protocols
from codehop_ingest.resolve.registry import Registry
from codehop_ingest.resolve.serialization import Serializer
from codehop_ingest.resolve.signatures import Signatures
from codehop_ingest.resolve.size_limits import SizeLimits
from codehop_ingest.resolve.stub_bodies import StubBodies
from codehop_ingest.resolve.traits.lookup import TraitLookup
from codehop_ingest.resolve.traits.overloads import TraitChoice
from codehop_ingest.resolve.types import TypeEvaluator
from codehop_ingest.resolve.wildcards import WildcardIndex

_LOOKUPS = {InheritedMembers: InheritedLookup, TraitMembers: TraitLookup}
_CHOICES = {
    FirstFitting: FirstFittingChoice,
    MostSpecific: MostSpecificChoice,
    NearestClass: NearestClassChoice,
    ByTrait: TraitChoice,
}


class Engine:
    """`lookups` and `overloads` have the strategies that each program's `Rules` ask for."""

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
        self.fitting = Fitting(self)
        self.calls = CallEvaluator(self)
        self.bodies = StubBodies(self)
        self.registry = Registry(self)
        self.wildcards = WildcardIndex(self)
        self.context = ContextualTypes(self)
        self.inference = inference(self)
        self.lookups = {p: _LOOKUPS[type(p.rules.members)](self, p) for p in self.programs}
        self.overloads = {p: _CHOICES[type(p.rules.overloads)](self, p) for p in self.programs}
        self.setter_names: set[str] = set()
        self.storers: dict[str, File] = {}
        """For each name that may be stored under, a file that may do so."""

    def release(self) -> None:
        """Free the results that can be worked out again. They are a fifth of a build's memory."""
        self.memo = Memo()
        self.sizes = SizeLimits()
        for lookup in self.lookups.values():
            lookup.release()

    def build_hierarchy(self) -> None:
        stubs = [stub for program in self.programs for stub in program.stubs.values()]
        self.hierarchy.build([*self.files, *stubs])
        self.forget_results()
        self.registry.build()
        self.forget_results()

    def forget_results(self) -> None:
        """Drop what was evaluated while the hierarchy or the registry was unfinished."""
        self.memo = Memo()
