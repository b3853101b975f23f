"""A trace as trees for a terminal, followed by all that the trees leave out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from codehop.render.definition import own_lines
from codehop.render.mentions import mentions_text
from codehop.render.symbols import (
    deleted_note,
    headline,
    label,
    line_list,
    location,
    project_mark,
    provenance,
    short_name,
    through,
    with_remarks,
)
from codehop.render.text import bold, count, dim, plain, table
from codehop_queries.model.answers import NamedCall, Trace, TraceNode
from codehop_queries.model.flow_slots import CONSTANT, LOCAL, RETURN, VALUE

_NAMES_SHOWN = 8
_ARROWS = {"inbound": "← ", "outbound": "→ "}
_SLOT_WORDS = {RETURN: "its result", LOCAL: "made there", CONSTANT: "a constant"}


def trace_text(trace: Trace) -> Iterator[str]:
    """The lines to print."""
    yield headline(trace["root"])
    for title, nodes in _sections(trace):
        yield ""
        if nodes:
            yield bold(title)
            yield from _forest(trace, nodes)
        elif not trace["truncated"] and not trace["offset"]:
            # With two walks, the count does not say which of them met the tests.
            only_walk = trace["direction"] != "both" or not trace["total"]
            outside = " outside tests" if trace["hidden_tests"] and only_walk else ""
            yield f"{bold(title)}: none found{outside}"
        else:
            yield f"{bold(title)}: none on this page"
    yield from _possible_callers(trace)
    if trace["mentions_total"]:
        yield from ("", *mentions_text(trace, "--mention-limit"))
    yield ""
    yield from trace_notes(trace)


def trace_notes(trace: Trace) -> Iterator[str]:
    """How much was found, what was cut or hidden, and how to get it."""
    hops = count(trace["depth"], "hop")
    yield f"{count(trace['total'], 'node')} within {hops}. {provenance(trace)}"
    yield from deleted_note(trace)
    end = trace["offset"] + len(trace["nodes"])
    if trace["nodes"] and (trace["truncated"] or trace["offset"]):
        rest = f" For the rest, use --offset {end} or --limit {trace['total']}."
        yield f"Showing {trace['offset'] + 1} to {end}.{rest if trace['truncated'] else ''}"
    elif trace["total"] and not trace["nodes"]:
        yield f"--offset {trace['offset']} is past the last node."
    if hidden := hidden_parts(trace):
        yield f"Hidden: {', '.join(hidden)}. Add --include-tests to see them."
    if reasons := trace["unseen_callers"]:
        yield f"It may have other callers: {'; '.join(reasons)}. See `codehop impact`."
    if trace["external_calls"]:
        yield f"It also calls outside the project: {_names(trace['external_calls'])}."
    if trace["unresolved_calls"]:
        yield f"Calls in it that could not be resolved: {_names(trace['unresolved_calls'])}."
    if trace["other_edges"]:
        edges = ", ".join(f"{number:,} {name}" for name, number in trace["other_edges"].items())
        yield plain(f"Its other edges: {edges}. Follow them with --edge-type.")


def _slot_text(slot: str) -> str:
    """Where in a node a value is, in words."""
    if slot in _SLOT_WORDS:
        return _SLOT_WORDS[slot]
    return f"from {short_name(slot)}" if "::" in slot else f"as {slot.strip('<>')}"


def _sections(trace: Trace) -> list[tuple[str, list[TraceNode]]]:
    if trace["direction"] == "any":
        return [("Neighbourhood", trace["nodes"])]
    return [
        (plain(title), [node for node in trace["nodes"] if node["direction"] == direction])
        for direction, title in zip(("inbound", "outbound"), _titles(trace), strict=True)
        if trace["direction"] in (direction, "both")
    ]


def _titles(trace: Trace) -> tuple[str, str]:
    if name := trace["parameter_name"]:
        return f"Where {name} comes from", f"Where {name} goes"
    if trace["edge_types"] == ["CALLS"]:
        return "Callers", "Callees"
    types = ", ".join(trace["edge_types"])
    return f"Inbound {types}", f"Outbound {types}"


def _forest(trace: Trace, nodes: list[TraceNode]) -> Iterator[str]:
    children = defaultdict(list)
    for node in nodes:
        children[node["parent_project"], node["parent"]].append(node)

    def branch(parent: tuple[str, str], indent: str) -> Iterator[str]:
        siblings = children.pop(parent, [])
        for node in siblings:
            last, own = node is siblings[-1], (node["project"] or trace["project"], node["id"])
            yield dim(indent + ("└─ " if last else "├─ ")) + _row(trace, node)
            yield from branch(own, indent + ("   " if last else "│  "))

    yield from branch((trace["project"], trace["root"]["id"]), "")
    while children:
        parent = next(iter(children))
        mark = project_mark(parent[0], trace["project"])
        yield dim(f"{mark}{plain(parent[1])} (on an earlier page)")
        yield from branch(parent, "")


def _row(trace: Trace, node: TraceNode) -> str:
    """A caller is shown at its call, which is the line to edit; a callee at its definition."""
    lines = own_lines(node, node["direction"])
    remarks = [node["edge_type"]] if len(trace["edge_types"]) > 1 else []
    if node["edge_type"] == "DATA_FLOWS":
        # Its lines may lie at either end, and only the walk of one value knows at which.
        remarks += flow_remarks(node)
    elif len(lines) > 1:
        remarks.append(f"also {line_list(lines[1:])}")
    elif node["lines"] and not lines:
        remarks.append(f"from {line_list(node['lines'])}")
    arrow = _ARROWS[node["direction"]] if trace["direction"] == "any" else ""
    risk = f"{bold(node['risk'])} " if node["risk"] else ""
    place = location(node, lines[0] if lines else None)
    mark = project_mark(node["project"], trace["project"])
    text = f"{arrow}{risk}{mark}{plain(label(node))}  {plain(place)}"
    return with_remarks(text, [*remarks, through(node), "test" * node["is_test"]])


def flow_remarks(node: TraceNode) -> Iterator[str]:
    if slots := [_slot_text(slot) for slot in node.get("slots", ()) if slot != VALUE]:
        yield ", ".join(slots)
    if (file := node.get("lines_file")) and node["lines"]:
        yield f"at {file} {line_list(node['lines'])}"


def _possible_callers(trace: Trace) -> Iterator[str]:
    callers, total = trace["possible_callers"], trace["possible_callers_total"]
    if not total:
        return
    yield ""
    yield f"{bold('Possible callers')}: {total:,} with an unresolved call of a matching name"
    rows = [
        (
            row["hop"],
            project_mark(row["project"], trace["project"]) + label(row),
            location(row, min(row["lines"], default=None)),
            row["calls"],
        )
        for row in callers
    ]
    if rows:
        yield from table(("hop", "symbol", "call", "name called"), rows)
    if total > len(callers):
        yield f"For the other {total - len(callers):,}, use --possible-limit {total}."


def hidden_parts(trace: Trace) -> list[str]:
    parts = (
        (trace["hidden_tests"], "node", "in tests"),
        (trace["hidden_behind_tests"], "node", "reached only through tests"),
        (trace["possible_callers_hidden_tests"], "possible caller", "in tests"),
    )
    return [f"{count(number, noun)} {where}" for number, noun, where in parts if number]


def _names(calls: Sequence[NamedCall]) -> str:
    shown = ", ".join(call["name"] for call in calls[:_NAMES_SHOWN])
    rest = len(calls) - _NAMES_SHOWN
    return plain(f"{shown} and {rest} more (see --json)" if rest > 0 else shown)
