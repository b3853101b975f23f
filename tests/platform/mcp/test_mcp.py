"""The tools, through the SDK's real client: over stdio, and in this process."""

import json
import re
import sys
import threading

import anyio
import pytest
from mcp import Client, MCPError, StdioServerParameters
from places import DOCS
from served import CALLS, CROWD, PLAN, SHOP, arguments_for, indexed, text_of

from codehop import CodeGraph, connection
from codehop.mcp import backend as backend_module
from codehop.mcp.backend import Backend
from codehop.mcp.caller import Caller
from codehop.mcp.paging import BUDGET_BYTES, Report, Section, page, row
from codehop.mcp.protocol import build_server
from codehop.mcp.tools import TOOLS

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def shop(database, tmp_path_factory):
    with indexed(database, tmp_path_factory.mktemp("shop"), SHOP) as name:
        yield name


@pytest.fixture(scope="module")
async def client(cli_env):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "codehop", "serve"], env=cli_env
    )
    async with Client(command, mode="legacy") as connected:
        yield connected


def in_process(backend):
    caller = Caller("test", backend, lambda **logged: None, is_remote=False)
    return Client(build_server(lambda context: caller))


def rows_of(text):
    return [line for line in text.split("\n") if re.match(r"\d+ ", line)]


async def test_the_tool_list_is_small_and_documented(client):
    listed = await client.list_tools()
    assert len(json.dumps(listed.model_dump(by_alias=True, exclude_none=True))) < 12_000
    assert {tool.name for tool in listed.tools} == set(CALLS)
    manual = (DOCS / "mcp.md").read_text(encoding="utf-8")
    for tool in TOOLS.values():
        line = re.search(rf"^\| `{tool.name}` .*", manual, re.MULTILINE)[0]
        assert [each.name for each in tool.own if f"`{each.name}`" not in line + "`project`"] == []


@pytest.mark.parametrize("tool", CALLS)
async def test_each_tool_answers_in_text_and_as_the_facade_does(client, shop, settings, tool):
    arguments = arguments_for(tool, shop)
    text = await text_of(client, tool, **arguments)
    assert CALLS[tool][1] in text
    assert len(text.encode()) <= BUDGET_BYTES
    assert not re.search(r" --[a-z]", text), "An agent has no flags."

    result = await client.call_tool(tool, arguments | {"format": "json"})
    assert json.loads(result.content[0].text) == result.structured_content
    with CodeGraph(settings) as graph:
        expected = getattr(graph, tool)(**arguments)
    # These two describe every project, and other tests may be at work on theirs.
    for key in expected.keys() - {"projects", "commits"}:
        assert result.structured_content[key] == expected[key]


async def test_the_documented_trace_is_accepted_as_it_stands(client, shop):
    call = {"function_name": "OrderHandler", "project": shop, "direction": "inbound", "depth": 3}
    text = await text_of(client, "trace_path", **call, edge_types=["CALLS"], risk_labels=True)
    assert rows_of(text) == ["1 CRITICAL create_order shop/orders.py:21 -> OrderHandler"]
    assert re.search(rf"Project {shop} at commit [0-9a-f]{{12}}", text)


async def test_a_whole_plan_may_be_the_arguments_or_one_of_them(client, shop):
    whole = PLAN | {"confidence": 0.9, "stop_conditions": ["confidence>0.85"], "notes": ""}
    for arguments in (whole, {"plan": whole}, {"plan": json.dumps(whole)}):
        call = arguments | {"project": shop, "format": "json"}
        found = (await client.call_tool("intelligent_code_search", call)).structured_content
        assert found["plan"] == whole
        assert found["results"][0]["name"] == "test_charge"


async def test_a_cut_answer_leads_to_every_row_once(client, shop):
    places, offset = [], 0
    while offset is not None:
        call = {"function_name": "popular", "project": shop, "offset": offset}
        text = await text_of(client, "trace_path", **call)
        assert len(text.encode()) <= BUDGET_BYTES
        assert f" of {CROWD})" in text
        assert max(len(line.encode()) for line in rows_of(text)) < 120
        places += re.findall(r"^1 \S+ (shop/crowd\.py:\d+)", text, re.MULTILINE)
        offset = (rest := re.search(r"offset=(\d+)", text)) and int(rest[1])
    assert len(places) == len(set(places)) == CROWD

    whole = await text_of(client, "trace_path", function_name="popular", project=shop, limit=CROWD)
    assert len(rows_of(whole)) == CROWD
    assert "Cut" not in whole
    past = await text_of(client, "trace_path", function_name="popular", project=shop, offset=900)
    assert "past the last row" in past


