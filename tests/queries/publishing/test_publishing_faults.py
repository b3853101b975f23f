"""Readers see whole versions, whatever writers do at the same time and however they die."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from places import SUPPORT
from stored_graphs import copy_keys, expected, remains, star, stored

from codehop_queries.db.database import OutOfMemory
from codehop_queries.db.projects import UnknownProject
from codehop_queries.db.statements import Statement
from codehop_queries.errors import CodehopError
from codehop_queries.guard import read
from codehop_queries.publishing import cutover, limits, publish, remove
from codehop_queries.raw_cypher import cypher

VERSIONS = {commit: star(*(f"{commit}{n}" for n in range(12))) for commit in ("old", "new")}
CALLERS = (
    "MATCH (f:Function {project: $project})-[:CALLS]->(:Function {name: 'hub'}) "
    "RETURN f.name AS name ORDER BY name"
)

# Publishes the new version as a copy, and kills itself on reaching the given function.
DOOMED = """
import os, signal, sys
from test_publishing_faults import VERSIONS
from codehop_queries.db.database import Address, Database
from codehop_queries.publishing import cleanup
from codehop_queries.publishing import limits
from codehop_queries.publishing import staging
from codehop_queries.publishing import publish
from codehop_queries.publishing import cutover

limits.CUTOVER_ROWS = 5
project, owner, name = sys.argv[1:]
owner = {"staging": staging, "cutover": cutover, "cleanup": cleanup}[owner]
sweep_abandoned = cleanup.sweep_abandoned

def arm(database):
    sweep_abandoned(database)
    setattr(owner, name, lambda *_: os.kill(os.getpid(), signal.SIGKILL))

