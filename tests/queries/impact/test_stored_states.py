"""Stored states give the answers that the rules alone give, whatever has happened since."""

import math
import random
import uuid

import pytest
from drifting import Drifting, compare_states
from folders import write
from impact_cases import SHOP, names

from codehop import CodeGraph
from codehop_ingest.ecosystems.runtimes import RUNTIMES
from codehop_queries.db.statements import Statement
from codehop_queries.impact.preparation import prepare
from codehop_queries.impact.propagation import Propagation

LEAST_NODES = "codehop_queries.impact.basis.LEAST_NODES"
FEW_FILES = "codehop_queries.impact.preparation._FEW_FILES"
FILES = SHOP | {
    "shop/sale.py": """\
from shop.cart import Cart
from shop.prices import rounded, tax


class Sale(Cart):
    def label(self):
        rounded(1)


def guess(thing):
    return thing.total()


def both():
    return rounded(tax(1))
""",
    "tests/conftest.py": "from shop.prices import set_rate\n\nset_rate(3)\n",
    "tests/test_kinds.py": """\
import unittest

from shop.sale import Sale, guess


class Base(unittest.TestCase):
    def test_label(self):
        Sale().label()


class Derived(Base):
    def test_guess(self):
        guess([Sale()].pop())
""",
}


@pytest.fixture(scope="module")
def stored(settings, tmp_path_factory):
    root, name = write(tmp_path_factory.mktemp("stored"), FILES), f"test-{uuid.uuid4().hex[:12]}"
    with pytest.MonkeyPatch.context() as patch, CodeGraph(settings) as graph:
        patch.setattr(LEAST_NODES, 0)
        graph.index(root, name)
        yield graph, name, root
        graph.remove(name)


@pytest.fixture
def ask(stored, monkeypatch):
    """An answer, checked against that with nothing stored, and the names that rules were run on."""
    graph, name, _ = stored
    transitions = Propagation.transitions

    def asking(symbols=(), **arguments):
        ruled = set()

        def noting(self, state, is_changed=False):
            if self.has_uses(state):
                ruled.add(state.item.name)
            return transitions(self, state, is_changed)

        with monkeypatch.context() as patch:
            patch.setattr(Propagation, "transitions", noting)
            answer = graph.impact(symbols, name, **arguments)
        with monkeypatch.context() as patch:
            patch.setattr(LEAST_NODES, math.inf)
            assert answer == graph.impact(symbols, name, **arguments)
        return answer, ruled

    return asking


def test_the_rules_are_applied_only_to_what_changes(ask):
    answer, ruled = ask("rounded")
    assert {"test_rounded", "Base.test_label"} <= names(answer["tests"])
    assert ruled == {"rounded"}


def test_what_only_a_patch_has_counts(ask):
    """A new file is loaded with conftest.py, and an override takes an inherited test away."""
    patch = """\
--- /dev/null
+++ b/tests/test_new.py
@@ -0,0 +1 @@
+def test_new(): ...
--- a/tests/test_kinds.py
+++ b/tests/test_kinds.py
@@ -11,1 +11,3 @@
 class Derived(Base):
+    test_label = None
+
"""
    answer, _ = ask(["rounded", "set_rate"], patch=patch)
    (inherited,) = (test for test in answer["tests"] if test["name"] == "test_label")
    assert inherited["runner_ids"] == ["tests/test_kinds.py::Base::test_label"]


def test_an_update_is_followed_without_storing_again(stored, ask, caplog):
    graph, name, root = stored
    caplog.set_level("INFO", "codehop")
    sale = FILES["shop/sale.py"].replace("rounded(1)", "tax(1)\n        rounded(1)")
    write(root, {"shop/sale.py": sale})
    graph.index(root, name)
    assert "resolved again" not in caplog.text
    for symbol, lines in (("rounded", [8]), ("tax", [7])):
        answer, ruled = ask(symbol)
        assert [row["lines"] for row in answer["nodes"] if row["name"] == "label"] == [lines]
    assert "label" in ruled
    assert "test_total" not in ruled


