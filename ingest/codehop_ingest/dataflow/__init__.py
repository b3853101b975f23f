"""The pass that adds DATA_FLOWS edges: how values move between functions and variables.

Each piece of code is read once, into a constraint graph (`solver`). Solving it tells which slots,
such as parameters or other functions' results, each value is made from. A call's result gets only
those of its own arguments that the callee returns, so nothing passes between a helper's callers.
"""

from collections.abc import Callable

from codehop_ingest.dataflow.analysis import Analysis
from codehop_ingest.dataflow.functions import returned_in
from codehop_ingest.dataflow.origins import slots_of
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import Symbol
from codehop_ingest.system.memory import return_freed
from codehop_queries.model.amendment import Unfit
from codehop_queries.model.flow_slots import LOCAL
from codehop_queries.model.rows import Edge, Graph

__all__ = ["add_data_flow", "add_flows"]


def add_data_flow(builder: GraphBuilder, on_rows: Callable[[Graph], None]) -> None:
    """Add the edges, and each function's parameters and returned slots. It is the last pass."""
    analysis = Analysis(builder.resolver)
    for file in builder.resolver.files:
        analysis.functions.add(file)
    analysis.functions.join_overrides(
        (source, target) for kind, source, target in builder.edges if kind == "OVERRIDES"
    )
    for file in builder.resolver.files:
        analysis.read(file, {file.symbol, *file.symbols})
    analysis.read_fields(builder.field_flows)
    analysis.variables.release()
    builder.resolver.release()
    return_freed()
    analysis.solver.solve()
    _add_cuts(builder, analysis)
    _add_properties(builder, analysis)
    on_rows(Graph(list(builder.nodes.values()), []))
    on_rows(Graph([], _add_edges(builder, analysis)))
    for symbol_id, summary in analysis.functions.by_id.items():
        own, shared = summary.returned, summary.dispatched
        if own.items or shared is not own:
            together = None if shared is own else returned_in(shared)
            builder.dependencies.returned[symbol_id] = returned_in(own), together
    analysis.solver.release()


def add_flows(builder: GraphBuilder, analysis: Analysis) -> None:
    """Add what a solved analysis has found."""
    if analysis.solver.cut:
        raise Unfit("a value has too many origins to follow")
    _add_properties(builder, analysis)
    _add_edges(builder, analysis)


def _add_cuts(builder: GraphBuilder, analysis: Analysis) -> None:
    """One for each function, at its first line with such a value."""
    cut, lines = analysis.solver.cut, dict[Symbol, int]()
    for summary in analysis.functions.by_id.values():
        if summary.result in cut and (own := summary.scope.owner.definition):
            lines[summary.scope.owner] = own.line
    for user, line in analysis.flows.users_of(cut):
        lines[user] = min(line, lines.get(user, line))
    for user, line in lines.items():
        builder.add_cut(user.file, line, "a value's origins")


def _add_edges(builder: GraphBuilder, analysis: Analysis) -> list[Edge]:
    edges = analysis.flows.edges()
    builder.edges.update({(edge.type, edge.source, edge.target): edge for edge in edges})
    return edges


def _add_properties(builder: GraphBuilder, analysis: Analysis) -> None:
    for symbol_id, summary in analysis.functions.by_id.items():
        if node := builder.nodes.get(symbol_id):
            if summary.parameters:
                node.properties["parameters"] = summary.parameters
            if returned := slots_of(summary.result.value) - {LOCAL}:
                node.properties["returned_slots"] = sorted(returned)
