"""What a trace of a value answers, through the façade and the command."""

import json

import pytest
from click.testing import CliRunner

from codehop import CodeGraph
from codehop.cli import main
from codehop_queries.errors import RequestError

SOURCES = {
    "shop.py": (
        "from store import clean, save\n"
        "def order(item, note, *extra):\n"
        "    save(clean(item))\n"
        "    log()\n"
        "def log(): pass\n"
        "class Cart:\n"
        "    def __init__(self, owner): pass\n"
    ),
    "store.py": (
        "def clean(text): return text.strip()\ndef save(row): write(row)\ndef write(b): pass\n"
    ),
    "shapes.py": (
        "class Shape:\n    def scaled(self, by): pass\n"
        "class Ring(Shape):\n    def scaled(self, factor): return factor\n"
        "def grow(shape: Shape, n): shape.scaled(n)\n"
        "def double(shape: Shape): return shape.scaled(2)\n"
    ),
    "test_shop.py": "from shop import order\ndef test_order():\n    order(input(), 1)\n",
}


@pytest.fixture
def shop(tmp_path, settings, project):
    for name, source in SOURCES.items():
        (tmp_path / name).write_text(source)
    with CodeGraph(settings) as graph:
        graph.index(tmp_path, project)
        yield graph


def test_the_answers(shop, project):
    def trace(symbol, **options):
        return shop.trace_path(symbol, project, **options)

    followed = trace("order", parameter_name="item")
    assert (followed["parameter_name"], followed["edge_types"]) == ("item", ["DATA_FLOWS"])
    assert [
        (n["name"], n["hop"], n["parent"], n["slots"], n["lines_file"], n["lines"])
        for n in followed["nodes"]
    ] == [
        ("clean", 1, "shop.py::order", ["text"], "shop.py", [3]),
        ("save", 1, "shop.py::order", ["row"], "shop.py", [3]),
        ("write", 2, "store.py::save", ["b"], "store.py", [2]),
    ]
    assert followed["hidden_tests"] == 1
    (test,) = trace("order", direction="inbound", parameter_name="item", include_tests=True)[
        "nodes"
    ]
    assert (test["name"], test["slots"]) == ("test_order", ["<local>"])
    assert trace("order", parameter_name="item", depth=1)["total"] == 2
    page = trace("order", parameter_name="item", limit=1, offset=1)
    assert ([n["name"] for n in page["nodes"]], page["truncated"]) == (["save"], True)
    for nowhere in ("note", "extra", "*extra"):
        assert trace("order", parameter_name=nowhere)["nodes"] == []

    def outbound(symbol, *types):
        nodes = trace(symbol, direction="outbound", edge_types=types)["nodes"]
        return {node["name"] for node in nodes}

    assert outbound("order", "DATA_FLOWS") == {"clean", "save", "write"}
    assert outbound("clean", "CALLS", "DATA_FLOWS") == {"order", "save", "write", "log"}

    both = trace("Ring.scaled", edge_types=["DATA_FLOWS"], depth=1)["nodes"]
    assert [(n["direction"], n["name"], n["via"]) for n in both] == [
        ("inbound", "grow", "shapes.py::Shape.scaled"),
        ("outbound", "double", "shapes.py::Shape.scaled"),
    ]
    for symbol in ("grow", "double"):
        ids = {n["id"] for n in trace(symbol, edge_types=["DATA_FLOWS"], depth=1)["nodes"]}
        assert ids == {"shapes.py::Shape.scaled", "shapes.py::Ring.scaled"}

    for symbol, options, message in (
        ("order", {"parameter_name": "iten"}, r"are 'item', 'note', '\*extra'"),
        ("log", {"parameter_name": "x"}, "This function has none"),
        ("Cart", {"parameter_name": "owner"}, "Trace its constructor: 'shop.py::Cart.__init__'"),
        ("order", {"parameter_name": " "}, "parameter's name must be text"),
        ("order", {"parameter_name": "item", "direction": "any"}, "moves one way"),
    ):
        with pytest.raises(RequestError, match=message):
            trace(symbol, **options)


def test_the_command(shop, project, cli_env):
    def codehop(*arguments):
        return CliRunner().invoke(main, ["trace", *arguments, "--project", project], env=cli_env)

    text = codehop("order", "--parameter-name", "item").stdout
    assert "Where item goes" in text
    assert "write  store.py:3  (as b; at store.py line 2)" in text
    assert json.loads(codehop("order", "--parameter", "item", "--json").stdout)["total"] == 3
    assert "DATA_FLOWS" in codehop("order", "--parameter", "item", "--format", "mermaid").stdout
    wrong = codehop("order", "--parameter", "iten")
    assert wrong.exit_code == 2
    assert "'item', 'note'" in wrong.stderr
