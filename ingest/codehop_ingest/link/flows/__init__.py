"""DATA_FLOWS: how values move between functions and variables.

Each piece of code is read once, into cells that feed each other. When the cells have settled,
each knows the slots that its value is made from. A call's result is fed by just those of its own
arguments that the callee hands back, so nothing passes from one caller of a helper to another.
"""

from codehop_ingest.link.flows.analysis import Analysis
from codehop_ingest.link.linking import Linking

__all__ = ["link_flows"]


def link_flows(linking: Linking) -> None:
    """Add the edges, and each function's parameters and returned slots."""
    overrides = [(source, target) for kind, source, target in linking.edges if kind == "OVERRIDES"]
    analysis = Analysis(linking.resolver, overrides)
    analysis.run()
    for edge in analysis.moves.edges():
        linking.edges[edge.type, edge.source, edge.target] = edge
    for symbol_id, properties in analysis.functions.properties().items():
        linking.nodes[symbol_id].properties.update(properties)
