"""Merges resolved references into one edge for each type, source and target."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from codehop_ingest.graph.nodes import package_id, unresolved_id
from codehop_ingest.graph.parts import Edges
from codehop_ingest.resolve import (
    Access,
    ExternalImport,
    Outcome,
    ResolvedEdge,
    Unresolved,
)
from codehop_queries.model.rows import Edge
from codehop_queries.model.schema import CONFIDENCE

_WITHOUT_LINES = ("CONTAINS", "OVERRIDES")
_ACCESSES = {Access.READ: "read", Access.WRITE: "write", Access.BOTH: "read_write"}


def edges_of(outcomes: Iterable[Outcome]) -> Edges:
    groups: dict[tuple[str, str, str], Any] = {}
    for each in outcomes:
        if type(each) is ResolvedEdge:
            key = each.type, each.source.id, each.target.id
        elif type(each) is Unresolved:
            key = "CALLS_UNRESOLVED", each.source.id, unresolved_id(each.name)
        elif type(each) is ExternalImport:
            key = "IMPORTS", each.source.id, package_id(each.package)
        else:
            continue
        groups.setdefault(key, []).append(each)
    return {key: Edge(*key, _properties(key[0], group)) for key, group in groups.items()}


def _properties(kind: str, group: list[Any]) -> dict[str, Any]:
    if kind in _WITHOUT_LINES:
        return {}
    properties: dict[str, Any] = {"lines": sorted({each.line for each in group})}
    if kind == "CALLS":
        surest = max([edge.resolution for edge in group], key=CONFIDENCE.__getitem__)
        receivers = {edge.receiver.id if edge.receiver else "" for edge in group if edge.dispatch}
        properties["resolution"] = surest.value
        properties["confidence"] = CONFIDENCE[surest]
        properties["dispatch"] = bool(receivers)
        if receivers and "" not in receivers:
            properties["receivers"] = sorted(receivers)
    elif kind == "CALLS_UNRESOLVED":
        properties["reasons"] = sorted({each.reason.value for each in group})
    elif kind == "REFERENCES":
        access = group[0].access if len(group) == 1 else reduce(or_, {e.access for e in group})
        if access:
            properties["access"] = _ACCESSES[access]
    return properties
