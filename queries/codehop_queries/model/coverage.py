"""Which lines each test ran, as ingest reads it from a coverage tool's file.

A set of lines or of tests is an integer, with one bit for each member.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

HOW_TO_RECORD = (
    "Record one with `pytest --cov --cov-context=test`, or with `dynamic_context = test_function` "
    "in coverage.py's settings. For other languages, join an LCOV report of each test, with a line "
    "`TN:NAME` before each."
)


class Context(NamedTuple):
    """When lines ran: in a test, around one (its set-up or tear-down), or with no name in none."""

    test: str = ""
    is_around: bool = False


@dataclass
class Report:
    """Paths and tests' names are as the tool wrote them."""

    format: str
    ran: dict[str, dict[Context, int]] = field(default_factory=dict)
    """For each measured file, the lines that ran in each context."""
    watched: dict[str, int] | None = None
    """For each file, the lines that were measured. None if all were, in one process."""


def members(bits: int) -> Iterator[int]:
    """The positions of a set's bits, lowest first."""
    return (n for n, digit in enumerate(reversed(f"{bits:b}")) if digit == "1")
