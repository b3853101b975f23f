"""Whenever the indexer or Neo4j dies, and however often a project flips, answers stay whole."""

import os
import random
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from folders import write
from syncing import CODEHOP, edges, whole

from codehop import CodeGraph, CodehopError
from codehop.server import LocalServer
from codehop.settings import load_settings
from codehop_ingest.pipeline import ingest
from codehop_queries.publishing import limits, publish, switch
from codehop_queries.statements import Statement

LEFT_BEHIND = Statement("MATCH (copy:_Copy {_project: $project}) RETURN copy._key")


@pytest.fixture
def versions(tmp_path):
    """Two folders with the same paths, whose callers of `hub` have nothing in common."""

    def folder(word):
        callers = "".join(f"def {word}{n}():\n    hub()\n" for n in range(15))
        files = {"hub.py": "def hub():\n    pass\n", "use.py": "from hub import hub\n" + callers}
        return write(tmp_path / word, files)

    return [folder("old"), folder("new")]


def test_readers_get_one_version_or_the_other_through_50_flips(graph, database, project, versions):
    rows = [ingest(folder).graph for folder in versions]

    def answer():
        trace = graph.trace_path("hub", project, "inbound")
        return trace["commit"], tuple(sorted(node["name"] for node in trace["nodes"]))

    def read():
        seen = {answer()}
        while not done.is_set():
            seen.add(answer())
        return seen

    def flip(n):
        return publish(database, project, rows[n % 2], commit=str(n % 2), rebuild=n % 3 == 0).route

    flip(0)
    done = threading.Event()
    with ThreadPoolExecutor() as pool:
        readers = [pool.submit(read) for _ in range(2)]
        try:
            assert {flip(n) for n in range(1, 51)} == {"difference", "copy"}
        finally:
            done.set()
    assert set.union(*(reader.result() for reader in readers)) == {
        (str(n), tuple(sorted(f"{word}{each}" for each in range(15))))
        for n, word in enumerate(["old", "new"])
    }


def test_an_indexer_killed_at_20_random_moments(worker, database, project, versions, cli_env):
    cache = versions[0].parent / "cache"
    graph, chance, wholes = worker(cache=cache), random.Random(9), []
    for folder in versions:
        graph.index(folder, project)
        wholes.append(whole(graph, project))

    survivors = []
    for run in range(60):
        target, rebuild = run % 2, chance.random() < 0.6
        stages = [
            "Finding",
            "Resolving",
            "Comparing",
            *["Loading", "Switching", "Tidying"] * rebuild,
        ]
        stage, delay = chance.choice(stages), chance.uniform(0, 0.02)
        command = [*CODEHOP, "index", versions[target], "--project", project]
        with subprocess.Popen(
            command + ["--rebuild"] * rebuild,
            env=cli_env | {"CODEHOP_CACHE": str(cache)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as indexer:
            assert any(line.startswith(stage) for line in indexer.stderr)
            time.sleep(delay)
            indexer.kill()
        left = wholes.index(whole(graph, project))
        graph.index(versions[target], project)
        assert whole(graph, project) == wholes[target]
        assert database.read(LEFT_BEHIND, project=project) == []
        if indexer.returncode == -signal.SIGKILL:
            survivors.append("new" if left == target else "old")
        if len(survivors) == 20:
            break
    assert (len(survivors), set(survivors)) == (20, {"old", "new"})


def test_neo4j_killed_in_mid_publish(versions, tmp_path, monkeypatch):
    """One kill meets a project whose copy is half loaded, and one that is half switched."""
    settings = load_settings(home=tmp_path / "home", heap_size="512m")
    server, (old, new) = LocalServer(settings), versions
    save, steps = switch.save, []

    def kill_at_the_second_step(transaction, ledger):
        save(transaction, ledger)
        steps.append(ledger.phase)
        if len(steps) == 2:
            os.kill(pid, signal.SIGKILL)

    def switch_the_other(stage, done, total):
        if stage == "Loading":
            with monkeypatch.context() as patch:
                patch.setattr(limits, "SWITCH_ROWS", 5)
                patch.setattr(switch, "save", kill_at_the_second_step)
                graph.index(new, "switching", rebuild=True)

    try:
        with CodeGraph(settings) as graph:
            graph.index(new, "loading")
            new_graph = edges(graph, "loading", "CALLS")
            for project in ("loading", "switching"):
                graph.index(old, project)
            old_graph, pid = edges(graph, "loading", "CALLS"), server.status().pid
            with pytest.raises(CodehopError, match="cannot be reached"):
                graph.index(new, "loading", rebuild=True, progress=switch_the_other)
            assert steps == ["hide", "hide"]

            assert edges(graph, "loading", "CALLS") == old_graph
            assert edges(graph, "switching", "CALLS") == new_graph
            graph.index(new, "loading")
            graph.index(old, "switching")
            assert edges(graph, "loading", "CALLS") == new_graph
            assert edges(graph, "switching", "CALLS") == old_graph
    finally:
        server.stop()
