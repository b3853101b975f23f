"""What a trace follows, hides, pages and warns of."""

import uuid
from itertools import product

import pytest
from graphs import Sketch

from codehop import CodeGraph, RequestError
from codehop_queries.db.statements import Statement, statement
from codehop_queries.publishing import publish


def _sketch():
    sketch = Sketch()
    sketch.calls("f5", "f4", "f3", "f2", "f1", "f0")
    sketch.unresolved("near", "f0", lines=[3, 9])
    sketch.unresolved("near", "f1")
    sketch.unresolved("far", "f1")
    sketch.unresolved("beyond", "f2")
    sketch.unresolved("f2", "f0")
    sketch.unresolved("tests/t.py::maybe", "f0")
    sketch.unresolved("f0", "mystery")
    sketch.node("f0", external_calls=["os.stat", "os.stat"], external_lines=[8, 4])
    sketch.edge("REFERENCES", "registry", "f0", lines=[1])

    for subtype, supertype in [("A", "Base"), ("B", "Base"), ("Leaf", "B"), ("Plain", "Base")]:
        sketch.edge("INHERITS", subtype, supertype)
    for override, declared in [("A", "Base"), ("B", "Base"), ("Leaf", "B")]:
        sketch.edge("OVERRIDES", f"{override}.save", f"{declared}.save")
    sketch.edge("INHERITS", "Mixed", "Base")
    sketch.edge("INHERITS", "Both", "Mixed")
    sketch.edge("INHERITS", "Both", "A")
    sketch.calls("store", "Base.save", dispatch=True, lines=[4])
    sketch.calls("A.save", "Base.save", dispatch=False)
    sketch.calls("only_a", "A.save", dispatch=True)
    sketch.calls("Plain.run", "Base.save", dispatch=True, receivers=["app.py::Plain"])
    sketch.calls("Mixed.run", "Base.save", dispatch=True, receivers=["app.py::Mixed"])

    sketch.calls("runner", "tests/t.py::test_core", "core")
    sketch.calls("user", "core")

    # Every one of these calls every other, so there are more paths than could ever be listed.
    for caller, callee in product(range(25), repeat=2):
        sketch.calls(f"knot{caller:02}", f"knot{callee:02}")
    sketch.calls("top", "right", "bottom")
    sketch.calls("top", "left", "bottom")
    return sketch


@pytest.fixture(scope="module")
def name(database, settings):
    project = f"test-{uuid.uuid4().hex[:12]}"
    publish(database, project, _sketch().graph, commit="c0ffee")
    yield project
    with CodeGraph(settings) as graph:
        graph.remove(project)


@pytest.fixture(scope="module")
def trace(settings, name):
    with CodeGraph(settings) as graph:
        yield lambda symbol, *rest, **options: graph.trace_path(symbol, name, *rest, **options)


def rows(result, *keys, of="nodes"):
    def short(value):
        return value.removeprefix("app.py::") if isinstance(value, str) else value

    return [tuple(short(row[key]) for key in ("id", *keys)) for row in result[of]]


def test_rows_carry_hop_parent_lines_and_risk(trace, name):
    result = trace("f0", "callers", 5, risk_labels=True)
    assert result["commit"] == "c0ffee"
    assert [row["risk"] for row in result["nodes"]] == ["CRITICAL", "HIGH", "MEDIUM", "LOW", "LOW"]
    assert result["nodes"][0] == {
        "id": "app.py::f1",
        "project": name,
        "name": "f1",
        "kind": "function",
        "file": "app.py",
        "line": 5,
        "hop": 1,
        "direction": "inbound",
        "parent": "app.py::f0",
        "parent_project": name,
        "edge_type": "CALLS",
        "lines": [2],
        "via": None,
        "risk": "CRITICAL",
        "is_test": False,
    }


def test_both_is_two_directed_walks_and_any_is_one(trace):
    assert rows(trace("left"), "direction") == [("top", "inbound"), ("bottom", "outbound")]
    assert rows(trace("left", "any"), "hop") == [("top", 1), ("bottom", 1), ("right", 2)]


def test_the_parent_is_the_first_by_id(trace):
    assert rows(trace("top", "callees"), "parent")[-1] == ("bottom", "left")


def test_callers_of_an_override_are_not_its_siblings_callers_or_super_calls(trace):
    assert rows(trace("Leaf.save", "inbound"), "via", "lines") == [("store", "Base.save", [4])]


def test_a_receiver_reaches_a_class_with_which_it_shares_a_subtype(trace):
    assert rows(trace("A.save", "inbound"), "via") == [
        ("Mixed.run", "Base.save"),
        ("only_a", None),
        ("store", "Base.save"),
    ]


def test_a_call_reaches_the_overrides_that_can_take_it(trace):
    assert rows(trace("store", "outbound"), "hop", "via") == [
        ("A.save", 1, "Base.save"),
        ("B.save", 1, "Base.save"),
        ("Base.save", 1, None),
        ("Leaf.save", 1, "Base.save"),
    ]
    assert rows(trace("only_a", "outbound")) == [("A.save",), ("Base.save",)]
    assert rows(trace("Plain.run", "outbound")) == [("Base.save",)]


