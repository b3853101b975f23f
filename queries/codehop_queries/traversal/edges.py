"""An edge as a traversal sees it: from one end, with what is known of the node at the other."""

from typing import NamedTuple, get_args

from codehop_queries.model.answers import Direction, Reached, manner
from codehop_queries.model.schema import Symbol

LEAST_CONFIDENCE = 0.01


class AdjacentEdge(NamedTuple):
    """The first four fields describe the far node, whose element id is `key`.

    `via` is the id of what a call names, where that is not the node that the call reaches.
    """

    key: str
    id: str
    is_test: bool
    project: str
    edge_type: str
    via: str | None = None
    lines: object = None
    confidence: float | None = None
    indirect: str | None = None
    access: str | None = None

    @property
    def certainty(self) -> float:
        """Its confidence, within the bounds that keep every cost finite."""
        confidence = 1.0 if self.confidence is None else self.confidence
        return min(max(confidence, LEAST_CONFIDENCE), 1.0)

    @property
    def cost(self) -> float:
        """1 for a certain edge, and more for a less certain one."""
        return 1.0 if self.confidence in (None, 1.0) else 1 / self.certainty

    def reaching(self, symbol: Symbol) -> Reached:
        """The edge as it appears in an answer."""
        lines = list(line_numbers(self.lines))
        how = manner(self.indirect, self.access)
        return Reached(**symbol, edge_type=self.edge_type, lines=lines, via=self.via, **how)


def line_numbers(lines: object) -> tuple[int, ...]:
    """An edge's `lines` in order. A team's own edge may hold anything under that name."""
    listed = lines if isinstance(lines, list) else ()
    if len(listed) == 1 and isinstance(listed[0], int):
        return (listed[0],)
    return tuple(sorted({line for line in listed if isinstance(line, int)}))


def directions_of(choice: str) -> list[Direction]:
    """The directions that `inbound`, `outbound` or `both` stands for."""
    return [each for each in get_args(Direction) if choice in (each, "both")]
