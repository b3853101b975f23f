"""The pool loses no more than the file that broke a worker, and leaves no process."""

import signal
import subprocess
import sys
import time

import psutil
import pytest
from folders import CODE, write

from codehop_ingest.discover import Skipped, discover
from codehop_ingest.extract import pool
from codehop_ingest.extract.files import extract
from codehop_ingest.extract.pool import run_jobs, worker_count
from codehop_ingest.extract.protocol import Job
from codehop_queries.errors import CodehopError

FAULTY = """
import os, re, signal
from codehop_ingest.extract.worker import facts_of, serve

def extract(path, raw):
    print("noise", flush=True)
    if path == "crash.py":
        os.kill(os.getpid(), signal.SIGKILL)
    if path == "hang.py":
        os.mkdir(raw)
        re.match("(a*)*b", "a" * 99)
    if path == "greedy.py":
        held = b"x" * 200_000_000
        re.match("(a*)*b", "a" * 99)
    if path == "deep.py":
        extract_for_ever()
    if path == "bug.py":
        raise KeyError("oops")
    return facts_of(path, raw)

def extract_for_ever():
    extract_for_ever()

serve(extract)
"""


def test_a_fault_costs_only_its_file(tmp_path):
    jobs = [Job(f"{name}.py", CODE.encode(), 60) for name in ("a", "crash", "deep", "bug", "z")]
    jobs.append(Job("hang.py", bytes(tmp_path / "started"), 0.3))
    outcomes, before = {}, psutil.Process().children()
    run_jobs(jobs, lambda job, outcome: outcomes.update({job.path: outcome}), FAULTY)
    assert {path: outcome.reason for path, outcome in outcomes.items()} == {
        "a.py": None,
        "z.py": None,
        "crash.py": "the parser crashed: exit status -9",
        "hang.py": "parsing took over 0.3 s",
        "deep.py": "nested too deeply",
        "bug.py": "extraction failed: KeyError('oops')",
    }
    assert not outcomes["crash.py"].repeatable
    assert not outcomes["hang.py"].repeatable
    assert psutil.Process().children() == before


def test_a_file_that_needs_too_much_memory_costs_only_itself(monkeypatch):
    monkeypatch.setattr(pool, "MAX_WORKER_BYTES", 150_000_000)
    jobs = [Job(f"{name}.py", CODE.encode(), 60) for name in ("a", "greedy", "z")]
    reasons = []
    run_jobs(jobs, lambda job, outcome: reasons.append(outcome.reason), FAULTY)
    assert sorted(reasons, key=bool) == [None, None, "parsing needed over 0.15 GB of memory"]


def test_a_worker_that_cannot_start_fails_the_run():
    with pytest.raises(CodehopError, match="No module named 'absent_module'"):
        run_jobs([Job("a.py", b"", 60)], print, "import absent_module")


def test_a_few_files_get_one_worker():
    assert worker_count([Job(f"{n}.py", CODE.encode() * 500, 60) for n in range(10)]) == 1


def test_ctrl_c_leaves_no_process(tmp_path):
    started = tmp_path / "started"
    program = f"""
import signal
from codehop_ingest.extract.pool import Job, run_jobs
signal.signal(signal.SIGINT, signal.default_int_handler)
run_jobs([Job("hang.py", {bytes(started)!r}, 60)], print, {FAULTY!r})
"""
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as caller:
        while not started.exists():
            assert caller.poll() is None
            time.sleep(0.02)
        (worker,) = psutil.Process(caller.pid).children()
        caller.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in caller.communicate(timeout=30)[1]
    assert not worker.is_running()


def test_an_unguarded_script_inside_a_folder_of_clashing_modules(tmp_path):
    script = "from codehop_ingest.pipeline import ingest\nprint(ingest('.').parsed_files)\n"
    write(tmp_path, {"script.py": script, "code/msgspec.py": "raise SystemExit"})
    command = [sys.executable, tmp_path / "script.py"]
    assert subprocess.check_output(command, cwd=tmp_path / "code", text=True) == "1\n"


def test_long_chains_are_read_and_absurd_ones_listed(tmp_path):
    write(tmp_path, {f"{links}.py": "a" + ".b()" * links for links in (5000, 50_000)})
    extraction = extract(discover(tmp_path), lambda facts, source: None, lambda done, total: None)
    assert list(extraction.files) == ["5000.py"]
    assert extraction.skipped == [Skipped("50000.py", "nested too deeply")]
