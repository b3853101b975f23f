"""What the small projects in cases/ do with fields and models, as their comments claim.

uses A.x:read A:write A.y    all the fields that the line refers to, and the models that it
                             reads or writes, each with the `access` of its edge if it has one
"""

from collections import defaultdict
from pathlib import Path

import pytest
from annotated import claims_of, files_of, graph_of
from edits import Edited

from codehop_queries.publishing.validation import check_graph

FOLDER = Path(__file__).with_name("cases")


def uses_in(graph):
    nodes, uses = {node.id: node for node in graph.nodes}, defaultdict(set)
    for edge in (each for each in graph.edges if each.type == "REFERENCES"):
        name, access = edge.target.partition("::")[2], edge.properties.get("access")
        if access or ("." in name and nodes[edge.target].label != "Class"):
            for line in edge.properties["lines"]:
                place = nodes[edge.source].properties["file"], line
                uses[place].add(f"{name}:{access}" if access else name)
    return uses


@pytest.mark.parametrize("case", sorted(FOLDER.glob("*.txt")), ids=lambda case: case.stem)
def test_case(case):
    files = files_of(case.read_text(encoding="utf-8"))
    graph = graph_of(files)
    check_graph(graph)
    uses = uses_in(graph)
    claims = {(path, line): names for path, line, _, names in claims_of(files)}
    assert claims
    assert {place: uses[place] for place in claims} == claims


@pytest.mark.parametrize(
    ("case", "path", "old", "new"),
    [
        ("prisma", "queries.ts", '[{ title: "asc" }]', '[{ id: "asc" }]'),
        ("typeorm", "queries.ts", "lower(a.email)", "lower(p.title)"),
        ("spring_data", "shop/Use.java", 'root.get("owner").get("age")', 'root.get("name")'),
        ("tables", "shop.go", "SELECT zip_code FROM cities", "SELECT age FROM people"),
        ("gorm", "shop.go", '"users.id DESC"', '"email DESC"'),
    ],
)
def test_an_edit_of_a_text_or_a_literal_is_resolved_alone(case, path, old, new):
    files = files_of((FOLDER / f"{case}.txt").read_text(encoding="utf-8"))
    assert Edited(files).replace(path, old, new) == {path}


def test_the_uses_of_fields_follow_edits_of_queries_and_their_helpers():
    files = files_of((FOLDER / "django.txt").read_text(encoding="utf-8"))
    project = Edited(files)
    for path, old, new in [
        ("app/queries.py", "filter(last_ping__lt=day)", "filter(project__owner__email=day)"),
        ("app/helpers.py", 'make(name="b", pings=1)', 'make(name="b", status=1)'),
        ("app/forms.py", 'cleaned_data["name"]', 'cleaned_data["status"]'),
        ("app/helpers.py", "create(**others)", "create(name=others)"),
        ("app/helpers.py", 'Q(status="down")', 'Q(name="down")'),
        ("app/helpers.py", "filter(is_down(), ", "filter("),
        ("app/queries.py", "values(*COLUMNS)", "values(COLUMNS.count)"),
    ]:
        assert path in project.replace(path, old, new)


def test_queries_follow_an_edit_of_a_tables_name():
    project = Edited(files_of((FOLDER / "tables.txt").read_text(encoding="utf-8")))
    before = set(project.rows)
    project.replace("shop.go", '"people"', '"folk"')
    assert set(project.rows) < before


def test_a_value_flows_into_the_field_that_a_keyword_names():
    graph = graph_of(
        {
            "a.py": "from django.db import models\n"
            "class Check(models.Model):\n    name = models.TextField()\n"
            "def make(text):\n    Check.objects.create(name=text)\n"
            "def names():\n    return Check.objects.values('name')\n"
        }
    )
    flows = {(e.source, e.target): e.properties for e in graph.edges if e.type == "DATA_FLOWS"}
    assert flows["a.py::make", "a.py::Check.name"]["source_slots"] == ["text"]
    assert flows["a.py::Check.name", "a.py::names"]["lines"] == [7]


@pytest.mark.parametrize(
    ("case", "path", "old", "new"),
    [
        ("gorm_tags", "models.go", "column:mail_address", "column:email"),
        ("columns", "blog/models.py", "Heading", "head"),
        ("columns", "shop/Pet.java", "born_on", "born"),
        ("columns", "car.ts", "licence", "number"),
        ("gorm_tags", "models.go", "embeddedPrefix:home_", "embeddedPrefix:work_"),
        ("../../resolve/cases/python/registered_by_calls", "shop/admin.py", ".Order,", ".Note,"),
        ("../../resolve/cases/python/registered_by_calls", "shop/signals.py", ".Note", ".Order"),
    ],
)
def test_uses_follow_an_edit_of_a_tag_or_a_registration(case, path, old, new):
    project = Edited(files_of((FOLDER / f"{case}.txt").read_text(encoding="utf-8")))
    before = set(project.rows)
    project.replace(path, old, new)
    assert before - set(project.rows)
