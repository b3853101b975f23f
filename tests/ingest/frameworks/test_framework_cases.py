"""Routes and roles of the small projects in cases/, whose comments claim what each line has.

    route GET /a -> f g    a route of the line and all that handles it; `~f` is called by a lambda
    uses f g               all else that the line's routes refer to
    is ROLE...             all the roles of what the line declares; on a file's first line, its own
    needs f g              all the functions and methods that the line's symbol refers to

Every route, and every role but `endpoint`, must be claimed.
"""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest
from annotated import CLAIMS, files_of, graph_of
from places import DOCS

from codehop_ingest import passes
from codehop_ingest.ecosystems import ecosystem_of
from codehop_ingest.frameworks import spec
from codehop_queries.publishing.validation import check_graph

CASES = sorted(Path(__file__).with_name("cases").glob("*.txt"))


def claimed(files):
    return {
        (path, number, " ".join(claim.split()))
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (found := CLAIMS.search(line))
        for claim in found[1].split(";")
    }


def observed(graph):
    """What must be claimed, and what may be."""
    nodes, ends = {node.id: node for node in graph.nodes}, defaultdict(set)
    for edge in graph.edges:
        if nodes[edge.source].label == "Route" or nodes[edge.target].label in (
            "Function",
            "Method",
        ):
            mark = "~" if edge.properties.get("inline") else ""
            ends[edge.type, edge.source].add(mark + edge.target.partition("::")[2])
    required, optional = set(), set()
    for node in (node for node in graph.nodes if "file" in node.properties):
        place = node.properties["file"], node.properties["line"] or 1
        referred = sorted(ends["REFERENCES", node.id]) or ["nothing"]
        roles = node.properties.get("roles", [])
        if node.label == "Route":
            words = ["route", node.properties["name"], "->", *sorted(ends["HANDLES", node.id])]
            required.add((*place, " ".join(words)))
            optional.add((*place, " ".join(["uses", *referred])))
        else:
            optional.add((*place, " ".join(["needs", *referred])))
            claims = required if set(roles) - {"endpoint"} else optional
            claims.add((*place, " ".join(["is", *roles])))
    return required, optional


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(case):
    files = files_of(case.read_text(encoding="utf-8"))
    graph = graph_of(files)
    check_graph(graph)
    required, optional = observed(graph)
    claims = claimed(files)
    faults = [("false", *each) for each in claims - required - optional]
    faults += [("unclaimed", *each) for each in required - claims]
    assert not faults, "\n".join(map(str, sorted(faults, key=lambda fault: fault[1:])))


def test_a_route_keeps_its_id_when_lines_move_and_a_repeat_is_numbered():
    source = "import flask\napp = flask.Flask('a')\n" + "@app.get('/a/<id>')\ndef f(): ...\n" * 2

    def routes(text):
        return {n.id: n.properties for n in graph_of({"a.py": text}).nodes if n.label == "Route"}

    assert list(routes(source)) == ["a.py::GET /a/<id>", "a.py::GET /a/<id>#2"]
    moved = routes("\n" + source)["a.py::GET /a/<id>"]
    assert {key: value for key, value in moved.items() if key[0] != "~"} == {
        "About": "a.py:4 GET /a/<id>",
        "caption": "GET /a/<id>",
        "names": ["f"],
        "named_after_handler": True,
        "runs": [],
        "authenticated_by": [],
        "may_authenticate": [],
        "name": "GET /a/<id>",
        "method": "GET",
        "path": "/a/<id>",
        "framework": "flask",
        "file": "a.py",
        "line": 4,
        "end_line": 4,
        "language": "python",
        "is_test": False,
    }


def test_routers_that_mount_each_other_and_broken_manifests_do_not_stop_indexing():
    source = (
        "from fastapi import APIRouter\na, b = APIRouter(), APIRouter()\n"
        "a.include_router(b, prefix='/b')\nb.include_router(a, prefix='/a')\n"
        "@a.get('/x')\ndef f(): ...\n"
    )
    broken = dict.fromkeys(("pyproject.toml", "setup.cfg", "package.json"), "[[ {")
    graph = graph_of({"a.py": source, "a.js": "", **broken})
    assert [n.properties["path"][-2:] for n in graph.nodes if n.label == "Route"] == ["/x"]


def test_the_framework_that_the_docs_declare_works(monkeypatch):
    page = (DOCS / "architecture.md").read_text(encoding="utf-8")
    names = dict(vars(spec))
    exec(page.partition("```python\n")[2].partition("```")[0], names)
    python = ecosystem_of("python")
    wiring = replace(python.wiring, frameworks=(names["BOTTLE"],))
    monkeypatch.setattr(passes, "ecosystem_of", lambda name: replace(python, wiring=wiring))
    source = (
        "from bottle import Bottle\napp, sub = Bottle(), Bottle()\napp.mount('/a', sub)\n"
        "@sub.route('/b', 'POST')\ndef f(): ...\n"
    )
    edges = graph_of({"a.py": source}).edges
    assert [(e.source, e.target) for e in edges if e.type == "HANDLES"] == [
        ("a.py::POST /a/b", "a.py::f")
    ]
