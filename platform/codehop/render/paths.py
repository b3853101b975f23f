"""Paths as text for a terminal."""

from collections.abc import Iterator

from codehop.render.symbols import (
    headline,
    label,
    line_list,
    project_mark,
    provenance,
    through,
    with_remarks,
)
from codehop.render.text import bold, count, plain
from codehop_queries.model.answers import Paths, Reached
from codehop_queries.model.schema import Symbol


def path_text(result: Paths) -> Iterator[str]:
    """The lines to print."""
    for number, path in enumerate(result["paths"], 1):
        title = f"Path {number}" if len(result["paths"]) > 1 else "Path"
        yield f"{bold(title)}: {count(path['distance'], 'hop')}, cost {path['cost']:.2f}"
        yield f"  {_placed(result, result['source'])}"
        for step in path["steps"]:
            yield with_remarks(f"→ {_placed(result, step)}", step_remarks(result, step))
        yield ""
    yield from path_notes(result)


def path_notes(result: Paths) -> Iterator[str]:
    """The commit; and where there is no path, what would have found one."""
    source, target = plain(label(result["source"])), plain(label(result["target"]))
    if not result["paths"]:
        yield f"No path from {source} to {target} along {plain(', '.join(result['edge_types']))}."
        if result["exists_through_tests"]:
            yield "One runs through test code: add --include-tests."
        if result["reverse_exists"]:
            yield f"One runs the other way, from {target} to {source}."
        yield "Unresolved calls are not followed: `codehop trace` lists possible callers."
    yield provenance(result)


def _placed(result: Paths, symbol: Symbol) -> str:
    return project_mark(symbol["project"], result["project"]) + headline(symbol)


def step_remarks(result: Paths, step: Reached) -> list[str | None]:
    return [
        step["edge_type"] if len(result["edge_types"]) > 1 else None,
        f"from {line_list(step['lines'])}" if step["lines"] else None,
        through(step),
    ]
