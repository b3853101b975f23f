"""Finds the ends of channels in edited functions, and refuses those that other code depends on."""

from collections.abc import Container, Iterable

from codehop_ingest.amend.record import Record
from codehop_ingest.channels.ends import EndFinder
from codehop_ingest.channels.rpc import RpcFinder
from codehop_ingest.ecosystems import ecosystem_of
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import DottedNames
from codehop_ingest.frameworks.origins import Origins
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve.program import File, Symbol
from codehop_queries.model.amendment import Unfit


def add_channels(
    record: Record, builder: GraphBuilder, files: Iterable[File], owners: Container[Symbol]
) -> None:
    """Add the calls of what the functions hand to a library. Any other end that counts is unfit."""
    unheard = set()
    for file in files:
        program, ecosystem = file.program, ecosystem_of(file.program.name)
        packages = ecosystem.wiring.package_names(builder.manifests)
        names = DottedNames(builder.resolver, program, packages)
        context = FrameworkContext(builder, program, (), names, Origins(builder))
        finder = EndFinder(context, ecosystem.channels)
        classes = [it for it in file.scopes_of(ScopeKind.CLASS) if it.symbol in owners]
        finder.add(builder.sites_in(file), classes)
        if ecosystem.services:
            RpcFinder(context, ecosystem.services).add(builder.sites_in(file), classes)
        unheard |= {
            end
            for end in finder.local_senders
            if record.observer(("received", end.kind, end.key)) is None
        }
    if builder.receivers or builder.senders - unheard or builder.dependencies.followed:
        raise Unfit("a function sends or receives on a channel")
