"""Every way to name a symbol, and the answers to a name that fits none or several."""

import uuid

import pytest
from graphs import Sketch

from codehop import AmbiguousSymbol, CodeGraph, RequestError, UnknownSymbol
from codehop_queries.publishing import publish
from codehop_queries.publishing.identity import Identity


@pytest.fixture(scope="module")
def find(database, settings):
    sketch = Sketch()
    sketch.node("shop/cart.py::RATE", "Variable", line=3, end_line=3)
    sketch.node("shop/cart.py::Cart", line=5, end_line=30, aliases=["shop.Cart"])
    sketch.node("shop/cart.py::Cart.total", line=10, end_line=20)
    sketch.node("shop/cart.py::Cart.total.add", "Function", line=12, end_line=13)
    sketch.node("shop/cart.py::Cart.cached", "Variable", line=18, end_line=18)
    sketch.node("shop/order.py::Order.total")
    sketch.node("shop/base.py::reverse", aliases=["shop.reverse", "shop.undo"])
    sketch.node("tests/shop.py::reverse")
    sketch.node("charge.py::charge")
    sketch.node("a/util.py::twice")
    sketch.node("b/util.py::twice")
    sketch.node("Pay.java::Pay.send(int,B)", name="send")
    sketch.node("odd dir/it's [x].py::größe")
    sketch.node("caf\\xe9.py::odd", line=2, end_line=3)
    sketch.file("shop/__init__.py")
    sketch.unresolved("charge.py::charge", "vanish")
    project = f"test-{uuid.uuid4().hex[:12]}"
    publish(database, project, sketch.graph, identity=Identity("/srv/repo"), force=True)
    with CodeGraph(settings) as graph:
        yield lambda text: graph.shortest_path(text, text, project)["source"]["id"]
        graph.remove(project)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("shop/cart.py::Cart.total", "shop/cart.py::Cart.total"),
        ("Cart.total", "shop/cart.py::Cart.total"),
        (" Cart.total\n", "shop/cart.py::Cart.total"),
        ("cart.Cart.total", "shop/cart.py::Cart.total"),
        ("shop.cart.Cart.total", "shop/cart.py::Cart.total"),
        ("shop.Cart.total", "shop/cart.py::Cart.total"),
        ("cart.py::total", "shop/cart.py::Cart.total"),
        ("shop/cart.py::Cart::total", "shop/cart.py::Cart.total"),
        ("shop.reverse", "shop/base.py::reverse"),
        ("caf\\xe9.py:2", "caf\\xe9.py::odd"),
        ("shop.undo", "shop/base.py::reverse"),
        ("tests.shop.reverse", "tests/shop.py::reverse"),
        ("charge", "charge.py::charge"),
        ("Pay.send", "Pay.java::Pay.send(int,B)"),
        ("Pay.send(int,B)", "Pay.java::Pay.send(int,B)"),
        ("größe", "odd dir/it's [x].py::größe"),
        ("it's [x].py::größe", "odd dir/it's [x].py::größe"),
        ("shop/cart.py", "shop/cart.py"),
        ("cart.py", "shop/cart.py"),
        ("shop.cart", "shop/cart.py"),
        ("shop", "shop/__init__.py"),
        ("./shop/cart.py", "shop/cart.py"),
        ("shop\\cart.py", "shop/cart.py"),
        ("/srv/repo/shop/cart.py:11", "shop/cart.py::Cart.total"),
        ("shop/cart.py:1", "shop/cart.py"),
        ("shop/cart.py:3", "shop/cart.py::RATE"),
        ("shop/cart.py:6", "shop/cart.py::Cart"),
        ("shop/cart.py:13", "shop/cart.py::Cart.total.add"),
        ("shop/cart.py:18", "shop/cart.py::Cart.total"),
        ("cart.py:20:4", "shop/cart.py::Cart.total"),
    ],
)
def test_names(find, text, expected):
    assert find(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("total", ["shop/cart.py::Cart.total", "shop/order.py::Order.total"]),
        ("reverse", ["shop/base.py::reverse", "tests/shop.py::reverse"]),
        ("util.py", ["a/util.py", "b/util.py"]),
        ("util.py::twice", ["a/util.py::twice", "b/util.py::twice"]),
    ],
)
def test_an_ambiguous_name_gets_its_candidates(find, text, expected):
    with pytest.raises(AmbiguousSymbol) as raised:
        find(text)
    assert [candidate["id"] for candidate in raised.value.candidates] == expected
    assert all(each in str(raised.value) for each in expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Order.totl", "shop/order.py::Order.total"),
        ("art.total", "shop/cart.py::Cart.total"),
        ("CHARGE", "charge.py::charge"),
        ("shop/crat.py:11", "shop/cart.py"),
        ("shop/order.py::charge", "charge.py::charge"),
    ],
)
def test_an_unknown_name_gets_suggestions(find, text, expected):
    with pytest.raises(UnknownSymbol, match="Did you mean") as raised:
        find(text)
    assert raised.value.suggestions[0]["id"] == expected


@pytest.mark.parametrize(
    "text", ["vanish", "'}) DETACH DELETE n //", "::", ".", ":7", "\x00", "a:" + "9" * 40]
)
def test_a_name_like_no_other_is_just_unknown(find, text):
    with pytest.raises(UnknownSymbol) as raised:
        find(text)
    assert raised.value.suggestions == []


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "must be text"), ("caf\udce9", "not UTF-8"), ("shop/cart.py:501", "has no line 501")],
)
def test_a_name_that_cannot_be_one(find, text, message):
    with pytest.raises(RequestError, match=message):
        find(text)
