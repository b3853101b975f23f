"""The base classes of the engine's parts, which call each other through the engine."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from codehop_ingest.resolve.program import Program

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine


class Phase(IntEnum):
    """How much is known of the whole project. Each phase reads the tables of those before it."""

    EXTENSIONS = 0
    BASES = 1
    NAMED_CLASSES = 2
    SETTINGS = 3
    RELATIONS = 4
    ROUNDS = 5


@dataclass(eq=False)
class Part:
    _engine: Engine

    def __post_init__(self) -> None:
        """Set up the part's own state. Other parts may not exist yet."""


@dataclass(eq=False)
class Strategy(Part):
    """A part that each language chooses in its `Rules`. Every program has one of its own."""

    _program: Program
