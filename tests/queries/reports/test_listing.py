"""`symbols` and `routes`, from source files through a real server."""

import json

import pytest
from click.testing import CliRunner

from codehop import CodeGraph, RequestError
from codehop.cli import main
from codehop_ingest.graph.searches import MOST

APP = """\
from dataclasses import dataclass
from flask import Flask
app = Flask(__name__)
@dataclass
class Order: ...
def price(): ...
@app.get("/orders/<id>")
def one(id): return price()
app.add_url_rule("/price", view_func=lambda: price())
"""
TEST = """\
from flask import Flask
def test_one():
    Flask("a").add_url_rule("/fake", view_func=print)
"""


@pytest.fixture
def graph(tmp_path, settings, project):
    (tmp_path / "app.py").write_text(APP)
    (tmp_path / "test_app.py").write_text(TEST)
    with CodeGraph(settings) as graph:
        graph.index(tmp_path, project)
        yield graph


def names(answer):
    return [node["name"] for node in answer["nodes"]]


def test_symbols_by_role_and_kind(graph, project):
    assert names(graph.symbols(project)) == ["app", "Order", "price", "one"]
    assert names(graph.symbols(project, roles="test")) == ["test_one"]
    assert names(graph.symbols(project, roles=["model", "endpoint"], kinds="function")) == ["one"]
    assert names(graph.symbols(project, roles="middleware")) == []
    page = graph.symbols(project, limit=2, offset=1)
    assert (names(page), page["total"], page["truncated"]) == (["Order", "price"], 4, True)
    with pytest.raises(RequestError, match="role must be one of test, endpoint"):
        graph.symbols(project, roles="view")


def test_routes_are_listed_and_reached_from_what_they_call(graph, project):
    found = graph.routes(project)["nodes"]
    assert [(r["name"], [h["id"] for h in r["handlers"]], r["inline"]) for r in found] == [
        ("GET /orders/<id>", ["app.py::one"], False),
        ("GET /price", [], True),
    ]
    assert graph.routes(project, include_tests=True)["total"] == 3
    reached = graph.impact("app.py::price", project)["routes"]
    assert {route["id"] for route in reached} == {route["id"] for route in found}


def test_the_commands(graph, project, cli_env):
    def run(*arguments):
        result = CliRunner().invoke(main, [*arguments, "--project", project], env=cli_env)
        assert result.exit_code == 0, result.output
        return result.stdout

    assert [line.split() for line in run("routes").splitlines()[1:3]] == [
        ["GET", "/orders/<id>", "one", "app.py:7", "none"],
        ["GET", "/price", "(inline)", "app.py:9", "none"],
    ]
    assert "add --offset 1" in run("symbols", "--limit", "1")
    listed = json.loads(run("symbols", "--role", "model", "--kind", "class", "--json"))
    assert listed == graph.symbols(project, roles="model")


def test_a_cut_route_says_so_and_what_it_may_run_is_not_dead(tmp_path, settings, project, cli_env):
    numbers = range(MOST + 1)
    source = "from flask import Flask\n" + "".join(f"def h{n}(): ...\n" for n in numbers)
    source += f"def set_up(app: Flask):\n    for h in [{', '.join(f'h{n}' for n in numbers)}]:\n"
    (tmp_path / "app.py").write_text(source + "        app.add_url_rule('/a', view_func=h)\n")
    with CodeGraph(settings) as graph:
        assert [cut["line"] for cut in graph.index(tmp_path, project)["cuts"]] == [MOST + 5]
        assert [route["cut"] for route in graph.routes(project)["nodes"]] == [True]
        assert names(graph.dead_code(project)) == ["set_up"]
        assert len(graph.impact(f"h{MOST}", project)["routes"]) == 1
    listed = CliRunner().invoke(main, ["routes", "--project", project], env=cli_env)
    assert "(search cut short)" in listed.stdout
