"""An MCP server whose tools plan well and badly."""

import json

import anyio
from mcp.server import MCPServer

server = MCPServer("planner")


@server.tool()
def good(question: str) -> str:
    return json.dumps({"plan": [{"step": 1, "type": "semantic", "query": question}]})


@server.tool()
def chatty(prompt: str) -> str:
    return "I would start with the models."


@server.tool()
async def silent(question: str) -> str:
    await anyio.sleep_forever()


if __name__ == "__main__":
    server.run()
