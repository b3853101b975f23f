"""Merges resolved references into one edge for each type, source and target."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from sys import intern
from typing import Any

from codehop_ingest.graph.nodes import package_id, unresolved_id
from codehop_ingest.resolve import (
    Access,
    ExternalImport,
    Outcome,
    Reason,
    Resolution,
    ResolvedEdge,
    Unresolved,
)
from codehop_queries.model.rows import Edge
from codehop_queries.model.schema import CONFIDENCE

Edges = dict[tuple[str, str, str], Edge]
"""By type, source and target."""

_WITHOUT_LINES = ("CONTAINS", "OVERRIDES")
_ACCESSES = {Access.READ: "read", Access.WRITE: "write", Access.BOTH: "read_write"}


def edges_of(outcomes: Iterable[Outcome]) -> Edges:
    groups: dict[tuple[str, str, str], Any] = {}
    for each in outcomes:
        if type(each) is ResolvedEdge:
            key = each.type, each.source.id, each.target.id
        elif type(each) is Unresolved:
            key = "CALLS_UNRESOLVED", each.source.id, intern(unresolved_id(each.name))
        elif type(each) is ExternalImport:
            key = "IMPORTS", each.source.id, package_id(each.package)
        else:
            continue
        groups.setdefault(key, []).append(each)
    shared = cache(_properties)
    for key, group in groups.items():  # In place, so that each edge takes its group's memory.
        groups[key] = Edge(*key, shared(*_summary(key[0], group)))
    return groups


def _summary(kind: str, group: list[Any]) -> tuple[Any, ...]:
    """The arguments of `_properties`. Most edges have those of many others."""
    if kind in _WITHOUT_LINES:
        return ()
    lines = (group[0].line,) if len(group) == 1 else tuple(sorted({each.line for each in group}))
    if kind == "CALLS":
        surest = max([edge.resolution for edge in group], key=CONFIDENCE.__getitem__)
        receivers = {edge.receiver.id if edge.receiver else "" for edge in group if edge.dispatch}
        return lines, (), surest, tuple(sorted(receivers))
    if kind == "CALLS_UNRESOLVED":
        return lines, tuple(sorted({each.reason for each in group}))
    if kind == "REFERENCES":
        access = group[0].access if len(group) == 1 else reduce(or_, {e.access for e in group})
        return lines, (), None, (), access
    return (lines,)


def _properties(
    lines: tuple[int, ...] = (),
    reasons: tuple[Reason, ...] = (),
    resolution: Resolution | None = None,
    receivers: tuple[str, ...] = (),
    access: Access = Access.NONE,
) -> dict[str, Any]:
    properties: dict[str, Any] = {"lines": list(lines)} if lines else {}
    if reasons:
        properties["reasons"] = [each.value for each in reasons]
    if resolution:
        properties["resolution"] = resolution.value
        properties["confidence"] = CONFIDENCE[resolution]
        properties["dispatch"] = bool(receivers)
    if receivers and "" not in receivers:
        properties["receivers"] = list(receivers)
    if access:
        properties["access"] = _ACCESSES[access]
    return properties
