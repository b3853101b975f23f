"""The pass for calls that a framework makes: it finds the ends of channels, and joins them.

It knows no framework. Each is declared in `ecosystems/LANGUAGE/channels.py`, in the terms of
`spec`.
"""

from collections.abc import Sequence

from codehop_ingest.channels.ends import EndFinder
from codehop_ingest.channels.rpc import RpcFinder, Services
from codehop_ingest.channels.spec import Row
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.graph.builder import GraphBuilder
from codehop_queries.model.channels import forwarded, join


def add_ends(context: FrameworkContext, rows: Sequence[Row], services: Services | None) -> None:
    """Find the senders and receivers in the files of one language."""
    if rows:
        sites = (site for file in context.files for site in context.builder.sites_in(file))
        EndFinder(context, rows).add(sites, context.classes)
    if services:
        sites = (site for file in context.files for site in context.builder.sites_in(file))
        RpcFinder(context, services).add(sites, context.classes)


def join_channels(builder: GraphBuilder) -> None:
    """Make the edges between the ends that the passes before this one have found."""
    builder.senders |= forwarded(builder.senders, builder.forwards)
    builder.receivers |= forwarded(builder.receivers, [each.reversed for each in builder.forwards])
    for sender, receiver in join(builder.senders, builder.receivers):
        builder.add_indirect_call(sender.node, receiver.node, sender.line, sender.kind)
    for receiver in sorted(builder.receivers):
        builder.dependencies.observations["received", receiver.kind, receiver.key] = receiver.node
