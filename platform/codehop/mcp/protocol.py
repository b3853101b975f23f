"""Builds the MCP SDK's server, with its tool and resource handlers, for either transport."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from codehop.mcp.caller import Caller
from codehop.mcp.tools import INSTRUCTIONS
from codehop_queries import schema_page
from codehop_queries.plans.form import GUIDE

Context = ServerRequestContext[Any, Any]

_RESOURCES = [
    types.Resource(name=name, uri=f"codehop://{name}", description=about, mime_type="text/markdown")
    for name, about in (
        ("schema", "The graph's labels, relationships, properties and indexes."),
        ("plans", "Every field of a plan for intelligent_code_search."),
    )
]
_TEXTS = {"codehop://schema": schema_page.render(), "codehop://plans": GUIDE}


def build_server(caller_of: Callable[[Context], Caller]) -> Server[Any]:
    """The low-level server, because the high-level one writes schemas several times as long."""

    async def list_tools(context: Context, _: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=caller_of(context).tools())

    async def call_tool(
        context: Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        return await caller_of(context).call(call.name, call.arguments or {})

    return Server(
        "codehop",
        version=version("codehop"),
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=_list_resources,
        on_list_resource_templates=_list_templates,
        on_read_resource=_read_resource,
    )


async def _list_resources(context: Context, _: object) -> types.ListResourcesResult:
    return types.ListResourcesResult(resources=_RESOURCES)


async def _list_templates(context: Context, _: object) -> types.ListResourceTemplatesResult:
    return types.ListResourceTemplatesResult(resource_templates=[])


async def _read_resource(
    context: Context, request: types.ReadResourceRequestParams
) -> types.ReadResourceResult:
    if request.uri not in _TEXTS:
        raise MCPError(types.INVALID_PARAMS, f"The resources are {', '.join(_TEXTS)}.")
    contents = types.TextResourceContents(
        uri=request.uri, mime_type="text/markdown", text=_TEXTS[request.uri]
    )
    return types.ReadResourceResult(contents=[contents])
