"""Small versions of the hard-input benchmark's projects. Work is counted in calls, not timed."""

import threading
from itertools import count

import pytest
from annotated import graph_of
from hard_bodies import BODIES
from hard_shapes import SHAPES

from codehop_ingest.crossrepo import exports
from codehop_ingest.frameworks import dotted_names
from codehop_ingest.graph import aliases
from codehop_ingest.languages.python.comment_runs import without_long_runs
from codehop_ingest.resolve import hierarchy, inherited_lookup, memo
from codehop_ingest.system import deep
from codehop_queries.errors import CodehopError


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(hierarchy, "MOST_GENERATIONS", 5)
    monkeypatch.setattr(inherited_lookup, "MOST_WRITES", 5)
    monkeypatch.setattr(dotted_names, "ANCESTRY_ENDS", 2)
    monkeypatch.setattr(exports, "MOST_LISTED", 20)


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


@pytest.mark.parametrize("name", [name for name in SHAPES if name not in BODIES])
def test_each_further_piece_costs_the_same(name):
    make = SHAPES[name].make
    assert any(callee.endswith("Top") for _, callee in edges(graph_of(make(10)), "CALLS"))
    small, middle, large = (calls_to_link(make(size)) for size in (10, 20, 30))
    assert 0 < large - middle < 1.08 * (middle - small)


@pytest.mark.parametrize("name", BODIES)
def test_a_long_body_keeps_its_calls(name):
    assert ("F0", "A.Top") in {
        (caller.removeprefix("All."), callee)
        for caller, callee in edges(graph_of(SHAPES[name].make(60)), "CALLS")
    }


@pytest.mark.parametrize("language", ["typescript", "go", "java", "c#", "c++", "rust"])
def test_a_long_comment_is_read_from_its_first_line(language):
    [(path, text)] = SHAPES[f"{language}: long comment"].make(400).items()
    graph = graph_of({path: text.replace("Says", "First", 1)})
    [doc] = [node.properties["doc"] for node in graph.nodes if node.properties["name"] == "M"]
    assert doc.startswith("First what it does.\nSays")


def test_a_long_run_of_python_comments_is_blanked_but_not_the_end_of_a_string():
    run = "# one\n\n" * 400
    source = f'def f():\n    """{run}# end"""\n{run}    g()\ndef g(): ...\n'
    assert without_long_runs(source.encode()).count(b"one") < 310
    graph = graph_of({"a.py": source})
    assert [e.properties["lines"] for e in graph.edges if e.type == "CALLS"] == [[1603]]


def test_a_package_has_aliases_only_for_names_within_so_many_wildcards(monkeypatch):
    monkeypatch.setattr(aliases, "MOST_WILDCARDS", 2)
    files = {f"p/m{n}.py": f"from p.m{n + 1} import *\ndef f{n}(): ...\n" for n in range(4)}
    graph = graph_of(files | {"p/__init__.py": "from p.m0 import *\n"})
    assert [a for node in graph.nodes for a in node.properties.get("aliases", ())] == [
        "p.f0",
        "p.f1",
    ]


def test_a_framework_is_known_at_the_end_of_a_long_ancestry():
    chain = "".join(f"class C{n + 1}(C{n}): ...\n" for n in range(20))
    graph = graph_of({"a.py": f"from django.db.models import Model as C0\n{chain}"})
    roles = {node.id: node.properties.get("roles") for node in graph.nodes}
    assert roles["a.py::C20"] == roles["a.py::C1"] == ["model"]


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
