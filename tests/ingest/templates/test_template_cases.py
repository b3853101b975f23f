"""Templates and routes' names in the small projects in cases/.

The claims are those of `annotated`, which in a template stand in its text. `unresolved` lists the
possible uses.
"""

from pathlib import Path

import pytest
from annotated import faults_in, files_of, graph_of
from edits import Edited

from codehop_ingest.pipeline import ingest
from codehop_queries.publishing.validation import check_graph

CASES = {each.stem: each.read_text() for each in Path(__file__).with_name("cases").glob("*.txt")}
VIEW = """from django.shortcuts import render
class Order:
    def total(self): ...
    def tax(self): ...
def show(request):
    return render(request, "order.html", {"order": Order()})
"""


def ingested(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return ingest(folder)


@pytest.mark.parametrize("name", sorted(CASES))
def test_claims(name):
    faults, claims = faults_in(CASES[name])
    assert claims
    assert not faults, "\n".join(faults)


def test_calls_to_and_from_a_template_are_indirect():
    graph = graph_of(files_of(CASES["django"]))
    check_graph(graph)
    ends = [e for e in graph.edges if e.source.endswith(".html") or e.target.endswith(".html")]
    assert {e.properties["indirect"] for e in ends if e.type == "CALLS"} == {"template"}


def test_which_files_are_templates_and_what_is_kept_of_them(tmp_path):
    secret = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    found = ingested(
        tmp_path,
        {
            "views.py": VIEW,
            "static/app.js": "function pay() {}",
            "templates/order.html": (
                f'<a onclick="pay()" data-key="{secret}">tax</a>\r\n{{{{ order.total }}}}'
            ).encode("utf-16"),
            "templates/broken.html": "{% if order %}{{ order.",
            "templates/deep.html": "{% for a in b %}" * 1000,
            "deploy/secrets.yaml.j2": "key: {{ key }}",
            "templates/reset_password.html": "{{ link }}",
            "static/plain.html": "<p>Hello</p>",
            "ui/cart.component.html": "<p>{{ cart.total }}</p>",
            "docs/templates/guide.txt": "Write {% if order %}.",
        },
    )
    nodes = {node.id: node.properties for node in found.graph.nodes}
    templates = {key for key, node in nodes.items() if node.get("language") == "template"}
    assert templates == {
        f"templates/{name}" for name in ("order.html", "broken.html", "reset_password.html")
    }
    assert list(found.problems) == ["templates/broken.html"]
    assert [(each.file, each.reason) for each in found.skipped] == [
        ("templates/deep.html", "nested too deeply")
    ]
    assert secret.encode() not in found.graph.sources["templates/order.html"]
    uses = {e.target: e.properties for e in found.graph.edges if e.source == "templates/order.html"}
    assert uses["views.py::Order.total"]["lines"] == [2]
    # A page's markup may name a script's function, but its prose keeps no method alive.
    assert "text_file" in nodes["static/app.js::pay"]["implicit"]
    assert "text_file" not in nodes["views.py::Order.tax"].get("implicit", ())


@pytest.mark.parametrize(
    "text",
    [
        "{{ a|",
        "{% for %}{% with %}{% set %}{% macro %}{% include %}{% from %}{% url %}{% regroup %}",
        "{{ ({[ }}{{ )]} }}{{ a ? }}{% endif %}{% comment %}",
        '{{ define "a" }}{{ range }}{{ else with }}{{ template }}{{ (( }}{{ $x := }}{{ end }}{{',
        '<p th:each="" th:with="=" th:replace="~{::" th:text="${a[}" th:fragment=""><!--[[${',
    ],
)
def test_a_malformed_template_is_listed_and_costs_nothing_else(text):
    graph = graph_of({"views.py": VIEW, "templates/order.html": text})
    assert next(n for n in graph.nodes if n.id == "templates/order.html").properties["problems"]
    assert any(e.source == "views.py::show" and e.target == "views.py::Order" for e in graph.edges)


@pytest.mark.parametrize(
    "line",
    [
        'app.jinja_env.filters["money"] = setup',
        "app.jinja_env.globals.update(money=setup)",
        "g.order = app",
        'render_template("order.html")',
    ],
)
def test_templates_follow_an_edit_of_the_code(line):
    code = "from flask import g, render_template\ndef setup(app):\n    print(1)\n    print(2)\n"
    project = Edited({"app.py": code, "templates/order.html": "{{ g.order|money }}"})
    assert (
        project.replace("app.py", "print(1)", line) == project.edit({"app.py": code}) == {"app.py"}
    )
