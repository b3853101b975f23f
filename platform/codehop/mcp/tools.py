"""Every MCP tool: add a new one to `_ALL`.

Each description is sent to every agent, and the whole list must stay under 12 kB.
"""

import math

from codehop.mcp import project_reports, search_reports, symbol_reports
from codehop.mcp.arguments import Argument
from codehop.mcp.paging import MINOR
from codehop.mcp.tool import Tool, Values
from codehop_queries.errors import RequestError
from codehop_queries.model import options
from codehop_queries.model.schema import ROLES
from codehop_queries.plans import form
from codehop_queries.search import answer as search

INSTRUCTIONS = """\
codehop answers from a graph of the team's repositories, at the commit that each answer names.
Name a symbol by bare or dotted name, by id (path::Class.method) or by path:line, as rows give it.
`project` may be left out if there is only one, or if you work in its checkout: leave it out \
there, so that the answer takes in your edits.
An answer is text of about 3,000 tokens at most, unless you give `limit` (rows of each list). A \
cut one gives the `offset` of the rest. format="json" gives every field.
Start with overview or search. Read code with symbol. Before an edit, ask impact."""

_PROJECT = Argument("project")
_TESTS = Argument("include_tests", "boolean")
_GENERATED = Argument("include_generated", "boolean")
_EDGE_TYPES = Argument("edge_types", "strings")
_ROLES = Argument("roles", "strings", ", ".join(ROLES))
_KINDS = Argument("kinds", "strings", "Such as class, function, method, file")
_BESIDE_STEPS = (
    Argument("stop_conditions", "strings", "enough_results, results>=N, confidence>X"),
    Argument("confidence", "number"),
    Argument("budget", "object", "Most steps, rows, seconds"),
    Argument("notes"),
)


def _gather_plan(values: Values) -> Values:
    """A whole plan may be the call's arguments, as well as its `plan`."""
    beside = {each.name: values.pop(each.name) for each in _BESIDE_STEPS if each.name in values}
    if not beside:
        return values
    if "plan" not in values:
        raise RequestError(f"{min(beside)} is part of a plan: give `plan` too, or take it out.")
    plan = values["plan"]
    return values | {"plan": (plan if isinstance(plan, dict) else {"plan": plan}) | beside}


