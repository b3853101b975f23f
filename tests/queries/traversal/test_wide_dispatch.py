"""Questions about a method with many overrides and callers do not go through their pairs."""

import runpy
import sys
import uuid

import pytest
from places import ROOT

from codehop import CodeGraph

SHAPES = runpy.run_path(ROOT / "benchmarks/speed/hard_shapes.py")["SHAPES"]
SIZES = (40, 160)


@pytest.fixture(scope="module")
def indexed(settings, tmp_path_factory):
    projects = {size: f"test-{uuid.uuid4().hex[:12]}" for size in SIZES}
    with CodeGraph(settings) as graph:
        for size, project in projects.items():
            folder = tmp_path_factory.mktemp("wide")
            for path, text in (
                SHAPES["python: a value through overrides and callers"].make(size).items()
            ):
                (folder / path).write_text(text)
            graph.index(folder, project)
        yield graph, projects
        for project in projects.values():
            graph.remove(project)


def value(graph, project):
    return graph.trace_path("Top", project, "inbound", parameter_name="x")["nodes"]


def flows(graph, project):
    return graph.trace_path("Top", project, "inbound", 2, edge_types=["DATA_FLOWS"])["nodes"]


def plan(graph, project):
    question = "callers of `Top`, then their callers"
    return graph.intelligent_code_search(question, project, limit=1000)["results"]


@pytest.mark.parametrize("ask", [value, flows, plan])
def test_the_work_grows_with_the_answer(indexed, ask):
    graph, projects = indexed
    calls = dict.fromkeys(SIZES, 0)
    for size, project in projects.items():

        def note(frame, event, argument, size=size):
            calls[size] += "codehop_queries" in frame.f_code.co_filename

        assert {f"F{n}" for n in range(size)} <= {node["name"] for node in ask(graph, project)}
        sys.setprofile(note)
        try:
            ask(graph, project)
        finally:
            sys.setprofile(None)
    assert calls[160] < 4.4 * calls[40]
