"""Gives the tests a real Neo4j with GDS, and keeps them away from the developer's own graph."""

import os
import secrets
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import docker
import pytest
from kept_parsers import kept_parsers  # noqa: F401
from requests import RequestException
from scheduling import pytest_collection_modifyitems, pytest_xdist_make_scheduler  # noqa: F401

from codehop.server import LocalServer, configuration
from codehop.server.artifacts import pinned_artifacts
from codehop.settings import load_settings
from codehop_queries.db.database import Address, Database
from codehop_queries.db.projects import UnknownProject
from codehop_queries.db.statements import Statement, statement
from codehop_queries.gds import projections
from codehop_queries.gds.projections import drop_projections
from codehop_queries.publishing import remove

# These say how to get and run a server. Every other variable could say which graph to use.
KEPT = {"CACHE", "JAVA_HOME", "MAVEN_MIRROR", "TEST_HOME"}
GIVEN_SERVER = {
    part: value
    for part in ("uri", "user", "password", "database")
    if (value := os.environ.get(f"CODEHOP_TEST_NEO4J_{part.upper()}"))
}
# In a life of minutes, the optimizing compiler costs more than it saves. Without it the code cache
# shrinks to less than Neo4j needs. The jars need no verifying, as their sums have been checked.
SHORT_LIVED_JAVA = (
    "-XX:TieredStopAtLevel=1",
    "-XX:ReservedCodeCacheSize=240m",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
)


def pytest_xdist_auto_num_workers():
    """Each worker gets a server of its own, so one that is kept or given takes one process."""
    return 0 if "uri" in GIVEN_SERVER or os.environ.get("CODEHOP_TEST_HOME") else 2


@pytest.fixture(scope="session", autouse=True)
def isolated_settings(tmp_path_factory):
    """Hide the developer's server, home and `.env` from the tests and their subprocesses."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.upper().startswith("CODEHOP_") and name[len("CODEHOP_") :] not in KEPT:
                patch.delenv(name)
        patch.setenv("CODEHOP_ENV_FILE", "")
        # Embedding is slow, so a test that needs vectors asks for them.
        patch.setenv("CODEHOP_EMBED", "false")
        patch.setenv("CODEHOP_HOME", str(home))
        # The tests start hundreds of processes, each of which would compile codehop anew.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("JAVA_TOOL_OPTIONS", " ".join(SHORT_LIVED_JAVA))
        # Neo4j would plan a statement again as projects come and go.
        patch.setitem(configuration._FIXED, "dbms.cypher.min_replan_interval", "1h")
        # One test waits this out.
        patch.setitem(configuration._FIXED, "db.transaction.bookmark_ready_timeout", "5s")
        patch.setattr(projections, "statement", _not_explained)
        server = LocalServer(load_settings())
        yield
        server.stop()


@pytest.fixture(scope="session")
def address(isolated_settings):
    """A given server, else that of CODEHOP_TEST_HOME, else a container, else one for this run."""
    if "uri" in GIVEN_SERVER:
        yield Address(**GIVEN_SERVER)
    elif kept_home := os.environ.get("CODEHOP_TEST_HOME"):
        yield LocalServer(load_settings(home=Path(kept_home))).start()
    elif _docker_answers():
        with _container() as container_address:
            yield container_address
    else:
        yield LocalServer(load_settings(heap_size="2g")).start()


@pytest.fixture(scope="session")
def database(address):
    with Database(address) as opened:
        yield opened


@pytest.fixture
def project(database):
    """A project name that nothing else uses. Whatever is published under it is removed."""
    name = f"test-{uuid.uuid4().hex[:12]}"
    yield name
    with suppress(UnknownProject):
        remove(database, name)
    drop_projections(database, name)  # each holds megabytes of the heap until a restart


@pytest.fixture(scope="session")
def settings(address):
    """Settings that point the façade at the test server."""
    return load_settings(**_connection(address))


@pytest.fixture(scope="session")
def cli_env(address):
    """The whole environment for running the real `codehop` against the test server."""
    connection = {f"CODEHOP_{name.upper()}": value for name, value in _connection(address).items()}
    return {**os.environ, **connection}


def _not_explained(name, **fillings):
    """For a progress bar, GDS plans a projection's statement anew each time, with EXPLAIN. That
    takes far longer than projecting a small graph, and GDS does without when it meets PROFILE."""
    return Statement(f"PROFILE {statement(name, **fillings).text}")


def _connection(address):
    return {
        "neo4j_uri": address.uri,
        "neo4j_user": address.user,
        "neo4j_password": address.password,
        "neo4j_database": address.database,
    }


def _docker_answers():
    try:
        client = docker.from_env(timeout=5)
        return client.info().get("OSType") == "linux"
    except (docker.errors.DockerException, RequestException):
        return False


@contextmanager
def _container():
    from testcontainers.community.neo4j import Neo4jContainer

    version = next(each.version for each in pinned_artifacts() if each.name == "neo4j")
    password = secrets.token_hex(16)
    container = (
        Neo4jContainer(f"neo4j:{version}-community", username="neo4j", password=password)
        .with_env("NEO4J_PLUGINS", '["graph-data-science"]')
        .with_env("NEO4J_dbms_usage__report_enabled", "false")
        .with_env("NEO4J_server_memory_heap_max__size", "2g")
    )
    with container:
        # The image starts without GDS if it cannot fetch it, so fail here and not in every test.
        with container.get_driver() as driver:
            driver.execute_query("RETURN gds.version()")
        yield Address(container.get_connection_url(), "neo4j", password, "neo4j")
