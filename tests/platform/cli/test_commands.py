"""The commands: their JSON, their text, their errors and their exit statuses."""

import json
import signal
import subprocess
import sys
import uuid

import pytest
from click.testing import CliRunner
from graphs import Sketch

from codehop import CodeGraph
from codehop.cli import main
from codehop_queries.publishing import publish

COMMIT = "0123456789abcdef" * 2
ODD = '[bold]"x"<b>\x1b[2J\n%%{init}%%'


@pytest.fixture(scope="module")
def name(database, settings):
    sketch = Sketch()
    sketch.calls("web.py::view", "pay.py::pay", "net.py::send", lines=[12, 30])
    sketch.calls("job.py::retry", "net.py::send", lines=[5])
    sketch.calls("tests/t.py::test_send", "net.py::send")
    sketch.calls("tests/t.py::test_lonely", "lonely")
    sketch.unresolved("mail.py::notify", "send")
    sketch.calls(f"odd.py::{ODD}", "plain")
    sketch.node("a.py::twin")
    sketch.node("b.py::twin")
    for number in range(1200):
        sketch.node(f"filler{number}")
    project = f"test-{uuid.uuid4().hex[:12]}"
    publish(database, project, sketch.graph, commit=COMMIT)
    yield project
    with CodeGraph(settings) as graph:
        graph.remove(project)


