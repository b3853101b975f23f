"""A team's story: the job syncs a library and two services, and developers work on branches."""

import shutil
import uuid
from contextlib import ExitStack, chdir, contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from folders import commit, git, repository, write
from syncing import config, whole

from codehop import CodeGraph
from codehop.indexing import seeding
from codehop.render.symbols import provenance
from codehop_queries.db.database import Database
from codehop_queries.db.projects import UnknownProject, list_projects
from codehop_queries.db.statements import Statement
from codehop_queries.errors import RequestError
from codehop_queries.publishing import limits, remove

TAG = f"v{uuid.uuid4().hex[:10]}"
LIB, ORDERS, BILLING = (f"test-{TAG}-{name}" for name in ("lib", "orders", "billing"))
PRICES = f"{TAG}/prices.py"
PRICE = "def price(item):\n    return 1\n"
TAX = "def tax(amount):\n    return 2\n"
RULE = "class Rule:\n    def apply(self):\n        pass\n\ndef run(rule: Rule):\n    rule.apply()\n"
FILES = {
    LIB: {
        "pyproject.toml": f'[project]\nname = "{TAG}"\n',
        f"{TAG}/__init__.py": "",
        f"{TAG}/rules.py": RULE,
        PRICES: PRICE + TAX,
    },
    ORDERS: {
        "orders.py": f"from {TAG}.prices import price\nfrom {TAG}.rules import Rule\n"
        "def checkout():\n    return price(1)\n"
        "class Sale(Rule):\n    def apply(self):\n        pass\n"
    },
    BILLING: {
        "billing.py": f"from {TAG} import prices\ndef invoice():\n    return prices.tax(1)\n"
    },
}
CALLS = (
    "MATCH (a:Code {project: $project})-[call:CALLS]-(b) WHERE b.project <> $project "
    "RETURN a.id, type(call) AS type, b.id ORDER BY b.id"
)


class Team:
    def __init__(self, folder, settings, opened):
        self.folder, self._settings, self._opened = folder, settings, opened
        tables = [
            {"name": name, "url": repository(folder / name, files).as_uri()}
            for name, files in FILES.items()
        ]
        self.job, self._config = self.person("job"), config(folder / "team.toml", *tables)
        self.sync()

    def sync(self):
        assert self.job.sync(self._config)["failed"] == 0

    def person(self, name, **settings):
        own = {"cache": self.folder / f"cache-{name}", "refresh_seconds": 600, **settings}
        return self._opened.enter_context(CodeGraph(self._settings.model_copy(update=own)))

    @contextmanager
    def at_work(self, name, project, branch, **settings):
        """A developer's façade, in their clone."""
        clone = self.folder / f"{name}-{branch}"
        if not clone.exists():
            git(self.folder, "clone", "-q", (self.folder / project).as_uri(), clone.name)
            git(clone, "config", "user.email", f"{name}@example.invalid")
            git(clone, "switch", "-qc", branch)
        with chdir(clone):
            yield self.person(name, **settings), clone

    def answers(self, rules):
        job = self.job
        found = [
            job.trace_path("price", LIB, "any"),
            job.trace_path("invoice", BILLING),
            job.impact(["price", "tax", "Rule.apply"], LIB),
            job.symbol("tax", LIB),
            job.dead_code(LIB),
            job.search("price of an item", LIB),
            job.check(rules, ORDERS),
            job.cypher(CALLS, project=LIB)["rows"],
            *(job.export(name) for name in FILES),
        ]
        return without_times(found)


def without_times(value):
    if isinstance(value, dict):
        return {key: without_times(each) for key, each in value.items() if key != "synced_at"}
    return list(map(without_times, value)) if isinstance(value, list) else value


def names(answer):
    rows = (each for each in answer["nodes"] if each["kind"] != "file")
    return {(each["project"].removeprefix(f"test-{TAG}-"), each["name"]) for each in rows}


def callers(graph, symbol, project=None):
    return names(graph.trace_path(symbol, project, "inbound"))


def clear(database, is_wanted):
    for each in list_projects(database):
        if each.name.startswith(f"test-{TAG}") and is_wanted(each):
            remove(database, each.name)


@pytest.fixture(scope="module")
def synced(tmp_path_factory, settings, database):
    with ExitStack() as opened:
        opened.callback(clear, database, lambda project: True)
        yield Team(tmp_path_factory.mktemp("team"), settings, opened)


@pytest.fixture
def team(synced, database):
    yield synced
    clear(database, lambda project: not project.synced)


