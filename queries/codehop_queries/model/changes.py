"""What a diff changes, as ingest hands it over: in ids, which hold however lines have moved."""

from dataclasses import dataclass, field
from typing import NamedTuple

from codehop_queries.model.rows import Node


@dataclass(frozen=True)
class Change:
    """A changed symbol or file, as the diff's own side describes it. The graph may lack it.

    `change` is added, modified, deleted or renamed. `counterpart` is its id on the other side of a
    rename. One that does not `spread` is reported, and affects nothing.
    """

    node: Node
    parent: str | None
    change: str
    detail: str = ""
    counterpart: str | None = None
    spreads: bool = True


class Unmapped(NamedTuple):
    """A changed file whose effect cannot be told."""

    file: str
    reason: str


@dataclass
class Changes:
    """`lines` holds, for files whose text was not at hand, the old lines that changed.

    `checkout` is the folder that was read, if any was.
    """

    symbols: list[Change] = field(default_factory=list)
    lines: dict[str, set[int]] = field(default_factory=dict)
    unmapped: list[Unmapped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    checkout: str | None = None
    absent: set[str] = field(default_factory=set)
    """The ids that the graph has and the checkout lacks, apart from the change."""

    manifests: list[str] = field(default_factory=list)
    """The changed files that set how a package is built or tested, lock files included."""
    data: list[str] = field(default_factory=list)
    """The other changed files that are no source."""
    elsewhere: list[str] = field(default_factory=list)
    """The changed files that are another project's."""
    loading: dict[str, str] = field(default_factory=dict)
    """Why, for each file that may now fail or do something else as it loads."""
    evaluated: dict[str, str] = field(default_factory=dict)
    """By file, the name of a changed symbol whose definition is computed as the file loads."""
    unseen: list[Change] = field(default_factory=list)
    """How the checkout differs from the graph's commit, apart from the change."""
    lacks_indexed_commit: bool = False

    is_guess: bool = False
    """Whether these are only places from which to widen a selection. Nothing may narrow that."""
    whole_files: list[str] = field(default_factory=list)
    """Files of the graph in which everything counts as changed."""
