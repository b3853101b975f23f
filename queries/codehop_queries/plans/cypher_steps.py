"""A step in Cypher: runs it through the read-only check, and finds the nodes in its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from codehop_queries import raw_cypher as raw
from codehop_queries.plans.form import EXTRACTS, Step
from codehop_queries.plans.nodes import Card, Hit, Reader

_LONGEST_ID = 7_000
_WHY = "returned by the query"


def run_cypher(
    reader: Reader, step: Step, context: Sequence[Hit], rows: int
) -> tuple[list[Hit], raw.Table]:
    """The nodes of the query's most telling column, and its table."""
    parameters: dict[str, Any] = {form: extract(form, context) for form in EXTRACTS}
    parameters["project"] = reader.view.name
    seconds = max(reader.seconds_left(), 0.01)
    table = raw.cypher(reader.view.database, step.query, parameters, limit=rows, timeout=seconds)
    cells = [[list(_texts(cell)) for cell in row] for row in table["rows"]]
    texts = {text for row in cells for cell in row for text in cell}
    by_id = reader.lookup("identified", texts)
    known = by_id or reader.lookup("named", texts)
    earlier = {hit.card.id: hit for hit in context}

    columns = [
        [(card, row) for row in cells for text in row[index] for card in known.get(text, ())]
        for index in range(len(table["columns"]))
    ]

    def dullness(column: list[tuple[Card, list[list[str]]]]) -> tuple[bool, bool]:
        only_files = all(card.kind == "file" for card, _ in column)
        is_context = all(card.id in earlier for card, _ in column)
        return only_files and step.extract != "file_paths", is_context

    chosen = min(filter(None, columns), key=dullness, default=[])
    if table["rows"] and not chosen:
        reader.notes.append("No column holds nodes of this project. Return a node or its id.")
    return [_hit(card, row, earlier) for card, row in chosen], table


def extract(form: str, hits: Sequence[Hit]) -> list[str]:
    """The hits as ids, paths or qualified names."""
    values = {
        "entity_ids": (hit.card.id for hit in hits),
        "file_paths": (hit.card.file for hit in hits),
        "symbols": (hit.card.qualified_name for hit in hits),
    }
    return list(dict.fromkeys(filter(None, values[form])))


def _texts(cell: object) -> Iterator[str]:
    if isinstance(cell, str) and len(cell) <= _LONGEST_ID:
        yield cell
    elif isinstance(cell, dict):
        yield from _texts(cell.get("id") or cell.get("properties") or cell.get("nodes"))
    elif isinstance(cell, list):
        for each in cell:
            yield from _texts(each)


def _hit(card: Card, row: list[list[str]], earlier: dict[str, Hit]) -> Hit:
    """An earlier result in the same row is taken as the way here."""
    if card.id in earlier:
        return replace(earlier[card.id], why=_WHY)
    for text in (text for cell in row for text in cell if text in earlier):
        return replace(earlier[text].on_to(card, "CYPHER"), why=_WHY)
    return Hit.at(card, 1.0, _WHY)
