"""How an impact passes through templates and links, and that other answers stay about code."""

import pytest
from folders import write

from codehop import CodeGraph

FILES = {
    "models.py": "class Order:\n    note = ''\n    state = ''\n",
    "views.py": """from django.shortcuts import render
from models import Order
def show(request):
    return render(request, "order.html", {"order": Order()})
def home(request):
    return render(request, "home.html")
""",
    "urls.py": """from django.urls import path
import views
urlpatterns = [path("order/", views.show, name="order"), path("", views.home)]
""",
    "test_views.py": """from django.urls import reverse
def test_order(client):
    client.get(reverse("order"))
""",
    "pages.py": """from flask import Flask, url_for
app = Flask(__name__)
@app.get("/a")
def about():
    return "a"
@app.get("/b", endpoint="help")
def help():
    return url_for("about")
def menu():
    return url_for("help")
""",
    "tables.py": "import peewee\nclass Item(peewee.Model):\n    price = peewee.IntegerField()\n",
    "seed.sql": "update item set price = 1;\n",
    "templates/base.html": "{% block body %}{% endblock %}\n",
    "templates/order.html": '{% extends "base.html" %}\n{{ order.note }}\n',
    "templates/home.html": '{% extends "base.html" %}{% url "order" %}{{ last.state }}\n',
}
PATCH = """--- a/templates/order.html
+++ b/templates/order.html
@@ -2 +2 @@
-{{ order.note }}
+<b>{{ order.note }}</b>
"""


@pytest.fixture(scope="module")
def shop(settings, tmp_path_factory):
    root = write(tmp_path_factory.mktemp("templates"), FILES)
    with CodeGraph(settings) as graph:
        name = graph.index(root, f"test-templates-{root.parent.name}-{id(root)}")["project"]
        yield graph, name
        graph.remove(name)


def ids(rows):
    return {row["id"] for row in rows}


def test_a_field_reaches_its_template_and_the_view_and_the_test(shop):
    graph, name = shop
    impact = graph.impact("Order.note", name)
    assert {"templates/order.html", "views.py::show"} <= ids(impact["nodes"])
    assert ids(impact["tests"]) == {"test_views.py::test_order"}


def test_a_use_on_an_unknown_value_is_possible(shop):
    graph, name = shop
    impact = graph.impact("Order.state", name)
    assert "templates/home.html" in ids(impact["possible_nodes"]) - ids(impact["nodes"])


def test_a_link_breaks_with_its_route_and_not_with_the_handler(shop):
    graph, name = shop
    of_handler = graph.impact("views.py::show", name)
    assert "templates/home.html" not in ids(of_handler["nodes"] + of_handler["possible_nodes"])
    assert "templates/home.html" in ids(graph.impact("urls.py::ANY /order/", name)["nodes"])
    assert "templates/home.html" in ids(graph.impact("urlpatterns", name)["possible_nodes"])


def test_renaming_a_handler_reaches_the_links_that_name_it(shop):
    graph, name = shop

    def after(*lines):
        patch = "\n".join(["--- a/pages.py", "+++ b/pages.py", *lines, ""])
        return graph.impact(project=name, patch=patch)

    assert "pages.py::help" in ids(graph.impact("about", name, depth=1)["nodes"])
    assert "pages.py::menu" not in ids(graph.impact("pages.py::help", name)["nodes"])
    assert "pages.py::help" in ids(after("@@ -4 +4 @@", "-def about():", "+def who():")["nodes"])
    edited = after("@@ -5 +5 @@", '-    return "a"', '+    return "b"')
    assert "pages.py::help" not in ids(edited["nodes"])


def test_a_script_is_a_place_to_edit_and_its_edit_is_no_all_clear(shop):
    graph, name = shop
    assert "seed.sql" in ids(graph.impact("Item.price", name, depth=1)["nodes"])
    patch = "--- a/seed.sql\n+++ b/seed.sql\n@@ -1 +1 @@\n-{}1;\n+{}2;\n"
    impact = graph.impact(project=name, patch=patch.format(*["update item set price = "] * 2))
    assert "test_views.py::test_order" in ids(impact["tests"] + impact["possible_tests"])


def test_an_edited_template_reaches_its_view_and_the_test(shop):
    graph, name = shop
    impact = graph.impact(project=name, patch=PATCH)
    assert ids(impact["changed"]) == {"templates/order.html"}
    assert "views.py::show" in ids(impact["nodes"])
    assert ids(impact["tests"]) == {"test_views.py::test_order"}


def test_a_layout_is_not_central(shop):
    graph, name = shop
    overview = graph.overview(name)
    assert "models.py::Order" in ids(overview["central"])
    assert not any(each.endswith((".html", ".sql")) for each in ids(overview["central"]))
    assert [each["name"] for each in overview["packages"]] == ["."]
    assert "state" not in {each["name"] for each in overview["resolution"]["most_unresolved"]}