def test_an_update_that_adds_a_symbol_is_followed_too(stored, ask):
    graph, name, root = stored
    write(root, {"shop/prices.py": FILES["shop/prices.py"] + "\n\ndef gross():\n    tax(1)\n"})
    graph.index(root, name)
    answer, ruled = ask("tax")
    assert "gross" in names(answer["nodes"])
    assert "gross" in ruled
    assert "test_total" not in ruled


def test_an_update_that_leaves_many_files_behind_stores_again(stored, ask, monkeypatch):
    graph, name, root = stored
    monkeypatch.setattr(FEW_FILES, 2)
    write(root, {"shop/new.py": "from shop.prices import tax\n\n\ndef net():\n    tax(1)\n"})
    graph.index(root, name)
    answer, ruled = ask("tax")
    assert "net" in names(answer["nodes"])
    assert ruled == {"tax"}


def test_random_edits_leave_every_state_as_the_rules_give_it(
    stored, project, database, tmp_path, monkeypatch
):
    graph, chance = stored[0], random.Random(1)
    drifting = Drifting(tmp_path, chance)
    graph.index(tmp_path, project)
    # Each of these outdates states in a file that it neither changes nor uses.
    far_reaching = [
        [("size = 1", 2), ("Row struct{ n int }", 1), ("Row struct{}", 1)],
        [("size = 1", 0), ("func init()", 1), ("@playwright", 1)],
        [("(Base)", 3), ("exec.Command", 1)],
    ]
    for wanted in (*far_reaching, *[()] * 6):
        edits = drifting.edit(*wanted)
        monkeypatch.setattr(FEW_FILES, math.inf)
        graph.index(tmp_path, project)
        differences, share_stored = compare_states(database, project)
        assert differences == {}, edits
        assert share_stored > 0
        if wanted or chance.random() < 0.6:
            monkeypatch.setattr(FEW_FILES, 0)
            prepare(database, project, 0, RUNTIMES, lambda done, total: None)


def test_inheritance_that_a_team_adds_is_followed(stored, ask, database):
    ends = "(a:Class {project: $p, name: 'GiftCart'}), (b:Class {project: $p, name: 'Sale'})"
    database.write(Statement(f"MATCH {ends} CREATE (a)-[:INHERITS]->(b)"), p=stored[1])
    answer, ruled = ask("Sale")
    database.write(Statement(f"MATCH {ends}, (a)-[base:INHERITS]->(b) DELETE base"), p=stored[1])
    assert "GiftCart" in names(answer["nodes"])
    assert "test_guess" not in ruled


def test_an_edge_that_a_team_adds_far_from_the_change_is_followed(stored, ask, database):
    ends = "(a:Code {project: $p, name: 'unused'}), (b:Code {project: $p, name: 'total'})"
    database.write(Statement(f"MATCH {ends} CREATE (a)-[:CALLS]->(b)"), p=stored[1])
    assert "unused" in names(ask("tax")[0]["nodes"])
    database.write(Statement(f"MATCH {ends}, (a)-[call:CALLS]->(b) DELETE call"), p=stored[1])
    assert "unused" not in names(ask("tax")[0]["nodes"])


def test_links_are_followed_and_a_limited_reader_sees_none(stored, ask, project, tmp_path):
    graph, name, root = stored
    write(root, {"pyproject.toml": f'[project]\nname = "{name}"\n'})
    graph.index(root, name)
    till = "from shop.cart import Cart\ndef ring(): Cart().total()\ndef sell(): ring()\n"
    manifest = f'[project]\nname = "till"\ndependencies = ["{name}"]\n'
    graph.index(write(tmp_path, {"till.py": till, "pyproject.toml": manifest}), project)
    answer, ruled = ask("tax")
    assert {"ring", "sell"} <= names(answer["nodes"])
    assert "sell" not in ruled
    limited = graph.restricted([name]).impact("tax", name)
    assert {row["project"] for row in limited["nodes"]} == {name}


def test_removing_a_project_removes_its_states(stored, project, database, tmp_path):
    graph, count = stored[0], Statement("MATCH (n:_Impact {_project: $p}) RETURN count(n) AS n")
    graph.index(write(tmp_path, {"one.py": "def one(): ..."}), project)
    assert database.read(count, p=project) == [{"n": 1}]
    graph.remove(project)
    assert database.read(count, p=project) == [{"n": 0}]
