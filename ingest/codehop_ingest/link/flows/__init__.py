"""DATA_FLOWS: how values move between functions and variables.

Each piece of code is read once, into cells that feed each other. When the cells have settled,
each knows the slots that its value is made from. A call's result is fed by just those of its own
arguments that the callee hands back, so nothing passes from one caller of a helper to another.
"""

from codehop_ingest.link.flows.analysis import Analysis
from codehop_ingest.link.flows.functions import returned_in
from codehop_ingest.link.linking import Linking

__all__ = ["add_flows", "link_flows"]


def link_flows(linking: Linking) -> None:
    """Add the edges, and each function's parameters and returned slots."""
    analysis = Analysis(linking.resolver)
    for unit in linking.resolver.units:
        analysis.functions.add(unit)
    analysis.functions.join_overrides(
        (source, target) for kind, source, target in linking.edges if kind == "OVERRIDES"
    )
    for unit in linking.resolver.units:
        analysis.read(unit, {unit.file, *unit.symbols})
    analysis.network.settle()
    add_flows(linking, analysis)
    for symbol_id, summary in analysis.functions.by_id.items():
        own, shared = summary.returned, summary.dispatched
        if own.items or shared is not own:
            together = None if shared is own else returned_in(shared)
            linking.reliance.returned[symbol_id] = returned_in(own), together


def add_flows(linking: Linking, analysis: Analysis) -> None:
    """Add what a settled analysis has found."""
    for edge in analysis.moves.edges():
        linking.edges[edge.type, edge.source, edge.target] = edge
    for symbol_id, properties in analysis.functions.properties().items():
        if node := linking.nodes.get(symbol_id):
            node.properties.update(properties)
