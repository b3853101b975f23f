"""From real source files to answers, through the façade and through the command."""

import json
import subprocess
import sys

import pytest

from codehop import CodeGraph

SOURCES = {
    "billing.py": "from stripe import charge\n\ndef process_payment(fee):\n    charge(fee)\n",
    "stripe.py": "from http import post_json\n\ndef charge(fee):\n    return post_json(fee)\n",
    "http.py": "import sockets\n\ndef post_json(body):\n    return sockets.write(body)\n",
    "sockets.py": "def write(data):\n    return len(data)\n",
    "auth.py": "from http import post_json\n\ndef login_user(name):\n    return post_json(name)\n",
}
HOPS = [
    "billing.py::process_payment",
    "stripe.py::charge",
    "http.py::post_json",
    "sockets.py::write",
]
CALLERS = {"charge": 1, "login_user": 1, "process_payment": 2}


@pytest.fixture
def shop(tmp_path):
    for name, source in SOURCES.items():
        (tmp_path / name).write_text(source)
    return tmp_path


def test_through_the_facade(shop, settings, project):
    with CodeGraph(settings) as graph:
        assert graph.index(shop, project)["files"] == 5
        for algorithm in ("bfs", "dijkstra", "astar"):
            (path,) = graph.shortest_path(HOPS[0], HOPS[-1], project, algorithm=algorithm)["paths"]
            assert (path["hops"], path["distance"]) == (HOPS, 3)
        trace = graph.trace_path("post_json", project, direction="inbound", depth=2)
        assert {node["name"]: node["hop"] for node in trace["nodes"]} == CALLERS
        assert [node["lines"] for node in trace["nodes"]] == [[4]] * 3


def test_through_the_command_in_the_projects_folder(shop, cli_env, project):
    def codehop(*arguments):
        # -P, because the folder's http.py would otherwise hide the standard library's.
        command = [sys.executable, "-P", "-m", "codehop", *arguments, "--json"]
        done = subprocess.run(command, cwd=shop, env=cli_env, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    assert codehop("index", ".", "--project", project)["files"] == 5
    (path,) = codehop("path", "process_payment", "write")["paths"]
    assert (path["hops"], path["distance"]) == (HOPS, 3)
    trace = codehop("trace", "post_json", "--direction", "inbound", "--depth", "2")
    assert {node["name"]: node["hop"] for node in trace["nodes"]} == CALLERS
