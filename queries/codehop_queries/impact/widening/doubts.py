"""What a rule of the widening gives."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from codehop_queries.model.changes import Change

Place = tuple[str, int]
"""A file and a line, as the graph has them."""
LOADING = 0
"""The line that stands for a file's top-level code."""


class Doubt(NamedTuple):
    """A changed file that the walk cannot follow, and where to look for its tests."""

    file: str
    reason: str
    places: Collection[Place] = ()
    symbols: Sequence[Change] = ()
    folder: str | None = None
    """All the tests in this folder, or in the nearest above it that has any. The root is empty."""
    is_loading: bool = False
    """Whether the places' files may fail as they load."""
    needs_test: bool = False
    """Whether to choose every test if none reaches the places."""
    one_will_do: bool = False
    """Whether all the tests that reach them would fail alike, so that one chosen test is enough."""


def everything(file: str, reason: str) -> Doubt:
    return Doubt(file, reason, folder="")
