"""What analysts added follows code that moves, and waits for code that goes, by every strategy."""

import json

import pytest
from annotated import graph_of
from click.testing import CliRunner
from folders import git, repository, write
from stored_graphs import expected, stored

from codehop import CodeGraph, RequestError
from codehop.cli import main
from codehop_queries.db.statements import Statement
from codehop_queries.publishing import cutover, limits, publish, remove

CHARGE = "def charge(card, amount):\n    return card.debit(amount, currency)\n"
ORDER = "from {} import {}\n\ndef order(basket):\n    return {}(basket.card, 3)\n"
OTHER = "def other():\n    pass\n"


def shop(module="pay", name="charge"):
    return {
        f"{module}.py": CHARGE.replace("charge", name) + OTHER,
        "web.py": ORDER.format(module, name, name),
    }


WITHOUT_CHARGE = shop() | {"pay.py": OTHER}

ADD = """
MATCH (order:Function {project: $project, name: 'order'})-[call:CALLS]->(charge {name: 'charge'})
SET charge:Audited, charge.author = 'ann', charge.due = date('2027-01-01'), call.checked = [1.5]
CREATE (team:Team {of: $project})-[:OWNS {since: 2024}]->(charge), (charge)-[:TELLS]->(team),
  (charge)-[:LOOPS]->(charge), (charge)-[:CALLS {by: 'hand'}]->(order)
"""
FIND = """
MATCH (team:Team {of: $project})-[:OWNS {since: 2024}]->(charge:Audited)-[:TELLS]->(team),
  (charge)-[:LOOPS]->(charge)-[:CALLS {by: 'hand'}]->(order)-[:CALLS {checked: [1.5]}]->(charge)
WHERE charge.author = 'ann' AND charge.due = date('2027-01-01')
RETURN charge.id AS id
"""


class Team:
    """Publishes projects whose names begin alike, and asks about them."""

    def __init__(self, database, graph, project):
        self.database, self.graph, self.project = database, graph, project

    def publish(self, files, suffix="", **options):
        rows = graph_of(files)
        rows.sources = {path: text.encode() for path, text in files.items()}
        publish(self.database, self.project + suffix, rows, **options)
        return rows

    def run(self, text):
        rows = self.database.write(Statement(text), project=self.project)
        return [tuple(row.values()) for row in rows]

    def annotated(self):
        return [id for (id,) in self.run(FIND)]

    def kept(self, suffix=""):
        return self.graph.kept(self.project + suffix)["kept"]


@pytest.fixture
def team(database, settings, project):
    with CodeGraph(settings) as graph:
        team = Team(database, graph, project)
        yield team
        if any(each["name"] == f"{project}-lib" for each in graph.projects()["projects"]):
            graph.remove(f"{project}-lib")
        team.run("MATCH (n:Team {of: $project}) DETACH DELETE n")
        team.run("MATCH (n:_Kept) WHERE n._project STARTS WITH $project DETACH DELETE n")


@pytest.fixture(params=["difference", "staged", "staged in steps"])
def strategy(request, monkeypatch):
    if request.param != "difference":
        monkeypatch.setattr(limits, "DIFFERENCE_NODES", 0)
    if request.param == "staged in steps":
        monkeypatch.setattr(limits, "CUTOVER_ROWS", 2)


@pytest.fixture
def annotated(team):
    team.publish(shop())
    team.run(ADD)
    return team


def test_additions_follow_moves_and_changed_edges(annotated, strategy):
    for files, id in (
        (shop("billing"), "billing.py::charge"),
        (shop("billing", "debit_card"), "billing.py::debit_card"),
        (shop() | {"web.py": "\n\n" + shop()["web.py"]}, "pay.py::charge"),
        (shop(), "pay.py::charge"),
    ):
        annotated.publish(files)
        assert (annotated.annotated(), annotated.kept()) == ([id], [])
    annotated.publish(shop(), rebuild=True)
    assert (annotated.annotated(), annotated.kept()) == (["pay.py::charge"], [])


def test_additions_wait_unseen_until_both_ends_are_back(annotated, strategy, database, project):
    rows = annotated.publish(WITHOUT_CHARGE)
    assert stored(database, project) == expected(rows, project)
    assert annotated.run("MATCH (n {author: 'ann'}) RETURN n") == []
    assert annotated.run("MATCH (:Team {of: $project})-[:OWNS|TELLS]-(n) RETURN n") == []
    assert len(annotated.kept()) == 6

    annotated.publish({"pay.py": OTHER})
    annotated.publish({"pay.py": CHARGE + OTHER})
    assert [each["type"] for each in annotated.kept()] == ["CALLS", "CALLS"]
    annotated.publish(shop())
    assert (annotated.annotated(), annotated.kept()) == (["pay.py::charge"], [])


def test_code_that_is_pasted_after_it_was_cut_gets_its_additions(annotated, strategy):
    annotated.publish(WITHOUT_CHARGE)
    annotated.publish(shop("billing") | {"billing.py": CHARGE, "pay.py": OTHER})
    assert (annotated.annotated(), annotated.kept()) == (["billing.py::charge"], [])


def test_an_ambiguous_move_is_kept_aside(annotated, strategy):
    annotated.publish(WITHOUT_CHARGE | {"a.py": CHARGE, "b.py": CHARGE})
    assert annotated.run("MATCH (n:Audited {project: $project}) RETURN n") == []
    assert len(annotated.kept()) == 6


