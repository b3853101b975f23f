"""Downloads, from a small Maven repository served on loopback."""

import hashlib
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from codehop import http_client
from codehop.progress import no_progress
from codehop.server.artifacts import Artifact, install, pinned_artifacts
from codehop_queries.errors import CodehopError

CORE, GDS = "/org/neo4j/core/1.0/core-1.0.jar", "/org/neo4j/gds/core/2.0/core-2.0-linux.jar"
JARS = {CORE: b"the server", GDS: b"the plugin"}
LIST = [
    Artifact(hashlib.sha256(JARS[CORE]).hexdigest(), "org.neo4j", "core", "1.0"),
    Artifact(hashlib.sha256(JARS[GDS]).hexdigest(), "org.neo4j.gds", "core", "2.0", "linux"),
]


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        fault = self.server.faults.pop() if self.path == CORE and self.server.faults else None
        body = b"<html>log in</html>" if fault == "wrong" else JARS[self.path]
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:3] if fault == "cut" else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(http_client, "_FIRST_PAUSE", 0)
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.asked, server.faults = [], []
        server.url = f"http://me:s3cret@127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_jars_are_fetched_once_with_progress(mirror, tmp_path):
    heard = []
    folder = install(LIST, tmp_path, mirror.url, lambda *report: heard.append(report))
    assert [(folder / jar.path).read_bytes() for jar in LIST] == [JARS[CORE], JARS[GDS]]
    assert list((folder / "plugins").iterdir()) == [folder / LIST[1].path]
    assert heard == [("Downloading Neo4j", done, 2) for done in range(3)]
    assert install(LIST, tmp_path, mirror.url, no_progress) == folder
    assert sorted(mirror.asked) == [CORE, GDS]


def test_a_damaged_jar_is_fetched_again(mirror, tmp_path):
    jar = install(LIST, tmp_path, mirror.url, no_progress) / LIST[0].path
    jar.write_bytes(b"the serve?")
    install(LIST, tmp_path, mirror.url, no_progress)
    assert jar.read_bytes() == JARS[CORE]
    assert sorted(mirror.asked) == [CORE, CORE, GDS]


@pytest.mark.parametrize("fault", ["cut", "wrong", 429, 503])
def test_a_passing_fault_is_retried(mirror, tmp_path, fault):
    mirror.faults = [fault] * 2
    jar = install(LIST, tmp_path, mirror.url, no_progress) / LIST[0].path
    assert jar.read_bytes() == JARS[CORE]


@pytest.mark.parametrize(
    ("fault", "cause"), [("cut", "broken"), ("wrong", "SHA-256"), (404, "404")]
)
def test_a_lasting_fault_is_named_and_leaves_no_jar(mirror, tmp_path, fault, cause):
    mirror.faults = [fault] * 9
    with pytest.raises(CodehopError, match=f"org.neo4j:core:1.0.*{cause}") as caught:
        install(LIST, tmp_path, mirror.url, no_progress)
    assert "s3cret" not in str(caught.value)
    assert list(tmp_path.glob("*/lib/*")) == []


def test_every_pinned_jar_has_a_sum_and_a_name_of_its_own():
    pinned = pinned_artifacts()
    assert all(re.fullmatch("[0-9a-f]{64}", each.sha256) for each in pinned)
    assert len({each.path for each in pinned}) == len(pinned)
    assert {"neo4j", "neo4j-browser", "opengds-extension"} <= {each.name for each in pinned}
