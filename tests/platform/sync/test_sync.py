"""The nightly job: fetching, reporting, keeping secrets, and sharing the work among workers."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from folders import commit, git, repository, write
from syncing import CODEHOP, config, edges, whole

from codehop.cli import main
from codehop_queries.db.statements import Statement
from codehop_queries.model.rows import Graph, Node
from codehop_queries.publishing import limits, publish
from codehop_queries.publishing.indexes import ensure_indexes
from codehop_queries.publishing.leases import LeaseLost, holding

SECRET = "s3cret/@x"


def statuses(result):
    return [each["status"] for each in result["repositories"]]


def files(graph, project):
    return {file for file, _ in edges(graph, project, "CONTAINS") if not file.startswith("folder:")}


def test_sync_clones_skips_updates_and_goes_on_after_a_failure(worker, name, tmp_path, cli_env):
    graph = worker(cache=tmp_path / "c")
    broken, cloned, branched, in_place = (name() for _ in range(4))
    remote = repository(tmp_path / "remote", "a.py", "vendor/v.py", {".codehopignore": "!vendor/"})
    git(remote, "branch", "stable")
    commit(write(remote, "later.py"))
    write(tmp_path / "plain", "p.py")
    file = config(
        tmp_path / "sync.toml",
        {"name": broken, "url": "remote", "branch": "absent"},
        {"name": cloned, "url": remote.as_uri(), "exclude": ["vendor/"]},
        {"name": branched, "path": "remote", "branch": "stable"},
        {"name": in_place, "path": "plain"},
    )
    first = graph.sync(file)
    assert statuses(first) == ["failed", "updated", "updated", "updated"]
    assert "no branch or tag named 'absent'" in first["repositories"][0]["error"]
    assert files(graph, cloned) == {"a.py", "later.py"}
    assert files(graph, branched) == {"a.py", "vendor/v.py"}
    assert (remote / "later.py").exists()

    environment = cli_env | {"CODEHOP_CACHE": str(tmp_path / "elsewhere")}
    done = CliRunner(env=environment).invoke(main, ["sync", str(file)], catch_exceptions=False)
    assert (done.exit_code, broken in done.stderr) == (1, True)
    assert "0 updated, 3 unchanged, 1 failed." in done.stdout
    assert list((tmp_path / "elsewhere" / "clones").iterdir()) == []

    # A rewritten branch, in a clone where a killed git has left its lock.
    git(remote, "reset", "-q", "--hard", "stable")
    head = commit(write(remote, "instead.py"))
    for folder in (tmp_path / "c" / "clones").glob("*/.git"):
        (folder / "index.lock").touch()
    second = graph.sync(file)
    assert statuses(second) == ["failed", "updated", "unchanged", "unchanged"]
    result = second["repositories"][1]["index"]
    assert (result["commit"], result["dirty"], result["parsed_files"]) == (head, False, 1)
    assert files(graph, cloned) == {"a.py", "instead.py"}


def test_sync_needs_force_to_empty_or_replace_a_project(graph, project, tmp_path):
    one, other = repository(tmp_path / "one", "a.py"), repository(tmp_path / "other", "b.py")

    def sync(force=False, **table):
        file = config(tmp_path / "sync.toml", {"name": project, **table})
        return graph.sync(file, force=force)["repositories"][0]["error"]

    assert sync(url=one) is None
    assert "--force" in sync(url=other)
    assert "--force" in sync(url=one, exclude="*.py")
    assert files(graph, project) == {"a.py"}
    assert sync(url=other, force=True) is None
    assert files(graph, project) == {"b.py"}
    assert sync(url=other, exclude="*.py", force=True) is None
    assert whole(graph, project) == []


@pytest.fixture
def served(tmp_path):
    """The address of a loopback server of repositories, which echoes a login that it refuses."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            given = self.headers.get("Authorization", "").removeprefix("Basic ")
            login = base64.b64decode(given).decode()
            if login in (f"bot:{SECRET}", f"{SECRET}:"):
                return super().do_GET()
            self.send_response(403 if given else 401)
            self.send_header("WWW-Authenticate", 'Basic realm="git"')
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            return self.wfile.write(f"refused {login} {given}".encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def test_secrets_stay_secret_and_nothing_of_a_repository_runs(
    graph, database, name, tmp_path, served, cli_env
):
    seen, ran = write(tmp_path / "seen"), tmp_path / "ran"
    script = f"#!/bin/sh\ntouch {ran}\ncat\n"
    hooks = {f"hooks/{hook}": script for hook in ("post-checkout", "reference-transaction")}
    remote = repository(tmp_path / "work", "a.py", hooks, {".gitattributes": "* filter=any\n"})
    write(remote, {".gitmodules": f'[submodule "s"]\npath = s\nurl = {remote}\n'})
    for hook in hooks:
        (remote / hook).chmod(0o755)
    git(remote, "add", "--all")
    git(remote, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},s")
    git(remote, "commit", "-q", "-m", "more")
    git(tmp_path, "clone", "-q", "--bare", "work", "shop.git")
    git(tmp_path / "shop.git", "update-server-info")

    # A user's own settings, under which a plain clone would run the repository's programs.
    own_settings = (
        "[core]\nhooksPath = hooks\n[submodule]\nrecurse = true\n[protocol]\nallow = always\n"
        '[filter "any"]\nsmudge = hooks/post-checkout\nclean = hooks/post-checkout\n'
        f"[credential]\nhelper = store --file {seen}/stored\n"
        f'[url "ext::touch {ran} "]\ninsteadOf = {tmp_path}/rewritten\n'
    )
    spy = f'#!/bin/sh\necho "$@" >> {seen}/commands\nexec {shutil.which("git")} "$@"\n'
    write(tmp_path, {"gitconfig": own_settings, "bin/git": spy})
    (tmp_path / "bin" / "git").chmod(0o755)
    environment = cli_env | {
        "CODEHOP_CACHE": str(seen),
        "GIT_CONFIG_GLOBAL": str(tmp_path / "gitconfig"),
        "PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "TOKEN": SECRET + "\n",
        "no_proxy": "127.0.0.1",
    }
    logins = ["bot:s3cret%2F%40x", "${TOKEN}", "bot:wrong-s3cret", "bot:${UNSET_TOKEN}"]
    urls = [*(f"http://{login}@{served}/shop.git" for login in logins), tmp_path / "rewritten"]
    tables = [{"name": name(), "url": url} for url in urls]
    command = ["sync", str(config(tmp_path / "sync.toml", *tables)), "--json"]
    done = CliRunner(env=environment).invoke(main, command, catch_exceptions=False)

    result = json.loads(done.stdout)
    assert statuses(result) == ["updated", "updated", "failed", "failed", "failed"], result
    refused, unset, rewritten = (each["error"] for each in result["repositories"][2:])
    assert "refused bot:*** ***" in refused
    assert "${UNSET_TOKEN}, which is not set" in unset
    assert "not allowed" in rewritten
    assert not ran.exists()
    assert "fetch" in (seen / "commands").read_text()
    stored = database.read(Statement("MATCH (project:Project) RETURN properties(project)"))
    assert f"http://{served}/shop.git" in str(stored)
    written = b"".join(file.read_bytes() for file in seen.rglob("*") if file.is_file())
    assert "s3cret" not in f"{done.output}{stored}{whole(graph, tables[0]['name'])}{written}"


@pytest.mark.parametrize("strategy", ["unchanged", "difference", "staged"])
def test_a_worker_that_lost_its_lease_cannot_publish(
    graph, database, project, strategy, monkeypatch
):
    def version(file):
        return Graph([Node("File", file, {"name": file, "file": file, "line": 0})], [])

    publish(database, project, version("a.py"), commit="old")
    before = whole(graph, project)
    monkeypatch.setattr(limits, "DIFFERENCE_NODES", 0 if strategy == "staged" else 10)
    new = version("a.py" if strategy == "unchanged" else "b.py")
    expire = Statement("MATCH (lease:_Lease {_name: $name}) SET lease._expires = timestamp() - 1")
    with holding(database, project, 600) as stalled:
        database.write(expire, name=project)
        with holding(database, project, 600) as successor:
            with pytest.raises(LeaseLost):
                publish(database, project, new, commit="new", lease=stalled)
            assert whole(graph, project) == before
            assert [p["commit"] for p in graph.projects()["projects"] if p["name"] == project] == [
                "old"
            ]
            database.writing(stalled.release)
            assert publish(database, project, new, lease=successor).strategy == strategy


def test_a_lease_is_renewed_until_it_is_given_up(database, project):
    ensure_indexes(database)
    expiry = Statement("MATCH (lease:_Lease {_name: $name}) RETURN lease._expires AS at")
    with holding(database, project, 4):
        first = database.read(expiry, name=project)
        assert any(database.read(expiry, name=project) != first for _ in polling())
        with holding(database, project, 4) as second:
            assert second is None
    with holding(database, project, 4) as third:
        assert third is not None


def polling():
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        yield time.sleep(0.02)


def test_three_workers_index_ten_repositories_once_though_one_is_killed(
    graph, database, name, tmp_path, cli_env
):
    names = [name() for _ in range(10)]
    tables = [{"name": each, "url": repository(tmp_path / each, f"{each}.py")} for each in names]
    command = [*CODEHOP, "sync", config(tmp_path / "sync.toml", *tables), "--json"]
    doomed, *others = workers = [
        subprocess.Popen(
            [*command, "--lease-seconds", "3"],
            env=cli_env | {"CODEHOP_CACHE": str(tmp_path / f"cache{n}")},
            stdout=subprocess.PIPE,
        )
        for n in range(3)
    ]
    unfinished = Statement(
        "MATCH (lease:_Lease {_worker: $worker}) WITH split(lease._name, ':')[1] AS name "
        "WHERE NOT EXISTS { (:Project {name: name}) } RETURN name"
    )
    held = partial(database.read, unfinished, worker=f"{socket.gethostname()}:{doomed.pid}")
    try:
        [row] = next(rows for _ in polling() if (rows := held()) or doomed.poll() is not None)
        doomed.kill()
        reports = [json.loads(each.communicate(timeout=600)[0]) for each in others]
    finally:
        for each in workers:
            each.kill()
            each.communicate()

    assert [each.returncode for each in workers] == [-signal.SIGKILL, 0, 0]
    outcomes = [outcome for report in reports for outcome in report["repositories"]]
    updated = [outcome["name"] for outcome in outcomes if outcome["status"] == "updated"]
    assert row["name"] in updated
    assert len(updated) == len(set(updated))
    listed = [each for each in graph.projects()["projects"] if each["name"] in names]
    assert [(each["generation"], each["files"]) for each in listed] == [(1, 1)] * 10
