"""The rows that linking hands over early are loaded at once, so none may change or go."""

from copy import deepcopy

import pytest
from amending import version_of
from annotated import files_of
from places import TESTS

from codehop_ingest.languages import language_of
from codehop_ingest.passes import run_passes

CASES = sorted(TESTS.glob("**/*.txt"))

# `outer` hands `given` to `middle` only once it turns out that `inner` returns it.
CAPTURED_LATE = """\
def outer(given):
    def middle():
        def inner():
            return given

        outer(1).run()
        return inner()

    return middle
"""


def assert_early_rows_hold(files):
    facts = [version_of(path, text).facts for path, text in files.items() if language_of(path)]
    handed = []
    graph = run_passes(facts, {}, on_rows=lambda rows: handed.append(deepcopy(rows))).graph()
    assert [edge for rows in handed for edge in rows.edges] == graph.edges
    final = {node.id: node for node in graph.nodes}
    for node in (node for rows in handed for node in rows.nodes):
        assert node.label == final[node.id].label
        assert list(node.properties) == list(final[node.id].properties)[: len(node.properties)]


def test_a_flow_that_is_found_while_settling_joins_its_edge_before_that_is_handed_over():
    assert_early_rows_hold({"a.py": CAPTURED_LATE})


@pytest.mark.parametrize("case", CASES[::10], ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_edges_come_once_and_whole_and_nodes_only_gain_properties(case):
    assert_early_rows_hold(files_of(case.read_text()))
