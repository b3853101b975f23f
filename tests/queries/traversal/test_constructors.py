"""A class and its constructors: which of them a name means, and whose callers count."""

import uuid

import pytest
from folders import write

from codehop import AmbiguousSymbol, CodeGraph

SOURCES = {
    "app/Cart.java": """package app;
        public class Cart {
            public Cart(int size) {}
            public Cart(String name) { this(1); }
            static class Line {
                Line() {}
            }
        }""",
    "app/Shop.java": """package app;
        public class Shop { Cart open() { return new Cart("a"); } }
        class Big extends Cart { Big() { super(3); } }""",
    "app/Twin.java": "package app; public class Twin { Twin() {} }",
    "other/Twin.java": "package other; public class Twin { Twin() {} }",
    "Till.cs": """namespace Store {
        public class Till { public Till(int n) {} public Till() : this(1) {} static Till() {} }
        public class Sub : Till { public Sub() : base(2) {} }
        public class Use { Till Make() => new(); } }""",
    "Shelf.h": "namespace depot { class Shelf { public: Shelf(int n); ~Shelf(); }; }",
    "Shelf.cpp": """#include "Shelf.h"
        namespace depot { Shelf::Shelf(int n) {} Shelf::~Shelf() {} void stock() { Shelf s(1); } }
        """,
    "src/Bin.hpp": "class Bin { public: Bin(int n) {} };",
    "base.py": """
class Base:
    def __init__(self): pass
class Plain(Base): pass
def make(): return Plain()
""",
}


@pytest.fixture(scope="module")
def indexed(settings, tmp_path_factory):
    project = f"test-{uuid.uuid4().hex[:12]}"
    with CodeGraph(settings) as graph:
        graph.index(write(tmp_path_factory.mktemp("constructors"), SOURCES), project)
        yield graph, project
        graph.remove(project)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cart", "app/Cart.java::Cart"),
        ("app.Cart", "app/Cart.java::Cart"),
        ("Cart(int)", "app/Cart.java::Cart.Cart(int)"),
        ("Cart.Cart(String)", "app/Cart.java::Cart.Cart(String)"),
        ("Line", "app/Cart.java::Cart.Line"),
        ("Cart.java::Line", "app/Cart.java::Cart.Line"),
        ("Line.Line", "app/Cart.java::Cart.Line.Line"),
        ("Till", "Till.cs::Till"),
        ("Store.Till", "Till.cs::Till"),
        ("Till()", "Till.cs::Till.Till()"),
        ("Shelf", "Shelf.h::depot.Shelf"),
        ("depot::Shelf", "Shelf.h::depot.Shelf"),
        ("Shelf::Shelf", "Shelf.cpp::depot.Shelf.Shelf"),
        ("Bin", "src/Bin.hpp::Bin"),
        ("Bin::Bin", "src/Bin.hpp::Bin.Bin"),
    ],
)
def test_names(indexed, text, expected):
    graph, project = indexed
    assert graph.symbol(text, project)["symbol"]["id"] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Twin", ["app/Twin.java::Twin", "other/Twin.java::Twin"]),
        ("Cart.Cart", ["app/Cart.java::Cart.Cart(String)", "app/Cart.java::Cart.Cart(int)"]),
    ],
)
def test_namesakes_stay_ambiguous(indexed, text, expected):
    graph, project = indexed
    with pytest.raises(AmbiguousSymbol) as raised:
        graph.symbol(text, project)
    assert [each["id"] for each in raised.value.candidates] == expected


@pytest.mark.parametrize(
    ("name", "callers"),
    [
        (
            "Cart",
            {
                "app/Shop.java::Shop.open": None,
                "app/Shop.java::Big.Big": "app/Cart.java::Cart.Cart(int)",
            },
        ),
        ("Till", {"Till.cs::Use.Make": None, "Till.cs::Sub.Sub": "Till.cs::Till.Till(int)"}),
        ("Shelf", {"Shelf.cpp::depot.stock": None}),
        ("Base", {"base.py::make": "base.py::Base.__init__"}),
    ],
)
def test_a_class_has_the_callers_of_its_constructors(indexed, name, callers):
    graph, project = indexed
    trace = graph.trace_path(name, project, direction="inbound", depth=1)
    assert {row["id"]: row["via"] for row in trace["nodes"]} == callers
    (calls,) = (
        group
        for group in graph.symbol(name, project)["neighbours"]
        if (group["edge_type"], group["direction"]) == ("CALLS", "inbound")
    )
    assert {row["id"]: row["via"] for row in calls["nodes"]} == callers
    assert {row["id"] for row in graph.rank(name, project)["nodes"]} == callers.keys()
    assert {row["id"] for row in graph.impact(name, project)["nodes"]} >= callers.keys()
    for caller, via in callers.items():
        (path,) = graph.shortest_path(caller, name, project)["paths"]
        assert path["hops"] == [caller, via or trace["root"]["id"]]
