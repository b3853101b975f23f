"""Score a graph's CALLS edges against what a compiler or a traced test run saw.

README.md describes the figures and the truth files.
"""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from codehop_queries.model.rows import Graph, Node

Call = tuple[int, int]

TEST_FILE = re.compile(r"(^|/)(tests?|testing|__tests__)/|_test\.(go|cc)$|\.(test|spec)\.tsx?$")


@dataclass
class Score:
    """A corpus's figures, and its missed and wrong edges in words."""

    precision: float
    recall: float
    precision_source: float
    recall_source: float
    recall_all: float
    judged_edges: int
    unplaced_edges: int
    missed: list[str]
    wrong: list[str]


class Truth:
    """One corpus's definitions and calls, with ids as positions in `definitions`."""

    def __init__(self, path: Path) -> None:
        data = json.loads(gzip.decompress(path.read_bytes()))
        self.definitions: list[dict[str, Any]] = data["definitions"]
        self.calls: list[dict[str, Any]] = data["calls"]
        self.complete: set[int] = set(data["complete"])
        self.right: set[Call] = {(c["caller"], t) for c in self.calls for t in c["targets"]}
        allowed = {(int(c), t) for c, targets in data["allowed"].items() for t in targets}
        self.neutral: set[Call] = allowed - self.right
        self._by_file: dict[str, list[int]] = defaultdict(list)
        for index, definition in enumerate(self.definitions):
            self._by_file[definition["file"]].append(index)

    def enclosing(self, file: str, line: int, name: str) -> int | None:
        """The innermost definition around a line; the name settles a shared line."""
        around = [i for i in self._by_file.get(file, ()) if self._spans(i, line)]
        return self._declared_at(around, line, name) if around else None

    def declared(self, file: str, line: int, name: str) -> int | None:
        """The definition whose header holds a line, if any."""
        index = self.enclosing(file, line, name)
        if index is None or not 0 < line <= self.definitions[index]["line"]:
            return None
        return index

    def in_tests(self, index: int) -> bool:
        return bool(TEST_FILE.search(self.definitions[index]["file"]))

    def describe(self, caller: int, callee: int) -> str:
        ends = (self.definitions[caller], self.definitions[callee])
        return " -> ".join("{file}:{line} {name}".format(**end) for end in ends)

    def _spans(self, index: int, line: int) -> bool:
        return bool(self.definitions[index]["first"] <= line <= self.definitions[index]["last"])

    def _declared_at(self, around: list[int], line: int, name: str) -> int:
        def rank(index: int) -> tuple[bool, int]:
            d = self.definitions[index]
            return not (d["name"] == name and line <= d["line"]), d["last"] - d["first"]

        return min(around, key=rank)


def score(truth: Truth, graph: Graph) -> Score:
    """How far a graph's CALLS edges agree with the truth."""
    edges, unplaced = _locate(truth, graph)
    missed = [c for c in truth.calls if not any((c["caller"], t) in edges for t in c["targets"])]
    judged = {edge for edge in edges if edge[0] in truth.complete} - truth.neutral
    wrong = sorted(judged - truth.right)

    def precision(counts: Callable[[int], bool]) -> float:
        return _share_right(sum(counts(c) for c, _ in wrong), sum(counts(c) for c, _ in judged))

    def recall(counts: Callable[[dict[str, Any]], bool]) -> float:
        return _share_right(sum(map(counts, missed)), sum(map(counts, truth.calls)))

    return Score(
        precision=precision(lambda caller: True),
        recall=recall(lambda call: call["named"]),
        precision_source=precision(lambda caller: not truth.in_tests(caller)),
        recall_source=recall(lambda call: call["named"] and not truth.in_tests(call["caller"])),
        recall_all=recall(lambda call: True),
        judged_edges=len(judged),
        unplaced_edges=unplaced,
        missed=[truth.describe(c["caller"], c["targets"][0]) for c in missed if c["named"]],
        wrong=[truth.describe(*edge) for edge in wrong],
    )


def _locate(truth: Truth, graph: Graph) -> tuple[set[Call], int]:
    """CALLS edges as pairs of the oracle's definitions, and how many could not be placed."""
    nodes = {node.id: node for node in graph.nodes}
    edges, unplaced = set(), 0
    for edge in graph.edges:
        if edge.type != "CALLS" or edge.properties.get("indirect"):
            continue
        caller = truth.enclosing(*_place(nodes[edge.source]))
        callee = truth.declared(*_place(nodes[edge.target]))
        if caller is None or callee is None:
            unplaced += 1
        else:
            edges.add((caller, callee))
    return edges, unplaced


def _place(node: Node) -> tuple[str, int, str]:
    return node.properties.get("file", ""), node.properties.get("line", 0), node.properties["name"]


def _share_right(faults: int, whole: int) -> float:
    return 1 - faults / whole if whole else 0.0
