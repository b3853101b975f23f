"""A small shop in the graph, a call for each MCP tool, and the ways to reach a server."""

import json
import subprocess
import sys
import uuid
from contextlib import asynccontextmanager, contextmanager

import httpx2
from folders import repository
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from codehop_ingest.pipeline import ingest
from codehop_queries.gds.projections import drop_projections
from codehop_queries.publishing import publish, remove
from codehop_queries.publishing.identity import Identity

CROWD = 250
SHOP = {
    "shop/orders.py": '''\
from flask import Flask

from shop import pay

app = Flask(__name__)


class Handler:
    def run(self, order):
        return order


class OrderHandler(Handler):
    def run(self, order):
        """Charge for an order."""
        return pay.charge(order)


@app.post("/orders")
def create_order(order):
    return OrderHandler().run(order)


def _forgotten():
    pass
''',
    "shop/pay.py": "from shop import orders\n\n\ndef charge(amount):\n    return amount\n",
    "shop/crowd.py": "def popular():\n    pass\n"
    + "".join(f"def caller_{n:03}_{'long_' * (n % 25)}():\n    popular()\n" for n in range(CROWD)),
    "tests/test_pay.py": "from shop.pay import charge\n\ndef test_charge():\n    charge(1)\n",
}
PATCH = """\
--- a/shop/pay.py
+++ b/shop/pay.py
@@ -4,2 +4,2 @@
-def charge(amount):
+def bill(amount):
     return amount
"""

PLAN = {
    "plan": [
        {"step": 1, "type": "graph", "query": "functions named charge", "extract": "entity_ids"},
        {"step": 2, "type": "graph", "query": "tests covering them", "extract": "file_paths"},
    ]
}

# For each tool: its arguments, less the project, and a part of its text.
CALLS = {
    "trace_path": ({"function_name": "charge"}, "1 OrderHandler.run shop/orders.py:16 -> charge"),
    "symbol": ({"name": "charge"}, "4 def charge(amount):\n5     return amount"),
    "shortest_path": ({"source": "create_order", "target": "charge"}, "-> charge shop/pay.py:4"),
    "rank": ({"symbols": ["charge"]}, "OrderHandler.run shop/orders.py:14"),
    "impact": ({"patch": PATCH}, "charge shop/pay.py:4 renamed to bill"),
    "search": ({"text": "charge an order", "mode": "words"}, "orders.py:14 Charge for an order."),
    "intelligent_code_search": (PLAN, "2 test_charge tests/test_pay.py:3"),
    "plan": ({"question": "Who calls charge?"}, '{"step": 1, '),
    "dead_code": ({"roots": ["caller_*"]}, "_forgotten shop/orders.py:24"),
    "overview": ({}, "POST /orders shop/orders.py:19"),
    "cycles": ({}, "1 2 shop/orders.py:3\n1 2 shop/pay.py:1"),
    "symbols": ({"roles": ["endpoint"]}, "create_order shop/orders.py:20 function endpoint"),
    "routes": ({}, "POST /orders shop/orders.py:19 -> create_order shop/orders.py:20"),
    "projects": ({}, "## name, commit, files, indexed"),
    "cypher": ({"text": "MATCH (f:File {project: $project}) RETURN count(f) AS n"}, "## n (1)\n4"),
}
_WITHOUT_PROJECT = ("projects", "plan")


def arguments_for(tool, project):
    return CALLS[tool][0] | ({} if tool in _WITHOUT_PROJECT else {"project": project})


@contextmanager
def indexed(database, root, files, name=None):
    """The name of a project that holds these files."""
    name = name or f"test-{uuid.uuid4().hex[:12]}"
    done = ingest(repository(root, files))
    details = {"calls": {"resolved": 1, "external": 0, "unresolved": 0}}
    publish(
        database,
        name,
        done.graph,
        commit=done.commit,
        identity=Identity(str(root)),
        force=True,
        details=details,
    )
    try:
        yield name
    finally:
        remove(database, name)
        drop_projections(database, name)


@contextmanager
def http_server(environment, log):
    """The URL of a real `codehop serve --http`, on a free port of loopback."""
    command = [sys.executable, "-m", "codehop", "serve", "--http", "--port", "0", "--json"]
    with (
        open(log, "w") as errors,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=errors) as server,
    ):
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()


@asynccontextmanager
async def http_client(url, secret=None, mode="auto"):
    headers = {"Authorization": f"Bearer {secret}"} if secret else {}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        yield client


async def text_of(client, tool, /, *, fails=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error == fails, result.content[0].text
    return result.content[0].text
