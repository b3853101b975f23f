"""The links that leave one project: one edge for each type, source and target."""

from typing import Any, NamedTuple

from codehop_queries.model.schema import CONFIDENCE


class Ends(NamedTuple):
    """What tells one link from another. `project` is the target's."""

    type: str
    source: str
    project: str
    target: str


class Links(dict[Ends, dict[str, Any]]):
    """The properties of each edge."""

    def add(self, ends: Ends, line: int = 0) -> dict[str, Any]:
        properties = self.setdefault(ends, {})
        if line:
            properties["lines"] = sorted({*properties.get("lines", ()), line})
        return properties

    def add_call(
        self, ends: Ends, line: int, resolution: str, dispatch: bool = False, receiver: str = ""
    ) -> None:
        """`receiver` is a class of the target's project, below the one that declares the target."""
        properties = self.add(ends, line)
        if CONFIDENCE[resolution] > properties.get("confidence", 0):
            properties |= {"resolution": resolution, "confidence": CONFIDENCE[resolution]}
        was_dispatched = properties.setdefault("dispatch", False)
        if dispatch:
            properties["dispatch"] = True
            receivers = properties.pop("receivers", None if was_dispatched else [])
            if receiver and receivers is not None:
                properties["receivers"] = sorted({*receivers, receiver})
