"""An export depends on the graph alone, and holds nothing internal."""

import json
import random

import pytest
from stored_graphs import edited, star

from codehop_queries.db.statements import Statement
from codehop_queries.errors import RequestError
from codehop_queries.model.rows import Edge, Graph, Node
from codehop_queries.publishing import publish
from codehop_queries.reports.export import export


def test_records_and_edge_types(database, project):
    graph = star("a")
    graph.nodes.append(Node("Package", "package:os", {"name": "os"}))
    graph.edges.append(Edge("IMPORTS", "a.py", "package:os", {"lines": [3]}))
    publish(database, project, graph)

    def symbol(*values):
        return dict(
            zip(("id", "name", "kind", "file", "line"), values, strict=True), project=project
        )

    imports = {
        "type": "IMPORTS",
        "source": symbol("a.py", "a.py", "file", "a.py", 0),
        "target": symbol("package:os", "os", "package", None, None),
        "lines": [3],
    }
    assert [record["type"] for record in export(database, project)] == ["IMPORTS", "CALLS"]
    assert export(database, project, ["IMPORTS", "INHERITS"]) == [imports]
    with pytest.raises(RequestError, match=r"no edge type 'CALL'.*CALLS"):
        export(database, project, ["CALL"])


def test_an_update_exports_the_same_bytes_as_a_fresh_copy(database, project):
    generator, graph = random.Random(1), Graph([], [])
    for _ in range(4):
        graph = edited(graph, generator, 30)
        publish(database, project, graph)
    updated = export(database, project)
    publish(database, project, graph, rebuild=True)
    assert len(updated) == len(graph.edges) > 0
    assert json.dumps(export(database, project)) == json.dumps(updated)


def test_a_teams_own_edges(database, project):
    publish(database, project, star())
    text = (
        "MATCH (n:Code {project: $project, name: 'hub'}) UNWIND ['b', 'c', 'a'] AS source "
        "CREATE (n)-[:AUDITED {source: source, on: date('2024-01-02')}]->(n)"
    )
    database.write(Statement(text), project=project)
    records = export(database, project, ["AUDITED"])
    found = [(each["source"]["name"], each["edge_source"], each["on"]) for each in records]
    assert found == [("hub", source, "2024-01-02") for source in "abc"]
