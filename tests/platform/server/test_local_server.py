"""The local server's life, through the real command. Starts are slow, so tests share them,
and they stand in the order of that life."""

import json
import os
import socket
import stat
import subprocess
import sys
import time
import urllib.request
from contextlib import closing, suppress
from itertools import chain, repeat
from pathlib import Path

import anyio
import psutil
import pytest
from folders import two_versions, write
from test_backups import db as db_in_process

from codehop import CodeGraph
from codehop.mcp.backend import Backend
from codehop.mcp.caller import Caller
from codehop.server import LocalServer, address_of, configuration, process
from codehop.settings import load_settings
from codehop_queries.db.database import Address, Database, StatementError
from codehop_queries.db.statements import Statement
from codehop_queries.errors import CodehopError
from codehop_queries.publishing import cutover, limits

CODEHOP = [sys.executable, "-c", "from codehop.cli import main; main()"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and signals")


def spawn(home, *arguments, **settings):
    variables = {f"CODEHOP_{name.upper()}": value for name, value in settings.items()}
    env = {**os.environ, "CODEHOP_HOME": str(home), "CODEHOP_HEAP_SIZE": "512m", **variables}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*CODEHOP, "db", *arguments], env=env, text=True, **pipes)


def answer_of(command):
    out, err = command.communicate(timeout=600)
    assert command.returncode == 0, err
    return out


def db(home, action):
    return json.loads(answer_of(spawn(home, action, "--json")))


def settings_for(home, **more):
    return load_settings(home=home, **{"heap_size": "512m", **more})


def stand_in(home):
    """A process that passes for the server, which is known by its command line."""
    command = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    return subprocess.Popen([*command, *process._identity(home / "neo4j")], stdin=subprocess.PIPE)


def query(address, text):
    with Database(address) as database:
        return database.write(Statement(text))


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    """Two commands start at once, over a pid file that names a live program of another kind."""
    home = tmp_path_factory.mktemp("server") / "my hôme"
    (home / "neo4j").mkdir(parents=True)
    (home / "neo4j" / "pid").write_text(str(os.getpid()))
    try:
        commands = [spawn(home, "start", "--json") for _ in range(2)]
        yield home, [json.loads(answer_of(command)) for command in commands]
    finally:
        LocalServer(settings_for(home)).stop()


@pytest.fixture
def home(first_start):
    address_of(settings_for(first_start[0]))
    return first_start[0]


def test_two_starts_at_once_get_one_server(first_start):
    _, (one, other) = first_start
    assert one == other
    assert one["running"] is True
    assert one["pid"] != os.getpid()
    assert one["idle_timeout"] is None


def test_it_has_gds_and_reports_no_usage(home):
    address = address_of(settings_for(home))
    assert query(address, "RETURN gds.version() AS v") == [{"v": "2.13.9"}]
    setting = "SHOW SETTINGS 'dbms.usage_report.enabled' YIELD value"
    assert query(address, setting) == [{"value": "false"}]


def test_it_listens_on_loopback_only(home):
    sockets = psutil.Process(db(home, "status")["pid"]).net_connections()
    hosts = [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]
    assert [host.removeprefix("::ffff:") for host in hosts] == ["127.0.0.1"] * 2


def test_status_leads_to_browser_and_the_login_without_showing_the_password(home):
    status, text = db(home, "status"), answer_of(spawn(home, "status"))
    assert status["browser"] in text
    assert status["password_file"] in text
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        status["browser"]
    ) as page:
        assert b"Neo4j Browser" in page.read()
        rules = [rule.split() for rule in page.headers["Content-Security-Policy"].split(";")]
    assert ["default-src", "'self'"] in rules
    sources = {source for rule in rules for source in rule[1:]}
    assert sources <= {"'self'", "'none'", "'unsafe-inline'", "data:", "ws:", "wss:"}
    password = Path(status["password_file"]).read_text().strip()
    assert query(Address(status["uri"], status["user"], password), "RETURN 1 AS n") == [{"n": 1}]
    assert password not in text + str(status) + str(psutil.Process(status["pid"]).cmdline())
    with pytest.raises(StatementError, match="refused the login"):
        query(Address(status["uri"], "neo4j", "neo4j"), "RETURN 1")


@posix_only
def test_only_the_owner_can_read_the_password_or_the_graph(home):
    assert stat.S_IMODE((home / "neo4j").stat().st_mode) == 0o700
    assert stat.S_IMODE((home / "neo4j" / "password").stat().st_mode) == 0o600


@pytest.mark.parametrize("content", [None, b"", b"\xff", b"-1", b"9" * 30])
def test_a_running_server_is_found_whatever_became_of_its_pid_file(home, content):
    server = LocalServer(settings_for(home))
    before = server.status()
    (home / "neo4j" / "pid").unlink(missing_ok=True)
    if content is not None:
        (home / "neo4j" / "pid").write_bytes(content)
    heard = []
    assert server.start(lambda *report: heard.append(report)).uri == before.uri
    assert server.status() == before
    assert heard == []


