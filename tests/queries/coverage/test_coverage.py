"""A recording narrows an impact's tests, and gives way to the graph where it cannot tell."""

import ast
import json
import os
import time
import uuid
from collections import defaultdict

import pytest
from click.testing import CliRunner
from folders import commit, git, repository, write
from impact_cases import names

from codehop import CodeGraph
from codehop.cli import main
from codehop_queries.db.statements import Statement
from codehop_queries.errors import RequestError

SHOP = """\
from functools import lru_cache

LIMIT = 3
_rates = {}


def is_sale():
    return False


def discount():
    return LIMIT


def price(is_member):
    if is_member or is_sale():
        return discount()
    return 0


def hidden():
    return 1


def load():
    return 2


@lru_cache
def table():
    return load()


def fetch():
    return 3


def rate(name):
    if name not in _rates:
        _rates[name] = fetch()
    return _rates[name]


def default():
    return 4


DEFAULT = default()


def connect():
    return 5
"""
TESTS = """\
import subprocess

import pytest

import shop


@pytest.fixture(scope="session")
def server():
    return shop.connect()


def test_member(server):
    shop.price(True)


def test_guest(server):
    shop.price(False)


def test_by_name():
    getattr(shop, input())()


def test_first():
    shop.table(), shop.rate("a"), shop.default()


def test_second():
    shop.table(), shop.rate("a"), shop.DEFAULT


def test_program():
    subprocess.run(["shop"]), shop.price(False)


def test_skipped():
    shop.price(True)
"""
RAN = {
    "": "default",
    "test_member|setup": "connect",
    "test_member|run": "price discount",
    "test_guest|run": "price is_sale",
    "test_by_name|run": "hidden",
    "test_first|run": "table load rate fetch default",
    "test_second|run": "rate",
    "test_program|run": "price is_sale",
}
FALLBACK = {"test_program", "test_skipped"}


def report(file, ran=RAN, root="/ci/build/", tests="test_shop.py::"):
    """As `coverage json --show-contexts` writes it, of the source alone."""
    functions = {e.name: e for e in ast.parse(SHOP).body if isinstance(e, ast.FunctionDef)}
    contexts = defaultdict(list, {each.lineno: [""] for each in ast.parse(SHOP).body})
    for context, called in ran.items():
        for name in called.split():
            contexts[functions[name].body[0].lineno].append(context and tests + context)
    file.write_text(json.dumps({"files": {f"{root}shop.py": {"contexts": contexts}}}))
    return file


class Shop:
    def __init__(self, graph, folder):
        self.graph, self.name = graph, f"test-coverage-{uuid.uuid4().hex[:8]}"
        self.root = repository(folder / "shop", {"shop.py": SHOP, "test_shop.py": TESTS})
        self.file = report(folder / "coverage.json")
        self.index()
        self.stored = graph.coverage(self.file, self.name)

    def index(self, **options):
        self.is_dirty = self.graph.index(self.root, self.name, **options)["dirty"]

    def edit(self, old, new, file="shop.py"):
        text = (self.root / file).read_text()
        assert text.count(old) == 1
        write(self.root, {file: text.replace(old, new)})

    def tests(self, *symbols, **options):
        impact = self.graph.impact(symbols, self.name, **options)
        return {row["name"]: row for row in impact["tests"] + impact["possible_tests"]}


@pytest.fixture(scope="module")
def graph(settings):
    with CodeGraph(settings) as graph:
        yield graph


@pytest.fixture(scope="module")
def recorded(graph, tmp_path_factory):
    shop = Shop(graph, tmp_path_factory.mktemp("coverage"))
    yield shop
    graph.remove(shop.name)


@pytest.fixture
def shop(recorded):
    """With its files and its graph as they were recorded."""
    git(recorded.root, "checkout", "-q", ".")
    if recorded.is_dirty:
        recorded.index()
    return recorded


def test_each_test_says_what_chose_it(shop):
    chosen = {
        name: (row["evidence"], row["fallback"]) for name, row in shop.tests("discount").items()
    }
    assert chosen == {
        "test_member": ("coverage", None),
        "test_program": ("graph", "recorded only in part"),
        "test_skipped": ("graph", "not in the recording"),
    }
    assert (shop.stored["tests"], shop.stored["suite_size"]) == (6, 7)


def test_a_test_that_no_edge_leads_to_is_chosen(shop):
    row = shop.tests("hidden")["test_by_name"]
    assert (row["evidence"], row["runner_ids"]) == ("coverage", ["test_shop.py::test_by_name"])


@pytest.mark.parametrize(
    ("symbol", "test"),
    [
        ("load", "test_second"),
        ("fetch", "test_second"),
        ("default", "test_second"),
        ("connect", "test_guest"),
        ("LIMIT", "test_guest"),
    ],
)
def test_what_runs_once_is_not_charged_to_the_first_test_alone(shop, symbol, test):
    assert shop.tests(symbol)[test]["evidence"] == "graph"


@pytest.mark.parametrize(
    ("old", "new", "is_narrowed"),
    [
        ("return LIMIT", "return LIMIT + 1", True),
        ("def discount():", "def discount(x=1):", False),
        ("def discount():", "@lru_cache\ndef discount():", False),
    ],
)
def test_only_an_edit_of_a_body_is_narrowed(shop, old, new, is_narrowed):
    shop.edit(old, new)
    chosen = shop.tests(diff="HEAD", checkout=shop.root)
    assert "test_member" in chosen
    assert ("test_guest" not in chosen) == is_narrowed


