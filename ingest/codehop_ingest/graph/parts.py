"""The graph as *parts*: groups of rows that can be put together without any other.

A part is a file's nodes with the edges that leave them, or one node that has no file. Any task may
contribute to any part. Edges whose lines lie at their target go with that instead, so that an edit
of a caller leaves alone all else that flows out of what it calls.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from sys import intern
from typing import Any

from msgspec import Struct

from codehop_ingest.tables import decode, encode
from codehop_queries.model.rows import Edge, Node
from codehop_queries.model.schema import ANY_ROUTE

Properties = dict[str, Any]
Edges = dict[tuple[str, str, str], Edge]
"""By type, source and target."""

_FLOW = ("lines", "source_slots", "target_slots")
_SETS = ("roles", "implicit", "aliases")


class Contribution(Struct, array_like=True, gc=False):
    """What one task says of one part."""

    nodes: list[tuple[str, str, Properties]]
    marks: dict[str, Properties]
    """Properties for nodes that another task makes."""
    edges: list[tuple[str, str, str, Properties]]

    def packed(self) -> bytes:
        """Its ids repeat so much that it would be a third of all rows."""
        return zlib.compress(encode(self), 1)


class Part(Struct):
    nodes: dict[str, Node]
    edges: Edges


def home_of(node: str) -> str:
    """The path in an id. A node with no file is its own home."""
    return node.partition("::")[0]


def part_of(kind: str, source: str, target: str) -> str:
    if kind == "DECORATES":
        return home_of(target)
    return f"{home_of(source)}\0{home_of(target)}" if kind == "DATA_FLOWS" else home_of(source)


def merged(values: Iterable[bytes]) -> Part:
    """A part from its contributions, in the order of their tasks."""
    contributions = [decode(zlib.decompress(each), Contribution) for each in values]
    part = Part({}, {})
    for label, node, properties in (row for each in contributions for row in each.nodes):
        part.nodes.setdefault(node, Node(label, intern(node), properties))
    for each in contributions:
        for node, marks in each.marks.items():
            _add_marks(part.nodes[node].properties, marks)
        for kind, source, target, properties in each.edges:
            key = intern(kind), intern(source), intern(target)
            if edge := part.edges.get(key):
                edge.properties = _joined(kind, edge.properties, properties)
            else:
                part.edges[key] = Edge(*key, properties)
    return part


def _add_marks(properties: Properties, marks: Properties) -> None:
    for name, value in marks.items():
        if name in _SETS:
            properties[name] = sorted({*properties.get(name, ()), *value})
        elif properties.get(name) != ANY_ROUTE:
            properties[name] = value


def _joined(kind: str, one: Properties, other: Properties) -> Properties:
    """An edge is indirect only if all its causes are."""
    if kind == "DATA_FLOWS":
        flows = {it for each in (one, other) for it in zip(*map(each.get, _FLOW), strict=True)}
        return dict(zip(_FLOW, map(list, zip(*sorted(flows), strict=True)), strict=True))
    is_cause = "confidence" in one and "confidence" in other
    if is_cause and "indirect" in one and "indirect" not in other:
        one, other = other, one
    joined = dict(one) if is_cause else one | other
    for name in ("lines", "reasons"):
        if name in one or name in other:
            joined[name] = sorted({*one.get(name, ()), *other.get(name, ())})
    if one.get("access", other.get("access")) != other.get("access", one.get("access")):
        joined["access"] = "read_write"
    if other.get("dispatch"):
        joined["dispatch"] = True
    if kind == "HTTP_CALLS" and is_cause:
        joined["confidence"] = max(one["confidence"], other["confidence"])
    return joined
