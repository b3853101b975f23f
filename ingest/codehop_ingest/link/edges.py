"""Merges the outcomes of all sites into one edge for each type, source and target."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from codehop_ingest.link.nodes import package_id, unresolved_id
from codehop_ingest.resolve import Link, Outcome, OutsideImport, Unresolved
from codehop_ingest.resolve.outcomes import Resolution
from codehop_queries.rows import Edge

_CONFIDENCE = {Resolution.SCOPE: 1.0, Resolution.TYPE: 0.9, Resolution.INFERRED: 0.6}
_WITHOUT_LINES = ("CONTAINS", "OVERRIDES")


def edges_of(outcomes: Iterable[Outcome]) -> list[Edge]:
    groups: dict[tuple[str, str, str], list[Any]] = defaultdict(list)
    for each in outcomes:
        if type(each) is Link:
            groups[each.type, each.source.id, each.target.id].append(each)
        elif type(each) is Unresolved:
            groups["CALLS_UNRESOLVED", each.source.id, unresolved_id(each.name)].append(each)
        elif type(each) is OutsideImport:
            groups["IMPORTS", each.source.id, package_id(each.package)].append(each)
    return [Edge(*key, _properties(key[0], group)) for key, group in groups.items()]


def _properties(kind: str, group: list[Any]) -> dict[str, Any]:
    if kind in _WITHOUT_LINES:
        return {}
    lines = [group[0].line] if len(group) == 1 else sorted({each.line for each in group})
    properties: dict[str, Any] = {"lines": lines}
    if kind == "CALLS":
        properties |= _of_calls(group)
    elif kind == "CALLS_UNRESOLVED":
        properties["reasons"] = sorted({each.reason.value for each in group})
    return properties


def _of_calls(links: list[Link]) -> dict[str, Any]:
    surest = max((link.resolution for link in links), key=_CONFIDENCE.__getitem__)
    receivers = {link.receiver.id if link.receiver else "" for link in links if link.dispatch}
    properties = {
        "resolution": surest.value,
        "confidence": _CONFIDENCE[surest],
        "dispatch": bool(receivers),
    }
    return (
        properties | {"receivers": sorted(receivers)}
        if receivers and "" not in receivers
        else properties
    )
