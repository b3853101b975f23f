"""An edge as a traversal sees it: from one end, with what is known of the node at the other."""

from typing import NamedTuple

from codehop_queries.model.answers import Reached
from codehop_queries.model.schema import Symbol

LEAST_CONFIDENCE = 0.01


class AdjacentEdge(NamedTuple):
    """A way to the node `key`. `via` is what the call names, where that is another node."""

    key: str
    id: str
    is_test: bool
    edge_type: str
    lines: object
    via: str | None
    confidence: float | None
    project: str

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
        """The step as it appears in an answer. A team's own edge may hold anything as `lines`."""
        lines = self.lines if isinstance(self.lines, list) else []
        return Reached(
            **symbol,
            edge_type=self.edge_type,
            lines=sorted({line for line in lines if isinstance(line, int)}),
            via=self.via,
        )