def test_a_new_test_beside_an_edit_keeps_the_narrowing(shop):
    shop.edit("return LIMIT", "return LIMIT + 1")
    shop.edit("def test_skipped", "def test_new():\n    pass\n\n\ndef test_skipped", "test_shop.py")
    assert shop.tests(diff="HEAD", checkout=shop.root).keys() == {
        "test_member",
        "test_new",
        *FALLBACK,
    }


@pytest.mark.parametrize(
    ("old", "new", "file", "more"),
    [
        ("LIMIT = 3", "import os\n\n# Moved.\nLIMIT = 3", "shop.py", set()),
        ("return False", "return True", "shop.py", {"test_guest"}),
        ("return False", "fetch()\n    return False", "shop.py", set()),
        ("return False", "discount()\n    return False", "shop.py", {"test_guest"}),
        ("return False", "rate('a')\n    return False", "shop.py", {"test_guest"}),
        ("return 0", "fetch()\n    return 0", "shop.py", set()),
        ("return 3", "return discount()", "shop.py", {"test_first", "test_second"}),
        (
            "server):\n    shop.price(False)",
            "server):\n    shop.price(1)",
            "test_shop.py",
            {"test_guest"},
        ),
        ("return shop.connect()", "return shop.discount()", "test_shop.py", {"test_guest"}),
    ],
)
def test_tests_that_meet_code_changed_since_go_by_the_graph(recorded, old, new, file, more):
    git(recorded.root, "checkout", "-q", ".")
    recorded.edit(old, new, file)
    recorded.index()
    assert recorded.tests("discount").keys() == {"test_member", *FALLBACK, *more}


def test_a_refused_file_changes_nothing(shop, tmp_path):
    shifted = tmp_path / "shifted.info"
    shifted.write_text("TN:test_guest\nSF:shop.py\nDA:900,1\nend_of_record\n")
    refusals = {
        report(tmp_path / "whole.json", {"": "price"}): "does not say which test.*--cov-context",
        report(tmp_path / "files.json", root="other_"): "None of its files",
        report(tmp_path / "tests.json", tests="test_other.py::"): "are not those of project",
        shifted: "not of the code in the graph",
    }
    for file, message in refusals.items():
        with pytest.raises(RequestError, match=message):
            shop.graph.coverage(file, shop.name)
    with pytest.raises(RequestError, match="index that commit first"):
        shop.graph.coverage(shop.file, shop.name, commit="0123456789")
    assert "test_guest" not in shop.tests("discount")


def test_a_recording_of_edits_that_are_not_indexed_is_refused(shop):
    shop.edit("return False", "return True")
    file = report(shop.root / ".git/coverage.json")
    with pytest.raises(RequestError, match="not of the code in the graph"):
        shop.graph.coverage(file, shop.name)


def test_a_recording_of_a_commit_is_refused_by_a_graph_with_later_edits(shop):
    shop.edit("return False", "return True")
    shop.index()
    with pytest.raises(RequestError, match="hold edits that are not in commit"):
        shop.graph.coverage(shop.file, shop.name, commit=shop.stored["commit"])
    file = report(shop.root / ".git/coverage.json")
    os.utime(shop.root / "shop.py", (time.time() + 60,) * 2)
    with pytest.raises(RequestError, match="not of the code in the graph"):
        shop.graph.coverage(file, shop.name)


def test_a_remote_caller_uses_it_and_cannot_change_it(shop):
    limited = shop.graph.restricted(shop.name)
    assert names(limited.impact("discount", shop.name)["tests"]) == {"test_member", *FALLBACK}
    with pytest.raises(RequestError, match="may not"):
        limited.coverage(shop.file, shop.name)
    with pytest.raises(RequestError, match="may not"):
        limited.forget_coverage(shop.name)


def test_it_outlives_a_rebuild_is_replaced_whole_and_goes_with_the_project(
    graph, database, tmp_path, cli_env
):
    def run(*arguments):
        result = CliRunner().invoke(main, [*arguments, "--project", shop.name], env=cli_env)
        assert result.exit_code == 0, result.output
        return result.output

    shop = Shop(graph, tmp_path)
    write(shop.root, {"junit.xml": "<testsuites/>"})
    shop.index()
    assert graph.coverage(shop.file, shop.name, commit=shop.stored["commit"])["dirty"]
    commit(shop.root)
    shop.index(rebuild=True)
    text = run("impact", "discount")
    assert "[coverage] calls price" in text
    assert f"coverage of commit {shop.stored['commit'][:12]} rules out 1 test" in text

    lcov = tmp_path / "lcov.info"
    lcov.write_text("TN:test_shop_test_guest\nSF:C:\\ci\\shop.py\nDA:12,1\nend_of_record\n")
    assert "1 of 7 tests" in run("coverage", str(lcov))
    chosen = shop.tests("discount")
    assert [chosen[name]["evidence"] for name in ("test_guest", "test_member")] == [
        "coverage",
        "graph",
    ]

    run("coverage", "--forget")
    assert graph.impact("discount", shop.name)["coverage"] is None
    graph.coverage(shop.file, shop.name)
    graph.remove(shop.name)
    left = Statement("MATCH (n:_Coverage {_project: $name}) RETURN n")
    assert database.read(left, name=shop.name) == []
