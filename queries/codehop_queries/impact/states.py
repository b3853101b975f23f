"""The graph that an impact searches. A state is one facet of an item, such as a class's instances.

An item alone is too coarse: a change to a class's special method concerns the code that makes its
instances, and not the code that only names it in a type annotation.
"""

import heapq
import math
from enum import IntEnum
from itertools import count
from typing import NamedTuple

from codehop_queries.model.runtime import Item

GUESS_COST = 3.0
_HOP_LENGTH = 1e6
"""More than any path costs."""


class Facet(IntEnum):
    """Which use of an item is affected."""

    CODE = 0
    """Running or reading it."""
    INSTANCES = 1
    """Having an instance of the class."""
    LOADING = 2
    """Importing the file."""
    LISTED = 3
    """Affected in a way that does not pass on to its users, as by an argument from one of them."""
    SHARED = 4
    """Calling any member of this name, or any override of this method. No answer shows it."""


class Certainty(IntEnum):
    """Why one thing is said to touch another, from the firmest reason to the weakest."""

    RUNS = 0
    DATA = 1
    """It gets a value from the change, and need not run it."""
    POSSIBLE = 2


class State(NamedTuple):
    item: Item
    facet: Facet = Facet.CODE


class Transition(NamedTuple):
    """An edge to `target`. With `needs`, only a test that also reaches that state can take it."""

    target: State
    edge_type: str
    certainty: Certainty = Certainty.RUNS
    lines: tuple[int, ...] = ()
    via: str | None = None
    cost: float = 1.0
    needs: State | None = None
    indirect: str | None = None
    access: str | None = None


def guess(target: State, edge_type: str = "IMPLICIT", needs: State | None = None) -> Transition:
    """A transition that no resolved edge shows."""
    return Transition(target, edge_type, Certainty.POSSIBLE, cost=GUESS_COST, needs=needs)


class StateGraph(NamedTuple):
    """States are numbered, which is far quicker to search. The other lists go by those numbers."""

    starts: list[int]
    states: list[State]
    numbers: dict[State, int]
    transitions: list[list[Transition]]
    targets: list[list[int]]
    """The number of each transition's target."""


class StatePath(NamedTuple):
    """The cheapest path to a state. A changed item has neither `before` nor `transition`."""

    state: State
    cost: float
    before: "StatePath | None" = None
    transition: Transition | None = None
    is_by_data: bool = False
    hops: int = 0
    """Counted only in a search with a depth."""


def is_hop(state: State, target: State) -> bool:
    """Whether an answer shows the step between two states."""
    return target.facet is not Facet.SHARED and target.item is not state.item


def cheapest_paths(
    graph: StateGraph, *allowed: Certainty, depth: int | None = None
) -> dict[State, StatePath]:
    """Dijkstra's search from the starts, along transitions of some certainties.

    With a `depth`, fewer hops beat a lower cost, so that nothing within that depth is missed.
    """
    paths: dict[State, StatePath] = {}
    starts, states, _, transitions, targets = graph
    least = [math.inf] * len(states)
    for n in starts:
        least[n] = 0.0
    ticket = count()
    queue = [(0.0, next(ticket), n, StatePath(states[n], 0.0)) for n in starts]
    while queue:
        length, _, n, path = heapq.heappop(queue)
        if length > least[n]:
            continue
        before = path.before
        if path.state.facet is not Facet.SHARED:
            before = paths[path.state] = path
        for target, transition in zip(targets[n], transitions[n], strict=True):
            hops = path.hops + is_hop(path.state, transition.target) if depth else 0
            cost = path.cost + transition.cost
            length = cost + hops * _HOP_LENGTH
            if length >= least[target] or transition.certainty not in allowed:
                continue
            # Data in one object says little of all who call its methods through an interface.
            if hops <= (depth or 0) and not (path.is_by_data and transition.via):
                is_by_data = path.is_by_data or transition.certainty is Certainty.DATA
                least[target] = length
                onward = StatePath(states[target], cost, before, transition, is_by_data, hops)
                heapq.heappush(queue, (length, next(ticket), target, onward))
    return paths
