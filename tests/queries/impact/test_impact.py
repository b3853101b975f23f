"""`impact` on small indexed projects: the walk, the tests it chooses, and diffs."""

import json
import math
import subprocess
import sys

import pytest
from click.testing import CliRunner
from folders import git, repository, write
from impact_cases import SHOP, edited, names, runner_ids
from places import DOCS

from codehop import CodeGraph, RequestError
from codehop.cli import main
from codehop_queries.db.statements import Statement
from codehop_queries.impact.answers import AffectedTest, Changed, Impact
from codehop_queries.model.answers import Answer
from codehop_queries.model.schema import Symbol

PRICES, CART = "shop/prices.py", "shop/cart.py"
WAYS = {
    "app/__init__.py": "",
    "app/core.py": """\
import json


def timed(function):
    return function


@timed
def slow():
    return 1


def in_table(): ...


TABLE = {"a": in_table}


def look_up():
    return TABLE["a"]()


def for_fixture(): ...
def for_set_up(): ...
def for_mixin(): ...
def deep(): ...


class Box:
    def __repr__(self):
        return "box"

    def shake(self): ...

    def visit_leaf(self): ...

    def visit(self, kind):
        return getattr(self, "visit_" + kind)()


class Encoder(json.JSONEncoder):
    def default(self, value): ...


class Shape:
    def area(self): ...


class Circle(Shape):
    def area(self): ...


def measure(shape: Shape):
    return shape.area()


def clean(text): return text
def parse(text): return clean(text)
def store(row): ...
def pipeline(text): store(parse(text))
def seed(): store(1)


def annotated(box: Box | None): ...


def shake_any(things):
    for thing in json.loads(things):
        thing.shake()
"""
    + "".join(f"def hop{n}(): {f'hop{n - 1}' if n else 'deep'}()\n" for n in range(30)),
    "app/boot.py": "def on_import(): ...\ndef main(): ...\non_import()\n"
    'if __name__ == "__main__":\n    main()\n',
    "app/jobs.py": "import queue\nJOBS = queue.Queue()\ndef job(): ...\nJOBS.put(job)\n",
    "tests/test_jobs.py": "from app import jobs\ndef test_jobs(): jobs.JOBS\ndef test_no(): ...\n",
    "app/web.py": """\
from flask import Flask

app = Flask(__name__)


def stock(): ...


@app.get("/stock")
def show():
    return stock()
""",
    "tests/test_boot.py": "import app.boot\ndef test_boots(): ...\n",
    "tests/test_web.py": """\
from django.test import Client
def test_request(): Client().get("/stock")
def test_no_request(): ...
""",
    "tests/test_core.py": """\
import unittest

import pytest

from app import core


@pytest.fixture
def inner():
    core.for_fixture()


@pytest.fixture
def outer(inner): ...


def test_fixture(outer): ...
def test_slow(): core.slow()
def test_table(): core.look_up()
def test_deep(): core.hop29()
def test_annotated(): core.annotated(None)
def test_circle(): core.measure(core.Circle())
def test_shape(): core.measure(core.Shape())
def test_encoder(): core.Encoder()
def test_shake_nothing(): core.shake_any("[]")


def test_box():
    core.Box()
    core.shake_any("[]")


class Checks:
    def test_shared(self):
        core.for_mixin()


class Prepared(Checks, unittest.TestCase):
    def setUp(self):
        core.for_set_up()

    def test_own(self): ...


class TestPlain(Checks): ...


class TestOverriding(Checks):
    def test_shared(self): ...
""",
    "go.mod": "module example.invalid/m\n",
    "calc/calc.go": "package calc\nfunc Add() int { return 1 }\n",
    "calc/calc_test.go": 'package calc\nimport "testing"\nfunc TestA(t *testing.T) { Add() }\n'
    "func TestB(t *testing.T) { Add() }\nfunc TestC(t *testing.T) {}\n",
    "coin/Cargo.toml": '[package]\nname = "coin"\n',
    "coin/src/main.rs": "mod mint;\nfn main() { mint::strike(); }\n",
    "coin/src/mint.rs": """\
pub struct Coin;
impl Drop for Coin { fn drop(&mut self) {} }
impl From<Coin> for String { fn from(coin: Coin) -> Self { todo!() } }
pub fn strike() {}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn strikes() { strike() }
    #[test]
    fn holds() { let held = Coin; }
}
#[cfg(test)]
mod made { case!(once, super::strike()); }
""",
    "coin/tests/cli.rs": '#[test]\nfn starts() { std::process::Command::new("coin"); }\n',
    "web/sum.ts": "export function sum() {}\nexport function prepare() {}\n",
    "web/sum.test.ts": """\
import { sum, prepare } from "./sum";
describe("outer", () => {
  it("adds | `x` <b>", () => { sum(); });
  describe("inner", () => {
    beforeEach(() => { prepare(); });
    it("is ready", () => {});
  });
});
""",
    "src/main/java/a/Till.java": "package a;\nclass Till { static void open() {} }\n",
    "src/test/java/a/TillTest.java": """\
package a;
import org.junit.jupiter.api.*;
class TillTest {
  @BeforeEach
  void begin() { Till.open(); }
  @Test void rings() {}
  @Nested class Inner { @Test void prints() {} }
}
""",
}


