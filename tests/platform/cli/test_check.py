"""`check`: rules as files, their violations, the baseline, and why a rule is refused."""

import json

import pytest
from annotated import graph_of
from click.testing import CliRunner
from graphs import Sketch
from places import DOCS

from codehop import CodeGraph
from codehop.cli import main
from codehop_queries import raw_cypher
from codehop_queries.publishing import publish, remove

NO_SEND = """// Only `net` may send.
// Use a queue.
MATCH (caller:Code {project: $project})-[call:CALLS]->(:Code {name: 'send'})
RETURN caller, call;
"""


def graph_with(*callers, line=12):
    sketch = Sketch()
    for caller in callers:
        sketch.calls(caller, "net.py::send", lines=[line])
    return sketch.graph


@pytest.fixture
def check(database, cli_env, project, tmp_path, monkeypatch):
    publish(database, project, graph_with("my web.py::view"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/no-send.cypher").write_bytes(NO_SEND.replace("\n", "\r\n").encode("utf-16"))

    def run(*arguments, status):
        given = ["check", *arguments, "--project", project]
        result = CliRunner().invoke(main, given, env=cli_env, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


def test_a_row_is_a_violation_at_its_place_in_every_format(check, settings, project):
    first, summary = check("rules", status=1).stdout.splitlines()
    assert first.startswith("my web.py:12: [no-send] Only `net` may send. Use a queue. (caller: my")
    assert summary.startswith("1 violation of 1 rule.")
    with CodeGraph(settings) as graph:
        assert json.loads(check("rules", "--json", status=1).stdout) == graph.check(
            "rules", project
        )
    (run,) = json.loads(check("rules", "--format", "sarif", status=1).stdout)["runs"]
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == ["no-send"]
    assert [each["locations"][0]["physicalLocation"] for each in run["results"]] == [
        {"artifactLocation": {"uri": "my%20web.py"}, "region": {"startLine": 12}}
    ]


def test_with_a_baseline_only_a_new_violation_fails(check, database, project, tmp_path):
    baseline = "rules", "--baseline", "known.json"
    assert "--update-baseline" in check(*baseline, status=2).stderr
    check(*baseline, "--update-baseline", status=0)
    publish(database, project, graph_with("my web.py::view", line=40))
    assert "1 in the baseline" in check(*baseline, status=0).stdout
    publish(database, project, graph_with("my web.py::view", "job.py::retry"))
    answer = json.loads(check(*baseline, "--json", status=1).stdout)
    assert [each["file"] for each in answer["violations"]] == ["job.py"]
    assert "over 1 violations" in check(*baseline, "--limit", "1", status=2).stderr
    (tmp_path / "rules/no-send.cypher").write_text(NO_SEND.replace(";", " LIMIT 1"))
    assert "LIMIT" in check(*baseline, status=2).stderr
    (tmp_path / "known.json").write_text("[]")
    assert "not a baseline" in check(*baseline, status=2).stderr


def test_a_row_of_ids_has_a_place_and_a_direction(check, database, project, tmp_path):
    rule = "MATCH (a:Code {project: $project})-[:CALLS]->(b) RETURN a.id, b.id"
    (tmp_path / "calls.cypher").write_text(rule)
    assert check("calls.cypher", status=1).stdout.startswith("my web.py:")
    baseline = "calls.cypher", "--baseline", "known.json"
    check(*baseline, "--update-baseline", status=0)
    reversed_call = Sketch()
    reversed_call.calls("net.py::send", "my web.py::view")
    publish(database, project, reversed_call.graph)
    assert check(*baseline, status=1).stdout.startswith("net.py:")


def test_a_rule_does_not_wait_for_other_projects(check, database, project, monkeypatch):
    other, runs = f"{project}-busy", []

    def publish_meanwhile(warnings):
        runs.append(publish(database, other, graph_with("a.py::f", line=len(runs) + 1)))

    monkeypatch.setattr(raw_cypher, "check_names", publish_meanwhile)
    try:
        check("rules", status=1)
    finally:
        remove(database, other)
    assert len(runs) == 1


def test_no_faulty_rule_passes_and_one_run_names_them_all(check, tmp_path):
    faults = {
        "MATCH (n:Fuction) RETURN n": "no label 'Fuction'. Did you mean Function?",
        "MATCH ()-[r:CALS]->() RETURN r": "no relationship type 'CALS'",
        "MATCH (n:Code) WHERE n.fiel = 'a' RETURN n": "no property 'fiel'",
        "MATCH (n:Code {project: $project}) DELETE n": "only reads",
        "MATCH (n RETURN n": "Neo4j refused",
        "RETURN $other": "other",
        "// A comment alone": "holds no query",
        "MATCH ()-[r]->() WHERE type(r) IN ['CALLS', 'CALS'] RETURN r": "type 'CALS'",
        "MATCH (n:Code) WHERE 'Fuction' in labels(n) RETURN n": "no label 'Fuction'",
    }
    for number, text in enumerate(faults):
        (tmp_path / f"rules/{number}.cypher").write_text(text)
    reports = check("rules", status=2).stderr.split("rules/")[1:]
    assert [part in said for part, said in zip(faults.values(), reports, strict=True)] == [True] * 9
    (tmp_path / "empty").mkdir()
    assert "holds no rule" in check("empty", status=2).stderr
    assert "Cannot read" in check("absent.cypher", status=2).stderr


def test_a_name_of_the_schema_is_known_though_no_project_has_used_it(check, tmp_path):
    rule = "MATCH (n:PullRequest {project: $project}) WHERE n.incomplete = 'shallow' RETURN n"
    (tmp_path / "merged.cypher").write_text(rule)
    assert check("merged.cypher", status=0).stdout.startswith("0 violations")


def test_each_rule_of_the_docs_finds_its_violation_and_no_other(check, database, project):
    routes = "import flask, flask_login\napp = flask.Flask('a')\n@app.get('/open')\ndef f(): ...\n"
    files = {
        "platform/web.py": f"{routes}@app.get('/me')\n@flask_login.login_required\ndef g(): ...\n",
        "ingest/__init__.py": "",
        "ingest/parse.py": "import queries.run\nimport neo4j\nqueries.run.old()\n",
        "queries/__init__.py": "",
        "queries/run.py": "import neo4j, warnings\nimport ingest.parse\n"
        "@warnings.deprecated('no')\ndef old(): ...\n",
    }
    publish(database, project, graph_of(files))
    answer = json.loads(check(str(DOCS / "rules"), "--json", status=1).stdout)
    assert [(each["rule"], each["file"], each["line"]) for each in answer["violations"]] == [
        ("authenticated-routes", "platform/web.py", 3),
        ("layers", "queries/run.py", 2),
        ("no-deprecated-calls", "ingest/parse.py", 3),
        ("no-new-cycle", "ingest/parse.py", 1),
        ("no-new-cycle", "queries/run.py", 2),
        ("one-home-for-libraries", "ingest/parse.py", 2),
    ]
    assert (DOCS / "rules/layers.cypher").read_text() in (DOCS / "rules.md").read_text()
