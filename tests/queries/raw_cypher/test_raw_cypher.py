"""A user's own Cypher reads the graph and does nothing else."""

import json
import socket

import pytest
from stored_graphs import expected, star, stored

from codehop_queries.errors import CodehopError, RequestError
from codehop_queries.publishing import publish
from codehop_queries.raw_cypher import cypher, read_only

MINE = "(n:Function {project: $p})"


def test_rows_columns_and_parameters(database, project):
    publish(database, project, star("a", "b"))
    text = f"MATCH {MINE} RETURN n.name AS name, n.line ORDER BY name;"
    assert cypher(database, text, {"p": project}, limit=3) == {
        "columns": ["name", "n.line"],
        "rows": [["a", 1], ["b", 1], ["hub", 1]],
        "truncated": False,
    }


def test_a_huge_answer_is_cut_without_being_computed(database):
    text = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN b"
    answer = cypher(database, text, limit=2)
    assert (answer["rows"], answer["truncated"]) == ([[1], [2]], True)


def test_a_slow_query_is_stopped(database):
    text = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)"
    with pytest.raises(CodehopError, match=r"stopped after 0\.2 s"):
        cypher(database, text, timeout=0.2)


def test_every_value_fits_json(database, project):
    publish(database, project, star("a"))
    text = (
        f"MATCH path = {MINE}-[r:CALLS]->() RETURN n, r, path, date('2024-02-29'), "
        "duration('PT90S'), point({x: 1, y: 2}), 0.0 / 0.0, {at: [datetime('2024-01-01T00:00Z')]}"
    )
    (row,) = json.loads(json.dumps(cypher(database, text, {"p": project}), allow_nan=False))["rows"]
    node, edge, path, *plain = row
    assert (node["labels"], node["properties"]["name"]) == (["Code", "Function", "Symbol"], "a")
    assert (edge["type"], edge["start"]) == ("CALLS", node["element_id"])
    assert edge["properties"] == {"lines": [1]}
    assert (path["nodes"][0], path["relationships"]) == (node, [edge])
    assert plain == [
        "2024-02-29",
        "PT1M30S",
        {"srid": 7203, "coordinates": [1.0, 2.0]},
        "nan",
        {"at": ["2024-01-01T00:00:00.000000000+00:00"]},
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"MATCH {MINE}<-[:CALLS*1..3]-(m) RETURN DISTINCT m.name ORDER BY m.name SKIP 0 LIMIT 5",
        f"MATCH {MINE} OPTIONAL MATCH (n)-[call:CALLS]->(m) RETURN n.name, collect(call.lines)",
        f"MATCH {MINE} WHERE NOT (n)<-[:CALLS]-() OR n.line > 3 RETURN [(n)-->(m) | m.name]",
        f"MATCH {MINE}, (m:Code {{project: $p, name: 'hub'}}) WHERE n <> m "
        "MATCH s = shortestPath((n)-[*]->(m)) RETURN length(s)",
        f"MATCH s = SHORTEST 2 {MINE}(()-[:CALLS]->()){{1,3}}(m) RETURN length(s)",
        f"MATCH {MINE}((a)-[:CALLS]->(b)-[:CALLS]-(c)){{0,2}}(m) RETURN count(*)",
        f"MATCH {MINE} CALL (n) {{ RETURN 1 AS x UNION RETURN 2 AS x }} RETURN sum(x)",
        "MATCH ()-[r:CALLS]->() RETURN count(r)",
        "MATCH (n:Class|Function) RETURN n LIMIT 1",
        "CALL db.labels()",
        "SHOW INDEXES YIELD name",
        "RETURN gds.version(), duration.between(date(), date()), 'caf\\u00e9'",
        "RETURN 'LOAD CSV os.system(x)' AS `load csv` // gds.graph.drop('x')",
    ],
)
def test_ordinary_reads_are_allowed(database, project, text):
    publish(database, project, star("a"))
    assert cypher(database, text, {"p": project})["rows"]


@pytest.mark.parametrize(
    "text",
    [
        f"MATCH {MINE} DETACH DELETE n",
        f"MATCH {MINE} SET n.name = 'x'",
        "CREATE (:Code {project: $p, id: 'x'})",
        f"MATCH {MINE} CALL (n) {{ REMOVE n.name }} RETURN 1",
        "DROP INDEX no_such_index IF EXISTS",
        "SHOW USERS",
        "SHOW TRANSACTIONS",
        "SHOW SETTINGS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CALL dbms.listConfig",
        "CALL gds.graph.drop($p, false)",
        "CALL `gds`.`graph` /* */ . drop($p, false)",
        "CALL gds.pageRank.mutate($p, {mutateProperty: 'x'})",
        f"MATCH {MINE} RETURN gds.graph.project($p, n, n)",
        "RETURN [x IN [1] | COLLECT { CALL dbms.listConfig() YIELD name RETURN name }]",
    ],
)
def test_anything_else_is_refused(database, project, text):
    publish(database, project, star("a"))
    with pytest.raises(RequestError, match="only reads"):
        cypher(database, text, {"p": project})
    assert stored(database, project) == expected(star("a"), project)


@pytest.mark.parametrize(
    "text",
    [
        "LOAD CSV FROM $url AS row RETURN row",
        "load /* a */ // b\n csv FROM $url AS row RETURN row",
        "RETURN [x IN [1] | COLLECT { LOAD CSV FROM $url AS row RETURN row }]",
        "\\u004cOAD CSV FROM $url AS row RETURN row",
    ],
)
def test_files_and_urls_are_not_read(database, tmp_path, text):
    (tmp_path / "private.csv").write_text("secret\n")
    with socket.create_server(("127.0.0.1", 0)) as server:
        served = f"http://127.0.0.1:{server.getsockname()[1]}/"
        for url in (served, (tmp_path / "private.csv").as_uri()):
            with pytest.raises(RequestError, match=r"only reads|character itself"):
                cypher(database, text, {"url": url})
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_plan_alone_refuses_load_csv(database, tmp_path, monkeypatch):
    monkeypatch.setattr(read_only, "check_text", lambda text: None)
    with pytest.raises(RequestError, match="does not allow LoadCSV"):
        cypher(database, "LOAD CSV FROM $url AS r RETURN r", {"url": (tmp_path / "a").as_uri()})


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("MATCH (n RETURN n", {}, r"Invalid input.*\(line 1, column 10\)\n.MATCH"),
        ("RETURN 1; RETURN 2", {}, "one statement"),
        ("RETURN $missing", {}, "missing"),
        ("RETURN 1 / 0", {}, "by zero"),
        ("RETURN $x", {"parameters": {"x": 2**70}}, "cannot be sent"),
        ("RETURN '\udcff'", {}, "cannot be sent"),
        (" ", {}, "characters"),
        ("RETURN 1", {"limit": 0}, "row limit"),
        ("RETURN 1", {"timeout": 0}, "time limit"),
    ],
)
def test_a_wrong_request_says_why(database, text, options, message):
    with pytest.raises(RequestError, match=message):
        cypher(database, text, **options)
    assert cypher(database, "RETURN 1")["rows"] == [[1]]
