"""Compares the old and the new reading of edited functions, and makes the amendment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from codehop_ingest.amend.edits import Version, edit_between
from codehop_ingest.amend.excerpt import Excerpt, excerpt_of
from codehop_ingest.amend.record import Record, Totals, encode
from codehop_ingest.deep import run_deep
from codehop_ingest.link.border.wants import in_order
from codehop_ingest.link.counts import CallCounts
from codehop_queries.amendment import Amendment, Move, Unfit, moved
from codehop_queries.links.border import Border, Request, Shape, Want

Placed = TypeVar("Placed", Want, Shape, Request)


class Amended(NamedTuple):
    amendment: Amendment
    totals: Totals
    entries: dict[str, bytes]
    """Those of the record that change, once the amendment is published."""


def amend(record: Record, edited: Mapping[str, Version]) -> Amended:
    return run_deep(lambda: _amend(record, edited))


def _amend(record: Record, edited: Mapping[str, Version]) -> Amended:
    edits = {
        path: edit_between(Version(record.facts(path), record.text(path)), new)
        for path, new in edited.items()
    }
    before, after = (
        excerpt_of(
            record,
            {path: new.facts for path, new in edited.items()} if side else {},
            {
                path: {function: lines[side] for function, lines in edit.functions.items()}
                for path, edit in edits.items()
            },
        )
        for side in (0, 1)
    )
    ids = {function for edit in edits.values() for function in edit.functions}
    _check_same_effect(record, before, after, edited.keys(), ids)
    moves = {path: edit.moves for path, edit in edits.items()}
    after.graph.sources = {path: new.text for path, new in edited.items()}
    border, totals = _border(record.border(), before, after, moves), _totals(record, before, after)
    entries = {"totals": encode(totals), **({"border": encode(border)} if border else {})}
    for path, new in edited.items():
        entries |= {f"facts {path}": encode(new.facts), f"text {path}": new.text}
    return Amended(Amendment(before.graph, after.graph, moves, border), totals, entries)


def _check_same_effect(
    record: Record, before: Excerpt, after: Excerpt, files: Collection[str], functions: set[str]
) -> None:
    """What is added must be known already, and what is taken away must be said elsewhere too."""
    for subject, old in before.fixed.items():
        if after.fixed[subject] != old:
            raise Unfit(f"the edit changes {subject}")
    if any(record.witness(each) is None for each in after.findings - before.findings):
        raise Unfit("the edit mentions something that nothing did")
    for finding in before.findings - after.findings:
        witness = record.witness(finding) or ""
        if witness in files or any(f"{witness}.".startswith(f"{each}.") for each in functions):
            raise Unfit("the edit drops what may be the last mention of something")
    for number, first in after.arrivals.values():
        if first is None or number < first[0]:
            raise Unfit("the edit passes a type that is new to a parameter or a field")
    for key, (number, first) in before.arrivals.items():
        was_first = first is not None and first[0] == number and first[1] in files
        if was_first and after.arrivals.get(key) != (number, first):
            raise Unfit("the edit may stop a type from reaching a parameter or a field")


def _totals(record: Record, before: Excerpt, after: Excerpt) -> Totals:
    old = record.totals()
    counts = zip(old.calls, before.calls, after.calls, strict=True)
    callers = Counter(old.callers) + Counter(after.callers) - Counter(before.callers)
    return Totals(CallCounts(*(total - gone + new for total, gone, new in counts)), dict(callers))


def _border(
    old: Border, before: Excerpt, after: Excerpt, moves: Mapping[str, list[Move]]
) -> Border | None:
    """None if it is as it was."""
    files = {node.id: node.properties.get("file", "") for node in before.graph.nodes}

    def placed(item: Placed, source: str) -> Placed:
        own = moves.get(files.get(source, ""))
        return item._replace(line=moved(item.line, own)) if own else item

    demand = old.demand
    wants = dict(demand.wants)
    for language, gone in before.wants.items():
        kept = [placed(each, each.source) for each in wants[language] if each not in gone]
        wants[language] = in_order([*kept, *after.wants[language]])
    new = replace(
        demand,
        wants=wants,
        shapes={
            language: [placed(each, each.id) for each in shapes]
            for language, shapes in demand.shapes.items()
        },
        requests=[placed(each, each.source) for each in demand.requests],
    )
    return None if new == demand else Border(old.supply, new)
