"""Mentions show what a rename must edit where no edge does, and leave out what means otherwise."""

import click
import pytest
from folders import write

from codehop import CodeGraph
from codehop.mcp.paging import page
from codehop.mcp.symbol_reports import impact_report
from codehop.render.impact import impact_text
from codehop.render.impact_markdown import impact_markdown
from codehop.render.mentions import unread_summary
from codehop.render.trace import trace_text
from codehop_queries import mentions
from codehop_queries.db.view import View
from codehop_queries.errors import RequestError
from codehop_queries.mentions import namesakes, resident

SECRET = "hunter2hunter2x9"
FILES = {
    "shop/models.py": """\
class Check:
    last_ping = None
    title = ""

    def reset(self):
        self.last_ping = None
        return self.last_ping


class Server:
    last_ping = None


def make(): ...
""",
    "shop/use.py": """\
import sanic
from shop.models import (
    Check,
    Server,
    make,
)


def typed(check: Check, server: Server):
    print(check.last_ping)
    print(server.last_ping)
    print(check.last_ping, make())


def local(last_ping, rows):
    print(last_ping)
    rows.filter(owner__last_ping__gt=last_ping)
    rows.order_by("-last_ping")
    rows.first().get_last_ping_display()
    return rows.last_ping_at, rows.sort(last_ping=last_ping)


def both(server: Server, other):
    server.last_ping = other.last_ping


def outer():
    # The title is a plain word here.
    typed(Check(), Server())
    return "SELECT title FROM checks"
""",
    "shop/other.py": "import json\n\n\ndef work(make):\n    return make()\n",
    "shop/tools.py": "def make(): ...\n",
    "shop/build.py": "from shop.tools import make\n\nmake()\nORDER = 'title desc'\n",
    "shop/migrations/0001.py": 'A = "last_ping"\nB = "last_ping"\n',
    "tests/test_use.py": "from shop.models import Check\n\n\ndef helper():\n    Check.last_ping\n",
    "views/page.eex": "<b>\r\n<%= check.last_ping %>\r\n".encode("utf-16"),
    "report.sql": "select LAST_PING from checks;\n",
    "README.md": "`last_ping`\n\nThe title of `last_ping`.\n",
    "app.yaml": f"job: {{order: last_ping, password: '{SECRET}'}}\n",
    ".env": "last_ping=1\n",
    "deploy/secrets.yaml": "last_ping: 1\n",
    "web/user.ts": """\
export class User { lastName = ""; }
export function save(db: any, lastName: string) {
  console.log(lastName);
  db.update({ data: { lastName } });
  db.query(`select
    last_name from users`);
  db.findByLastNameAndAge(1);
}
""",
    "ignored/old.py": "last_ping\n",
    ".codehopignore": "ignored/\n",
}


@pytest.fixture(scope="module")
def graph(settings):
    with CodeGraph(settings) as opened:
        yield opened


@pytest.fixture(scope="module")
def shop(graph, tmp_path_factory):
    root = write(tmp_path_factory.mktemp("mentions"), FILES)
    name = graph.index(root, f"test-mentions-{id(root)}")["project"]
    yield name
    graph.remove(name)


def lines(answer):
    return {each["file"]: each["lines"] for each in answer["mention_files"]}


def test_every_spelling_of_a_field_and_nothing_that_means_something_else(graph, shop):
    answer = graph.symbol("Check.last_ping", shop)
    assert lines(answer) == {
        "shop/use.py": [17, 18, 19, 20, 24],
        "views/page.eex": [2],
        "report.sql": [1],
        "app.yaml": [1],
        "shop/migrations/0001.py": [1, 2],
        "README.md": [1, 3],
    }
    first = {"file": "views/page.eex", "line": 2, "text": "<%= check.last_ping %>"}
    assert answer["mentions"][0] == first
    assert [each["folded"] for each in answer["mention_files"][-2:]] == [
        "migration",
        "documentation",
    ]
    assert answer["mentions_total"] == len(answer["mentions"]) == 10
    for other in graph.trace_path, graph.impact:
        assert other("Check.last_ping", shop)["mentions"] == answer["mentions"]


@pytest.mark.parametrize("most_bytes", [mentions.MOST_BYTES, 0])
def test_texts_that_the_process_keeps_give_the_same_answers(
    settings, shop, monkeypatch, most_bytes
):
    monkeypatch.setattr(mentions, "MOST_BYTES", most_bytes)
    monkeypatch.setattr(namesakes, "MOST_NAMESAKES", most_bytes)
    monkeypatch.setattr(mentions, "_BOUNDED_WORDS", 1)
    asked = ["Check.last_ping", "Check.title", "User.lastName", "shop.models.make", "Server"]
    with CodeGraph(settings) as scanning:
        scanned = [scanning.symbol(name, shop) for name in asked]
    monkeypatch.setattr(resident, "SCANS_BEFORE_FETCHING", 0)
    statements, run = [], View.run
    monkeypatch.setattr(View, "run", lambda v, q, **p: statements.append(q) or run(v, q, **p))
    with CodeGraph(settings) as keeping:
        assert [keeping.symbol(name, shop) for name in asked] == scanned
    assert statements.count("mentions/all_files") == 1
    assert {"mentions/files", "mentions/texts"}.isdisjoint(statements)