async def test_a_long_source_comes_in_pages(client, shop):
    lines, offset = [], 0
    while offset is not None:
        text = await text_of(client, "symbol", name="shop/crowd.py", project=shop, offset=offset)
        assert len(text.encode()) <= BUDGET_BYTES
        lines += [line.partition(" ")[2] for line in rows_of(text)]
        offset = (rest := re.search(r"offset=(\d+)", text)) and int(rest[1])
    assert lines == SHOP["shop/crowd.py"].splitlines()


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("trace", {}, "Did you mean trace_path?"),
        ("trace_path", {}, "needs function_name"),
        ("trace_path", {"function": "f"}, "Did you mean function_name?"),
        ("trace_path", {"function_name": "charge", "depth": "deep"}, "depth must be a whole"),
        ("trace_path", {"function_name": "charge", "depth": 99}, "from 1 to 15"),
        ("trace_path", {"function_name": "charge", "direction": "up"}, "one of inbound"),
        ("trace_path", {"function_name": "charge", "edge_types": ["CALL"]}, "types are CALLS"),
        ("trace_path", {"function_name": "chrage"}, "Did you mean:\n  shop/pay.py::charge"),
        ("trace_path", {"function_name": "run"}, "shop/orders.py::Handler.run"),
        ("trace_path", {"function_name": "charge", "format": "xml"}, "one of text, json"),
        ("trace_path", {"function_name": "charge", "limit": 0}, "limit must be"),
        ("trace_path", {"function_name": "charge", "limit": 10**9, "format": "json"}, "to 10,000"),
        ("dead_code", {"roots": [f"a{n}*" for n in range(501)]}, "501 values, and may have 500"),
        ("symbol", {"name": "charge", "from_line": 1}, "spans lines 4 to 5"),
        ("rank", {"project": "no such project"}, "Name one with `project`"),
        ("rank", {"format": "json", "offset": 5}, "Raise limit"),
        ("intelligent_code_search", {"plan": [{"qurey": "x"}]}, "Did you mean 'query'?"),
        ("intelligent_code_search", {"question": "x", "confidence": 1}, "give `plan` too"),
        ("impact", {}, "`patch`"),
        ("cypher", {"text": "CREATE (:Nothing)"}, "only reads"),
    ],
)
async def test_an_error_says_how_to_mend_the_call(client, shop, tool, arguments, advice):
    assert advice in await text_of(client, tool, fails=True, **{"project": shop, **arguments})


async def test_an_error_in_json_lists_the_candidates(client, shop):
    result = await client.call_tool("symbol", {"name": "run", "project": shop, "format": "json"})
    assert result.is_error
    assert [each["line"] for each in result.structured_content["candidates"]] == [9, 14]


@pytest.mark.parametrize("edge_types", ["CALLS", '["CALLS"]', None])
async def test_loosely_typed_arguments_are_understood(client, shop, edge_types):
    loose = {"depth": "1", "include_tests": "true", "edge_types": edge_types}
    text = await text_of(client, "trace_path", function_name="charge", project=shop, **loose)
    assert [line.split()[1] for line in rows_of(text)] == ["OrderHandler.run", "test_charge"]


async def test_the_schema_is_a_resource(client):
    uris = [each.uri for each in (await client.list_resources()).resources]
    assert "codehop://schema" in uris
    assert "`DATA_FLOWS`" in (await client.read_resource("codehop://schema")).contents[0].text
    with pytest.raises(MCPError, match="codehop://schema"):
        await client.read_resource("codehop://other")


async def test_the_handshake_does_not_wait_for_neo4j(settings, address, monkeypatch):
    is_up = threading.Event()

    def slow_start(settings, progress):
        progress("Starting Neo4j", 0, None)
        is_up.wait(120)
        return address

    monkeypatch.setattr(connection, "address_of", slow_start)
    backend = Backend(settings)
    async with in_process(backend) as client:
        assert (await client.list_tools()).tools
        assert backend.health() == "starting"
        with monkeypatch.context() as impatient:
            impatient.setattr(backend_module, "_PATIENCE_SECONDS", 0.2)
            assert "still starting" in await text_of(client, "projects", fails=True)
        is_up.set()
        assert "project" in await text_of(client, "projects")
        assert backend.health() == "ok"
    backend.graph.close()


async def test_a_slow_or_broken_call_holds_up_no_other(settings, shop, monkeypatch):
    entered, released = threading.Event(), threading.Event()

    def stuck(self, **arguments):
        entered.set()
        released.wait(120)
        raise ZeroDivisionError("a detail for the log")

    async def slow_call():
        said.append(await text_of(client, "rank", fails=True))

    monkeypatch.setattr(CodeGraph, "rank", stuck)
    backend, said = Backend(settings), []
    async with in_process(backend) as client, anyio.create_task_group() as group:
        group.start_soon(slow_call)
        await anyio.to_thread.run_sync(entered.wait)
        said.append(await text_of(client, "symbol", name="charge", project=shop))
        released.set()
    backend.graph.close()
    assert "def charge" in said[0]
    assert "fault of its own" in said[1]
    assert "detail" not in said[1]


def test_a_row_keeps_its_place_and_stays_one_short_line():
    symbol = {"id": "a.py::" + "é\n" * 90, "project": "b", "name": "x", "kind": "function"}
    text = row(symbol | {"file": "a.py", "line": 7}, "a", lead="2", remarks=["why " * 50])
    assert len(text.encode()) < 120
    assert re.fullmatch(r"2 \[b\] é\\n\S*… a\.py:7", text)


def test_one_offset_pages_lists_of_any_weight():
    rows = [[f"{name}{n}" for n in range(40)] for name in "abc"]
    sections = [Section("s", each, None, w) for each, w in zip(rows, (1, 0.25, 10), strict=True)]
    seen, offset = [], 0
    while offset is not None:
        text = page(Report("head", sections), offset, 7, 170)
        seen += re.findall(r"^[abc]\d+$", text, re.MULTILINE)
        offset = (rest := re.search(r"offset=(\d+)", text)) and int(rest[1])
    assert sorted(seen) == sorted(each for group in rows for each in group)
