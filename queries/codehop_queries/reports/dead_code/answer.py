"""The shape of `dead_code`'s answer. docs/dead-code.md describes each key."""

from typing import TypedDict

from codehop_queries.model.answers import Answer
from codehop_queries.model.schema import Symbol


class DeadSymbol(Symbol):
    """A symbol that nothing reaches. The rows of one step of a group must go together."""

    end_line: int
    reason: str
    group: int
    step: int
    in_cycle: bool
    inside: str | None
    used_by: list[str]


class TestOnly(Symbol):
    """A symbol that only tests reach, and one of them if an edge shows it."""

    reason: str
    test: str | None


class Doubted(Symbol):
    """A symbol that no root reaches, and that might be used all the same."""

    doubt: str
    reason: str


class Doubt(TypedDict):
    """How many symbols were left out for one reason."""

    doubt: str
    meaning: str
    count: int


class DeadCode(Answer):
    """Dead symbols in a safe order of deletion, and all that the verdict rests on."""

    judged: int
    generated_left_out: int
    total: int
    truncated: bool
    nodes: list[DeadSymbol]
    test_only: list[TestOnly]
    test_only_total: int
    left_out: list[Doubt]
    doubts: list[Doubted]
    roots: dict[str, int]
    unmatched_roots: list[str]
    assumptions: list[str]
