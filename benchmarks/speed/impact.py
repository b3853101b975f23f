"""Time whole `impact` commands beside a whole `trace` command, and print medians and ratios.

Each diff adds a line to the end of one random Python function, in a clone of the project's
repository. The commands take turns. Index the project first, and run it on an idle machine.
"""

import argparse
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import measuring
from measuring import CODEHOP, ENVIRONMENT, duration, print_row, seconds

from codehop import CodeGraph

TRACE = "`trace`, inbound, depth 3"
DIFF = "`impact --diff`, one function edited"
TESTS = "the same with `--tests-only`"
BUSIEST = "`impact` of the busiest symbol"
TARGETS = {DIFF: 4, TESTS: 4, BUSIEST: 10}
WARM_UP_ROUNDS = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("--diffs", type=int, default=9, help="how many functions to edit in turn")
    arguments = parser.parse_args()
    project = arguments.project
    with CodeGraph() as graph:
        symbol, busiest = measuring.usual_symbol(graph, project), measuring.busiest(graph, project)
        places = places_to_edit(graph, project, arguments.diffs + WARM_UP_ROUNDS)
        query = "MATCH (p:Project {name: $project}) RETURN p.root, p.commit"
        root, commit = graph.cypher(query, project=project)["rows"][0]
    commands = {
        TRACE: ["trace", symbol, "--direction", "inbound", "--depth", "3"],
        DIFF: ["impact", "--diff", "HEAD"],
        TESTS: ["impact", "--diff", "HEAD", "--tests-only"],
        BUSIEST: ["impact", busiest],
    }
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as clone:
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", root, clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
        for file, line in places:
            with edited(Path(clone, file), line):
                for title, command in commands.items():
                    times[title].append(whole([*command, "--project", project], clone))
    print(f"The trace is of `{symbol}`, and the busiest symbol is `{busiest}`.\n")
    measuring.print_header("whole command", "median", "slowest", "median, in traces", "target")
    trace = median(times[TRACE][WARM_UP_ROUNDS:])
    for title, every in times.items():
        taken, target = every[WARM_UP_ROUNDS:], TARGETS.get(title)
        ratio = median(taken) / trace
        verdict = f"{target}, {'met' if ratio <= target else 'missed'}" if target else ""
        print_row(title, duration(median(taken)), duration(max(taken)), f"{ratio:.1f}", verdict)


def places_to_edit(graph: CodeGraph, project: str, count: int) -> list[tuple[str, int]]:
    """The file and the last line of some random functions that have more than one."""
    query = (
        "UNWIND $ids AS id MATCH (n:Code {project: $project, id: id}) WHERE n.end_line > n.line "
        "AND n.language = 'python' RETURN n.file, n.end_line"
    )
    ids = measuring.random_functions(graph, project, 3 * count)
    rows = graph.cypher(query, {"ids": ids}, project=project)["rows"]
    return [(file, line) for file, line in rows[:count]]


@contextmanager
def edited(path: Path, line: int) -> Iterator[None]:
    """Put the statement `0;` after a line, indented like it."""
    original = path.read_bytes()
    lines = original.splitlines(keepends=True)
    indent = lines[line - 1].removesuffix(lines[line - 1].lstrip())
    lines.insert(line, indent + b"0;\n")
    path.write_bytes(b"".join(lines))
    yield
    path.write_bytes(original)


def whole(arguments: list[str], folder: str) -> float:
    """The seconds of one command, from the start of its process."""
    return seconds(
        lambda: subprocess.run(
            [*CODEHOP, *arguments], env=ENVIRONMENT, cwd=folder, check=True, capture_output=True
        )
    )


if __name__ == "__main__":
    main()
