"""Executes a step written in Cypher, read-only, and finds the nodes that its rows name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from codehop_queries import raw_cypher
from codehop_queries.plans.form import EXTRACTS, PlanStep
from codehop_queries.plans.nodes import NodeReader, NodeRow, ScoredNode

_LONGEST_ID = 7_000
_WHY = "returned by the query"


def run_cypher(
    reader: NodeReader, step: PlanStep, context: Sequence[ScoredNode], rows: int
) -> tuple[list[ScoredNode], raw_cypher.Table]:
    """The nodes of the query's most telling column, and its table."""
    parameters: dict[str, Any] = {form: extract(form, context) for form in EXTRACTS}
    parameters["project"] = reader.view.name
    seconds = max(reader.seconds_left(), 0.01)
    table = raw_cypher.cypher(
        reader.view.database, step.query, parameters, limit=rows, timeout=seconds
    )
    cells = [[list(_texts(cell)) for cell in row] for row in table["rows"]]
    texts = {text for row in cells for cell in row for text in cell}
    by_id = reader.lookup("identified", texts)
    known = by_id or reader.lookup("named", texts)
    earlier = {result.node.id: result for result in context}

    columns = [
        [(node, row) for row in cells for text in row[index] for node in known.get(text, ())]
        for index in range(len(table["columns"]))
    ]

    def rank(column: list[tuple[NodeRow, list[list[str]]]]) -> tuple[bool, bool]:
        only_files = all(node.kind == "file" for node, _ in column)
        is_context = all(node.id in earlier for node, _ in column)
        return only_files and step.extract != "file_paths", is_context

    chosen = min(filter(None, columns), key=rank, default=[])
    if table["rows"] and not chosen:
        reader.notes.append("No column holds nodes of this project. Return a node or its id.")
    return [_result(node, row, earlier) for node, row in chosen], table


def extract(form: str, results: Sequence[ScoredNode]) -> list[str]:
    """The results as ids, paths or qualified names."""
    values = {
        "entity_ids": (result.node.id for result in results),
        "file_paths": (result.node.file for result in results),
        "symbols": (result.node.qualified_name for result in results),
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


def _result(node: NodeRow, row: list[list[str]], earlier: dict[str, ScoredNode]) -> ScoredNode:
    """An earlier result in the same row is taken as the way here."""
    if node.id in earlier:
        return replace(earlier[node.id], why=_WHY)
    for text in (text for cell in row for text in cell if text in earlier):
        return replace(earlier[text].on_to(node, "CYPHER"), why=_WHY)
    return ScoredNode.at(node, 1.0, _WHY)
