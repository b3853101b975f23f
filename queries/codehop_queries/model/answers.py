"""The shapes of the answers about code. Each is ready for JSON as it stands."""

from typing import Any, Literal, NotRequired, TypedDict

from codehop_queries.model.schema import Symbol

Direction = Literal["inbound", "outbound"]


class Stale(TypedDict):
    """The first of the `total` files in which a checkout differs from the graph, and what to do."""

    files: list[str]
    total: int
    note: str


class Answer(TypedDict):
    """What every answer says of the graph that it describes.

    `dirty` is true when the files that were indexed differed from that commit. `synced_at` is
    when `sync` last found a team's project up to date.
    """

    project: str
    commit: str | None
    dirty: bool
    synced_at: NotRequired[str]
    stale: NotRequired[Stale]


class Manner(TypedDict, total=False):
    """How an edge uses its target. A key is absent where the edge lacks that property.

    `indirect` is why a caller only causes the call, such as `task`. `access` is what is done with
    a field or a model: `read`, `write` or `read_write`.
    """

    indirect: str
    access: str


def manner(indirect: str | None, access: str | None) -> Manner:
    said = Manner(indirect=indirect) if indirect else Manner()
    return said | Manner(access=access) if access else said


class Reached(Symbol, Manner):
    """A node, and the edge by which a walk came to it.

    `via` is the declared method that the call names, where dispatch leads on to an override.
    """

    edge_type: str
    lines: list[int]
    via: str | None


class TraceNode(Reached):
    """A row of a trace. `direction` is inbound when the edge runs from this node to `parent`.

    Where one parameter is followed, `slots` says where in the node its value is, and `lines_file`
    names the file that `lines` lie in.
    """

    hop: int
    direction: Direction
    parent: str
    parent_project: str
    risk: str | None
    is_test: bool
    slots: NotRequired[list[str]]
    lines_file: NotRequired[str | None]


class PossibleCaller(Symbol):
    """A symbol with an unresolved call of the name `calls`, which might mean the node `target`."""

    lines: list[int]
    calls: str
    target: str
    hop: int
    is_test: bool


class NamedCall(TypedDict):
    """Calls of one name that lead to no node of the graph."""

    name: str
    lines: list[int]


class Mention(TypedDict):
    """A line that spells a symbol's name, and that no edge explains."""

    file: str
    line: int
    text: str


UNREAD = "unread"
"""Why a file is folded that holds a very common name and was not searched. It has no `lines`."""


class MentionFile(TypedDict):
    """All the mentions in a file. If it is `folded`, that says why, and only one gets a row."""

    file: str
    lines: list[int]
    folded: str | None


class Mentions(TypedDict):
    """Both lists have the likeliest first. `mention_files` is never cut."""

    mentions: list[Mention]
    mentions_total: int
    mention_files: list[MentionFile]


class Trace(Answer, Mentions):
    """One page of the nodes around `root`, and all that the page leaves out.

    `projects` gives the commit of each project that the trace reaches, its own first.
    """

    projects: list[Answer]
    root: Symbol
    direction: str
    depth: int
    edge_types: list[str]
    parameter_name: str | None
    total: int
    offset: int
    truncated: bool
    nodes: list[TraceNode]
    hidden_tests: int
    hidden_behind_tests: int
    possible_callers: list[PossibleCaller]
    possible_callers_total: int
    possible_callers_hidden_tests: int
    unresolved_calls: list[NamedCall]
    external_calls: list[NamedCall]
    other_edges: dict[str, int]
    unseen_callers: list[str]


class Path(TypedDict):
    """`hops` holds every id from `source` to `target`; `steps` describes all but the first.

    `hop_projects` holds the project of each hop.
    """

    source: str
    target: str
    hops: list[str]
    hop_projects: list[str]
    distance: int
    cost: float
    steps: list[Reached]


class Paths(Answer):
    """The best paths, best first. With none, the two flags say what would have found one."""

    projects: list[Answer]
    source: Symbol
    target: Symbol
    algorithm: str
    edge_types: list[str]
    paths: list[Path]
    reverse_exists: bool
    exists_through_tests: bool


class RankedSymbol(Symbol):
    """A node and its share of the PageRank."""

    score: float
    is_test: bool


class RankedFile(TypedDict):
    """A file and the summed score of the ranked nodes in it."""

    file: str
    score: float


class Ranking(Answer):
    """The best nodes and files, best first."""

    seeds: list[Symbol]
    direction: str
    edge_types: list[str]
    include_tests: bool
    generated_left_out: int
    total: int
    truncated: bool
    nodes: list[RankedSymbol]
    files: list[RankedFile]


class Rows(TypedDict):
    """The answer to raw Cypher, which sees every project and so gives the commit of each."""

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    commits: dict[str, str | None]
    stale: NotRequired[Stale]


class ProjectInfo(TypedDict):
    """A project. docs/graph.md describes each key."""

    name: str
    commit: str | None
    dirty: bool
    indexed_at: str
    root: str | None
    origin: str | None
    files: int
    nodes: int
    edges: int
    generation: int
    format_version: int
    synced: bool
    view_of: str | None
    used_at: str | None


class Projects(TypedDict):
    """Every project by name, each followed by its views."""

    projects: list[ProjectInfo]


class Removed(TypedDict):
    """The name of a project that is gone."""

    removed: str
