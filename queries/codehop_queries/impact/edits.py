"""Narrows an impact's graph of states to the places to edit: the direct uses of what changes."""

from collections import defaultdict

from codehop_queries.impact.state_graph import FACETS, StateGraph, is_hop
from codehop_queries.impact.states import Certainty
from codehop_queries.model.components import reachable

_WITH_NO_LINES = ("OVERRIDES", "HANDLES")


def places_to_edit(graph: StateGraph) -> StateGraph:
    """Only the first hops that the source spells out. Each has all the lines of its user."""

    def same_item(n: int) -> list[int]:
        targets = (graph.targets[each] for each in graph.leaving(n))
        return [target for target in targets if not is_hop(n, target)]

    def user(transition: int) -> tuple[int, bool]:
        is_guess = graph.kind(transition).certainty is Certainty.POSSIBLE
        return graph.targets[transition] // FACETS, is_guess

    kept = [
        (n, each)
        for n in reachable(graph.starts, same_item)
        for each in graph.leaving(n)
        if graph.lines_of(each)
        or graph.kind(each).edge_type in _WITH_NO_LINES
        or not is_hop(n, graph.targets[each])
    ]
    lines: dict[tuple[int, bool], set[int]] = defaultdict(set)
    for _, each in kept:
        lines[user(each)].update(graph.lines_of(each))
    ordered = {each: tuple(sorted(numbers)) for each, numbers in lines.items()}
    return graph.only((n, each, ordered[user(each)]) for n, each in kept)
