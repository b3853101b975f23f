"""An update writes only what has changed, and leaves the rows and digests of a first index."""

import os
from contextlib import closing

import pytest
from folders import commit, git, repository, write
from tills import TILLS

from codehop import CodeGraph
from codehop.indexing import update
from codehop_ingest.discover import digest_cache
from codehop_ingest.pipeline import ingest
from codehop_queries.publishing import publish

EDITS = (
    ("shop/till.py", "    scaled(order)\n", "    scaled(order)\n    order.wrap()\n\n"),
    ("shop/money.py", "def unused", "import json\ndef fresh(): json.loads('')\ndef unused"),
    ("shop/money.py", "def show", "def display"),
    ("shop/till.py", "    order.ship()\n", ""),
    ("README.md", "Tills", "See `unused`"),
)


@pytest.fixture
def root(tmp_path):
    return repository(tmp_path / "shop", TILLS, {"README.md": "Tills\n"})


@pytest.fixture
def graph(settings, project, root, tmp_path):
    with CodeGraph(settings.model_copy(update={"cache": tmp_path / "cache"})) as opened:
        opened.index(root, project)
        yield opened


def edit(root, path, old, new):
    write(root, {path: (root / path).read_text().replace(old, new, 1)})


def is_current(database, project, root):
    return (
        publish(database, project, ingest(root, history_commits=100).graph).strategy == "unchanged"
    )


def test_rows_digests_and_totals_are_a_first_indexs(graph, database, project, root, monkeypatch):
    monkeypatch.setattr(update, "publish", None)
    resolved = []
    for number, each in enumerate(EDITS):
        edit(root, *each)
        if number % 2:
            commit(root)
        resolved.append(graph.index(root, project)["resolved_files"])
    assert resolved == [1, 1, 2, 1, 0]
    git(root, "mv", "shop/report.py", "shop/summary.py")
    git(root, "commit", "--amend", "-am", "Show notes (#7)")
    result = graph.index(root, project)
    assert result["commit"] == git(root, "rev-parse", "HEAD")
    exported = list(graph.export(project=project))
    assert "order.wrap()" in graph.symbol("first", project=project)["source"]["text"]
    whole = ingest(root, history_commits=100)
    assert (result["nodes"], result["edges"]) == (len(whole.graph.nodes), len(whole.graph.edges))
    assert result["calls"] == whole.build.calls._asdict()
    assert is_current(database, project, root)
    publish(database, project, whole.graph, rebuild=True)
    assert list(graph.export(project=project)) == exported


def test_it_says_why_files_were_resolved(graph, project, root):
    edit(root, *EDITS[2])
    assert graph.index(root, project)["why_resolved"] == [
        {"reason": "it was edited", "files": ["shop/money.py"]},
        {"reason": "it uses `show`", "files": ["shop/till.py"]},
    ]


def test_a_cache_that_is_behind_the_graph_gives_the_right_one(graph, database, project, root):
    (store,) = (root.parent / "cache").rglob("*.tables")
    stale = store.read_bytes()
    edit(root, *EDITS[0])
    graph.index(root, project)
    store.write_bytes(stale)
    edit(root, EDITS[0][0], EDITS[0][2], EDITS[0][1])
    edit(root, *EDITS[1])
    assert graph.index(root, project)["resolved_files"] == 1
    assert is_current(database, project, root)


def test_an_edit_that_keeps_size_and_time_is_seen(graph, project, root, monkeypatch):
    monkeypatch.setattr(digest_cache, "_STABLE_NANOSECONDS", 0)
    assert graph.index(root, project)["changed_files"] == 0
    assert list((root.parent / "cache").rglob("*.stamps"))
    before = (root / "shop/till.py").stat()
    edit(root, "shop/till.py", "order.ship", "order.chip")
    os.utime(root / "shop/till.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert graph.index(root, project)["parsed_files"] == 1


def test_a_watch_updates_and_then_sees_a_new_file(graph, project, root):
    with closing(graph.watch(root, project)) as results:
        assert not next(results)["dirty"]
        for old, new, is_dirty in ((*EDITS[0][1:], True), (*EDITS[0][:0:-1], False)):
            edit(root, EDITS[0][0], old, new)
            result = next(results)
            assert (result["dirty"], result["resolved_files"]) == (is_dirty, 1)
        write(root, "shop/new.py")
        assert next(results)["files"] == len(TILLS) + 1
