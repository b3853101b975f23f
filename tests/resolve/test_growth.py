"""Small versions of the hard-input benchmark's projects. Work is counted in calls, not timed."""

import runpy
import threading
from itertools import count
from pathlib import Path

import pytest
from annotated import graph_of

from codehop_ingest import deep
from codehop_ingest.resolve import declarations, hierarchy, memo
from codehop_queries.errors import CodehopError

SHAPES = runpy.run_path(Path(__file__).parents[2] / "benchmarks/speed/hard_shapes.py")["SHAPES"]
# Its bounds are too many to lower, so only the benchmark sees it grow past them.
del SHAPES["python: writes and reads of one variable"]


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(hierarchy, "MOST_GENERATIONS", 5)
    monkeypatch.setattr(declarations, "MOST_WRITES", 5)


def calls_to_link(files):
    counter = count()
    threading.setprofile(lambda *_: next(counter))
    try:
        graph_of(files)
    finally:
        threading.setprofile(None)
    return next(counter)


def edges(graph, kind):
    names = {node.id: node.id.rpartition("::")[2] for node in graph.nodes}
    return {(names[e.source], names[e.target]) for e in graph.edges if e.type == kind}


@pytest.mark.parametrize("name", SHAPES)
def test_each_further_piece_costs_the_same(name):
    make = SHAPES[name].make
    assert any(callee.endswith("Top") for _, callee in edges(graph_of(make(10)), "CALLS"))
    small, middle, large = (calls_to_link(make(size)) for size in (10, 20, 30))
    assert 0 < large - middle < 1.08 * (middle - small)


def test_a_call_past_the_last_generation_is_kept_as_unresolved():
    graph = graph_of(SHAPES["go: deep inheritance"].make(6))
    assert ("C3.Run", "Root.Top") in edges(graph, "CALLS")
    assert {caller for caller, _ in edges(graph, "CALLS_UNRESOLVED")} == {"C4.Run", "C5.Run"}


def test_a_field_with_too_many_writes_may_also_be_anything():
    make = SHAPES["python: writes and reads of one field"].make
    assert not edges(graph_of(make(5)), "CALLS_UNRESOLVED")
    graph = graph_of(make(6))
    assert ("B.F5", "A.Top") in edges(graph, "CALLS")
    assert ("B.W5", "B.x") in edges(graph, "DATA_FLOWS")
    assert len(edges(graph, "CALLS_UNRESOLVED")) == 6


def test_a_call_at_the_end_of_too_long_a_chain_is_kept_as_unresolved(monkeypatch):
    monkeypatch.setattr(memo, "MOST_OPEN", 50)
    graph = graph_of(SHAPES["python: a type returned along a chain"].make(100))
    assert ("G99", "G100") in edges(graph, "CALLS")
    assert [caller for caller, _ in edges(graph, "CALLS_UNRESOLVED")] == ["F0"]


def test_running_out_of_stack_says_what_to_do(monkeypatch):
    monkeypatch.setattr(deep, "_MOST_FRAMES", 0)
    with pytest.raises(CodehopError, match="codehopignore"):
        graph_of(SHAPES["python: a type returned along a chain"].make(500))