@pytest.mark.parametrize("most_bytes", [resident.MOST_BYTES, 1])
def test_kept_texts_go_with_their_version(settings, project, tmp_path, monkeypatch, most_bytes):
    monkeypatch.setattr(resident, "SCANS_BEFORE_FETCHING", 0)
    monkeypatch.setattr(resident, "MOST_BYTES", most_bytes)
    with CodeGraph(settings) as graph:
        for line in (1, 2):
            notes = "\n" * (line - 1) + "run: send_mail\n"
            graph.index(write(tmp_path, {"a.py": "def send_mail(): ...", "a.yaml": notes}), project)
            assert lines(graph.trace_path("send_mail", project)) == {"a.yaml": [line]}


def test_after_an_edit_only_the_texts_that_differ_are_fetched(
    settings, project, tmp_path, monkeypatch
):
    monkeypatch.setattr(resident, "SCANS_BEFORE_FETCHING", 0)
    fetched, rows = [], resident._rows
    monkeypatch.setattr(resident, "_rows", lambda *given: fetched.append(given[1:]) or rows(*given))
    naming = dict.fromkeys(["kept.yaml", "edited.yaml", "gone.yaml"], "run: send_mail\n")
    with CodeGraph(settings) as graph:
        graph.index(write(tmp_path, {"a.py": "def send_mail(): ..."} | naming), project)
        assert lines(graph.trace_path("send_mail", project)).keys() == naming.keys()
        (tmp_path / "gone.yaml").unlink()
        edits = {"edited.yaml": "run: other\n", "new.yaml": "\nrun: send_mail\n"}
        graph.index(write(tmp_path, edits), project)
        assert lines(graph.trace_path("send_mail", project)) == {"kept.yaml": [1], "new.yaml": [2]}
    whole, (names,) = fetched
    assert (whole, sorted(names)) == ((), ["/side/edited.yaml", "/side/new.yaml"])


def test_a_very_common_name_lists_the_files_that_were_not_searched(graph, shop, monkeypatch):
    whole = lines(graph.symbol("Check.last_ping", shop))
    monkeypatch.setattr(mentions, "MOST_BYTES", 0)
    monkeypatch.setattr(mentions, "_BOUNDED_WORDS", 1)
    answer = graph.symbol("Check.last_ping", shop)
    unread = {each["file"] for each in answer["mention_files"] if each["folded"] == "unread"}
    assert answer["mentions"]
    assert "README.md" in unread
    assert lines(answer).keys() >= whole.keys()
    assert f"{len(unread)} more files" in unread_summary(answer)
    assert lines(graph.symbol("Check.last_ping", shop, mention_limit=2000)) == whole
    assert all(lines(graph.impact("Check.last_ping", shop, depth=1)).values())


@pytest.mark.parametrize(
    ("symbol", "expected"),
    [
        ("Check.title", {"shop/use.py": [30], "shop/build.py": [4]}),
        ("shop.models.make", {"shop/use.py": [5]}),
        ("User.lastName", {"web/user.ts": [4, 6, 7]}),
    ],
)
def test_plain_words_locals_and_imports(graph, shop, symbol, expected):
    assert lines(graph.symbol(symbol, shop)) == expected


def test_a_secret_is_masked(graph, shop):
    texts = [each["text"] for each in graph.symbol("Check.last_ping", shop)["mentions"]]
    assert "job: {order: last_ping, password: 'REDACTED'}" in texts


def test_a_cut_list_still_shows_every_file(graph, shop):
    answer = graph.trace_path("Check.last_ping", shop, mention_limit=6)
    assert {each["file"] for each in answer["mentions"]} == lines(answer).keys()
    text = "\n".join(trace_text(graph.trace_path("Check.last_ping", shop, mention_limit=1)))
    assert "shop/use.py:17  (also lines 18, 19, 20, 24)" in click.unstyle(text)
    assert "Folded: 1 migration file, 1 documentation file" in text


def test_depth_one_lists_the_places_to_edit(graph, shop):
    answer = graph.impact("Check.last_ping", shop, depth=1)
    assert {each["name"]: each["lines"] for each in answer["nodes"]} == {
        "reset": [6, 7],
        "typed": [10, 12],
        "helper": [5],
    }
    assert "(also line 12)" in "\n".join(impact_text(answer, 20))
    assert "| `report.sql:1` | `select LAST_PING from checks;` |" in impact_markdown(answer, 20)
    assert "report.sql:1 select LAST_PING" in page(impact_report(answer), 0, 20, 9000)


def test_depth_bounds_the_hops(graph, shop):
    def reached(depth):
        return {
            each["name"] for each in graph.impact("shop.models.make", shop, depth=depth)["nodes"]
        }

    assert (reached(1), reached(2)) == ({"typed"}, {"typed", "outer"})
    with pytest.raises(RequestError, match="depth must be"):
        reached(0)


def test_a_framework_that_is_not_read_is_named(graph, shop):
    for answer in graph.routes(shop), graph.overview(shop), graph.impact("shop.models.make", shop):
        assert any("uses Sanic, which codehop does not read" in each for each in answer["notes"])


def test_mentions_follow_updates(graph, project, tmp_path):
    code = "def pay(): ...\n\n\ndef run():\n    return 1\n"
    graph.index(write(tmp_path, {"a.py": code, "jobs.yaml": "run: a.pay\n"}), project)
    graph.index(write(tmp_path, {"b.py": "def other():\n    return 1\n"}), project)
    graph.index(write(tmp_path, {"b.py": "def other():\n    return 1  # see pay()\n"}), project)
    assert lines(graph.symbol("pay", project)) == {"jobs.yaml": [1], "b.py": [2]}
    (tmp_path / "jobs.yaml").unlink()
    graph.index(write(tmp_path, {"cron.ini": "\nrun = a.pay\n"}), project)
    assert lines(graph.symbol("pay", project)) == {"cron.ini": [2], "b.py": [2]}