cleanup.sweep_abandoned = arm
parts = (os.environ[f"CODEHOP_NEO4J_{part}"] for part in ("URI", "USER", "PASSWORD", "DATABASE"))
publish(Database(Address(*parts)), project, VERSIONS["new"], commit="new", rebuild=True)
"""


def callers_of(commit):
    return sorted(f"{commit}{n}" for n in range(12))


def look(database, project, is_quick=False):
    """The commit, after checking that two statements both answer for that very commit."""

    def work(view):
        return view.commit, [[row["name"] for row in view.run(Statement(CALLERS))] for _ in "12"]

    commit, answers = read(database, project, work, is_quick=is_quick)
    assert answers == [callers_of(commit)] * 2
    return commit


def put(database, project, commit, **options):
    return publish(database, project, VERSIONS[commit], commit=commit, **options)


def test_readers_see_only_whole_versions_while_a_project_flips(database, project, monkeypatch):
    put(database, project, "old")
    done = threading.Event()

    def reader(is_quick):
        seen = set()
        while not done.is_set():
            try:
                seen.add(look(database, project, is_quick))
            except UnknownProject:
                seen.add("removed")
        return seen

    with ThreadPoolExecutor() as pool:
        readers = [pool.submit(reader, is_quick) for is_quick in (False, True)]
        try:
            for flip in range(50):
                monkeypatch.setattr(limits, "CUTOVER_ROWS", 5 if flip % 2 else 1000)
                if flip % 25 == 12:
                    remove(database, project)
                put(database, project, ("new", "old")[flip % 2], rebuild=flip % 3 == 0)
        finally:
            done.set()
    assert set.union(*(each.result() for each in readers)) >= {"old", "new"}


@pytest.mark.parametrize("fails", [False, True])
def test_the_guard_starts_over_when_the_graph_moved(database, project, fails):
    put(database, project, "old")

    def work(view):
        if view.commit == "old":
            put(database, project, "new")
            if fails:
                raise KeyError("a node has gone")
        return view.commit

    assert read(database, project, work) == "new"


@pytest.mark.parametrize("fails", [False, True])
def test_quick_work_on_an_outdated_state_is_done_again(database, project, fails):
    tried = []

    def work(view):
        tried.append(view.commit)
        if fails and tried[1:] == ["old"]:
            raise KeyError("a node has gone")
        return view.commit

    put(database, project, "old")
    assert read(database, project, work, is_quick=True) == "old"
    put(database, project, "new")
    assert read(database, project, work, is_quick=True) == "new"
    assert tried == ["old", "old", "new"]
    remove(database, project)
    with pytest.raises(UnknownProject):
        read(database, project, work, is_quick=True)
    put(database, project, "old")
    assert read(database, project, work, is_quick=True) == "old"


def test_the_guard_passes_on_an_error_from_a_steady_graph(database, project):
    put(database, project, "old")
    with pytest.raises(KeyError):
        read(database, project, lambda view: {}["missing"])


def test_an_unguarded_reader_never_sees_a_copy_being_built(database, project):
    put(database, project, "old")
    seen = []

    def peek(stage, done, total):
        seen.append((stage, [row["name"] for row in database.read(query, project=project)]))

    query = Statement(CALLERS)
    put(database, project, "new", rebuild=True, progress=peek)
    assert ("load", callers_of("old")) in seen
    assert all(names == callers_of("old") for stage, names in seen if stage == "load")
    assert all(names == callers_of("new") for stage, names in seen if stage == "sweep")


@pytest.mark.parametrize(
    ("moment", "survivor"),
    [
        ("staging _digest_batches", "old"),
        ("cutover save", "old"),
        ("cutover finish_cutover", "new"),
        ("cleanup sweep", "new"),
    ],
)
def test_a_killed_job_leaves_one_version_and_the_next_run_sweeps(
    database, project, cli_env, moment, survivor
):
    put(database, project, "old")
    command = [sys.executable, "-c", DOOMED, project, *moment.split()]
    killed = subprocess.run(
        command, env=cli_env | {"PYTHONPATH": str(SUPPORT)}, cwd=Path(__file__).parent, check=False
    )
    assert killed.returncode == -signal.SIGKILL
    left = copy_keys(database, project)

    answer = cypher(database, CALLERS, {"project": project})
    assert [name for (name,) in answer["rows"]] == callers_of(survivor)
    assert look(database, project) == survivor
    put(database, project, "new")
    assert stored(database, project) == expected(VERSIONS["new"], project)
    assert copy_keys(database, project) == []
    assert [remains(database, key) for key in left] == [0]


def test_a_failed_job_is_swept_though_its_process_lives(database, project):
    def fail(stage, done, total):
        if stage == "load":
            raise OSError("the terminal has gone")

    with pytest.raises(OSError, match="terminal"):
        put(database, project, "old", progress=fail)
    put(database, project, "new")
    assert copy_keys(database, project) == []


def interrupted_by(other_writer):
    pending = [other_writer]
    return lambda stage, done, total: stage == "load" and pending and pending.pop()()


def test_a_sweep_spares_a_live_writer(database, project):
    overtake = interrupted_by(lambda: put(database, project, "old"))
    put(database, project, "new", progress=overtake)
    assert stored(database, project) == expected(VERSIONS["new"], project)
    assert copy_keys(database, project) == []


def test_a_writer_whose_lease_ran_out_cannot_publish(database, project):
    def overtake():
        expire = Statement("MATCH (copy:_Copy {_project: $project}) SET copy._renewed = 1")
        database.write(expire, project=project)
        put(database, project, "old")

    with pytest.raises(CodehopError, match="stalled"):
        put(database, project, "new", progress=interrupted_by(overtake))
    assert stored(database, project) == expected(VERSIONS["old"], project)
    assert copy_keys(database, project) == []


def test_writers_at_once_leave_one_whole_version(database, project, monkeypatch):
    monkeypatch.setattr(limits, "CUTOVER_ROWS", 9)

    def write(n):
        return put(database, project, ("old", "new")[n % 2], rebuild=n % 3 == 0)

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(write, range(12)))
    generations = [each.generation for each in results if each.strategy != "unchanged"]
    assert len(generations) == len(set(generations))
    assert stored(database, project) == expected(VERSIONS[look(database, project)], project)
    assert copy_keys(database, project) == []


def test_a_switch_takes_smaller_steps_when_memory_is_short(database, project, monkeypatch):
    advance = cutover._advance

    def cramped(transaction, ledger, budget):
        advance(transaction, ledger, budget)
        if budget > 10:
            raise OutOfMemory("The step does not fit.", "MemoryPoolOutOfMemoryError", "")

    put(database, project, "old")
    with monkeypatch.context() as patch:
        patch.setattr(cutover, "_advance", cramped)
        put(database, project, "new", rebuild=True)
    assert stored(database, project) == expected(VERSIONS["new"], project)
    assert copy_keys(database, project) == []