@pytest.fixture
def rules(tmp_path):
    return write(tmp_path / "rules", {"no-links.cypher": CALLS})


def test_two_developers_each_see_their_edit_and_the_team_sees_neither(team, rules, database):
    with team.at_work("ann", LIB, "rounding") as (ann, clone):
        fresh = ann.trace_path("price")
        assert fresh["project"] == LIB and "stale" not in fresh
        assert provenance(fresh).count("synced just now") == 2
        write(clone, {PRICES: "def price(item):\n    return cut()\ndef cut():\n    pass\n" + TAX})
        assert ann.trace_path("price")["stale"]["files"] == [PRICES]
        made = ann.index(".")
        assert (made["project"], made["view_of"]) == (f"{LIB}@ann/rounding", LIB)
    with team.at_work("bob", LIB, "no-tax") as (bob, clone):
        bob.index(".")
        write(clone, {PRICES: PRICE})

    billing = FILES[BILLING]["billing.py"] + "def quote():\n    return prices.price(2)\n"
    commit(write(team.folder / BILLING, {"billing.py": billing}))
    team.sync()

    with team.at_work("ann", LIB, "rounding") as (ann, _):
        users = {("orders", "checkout"), ("billing", "quote")}
        assert callers(ann, "cut") == {("lib@ann/rounding", "price"), *users}
        assert names(ann.impact(diff="HEAD")) == users
        assert ("orders", "apply") in names(ann.trace_path("run", direction="outbound"))
    with team.at_work("bob", LIB, "no-tax") as (bob, _):
        broken = bob.impact(diff="HEAD")
        assert broken["project"] == f"{LIB}@bob/no-tax" and broken["dirty"]
        assert names(broken) == names(bob.impact("tax")) == {("billing", "invoice")}
        assert callers(bob, "tax") == {("billing", "invoice")}
        with pytest.raises(RequestError, match="cut"):
            bob.trace_path("cut")

    listed = [each["name"] for each in team.job.projects()["projects"] if TAG in each["name"]]
    assert listed == [BILLING, LIB, f"{LIB}@ann/rounding", f"{LIB}@bob/no-tax", ORDERS]
    limited = team.job.restricted([LIB])
    assert [each["name"] for each in limited.projects()["projects"]] == [LIB]
    with pytest.raises(UnknownProject):
        limited.trace_path("cut", f"{LIB}@ann/rounding")
    with_views = team.answers(rules)
    clear(database, lambda project: project.view_of)
    assert team.answers(rules) == with_views


def test_a_services_view_reaches_the_library_and_its_rules_see_that(team, rules):
    before = team.answers(rules)
    with team.at_work("ann", ORDERS, "taxed") as (ann, clone):
        write(clone, {"taxed.py": f"from {TAG}.prices import tax\ndef taxed():\n    tax(1)\n"})
        ann.index(".")
        assert names(ann.trace_path("taxed.taxed", direction="outbound")) == {("lib", "tax")}
        assert ann.shortest_path("taxed.taxed", "tax", algorithm="dijkstra")["paths"]
        baseline = rules / "known.json"
        ann.check(rules, ORDERS, baseline=baseline, update_baseline=True)
        (new,) = ann.check(rules, baseline=baseline)["violations"]
        assert list(new["values"].values()) == ["taxed.py::taxed", "CALLS", f"{PRICES}::tax"]
    assert team.answers(rules) == before


def test_a_second_copy_changes_nothing_with_or_without_git(team, rules, tmp_path):
    before = team.answers(rules)
    for project in (LIB, ORDERS):
        copy = shutil.copytree(team.folder / project, tmp_path / project)
        if project == LIB:
            shutil.rmtree(copy / ".git")
        assert team.job.index(copy, f"{project}-copy")["view_of"] == project
    assert team.answers(rules) == before
    assert ("orders", "checkout") in callers(team.job, "price", f"{LIB}-copy")

    rival = {**FILES[LIB], PRICES: TAX + PRICE, f"{TAG}/rules.py": "class Rule: ..."}
    assert "view_of" not in team.job.index(write(tmp_path / "rival", rival), f"{LIB}-rival")
    assert team.answers(rules) == before


def test_a_copy_that_came_first_steps_back_and_returns(team, rules, database):
    before = team.answers(rules)
    remove(database, ORDERS)
    team.job.index(team.folder / ORDERS, f"{ORDERS}-mine")
    team.sync()
    assert team.answers(rules) == before
    remove(database, ORDERS)
    assert ("orders-mine", "checkout") in callers(team.job, "price", LIB)
    team.sync()


