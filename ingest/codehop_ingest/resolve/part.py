"""The base classes of the engine's parts, which call each other through the engine."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from codehop_ingest.resolve.program import Program

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine


@dataclass(eq=False)
class Part:
    _engine: Engine

    def __post_init__(self) -> None:
        """Set up the part's own state. Other parts may not exist yet."""


@dataclass(eq=False)
class Strategy(Part):
    """A part that each language chooses in its `Rules`. Every program has one of its own."""

    _program: Program
