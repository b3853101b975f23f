"""The indirect calls from one project's senders to other projects' receivers."""

from collections.abc import Mapping, Sequence

from codehop_queries.crossrepo.edges import Ends, Links
from codehop_queries.model.channels import End, join


def link_channels(
    links: Links, senders: Sequence[End], receivers: Mapping[str, Sequence[End]]
) -> None:
    """`receivers` go by project. A call that the sender also makes itself stays plain."""
    for project, own in receivers.items():
        for sender, receiver in join(senders, own):
            ends = Ends("CALLS", sender.node, project, receiver.node)
            if ends not in links:
                links.add(ends)["indirect"] = sender.kind
            links.add_call(ends, sender.line, "type")
