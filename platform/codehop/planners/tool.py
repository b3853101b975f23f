"""Asks a tool of an MCP server for a plan.

The Sequential Thinking server's tool only records thoughts. A tool of that shape is sent the
built-in plan, one step to a thought.
"""

import json
import os
import shlex
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from typing import Any

import anyio
import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import TextContent

from codehop.http_client import bearer
from codehop.planners.chat import INSTRUCTIONS
from codehop.settings import Settings, is_http
from codehop_queries.errors import CodehopError
from codehop_queries.plans import planner

_THOUGHT = {"thought", "thoughtNumber", "totalThoughts", "nextThoughtNeeded"}
_QUESTIONS = ("question", "query")


def ask_tool(settings: Settings, question: str) -> str | dict[str, Any]:
    """The tool's reply, or the built-in plan that it recorded. Each call starts the server."""
    # The caller's thread may be running an event loop of its own.
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(anyio.run, _converse, settings, question).result()
        except Exception as error:
            raise _in_plain_words(error, settings) from error


async def _converse(settings: Settings, question: str) -> str | dict[str, Any]:
    with anyio.fail_after(settings.planner_timeout):
        async with AsyncExitStack() as stack:
            client = await stack.enter_async_context(Client(await _transport(settings, stack)))
            name = settings.planner_tool
            schema = await _schema_of(client, name)
            if schema.get("properties", {}).keys() >= _THOUGHT:
                return await _record(client, name, planner.plan_if_read(question))
            return await _call(client, name, _arguments(schema, question))


async def _transport(settings: Settings, stack: AsyncExitStack) -> Any:
    assert settings.planner_mcp
    server, key = settings.planner_mcp.get_secret_value(), settings.planner_api_key
    if is_http(server):
        # The MCP SDK takes no other client.
        http = httpx2.AsyncClient(headers=bearer(key), timeout=settings.planner_timeout)
        return streamable_http_client(server, http_client=await stack.enter_async_context(http))
    command, *arguments = (word.strip('"') for word in shlex.split(server, posix=os.name != "nt"))
    quiet = stack.enter_context(open(os.devnull, "w"))  # noqa: SIM115
    return stdio_client(StdioServerParameters(command=command, args=arguments), errlog=quiet)


async def _schema_of(client: Client, name: str) -> dict[str, Any]:
    names, cursor = [], None
    while True:
        page = await client.list_tools(cursor=cursor)
        for tool in page.tools:
            if tool.name == name:
                return tool.input_schema
            names.append(tool.name)
        if not (cursor := page.next_cursor):
            raise CodehopError(
                f"The server has no such tool. Set CODEHOP_PLANNER_TOOL to one of: "
                f"{', '.join(names[:30])}."
            )


def _arguments(schema: dict[str, Any], question: str) -> dict[str, Any]:
    """A `question` or `query` gets the question. Any other text gets the plan's form with it."""
    properties = schema.get("properties", {})
    if name := next((each for each in _QUESTIONS if each in properties), None):
        guide = {"instructions": INSTRUCTIONS} if "instructions" in properties else {}
        return {name: question} | guide
    for name in (*schema.get("required", ()), *properties):
        if properties.get(name, {}).get("type") == "string":
            return {name: f"{INSTRUCTIONS}\n\nThe question: {question}"}
    raise CodehopError("The tool takes no text, so it cannot be asked a question.")


async def _record(client: Client, name: str, plan: dict[str, Any]) -> dict[str, Any]:
    steps = plan["plan"]
    for number, step in enumerate(steps, 1):
        thought = {
            "thought": json.dumps(step),
            "thoughtNumber": number,
            "totalThoughts": len(steps),
            "nextThoughtNeeded": number < len(steps),
        }
        await _call(client, name, thought)
    return plan


async def _call(client: Client, name: str, arguments: dict[str, Any]) -> str:
    result = await client.call_tool(name, arguments)
    text = "\n".join(part.text for part in result.content if isinstance(part, TextContent))
    if result.is_error:
        raise CodehopError(f"The tool answered with an error: {text[:300]}")
    return text or json.dumps(result.structured_content)


def _in_plain_words(error: BaseException, settings: Settings) -> CodehopError:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, CodehopError):
        return CodehopError(str(error))
    if isinstance(error, TimeoutError):
        return CodehopError(
            f"No reply in {settings.planner_timeout:g} s (CODEHOP_PLANNER_TIMEOUT)."
        )
    # The error's own text may hold the address or the key.
    cause = getattr(error, "strerror", None) or type(error).__name__
    return CodehopError(f"Its server cannot be used ({cause}). Check CODEHOP_PLANNER_MCP.")
