"""What the rules speak of. A state is one facet of an item, such as a class's instances.

An item alone is too coarse: a change to a class's special method concerns the code that makes its
instances, and not the code that only names it in a type annotation.
"""

from enum import IntEnum
from typing import NamedTuple

from codehop_queries.model.runtime import Item

GUESS_COST = 3.0


class Facet(IntEnum):
    """Which use of an item is affected."""

    CODE = 0
    """Running or reading it."""
    INSTANCES = 1
    """Having an instance of the class, or all the exports of the file."""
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