def test_of_two_values_the_older_stays_aside(team):
    team.publish({"a.py": CHARGE + OTHER})
    team.run("MATCH (n:Function {project: $project}) SET n.owner = n.name")
    team.publish({"a.py": CHARGE})
    team.publish({"a.py": CHARGE.replace("charge", "other")})
    assert team.run("MATCH (n:Function {project: $project}) RETURN n.owner") == [("charge",)]
    assert [each["properties"] for each in team.kept()] == [{"owner": "other"}]


def test_a_switch_that_is_cut_short_at_every_step_is_finished_by_others(annotated, monkeypatch):
    def step(transaction, ledger):
        cutover._advance(transaction, ledger, 1)
        return ledger.phase

    class Killed(BaseException):
        pass

    def die(*_):
        raise Killed

    monkeypatch.setattr(limits, "CUTOVER_ROWS", 1)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(cutover, "finish_cutover", die)
        annotated.publish(shop("billing"), rebuild=True)
    # Each step starts from nothing but the stored ledger, as another process would.
    database, project = annotated.database, annotated.project
    phases = set(iter(lambda: database.writing(lambda t: step(t, cutover.lock(t, project))), None))
    assert phases == {"hide", "carry", "reveal", "restore"}
    assert (annotated.annotated(), annotated.kept()) == (["billing.py::charge"], [])


def test_links_and_relationships_between_projects(team, strategy):
    module = team.project.replace("test-", "lib_")
    library = {f"{module}.py": CHARGE + OTHER, "pyproject.toml": f'[project]\nname = "{module}"\n'}
    app = {"web.py": ORDER.format(module, "charge", "charge")}
    team.publish(library, "-lib")
    team.publish(app)
    team.run(ADD)

    team.publish({"shop.py": "\n" + app["web.py"]})
    team.publish({"shop.py": app["web.py"]})
    team.publish(library, "-lib", rebuild=True)
    assert team.annotated() == [f"{module}.py::charge"]
    team.publish(library | {f"{module}.py": OTHER}, "-lib")
    team.publish({"web.py": ""})
    team.publish(library, "-lib")
    assert len(team.kept()) == 2
    team.publish({"shop.py": app["web.py"]})
    assert (team.annotated(), team.kept(), team.kept("-lib")) == ([f"{module}.py::charge"], [], [])


def test_a_removed_project_gets_its_additions_back(annotated, database, project):
    annotated.run(
        "MATCH (p:Project {name: $project}), (t:Team {of: $project}) "
        "SET p:Core, p.tier = 1 CREATE (t)-[:RUNS]->(p)"
    )
    remove(database, project)
    assert len(annotated.kept()) == 8
    annotated.publish(shop())
    assert (annotated.annotated(), annotated.kept()) == (["pay.py::charge"], [])
    assert annotated.run("MATCH (:Team)-[:RUNS]->(p:Core {name: $project}) RETURN p.tier") == [(1,)]


def test_listing_and_discarding(annotated, project, cli_env):
    def codehop(*arguments, status=0):
        done = CliRunner().invoke(main, ["kept", *arguments], env=cli_env)
        assert done.exit_code == status, done.output
        return done.stdout

    annotated.publish(WITHOUT_CHARGE)
    graph, charge = annotated.graph, {"project": project, "id": "pay.py::charge"}
    listed = json.loads(codehop("--project", project, "--json"))
    assert listed == graph.kept(project)
    by_type = {each["type"]: each for each in listed["kept"]}
    node, owns = by_type[None], by_type["OWNS"]
    assert (node["node"], node["labels"]) == (charge, ["Audited"])
    assert node["properties"] == {"author": "ann", "due": "2027-01-01"}
    assert (owns["source"]["labels"], owns["target"]) == (["Team"], charge)
    assert f"-OWNS-> {project}:pay.py::charge" in codehop("--project", project)
    assert graph.kept(project, limit=2, offset=1)["kept"] == listed["kept"][1:3]

    assert graph.restricted("another").kept() == {"kept": [], "total": 0, "truncated": False}
    with pytest.raises(RequestError, match="no project named"):
        graph.restricted("another").kept(project)
    assert {each["type"] for each in graph.restricted(project).kept()["kept"]} == {None, "CALLS"}
    with pytest.raises(RequestError, match="may not"):
        graph.restricted().discard(project=project)

    codehop("--discard", node["key"], "--discard", "wrong", status=2)
    codehop("--discard-all", status=2)
    assert codehop("--discard", node["key"]) == "Discarded 1 addition.\n"
    annotated.run("MATCH (n:Team {of: $project}) DETACH DELETE n")
    assert "(deleted) -OWNS->" in codehop("--project", project)
    assert codehop("--discard-all", "--project", project) == "Discarded 5 additions.\n"
    rows = annotated.publish(shop())
    assert stored(annotated.database, project) == expected(rows, project)


def test_indexing_a_folder_after_edits_and_after_git_mv(team, project, tmp_path):
    text = "def charge():\n    pass\n\ndef order():\n    print(0)\n    charge()\n"
    folder = repository(tmp_path / "shop", {"pay.py": text})
    team.graph.index(folder, project)
    team.run(ADD)
    for body, kept in (("print(1)\n    charge()", 0), ("print(1)", 1), ("charge()", 0)):
        write(folder, {"pay.py": text.replace("    charge()", f"    {body}")})
        team.graph.index(folder, project)
        assert len(team.kept()) == kept
    git(folder, "mv", "pay.py", "billing.py")
    team.graph.index(folder, project)
    assert team.annotated() == ["billing.py::charge"]
