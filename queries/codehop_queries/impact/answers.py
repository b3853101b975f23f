"""The shape of an impact, ready for JSON as it stands. docs/impact.md describes each key."""

from typing import TypedDict

from codehop_queries.model.answers import Answer, Mentions, Reached
from codehop_queries.model.schema import Symbol


class Changed(Symbol):
    """Where the walk starts. `change` is named, added, modified, deleted or renamed."""

    change: str
    detail: str | None
    renamed_to: str | None
    renamed_from: str | None
    in_graph: bool


class Affected(Reached):
    """`path` holds the ids from a changed symbol to this one, and `path_edges` what joins them.

    `path_projects` holds the project of each id.
    """

    hop: int
    score: float
    parent: str | None
    path: list[str]
    path_projects: list[str]
    path_edges: list[str]


class AffectedTest(Affected):
    """A test has several `runner_ids` if several classes inherit it."""

    evidence: str
    fallback: str | None
    runner: str | None
    runner_ids: list[str]
    widened_for: str | None


class UnmappedFile(TypedDict):
    """A changed file whose effect is not in the answer."""

    file: str
    reason: str


class CoverageUsed(TypedDict):
    """The recording that was read. `left_out` counts the graph's tests that it ruled out."""

    commit: str | None
    dirty: bool
    stored_at: str
    left_out: int


class Widening(TypedDict):
    """Why more tests were chosen than the walk found. With a `folder`, all in it were."""

    file: str
    reason: str
    folder: str | None
    tests: int


class Impact(Answer, Mentions):
    """What a change affects for certain, and apart what it may affect, each nearest first."""

    projects: list[Answer]
    checkout: str | None
    depth: int | None
    changed: list[Changed]
    nodes: list[Affected]
    total: int
    truncated: bool
    routes: list[Affected]
    tests: list[AffectedTest]
    possible_nodes: list[Affected]
    possible_nodes_total: int
    possible_routes: list[Affected]
    possible_tests: list[AffectedTest]
    suite_size: int
    coverage: CoverageUsed | None
    unmapped_files: list[UnmappedFile]
    widened: list[Widening]
    commands: list[str]
    notes: list[str]
