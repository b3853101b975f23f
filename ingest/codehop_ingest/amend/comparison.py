"""Compares the old and the new reading of edited functions, and makes the amendment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import product
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from codehop_ingest.amend.arrivals import carried
from codehop_ingest.amend.edits import Edit, Version, edit_between
from codehop_ingest.amend.excerpt import Excerpt, Reading
from codehop_ingest.amend.record import Record, Totals, encode, unfilled_in
from codehop_ingest.crossrepo.imports import in_order
from codehop_ingest.graph.counts import CallCounts
from codehop_ingest.masking.files import stored_text
from codehop_ingest.resolve.rounds import MOST_ROUNDS
from codehop_ingest.system.deep import run_deep
from codehop_queries.model.amendment import Amendment, Move, Unfit, moved
from codehop_queries.model.channels import End
from codehop_queries.model.interface import ImportUse, Interface, MethodSet, Request

Placed = TypeVar("Placed", ImportUse, MethodSet, Request, End)
_MOST_FUNCTIONS = 300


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
    before, after, inference = _read(record, edited, edits)
    files = [node.id for node in before.graph.nodes if node.label == "File"]
    moves = {path: edits[path].moves if path in edits else [] for path in files}
    after.graph.sources = {path: stored_text(*new) for path, new in edited.items()}
    interface, totals = (
        _interface(record.interface(), before, after, moves),
        _totals(record, before, after),
    )
    for path, new in edited.items():
        totals.masked_secrets += len(new.facts.secrets) - len(record.facts(path).secrets)
    entries = (
        inference
        | {"totals": encode(totals)}
        | ({"interface": encode(interface)} if interface else {})
    )
    for path, new in edited.items():
        entries |= {f"facts {path}": encode(new.facts), f"text {path}": new.text}
    return Amended(Amendment(before.graph, after.graph, moves, interface), totals, entries)


def _read(
    record: Record, edited: Mapping[str, Version], edits: Mapping[str, Edit]
) -> tuple[Excerpt, Excerpt, dict[str, bytes]]:
    """The old and the new excerpt, and the entries that say what is now inferred.

    A function that gets other arguments than it did is read too. Each pass settles one more round.
    """
    facts = {path: new.facts for path, new in edited.items()}
    was, now = (
        {
            path: {id: lines[side] for id, lines in edit.functions.items()}
            for path, edit in edits.items()
        }
        for side in (0, 1)
    )
    inferred: dict[str, bytes] = {}
    before = None
    for _ in range(MOST_ROUNDS + 1):
        functions = {id for each in now.values() for id in each}
        before = before or Reading(record, {}, was)
        after = Reading(record.changed(inferred) if inferred else record, facts, now)
        news = carried(record, before.resolver, after.resolver, functions)
        further = [each for each in news.readers if each.id not in functions]
        if news.inferred == inferred and not further:
            old, new = before.excerpt(), after.excerpt()
            _check_same_effect(record, old, new, now.keys(), functions)
            unfilled = encode(record.unfilled() | unfilled_in(after.resolver))
            return old, new, news.inferred | news.arrivals | {"unfilled": unfilled}
        if len(functions) + len(further) > _MOST_FUNCTIONS:
            break
        inferred, before = news.inferred, None if further else before
        for symbol, lines in product(further, (was, now)):
            lines.setdefault(symbol.file.facts.path, {})[symbol.id] = range(0)
    raise Unfit("the edit changes the arguments of too many functions")


def _check_same_effect(
    record: Record, before: Excerpt, after: Excerpt, files: Collection[str], functions: set[str]
) -> None:
    """What is added must be known already, and what is taken away must be said elsewhere too."""
    for subject, old in before.fixed.items():
        if after.fixed[subject] != old:
            raise Unfit(f"the edit changes {subject}")
    if any(record.observer(each) is None for each in after.observations - before.observations):
        raise Unfit("the edit names something that nothing did")
    for observation in before.observations - after.observations:
        observer = record.observer(observation) or ""
        if observer in files or any(f"{observer}.".startswith(f"{each}.") for each in functions):
            raise Unfit("the edit drops what may be the last place that names something")


def _totals(record: Record, before: Excerpt, after: Excerpt) -> Totals:
    old = record.totals()
    counts = zip(old.calls, before.calls, after.calls, strict=True)
    callers = Counter(old.callers) + Counter(after.callers) - Counter(before.callers)
    calls = CallCounts(*(total - gone + new for total, gone, new in counts))
    return Totals(calls, dict(callers), old.masked_secrets)


def _interface(
    old: Interface, before: Excerpt, after: Excerpt, moves: Mapping[str, list[Move]]
) -> Interface | None:
    """None if it is as it was."""
    files = {node.id: node.properties.get("file", "") for node in before.graph.nodes}

    def placed(item: Placed, source: str) -> Placed:
        own = moves.get(files.get(source, ""))
        return item._replace(line=moved(item.line, own)) if own else item

    imports = old.imports
    uses = dict(imports.uses)
    for language, gone in before.uses.items():
        kept = [placed(each, each.source) for each in uses[language] if each not in gone]
        uses[language] = in_order([*kept, *after.uses[language]])
    new = replace(
        imports,
        uses=uses,
        method_sets={
            language: [placed(each, each.id) for each in method_sets]
            for language, method_sets in imports.method_sets.items()
        },
        requests=[placed(each, each.source) for each in imports.requests],
        senders=[placed(each, each.node) for each in imports.senders],
    )
    return None if new == imports else Interface(old.exports, new)
