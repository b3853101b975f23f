"""Links stay right whatever happens to either side, and questions follow them."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from linked_projects import team_of

from codehop import CodeGraph, RequestError
from codehop.cli import main
from codehop_queries import guard
from codehop_queries.db.statements import Statement
from codehop_queries.publishing import limits, links

MANIFEST = {"pyproject.toml": '[project]\nname = "tillkit"\n'}
TILL = """
def _round(amount): ...
def _hook(): ...
def _imported(): ...
def _forgotten(): ...
def total(amount):
    return _round(amount)
class Base:
    def run(self):
        return self.step()
    def step(self): ...
"""
KIT = MANIFEST | {
    "tillkit/__init__.py": "from .till import total, Base\n",
    "tillkit/till.py": TILL,
    "main.py": "from tillkit import total\ndef pay():\n    return total(1)\n",
}
MOVED = MANIFEST | {"tillkit/__init__.py": "def total(amount): ...\nclass Base: ...\n"}
APP = {
    "main.py": """
import tillkit
from tillkit.till import _hook, _imported
from flask import Flask
app = Flask(__name__)
HOOKS = [_hook]
def pay():
    return tillkit.total(2)
@app.post("/tills/checkout")
def checkout():
    return pay()
class Mine(tillkit.Base):
    def step(self):
        return audit()
