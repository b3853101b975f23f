"""A project's graph as plain rows: what ingest hands over to be published."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from codehop_queries.model.interface import Interface


@dataclass(slots=True)
class Node:
    """A node. `id` is unique in its project; publishing adds `id` and `project` as properties."""

    label: str
    id: str
    properties: dict[str, Any]


@dataclass(slots=True)
class Edge:
    """A relationship between two node ids. No two share a type, a source and a target.

    Several may share `properties` or its lists, so those are replaced, never changed in place.
    """

    type: str
    source: str
    target: str
    properties: dict[str, Any]


@dataclass(slots=True)
class Graph:
    """Everything that one index of one project holds.

    `sources` is each file's text, in UTF-8, also of side files that have no node.
    """

    nodes: list[Node]
    edges: list[Edge]
    sources: dict[str, bytes] = field(default_factory=dict)
    interface: "Interface | None" = None
    """What the edges between it and other projects are made from."""


@dataclass(slots=True)
class Change:
    """The rows in which two versions of a graph differ. One that both have has been changed.

    Their `sources` are likewise the texts that differ, and `after` has the interface if that does.
    """

    before: Graph
    after: Graph