@posix_only
def test_a_server_that_hangs_is_reported(home, monkeypatch):
    monkeypatch.setattr("codehop.server.local._ANSWER_SECONDS", 0.2)
    server = process.find_process(home / "neo4j")
    server.suspend()
    try:
        with pytest.raises(CodehopError, match="alive but does not answer"):
            address_of(settings_for(home, start_timeout=0.1))
    finally:
        server.resume()


@pytest.fixture(scope="module")
def graph(first_start):
    with CodeGraph(settings_for(first_start[0])) as opened:
        yield opened


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    return two_versions(tmp_path_factory.mktemp("versions"))


@pytest.fixture(scope="module")
def backend(first_start):
    """That of an MCP server which outlives each Neo4j."""
    made = Backend(settings_for(first_start[0]))
    with made.graph:
        yield made


@pytest.fixture(scope="module")
def rank(backend):
    """A call that needs GDS."""
    caller = Caller("agent", backend, lambda **logged: None, is_remote=True)
    arguments = {"symbols": ["hub"], "project": "loading"}
    return lambda: anyio.run(caller.call, "rank", arguments).content[0].text


@pytest.fixture(scope="module")
def killed(first_start, graph, versions, rank):
    """The address of a server that then lost its password, and was killed while one project's copy
    was half loaded and another's half switched. Its transaction log ends in garbage, as after a
    full disk. Later starts load no GDS."""
    home, (old, new) = first_start[0], versions
    address, save, steps = address_of(settings_for(home)), cutover.save, []
    server = process.find_process(home / "neo4j")

    def kill_at_the_second_step(transaction, ledger):
        save(transaction, ledger)
        steps.append(ledger.phase)
        if len(steps) == 2:
            server.kill()

    def switch_the_other(stage, done, total):
        if stage == "Loading":
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(limits, "CUTOVER_ROWS", 5)
                patch.setattr(cutover, "save", kill_at_the_second_step)
                graph.index(new, "switching", rebuild=True)

    for project in ("loading", "switching"):
        graph.index(old, project)
    assert "old14" in rank()
    (home / "neo4j" / "password").unlink()
    with pytest.raises(CodehopError, match="codehop db stop"):
        address_of(settings_for(home))
    with pytest.raises(CodehopError, match="cannot be reached"):
        graph.index(new, "loading", rebuild=True, progress=switch_the_other)
    assert steps == ["hide", "hide"]
    assert process.end(server)
    assert db(home, "status")["state"] == "stopped"
    with max((home / "neo4j/data/transactions/neo4j").glob("neostore.*")).open("ab") as log:
        log.write(b"\xff" * 2000)
    assert rank() == "The server cannot reach Neo4j. Repeat the call in a moment."
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(configuration._FIXED, "dbms.security.procedures.allowlist", "db.*")
        yield address


def version_in(graph, project):
    calls = graph.export(project, edge_types=["CALLS"])
    (word,) = {edge["source"]["name"][:3] for edge in calls}
    assert sorted(edge["source"]["name"] for edge in calls) == sorted(
        f"{word}{n}" for n in range(15)
    )
    return word


def test_the_next_question_restarts_it_despite_a_lost_password_and_a_port_taken_at_the_last_moment(
    first_start, graph, killed, monkeypatch
):
    launch, squatters = process.launch, []

    def launch_after_losing_the_port(folder, *arguments):
        if not squatters:
            port = configuration.configured_ports(folder).bolt
            squatters.append(socket.create_server((configuration.HOST, port)))
        return launch(folder, *arguments)

    monkeypatch.setattr(process, "launch", launch_after_losing_the_port)
    assert version_in(graph, "loading") == "old"
    squatters[0].close()
    after = address_of(settings_for(first_start[0]))
    assert after.uri != killed.uri
    assert after.password != killed.password


def test_a_kill_in_mid_publish_leaves_whole_graphs_that_can_be_updated(graph, killed, versions):
    assert (version_in(graph, "loading"), version_in(graph, "switching")) == ("old", "new")
    graph.index(versions[1], "loading")
    graph.index(versions[0], "switching")
    assert (version_in(graph, "loading"), version_in(graph, "switching")) == ("new", "old")


def test_without_gds_the_rest_works_and_these_say_what_is_missing(graph, killed):
    ends = (f"{version_in(graph, 'loading')}0", "hub", "loading")
    assert graph.trace_path("hub", "loading", "inbound")["total"] == 15
    assert [path["distance"] for path in graph.shortest_path(*ends)["paths"]] == [1]
    for question in (
        lambda: graph.rank(project="loading"),
        lambda: graph.shortest_path(*ends, k=2),
        lambda: graph.shortest_path(*ends, algorithm="dijkstra"),
        lambda: graph.shortest_path(*ends, algorithm="astar"),
    ):
        with pytest.raises(CodehopError, match=r"Graph Data Science library \(GDS\)"):
            question()
    assert graph.remove("switching") == {"removed": "switching"}


