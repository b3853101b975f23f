"""A file that cannot be read or parsed for a while stays in the graph, and the run says so."""

import errno
import json
import os

import pytest
from click.testing import CliRunner
from folders import repository, write
from syncing import config, edges, whole

from codehop.cli import main
from codehop_ingest.discover import reader
from codehop_ingest.extract import files as extract
from codehop_queries.errors import CodehopError

FILES = {
    "shop/pay.py": "def pay():\n    pass\n",
    "shop/cart.py": "from shop.pay import pay\n\ndef buy():\n    pay()\n",
    "main.py": "def main():\n    pass\n",
    "pyproject.toml": '[project]\nname = "shop"\n',
}
CALL = ("shop/cart.py::buy", "shop/pay.py::pay")
CRASHING = """
import os
from codehop_ingest.extract.worker import facts_of, serve
serve(lambda path, raw: os._exit(9) if {word!r} in raw else facts_of(path, raw))
"""


@pytest.fixture
def crash_on(monkeypatch):
    """Ends each worker that is given a file with this word in it."""
    run_jobs = extract.run_jobs

    def install(word):
        program = CRASHING.format(word=word.encode())
        monkeypatch.setattr(extract, "run_jobs", lambda *given, standby: run_jobs(*given, program))

    return install


def refuse(monkeypatch, owner, function, ending):
    real = getattr(owner, function)

    def refusing(location, *rest):
        if str(location).endswith(ending):
            raise OSError(errno.EIO, "Input/output error")
        return real(location, *rest)

    monkeypatch.setattr(owner, function, refusing)


def test_a_crashed_parser_keeps_the_stored_file(worker, name, tmp_path, crash_on, cli_env):
    project, root = name(), repository(tmp_path / "shop", FILES)
    job = config(tmp_path / "sync.toml", {"name": project, "path": root})
    worker().sync(job)
    edits = {"shop/cart.py": FILES["shop/cart.py"] + "# BOOM\n", "main.py": "def new(): pass\n"}
    write(root, edits | {"fresh.py": "# BOOM\n"})
    crash_on("BOOM")

    runner = CliRunner(env=cli_env | {"CODEHOP_CACHE": str(tmp_path / "cache")})
    done = runner.invoke(main, ["sync", str(job), "--json"], catch_exceptions=False)
    (outcome,) = json.loads(done.stdout)["repositories"]
    assert (done.exit_code, outcome["status"]) == (1, "failed")
    assert "shop/cart.py is as the graph had it before" in outcome["error"]
    reason = "the parser crashed: exit status 9"
    assert outcome["index"]["failed_files"] == [
        {"file": "fresh.py", "reason": reason, "kept": False},
        {"file": "shop/cart.py", "reason": reason, "kept": True},
    ]
    assert outcome["index"]["skipped"] == [{"file": "fresh.py", "reason": reason}]
    graph = worker()
    assert edges(graph, project, "CALLS") == {CALL}
    assert ("main.py", "main.py::new") in edges(graph, project, "CONTAINS")

    command = ["index", str(root), "--project", project, "--force"]
    done = runner.invoke(main, command, catch_exceptions=False)
    assert done.exit_code == 1
    assert "fresh.py is left out" in done.stderr

    crash_on("nothing")
    assert graph.sync(job)["updated"] == 1
    graph.index(root, fresh := name())
    assert whole(graph, project) == whole(graph, fresh)


def test_a_file_that_always_fails_blocks_only_two_runs(worker, name, tmp_path, crash_on):
    project, root = name(), write(tmp_path / "shop", FILES)
    worker().index(root, project)
    write(root, {"main.py": "def new(): pass\n"})
    crash_on("def buy")
    for _ in range(2):
        with pytest.raises(CodehopError, match=r"Nothing was published, because shop/cart\.py"):
            worker().index(root, project)
        assert edges(worker(), project, "CALLS") == {CALL}
    for _ in range(2):
        (failed,) = worker().index(root, project)["failed_files"]
        assert (failed["file"], failed["kept"]) == ("shop/cart.py", False)
    assert ("main.py", "main.py::new") in edges(worker(), project, "CONTAINS")


@pytest.mark.parametrize(
    ("owner", "function", "ending"), [(reader, "_read", "cart.py"), (os, "scandir", "/shop")]
)
def test_what_cannot_be_read_is_kept(worker, name, tmp_path, monkeypatch, owner, function, ending):
    project, root = name(), write(tmp_path / "root", FILES)
    worker().index(root, project)
    refuse(monkeypatch, owner, function, ending)
    failed = worker().index(root, project)["failed_files"]
    assert failed[0] == {
        "file": "shop/cart.py",
        "reason": "unreadable: Input/output error",
        "kept": True,
    }
    assert edges(worker(), project, "CALLS") == {CALL}


def test_an_unreadable_manifest_publishes_nothing(worker, name, tmp_path, monkeypatch):
    project, root = name(), write(tmp_path / "root", FILES)
    worker().index(root, project)
    refuse(monkeypatch, reader, "_read", "pyproject.toml")
    with pytest.raises(CodehopError, match=r"Nothing was published, because pyproject\.toml"):
        worker().index(root, project)