@pytest.fixture
def codehop(cli_env, name):
    def run(*arguments, status=0, project=True):
        chosen = ["--project", name] if project else []
        result = CliRunner().invoke(
            main, [*arguments, *chosen], env=cli_env, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    return run


def test_json_is_what_the_facade_returns(codehop, settings, name):
    query = "MATCH (n:Symbol {project: $project, name: $name}) RETURN n.id AS id, $n + 1 AS next"
    with CodeGraph(settings) as graph:
        for arguments, expected in [
            (["trace", "send"], graph.trace_path("send", name)),
            (["path", "view", "send"], graph.shortest_path("view", "send", name)),
            (["rank", "send"], graph.rank(["send"], name)),
        ]:
            assert json.loads(codehop(*arguments, "--json").stdout) == expected
            assert expected["commit"] == COMMIT
        exported = codehop("export", "--edge-type", "CALLS").stdout.splitlines()
        assert list(map(json.loads, exported)) == graph.export(name, edge_types=["CALLS"])
        assert len(exported) == 6
    table = codehop("cypher", query, "--param", "name=send", "--param", "n=1", "--json")
    assert json.loads(table.stdout)["rows"] == [["net.py::send", 2]]
    assert json.loads(table.stdout)["commits"][name] == COMMIT


def test_a_parameter_that_only_begins_with_project_needs_no_project(codehop, database, settings):
    sketch, other = Sketch(), f"test-{uuid.uuid4().hex[:12]}"
    sketch.node("main")
    publish(database, other, sketch.graph)  # of two projects, neither is the default
    try:
        table = codehop("cypher", "RETURN $projects", "--param=projects=2", "--json", project=False)
    finally:
        with CodeGraph(settings) as graph:
            graph.remove(other)
    assert json.loads(table.stdout)["rows"] == [[2]]


def test_a_trace_as_a_tree(codehop, name):
    assert codehop("trace", "send", "--risk-labels").stdout.splitlines() == [
        "send  net.py:5",
        "",
        "Callers",
        "├─ CRITICAL retry  job.py:5",
        "└─ CRITICAL pay  pay.py:12  (also line 30)",
        "   └─ HIGH view  web.py:12  (also line 30)",
        "",
        "Callees: none found",
        "",
        "Possible callers: 1 with an unresolved call of a matching name",
        "hop  symbol  call       name called",
        "1    notify  mail.py:7  send",
        "",
        f"3 nodes within 3 hops. Project {name} at commit 0123456789ab.",
        "Hidden: 1 node in tests. Add --include-tests to see them.",
    ]


def test_text_says_what_was_cut_or_hidden(codehop):
    assert "For the rest, use --offset 2" in codehop("trace", "send", "--limit", "2").stdout
    later = codehop("trace", "send", "--offset", "2").stdout
    assert "pay.py::pay (on an earlier page)\n└─ view" in later
    assert "past the last node" in codehop("trace", "send", "--offset", "9").stdout
    assert "Hidden: 1 node in tests" in codehop("trace", "lonely").stdout
    assert "One runs the other way" in codehop("path", "send", "view").stdout
    assert "raise --limit" in codehop("rank", "send", "--limit", "1").stdout
    assert "raise --limit" in codehop("cypher", "UNWIND [1, 2] AS n RETURN n", "--limit=1").stdout


def test_a_path_as_text_and_as_a_diagram(codehop):
    assert codehop("path", "view", "send").stdout.splitlines()[:4] == [
        "Path: 2 hops, cost 2.00",
        "  view  web.py:1",
        "→ pay  pay.py:3  (from lines 12, 30)",
        "→ send  net.py:5  (from lines 12, 30)",
    ]
    assert codehop("path", "pay", "send", "--format", "mermaid").stdout.splitlines()[:4] == [
        "flowchart LR",
        '  n0["pay<br/>pay.py:3"]',
        '  n1["send<br/>net.py:5"]',
        "  n0 --> n1",
    ]


def test_an_odd_name_stays_text(codehop):
    spelled = '[bold]"x"<b>\\x1b[2J\\n%%{init}%%'
    assert spelled in codehop("trace", "plain").stdout
    assert spelled in codehop("rank", "plain").stdout
    assert spelled in codehop("trace", ODD + "x", status=2).stderr
    for arguments in (["trace", "plain"], ["path", "plain", ODD]):
        diagram = codehop(*arguments, "--format", "mermaid").stdout
        boxes = [line for line in diagram.splitlines() if '["' in line]
        assert [(box.count('"'), box.count("["), box.count("<")) for box in boxes] == [
            (2, 1, 1)
        ] * 2
        assert "%%{" not in diagram
        assert "\x1b" not in diagram


@pytest.mark.parametrize(
    ("arguments", "key", "ids"),
    [
        (["trace", "twin"], "candidates", ["a.py::twin", "b.py::twin"]),
        (["path", "view", "sned"], "suggestions", ["net.py::send"]),
        (["trace", "send", "--depth", "99"], "candidates", []),
        (["trace", "send", "--no-such-flag"], "candidates", []),
        (["cypher", "CREATE (n)"], "candidates", []),
        (["cypher", "RETURN 1", "--param", "x"], "candidates", []),
    ],
)
def test_a_wrong_request_exits_2_with_one_json_value(codehop, arguments, key, ids):
    result = codehop(*arguments, "--json", status=2)
    answer = json.loads(result.stdout)
    assert answer["error"] in result.stderr
    assert [symbol["id"] for symbol in answer.get(key, [])] == ids
    assert codehop(*arguments, status=2).stdout == ""


def test_a_project_name_of_undecodable_bytes_is_a_wrong_request(codehop):
    result = codehop("trace", "send", "--project", "caf\udce9", status=2, project=False)
    assert "not UTF-8" in result.stderr


def test_a_failure_exits_1(codehop):
    result = codehop("projects", "--json", "--neo4j-database", "absent", status=1, project=False)
    assert "no database named 'absent'" in json.loads(result.stdout)["error"]


def test_projects_and_remove(codehop, database, project):
    sketch = Sketch()
    sketch.node("f")
    publish(database, project, sketch.graph)
    assert project in codehop("projects", project=False).stdout
    assert codehop("remove", project, project=False).stdout == f"Removed {project}.\n"
    listed = json.loads(codehop("projects", "--json", project=False).stdout)["projects"]
    assert project not in [each["name"] for each in listed]
    assert "no project named" in codehop("remove", project, status=2, project=False).stderr


@pytest.mark.parametrize(("ending", "status"), [("closed pipe", 141), ("Ctrl-C", 130)])
def test_ending_early_is_quiet(cli_env, name, ending, status):
    """The export is larger than a pipe holds, so the command is still writing when it is ended."""
    command = [sys.executable, "-m", "codehop", "export", "--project", name]
    with subprocess.Popen(
        command,
        env=cli_env,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert json.loads(process.stdout.readline())["type"]
        if ending == "Ctrl-C":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read().strip() == b""
        assert process.wait() == status
