"""What a node says of itself at the top of Neo4j Browser's panel."""

from collections.abc import Mapping
from typing import Any

from codehop_queries.model.schema import ABOUT


def about(properties: Mapping[str, Any]) -> dict[str, str]:
    """The place comes first, since the panel cuts a long value short."""
    name, signature = properties["name"], properties.get("signature", "")
    head = signature if name in signature else f"{name} {signature}".rstrip()
    file, line = properties["file"], properties["line"]
    return {ABOUT.name: f"{file}:{line} {head}" if line else file}
