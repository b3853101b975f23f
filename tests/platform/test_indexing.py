"""`index` from the façade and the command line, into a real Neo4j."""

import json
import shlex
import socket

import pytest
from click.testing import CliRunner
from folders import git, repository, write

from codehop.cli import main
from codehop.facade import CodeGraph
from codehop_queries.db.projects import list_projects
from codehop_queries.errors import CodehopError, RequestError

FILES = {
    "-my lib.py": "def helper():\n    pass\n\ndef one():\n    helper()\n    print()\n",
    "b.py": "def two(anything):\n    anything.go()\n",
    "typo.py": "def bad(:\n",
    "[red]\x1b.zig": "",
}


@pytest.fixture
def graph(settings, tmp_path):
    with CodeGraph(settings.model_copy(update={"cache": tmp_path / "cache"})) as opened:
        yield opened


@pytest.fixture
def codehop(cli_env, tmp_path):
    runner = CliRunner(env=cli_env | {"CODEHOP_CACHE": str(tmp_path / "cache")})
    return lambda *words: runner.invoke(main, list(map(str, words)), catch_exceptions=False)


def test_a_first_index_and_updates(graph, tmp_path, project):
    root = repository(tmp_path / project, FILES)
    first = graph.index(root)
    assert (first["project"], first["commit"]) == (project, git(root, "rev-parse", "HEAD"))
    assert (first["files"], first["changed_files"], first["dirty"]) == (3, 3, False)
    assert first["calls"] == {"resolved": 1, "external": 1, "unresolved": 1}
    assert first["skipped"] == [{"file": "[red]\x1b.zig", "reason": "language not read yet: Zig"}]
    assert [entry["file"] for entry in first["syntax_problems"]] == ["typo.py"]
    nothing = {"changed_files": 0, "parsed_files": 0, "resolved_files": 0, "why_resolved": []}
    assert graph.index(root) == first | nothing

    edited = graph.index(write(root, {"b.py": FILES["b.py"] + "def three():\n    pass\n"}))
    assert (edited["changed_files"], edited["parsed_files"], edited["dirty"]) == (1, 1, True)
    assert edited["symbols"] == first["symbols"] + 1


@pytest.mark.parametrize("wrong", ["missing", "root/b.py", "empty"])
def test_a_wrong_path_leaves_the_project_alone(graph, database, tmp_path, project, wrong):
    graph.index(write(tmp_path / "root", FILES), project)
    write(tmp_path / "empty")
    with pytest.raises(RequestError, match=wrong):
        graph.index(tmp_path / wrong, project)
    assert [each.files for each in list_projects(database) if each.name == project] == [3]


def test_a_server_that_cannot_be_reached(settings, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{closed.getsockname()[1]}"
        elsewhere = settings.model_copy(update={"neo4j_uri": uri, "cache": tmp_path / "cache"})
        with CodeGraph(elsewhere) as graph, pytest.raises(CodehopError, match=uri):
            graph.index(write(tmp_path / "root", "a.py"))


def test_the_summary_ends_in_a_command_that_works(codehop, tmp_path, project):
    done = codehop("index", write(tmp_path / "root", FILES), "--project", project)
    assert "Parsing" in done.stderr
    assert "3 files (3 changed)" in done.stdout
    assert "66% of 3 calls resolved" in done.stdout
    assert "language not read yet: Zig: [red]\\x1b.zig" in done.stdout
    assert "Syntax errors in 1 file" in done.stdout
    _, command, *words = shlex.split(done.stdout.partition("Try: ")[2])
    traced = json.loads(codehop(command, "--json", *words).stdout)
    assert [node["name"] for node in traced["nodes"]] == ["one"]


def test_json_and_exit_status(codehop, tmp_path, project):
    done = codehop("index", write(tmp_path / project, "a.py"), "--json")
    contract = {"project", "commit", "files", "changed_files", "nodes", "edges", "skipped"}
    assert contract <= json.loads(done.stdout).keys()
    assert codehop("index", tmp_path / "missing").exit_code == 2
    assert codehop("index", tmp_path / project, "--project", " ").exit_code == 2
