"""Lists and runs the tools for one client, within its permissions, and logs each call."""

import json
import logging
import re
import time
from collections.abc import Mapping, Sequence
from typing import Any

import anyio
from mcp import types

from codehop.mcp.arguments import input_schema, quoted
from codehop.mcp.backend import Backend, StillStarting
from codehop.mcp.call_log import CallLog
from codehop.mcp.paging import BUDGET_BYTES, clip
from codehop.mcp.tools import TOOLS
from codehop.render.text import error_json, plain_lines
from codehop_queries.db.access import Forbidden
from codehop_queries.db.database import StatementError, Unreachable
from codehop_queries.errors import CodehopError, RequestError, did_you_mean

_CALLS_AT_ONCE = 32
_READ_ONLY = types.ToolAnnotations(read_only_hint=True)
_FLAG = re.compile(r"(?<![^\s(`])--([a-z][a-z-]*)")

_log = logging.getLogger(__name__)


class Caller:
    """The user at the other end of stdio, or the holder of a token.

    Each has threads of its own, so that one caller's slow calls never hold up another's.
    """

    def __init__(
        self,
        name: str,
        backend: Backend,
        log: CallLog,
        *,
        is_remote: bool,
        projects: Sequence[str] | None = None,
    ) -> None:
        self._name, self._backend, self._log = name, backend, log
        self._is_limited = projects is not None
        self._is_remote = is_remote or self._is_limited
        self._graph = backend.graph.restricted(projects) if self._is_remote else backend.graph
        self._threads = anyio.CapacityLimiter(_CALLS_AT_ONCE)

    def tools(self) -> list[types.Tool]:
        """What the façade would refuse this caller is not offered."""
        return [
            types.Tool(
                name=tool.name,
                description=tool.description,
                input_schema=input_schema(
                    [each for each in tool.arguments if not (each.local and self._is_remote)]
                ),
                annotations=_READ_ONLY,
            )
            for tool in TOOLS.values()
            if not (tool.sees_all_projects and self._is_limited)
        ]

    async def call(self, name: str, given: Mapping[str, Any]) -> types.CallToolResult:
        return await anyio.to_thread.run_sync(
            self._call, name, given, limiter=self._threads, abandon_on_cancel=True
        )

    def _call(self, name: str, given: Mapping[str, Any]) -> types.CallToolResult:
        started = time.monotonic()
        try:
            answer, outcome = self._answer(name, given), "ok"
        except Exception as error:  # noqa: BLE001 - the agent is told, and the server goes on
            answer, outcome = self._failure(name, given, error), _outcome(error)
        is_json = isinstance(answer, dict)
        text = answer if isinstance(answer, str) else json.dumps(answer, separators=(",", ":"))
        self._log(
            who=self._name,
            tool=name if name in TOOLS else None,
            outcome=outcome,
            ms=round((time.monotonic() - started) * 1000),
            bytes=len(text.encode()),
        )
        return types.CallToolResult(
            content=[types.TextContent(type="text", text=text)],
            structured_content=answer if is_json else None,
            is_error=outcome != "ok",
        )

    def _answer(self, name: str, given: Mapping[str, Any]) -> str | dict[str, Any]:
        if name not in TOOLS:
            names = [tool.name for tool in self.tools()]
            meant = did_you_mean(name, names)
            raise RequestError(f"No tool is named {quoted(name)}.{meant} Use {', '.join(names)}.")
        self._backend.wait()
        return TOOLS[name].call(self._graph, given, is_limited=self._is_limited)

    def _failure(
        self, name: str, given: Mapping[str, Any], error: Exception
    ) -> str | dict[str, Any]:
        message = _with_argument_names(self._message(error), name)
        message = clip(plain_lines(message), BUDGET_BYTES)
        return error_json(error, message) if given.get("format") == "json" else message

    def _message(self, error: Exception) -> str:
        """A remote caller is not told the server's addresses, nor a limited one Neo4j's words."""
        if isinstance(error, RequestError | StillStarting):
            return str(error)
        if not isinstance(error, CodehopError):
            _log.error("A call by %s failed.", self._name, exc_info=error)
            return "codehop failed on this call, through a fault of its own. Its log has the cause."
        _log.warning("A call by %s failed: %s", self._name, error)
        if self._is_remote and isinstance(error, Unreachable):
            return "The server cannot reach Neo4j. Repeat the call in a moment."
        if self._is_limited and isinstance(error, StatementError):
            return "Neo4j failed on this call. Ask for less; the server's log has the cause."
        return str(error)


def _outcome(error: Exception) -> str:
    if isinstance(error, Forbidden):
        return "forbidden"
    return "wrong_request" if isinstance(error, RequestError) else "failed"


def _with_argument_names(message: str, tool: str) -> str:
    """The façade's messages name the CLI's flags, where an agent needs the tool's arguments."""
    names = {each.name for each in TOOLS[tool].arguments} if tool in TOOLS else set()

    def argument(flag: re.Match[str]) -> str:
        name = flag[1].replace("-", "_")
        known = [f"`{each}`" for each in (name, f"{name}s") if each in names]
        return 'format="json"' if name == "json" else known[0] if known else flag[0]

    return _FLAG.sub(argument, message)
