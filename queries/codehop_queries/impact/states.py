"""What an impact's walk goes over: aspects of items, and links between them.

A class whose special method changed concerns those who make its instances, and not those who name
it in a type annotation, so an item alone is too coarse.
"""

from enum import IntEnum
from typing import NamedTuple

from codehop_queries.impact.outline import Item

GUESS_COST = 3.0


class Aspect(IntEnum):
    CODE = 0
    """Running or reading it."""
    INSTANCES = 1
    """Having an instance of the class."""
    LOADING = 2
    """Importing the file."""
    LISTED = 3
    """Affected in a way that does not pass on to its users, as by an argument from one of them."""
    NAME = 4
    """Calling some member of this name, or some override of this method. All those share it, and no
    answer shows it."""


class Basis(IntEnum):
    """Why one thing is said to touch another, from the firmest reason to the weakest."""

    RUNS = 0
    DATA = 1
    """It gets a value from the change, and need not run it."""
    POSSIBLE = 2


class State(NamedTuple):
    item: Item
    aspect: Aspect = Aspect.CODE


class Link(NamedTuple):
    """A step to `target`. With `needs`, only a test that also reaches that state can take it."""

    target: State
    edge_type: str
    basis: Basis = Basis.RUNS
    lines: tuple[int, ...] = ()
    via: str | None = None
    cost: float = 1.0
    needs: State | None = None


def guess(target: State, edge_type: str = "IMPLICIT", needs: State | None = None) -> Link:
    """A step that no resolved edge shows."""
    return Link(target, edge_type, Basis.POSSIBLE, cost=GUESS_COST, needs=needs)
