"""An incremental update: the old and new rows of some edited functions of a stored graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from codehop_queries.model.interface import Interface
from codehop_queries.model.rows import Graph


class Unfit(Exception):
    """An edit may reach further than its own functions, so the whole graph has to be built."""


class Move(NamedTuple):
    """Lines `first` to `last` of a file were rewritten, and those after them moved by `shift`."""

    first: int
    last: int
    shift: int


@dataclass
class Amendment:
    """`before` and `after` hold what the functions' old and new code says, and nothing else.

    So a node there may lack properties, and a DATA_FLOWS edge the flows that other code makes.
    """

    before: Graph
    after: Graph
    moves: dict[str, list[Move]]
    interface: Interface | None
    """The project's whole interface, if it has changed."""
    history: Graph | None = None
    """All its commits and pull requests, if they may have. Edges may lead to what is gone."""


def moved(line: int, moves: Sequence[Move]) -> int:
    """Where a line that was not rewritten is now."""
    shift = 0
    for move in moves:
        if line < move.first:
            break
        if line <= move.last:
            raise Unfit("other code refers to a line of an edited function")
        shift = move.shift
    return line + shift
