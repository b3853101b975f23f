"""Words the results of the tools that start from a symbol, such as `trace_path` and `impact`."""

from collections.abc import Iterator
from functools import partial

from codehop.mcp.paging import MINOR, ROW_BYTES, LazyRows, Report, Section, clip, row
from codehop.mcp.project_reports import without_generated
from codehop.render.definition import neighbours_title, own_lines, source_lines
from codehop.render.impact import caveats, changes, other_lines, sections, summary, why
from codehop.render.mentions import unread_summary
from codehop.render.paths import step_remarks
from codehop.render.symbols import (
    deleted_note,
    label,
    line_list,
    location,
    provenance,
    short_name,
    through,
)
from codehop.render.text import count, plain
from codehop.render.trace import flow_remarks, hidden_parts
from codehop_queries.errors import list_some
from codehop_queries.impact.answers import Affected, Impact
from codehop_queries.model.answers import (
    Mentions,
    NamedCall,
    Paths,
    PossibleCaller,
    Ranking,
    Trace,
    TraceNode,
)
from codehop_queries.reports.definition import Definition, Neighbours

SOURCE_WEIGHT = 10
_NAMES_SHOWN = 8


def symbol_report(answer: Definition) -> Report:
    defined, source, home = answer["symbol"], answer["source"], answer["project"]
    what = ", ".join([defined["kind"], *defined["roles"]])
    sections = [_neighbours(group, home) for group in answer["neighbours"]]
    notes = ["Callers and users are shown at the line of use. trace_path adds possible callers."]
    if defined["decorators"]:
        notes.insert(0, f"Decorators: {', '.join(defined['decorators'])}")
    if source:
        lines = [f"{number} {line}".rstrip() for number, line in source_lines(source)]
        end = (defined["end_line"] or 0) if source["truncated"] else source["end_line"]
        sections.insert(0, Section("source", lines, end - source["line"] + 1, SOURCE_WEIGHT))
    elif defined["file"]:
        notes += [defined["signature"] or "", "The graph holds no source for it: index again."]
    head = f"{defined['id']} ({what}) {location(defined)}. {provenance(answer)}"
    return Report(head, [*sections, _mentions(answer, MINOR)], notes)


def trace_report(trace: Trace) -> Report:
    root, home = trace["root"], trace["project"]
    along = f"parameter {name}" if (name := trace["parameter_name"]) else ""
    head = (
        f"{label(root)} {location(root)}: {count(trace['total'], 'node')} within "
        f"{count(trace['depth'], 'hop')}, {trace['direction']}, along "
        f"{along or ', '.join(trace['edge_types'])}. {provenance(trace)}"
    )
    possible = LazyRows(trace["possible_callers"], partial(_possible_row, home))
    title = "hop, symbol, place, parent; -> is an edge to the parent, shown at its line"
    sections = [
        Section(title, LazyRows(trace["nodes"], partial(_trace_row, trace)), trace["total"]),
        Section(
            "possible callers: an unresolved call has a matching name",
            possible,
            trace["possible_callers_total"],
            MINOR,
        ),
        _mentions(trace, MINOR),
    ]
    return Report(head, sections, list(_trace_notes(trace)))


def path_report(answer: Paths) -> Report:
    source, target, home = answer["source"], answer["target"], answer["project"]
    sections = [
        Section(
            f"path {number}, cost {path['cost']:.2f}",
            [
                row(step, home, lead="->", remarks=step_remarks(answer, step))
                for step in path["steps"]
            ],
        )
        for number, path in enumerate(answer["paths"], 1)
    ]
    head = (
        f"{count(len(sections), 'path')} from {label(source)} {location(source)} to "
        f"{label(target)} along {', '.join(answer['edge_types'])}. {provenance(answer)}"
    )
    notes = [
        "One runs through tests: pass include_tests=true." * answer["exists_through_tests"],
        "One runs the other way: swap source and target." * answer["reverse_exists"],
        "Unresolved calls are not followed: trace_path lists possible callers." * (not sections),
    ]
    return Report(head, sections, notes)


def rank_report(ranking: Ranking) -> Report:
    seeds = list_some(list(map(label, ranking["seeds"])), _NAMES_SHOWN) or "the whole project"
    head = (
        f"PageRank from {seeds}, {ranking['direction']}, along {', '.join(ranking['edge_types'])}"
        f"{'' if ranking['include_tests'] else ', without tests'}. {provenance(ranking)}"
    )
    nodes = [row(n, ranking["project"], lead=f"{n['score']:.4f}") for n in ranking["nodes"]]
    files = [f"{each['score']:.4f} {each['file']}" for each in ranking["files"]]
    best = f"Best files: {', '.join(files[:5])}." if files else "Nothing was ranked."
    notes = [best, *without_generated(ranking["generated_left_out"])]
    return Report(head, [Section("score, symbol, place", nodes, ranking["total"])], notes)


