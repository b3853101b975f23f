"""The saved queries, the style, `codehop browser` and `--browser`."""

import json
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from browsed import indexed
from click.testing import CliRunner
from places import DOCS

from codehop.cli import main
from codehop.progress import no_progress
from codehop.server import browser_warm_up
from codehop.server.browser import with_values
from codehop.server.browser_guide import PARAMETERS, guide
from codehop.server.browser_style import grass
from codehop_ingest.pipeline import ingest
from codehop_queries.db.statements import Statement, saved_queries
from codehop_queries.db.values import json_safe
from codehop_queries.model import schema
from codehop_queries.publishing import publish, remove

# What each query's answer must mention when only the project is set.
EXPECTED = {
    "callees": "Ledger.note",
    "callers": "till.py::at_night",
    "central": "till.py::open_the_books_for_today",
    "changed_together": '"apart.py", "shop/store/till.py", 2',
    "cycles": '2, ["shop/store/till.py", "shop/web/views.py"]',
    "cycles_drawn": "shop/web/views.py",
    "folder_dependencies": '"tests", "shop/web", 0, 1, false',
    "folders": "folder:shop/store",
    "hierarchy": "till.py::Reader",
    "hotspots": 'till.py::open_the_books_for_today", 3, 0, 2',
    "import_pairs": '"shop/store/till.py", "shop/web/views.py"',
    "longest_functions": 'Till.ring_up", 5',
    "model_access": 'Till.ring_up", false, ["Sale", "amount"], [], []',
    "most_called": 'till.py::open_the_books_for_today", 3, 0, 2',
    "most_called_drawn": "views.py::charge",
    "most_calling": "Till.ring_up",
    "neighbours": "CONTAINS",
    "outside_calls": '"sqlite3.connect"',
    "packages": '"flask", 1',
    "path": "CALLS",
    "project_dependencies": "DEPENDS_ON",
    "projects": "-books",
    "recent_changes": '"change", "test"',
    "routes": "GET /pay",
    "routes_without_tests": '"GET /sales", "shop/web/views.py", 7, 1',
    "tests_reaching": 'test_web.py::test_pay", 4',
    "unresolved": '"unknowable", 1',
    "writers_and_readers": "DATA_FLOWS",
}


@pytest.fixture(scope="module")
def team(settings, database, tmp_path_factory):
    with indexed(settings, tmp_path_factory.mktemp("browsed")) as team:

        def run(text, **values):
            # A null and a string are planned apart, and an empty string means the same.
            given = dict.fromkeys(PARAMETERS, "") | {"project": team.shop} | values
            return database.reading(lambda tx: json_safe(tx.driver.run(text, given).values()))

        team.run = run
        team.ask = lambda name, /, **values: run(saved_queries()[name], **values)
        yield team


def ids(rows):
    return [row[0]["properties"]["id"] for row in rows]


@pytest.mark.parametrize("name", saved_queries())
def test_a_saved_query_finds_what_it_says(team, name):
    assert EXPECTED[name] in json.dumps(team.ask(name))


@pytest.mark.parametrize(
    ("query", "direction", "name"),
    [
        ("callers", "inbound", "Till.ring_up"),
        ("callers", "inbound", "shop.store.till.open_the_books_for_today"),
        ("callees", "outbound", "shop/web/views.py::charge"),
        ("callees", "outbound", "by_card"),
    ],
)
def test_callers_and_callees_are_those_of_trace(team, query, direction, name):
    traced = team.graph.trace_path(name, team.shop, direction, 3)["nodes"]
    rows = team.ask(query, name=name)
    assert set(zip(ids(rows), (row[2] for row in rows), strict=True)) == {
        (node["id"], node["hop"]) for node in traced
    }


def test_paths_and_ranks_are_those_of_the_commands(team):
    (path,) = team.graph.shortest_path("pay", "Till.ring_up", team.shop)["paths"]
    rows = team.ask("path", name="pay", target="Till.ring_up")
    assert [row[1]["nodes"][-1]["properties"]["id"] for row in rows] == path["hops"][1:]
    assert team.ask("path", name="by_card", target="Till.ring_up") == []
    (crossing,) = team.graph.shortest_path("Till.ring_up", "Ledger.note", team.shop)["paths"]
    rows = team.ask("path", name="Till.ring_up", target="Ledger.note")
    assert [row[1]["nodes"][-1]["properties"]["id"] for row in rows] == crossing["hops"][1:]
    ranked = {node["id"]: node["score"] for node in team.graph.rank((), team.shop)["nodes"]}
    assert {row[1]: row[2] for row in team.ask("central")} == pytest.approx(ranked, abs=1e-6)


def test_stored_ranks_serve_until_the_project_changes(team, database, settings, monkeypatch):
    name = f"{team.shop}-ranked"
    graph = ingest(team.root).graph
    publish(database, name, graph)
    try:
        computed = team.ask("central", project=name)
        database.write("impact/store", project=name, basis=b"", states=b"")
        monkeypatch.setattr(browser_warm_up, "LEAST_NODES", 1)
        monkeypatch.setattr(browser_warm_up, "_CENTRAL_ROWS", 2)
        browser_warm_up.warm_up(settings, name, no_progress)
        stored = team.ask("central", project=name)
        assert stored == [pytest.approx(row, abs=1e-6) for row in computed[:2]]
        publish(database, name, graph, rebuild=True)
        assert len(team.ask("central", project=name)) == len(computed) > 2
    finally:
        remove(database, name)


