"""An update leaves exactly the given graph, by every strategy, and spares what others added."""

import random
from collections import defaultdict
from dataclasses import replace

import pytest
from msgspec import msgpack
from stored_graphs import copy_keys, edited, expected, function, live_key, remains, star, stored

from codehop_queries.db.projects import UnknownProject
from codehop_queries.db.statements import Statement
from codehop_queries.errors import CodehopError, RequestError
from codehop_queries.guard import read, read_all
from codehop_queries.model.rows import Edge, Graph, Node
from codehop_queries.model.schema import FORMAT_VERSION
from codehop_queries.publishing import cleanup, limits, publish, remove
from codehop_queries.publishing.digests import DigestedGraph, digest, digest_name, node_digest
from codehop_queries.publishing.staging import StagedVersion


@pytest.fixture(params=["difference", "staged", "staged in steps"])
def strategy(request, monkeypatch):
    if request.param != "difference":
        monkeypatch.setattr(limits, "DIFFERENCE_NODES", 0)
    if request.param == "staged in steps":
        monkeypatch.setattr(limits, "CUTOVER_ROWS", 3)
        monkeypatch.setattr(limits, "BATCH_ROWS", 24)
    return request.param.split()[0]


@pytest.fixture
def other(database, project):
    name = f"{project}-other"
    publish(database, name, star("a", "b"))
    yield name
    remove(database, name)


def run(database, text, **parameters):
    return database.write(Statement(text), **parameters)


def test_random_edits_leave_what_a_fresh_index_would(database, project, strategy):
    generator = random.Random(strategy)
    graph = edited(Graph([], []), generator, 60)
    publish(database, project, graph)
    for _ in range(25 if strategy == "difference" else 4):
        before, graph = graph, edited(graph, generator, generator.randrange(1, 15))
        same = expected(before, project) == expected(graph, project)
        assert publish(database, project, graph).strategy == ("unchanged" if same else strategy)
        assert stored(database, project) == expected(graph, project)
    assert copy_keys(database, project) == []


def test_the_same_graph_only_brings_the_description_up_to_date(database, project):
    graph = star("a", "b")
    first = publish(database, project, graph, commit="1", dirty=True, details={"skipped": 1})
    shuffled = Graph(graph.nodes[::-1], graph.edges[::-1])
    again = publish(database, project, shuffled, commit="2", details={"skipped": 2})
    assert (first.strategy, first.changed_files, first.nodes, first.edges) == ("staged", 1, 4, 2)
    assert again == replace(first, strategy="unchanged", changed_files=0)
    seen = read(database, project, lambda view: (view.commit, view.project.dirty, view.details()))
    assert seen == ("2", False, {"skipped": 2})


def test_only_the_difference_is_written(database, project):
    graph = star("a", "b", "c")
    graph.nodes.append(function("apart", "b.py"))
    graph.edges.append(Edge("REFERENCES", "a.py::a", "b.py::apart", {}))
    publish(database, project, graph)
    graph.nodes[1].properties["line"] = 7
    graph.edges[0].properties["lines"] = [8]
    del graph.nodes[4], graph.edges[2]
    # A node that is written again loses this value, and an edge gets a new element id.
    run(database, "MATCH (n:Code {project: $project}) SET n.doc = 'untouched'", project=project)
    edges = "MATCH (a:Code {project: $project})-[r]->(b) RETURN [a.name, b.name], elementId(r)"
    before = run(database, edges, project=project)
    assert publish(database, project, graph).changed_files == 1
    written = "MATCH (n:Code {project: $project}) WHERE n.doc IS NULL RETURN n.id AS id"
    assert run(database, written, project=project) == [{"id": graph.nodes[1].id}]
    after = run(database, edges, project=project)
    kept = [row["[a.name, b.name]"] for row in after if row in before]
    assert sorted(kept) == [["a", "apart"], ["b", "hub"]]
    assert len(after) == len(before) - 1


def test_a_project_can_be_empty(database, project, strategy):
    for graph in (Graph([], []), star("a"), Graph([], [])):
        publish(database, project, graph)
        assert stored(database, project) == expected(graph, project)


def test_what_others_added_survives(database, project, other, strategy):
    publish(database, project, star("a", "gone"))
    run(
        database,
        "MATCH (hub:Code {project: $project, name: 'hub'}),"
        " (a:Code {project: $project, name: 'a'}),"
        " (gone:Code {project: $project, name: 'gone'}), (far:Code {project: $other, name: 'a'}) "
        "SET hub:Reviewed, gone:Reviewed, hub.owner = 'payments', hub.`odd key` = [1.5] "
        "CREATE (far)-[:CALLS {lines: [9]}]->(hub), (hub)-[:USES]->(far), (far)-[:USES]->(gone),"
        " (a)-[:CALLS {by: 'hand'}]->(hub), (hub)-[:LOOPS]->(hub), (gone)-[:USES]->(a)",
        project=project,
        other=other,
    )
    graph = star("a", "new")
    graph.nodes[1].label = "Class"
    graph.edges[0].properties["lines"] = [2]
    assert publish(database, project, graph).strategy == strategy

    nodes, edges = expected(graph, project)
    nodes["a.py::hub"][0].add("Reviewed")
    nodes["a.py::hub"][1].update({"owner": "payments", "odd key": [1.5]})
    edges += [
        ("CALLS", "a.py::a", "a.py::hub", {"by": "hand"}),
        ("LOOPS", "a.py::hub", "a.py::hub", {}),
        ("USES", "a.py::hub", "a.py::a", {}),
    ]
    found_nodes, found_edges = stored(database, project)
    assert found_nodes == nodes
    assert len(found_edges) == len(edges)
    assert all(edge in found_edges for edge in edges)
    crossing = run(
        database,
        "MATCH (:Code {project: $other, name: 'a'})-[r]-(n) WHERE r._own IS NULL "
        "RETURN type(r) AS type, r.lines AS lines, n.project AS project, n.name AS name "
        "ORDER BY type",
        other=other,
    )
    assert [tuple(row.values()) for row in crossing] == [
        ("CALLS", [9], project, "hub"),
        ("USES", None, project, "hub"),
    ]


