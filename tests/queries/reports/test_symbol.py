"""`symbol`, and the source that the graph keeps for it."""

import json

import pytest
from click.testing import CliRunner
from folders import write
from graphs import Sketch

from codehop import CodeGraph, RequestError
from codehop.cli import main
from codehop_ingest.pipeline import ingest
from codehop_queries.publishing import publish

LIB = """\
import functools


class Base:
    def run(self):
        pass


class Child(Base):
    @functools.cache
    def run(self):
        # café\f \x1b[2J
        return helper()


def helper():
    pass


def use(base: Base):
    base.run()
"""


@pytest.fixture
def graph(settings):
    with CodeGraph(settings) as opened:
        yield opened


@pytest.fixture
def index(database, project, tmp_path):
    def run(files, **options):
        return publish(database, project, ingest(write(tmp_path, files)).graph, **options)

    return run


def neighbours(answer):
    return {
        (group["edge_type"], group["direction"]): [node["id"] for node in group["nodes"]]
        for group in answer["neighbours"]
    }


def test_a_definition_has_its_source_and_neighbours(graph, index, project, tmp_path, cli_env):
    index({"lib.py": LIB.replace("\n", "\r\n").encode("utf-16"), "empty.py": ""})
    (tmp_path / "lib.py").unlink()

    answer = graph.symbol("Child.run", project)
    text = "\n".join(LIB.split("\n")[9:13])
    assert answer["source"] == {"line": 10, "end_line": 13, "text": text, "truncated": False}
    assert neighbours(answer) == {
        ("CALLS", "inbound"): ["lib.py::use"],
        ("CALLS", "outbound"): ["lib.py::helper"],
        ("CONTAINS", "inbound"): ["lib.py::Child"],
        ("OVERRIDES", "outbound"): ["lib.py::Base.run"],
    }
    assert answer["neighbours"][0]["nodes"][0]["via"] == "lib.py::Base.run"

    part = graph.symbol("lib.py", project, from_line=4, source_lines=1, limit=1)
    assert part["source"] == {"line": 4, "end_line": 4, "text": "class Base:", "truncated": True}
    assert (part["truncated"], part["neighbours"][0]["total"]) == (True, 4)
    assert graph.symbol("lib.py", project)["source"]["text"] + "\n" == LIB
    assert graph.symbol("empty.py", project)["source"]["text"] == ""
    assert graph.symbol("package:functools", project)["source"] is None
    with pytest.raises(RequestError, match="spans lines 10 to 13"):
        graph.symbol("Child.run", project, from_line=14)

    command = ["symbol", "Child.run", "--project", project]
    shown = CliRunner(env=cli_env).invoke(main, command).stdout
    assert "12          # café\\x0c \\x1b[2J" in shown
    assert "use  lib.py:21  (through Base.run)" in shown
    assert json.loads(CliRunner(env=cli_env).invoke(main, [*command, "--json"]).stdout) == answer


def test_the_source_follows_each_route_and_shows_nowhere_else(graph, index, project):
    def source():
        return graph.symbol("helper", project)["source"]["text"]

    index({"lib.py": "def helper():\n    pass  # first\n"})
    edited = index({"lib.py": "def helper():\n    pass  # second\n"})
    assert (edited.strategy, edited.changed_files) == ("difference", 1)
    assert source().endswith("# second")
    assert (
        index({"lib.py": "def helper():\n    pass  # third\n"}, rebuild=True).strategy == "staged"
    )
    assert source().endswith("# third")

    query = "MATCH (n:Code {project: $project}) RETURN properties(n)"
    assert "# third" not in str((graph.cypher(query, project=project), graph.export(project)))


def test_a_graph_without_sources_still_answers(graph, database, project):
    sketch = Sketch()
    sketch.calls("f", "g")
    publish(database, project, sketch.graph)
    answer = graph.symbol("g", project)
    assert (answer["source"], neighbours(answer)["CALLS", "inbound"]) == (None, ["app.py::f"])
