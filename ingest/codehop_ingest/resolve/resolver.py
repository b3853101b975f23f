"""The resolver's interface: every question that a pass may ask about resolved code."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Language
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.outcomes import ResolvedEdge
from codehop_ingest.resolve.program import File, Symbol
from codehop_ingest.resolve.rounds import resolve_all
from codehop_ingest.resolve.sites.call_outcomes import call_edges
from codehop_ingest.resolve.values import Function


class Resolver:
    """Call `resolve` once, then ask. Answers do not depend on the order of files or questions.

    Passes ask millions of questions, so most are the engine's own methods, bound here under their
    public names. Each is documented where it is defined.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        """Only for incremental updates, which store and restore its state."""
        self.programs = engine.programs
        self.resolve = partial(resolve_all, engine)
        self.release = engine.release
        self.scope_key = engine.serializer.scope_key

        # Expressions and types
        self.type_of = engine.types.of
        """It caches by `id()`, as `call_targets` does, so the expression must be one of the file's
        facts. For a name or a member made on the spot, take `values_of` its `lookup`."""
        self.annotation_type = engine.types.instances
        self.instances_of = engine.types.instances_of
        self.values_of = engine.binding_types.values
        self.expected_of = engine.context.expected_of
        self.elements = engine.protocols.of_instance
        self.concrete = engine.generics.concrete

        # Names and modules
        self.lookup = engine.types.found
        self.in_namespace = engine.names.in_namespace
        self.exported = engine.names.exported
        self.follow_aliases = engine.names.follow_aliases
        self.default_export = engine.members.default_export
        self.reexported_modules = engine.wildcards.reexported_modules

        # Classes
        self.bases = engine.hierarchy.bases
        self.external_bases = engine.hierarchy.external_bases
        self.field_only_bases = engine.hierarchy.field_only_bases
        self.mro = engine.hierarchy.mro
        self.subclasses = engine.hierarchy.subclasses
        self.is_subclass = engine.hierarchy.is_subclass
        self.arguments_as = engine.hierarchy.arguments_as
        self.extensions = engine.hierarchy.extensions
        self.extended = engine.hierarchy.extended

        # Members
        self.find_member = engine.members.find_on
        self.declared_member = engine.members.declared
        self.own_bindings = engine.members.own
        self.methods = engine.members.methods

        # Functions and calls
        self.call_targets = engine.calls.targets
        self.implicit_callees = engine.protocols.implicit_callees
        self.return_type = engine.calls.return_type
        self.result_of = engine.calls.result_of
        self.parameter_types = engine.signatures.declared
        self.signature_of = engine.signatures.of
        self.same_signature = engine.signatures.same

    @classmethod
    def of(
        cls, languages: Sequence[Language], files: Sequence[FileFacts], manifests: Mapping[str, str]
    ) -> Resolver:
        return cls(Engine(languages, files, manifests))

    @property
    def files(self) -> list[File]:
        return self.engine.files

    def inheritance_edges(self) -> list[ResolvedEdge]:
        """Every INHERITS and OVERRIDES edge."""
        return [edge for each in self.engine.lookups.values() for edge in each.inheritance_edges()]

    def is_dispatched(self, caller: Symbol, function: Function) -> bool:
        """Whether a call of one of the project's methods may run an override instead."""
        edges = call_edges(self.engine, caller, function, 0, is_inferred=False)
        return any(edge.dispatch for edge in edges)