def test_a_view_that_starts_as_a_copy_ends_as_a_fresh_index_would(team, database, monkeypatch):
    monkeypatch.setattr(seeding, "LEAST_FILES", 0)
    monkeypatch.setattr(limits, "BATCH_ROWS", 8)
    note = "MATCH (n:Code {project: $lib, name: 'run'})-[e:CALLS]->() SET n.note = $v, e.note = $v"
    database.write(Statement(note), lib=LIB, v=1)
    with team.at_work("job", LIB, "seeded") as (beside_the_job, clone):
        write(clone, {PRICES: PRICE.replace("return 1", "return tax(1)") + TAX})
        made = beside_the_job.index(".")
        database.write(Statement(note), lib=LIB, v=None)
        assert made["changed_files"] == made["parsed_files"] == 1
        assert ("orders", "checkout") in callers(beside_the_job, "tax")
        fresh = team.person("ann").index(".", f"{LIB}-fresh")["project"]
        assert whole(team.job, made["project"]) == whole(team.job, fresh)


def test_a_machines_first_view_sends_only_what_differs_from_a_copy(team, monkeypatch):
    monkeypatch.setattr(seeding, "LEAST_FILES", 0)
    with team.at_work("eve", LIB, "first") as (newcomer, clone):
        write(clone, {PRICES: PRICE.replace("return 1", "return tax(1)") + TAX})
        made = newcomer.index(".")
        assert made["parsed_files"] > made["changed_files"] == 1
        assert ("orders", "checkout") in callers(newcomer, "tax")
        fresh = team.person("ann").index(".", f"{LIB}-fresh")["project"]
        assert whole(team.job, made["project"]) == whole(team.job, fresh)


def test_only_force_replaces_the_teams_project_and_the_job_takes_it_back(team):
    with team.at_work("bob", BILLING, "forced") as (bob, clone):
        write(clone, "extra.py")
        assert bob.index(".", force=True)["project"] == BILLING
        write(clone, "more.py")
        assert "more.py" in bob.symbol("extra.py")["stale"]["files"]
    team.sync()
    with pytest.raises(RequestError, match=r"extra\.py"):
        team.job.symbol("extra.py", BILLING)


def test_what_cannot_be_updated_is_answered_as_stored_with_the_files(team, monkeypatch):
    with team.at_work("ann", BILLING, "slow", refresh_seconds=1e-9) as (hasty, clone):
        view = hasty.index(".")["project"]
        write(clone, "new.py")
        stale = hasty.trace_path("invoice")["stale"]
        assert stale["files"] == ["new.py"] and "would take over" in stale["note"]
        with pytest.raises(RequestError, match=r"differs from the graph in new\.py"):
            hasty.trace_path("f")
        assert "stale" not in hasty.trace_path("invoice", view)
        with monkeypatch.context() as read_only:
            read_only.setattr(Database, "writing", Database.reading)
            reader = team.person("ann", refresh_seconds=500)
            assert "cannot update" in reader.trace_path("invoice")["stale"]["note"]
        assert "stale" not in team.person("ann").trace_path("f")


def test_an_unused_view_is_removed_and_its_additions_are_kept(team, database):
    views = []
    for branch in ("left", "asked"):
        with team.at_work("bob", BILLING, branch) as (bob, _):
            views.append(bob.index(".")["project"])
    age = (
        "MATCH (p:Project), (n:Code {project: p.name, name: 'invoice'}) WHERE p.name IN $views "
        "SET n.risk = 3, p.indexed_at = $then"
    )
    database.write(
        Statement(age), views=views, then=(datetime.now(UTC) - timedelta(15)).isoformat()
    )
    team.job.symbol("invoice", views[1])
    team.sync()
    assert [each.name for each in list_projects(database) if each.view_of == BILLING] == views[1:]
    assert team.job.discard(project=views[0])["discarded"] == 1
    remove(database, views[1])
    team.job.discard(project=views[1])


def test_someone_alone_gets_fresh_answers_too(team, tmp_path):
    alone, name = team.person("alone"), f"test-{TAG}-alone"
    alone.index(write(tmp_path, "solo.py"), name)
    with chdir(tmp_path):
        assert callers(alone, "f") == callers(alone, "f") == set()
        write(tmp_path, {"use.py": "from solo import f\ndef g():\n    f()\n"})
        assert callers(alone, "f", name) == set()
        assert team.person("elsewhere").trace_path("f")["stale"]["note"].endswith("index`.")
        assert callers(alone, "f") == {("alone", "g")}
