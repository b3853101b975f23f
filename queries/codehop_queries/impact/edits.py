"""Narrows an impact's graph of states to the places to edit: the direct uses of what changes."""

from collections import defaultdict

from codehop_queries.impact.states import Certainty, StateGraph, Transition, is_hop
from codehop_queries.model.components import reachable
from codehop_queries.model.runtime import Item

_WITH_NO_LINES = ("OVERRIDES", "HANDLES")


def places_to_edit(graph: StateGraph) -> StateGraph:
    """Only the first hops that the source spells out. Each has all the lines of its user."""

    def leaving(n: int) -> list[tuple[int, Transition]]:
        return list(zip(graph.targets[n], graph.transitions[n], strict=True))

    def same_item(n: int) -> list[int]:
        return [to for to, each in leaving(n) if not is_hop(graph.states[n], each.target)]

    kept = {
        n: [
            (to, each)
            for to, each in leaving(n)
            if each.lines or each.edge_type in _WITH_NO_LINES or to in inner
        ]
        for n in reachable(graph.starts, same_item)
        for inner in [set(same_item(n))]
    }
    lines: dict[tuple[Item, bool], set[int]] = defaultdict(set)
    for _, each in (pair for pairs in kept.values() for pair in pairs):
        lines[_user(each)].update(each.lines)
    ordered = {user: tuple(sorted(numbers)) for user, numbers in lines.items()}
    every = [kept.get(n, ()) for n in range(len(graph.states))]
    return graph._replace(
        transitions=[[e._replace(lines=ordered[_user(e)]) for _, e in pairs] for pairs in every],
        targets=[[to for to, _ in pairs] for pairs in every],
    )


def _user(transition: Transition) -> tuple[Item, bool]:
    return transition.target.item, transition.certainty is Certainty.POSSIBLE
