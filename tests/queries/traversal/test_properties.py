"""Traces, paths and PageRank on seeded random graphs, held against networkx."""

import random
import uuid
from itertools import islice, pairwise

import networkx as nx
import pytest
from graphs import expected_steps, is_test, random_sketch

# The public `pagerank` needs SciPy.
from networkx.algorithms.link_analysis.pagerank_alg import _pagerank_python as pagerank

from codehop import CodeGraph
from codehop_queries.gds import virtual_nodes
from codehop_queries.publishing import publish


@pytest.fixture(scope="module")
def graph(settings):
    with CodeGraph(settings) as opened:
        yield opened


# The last two have their dispatch projected through virtual nodes, as though it were wide.
@pytest.fixture(
    scope="module",
    params=[*((seed, virtual_nodes.MOST_PAIRS) for seed in range(4)), (1, 0), (2, 1)],
)
def case(request, database, graph):
    seed, most_pairs = request.param
    sketch = random_sketch(seed)
    assert list(nx.simple_cycles(expected_steps(sketch), length_bound=6))
    project = f"test-{uuid.uuid4().hex[:12]}"
    publish(database, project, sketch.graph)
    callables = [n.id for n in sketch.nodes.values() if n.label in ("Function", "Method")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(virtual_nodes, "MOST_PAIRS", most_pairs)
        yield sketch, project, callables, seed
    graph.remove(project)


def test_traces(graph, case):
    sketch, project, callables, seed = case
    chance = random.Random(seed)
    for root in chance.sample(callables, 16):
        direction = chance.choice(["inbound", "outbound", "both", "any"])
        depth = chance.choice([1, 2, 3, 15])
        types = chance.choice([["CALLS"], ["CALLS", "REFERENCES"]])
        tests = chance.random() < 0.5
        trace = graph.trace_path(
            root, project, direction, depth, edge_types=types, include_tests=tests
        )

        steps = expected_steps(sketch, types, tests, keep=[root])
        expected = _expected_rows(steps, root, direction, depth)
        rows = [
            (n["hop"], "any" if direction == "any" else n["direction"], n["id"])
            for n in trace["nodes"]
        ]
        assert sorted(rows) == expected
        assert [row[0] for row in rows] == [row[0] for row in expected]
        for node, (hop, walk, _) in zip(trace["nodes"], rows, strict=True):
            assert (hop - 1, walk, node["parent"]) in [*rows, (0, walk, root)]
            ends = (node["id"], node["parent"])
            assert steps.has_edge(*(ends if node["direction"] == "inbound" else ends[::-1]))

        everything = _expected_rows(expected_steps(sketch, types), root, direction, depth)
        hidden = 0 if tests else sum(is_test(row[2]) for row in everything)
        assert trace["hidden_tests"] == hidden
        assert trace["total"] + hidden + trace["hidden_behind_tests"] == len(everything)


@pytest.mark.parametrize("algorithm", ["bfs", "dijkstra", "astar"])
def test_paths(graph, case, algorithm):
    sketch, project, callables, seed = case
    chance = random.Random(seed)
    weight = None if algorithm == "bfs" else "cost"
    found = 0
    for k in [1] * 10 + [4] * 4:
        source, target = chance.sample(callables, 2)
        result = graph.shortest_path(source, target, project, algorithm=algorithm, k=k)

        steps = expected_steps(sketch, include_tests=is_test(source) or is_test(target))
        if not nx.has_path(steps, source, target):
            assert result["paths"] == []
            assert result["reverse_exists"] == nx.has_path(steps, target, source)
            assert result["exists_through_tests"] == nx.has_path(
                expected_steps(sketch), source, target
            )
            continue
        found += 1
        best = list(islice(nx.shortest_simple_paths(steps, source, target, weight), k))
        lengths = [path["cost" if weight else "distance"] for path in result["paths"]]
        assert lengths == pytest.approx([_length(steps, hops, weight) for hops in best], abs=1e-5)
        assert len({tuple(path["hops"]) for path in result["paths"]}) == len(best)
        for path in result["paths"]:
            assert nx.is_simple_path(steps, path["hops"])
            assert (path["hops"][0], path["hops"][-1]) == (source, target)
            assert path["cost"] == pytest.approx(_length(steps, path["hops"], "cost"), abs=1e-5)
    assert found


@pytest.mark.parametrize("direction", ["inbound", "outbound", "both"])
def test_pagerank(graph, case, direction):
    sketch, project, callables, seed = case
    chance = random.Random(seed)
    for seeds in ([], chance.sample(callables, 1), chance.sample(callables, 3)):
        ranking = graph.rank(seeds, project, direction=direction, limit=1000)

        steps = _turned(expected_steps(sketch, include_tests=any(map(is_test, seeds))), direction)
        restart = dict.fromkeys(seeds, 1) or None
        scores = pagerank(steps, 0.85, restart, max_iter=500, tol=1e-12, weight="confidence")
        if seeds:
            listed = {node for seed in seeds for node in nx.descendants(steps, seed)} - set(seeds)
        else:
            listed = {node for node in steps if steps.in_degree(node)}
        expected = {node: scores[node] for node in listed}
        actual = {node["id"]: node["score"] for node in ranking["nodes"]}
        assert actual == pytest.approx(expected, abs=1e-4)
        assert list(actual.values()) == sorted(actual.values(), reverse=True)
        by_file = {}
        for node, score in expected.items():
            file = node.split("::")[0]
            by_file[file] = by_file.get(file, 0) + score
        assert {f["file"]: f["score"] for f in ranking["files"]} == pytest.approx(by_file, abs=1e-4)


def _expected_rows(steps, root, direction, depth):
    views = {"inbound": steps.reverse(), "outbound": steps, "any": steps.to_undirected()}
    return sorted(
        (hop, walk, node)
        for walk in (["inbound", "outbound"] if direction == "both" else [direction])
        for node, hop in nx.single_source_shortest_path_length(views[walk], root, depth).items()
        if node != root
    )


def _length(steps, hops, weight):
    return sum(steps.edges[pair][weight] if weight else 1 for pair in pairwise(hops))


def _turned(steps, direction):
    """The edges along which score flows. Recursion carries none."""
    turned = nx.DiGraph()
    turned.add_nodes_from(steps)
    for source, target, confidence in sorted(steps.edges(data="confidence"), key=lambda e: e[2]):
        if source != target and direction != "inbound":
            turned.add_edge(source, target, confidence=confidence)
        if source != target and direction != "outbound":
            turned.add_edge(target, source, confidence=confidence)
    return turned
