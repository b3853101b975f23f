"""The pass for calls that a framework makes: it joins the senders and receivers of channels."""

from codehop_ingest.graph.builder import GraphBuilder
from codehop_queries.model.channels import join


def join_channels(builder: GraphBuilder) -> None:
    """Make the edges between the ends that the passes before this one have found."""
    for sender, receiver in join(builder.senders, builder.receivers):
        builder.add_indirect_call(sender.node, receiver.node, sender.line, sender.kind)
