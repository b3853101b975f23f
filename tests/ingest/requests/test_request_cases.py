"""The requests of the small projects in cases/, whose comments claim what each line has.

    requests GET /a, ~GET /b    all the routes that the line requests; `~` is after a redirect
    any                         the function that the line declares may request any route
    on-request f g              all that the line hands to a route, and does not itself run

Everything must be claimed.
"""

from collections import defaultdict
from pathlib import Path

import pytest
from annotated import CLAIMS, files_of, graph_of

from codehop_queries.publishing.validation import check_graph

CASES = sorted(Path(__file__).with_name("cases").glob("*.txt"))


def claimed(files):
    return {
        (path, number, " ".join(claim.split()))
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (found := CLAIMS.search(line))
        for claim in found[1].split(";")
    }


def observed(graph):
    nodes, ends = {node.id: node.properties for node in graph.nodes}, defaultdict(set)
    for edge in graph.edges:
        name, it = nodes[edge.target]["name"], edge.properties
        for line in it.get("lines", ()):
            place = nodes[edge.source]["file"], line
            if edge.type == "HTTP_CALLS":
                ends[*place, "requests"].add("~" * ("indirect" in it) + name)
            elif it.get("on_request"):
                ends[*place, "on-request"].add(name)
    found = {
        (path, line, f"{verb} {(', ' if verb == 'requests' else ' ').join(sorted(names))}")
        for (path, line, verb), names in ends.items()
    }
    anywhere = (each for each in nodes.values() if each.get("requests") == "any")
    return found | {(each["file"], each["line"], "any") for each in anywhere}


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_case(case):
    files = files_of(case.read_text())
    graph = graph_of(files)
    check_graph(graph)
    seen, claims = observed(graph), claimed(files)
    assert (sorted(seen - claims), sorted(claims - seen)) == ([], [])
