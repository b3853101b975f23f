"""Planners from the settings: MCP servers, the real Sequential Thinking one, and chat."""

import json
import shlex
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import planning_server
import pytest
import uvicorn
from places import SUPPORT

from codehop import RequestError
from codehop.planners import obtain_plan
from codehop.settings import load_settings
from codehop_queries.plans.planner import plan

QUESTION = "models used by payment endpoints, then tests covering them"
PLAN = {"plan": [{"step": 1, "type": "graph", "query": "models"}]}
THINKING, THINKING_VERSION = "@modelcontextprotocol/server-sequential-thinking", "2026.8.31"


def planned_by(**settings):
    return obtain_plan(load_settings(**settings), QUESTION, None)


def by_tool(tool, timeout=120):
    command = shlex.join([sys.executable, str(SUPPORT / "planning_server.py")])
    return planned_by(planner_mcp=command, planner_tool=tool, planner_timeout=timeout)


@pytest.fixture(scope="module")
def thinking_server():
    """The command for the real server, which npm installs into the cache once."""
    npm, node = shutil.which("npm"), shutil.which("node")
    assert npm and node, "This test needs Node.js 18 or later, with npm."
    folder = load_settings().cache / f"sequential-thinking-{THINKING_VERSION}"
    if not (folder / "installed").exists():
        flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
        package = f"{THINKING}@{THINKING_VERSION}"
        subprocess.run([npm, "install", "--prefix", folder, *flags, package], check=True)
        (folder / "installed").touch()
    return shlex.join([node, str(folder / "node_modules" / THINKING / "dist" / "index.js")])


@pytest.mark.node
def test_sequential_thinking_is_sent_the_built_in_plan(thinking_server):
    planned = planned_by(planner_mcp=thinking_server, planner_timeout=120)
    assert planned.failure is None
    assert planned.planner == "built-in, recorded by MCP tool sequentialthinking"
    assert planned.plan.source == plan(QUESTION)
    assert planned.notes[0].endswith("Thoughts that it recorded: 3.")


@pytest.mark.node
def test_a_missing_tool_is_told_what_the_server_has(thinking_server):
    planned = planned_by(planner_mcp=thinking_server, planner_tool="think", planner_timeout=120)
    assert "one of: sequentialthinking" in planned.failure


def test_a_tool_that_plans_is_believed():
    planned = by_tool("good")
    assert (planned.planner, planned.plan.steps[0].query) == ("MCP tool good", QUESTION)


def test_a_tool_over_http_is_sent_the_key():
    keys, application = set(), planning_server.server.streamable_http_app()

    async def recording(scope, receive, send):
        keys.update(value for name, value in scope.get("headers", ()) if name == b"authorization")
        await application(scope, receive, send)

    server = uvicorn.Server(uvicorn.Config(recording, log_level="error", interface="asgi3"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        serving = threading.Thread(target=server.run, args=([listener],))
        serving.start()
        try:
            planned = planned_by(planner_mcp=url, planner_tool="good", planner_api_key="s3cret")
        finally:
            server.should_exit = True
            serving.join()
    assert (planned.failure, planned.plan.steps[0].query) == (None, QUESTION)
    assert keys == {b"Bearer s3cret"}


def test_a_tool_that_gives_no_plan_fails():
    assert "malformed" in by_tool("chatty").failure
    assert "No reply in 1 s" in by_tool("silent", timeout=1).failure


class Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        status, reply = self.server.reply
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def chat_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Chat) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def by_chat(server, status, reply):
    completion = {"choices": [{"message": {"content": reply}}]}
    server.reply = status, completion if isinstance(reply, str) else reply
    url = f"http://127.0.0.1:{server.server_port}/v1"
    return planned_by(planner_url=url, planner_model="small", planner_api_key="s3cret")


@pytest.mark.parametrize("wrapping", ["{}", "Here it is:\n```json\n{}\n```\nGood luck."])
def test_a_chat_model_plans(chat_server, wrapping):
    planned = by_chat(chat_server, 200, wrapping.format(json.dumps(PLAN)))
    assert (planned.planner, planned.plan.source) == ("chat model small", PLAN)
    path, authorization, body = chat_server.requests[-1]
    assert (path, authorization, body["model"]) == (
        "/v1/chat/completions",
        "Bearer s3cret",
        "small",
    )
    assert body["messages"][-1]["content"] == QUESTION


@pytest.mark.parametrize(
    ("status", "reply", "reason"),
    [
        (401, {"error": "s3cret is wrong"}, "HTTP 401"),
        (200, {"choices": []}, "not a chat completion"),
        (200, "No idea.", "not JSON"),
        (200, '{"plan": [{"query": "models"}, {"query": "te', "not JSON"),
        (200, '{"plan": [{"type": "sql", "query": "x"}]}', "type must be"),
        (200, '{"plan": [{"relation": "calls"}]}', "from nothing"),
    ],
)
def test_a_chat_model_fails_with_a_reason(chat_server, status, reply, reason):
    planned = by_chat(chat_server, status, reply)
    assert planned.plan is None
    assert reason in planned.failure
    assert "s3cret" not in planned.failure


def test_a_chat_endpoint_needs_a_model():
    with pytest.raises(RequestError, match="CODEHOP_PLANNER_MODEL"):
        load_settings(planner_url="https://chat.example.invalid/v1")


def test_a_repository_cannot_choose_the_planner_to_run(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("CODEHOP_PLANNER_MCP=./planner\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CODEHOP_ENV_FILE")
    with pytest.raises(RequestError, match="may not set CODEHOP_PLANNER_MCP"):
        load_settings()
