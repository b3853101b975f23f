"""The indirect calls in the small projects in cases/, whose comments claim what each line causes.

    KIND f g    the line has a call with this `indirect` to each of these, by their names in a file

Every indirect call must be claimed.
"""

from collections import defaultdict
from pathlib import Path

import pytest
from annotated import CLAIMS, files_of, graph_of

from codehop_queries.publishing.validation import check_graph

CASES = sorted(Path(__file__).with_name("cases").glob("*.txt"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(case):
    files = files_of(case.read_text(encoding="utf-8"))
    graph = graph_of(files)
    check_graph(graph)
    claimed = {
        (path, number, kind): set(targets)
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (found := CLAIMS.search(line))
        for kind, *targets in map(str.split, found[1].split(";"))
    }
    observed = defaultdict(set)
    for edge in graph.edges:
        if kind := edge.properties.get("indirect"):
            for line in edge.properties["lines"]:
                name = edge.target.rpartition("::")[2]
                observed[edge.source.partition("::")[0], line, kind].add(name)
    faults = [
        f"{place}: claimed {claimed.get(place)}, found {observed.get(place)}"
        for place in sorted({*claimed, *observed})
        if claimed.get(place) != observed.get(place)
    ]
    assert not faults, "\n".join(faults)
