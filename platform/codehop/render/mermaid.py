"""Traces and paths as Mermaid flowcharts. Arrows run the way the edges do."""

import re
from collections.abc import Iterable, Iterator

from codehop.render.paths import path_notes
from codehop.render.symbols import label, location, project_mark, short_name
from codehop.render.text import count, plain
from codehop.render.trace import trace_notes
from codehop_queries.model.answers import Paths, Reached, Trace
from codehop_queries.model.schema import Symbol

_Node = tuple[str, str]
"""A project and an id."""

_UNSAFE = re.compile(r"[^\w .,/:-]|:(?!\d)|(?<![^\W_])_|_(?![^\W_])")


def trace_diagram(trace: Trace) -> Iterator[str]:
    """The page of the trace, with what it leaves out as comments."""
    chart = _Flowchart(trace["project"], [trace["root"], *trace["nodes"]])
    for node in trace["nodes"]:
        ends = (node["project"], node["id"]), (node["parent_project"], node["parent"])
        source, target = ends if node["direction"] == "inbound" else reversed(ends)
        chart.connect(source, target, node)
    notes = list(trace_notes(trace))
    if trace["possible_callers_total"]:
        notes.append(f"Not drawn: {count(trace['possible_callers_total'], 'possible caller')}.")
    return chart.lines(notes)


def path_diagram(result: Paths) -> Iterator[str]:
    """All the paths in one chart."""
    steps = [step for path in result["paths"] for step in path["steps"]]
    chart = _Flowchart(result["project"], [result["source"], *steps, result["target"]])
    for path in result["paths"]:
        hops = zip(path["hop_projects"], path["hops"], strict=True)
        for source, step in zip(hops, path["steps"], strict=False):
            chart.connect(source, (step["project"], step["id"]), step)
    return chart.lines(path_notes(result))


class _Flowchart:
    """Boxes go by number, so that no name from a repository is ever read as syntax."""

    def __init__(self, home: str, symbols: Iterable[Symbol]) -> None:
        self._home = home
        self._boxes: dict[_Node, str] = {}
        self._statements: list[str] = []
        for symbol in symbols:
            self._box((symbol["project"], symbol["id"]), label(symbol), location(symbol))

    def connect(self, source: _Node, target: _Node, edge: Reached) -> None:
        if edge["via"]:
            arrow = f'-.->|"through {_escape(short_name(edge["via"]))}"|'
        elif "indirect" in edge:
            arrow = f'-.->|"{_escape(edge["indirect"])}"|'
        elif edge["edge_type"] != "CALLS":
            arrow = f'-->|"{_escape(edge["edge_type"])}"|'
        else:
            arrow = "-->"
        start, end = self._box(source, source[1]), self._box(target, target[1])
        self._statements.append(f"{start} {arrow} {end}")

    def lines(self, notes: Iterable[str]) -> Iterator[str]:
        yield "flowchart LR"
        yield from (f"  {statement}" for statement in dict.fromkeys(self._statements))
        # Mermaid obeys a directive, `%%{...}%%`, even inside a comment.
        yield from (f"  %% {note.replace('%', '#37;')}" for note in notes)

    def _box(self, node: _Node, name: str, *rest: str) -> str:
        node = node[0] or self._home, node[1]  # A team's own node may have no project.
        if node not in self._boxes:
            box = self._boxes[node] = f"n{len(self._boxes)}"
            text = project_mark(node[0], self._home) + name, *rest
            self._statements.append(f'{box}["{"<br/>".join(map(_escape, text))}"]')
        return self._boxes[node]


def _escape(text: str) -> str:
    """Write as an entity all that Mermaid, its Markdown (`__init__`) or HTML could act on."""
    return _UNSAFE.sub(lambda match: f"#{ord(match[0])};", plain(text))
