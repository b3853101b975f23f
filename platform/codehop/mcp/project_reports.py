"""Words the results of the tools that describe a whole project or graph, such as `overview`."""

from collections.abc import Sequence

from codehop.mcp.paging import MINOR, Report, Section, clip, row
from codehop.render.routes import also_runs, authentication, common_note, run_by_all
from codehop.render.symbols import generated_note, label, location, provenance
from codehop.render.text import cell, count, plain
from codehop_queries.errors import list_some
from codehop_queries.gds.cycles import Cycles
from codehop_queries.model.answers import Projects, Rows
from codehop_queries.reports.dead_code.answer import DeadCode
from codehop_queries.reports.listing import Routes, Symbols
from codehop_queries.reports.overview import Overview, Package

WITHOUT_TESTS = "Test code is left out: pass include_tests=true."


def without_generated(files: int) -> list[str]:
    return generated_note(files, "Pass include_generated=true")


def overview_report(answer: Overview) -> Report:
    home, totals, calls = answer["project"], answer["totals"], answer["resolution"]
    sizes = [
        f"{size['name']}: {count(size['files'], 'file')}, {count(size['lines'], 'line')}"
        for size in answer["languages"]
    ]
    head = f"{provenance(answer)} {'; '.join(sizes)}; {count(answer['test_files'], 'test file')}."
    outside = [
        clip(plain(f"{each['name']} {each['files']}")) for each in answer["outside_packages"]
    ]
    entry_points = [row(each, home) for each in answer["entry_points"]]
    sections = [
        Section(
            "folder, files, what it imports",
            [_package_row(each) for each in answer["packages"]],
            totals["packages"],
        ),
        Section("outside package, importing files", outside, totals["outside_packages"]),
        Section("most central", [row(each, home) for each in answer["central"]]),
        Section("entry points", entry_points, totals["entry_points"]),
        Section("routes", [row(each, home) for each in answer["routes"]], totals["routes"]),
    ]
    coverage = (
        f"Calls: {calls['resolved']} bound in the project, {calls['external']} outside it, "
        f"{calls['unresolved']} unresolved. Skipped files and folders: {calls['skipped']}. "
        f"Files with syntax errors: {calls['syntax_problems']}."
    )
    notes = [coverage, *answer["notes"], *without_generated(answer["generated_left_out"])]
    return Report(head, sections, notes)


def dead_code_report(answer: DeadCode) -> Report:
    home = answer["project"]
    left_out = sum(doubt["count"] for doubt in answer["left_out"])
    head = (
        f"Of {count(answer['judged'], 'symbol')}: {answer['total']} dead, "
        f"{answer['test_only_total']} used only by tests, {left_out} left out as maybe used. "
        f"{provenance(answer)}"
    )
    dead = [
        row(each, home, lead=f"{each['group']}.{each['step']}", remarks=[each["reason"]])
        for each in answer["nodes"]
    ]
    test_only = [row(each, home) for each in answer["test_only"]]
    doubts = [row(each, home, remarks=[each["reason"]]) for each in answer["doubts"]]
    sections = [
        Section("dead: delete from the top, the rows of a step together", dead, answer["total"]),
        Section("used only by tests", test_only, answer["test_only_total"], MINOR),
        Section("left out", doubts, left_out if doubts else 0),
    ]
    notes = [
        *(f"The root {pattern!r} fits no symbol." for pattern in answer["unmatched_roots"]),
        "include_doubts=true lists what was left out." if left_out and not doubts else "",
        *without_generated(answer["generated_left_out"]),
        *(f"Assumed: {sentence}" for sentence in answer["assumptions"]),
    ]
    return Report(head, sections, notes)


def cycles_report(answer: Cycles) -> Report:
    rows = [
        plain(f"{number} {cycle['size']} {step['source']}:{min(step['lines'], default=1)}")
        for number, cycle in enumerate(answer["cycles"], 1)
        for step in cycle["shortest"]
    ]
    head = f"{count(answer['total'], 'import cycle')}. {provenance(answer)}"
    title = "cycle, its files, and the imports of one shortest way round"
    section = Section(title, rows, has_more=answer["truncated"])
    return Report(head, [section], ['format="json" lists every file and import.' * bool(rows)])


def symbols_report(answer: Symbols) -> Report:
    rows = [
        row(each, answer["project"], remarks=[" ".join([each["kind"], *each["roles"]])])
        for each in answer["nodes"]
    ]
    head = f"{count(answer['total'], 'symbol')}. {provenance(answer)}"
    notes = [WITHOUT_TESTS * (not answer["include_tests"])]
    return Report(head, [Section("symbol, place, kind and roles", rows, answer["total"])], notes)


def routes_report(answer: Routes) -> Report:
    common = run_by_all(answer["nodes"])
    rows = [
        row(
            route,
            answer["project"],
            remarks=[
                *(f"-> {label(each)} {location(each)}" for each in route["handlers"]),
                f"auth: {authentication(route)}",
                f"runs: {runs}" if (runs := also_runs(route, common)) else "",
            ],
        )
        for route in answer["nodes"]
    ]
    head = f"{count(answer['total'], 'route')}. {provenance(answer)}"
    notes = [common_note(common), *answer["notes"], WITHOUT_TESTS * (not answer["include_tests"])]
    return Report(head, [Section("route, place, handlers", rows, answer["total"])], notes)


def projects_report(answer: Projects) -> Report:
    rows = [
        plain(
            f"{each['name']} {(each['commit'] or '-')[:12]}{'+changes' * each['dirty']} "
            f"{each['files']} {each['indexed_at']}"
            + (f" (view of {each['view_of']})" if each["view_of"] else "")
        )
        for each in answer["projects"]
    ]
    hint = "" if rows else " Index one with `codehop index PATH`."
    return Report(
        f"{count(len(rows), 'project')}.{hint}", [Section("name, commit, files, indexed", rows)]
    )


def cypher_report(answer: Rows) -> Report:
    rows = table_rows(answer["rows"])
    more = "More than " if answer["truncated"] else ""
    section = Section(", ".join(answer["columns"]), rows, has_more=answer["truncated"])
    notes = ["For the total, ask for count(*)." * answer["truncated"]]
    notes += [answer["stale"]["note"]] if "stale" in answer else []
    return Report(f"{more}{count(len(rows), 'row')}.", [section], notes)


def table_rows(rows: Sequence[Sequence[object]]) -> list[str]:
    """Cells between tabs: text as it is, and anything else as JSON."""
    return ["\t".join(map(cell, cells)) for cells in rows]


def _package_row(package: Package) -> str:
    names = list_some([each["name"] for each in package["depends_on"]], 3)
    cycle = " (in a cycle)" * package["in_cycle"]
    return clip(plain(f"{package['name']} {package['files']}{cycle}{names and ' -> '}{names}"))
