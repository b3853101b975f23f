"""Holds the parts of the resolver, which call each other on demand and memoize their results."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from codehop_ingest.language import (
    ByTrait,
    FirstFitting,
    InheritedMembers,
    MostSpecific,
    NearestClass,
    TraitMembers,
)
from codehop_ingest.resolve.argument_inference import ArgumentInference
from codehop_ingest.resolve.binding_types import BindingTypes
from codehop_ingest.resolve.calls import CallEvaluator
from codehop_ingest.resolve.contextual_typing import ContextualTypes, Surroundings
from codehop_ingest.resolve.generics import Generics
from codehop_ingest.resolve.hierarchy import Hierarchy
from codehop_ingest.resolve.inherited_lookup import InheritedLookup
from codehop_ingest.resolve.members import MemberLookup
from codehop_ingest.resolve.memo import Memo
from codehop_ingest.resolve.mentions import Mentions
from codehop_ingest.resolve.names import NameLookup, binders_of
from codehop_ingest.resolve.overloads.first_fitting import FirstFittingChoice
from codehop_ingest.resolve.overloads.fitting import Fitting
from codehop_ingest.resolve.overloads.most_specific import MostSpecificChoice
from codehop_ingest.resolve.overloads.nearest_class import NearestClassChoice
from codehop_ingest.resolve.part import Phase
from codehop_ingest.resolve.program import File, Program, Scope
from codehop_ingest.resolve.protocols import Protocols
from codehop_ingest.resolve.registry import Registry
from codehop_ingest.resolve.serialization import Serializer
from codehop_ingest.resolve.signatures import Signatures
from codehop_ingest.resolve.size_limits import SizeLimits
from codehop_ingest.resolve.stub_bodies import StubBodies
from codehop_ingest.resolve.traits.lookup import TraitLookup
from codehop_ingest.resolve.traits.overloads import TraitChoice
from codehop_ingest.resolve.types import TypeEvaluator
from codehop_ingest.resolve.values import Module
from codehop_ingest.resolve.wildcards import WildcardIndex
from codehop_ingest.tables import Tables

_LOOKUPS = {InheritedMembers: InheritedLookup, TraitMembers: TraitLookup}
_CHOICES = {
    FirstFitting: FirstFittingChoice,
    MostSpecific: MostSpecificChoice,
    NearestClass: NearestClassChoice,
    ByTrait: TraitChoice,
}


@dataclass
class Sources:
    """What the engines of one process share."""

    tables: Tables
    programs: list[Program]
    surroundings: Callable[[File], Surroundings]
    binders: Callable[[Module], dict[str, list[Scope]]] = field(
        default_factory=lambda: cache(binders_of)
    )
    sought_below: set[str] = field(default_factory=set)
    """The members that were sought in a class's subclasses, each as a `member_key`."""


class Engine:
    """`lookups` and `overloads` have the strategies that each program's `Rules` ask for."""

    def __init__(self, sources: Sources, phase: Phase) -> None:
        self.programs, self.tables, self.phase = sources.programs, sources.tables, phase
        self.sought_below, self.binders = sources.sought_below, sources.binders
        self.surroundings = sources.surroundings
        self.memo = Memo()
        self.sizes = SizeLimits()
        self.serializer = Serializer(self)
        self.mentions = Mentions(self)
        self.names = NameLookup(self)
        self.hierarchy = Hierarchy(self)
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
        self.inference = ArgumentInference(self)
        self.lookups = {p: _LOOKUPS[type(p.rules.members)](self, p) for p in self.programs}
        self.overloads = {p: _CHOICES[type(p.rules.overloads)](self, p) for p in self.programs}

    def release(self) -> None:
        """Free the results that can be worked out again. They are a fifth of a build's memory."""
        self.memo = Memo()
        self.sizes = SizeLimits()
        for lookup in self.lookups.values():
            lookup.release()
