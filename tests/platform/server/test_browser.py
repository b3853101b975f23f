"""The saved queries, the style and `codehop browser`."""

import json
import uuid
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from click.testing import CliRunner
from folders import commit, repository, write
from places import DOCS

from codehop import CodeGraph
from codehop.cli import main
from codehop.server.browser_style import grass
from codehop_queries.db.statements import saved_queries
from codehop_queries.model import schema

FILES = {
    "web.py": """import flask, store
app = flask.Flask(__name__)
@app.get("/pay")
def pay(): return store.Till().ring_up()
""",
    "store.py": """import sqlite3, web
class Drawer: pass
class Till(Drawer):
    def ring_up(self):
        self.takings = open_books()
        return self.takings
def open_books(): return sqlite3.connect("books")
def stray(thing): thing.unknowable()
""",
    "test_store.py": "import web\ndef test_pay(): web.pay()\n",
    "apart.py": "def apart(): pass\n",
}
# Each query's parameters, and what its answer must mention.
CASES = {
    "projects": ({}, "test-saved-"),
    "most_called_drawn": ({}, "CALLS"),
    "most_called": ({}, "::"),
    "callers": ({"name": "open_books"}, "web.py::pay"),
    "callees": ({"name": "ring_up"}, "store.py::open_books"),
    "tests_reaching": ({"name": "open_books"}, '"test_store.py::test_pay", 3'),
    "writers_and_readers": ({"name": "takings"}, "store.py::Till.ring_up"),
    "hierarchy": ({"name": "Drawer"}, "store.py::Till"),
    "routes": ({}, "GET /pay"),
    "import_pairs": ({}, '"store.py", "web.py"'),
    "packages": ({}, '"flask", 1'),
    "outside_calls": ({"package": "sqlite3"}, '"store.py::open_books", "sqlite3.connect"'),
    "longest_functions": ({}, '"store.py::Till.ring_up", 3'),
    "unresolved": ({}, '"unknowable", 1'),
    "hotspots": ({}, '"store.py::open_books", 2, 1'),
    "changed_together": ({}, '"apart.py", "store.py", 2'),
    "recent_changes": ({"name": "open_books"}, '"change", "test"'),
}


@pytest.fixture(scope="module")
def graph(settings, tmp_path_factory):
    root = repository(tmp_path_factory.mktemp("shop"), FILES)
    edited = FILES["store.py"].replace('"books"', '"ledger"')
    commit(write(root, {"store.py": edited, "apart.py": "def apart(): return 1\n"}))
    name = f"test-saved-{uuid.uuid4().hex[:8]}"
    with CodeGraph(settings) as opened:
        opened.index(root, name)
        yield opened, name
        opened.remove(name)


@pytest.mark.parametrize("name", saved_queries())
def test_a_saved_query_finds_what_it_says(graph, name):
    (opened, project), (parameters, expected) = graph, CASES[name]
    text = saved_queries()[name]
    rows = opened.cypher(text, parameters)["rows"]
    if name != "most_called_drawn" and project not in json.dumps(rows):
        # Other projects on the server have crowded this one out of the first rows.
        rows = opened.cypher(text.partition(" LIMIT ")[0], parameters, limit=200_000)["rows"]
    assert any(
        expected in row
        for row in map(json.dumps, rows)
        if project in row or name == "most_called_drawn"
    )


def test_the_guide_lists_every_query():
    guide = (DOCS / "browser.md").read_text(encoding="utf-8")
    assert [name for name in CASES if f"| `{name}` |" not in guide] == []
    assert CASES.keys() == saved_queries().keys()


def test_the_style_covers_every_label():
    assert {f"node.{label}" for label in schema.LABELS} <= json.loads(grass()).keys()
    assert ";" not in grass()


def browse(tmp_path, *arguments):
    env = {"CODEHOP_HOME": str(tmp_path), "CODEHOP_NEO4J_PASSWORD": "a-secret", "BROWSER": "any"}
    return CliRunner().invoke(main, ["browser", *arguments], env=env)


@pytest.mark.parametrize(
    ("uri", "more", "page"),
    [
        ("bolt://graph.invalid:7687", [], "http://graph.invalid:7474/browser/"),
        ("neo4j+s://graph.invalid", [], "https://graph.invalid:7473/browser/"),
        ("bolt://[::1]:7687", [], "http://[::1]:7474/browser/"),
        ("bolt://graph.invalid", ["--url", "https://a.invalid/b/"], "https://a.invalid/b/"),
    ],
)
def test_the_command_opens_a_team_servers_browser(tmp_path, monkeypatch, uri, more, page):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda url: opened.append(url) or True)
    done = browse(tmp_path, "--neo4j-uri", uri, "--json", *more)
    visit = json.loads(done.stdout)
    assert opened == [visit["url"]]
    assert visit["url"].startswith(f"{page}?")
    fields = parse_qs(urlsplit(visit["url"]).query)
    assert fields["dbms"] == [uri.replace("://", "://neo4j@")]
    assert fields["arg"] == [saved_queries()["most_called_drawn"]]
    assert "a-secret" not in done.output
    assert Path(visit["style_file"]).read_text() == grass()
    with zipfile.ZipFile(visit["queries_file"]) as archive:
        assert len(archive.namelist()) == len(CASES)


def test_the_command_can_only_print_and_refuses_an_odd_address(tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", None)
    done = browse(tmp_path, "--neo4j-uri", "bolt://graph.invalid", "--no-open")
    assert done.stdout.startswith("Open http://graph.invalid:7474/browser/")
    assert browse(tmp_path, "--url", "graph.invalid").exit_code == 2