def test_projects_with_the_same_paths_do_not_touch_each_other(database, project, other, strategy):
    state = read(database, other, lambda view: view.project)
    publish(database, project, star("a", "b"))
    publish(database, project, star("c"))
    remove(database, project)
    assert stored(database, other) == expected(star("a", "b"), other)
    assert read(database, other, lambda view: view.project) == state


def test_removal_leaves_nothing_and_generations_never_repeat(database, project, strategy):
    generations = [publish(database, project, star(name)).generation for name in "ab"]
    key = live_key(database, project)
    remove(database, project)
    assert stored(database, project) == ({}, [])
    assert (remains(database, key), copy_keys(database, project)) == (0, [])
    with pytest.raises(UnknownProject):
        remove(database, project)
    generations.append(publish(database, project, star("b")).generation)
    assert generations == sorted(set(generations))


def test_a_batch_for_a_swept_copy_writes_nothing(database, project):
    copy = StagedVersion(database, project)
    cleanup.sweep(database, project, copy.key)
    with pytest.raises(CodehopError, match="stalled"):
        copy.complete(DigestedGraph(star("a", "b")))
    assert remains(database, copy.key) == 0


def test_a_graph_with_the_digests_of_an_earlier_version_is_updated(database, project, strategy):
    old = edited(star(*"abc"), random.Random(1), 60)
    publish(database, project, old)
    parts = defaultdict(dict)
    for node in old.nodes:
        edges = sorted((e.type, e.target, e.properties) for e in old.edges if e.source == node.id)
        parts[digest_name(node)][node.id] = node_digest(node), digest(edges), len(edges)
    rows = [
        {"name": name, "digest": digest((each, None)).hex(), "entries": msgpack.encode(each)}
        for name, each in parts.items()
    ]
    database.write("publishing/set_digests", key=live_key(database, project), rows=rows)

    new = edited(old, random.Random(2), 20)
    assert publish(database, project, new).strategy == strategy
    assert stored(database, project) == expected(new, project)
    assert publish(database, project, new).strategy == "unchanged"


def test_a_graph_damaged_by_hand_is_mended(database, project):
    delete = "MATCH (n:Code {project: $project, name: 'hub'}) DETACH DELETE n"
    publish(database, project, star("a"))
    run(database, delete, project=project)
    assert publish(database, project, star("a", "b")).strategy == "staged"
    assert stored(database, project) == expected(star("a", "b"), project)
    run(database, delete, project=project)
    publish(database, project, star("a", "b"), rebuild=True)
    assert stored(database, project) == expected(star("a", "b"), project)


@pytest.mark.parametrize(
    ("nodes", "edges", "cause"),
    [
        ([Node("Gadget", "g", {})], [], "no label Gadget"),
        ([function("f", colour="red")], [], "no property colour"),
        ([function("hub")], [], "same id"),
        ([function("f" * 9000)], [], "bytes long"),
        ([function("f", doc="\udcff")], [], "not Unicode"),
        ([], [Edge("LIKES", "a.py", "a.py", {})], "no relationship LIKES"),
        ([], [Edge("CALLS", "a.py", "a.py", {"colour": 1})], "no property colour"),
        ([], [Edge("CALLS", "a.py", "nowhere", {})], "not a node"),
        ([], [Edge("CALLS", "a.py", "a.py", {})] * 2, "twice"),
    ],
)
def test_bad_rows_are_refused(database, project, nodes, edges, cause):
    with pytest.raises(CodehopError, match=cause):
        publish(database, project, Graph(star().nodes + nodes, edges))
    assert stored(database, project) == ({}, [])


@pytest.mark.parametrize("name", ["", " ", "a\nb", "x" * 201, "\udcff"])
def test_bad_project_names_are_refused(database, name):
    with pytest.raises(RequestError, match="cannot name a project"):
        publish(database, name, star())


def test_a_newer_format_is_refused(database, project):
    publish(database, project, star("a"))
    version = "MATCH (p:Project {name: $project}) SET p.format_version = $version"
    run(database, version, project=project, version=99)
    try:
        for action in (
            lambda: read(database, project, lambda view: None),
            lambda: read_all(database, lambda: None),
            lambda: publish(database, project, star("b")),
            lambda: publish(database, project, star("b"), rebuild=True),
            lambda: remove(database, project),
        ):
            with pytest.raises(CodehopError, match=r"graph format 99.*Upgrade"):
                action()
    finally:
        run(database, version, project=project, version=FORMAT_VERSION)
    assert stored(database, project) == expected(star("a"), project)
