"""Whenever the indexer dies, and however often a project flips, answers stay whole."""

import random
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from folders import two_versions
from syncing import CODEHOP, whole

from codehop_ingest.pipeline import ingest
from codehop_queries.db.statements import Statement
from codehop_queries.publishing import publish

LEFT_BEHIND = Statement("MATCH (copy:_Copy {_project: $project}) RETURN copy._key")


@pytest.fixture
def versions(tmp_path):
    return two_versions(tmp_path)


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
        return publish(
            database, project, rows[n % 2], commit=str(n % 2), rebuild=n % 3 == 0
        ).strategy

    flip(0)
    done = threading.Event()
    with ThreadPoolExecutor() as pool:
        readers = [pool.submit(read) for _ in range(2)]
        try:
            assert {flip(n) for n in range(1, 51)} == {"difference", "staged"}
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