def test_a_view_is_left_out_unless_it_is_the_project(team, database):
    view = f"{team.shop}@ann/main"
    publish(database, view, ingest(team.root).graph)
    try:
        callers = json.dumps(
            team.ask("callers", project=team.books, name="browsed_books.Ledger.note")
        )
        assert team.shop in callers and view not in callers
        everywhere = json.dumps(team.ask("callers", project="", name="open_the_books_for_today"))
        assert team.shop in everywhere and view not in everywhere
        assert view in json.dumps(team.ask("callers", project=view, name="Till.ring_up"))
    finally:
        remove(database, view)


def test_the_guide_and_the_docs_list_every_query():
    page = (DOCS / "browser.md").read_text(encoding="utf-8")
    assert [name for name in saved_queries() if f"`{name}`" not in page] == []
    assert guide().count("<span hidden>//") == len(saved_queries()) == len(EXPECTED)


def test_the_style_covers_every_label():
    assert {f"node.{label}" for label in schema.LABELS} <= json.loads(grass()).keys()
    assert ";" not in grass()


def test_browser_can_read_the_first_query_from_an_address():
    assert not set("#&;") & set(with_values(saved_queries()["most_called_drawn"], PARAMETERS))


def test_a_value_in_an_address_stays_a_value(database):
    odd = "a\"'\\u0022 #2 & $name; é\n// 😀"
    query = with_values("RETURN $name AS name", {"name": odd})
    assert not set("#&;") & set(query)
    assert database.read(Statement(query)) == [{"name": odd}]


@pytest.fixture
def opened(monkeypatch):
    urls = []
    monkeypatch.setattr("webbrowser.open", lambda url: urls.append(url) or True)
    return urls


def codehop(env, *arguments):
    return CliRunner().invoke(main, arguments, env=env | {"BROWSER": "any"})


def editor(url):
    return parse_qs(url.partition("?")[2].replace("#", ""))["arg"][0]


@pytest.mark.parametrize(
    ("uri", "more", "page"),
    [
        ("bolt://graph.invalid:7687", [], "http://graph.invalid:7474/browser/"),
        ("neo4j+s://graph.invalid", [], "https://graph.invalid:7473/browser/"),
        ("bolt://[::1]:7687", [], "http://[::1]:7474/browser/"),
        ("bolt://graph.invalid", ["--url", "https://a.invalid/b/"], "https://a.invalid/b/"),
    ],
)
def test_the_command_opens_a_team_servers_browser(tmp_path, monkeypatch, opened, uri, more, page):
    monkeypatch.setattr("codehop.server.browser._chosen_project", lambda *_, **__: None)
    env = {"CODEHOP_HOME": str(tmp_path), "CODEHOP_NEO4J_PASSWORD": "a-secret"}
    done = codehop(env, "browser", "--neo4j-uri", uri, "--json", *more)
    visit = json.loads(done.stdout)
    assert opened == [visit["url"]]
    assert visit["url"].startswith(f"{page}?")
    assert parse_qs(urlsplit(visit["url"]).query)["dbms"] == [uri.replace("://", "://neo4j@")]
    assert "a-secret" not in done.output
    assert Path(visit["style_file"]).read_text() == grass()
    with zipfile.ZipFile(visit["queries_file"]) as archive:
        assert len(archive.namelist()) == len(EXPECTED)


def test_the_command_sets_the_project_of_the_folder(team, cli_env, opened, monkeypatch):
    monkeypatch.chdir(team.root)
    printed = codehop(cli_env, "browser", "--no-open").stdout
    values = json.loads(editor(printed.split()[1]).removeprefix(":params "))
    assert (values, opened) == (PARAMETERS | {"project": team.shop}, [])
    assert codehop(cli_env, "browser", "--project", "test-none").exit_code == 2
    assert codehop(cli_env, "browser", "--url", "graph.invalid").exit_code == 2


@pytest.mark.parametrize(
    "question",
    [["trace", "Till.ring_up"], ["path", "pay", "Till.ring_up"], ["impact", "Till.ring_up"]],
)
def test_an_answer_is_drawn_with_its_dispatch(team, cli_env, opened, question):
    done = codehop(cli_env, *question, "--project", team.shop, "--browser", "--json")
    assert json.loads(done.stdout)["project"] == team.shop
    rows = team.run(editor(opened[0]))
    edges = {
        (path["nodes"][0]["properties"]["name"], path["relationships"][0]["type"])
        for row in rows
        for path in row[1]
    }
    assert {("pay", "CALLS"), ("charge", "CALLS"), ("ring_up", "OVERRIDES")} <= edges
    assert "shop/web/views.py::by_card" not in ids(rows)
