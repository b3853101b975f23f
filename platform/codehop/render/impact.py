"""The `impact` answer as terminal text, and the phrases that Markdown and MCP reuse."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from codehop.render.mentions import mentions_text
from codehop.render.symbols import (
    access_verb,
    label,
    line_list,
    location,
    project_mark,
    provenance,
    short_name,
)
from codehop.render.text import bold, count, dim, plain
from codehop_queries.errors import list_some
from codehop_queries.impact.answers import Affected, Changed, Impact

_FILES_NAMED = 5
_STEPS_SHOWN = 3
_POSSIBLE_SHARE = 4
_VERBS = {
    "CALLS": "calls",
    "CALLS_UNRESOLVED": "may call",
    "CONTAINS": "holds",
    "DATA_FLOWS": "gets data from",
    "DECORATES": "is decorated by",
    "HANDLES": "is handled by",
    "HTTP_CALLS": "requests",
    "IMPLICIT": "may implicitly run",
    "IMPORTS": "imports",
    "INHERITS": "inherits",
    "OVERRIDES": "overrides",
    "RAN": "ran",
    "REFERENCES": "uses",
    "REQUESTS": "may request",
    "RUNS_IN": "runs in",
    "SETS_UP": "is set up by",
}


class AffectedList(NamedTuple):
    title: str
    rows: Sequence[Affected]
    total: int
    is_possible: bool = False


def impact_text(impact: Impact, limit: int) -> Iterator[str]:
    """The lines to print. The verdict comes last, where a terminal leaves it in view."""
    changed, is_cut = changes(impact), False
    if changed:
        yield bold(f"Changed ({len(changed):,})")
        for symbol, what in changed[:limit]:
            remark = "" if what == "named" else f"  {dim(plain(what))}"
            yield f"  {plain(label(symbol))}  {plain(location(symbol))}{remark}"
        is_cut = len(changed) > limit
        yield from _rest(len(changed) - limit)
    for section in sections(impact, limit):
        rows = section.rows[: -(-limit // _POSSIBLE_SHARE)] if section.is_possible else section.rows
        yield bold(f"{section.title} ({section.total:,})")
        for row in rows:
            reason = " → ".join(f"{verb} {name}" for verb, name in why(row)) or origin(row)
            reason += f" ({others})" if (others := other_lines(impact, row)) else ""
            yield f"  {plain(named(impact, row))}  {plain(place(row))}  {dim(plain(reason))}"
        is_cut |= section.total > len(rows)
        yield from _rest(section.total - len(rows))
    if impact["mentions_total"]:
        yield from (*mentions_text(impact, "--limit"), "")
    yield bold(summary(impact))
    yield from map(plain, caveats(impact))
    if is_cut:
        yield "For more rows use --limit or --json, and for every test's id --tests-only."
    yield provenance(impact)


def _rest(number: int) -> Iterator[str]:
    if number > 0:
        yield dim(f"  and {number:,} more")
    yield ""


def sections(impact: Impact, limit: int | None = None) -> list[AffectedList]:
    """The lists that have something in them, each cut to any limit."""
    everything = (
        ("Affected symbols", impact["nodes"], impact["total"], False),
        ("Routes", impact["routes"], len(impact["routes"]), False),
        ("Tests", impact["tests"], len(impact["tests"]), False),
        ("Possibly affected", impact["possible_nodes"], impact["possible_nodes_total"], True),
        ("Possible routes", impact["possible_routes"], len(impact["possible_routes"]), True),
        ("Possible tests", impact["possible_tests"], len(impact["possible_tests"]), True),
    )
    return [
        AffectedList(title, rows[:limit], n, maybe) for title, rows, n, maybe in everything if n
    ]


def summary(impact: Impact) -> str:
    """The answer in a sentence or two."""
    if not impact["changed"]:
        widened = len(impact["possible_tests"])
        tests = f" Possibly affects {widened:,} of {count(impact['suite_size'], 'test')}."
        return "No symbol is changed." + tests * bool(widened)
    own = sum(test["project"] == impact["project"] for test in impact["tests"])
    tests = f"{own:,} of {count(impact['suite_size'], 'test')}"
    if others := len(impact["tests"]) - own:
        tests += f", and {count(others, 'test')} in other projects"
    certain = [count(impact["total"], "symbol"), count(len(impact["routes"]), "route")]
    more = (
        (impact["possible_nodes_total"], "more symbol"),
        (len(impact["possible_routes"]), "more route"),
        (len(impact["possible_tests"]), "more test"),
    )
    possible = ", ".join(count(number, noun) for number, noun in more if number)
    verb = f"Within {count(depth, 'hop')}, affects" if (depth := impact["depth"]) else "Affects"
    files = sum(bool(each["lines"]) for each in impact["mention_files"])
    return (
        f"{verb} {', '.join(certain)} and {tests}."
        + f" Possibly {possible}." * bool(possible)
        + f" Also mentioned in {count(files, 'file')}." * bool(files)
    )


def changes(impact: Impact) -> list[tuple[Changed, str]]:
    """Each change and what it is. A rename is one, and a file or class stands for all in it."""
    whole = {each["id"]: each["change"] for each in impact["changed"]}
    rows = []
    for each in impact["changed"]:
        holders = (each["file"] or "", each["id"].rpartition(".")[0])
        is_covered = any(whole.get(h) == each["change"] for h in holders if h != each["id"])
        keeps_name = short_name(each["renamed_to"] or each["id"]) == short_name(each["id"])
        if each["renamed_from"] or (each["change"] != "modified" and is_covered and keeps_name):
            continue
        what = f"{each['change']}: {each['detail']}" if each["detail"] else each["change"]
        if to := each["renamed_to"]:
            what = f"renamed to {to.removeprefix(str(each['file']) + '::')}"
        rows.append((each, what))
    return rows


def named(impact: Impact, row: Affected) -> str:
    """Its name, and its project if that is another."""
    return project_mark(row["project"], impact["project"]) + label(row)


def place(row: Affected) -> str:
    """Where it uses the change, which is the line to look at."""
    return location(row, row["lines"][0] if row["lines"] else None)


def other_lines(impact: Impact, row: Affected) -> str:
    """Among the places to edit, the lines that `place` does not give."""
    others = row["lines"][1:] if impact["depth"] == 1 else []
    return f"also {line_list(others, most=len(others))}" if others else ""


def origin(row: Affected) -> str:
    """Why a row is listed that has no path."""
    return "widened" if row.get("widened_for") is not None else "changed"


def why(row: Affected) -> list[tuple[str, str]]:
    """The path back to the change, as verbs and names. A long one loses its middle."""
    steps = [
        (_VERBS.get(edge, edge), project_mark(project, row["project"]) + short_name(each))
        for edge, project, each in zip(
            row["path_edges"], row["path_projects"], row["path"], strict=False
        )
    ][::-1]
    if len(steps) > _STEPS_SHOWN + 1:
        skipped = count(len(steps) - _STEPS_SHOWN, "more step")
        steps[_STEPS_SHOWN - 1 :] = [(f"in {skipped} reaches", steps[-1][1])]
    if "access" in row:
        steps[0] = (access_verb(row["access"]), steps[0][1])
    if "indirect" in row:
        steps[0] = (f"{steps[0][0]}, by {row['indirect']},", steps[0][1])
    if row["via"]:
        steps[0] = (f"{steps[0][0]}, as {short_name(row['via'])},", steps[0][1])
    if steps and (evidence := _evidence(row)):
        steps[0] = (f"{evidence} {steps[0][0]}", steps[0][1])
    return steps


def _evidence(row: Mapping[str, object]) -> str:
    """What chose a test, where a recording could have."""
    if row.get("evidence") == "coverage":
        return "[coverage]"
    return f"[graph: {row['fallback']}]" if row.get("fallback") else ""


def caveats(impact: Impact) -> Iterator[str]:
    """Which folder was read, and what the answer does not cover."""
    if impact["checkout"]:
        yield f"Read the checkout in {impact['checkout']}."
    if used := impact["coverage"]:
        of = f"of commit {used['commit'][:12]}" if used["commit"] else f"from {used['stored_at']}"
        yield f"The coverage {of} rules out {count(used['left_out'], 'test')}."
    by_reason: dict[str, list[str]] = {}
    for each in impact["unmapped_files"]:
        by_reason.setdefault(each["reason"], []).append(each["file"])
    for reason, files in by_reason.items():
        yield f"Changed, but not followed ({reason}): {list_some(files, _FILES_NAMED)}."
    widened: dict[tuple[str, str], list[str]] = {}
    for wide in impact["widened"]:
        scope = {None: count(wide["tests"], "test"), "": "the whole suite"}
        to = scope.get(wide["folder"], f"all tests in {wide['folder']}")
        widened.setdefault((to, wide["reason"]), []).append(wide["file"])
    for (to, reason), files in widened.items():
        cause = f" for {list_some(files, _FILES_NAMED)}" * any(files)
        yield f"Widened to {to}{cause}: {reason}."
    yield from impact["notes"]
