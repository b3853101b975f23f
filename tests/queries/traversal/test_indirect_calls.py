"""Every question follows a call that a framework makes, and says that it is one."""

import uuid

import pytest
from folders import write

from codehop import CodeGraph
from codehop.render.impact import why
from codehop.render.symbols import through

SOURCES = {
    "mill.py": """\
import threading
from celery import shared_task
@shared_task
def grind(): ...
def accept(): grind.delay()
def by_hand(): grind()
class Wheel:
    def turn(self): ...
    def start(self): threading.Thread(target=self.turn)
class WaterWheel(Wheel):
    def turn(self): ...
"""
}


@pytest.fixture(scope="module")
def indexed(settings, tmp_path_factory):
    project = f"indirect-{uuid.uuid4().hex[:8]}"
    with CodeGraph(settings) as graph:
        graph.index(write(tmp_path_factory.mktemp("indirect"), SOURCES), project)
        yield graph, project
        graph.remove(project)


def labels(rows):
    return {row["name"]: row.get("indirect", "plain") for row in rows}


def test_trace_path_impact_and_export_label_it(indexed):
    graph, project = indexed
    expected = {"accept": "task", "by_hand": "plain"}
    assert labels(graph.trace_path("grind", project, direction="inbound")["nodes"]) == expected
    affected = graph.impact("grind", project)["nodes"]
    assert labels(affected) == expected
    assert [("calls, by task,", "grind")] in map(why, affected)
    (path,) = graph.shortest_path("accept", "grind", project)["paths"]
    assert labels(path["steps"]) == {"grind": "task"}
    calls = graph.export(project, edge_types=["CALLS"])
    assert {each.get("indirect") for each in calls} == {"task", "thread", None}


def test_a_method_that_is_handed_over_reaches_its_overrides(indexed):
    graph, project = indexed
    (caller,) = graph.trace_path("WaterWheel.turn", project, direction="inbound")["nodes"]
    assert (caller["name"], through(caller)) == ("start", "indirect: thread; through Wheel.turn")
    callees = graph.trace_path("start", project, direction="outbound")["nodes"]
    assert [each["indirect"] for each in callees] == ["thread", "thread"]
