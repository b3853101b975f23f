"""Which vanished node became which new one, and when nobody can tell."""

import pytest
from annotated import graph_of

from codehop_queries.publishing import renames
from codehop_queries.publishing.digests import node_properties
from codehop_queries.publishing.renames import Snapshot, find_successors

TOTAL = """\
def total(items, rate):
    prices = [item.price * item.count for item in items]
    subtotal = sum(prices)
    return round(subtotal * rate, 2)
"""
EDITED = TOTAL.replace("rate, 2", "rate, 3")
OTHER = "def mail(user):\n    server = connect(user.host)\n    server.send(user.address)\n"
CART = """\
class Cart:
    size = 0

    def clear(self):
        pass

    def add(self, item):
        self.items.append(item)
"""
SUM = "    def total(self):\n        return sum(each.price for each in self.items)\n"
JAVA = "class Cart {\n  Cart() {}\n  int add(int price) { return price + tax(price); }\n}\n"
ROUTE = "from flask import Flask\napp = Flask('x')\n@app.get('/a')\ndef page():\n    return 'a'\n"
LICENCE = "".join(f"# clause{n} of the licence says word{n}\n" for n in range(30))


def check(name):
    return f"def test_{name}(client, db):\n    db.reset()\n    assert client.get(url).{name}_ok\n"


def versions(before, after):
    graphs = [(graph_of(files), files) for files in (before, after)]
    ids = [{node.id for node in graph.nodes} for graph, _ in graphs]
    return [
        Snapshot(
            [node_properties(node) for node in graph.nodes if node.id not in others],
            {path: text.encode() for path, text in files.items()},
        )
        for (graph, files), others in zip(graphs, ids[::-1], strict=True)
    ]


def moved(before, after):
    old, new = versions(before, after)
    found = find_successors(dict.fromkeys(old.nodes), old, new)
    return {id: successor.id for id, successor in found.items() if successor.id != id}


def whole(old, new, *names):
    return {old: new} | {f"{old}::{name}": f"{new}::{name}" for name in names}