def audit(): ...
""",
    "test_main.py": "from main import pay\ndef test_pay():\n    pay()\n",
}
WEB = {"page.js": "export const buy = () => fetch('/tills/checkout', {method: 'POST'});\n"}
PROJECTS = {"kit": KIT, "app": APP, "web": WEB}


@pytest.fixture(scope="module")
def graph(settings):
    with CodeGraph(settings) as opened:
        yield opened


@pytest.fixture
def team(database):
    with team_of(database) as made:
        yield made


def total_of(team):
    return [e["target"]["id"] for e in team.links("app") if e["type"] == "CALLS"]


def snapshot(team):
    return json.dumps([team.links(name) for name in PROJECTS]).replace(team.prefix, "")


def test_questions_follow_a_topic_until_its_consumer_is_gone(graph, team):
    reader = "import kafka\ndef restock(): ...\ndef read():\n    kafka.KafkaConsumer('sold')\n"
    writer = "import kafka\ndef sell():\n    kafka.KafkaProducer().send('sold')\n"
    team.index("till", {"till.py": writer})
    team.index("stock", {"stock.py": f"{reader}    restock()\n"})
    trace = graph.trace_path("sell", team["till"], "outbound")
    rows = {(team.short(each), each.get("indirect")) for each in trace["nodes"]}
    assert rows == {("stock:read", "topic"), ("stock:restock", None)}
    assert "till:sell" in map(team.short, graph.impact(["restock"], team["stock"])["nodes"])
    team.index("stock", {"stock.py": reader.replace("sold", "lost")})
    assert team.links("till") == []


def test_a_library_and_its_other_users_hold_no_instance_of_an_applications_class(graph, team):
    kit_tests = "from tillkit import Base\nclass Fake(Base):\n    def step(self): ...\n"
    team.index("kit", KIT | {"test_kit.py": f"{kit_tests}def test_kit(): Base().run()\n"})
    user = "import tillkit\nclass {0}(tillkit.Base):\n    def step(self): ...\n"
    tests = "from main import {0}\ndef test_run(): {0}().run()\n"
    for name, cls in (("app", "Mine"), ("rival", "Theirs")):
        team.index(name, {"main.py": user.format(cls), "test_main.py": tests.format(cls)})

    impact = graph.impact("Mine.step", team["app"])
    assert list(map(team.short, impact["tests"] + impact["possible_tests"])) == ["app:test_run"]
    assert len(impact["projects"]) == 1
    assert graph.trace_path("Mine.step", team["app"], "inbound", include_tests=True)["nodes"] == []
    callees = graph.trace_path("test_run", team["app"], "outbound", include_tests=True)["nodes"]
    steps = {team.short(each) for each in callees if each["name"] == "step"}
    assert steps == {"kit:Base.step", "app:Mine.step"}


class TestQuestions:
    @pytest.fixture(scope="class")
    @classmethod
    def team(cls, database):
        with team_of(database) as made:
            for name, files in PROJECTS.items():
                made.index(name, files)
            yield made

    def run(self, cli_env, team, *arguments):
        result = CliRunner(env=cli_env).invoke(main, [*arguments, "--project", team["kit"]])
        assert result.exit_code == 0, result.output
        return result.stdout.replace(team.prefix, "")

    def test_a_trace_keeps_two_nodes_of_one_id_apart(self, graph, team, cli_env):
        trace = graph.trace_path("_round", team["kit"], "inbound")
        rows = {(team.short(n), n["parent_project"]) for n in trace["nodes"]}
        assert rows == {
            ("kit:total", team["kit"]),
            ("kit:pay", team["kit"]),
            ("app:pay", team["kit"]),
            ("app:checkout", team["app"]),
        }
        assert [each["commit"] for each in trace["projects"]] == ["kit1", "app1"]
        text = self.run(cli_env, team, "trace", "_round", "--direction", "inbound")
        assert "   ├─ [app] pay  main.py:8\n   │  └─ [app] checkout" in text
        assert "Crosses into app at commit app1." in text
        chart = self.run(cli_env, team, "trace", "_round", "--format", "mermaid")
        assert chart.count("pay<br/>") == 2

    def test_dispatch_reaches_an_override_in_another_project(self, graph, team):
        trace = graph.trace_path("Base.run", team["kit"], "outbound")
        assert {"app:Mine.step", "app:audit"} <= set(map(team.short, trace["nodes"]))

    @pytest.mark.parametrize("algorithm", ["bfs", "dijkstra"])
    def test_a_path_crosses_two_borders(self, graph, team, algorithm):
        types = ["CALLS", "HANDLES", "HTTP_CALLS"]
        found = graph.shortest_path(
            "buy", "_round", team["web"], algorithm=algorithm, edge_types=types
        )
        crossed = [team[name] for name in ("web", "app", "app", "app", "kit", "kit")]
        assert found["paths"][0]["hop_projects"] == crossed
        assert [each["commit"] for each in found["projects"]] == ["web1", "app1", "kit1"]

    def test_a_name_in_several_linked_projects_needs_its_project(self, graph, team):
        with pytest.raises(RequestError, match="several linked projects"):
            graph.shortest_path("pay", "_round", team["web"])
        found = graph.shortest_path(f"[{team['app']}] pay", "_round", team["web"])
        assert found["paths"][0]["distance"] == 2

    def test_an_impact_reaches_routes_tests_and_clients(self, graph, team, cli_env):
        impact = graph.impact(["_round"], team["kit"])
        reached = {"kit:total", "kit:pay", "app:pay", "app:checkout", "web:buy"}
        assert set(map(team.short, impact["nodes"])) == reached
        assert list(map(team.short, impact["routes"])) == ["app:POST /tills/checkout"]
        assert list(map(team.short, impact["tests"])) == ["app:test_pay"]
        assert [each["commit"] for each in impact["projects"]] == ["kit1", "app1", "web1"]
        assert "[web] buy" in self.run(cli_env, team, "impact", "_round")
        assert self.run(cli_env, team, "impact", "_round", "--tests-only").strip() == ""

    def test_an_impact_lists_importers_and_overrides(self, graph, team):
        impact = graph.impact(["_imported", "Base.step"], team["kit"])
        assert {"app:main.py", "app:Mine.step"} <= set(map(team.short, impact["nodes"]))

    def test_what_another_project_uses_is_not_dead(self, graph, team):
        dead = {each["name"] for each in graph.dead_code(team["kit"])["nodes"]}
        assert "_forgotten" in dead
        assert not dead & {"_hook", "_imported"}

    def test_rank_stays_in_its_project(self, graph, team):
        ranked = graph.rank(project=team["app"], limit=100)["nodes"]
        assert {each["project"] for each in ranked} == {team["app"]}

    def test_no_walk_passes_through_a_hidden_project(self, graph, team):
        limited = graph.restricted([team["kit"], team["web"]])
        types = ["CALLS", "HANDLES", "HTTP_CALLS"]
        answers = [
            limited.impact(["_round"], team["kit"]),
            limited.trace_path("_round", team["kit"], "any", 9, edge_types=types),
        ]
        assert team["app"] not in str(answers)
        assert team["web"] not in str(answers)
        with pytest.raises(RequestError, match="Nothing in project"):
            limited.shortest_path("buy", "_round", team["web"], edge_types=types)


def test_links_do_not_depend_on_order_or_on_who_indexes_at_once(database):
    def indexed(order, workers):
        with team_of(database) as team, ThreadPoolExecutor(workers) as pool:
            list(pool.map(lambda name: team.index(name, PROJECTS[name]), order))
            return snapshot(team)

    first = indexed(["kit", "app", "web"], workers=1)
    assert "tillkit/till.py::total" in first
    assert "POST /tills/checkout" in first
    assert indexed(["web", "app", "kit"], workers=1) == first
    assert indexed(["app", "web", "kit"], workers=3) == first


def test_links_are_mended_when_either_side_changes_or_goes(team, database):
    team.index("app", APP)
    team.index("kit", KIT)
    assert total_of(team) == ["tillkit/till.py::total"]
    team.index("kit", MOVED)
    assert total_of(team) == ["tillkit/__init__.py::total"]
    team.index("copy", KIT)
    assert total_of(team) == []
    team.remove("kit")
    assert total_of(team) == ["tillkit/till.py::total"]
    team.index("app", APP | {"main.py": "import tillkit\ndef pay(): ...\n"})
    assert total_of(team) == []
    team.remove("copy")
    team.remove("app")
    left = "MATCH (b:_Border) WHERE b._project STARTS WITH $prefix RETURN b._project AS name"
    assert database.read(Statement(left), prefix=team.prefix) == []


def test_random_updates_at_once_leave_what_a_fresh_index_would(team, monkeypatch):
    for name, files in PROJECTS.items():
        team.index(name, files)
    fresh = snapshot(team)
    monkeypatch.setattr(limits, "CUTOVER_ROWS", 25)

    def churn(name, other):
        chance = random.Random(name)
        team.index(name, other, rebuild=chance.random() < 0.5)
        if chance.random() < 0.5:
            team.remove(name)
        team.index(name, PROJECTS[name], rebuild=chance.random() < 0.5)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(churn, PROJECTS, [MOVED, {"main.py": "import tillkit\n"}, {"page.js": ""}]))
    assert snapshot(team) == fresh


def test_a_reader_finishes_the_links_of_a_killed_job(team, graph, monkeypatch):
    team.index("kit", KIT)
    with monkeypatch.context() as killed:
        killed.setattr(limits, "LINK_ROWS", 0)
        killed.setattr(links, "relink", lambda database: None)
        team.index("app", APP)
    callers = graph.trace_path("tillkit.total", team["kit"], "inbound", 1)["nodes"]
    assert "app:pay" in map(team.short, callers)


def test_a_reader_starts_over_when_a_linked_project_changes(team, database, graph):
    team.index("kit", KIT)
    team.index("app", APP)
    generations = []

    def path():
        return graph.shortest_path("checkout", "_round", team["kit"], algorithm="dijkstra")["paths"]

    def work(view):
        generations.append(view.linked[team["app"]].generation)
        if len(generations) == 1:
            team.index("app", APP | {"main.py": APP["main.py"].replace("return pay()", "pass")})

    assert path()
    guard.read(database, team["kit"], work)
    assert generations[1:] == [generations[0] + 1]
    assert not path()
