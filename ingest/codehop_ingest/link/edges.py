"""Merges the outcomes of all sites into one edge for each type, source and target."""

from collections.abc import Iterable
from sys import intern
from typing import Any

from codehop_ingest.link.nodes import package_id, unresolved_id
from codehop_ingest.resolve import Link, Outcome, OutsideImport, Unresolved
from codehop_ingest.resolve.outcomes import Reason, Resolution
from codehop_queries.rows import Edge

Edges = dict[tuple[str, str, str], Edge]
"""By type, source and target."""

_CONFIDENCE = {Resolution.SCOPE: 1.0, Resolution.TYPE: 0.9, Resolution.INFERRED: 0.6}
_WORDS = {each: each.value for each in (*Resolution, *Reason)}
_WITHOUT_LINES = ("CONTAINS", "OVERRIDES")


def edges_of(outcomes: Iterable[Outcome]) -> Edges:
    groups: dict[tuple[str, str, str], Any] = {}
    for each in outcomes:
        if type(each) is Link:
            key = each.type, each.source.id, each.target.id
        elif type(each) is Unresolved:
            key = "CALLS_UNRESOLVED", each.source.id, intern(unresolved_id(each.name))
        elif type(each) is OutsideImport:
            key = "IMPORTS", each.source.id, package_id(each.package)
        else:
            continue
        groups.setdefault(key, []).append(each)
    for key, group in groups.items():  # In place, so that each edge takes its group's memory.
        groups[key] = Edge(*key, _properties(key[0], group))
    return groups


def _properties(kind: str, group: list[Any]) -> dict[str, Any]:
    if kind in _WITHOUT_LINES:
        return {}
    lines = [group[0].line] if len(group) == 1 else sorted({each.line for each in group})
    properties: dict[str, Any] = {"lines": lines}
    if kind == "CALLS":
        properties |= _of_calls(group)
    elif kind == "CALLS_UNRESOLVED":
        properties["reasons"] = sorted({_WORDS[each.reason] for each in group})
    return properties


def _of_calls(links: list[Link]) -> dict[str, Any]:
    surest = max([link.resolution for link in links], key=_CONFIDENCE.__getitem__)
    receivers = {link.receiver.id if link.receiver else "" for link in links if link.dispatch}
    properties = {
        "resolution": _WORDS[surest],
        "confidence": _CONFIDENCE[surest],
        "dispatch": bool(receivers),
    }
    if receivers and "" not in receivers:
        properties["receivers"] = sorted(receivers)
    return properties
