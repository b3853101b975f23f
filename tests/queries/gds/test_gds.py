"""Paths and ranking by example, and the life of their projections."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from graphs import Sketch

from codehop import CodeGraph, RequestError
from codehop_queries.db.statements import Statement
from codehop_queries.gds.projections import drop_projections
from codehop_queries.publishing import publish

ALGORITHMS = ["bfs", "dijkstra", "astar"]


def roads():
    """From `a` to `z`: one doubtful hop, or three certain ones."""
    sketch = Sketch()
    sketch.calls("a", "z", confidence=0.25)
    sketch.calls("a", "b", "c", "z")
    return sketch


@pytest.fixture
def graph(settings):
    with CodeGraph(settings) as opened:
        yield opened


def paths(result):
    return ["".join(hop.removeprefix("app.py::") for hop in p["hops"]) for p in result["paths"]]


def projections(database, project):
    query = """CALL gds.graph.list() YIELD graphName, creationTime
        WHERE graphName CONTAINS ':' + $project + ':' RETURN graphName, creationTime"""
    rows = database.read(Statement(query), project=project)
    return {row["graphName"]: row["creationTime"] for row in rows}


def test_a_less_certain_edge_costs_more(database, graph, project):
    publish(database, project, roads().graph)
    assert paths(graph.shortest_path("a", "z", project)) == ["az"]
    assert paths(graph.shortest_path("a", "z", project, k=5)) == ["az", "abcz"]
    for algorithm in ("dijkstra", "astar"):
        assert paths(graph.shortest_path("a", "z", project, algorithm=algorithm)) == ["abcz"]
        several = graph.shortest_path("a", "z", project, algorithm=algorithm, k=2)
        assert [(p["distance"], p["cost"]) for p in several["paths"]] == [(3, 3.0), (1, 4.0)]


def test_a_teams_edits_count_at_once(database, graph, project):
    def cheapest_after(edit):
        a, z = (f"({n}:Code {{project: $project, id: 'app.py::{n}'}})" for n in "az")
        database.write(Statement(f"MATCH {a}, {z} {edit}"), project=project)
        return paths(graph.shortest_path("a", "z", project, algorithm="dijkstra"))

    publish(database, project, roads().graph)
    assert paths(graph.shortest_path("a", "z", project, algorithm="dijkstra")) == ["abcz"]
    assert cheapest_after("MATCH (a)-[e:CALLS]->(z) SET e.confidence = 1.0") == ["az"]
    assert cheapest_after("MATCH (a)-[e:CALLS]->(z) DELETE e") == ["abcz"]
    queue = "(q:Queue {id: 'Q', project: $project})"
    assert cheapest_after(f"CREATE (a)-[:CALLS]->{queue}-[:CALLS]->(z)") == ["aQz"]
    assert cheapest_after(f"MATCH {queue} DETACH DELETE q") == ["abcz"]
    assert len(projections(database, project)) == 1


def test_the_oldest_projections_give_way(database, graph, project, monkeypatch):
    monkeypatch.setattr("codehop_queries.gds.projections.MOST_KEPT", 2)
    publish(database, project, roads().graph)
    first = graph.rank("b", project, direction="inbound")
    (oldest,) = projections(database, project)
    graph.rank("b", project, direction="outbound")
    graph.rank("b", project, direction="both")
    kept = projections(database, project)
    assert len(kept) == 2
    assert oldest not in kept
    assert graph.rank("b", project, direction="inbound") == first


def test_the_way_to_oneself_and_no_way_at_all(database, graph, project):
    sketch = roads()
    sketch.node("island")
    publish(database, project, sketch.graph)
    for algorithm in ALGORITHMS:
        (path,) = graph.shortest_path("b", "b", project, algorithm=algorithm, k=2)["paths"]
        assert (path["hops"], path["distance"], path["cost"]) == (["app.py::b"], 0, 0)
        backward = graph.shortest_path("z", "a", project, algorithm=algorithm)
        assert (backward["paths"], backward["reverse_exists"]) == ([], True)
        apart = graph.shortest_path("island", "a", project, algorithm=algorithm)
        assert (apart["paths"], apart["reverse_exists"]) == ([], False)
        edgeless = graph.shortest_path("a", "z", project, algorithm=algorithm, edge_types="IMPORTS")
        assert edgeless["paths"] == []
    assert graph.rank("island", project)["nodes"] == []
    assert graph.rank((), project, edge_types=["IMPORTS"])["nodes"] == []
    with pytest.raises(RequestError, match="algorithm must be one of"):
        graph.shortest_path("a", "z", project, algorithm="dfs")


def test_a_long_chain(database, graph, project):
    sketch = Sketch()
    sketch.calls(*(f"f{n}" for n in range(1001)))
    publish(database, project, sketch.graph)
    for algorithm in ALGORITHMS:
        result = graph.shortest_path("f0", "f1000", project, algorithm=algorithm)
        assert result["paths"][0]["distance"] == 1000


def composite(size):
    """Each override, and as many functions, call the declared method. One also calls `z`."""
    sketch = Sketch()
    for n in range(size):
        sketch.edge("OVERRIDES", f"C{n}.run", "Root.run")
        sketch.calls(f"C{n}.run", "Root.run", dispatch=True, confidence=(0.5, 1.0)[n % 2])
        sketch.calls(f"f{n}", "Root.run", dispatch=True)
    sketch.calls("f0", "C3.run", confidence=0.2)
    sketch.calls("C7.run", "z")
    return sketch


def test_a_wide_method_is_projected_without_its_pairs(database, graph, project):
    size = 400
    publish(database, project, composite(size).graph)
    (path,) = graph.shortest_path("f1", "z", project, algorithm="dijkstra")["paths"]
    assert (path["hops"][1], path["cost"]) == ("app.py::C7.run", 2)
    several = graph.shortest_path("f1", "z", project, algorithm="dijkstra", k=3)["paths"]
    assert [path["cost"] for path in several] == [2, 3, 3]
    graph.rank([], project, direction="both")
    listed = database.read("gds/list", prefix=f"codehop:{database.address.database}:{project}:")
    assert [row["edges"] < size * size / 2 for row in listed] == [True, True]


@pytest.mark.parametrize("direction", ["inbound", "outbound", "both"])
def test_virtual_nodes_leave_every_rank_as_it_is(database, graph, project, monkeypatch, direction):
    def scores():
        found = [
            graph.rank(seeds, project, direction=direction, limit=500) for seeds in ([], "C7.run")
        ]
        return {(n, node["id"]): node["score"] for n in (0, 1) for node in found[n]["nodes"]}

    publish(database, project, composite(70).graph)
    through_virtual_nodes = scores()
    assert all(name.endswith("+hubs") for name in projections(database, project))
    drop_projections(database, project)
    monkeypatch.setattr("codehop_queries.gds.virtual_nodes.MOST_PAIRS", 1000)
    assert through_virtual_nodes == pytest.approx(scores(), abs=1e-6)


def test_ranking_many_nodes_takes_little_memory(database, graph, project):
    """Were all the scores held once for each file, the server would run out of memory."""
    sketch = Sketch()
    for number in range(8000):
        sketch.calls("caller", f"m{number % 4000}.py::f{number}")
    publish(database, project, sketch.graph)
    ranking = graph.rank((), project, limit=10_000)
    assert (len(ranking["nodes"]), len(ranking["files"])) == (8000, 4000)


def test_a_projection_is_shared_remade_and_dropped(database, settings, graph, project):
    def ask(_=None):
        with CodeGraph(settings) as other:
            return paths(other.shortest_path("a", "z", project, algorithm="dijkstra"))

    publish(database, project, roads().graph)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(ask, range(6))) == [["abcz"]] * 6
    first = projections(database, project)
    assert len(first) == 1
    assert ask() == ["abcz"]
    assert projections(database, project) == first

    # A restart of the server leaves the catalogue just so.
    database.read("gds/drop", graph=next(iter(first)))
    assert ask() == ["abcz"]

    changed = roads()
    changed.calls("b", "z")
    publish(database, project, changed.graph)
    assert ask() == ["abz"]
    (second,) = projections(database, project)
    assert second not in first

    graph.remove(project)
    assert projections(database, project) == {}