_ALL = (
    Tool(
        "trace_path",
        "Who calls a symbol (inbound) or what it calls (outbound), over several hops and through "
        "overrides. Also lists unresolved calls that might reach it, and mentions.",
        (
            Argument("function_name", doc="Name, id or path:line of any symbol", required=True),
            _PROJECT,
            Argument("direction", doc="Default both", choices=options.TRACE_DIRECTIONS),
            Argument("depth", "integer", f"1-{options.MAX_DEPTH}, default {options.DEFAULT_DEPTH}"),
            Argument(
                "edge_types",
                "strings",
                "Default CALLS. Also IMPORTS, INHERITS, OVERRIDES, REFERENCES, DECORATES, "
                "HANDLES, DATA_FLOWS",
            ),
            Argument("risk_labels", "boolean", "CRITICAL to LOW, by hop"),
            Argument("parameter_name", doc="Follow only this parameter's value"),
            _TESTS,
        ),
        symbol_reports.trace_report,
        fetching=lambda rows: {
            "limit": rows,
            "possible_limit": math.ceil(rows * MINOR),
            "mention_limit": rows,
        },
        crosses_projects=True,
    ),
    Tool(
        "symbol",
        "A symbol's or file's source at the indexed commit, and its direct callers, callees, "
        "members, supertypes and users.",
        (
            Argument("name", doc="Name, id, path or path:line", required=True),
            _PROJECT,
            Argument("from_line", "integer", "Start the source at this line"),
        ),
        symbol_reports.symbol_report,
        rows=30,
        fetching=lambda rows: {
            "limit": rows,
            "source_lines": rows * symbol_reports.SOURCE_WEIGHT,
            "mention_limit": rows,
        },
        crosses_projects=True,
    ),
    Tool(
        "shortest_path",
        "How one symbol reaches another. bfs takes the fewest hops; dijkstra and astar prefer "
        "certain edges.",
        (
            Argument("source", required=True),
            Argument("target", required=True),
            _PROJECT,
            Argument("algorithm", choices=options.ALGORITHMS),
            Argument("k", "integer", "How many paths"),
            _EDGE_TYPES,
            _TESTS,
        ),
        symbol_reports.path_report,
        fetching=lambda rows: {},
        crosses_projects=True,
    ),
    Tool(
        "rank",
        "The code that matters most near some symbols, or with none in the whole project "
        "(PageRank).",
        (
            Argument("symbols", "strings"),
            _PROJECT,
            Argument("direction", choices=options.RANK_DIRECTIONS),
            _EDGE_TYPES,
            _TESTS,
            _GENERATED,
        ),
        symbol_reports.rank_report,
        rows=options.RANK_LIMIT,
    ),
    Tool(
        "impact",
        "What a change may break: symbols, routes and the tests to run, certain and possible "
        "apart, and mentions of the name. Give symbols or a patch.",
        (
            Argument("symbols", "strings", "Symbols or files that change"),
            Argument("depth", "integer", "Most hops; 1 gives the places to edit"),
            Argument("patch", doc="Text of a unified diff"),
            Argument("diff", doc="Compare the working tree with this git revision", local=True),
            Argument("checkout", doc="Your folder, if not the server's", local=True),
            _PROJECT,
        ),
        symbol_reports.impact_report,
        rows=60,
        crosses_projects=True,
    ),
    Tool(
        "search",
        "Find symbols by name or by what they do, in plain words.",
        (
            Argument("text", required=True),
            _PROJECT,
            _KINDS,
            _ROLES,
            Argument("paths", "strings", "Files, folders or globs"),
            Argument("ids", "strings", "Rank only these"),
            Argument("mode", choices=search.MODES),
            _TESTS,
            _GENERATED,
        ),
        search_reports.search_report,
        rows=search.LIMIT,
    ),
    Tool(
        "intelligent_code_search",
        f"Answer a question of several hops, or run your own plan, which is surer. {form.LESSON}",
        (
            Argument("question", doc="As 'endpoints that send email, then their tests'"),
            Argument("plan", "any", "All fields: resource codehop://plans"),
            *_BESIDE_STEPS,
            _PROJECT,
            _TESTS,
        ),
        search_reports.findings_report,
        rows=100,
        prepare=_gather_plan,
        crosses_projects=True,
    ),
    Tool(
        "plan",
        "The plan that intelligent_code_search would make for a question, to check or edit.",
        (Argument("question", required=True),),
        search_reports.plan_report,
        fetching=lambda rows: {},
    ),
    Tool(
        "dead_code",
        "Functions and types that nothing reaches, in a safe order of deletion.",
        (
            _PROJECT,
            Argument("roots", "strings", "Patterns of symbols to count as used"),
            Argument("include_doubts", "boolean", "Also list what might be used"),
            _GENERATED,
        ),
        project_reports.dead_code_report,
        crosses_projects=True,
    ),
    Tool(
        "overview",
        "A project at a glance: packages, dependencies, central symbols, entry points, routes.",
        (
            _PROJECT,
            Argument("depth", "integer", "Merge folders below this depth"),
            _TESTS,
            _GENERATED,
        ),
        project_reports.overview_report,
        rows=options.OVERVIEW_LIMIT,
    ),
    Tool(
        "cycles",
        "Files that import each other.",
        (_PROJECT, _TESTS),
        project_reports.cycles_report,
    ),
    Tool(
        "symbols",
        "List symbols by role or kind.",
        (_PROJECT, _ROLES, _KINDS, _TESTS),
        project_reports.symbols_report,
    ),
    Tool(
        "routes",
        "HTTP routes, handlers, middleware and auth.",
        (_PROJECT, _TESTS),
        project_reports.routes_report,
    ),
    Tool(
        "projects",
        "The indexed projects and their commits.",
        (),
        project_reports.projects_report,
        fetching=lambda rows: {},
    ),
    Tool(
        "cypher",
        "Read-only Cypher; the resource codehop://schema has the schema. Example: MATCH "
        "(a:Function {project: $project})-[:CALLS]->(b) RETURN a.id, b.id",
        (
            Argument("text", required=True),
            Argument("parameters", "object"),
            Argument("project", doc="The value of $project"),
        ),
        project_reports.cypher_report,
        rows=options.CYPHER_LIMIT,
        sees_all_projects=True,
    ),
)

TOOLS = {tool.name: tool for tool in _ALL}
