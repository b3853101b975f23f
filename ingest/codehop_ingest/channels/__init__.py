"""The pass for calls that a framework makes: it finds the ends of channels, and joins them.

It knows no framework. Each is declared in `ecosystems/LANGUAGE/channels.py`, in the terms of
`spec`.
"""

from collections.abc import Sequence

from codehop_ingest.channels.ends import EndFinder
from codehop_ingest.channels.rpc import RpcFinder, Services
from codehop_ingest.channels.spec import Row
from codehop_ingest.channels.stores import PathStore, StoreFinder
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.graph.builder import GraphBuilder
from codehop_queries.model.channels import End, Forward, forwarded, join


def add_ends(
    context: FrameworkContext, declared: Sequence[Row | PathStore], services: Services | None
) -> None:
    """Find the senders and receivers in the task's file."""
    builder = context.builder
    sites = [site for file in context.files for site in builder.sites_in(file)]
    for store in (each for each in declared if isinstance(each, PathStore)):
        StoreFinder(context, store).add(sites)
    if rows := [each for each in declared if not isinstance(each, PathStore)]:
        EndFinder(context, rows).add(sites, context.classes)
    if services and builder.has("services", context.program.name):
        RpcFinder(context, services).add(sites, context.classes)


def all_ends(builder: GraphBuilder) -> tuple[set[End], set[End]]:
    """The project's senders and receivers."""
    senders, receivers = (set(builder.items(key, list[End])) for key in ("senders", "receivers"))
    forwards = builder.items("forwards", list[Forward])
    senders |= forwarded(senders, forwards)
    return senders, receivers | forwarded(receivers, [each.reversed for each in forwards])


def join_channels(builder: GraphBuilder) -> None:
    for sender, receiver in join(*all_ends(builder)):
        builder.add_indirect_call(sender.node, receiver.node, sender.line, sender.kind)