def test_a_walk_stops_at_hidden_tests_and_counts_what_it_missed(trace):
    result = trace("core", "inbound")
    assert rows(result) == [("user",)]
    assert (result["hidden_tests"], result["hidden_behind_tests"]) == (1, 1)
    result = trace("core", "inbound", include_tests=True)
    assert rows(result, "is_test") == [
        ("user", False),
        ("tests/t.py::test_core", True),
        ("runner", False),
    ]
    assert (result["hidden_tests"], result["hidden_behind_tests"]) == (0, 0)


def test_possible_callers_are_those_that_the_walk_might_have_reached(trace):
    result = trace("f0", "inbound", 2)
    assert rows(result, "calls", "target", "hop", "lines", of="possible_callers") == [
        ("near", "f0", "f0", 1, [3, 9]),
        ("far", "f1", "f1", 2, [7]),
    ]
    assert result["possible_callers_hidden_tests"] == 1
    bounded = trace("f0", "inbound", 3, possible_limit=1, include_tests=True)
    assert (len(bounded["possible_callers"]), bounded["possible_callers_total"]) == (1, 4)
    assert trace("f0", "outbound")["possible_callers"] == []


def test_what_leads_to_no_node_is_still_told(trace):
    result = trace("f0")
    assert result["unresolved_calls"] == [{"name": "mystery", "lines": [7]}]
    assert result["external_calls"] == [{"name": "os.stat", "lines": [4, 8]}]
    assert result["other_edges"] == {"REFERENCES": 1}


def test_pages_of_a_dense_cycle_add_up_to_the_whole(trace):
    whole = trace("knot00", "inbound", 15)
    pages = [trace("knot00", "inbound", 15, limit=12, offset=offset) for offset in (0, 12, 24)]
    assert [(page["total"], page["truncated"]) for page in pages] == [
        (24, True),
        (24, False),
        (24, False),
    ]
    assert [node for page in pages for node in page["nodes"]] == whole["nodes"]


@pytest.mark.parametrize(
    "query",
    [
        statement("walk/reach", types=["CALLS"], hops=14),
        statement("walk/reach", types=["CALLS", "REFERENCES"], hops=14),
        statement("walk/edges", types=["CALLS"]),
    ],
    ids=range(3),
)
def test_every_variable_length_expansion_prunes(database, name, query):
    found = planned(database, query, keys=["a"], dispatch=True, only={"listed": 1})
    assert {each for each in found if "VarLength" in each} == {"VarLengthExpand(Pruning,BFS,All)"}
    assert not [each for each in found if "Scan" in each]


def test_possible_callers_are_found_without_a_scan(database, name):
    query = statement("trace/details")
    found = planned(
        database, query, project=name, targets=["a"] * 50, known=[], include_tests=False, limit=1
    )
    assert "NodeByElementIdSeek" in found
    assert not [each for each in found if "Scan" in each]


def planned(database, query, **parameters):
    def operators(plan):
        yield plan["operatorType"].split("@")[0]
        for child in plan.get("children", []):
            yield from operators(child)

    summary = database.reading(
        lambda transaction: transaction.driver.run(f"EXPLAIN {query.text}", parameters).consume()
    )
    return set(operators(summary.plan))


def test_a_teams_own_types_and_nodes(database, settings, project):
    sketch = Sketch()
    sketch.calls("pay", "send")
    publish(database, project, sketch.graph)
    add = """MATCH (f:Code {project: $project, name: 'pay'})
        CREATE (f)<-[:`looks after` {lines: 'many'}]-(:Squad {name: 'payments', project: $project})
               <-[:`looks after`]-(:Squad {id: 7, project: $project})"""
    database.write(Statement(add), project=project)
    types = ["calls", "looks after"]
    try:
        with CodeGraph(settings) as graph:
            result = graph.trace_path("send", project, "inbound", edge_types=types)
            assert [(n["name"], n["kind"], n["edge_type"]) for n in result["nodes"]] == [
                ("pay", "function", "CALLS"),
                ("payments", "squad", "looks after"),
                ("7", "squad", "looks after"),
            ]
            for algorithm in ("bfs", "dijkstra", "astar"):
                found = graph.shortest_path(
                    "7", "send", project, algorithm=algorithm, edge_types=types
                )
                assert found["paths"][0]["distance"] == 3
            ranking = graph.rank("payments", project, direction="outbound", edge_types=types)
            assert [node["name"] for node in ranking["nodes"]] == ["pay", "send"]
    finally:
        drop = Statement("MATCH (n:Squad {project: $project}) DETACH DELETE n")
        database.write(drop, project=project)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"edge_types": ["CALS"]}, "no edge type 'CALS'. Its types are .*CALLS"),
        ({"edge_types": ["CALLS`]-() DELETE n //"]}, "no edge type"),
        ({"depth": 0}, "depth must be a whole number from 1 to 15"),
        ({"depth": 16}, "from 1 to 15"),
        ({"depth": "3"}, "whole number"),
        ({"limit": 0}, "limit must be"),
        ({"offset": -1}, "offset must be"),
        ({"direction": "up"}, "direction must be one of inbound"),
    ],
)
def test_a_wrong_request_says_what_is_allowed(trace, options, message):
    with pytest.raises(RequestError, match=message):
        trace("f0", **options)
