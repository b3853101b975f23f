"""Past its cap on memory an index ends with a message, and the graph stays as it was."""

import gc
import sys
import threading
import weakref
from contextlib import closing

import psutil
import pytest
from folders import write

from codehop.facade import CodeGraph
from codehop.settings import load_settings
from codehop_ingest.system import memory
from codehop_ingest.system.deep import run_deep
from codehop_ingest.system.memory import capped, machine_bytes
from codehop_queries.errors import RequestError

MB = 2**20


class Hoard(list):
    pass


@pytest.fixture
def graph(settings, tmp_path):
    with CodeGraph(settings.model_copy(update={"cache": tmp_path / "cache"})) as opened:
        yield opened


def files_of(graph, project):
    return next(each["files"] for each in graph.projects()["projects"] if each["name"] == project)


def test_work_that_grows_past_the_cap_is_stopped_and_freed():
    hoards, limit = [], sys.getrecursionlimit()

    def grow():
        hoard = Hoard()
        hoard.append(hoard)
        hoards.append(weakref.ref(hoard))
        for _ in range(1000):
            hoard.append(b"x" * MB)
            threading.Event().wait(0.002)

    gc.collect()
    most = psutil.Process().memory_info().rss + 20 * MB
    with pytest.raises(RequestError, match=f"cap of {most / MB:,.0f} MB.*CODEHOP_INDEX_MEMORY"):
        capped(lambda: run_deep(grow), most)
    assert hoards[0]() is None
    assert (sys.getrecursionlimit(), gc.isenabled()) == (limit, True)
    assert run_deep(lambda: threading.Event().wait(0.15) or "uncapped") == "uncapped"


@pytest.mark.parametrize(
    ("groups", "limits"),
    [
        ("0::/a/b", {"a/b/memory.max": "max\n", "a/memory.max": "500\n", "memory.max": "900\n"}),
        ("0::/seen/only/by/the/host", {"memory.max": "500\n"}),
        ("3:cpu:/b\n2:memory:/a\n0::/", {"memory/a/memory.limit_in_bytes": "500\n"}),
    ],
)
def test_the_default_follows_the_tightest_cgroup(tmp_path, groups, limits):
    assert machine_bytes(tmp_path) == psutil.virtual_memory().total
    write(tmp_path, {"proc/self/cgroup": groups})
    write(tmp_path / "sys/fs/cgroup", limits)
    assert machine_bytes(tmp_path) == 500


def test_the_setting_is_a_size():
    assert load_settings(index_memory="1.5 GB").index_bytes == 1536 * MB


def test_index_and_sync_refuse_and_change_nothing(graph, settings, project, tmp_path):
    root = write(tmp_path / "root", "a.py")
    graph.index(root, project)
    write(root, "b.py")
    write(tmp_path, {"sync.toml": f'[[repository]]\nname = "{project}"\npath = "root"\n'})
    small = settings.model_copy(update={"cache": tmp_path / "cache", "index_memory": "1m"})
    with CodeGraph(small) as tight:
        with pytest.raises(RequestError, match=r"cap of 1 MB\. Nothing was changed"):
            tight.index(root, project)
        [outcome] = tight.sync(tmp_path / "sync.toml")["repositories"]
    assert (outcome["status"], "cap of 1 MB" in outcome["error"]) == ("failed", True)
    assert files_of(graph, project) == 1
    assert graph.index(root, project)["files"] == 2


def test_a_watch_reports_the_refusal_and_goes_on(graph, project, tmp_path, monkeypatch):
    root, seen = write(tmp_path / "root", "a.py"), []

    def make_room(error):
        seen.append((str(error), files_of(graph, project)))
        monkeypatch.undo()
        write(root, "c.py")

    with closing(graph.watch(root, project, on_error=make_room)) as results:
        next(results)
        monkeypatch.setattr(memory, "machine_bytes", lambda: 10 * MB)
        write(root, "b.py")
        assert next(results)["files"] == 3
    [(message, files)] = seen
    assert "cap of 6 MB, which is 60% of" in message
    assert files == 1