def impact_report(impact: Impact) -> Report:
    home = impact["project"]
    changed = [row(each, home, remarks=[what]) for each, what in changes(impact)]
    lists = [
        Section(
            each.title.lower(),
            LazyRows(each.rows, partial(_affected_row, impact=impact)),
            each.total,
            MINOR if each.is_possible else 1,
        )
        for each in sections(impact)
    ]
    head = f"{summary(impact)} {provenance(impact)}"
    has_tests = bool(impact["tests"] or impact["possible_tests"])
    runners = 'format="json" gives each test\'s runner_ids.' * has_tests
    notes = [*caveats(impact), runners]
    return Report(head, [Section("changed", changed), *lists, _mentions(impact, 1)], notes)


def _mentions(answer: Mentions, weight: float) -> Section:
    """One row for each file, with its likeliest line first."""
    best = {each["file"]: each for each in reversed(answer["mentions"])}
    rows = []
    for file in (each for each in answer["mention_files"] if each["file"] in best):
        line = best[file["file"]]["line"]
        others = [each for each in file["lines"] if each != line]
        remarks = "; ".join(
            filter(None, [file["folded"], f"also {line_list(others)}" * bool(others)])
        )
        place = plain(f"{file['file']}:{line}" + f" ({remarks})" * bool(remarks))
        text = plain(best[file["file"]]["text"].expandtabs(1))
        rows.append(
            clip(f"{place} {text}", max(ROW_BYTES, len(place.encode()) + len("…".encode())))
        )
    title = "files that mention the name where no edge explains it"
    if unread := unread_summary(answer):
        title += f" ({unread})"
    return Section(title, rows, sum(bool(it["lines"]) for it in answer["mention_files"]), weight)


def _neighbours(group: Neighbours, home: str) -> Section:
    rows = [
        row(
            node,
            home,
            line=min(own_lines(node, group["direction"]), default=None),
            remarks=[through(node)],
        )
        for node in group["nodes"]
    ]
    return Section(neighbours_title(group), rows, group["total"])


def _trace_row(trace: Trace, node: TraceNode) -> str:
    arrow = "->" if node["direction"] == "inbound" else "<-"
    edge_type = f"{node['edge_type']} " if len(trace["edge_types"]) > 1 else ""
    lines = own_lines(node, node["direction"])
    if node["file"] and node.get("lines_file") == node["file"]:
        # The value moves in this node's own file, so the row's place can say where.
        lines, node = node["lines"], node | {"lines_file": None}
    remarks = [
        f"{edge_type}{arrow} {short_name(node['parent'])}",
        *flow_remarks(node),
        through(node),
        f"also {line_list(lines[1:])}" if lines[1:] else None,
    ]
    lead = f"{node['hop']} {node['risk'] or ''}".rstrip()
    return row(node, trace["project"], lead=lead, line=min(lines, default=None), remarks=remarks)


def _possible_row(home: str, caller: PossibleCaller) -> str:
    line, remark = min(caller["lines"], default=None), f"may call {short_name(caller['target'])}"
    return row(caller, home, lead=str(caller["hop"]), line=line, remarks=[remark])


def _trace_notes(trace: Trace) -> Iterator[str]:
    yield from deleted_note(trace)
    if hidden := hidden_parts(trace):
        yield f"Hidden: {', '.join(hidden)}. Pass include_tests=true to see them."
    if calls := trace["external_calls"]:
        yield f"It calls outside the project: {_called(calls)}."
    if calls := trace["unresolved_calls"]:
        yield f"Unresolved calls in it: {_called(calls)}."
    if edges := [f"{number} {name}" for name, number in trace["other_edges"].items()]:
        yield f"Its other edges: {', '.join(edges)}. Follow them with edge_types."


def _called(calls: list[NamedCall]) -> str:
    return list_some([call["name"] for call in calls], _NAMES_SHOWN)


def _affected_row(affected: Affected, impact: Impact) -> str:
    reason = [
        other_lines(impact, affected),
        *(f"{verb} {name}" for verb, name in why(affected)[:1]),
    ]
    line = min(affected["lines"], default=None)
    return row(affected, impact["project"], lead=str(affected["hop"]), line=line, remarks=reason)
