"""DATA_FLOWS: how values move between functions and variables.

Each piece of code is read once, into cells that feed each other. When the cells have settled,
each knows the slots that its value is made from. A call's result is fed by just those of its own
arguments that the callee hands back, so nothing passes from one caller of a helper to another.
"""

from collections.abc import Callable

from codehop_ingest.dataflow.analysis import Analysis
from codehop_ingest.dataflow.functions import returned_in
from codehop_ingest.graph.builder import Linking
from codehop_ingest.resolve.program import Symbol
from codehop_ingest.system.memory import return_freed
from codehop_queries.model.amendment import Unfit
from codehop_queries.model.rows import Edge, Graph

__all__ = ["add_flows", "link_flows"]


def link_flows(linking: Linking, on_rows: Callable[[Graph], None]) -> None:
    """Add the edges, and each function's parameters and returned slots. It is the last linker."""
    analysis = Analysis(linking.resolver)
    for unit in linking.resolver.units:
        analysis.functions.add(unit)
    analysis.functions.join_overrides(
        (source, target) for kind, source, target in linking.edges if kind == "OVERRIDES"
    )
    for unit in linking.resolver.units:
        analysis.read(unit, {unit.file, *unit.symbols})
    analysis.variables.release()
    linking.resolver.release()
    return_freed()
    analysis.network.settle()
    _add_cuts(linking, analysis)
    _add_properties(linking, analysis)
    on_rows(Graph(list(linking.nodes.values()), []))
    on_rows(Graph([], _add_edges(linking, analysis)))
    for symbol_id, summary in analysis.functions.by_id.items():
        own, shared = summary.returned, summary.dispatched
        if own.items or shared is not own:
            together = None if shared is own else returned_in(shared)
            linking.reliance.returned[symbol_id] = returned_in(own), together
    analysis.network.release()


def add_flows(linking: Linking, analysis: Analysis) -> None:
    """Add what a settled analysis has found."""
    if analysis.network.cut:
        raise Unfit("a value has too many origins to follow")
    _add_properties(linking, analysis)
    _add_edges(linking, analysis)


def _add_cuts(linking: Linking, analysis: Analysis) -> None:
    """One for each function, at its first line with such a value."""
    cut, lines = analysis.network.cut, dict[Symbol, int]()
    for summary in analysis.functions.by_id.values():
        if summary.result in cut and (own := summary.body.owner.definition):
            lines[summary.body.owner] = own.line
    for user, line in analysis.moves.users_of(cut):
        lines[user] = min(line, lines.get(user, line))
    for user, line in lines.items():
        linking.add_cut(user.unit, line, "a value's origins")


def _add_edges(linking: Linking, analysis: Analysis) -> list[Edge]:
    edges = analysis.moves.edges()
    linking.edges.update({(edge.type, edge.source, edge.target): edge for edge in edges})
    return edges


def _add_properties(linking: Linking, analysis: Analysis) -> None:
    for symbol_id, properties in analysis.functions.properties().items():
        if node := linking.nodes.get(symbol_id):
            node.properties.update(properties)