@pytest.fixture(scope="module")
def graph(settings):
    with CodeGraph(settings) as opened:
        yield opened


@pytest.fixture(scope="module", autouse=True)
def storing():
    """Even these small projects get stored states. A command in another process ignores them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("codehop_queries.impact.basis.LEAST_NODES", 0)
        yield


@pytest.fixture(scope="module")
def ways(graph, tmp_path_factory):
    root = write(tmp_path_factory.mktemp("ways"), WAYS)
    name = graph.index(root, f"test-impact-{root.parent.name}-{id(root)}")["project"]
    yield name, root
    graph.remove(name)


@pytest.fixture
def shop(graph, project, tmp_path, monkeypatch):
    root = repository(tmp_path / "shop", SHOP)
    monkeypatch.chdir(tmp_path)
    graph.index(root, project)
    return root


@pytest.fixture
def cli(cli_env):
    def run(*arguments, **options):
        return CliRunner(env=cli_env).invoke(main, ["impact", *arguments], **options)

    return run


@pytest.mark.parametrize(
    ("symbol", "certain", "possible"),
    [
        ("timed", {"test_slow"}, set()),
        ("in_table", {"test_table"}, set()),
        ("deep", {"test_deep"}, set()),
        ("for_fixture", {"test_fixture"}, set()),
        ("for_set_up", {"Prepared.test_own", "Checks.test_shared"}, set()),
        ("Circle.area", {"test_circle"}, {"test_shape"}),
        ("Box.__repr__", set(), {"test_box"}),
        ("Box.shake", set(), {"test_box"}),
        ("visit_leaf", set(), {"test_box"}),
        ("Encoder.default", set(), {"test_encoder"}),
        ("Box", {"test_box", "test_annotated"}, set()),
        ("on_import", set(), {"test_boots"}),
        ("job", set(), {"test_jobs"}),
        ("boot.main", set(), set()),
        ("stock", {"test_request"}, set()),
        ("prepare", {"outer.inner.is ready"}, set()),
    ],
)
def test_each_way_that_a_test_runs_a_function(graph, ways, symbol, certain, possible):
    impact = graph.impact(symbol, ways[0])
    assert (names(impact["tests"]), names(impact["possible_tests"])) == (certain, possible)


@pytest.mark.parametrize("symbol", ["deep", "Circle.area"])
def test_fetching_far_ahead_changes_no_answer(graph, ways, symbol, monkeypatch):
    monkeypatch.setattr("codehop_queries.impact.basis.LEAST_NODES", math.inf)
    step_by_step = graph.impact(symbol, ways[0])
    monkeypatch.setattr("codehop_queries.impact.uses.LONG_WALK", 0)
    assert graph.impact(symbol, ways[0]) == step_by_step


def test_stored_states_change_no_answer(graph, ways, monkeypatch):
    asked = ["app/core.py", "in_table", "TABLE", "Circle.area", "Box.shake", "job", "stock"]
    from_stored = [graph.impact(symbol, ways[0]) for symbol in asked]
    monkeypatch.setattr("codehop_queries.impact.basis.LEAST_NODES", math.inf)
    assert from_stored == [graph.impact(symbol, ways[0]) for symbol in asked]


def test_an_edge_that_a_team_adds_is_followed_at_once(graph, project, shop, database):
    assert graph.impact("unused", project)["nodes"] == []
    adding = """MATCH (a:Code {project: $project, name: 'rounded'}),
        (b:Code {project: $project, name: 'unused'}) CREATE (a)-[:CALLS]->(b)"""
    database.write(Statement(adding), project=project)
    assert "rounded" in names(graph.impact("unused", project)["nodes"])


@pytest.mark.parametrize(
    ("symbol", "ids"),
    [
        ("for_set_up", {"Prepared::test_own", "Prepared::test_shared"}),
        ("for_mixin", {"Prepared::test_shared", "TestPlain::test_shared"}),
    ],
)
def test_an_inherited_test_runs_under_its_classes_and_pytest_agrees(graph, ways, symbol, ids):
    chosen = runner_ids(graph.impact(symbol, ways[0])["tests"])
    assert chosen == {f"tests/test_core.py::{each}" for each in ids}
    command = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider", *chosen]
    assert "2 passed" in subprocess.check_output(command, cwd=ways[1], text=True)


def test_every_runner_gets_its_own_kind_of_id(cli, ways):
    arguments = ["Add", "sum", "Till.open", "--tests-only", "--project", ways[0]]
    assert set(cli(*arguments).stdout.splitlines()) == {
        "./calc -run ^(TestA|TestB)$",
        "web/sum.test.ts",
        "a.TillTest#rings",
        "a.TillTest$Inner#prints",
    }
    assert cli(*arguments, "--runner", "jest").stdout == "web/sum.test.ts\n"
    assert cli("on_import", "--tests-only", "--certain-only", "--project", ways[0]).stdout == ""


@pytest.mark.parametrize(
    ("symbol", "ids"),
    [
        ("mint::strike", {"mint::tests::strikes", "mint::made::", "starts"}),
        ("Coin::drop", {"mint::tests::holds"}),
        ("String::from", {"mint::tests::holds"}),
    ],
)
def test_cargo_gets_filters_for_what_macros_programs_and_traits_run(cli, ways, symbol, ids):
    assert set(cli(symbol, "--tests-only", "--project", ways[0]).stdout.splitlines()) == ids


def test_nodes_are_ranked_explained_and_cut_with_notice(graph, ways):
    impact = graph.impact("deep", ways[0], limit=3)
    assert [node["name"] for node in impact["nodes"]] == ["hop0", "hop1", "hop2"]
    assert (impact["total"], impact["truncated"]) == (30, True)
    assert impact["nodes"][1]["path"] == [f"app/core.py::{n}" for n in ("deep", "hop0", "hop1")]
    assert impact["tests"][0]["path_edges"] == ["CALLS"] * 31


def test_routes_and_unresolved_callers(graph, ways):
    assert [route["name"] for route in graph.impact("stock", ways[0])["routes"]] == ["GET /stock"]
    impact = graph.impact("Box.shake", ways[0])
    assert impact["nodes"] == [] and "shake_any" in names(impact["possible_nodes"])


def test_a_result_affects_what_it_is_passed_to_but_not_what_computes_it(graph, ways):
    assert names(graph.impact("parse", ways[0])["nodes"]) == {"pipeline", "store"}


def test_markdown_holds_a_title_as_data(cli, ways):
    text = cli("sum", "--format", "markdown", "--project", ways[0]).stdout
    assert "| `` outer.adds \\| `x` <b> `` | `web/sum.test.ts:3` | calls `sum` |" in text


def test_data_flows_from_a_writer_to_the_readers(graph, project, shop):
    assert names(graph.impact("set_rate", project)["nodes"]) == {"RATE", "tax", "Cart.total"}


@pytest.mark.parametrize(
    ("edit", "nodes", "tests"),
    [
        (edited(PRICES, "amount * RATE", "-amount"), {"Cart.total"}, {"test_total"}),
        (edited(PRICES, "def tax", "def levy"), {"Cart.total"}, {"test_total"}),
        (edited(CART, "    pass", "    def label(self): ..."), {"describe"}, {"test_describe"}),
        (edited(PRICES, "import math", "import math, os"), set(), set()),
        (edited("tests/test_shop.py", "test_total", "test_sum"), set(), {"test_sum"}),
    ],
)
def test_a_diff_has_one_answer_whichever_side_the_graph_holds(
    graph, project, shop, edit, nodes, tests
):
    write(shop, {path: "# Moved.\n" * 7 + text for path, text in edit.items()})
    for _ in ("base", "working tree"):
        before = graph.export(project)
        for change in ({"diff": "HEAD"}, {"patch": git(shop, "diff") + "\n"}):
            impact = graph.impact(project=project, **change)
            assert (names(impact["nodes"]), names(impact["tests"])) == (nodes, tests)
            # A file that still imports the old name fails to load, with all its tests.
            widened = {"test_describe", "test_rounded"} if "levy" in edit.get(PRICES, "") else set()
            assert names(impact["possible_tests"]) == widened
        assert graph.export(project) == before
        graph.index(shop, project)


def test_a_moved_file_breaks_its_importers_whichever_side_the_graph_holds(graph, project, shop):
    (shop / PRICES).rename(shop / "shop/costs.py")
    for _ in ("base", "working tree"):
        impact = graph.impact(project=project, diff="HEAD")
        assert "Cart.total" in names(impact["nodes"])
        assert {"test_total", "test_rounded"} <= names(impact["tests"])
        graph.index(shop, project)


def test_with_no_checkout_a_patch_goes_by_the_stored_text_or_else_by_lines(graph, project, shop):
    patch = git(write(shop, edited(PRICES, "amount * RATE", "-amount")), "diff") + "\n"
    shop.rename(shop.with_name("gone"))
    impact = graph.impact(project=project, patch=patch.replace("@@ -9,", "@@ -2,"))
    assert (names(impact["changed"]), impact["notes"]) == ({"tax"}, [])
    impact = graph.impact(project=project, patch=patch.replace(" def tax(", " def other("))
    assert names(impact["changed"]) == {"tax"} and "line numbers" in impact["notes"][0]
    with pytest.raises(RequestError, match="No checkout"):
        graph.impact(project=project, diff="HEAD")


def test_the_command_reads_a_patch_and_says_what_it_did_not_follow(cli, project, shop):
    write(shop, edited(PRICES, "amount * RATE", "-amount"), {"rates.toml": "a = 1\n"})
    git(shop, "add", "--all")
    patch = git(shop, "diff", "HEAD") + "\n"
    text = cli("--patch", "-", "--project", project, input=patch).stdout
    assert "test_total  tests/test_shop.py:6  calls Cart.total → calls tax" in text
    assert "Affects 1 symbol, 0 routes and 1 of 3 tests." in text
    ids = cli("--diff", "HEAD", "--tests-only", "--project", project)
    assert ids.stdout.count("tests/test_shop.py::") == 3
    assert "Widened to the whole suite for rates.toml: no code names it" in ids.stderr
    empty = cli("--patch", "-", "--json", "--project", project, input="")
    assert (empty.exit_code, json.loads(empty.stdout)["changed"]) == (0, [])


@pytest.mark.parametrize(
    "arguments",
    [[], ["nothing"], ["package:flask"], ["--diff", "HEAD"], ["--patch", "no-such-file"]],
)
def test_a_wrong_request_ends_with_status_2(cli, ways, arguments):
    assert cli(*arguments, "--project", ways[0]).exit_code == 2


def test_every_key_of_the_answer_is_documented():
    page = (DOCS / "impact.md").read_text(encoding="utf-8")
    keys = {key for shape in (Impact, Changed, AffectedTest) for key in shape.__annotations__}
    keys -= {*Answer.__annotations__, *Symbol.__annotations__}
    assert {key for key in keys if f"`{key}`" not in page} == set()
