"""The types of a plan's answer, which are also its JSON."""

from typing import Any, Literal, NotRequired, TypedDict

from codehop_queries.model.answers import Answer
from codehop_queries.model.schema import Symbol

Status = Literal["done", "empty", "failed", "skipped"]


class StepResult(Symbol):
    score: float
    why: str


class StepReport(TypedDict):
    """What one step did. A Cypher step also has its table.

    A negation leaves out what is `excluded` for having the thing. Of `unknown` it cannot be told.
    """

    step: int
    type: str
    query: str
    depends_on: list[int]
    status: Status
    understood: str
    total: int
    truncated: bool
    results: list[StepResult]
    excluded: list[StepResult]
    unknown: list[StepResult]
    extracted: list[str]
    notes: list[str]
    error: str | None
    columns: NotRequired[list[str]]
    rows: NotRequired[list[list[Any]]]


class Provenance(TypedDict):
    """How a step came to a result. `edges[i]` joins `chain[i]` and `chain[i + 1]`."""

    step: int | None
    source: str
    chain: list[str]
    edges: list[str]
    why: str


class Result(Symbol):
    """`final` is false for what was only found on the way, or by a fallback's search."""

    score: float
    final: bool
    provenance: list[Provenance]


class Reading(TypedDict):
    """A question that can be read, or else a plan's steps, near to what was asked."""

    question: str
    plan: list[dict[str, Any]]


class Fallback(TypedDict):
    """Why there is no answer, but only a search. `step` is None where the planner failed."""

    reason: str
    step: int | None
    query: str
    unread: str
    readings: list[Reading]


class Findings(Answer):
    question: str | None
    planner: str
    plan: dict[str, Any]
    steps: list[StepReport]
    results: list[Result]
    total: int
    truncated: bool
    stopped: str | None
    fallback: Fallback | None
    notes: list[str]