MOVES = {
    "file renamed": ({"a.py": TOTAL}, {"b.py": TOTAL}, whole("a.py", "b.py", "total")),
    "file moved and edited": (
        {"a.py": TOTAL + OTHER},
        {"lib/b.py": "import os\n" + EDITED + OTHER},
        whole("a.py", "lib/b.py", "total", "mail"),
    ),
    "folder moved, with empty and equal files": (
        {"p/__init__.py": "", "p/s/__init__.py": "", "p/a.py": OTHER, "p/s/a.py": OTHER}
        | {"p/t.py": TOTAL},
        {"q/__init__.py": "", "q/s/__init__.py": "", "q/a.py": OTHER, "q/s/a.py": OTHER}
        | {"q/t.py": TOTAL},
        whole("p/__init__.py", "q/__init__.py")
        | whole("p/s/__init__.py", "q/s/__init__.py")
        | whole("p/a.py", "q/a.py", "mail")
        | whole("p/s/a.py", "q/s/a.py", "mail")
        | whole("p/t.py", "q/t.py", "total"),
    ),
    "function renamed": (
        {"a.py": "def one():\n    return 1\n"},
        {"a.py": "def unit():\n    return 1\n"},
        {"a.py::one": "a.py::unit"},
    ),
    "function renamed and edited": (
        {"a.py": TOTAL + OTHER},
        {"a.py": EDITED.replace("def total", "def amount") + OTHER},
        {"a.py::total": "a.py::amount"},
    ),
    "function moved and edited": (
        {"a.py": TOTAL + OTHER, "b.py": CART},
        {"a.py": OTHER, "b.py": CART + EDITED},
        {"a.py::total": "b.py::total"},
    ),
    "function moved and renamed": (
        {"a.py": TOTAL + OTHER, "b.py": CART},
        {"a.py": OTHER, "b.py": CART + TOTAL.replace("def total", "def amount")},
        {"a.py::total": "b.py::amount"},
    ),
    "method renamed": (
        {"a.py": CART},
        {"a.py": CART.replace("add", "put")},
        {"a.py::Cart.add": "a.py::Cart.put"},
    ),
    "class renamed": (
        {"a.py": CART},
        {"a.py": CART.replace("Cart", "Bag")},
        {f"a.py::Cart{end}": f"a.py::Bag{end}" for end in ("", ".size", ".clear", ".add")},
    ),
    "class renamed with its file and constructor": (
        {"Cart.java": JAVA},
        {"Bag.java": JAVA.replace("Cart", "Bag")},
        {"Cart.java": "Bag.java"}
        | {
            f"Cart.java::Cart{end}": f"Bag.java::Bag{end.replace('Cart', 'Bag')}"
            for end in ("", ".Cart", ".add")
        },
    ),
    "copied to two files": (
        {"a.py": TOTAL + OTHER, "b.py": "", "c.py": ""},
        {"a.py": OTHER, "b.py": TOTAL, "c.py": TOTAL},
        {},
    ),
    "two equal ones became one": ({"a.py": TOTAL, "b.py": TOTAL}, {"c.py": TOTAL}, {}),
    "two equal ones renamed": (
        {"a.py": OTHER + OTHER.replace("mail", "post")},
        {"a.py": OTHER.replace("mail", "x") + OTHER.replace("mail", "y")},
        {},
    ),
    "unrelated classes share a method": (
        {"a.py": CART + "".join(f"    old{n} = load(key{n})\n" for n in range(9))},
        {"b.py": CART.replace("Cart", "Log") + "    level = threshold(config, debug)\n"},
        {},
    ),
    "equal values under other names": (
        {"a.py": "START = clock.now(zone.utc)\n" + OTHER, "b.py": ""},
        {"a.py": OTHER, "b.py": "END = clock.now(zone.utc)\n"},
        {},
    ),
    "method moved to another class": (
        {"a.py": CART + "class Log:\n    level = 1\n"},
        {"a.py": CART.replace("    def add", "class Log:\n    level = 1\n    def add")},
        {"a.py::Cart.add": "a.py::Log.add"},
    ),
    "class renamed and edited": (
        {"a.py": CART + SUM},
        {"a.py": CART.replace("Cart", "Bag").replace("= 0", "= 1") + SUM},
        {
            f"a.py::Cart{end}": f"a.py::Bag{end}"
            for end in ("", ".size", ".clear", ".add", ".total")
        },
    ),
    "replaced by another": ({"a.py": TOTAL}, {"a.py": OTHER}, {}),
    "a namesake elsewhere": ({"a.py": TOTAL}, {"b.py": OTHER.replace("mail", "total")}, {}),
    "a short namesake": (
        {"a.py": "def f():\n    return 1\n"},
        {"b.py": "def f():\n    return 2\n"},
        {},
    ),
    "empty bodies": ({"a.py": "def f(x):\n    pass\n"}, {"a.py": "def g(x):\n    pass\n"}, {}),
    "empty files": ({"a/__init__.py": ""}, {"b/__init__.py": ""}, {}),
    "only the licence is shared": ({"a.py": LICENCE + TOTAL}, {"b.py": LICENCE + OTHER}, {}),
    "only the neighbours' pattern is shared": (
        {"a.py": check("list") + check("edit")},
        {"a.py": check("list") + check("drop")},
        {},
    ),
}


@pytest.mark.parametrize("case", MOVES)
def test_what_moved(case):
    before, after, expected = MOVES[case]
    assert moved(before, after) == expected


def test_a_route_follows_its_path():
    found = moved({"a.py": ROUTE + TOTAL}, {"a.py": TOTAL, "b.py": ROUTE})
    assert found["a.py::page"] == "b.py::page"
    assert all(new == old.replace("a.py", "b.py") for old, new in found.items())


@pytest.mark.parametrize(("text", "found"), [(TOTAL, True), (EDITED, False)])
def test_code_that_was_cut_in_one_update_is_known_in_a_later_one(text, found):
    empty = {"a.py": "", "b.py": ""}
    successor = find_successors({"a.py::total": None}, *versions(empty | {"a.py": TOTAL}, empty))[
        "a.py::total"
    ]
    later = find_successors(
        {successor.id: successor.fingerprint}, *versions(empty, empty | {"b.py": text})
    )
    assert later == ({"a.py::total": ("b.py::total", None)} if found else {})


def test_comparisons_grow_with_the_number_of_nodes(monkeypatch):
    def module(name):
        bodies = (f"def {name}{n}(a):\n    return shared(a, key{n})\n" for n in range(300))
        return {"a.py": "".join(bodies)}

    compared, similarity = [], renames._similarity
    monkeypatch.setattr(renames, "_similarity", lambda *two: compared.append(1) or similarity(*two))
    assert moved(module("f"), module("g")) == {f"a.py::f{n}": f"a.py::g{n}" for n in range(300)}
    assert len(compared) < 300 * 10
