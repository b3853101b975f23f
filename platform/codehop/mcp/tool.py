"""`Tool`: declares an MCP tool, which calls the `CodeGraph` method of the same name."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from codehop.facade import CodeGraph
from codehop.mcp import arguments
from codehop.mcp.arguments import Argument
from codehop.mcp.paging import BUDGET_BYTES, MOST_BYTES, Report, clip, page
from codehop_queries.db.access import LIMITED_NOTE
from codehop_queries.errors import RequestError
from codehop_queries.model.options import check_choice, check_number

Values = dict[str, Any]

MOST_ROWS = 10_000
_MOST_OFFSET = 1_000_000
_FORMAT = Argument("format", choices=("text", "json"))
_PAGING = (Argument("limit", "integer"), Argument("offset", "integer"), _FORMAT)


@dataclass(frozen=True)
class Tool:
    """`rows` is the default `limit` of a text answer, which the budget may cut further.

    `fetching(n)` gives the method's arguments that fetch the first `n` steps of every list.
    `prepare` turns the tool's own arguments into the method's, where they differ.
    One that `crosses_projects` tells a limited caller that its answer may be a part of the whole.
    """

    name: str
    description: str
    own: tuple[Argument, ...]
    report: Callable[[Any], Report]
    rows: int = 200
    fetching: Callable[[int], Values] = lambda rows: {"limit": rows}
    prepare: Callable[[Values], Values] = dict
    sees_all_projects: bool = False
    crosses_projects: bool = False

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return (*self.own, *_PAGING)

    def call(
        self, graph: CodeGraph, given: Mapping[str, Any], *, is_limited: bool = False
    ) -> str | dict[str, Any]:
        """The text for an agent, or under `format="json"` the façade's own result."""
        values = self.prepare(arguments.read(self.name, self.arguments, given))
        method = getattr(graph, self.name)
        limit = check_number("limit", values.get("limit", self.rows), 1, MOST_ROWS)
        if check_choice("format", clip(values.pop("format", "text")), _FORMAT.choices) == "json":
            return dict(method(**self._for_json(method, values)))
        budget = MOST_BYTES if values.pop("limit", None) else BUDGET_BYTES
        offset = check_number("offset", values.pop("offset", 0), 0, _MOST_OFFSET)
        answer = method(**values, **self.fetching(offset + limit))
        report = self.report(answer)
        if is_limited and self.crosses_projects:
            report = replace(report, notes=list(dict.fromkeys([LIMITED_NOTE, *report.notes])))
        return page(report, offset, limit, budget)

    def _for_json(self, method: Callable[..., object], values: Values) -> Values:
        taken = inspect.signature(method).parameters
        if values.get("offset") and "offset" not in taken:
            raise RequestError(f"In JSON, {self.name} has no offset. Raise limit instead.")
        return {name: value for name, value in values.items() if name in taken}
