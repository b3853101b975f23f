"""Redoes decorators for edited functions, and notes what the functions say of authentication."""

from collections.abc import Container, Iterable

from codehop_ingest.amend.record import Whole
from codehop_ingest.ecosystems import ecosystem_of
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.decorators import add_bases, add_decorators
from codehop_ingest.frameworks.dotted_names import DottedNames
from codehop_ingest.frameworks.guards.evidence import Evidence
from codehop_ingest.frameworks.origins import Origins
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File, Symbol, outermost_function


def read_guards(
    whole: Whole, builder: GraphBuilder, files: Iterable[File], owners: Container[Symbol]
) -> list[object]:
    """Returns all that a route's verdict may have taken from the functions."""
    said: list[object] = []
    for file in files:
        wiring = ecosystem_of(file.program.name).wiring
        names = DottedNames(builder.resolver, file.program, wiring.package_names(builder.manifests))
        context = FrameworkContext(builder, file.program, (), names, Origins(builder))
        own = [each for each in file.symbols if each in owners]
        add_decorators(context, own, wiring.guarding.adapters)
        add_bases(context, [it for it in file.scopes_of(ScopeKind.CLASS) if it.symbol in owners])
        evidence = Evidence(context, wiring.guarding)
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            function = outermost_function(scope.owner)
            if scope.symbol in owners and function and function.id in whole.examined:
                signs, used = evidence.body(scope)
                said.append((scope.owner.id, signs, {it.id for it in used} - whole.unsuspected))
    return said
