"""No secret reaches the database, and answers are as they would be with the secrets there."""

import difflib
import zlib
from contextlib import suppress

import pytest
from folders import git, repository, write

from codehop import CodeGraph
from codehop_ingest.pipeline import ingest
from codehop_queries.db import vectors
from codehop_queries.db.statements import Statement
from codehop_queries.publishing import publish

CANARY = "zqxj"
"""Every secret here holds these letters, which outlast any split into words."""

APP = '''\
import requests
from flask import Flask

app = Flask(__name__)
PAYMENT_SECRET_KEY = "zqxj-payments"
HOOK_SECRET = "zqxj4hook77"
OTHER_SECRET = "zqxj4other88"


def connect(user="shop", password="zqxj-default"):
    """Opens postgres://shop:zqxj-doc@db/shop."""
    options = {"api_key": "zqxj"}
    return user, password, options


@app.post("/hooks/" + HOOK_SECRET)
def hook():
    return connect()


@app.post("/hooks/" + OTHER_SECRET)
def other_hook():
    pass


def ping():
    requests.post("http://shop:zqxj-url@localhost/hooks/" + HOOK_SECRET)
'''
FILES = {
    "app.py": APP,
    "web.test.ts": (
        'import { serve } from "https://shop:zqxj-import@example.invalid/mod.ts";\n'
        '/** password: "zqxj-jsdoc" */\n'
        'export const config = { clientSecret: "zqxj-ts" };\n'
        'it("logs in with password=zqxj-title", () => { serve(config); });\n'
    ),
    "a.go": 'package a\n\n// token = "zqxj1234"\nconst apiKey = "zqxj-go"\n',
    "A.java": 'class A {\n  @Login(password = "zqxj-java")\n  void f() {}\n}\n',
    "A.cs": 'class A {\n  void F(string password = "zqxj-cs") {}\n}\n',
    "a.rs": 'const SECRET: &str = "zqxj-rs";\n',
    "a.c": '#define DB_PASSWORD "zqxj-c"\n',
    "broken.py": 'def f(password="zqxj-broken"):\n    pass\ndef (\n',
    "requirements.txt": "flask\nlib @ git+https://shop:zqxj-pip@example.invalid/lib\n",
    "settings.yml": "password: zqxj-yaml\n",
}


@pytest.fixture
def graph(settings, tmp_path):
    with CodeGraph(settings, cache=tmp_path / "cache") as opened:
        yield opened


def leaks(database):
    """The properties that hold a secret, on any node or relationship, hidden or packed."""
    found = []
    for query in ("MATCH (x)", "MATCH ()-[x]->()"):
        for row in database.read(Statement(f"{query} RETURN properties(x) AS properties")):
            for key, value in row["properties"].items():
                if isinstance(value, bytes):
                    with suppress(zlib.error):
                        value = zlib.decompress(value)
                if CANARY in repr(value).lower():
                    found.append((key, repr(value)[:100]))
    return found


def changed(answer):
    return sorted(each["id"] for each in answer["changed"])


def test_no_secret_is_stored(graph, database, project, tmp_path):
    root = repository(tmp_path / "shop", FILES)
    git(root, "remote", "add", "origin", "https://shop:zqxj-remote@example.invalid/shop.git")
    git(root, "commit", "--allow-empty", "-m", "Use DB_PASSWORD=zqxj-commit in CI (#7)")

    result = graph.index(root, project, embed=False)

    assert leaks(database) == []
    assert result["masked_secrets"] == 18
    symbol = graph.symbol("connect", project)
    assert symbol["symbol"]["signature"] == 'def connect(user="shop", password="REDACTED")'
    assert symbol["source"]["text"].split("\n")[2] == '    options = {"api_key": "REDACTED"}'
    assert "app.py::ping" in str(graph.impact("app.py::hook", project))
    assert "app.py::ping" not in str(graph.impact("app.py::other_hook", project))

    write(root, {"app.py": APP.replace('"zqxj"}', '"zqxj", "password": "zqxjj"}')})
    assert graph.index(root, project, embed=False)["masked_secrets"] == 19
    assert leaks(database) == []
    assert graph.index(root, project, embed=False, rebuild=True)["masked_secrets"] == 19


def test_a_change_to_a_secret_alone_changes_its_symbol(graph, project, tmp_path):
    root = repository(tmp_path / "shop", {"app.py": APP})
    graph.index(root, project, embed=False)
    assert changed(graph.impact(project=project, diff="HEAD", checkout=root)) == []

    edited = APP.replace("zqxj-payments", "zqxj-rotated")
    write(root, {"app.py": edited})
    expected = ["app.py::PAYMENT_SECRET_KEY"]
    assert changed(graph.impact(project=project, diff="HEAD", checkout=root)) == expected

    # With no checkout, a hunk is placed on the masked text, even if its lines have moved.
    root.rename(tmp_path / "gone")
    for new, ids in ((edited, expected), (APP.replace("connect()", "1"), ["app.py::hook"])):
        sides = [("\n" * 9 + text).splitlines(keepends=True) for text in (APP, new)]
        patch = "".join(difflib.unified_diff(*sides, "a/app.py", "b/app.py", n=2))
        assert changed(graph.impact(project=project, patch=patch)) == ids


def test_an_index_cleans_a_graph_that_holds_secrets(graph, database, project, tmp_path):
    root = write(tmp_path / "shop", {"app.py": APP})
    old = ingest(root).graph
    old.sources["app.py"] = APP.encode()
    node = next(each for each in old.nodes if each.id == "app.py::connect")
    node.properties |= {"signature": CANARY, "~passage": CANARY}
    publish(database, project, old)
    for model in ("one", "another"):
        space = vectors.open_space(database, project, vectors.space_key(project, model), model, 2)
        vectors.store(database, space, [vectors.Passage(node.id, CANARY, False)], [[1.0, 0.0]])
    assert len(leaks(database)) == 6

    graph.index(root, project, embed=False)

    assert leaks(database) == []
