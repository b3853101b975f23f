"""`impact` and `trace` give no all-clear for code that runs with no call that names it."""

import pytest
from folders import write
from impact_cases import names
from unseen_cases import UNSEEN

from codehop import CodeGraph


@pytest.fixture(scope="module")
def graph(settings):
    with CodeGraph(settings) as opened:
        yield opened


@pytest.fixture(scope="module")
def unseen(graph, tmp_path_factory):
    root = write(tmp_path_factory.mktemp("unseen"), UNSEEN)
    name = graph.index(root, f"test-unseen-{root.parent.name}-{id(root)}")["project"]
    yield name
    graph.remove(name)


@pytest.mark.parametrize(
    ("symbol", "user", "tests"),
    [
        ("Kind.String", "Show", {"TestShow"}),
        ("Source.Read", "Zero", {"TestDrain", "TestZero"}),
        ("Level.Error", "Parse", {"TestParse", "TestPrint"}),
        ("Money.__eq__", "same", {"test_zero"}),
        ("Colour.__str__", "Colour", {"test_red"}),
        ("Encoder.default", "dump", {"test_dump"}),
        ("Sink.write", "copy", {"test_copy"}),
        ("prepare", "load", {"test_load", "test_export"}),
        ("register", "load", {"boots", "test_click"}),
        ("Coin.toString", "Coin.joined", {"CoinTest.joins"}),
        ("Coin.compareTo", "Coin.joined", {"CoinTest.joins"}),
        ("Suit.toString", "Suit", {"CoinTest.deals"}),
        ("Face.fmt", "Face", {"tests.shows"}),
        ("Cents.from", "pay", {"tests.pays"}),
        ("Row.flush", "Flush", {"TestPrint"}),
        ("Rule.apply", "Rules.fill", set()),
        ("vm/box.cc::Box<int>.open", "unpack", set()),
        ("op_add", "step", {"test_step"}),
        ("op_sub", "step", {"test_step"}),
        ("from_table", "table", {"test_table"}),
        ("audit", "build", {"boots", "test_click"}),
        ("stamp", "site/schema.js", {"saves", "boots", "test_click"}),
        ("openMenu", "build", {"boots", "test_click"}),
        ("priceCache", "Caches", {"ShopTest.starts"}),
        ("Letter.clean", "draft", set()),
        ("LIMIT", "table", {"test_table"}),
    ],
)
def test_those_who_may_run_it_are_possible(graph, unseen, symbol, user, tests):
    impact = graph.impact(symbol, unseen)
    assert user in names(impact["possible_nodes"])
    assert names(impact["possible_tests"]) == tests


def test_handing_an_object_out_does_not_expose_a_method_that_the_project_calls(graph, unseen):
    assert graph.impact("Sink.tally", unseen)["possible_nodes"] == []


def test_a_call_on_a_module_that_is_loaded_by_name(graph, unseen):
    assert names(graph.impact("export", unseen)["possible_tests"]) == {"test_export"}


def test_what_top_level_code_hands_to_an_object_affects_those_who_use_that(graph, unseen):
    def chosen(symbol):
        impact = graph.impact(symbol, unseen)
        return names(impact["tests"] + impact["possible_tests"]) & {"test_serve", "test_nothing"}

    assert chosen("set_verbose") == {"test_serve"}
    assert chosen("keep") == {"test_serve", "test_nothing"}


def test_a_constant_with_no_value_follows_the_one_that_it_counts_from(graph, unseen):
    assert names(graph.impact("BASE", unseen)["nodes"]) == {"FIRST", "SECOND"}


def test_an_impact_says_that_an_unread_file_names_the_change(graph, unseen):
    assert "names from_assembly" in graph.impact("from_assembly", unseen)["notes"][0]


def test_what_nothing_can_reach_has_an_empty_impact(graph, unseen):
    impact = graph.impact("lone", unseen)
    assert impact["possible_nodes"] == impact["possible_tests"] == impact["notes"] == []


@pytest.mark.parametrize(
    ("symbol", "reason"),
    [
        ("Money.__eq__", "the language"),
        ("Coin.toString", "the language"),
        ("Face.fmt", "the language"),
        ("Kind.String", "outside code"),
        ("op_add", "may build its name"),
    ],
)
def test_a_trace_says_why_its_callers_may_not_be_all(graph, unseen, symbol, reason):
    assert reason in graph.trace_path(symbol, unseen)["unseen_callers"][0]


def test_a_trace_of_a_plain_function_has_no_such_doubt(graph, unseen):
    assert graph.trace_path("lone", unseen)["unseen_callers"] == []