def test_a_crashed_server_is_backed_up_and_restored_over_a_later_graph(
    killed, home, graph, versions, rank, tmp_path, monkeypatch
):
    monkeypatch.delitem(configuration._FIXED, "dbms.security.procedures.allowlist")
    server, file = LocalServer(settings_for(home)), tmp_path / "night.zip"
    graph.index(versions[1], "loading")
    saved, password = graph.export("loading", edge_types=["CALLS"]), server.start().password
    projects = [each["name"] for each in graph.projects()["projects"]]
    crashed = process.find_process(server.folder)
    crashed.kill()
    assert process.end(crashed)

    assert db_in_process(home, "backup", file)["bytes"] == file.stat().st_size
    assert server.status().state == "stopped"
    assert os.name != "posix" or file.stat().st_mode & 0o077 == 0

    write(server.folder, {"data/databases/neo4j/later": "made after the backup"})
    restored = db_in_process(home, "restore", file)
    assert restored["projects"] == projects
    assert Path(restored["previous_data"], "databases/neo4j/later").exists()
    assert not (server.folder / "data/databases/neo4j/later").exists()
    assert address_of(settings_for(home)).password == password
    assert "new14" in rank()
    with CodeGraph(settings_for(home)) as reopened:
        assert reopened.export("loading", edge_types=["CALLS"]) == saved
        assert reopened.index(versions[1], "loading")["changed_files"] == 0


def test_a_server_that_started_by_itself_stops_when_idle(home, graph, backend):
    folder = home / "neo4j"
    server, hour = process.find_process(folder), db(home, "status")["idle_timeout"]
    assert hour == 3600

    def is_noticed_after_an_idle_hour():
        os.utime(folder / "idle", (time.time() - hour,) * 2)
        while process.is_alive(server) and time.time() - (folder / "idle").stat().st_mtime >= hour:
            time.sleep(0.05)
        return process.is_alive(server)

    graph.projects()
    assert is_noticed_after_an_idle_hour(), "An open connection is a use."
    graph.close()
    backend.graph.close()
    # The keeper may yet count the connections that have just closed.
    assert not all(is_noticed_after_an_idle_hour() for _ in range(3))
    assert "nobody has used" in (folder / "logs" / "idle.log").read_text()
    # This waits for the keeper, which would otherwise end the next test's stand-in too.
    assert db(home, "stop")["was_running"] is False


def test_stop_ends_the_server_and_a_failed_start_says_why(first_start):
    home = first_start[0]
    with stand_in(home) as server:
        assert db(home, "stop")["was_running"] is True
        assert server.poll() is not None
    again = db(home, "stop")
    assert (again["was_running"], again["running"], again["uri"]) == (False, False, None)

    command = spawn(home, "start", heap_size="9999999g")
    out, err = command.communicate(timeout=600)
    assert (command.returncode, out) == (1, "")
    assert "ended while starting" in err
    assert "Traceback" not in err
    assert "heap" in err.lower() or "memory" in err.lower()


def test_a_slow_start_is_not_idle_and_db_start_makes_it_stay(tmp_path, monkeypatch):
    folder = write(tmp_path / "neo4j", {"idle": "60", "password": "secret"})
    configuration.write_configuration(folder, tmp_path)
    answers = chain([False, False], repeat(True))

    def answer_much_later(ports):
        with suppress(FileNotFoundError):
            os.utime(folder / "idle", (0, 0))
        return next(answers)

    monkeypatch.setattr("codehop.server.local._answers", answer_much_later)
    with stand_in(tmp_path):
        address_of(settings_for(tmp_path))
        assert (folder / "idle").stat().st_mtime > 0
        assert db_in_process(tmp_path, "status")["idle_timeout"] == 60
        assert db_in_process(tmp_path, "start")["idle_timeout"] is None


def test_status_and_stop_leave_a_new_home_alone(tmp_path):
    assert db(tmp_path / "home", "status")["state"] == "stopped"
    assert db(tmp_path / "home", "stop")["was_running"] is False
    assert not (tmp_path / "home").exists()


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CodehopError, match="CODEHOP_HOME"):
        address_of(settings_for(tmp_path / "file" / "home"))


def test_a_configured_server_is_used_and_none_is_started(tmp_path):
    login = {"neo4j_user": "ada", "neo4j_password": "pw", "neo4j_database": "code"}
    settings = settings_for(tmp_path, neo4j_uri="neo4j+s://graph.example.com", **login)
    assert address_of(settings) == Address("neo4j+s://graph.example.com", "ada", "pw", "code")
    assert list(tmp_path.iterdir()) == []


def test_ports_are_kept_while_free(tmp_path):
    configuration.write_configuration(tmp_path, tmp_path)
    first = configuration.configured_ports(tmp_path)
    with closing(socket.create_server((configuration.HOST, first.http))):
        configuration.write_configuration(tmp_path, tmp_path)
    second = configuration.configured_ports(tmp_path)
    assert second.bolt == first.bolt
    assert second.http not in first
