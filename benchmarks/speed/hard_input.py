"""Index generated hard input at a size N and at 2N, ask about it, and print the seconds of each.

Work that is linear doubles, and work that is quadratic takes four times as long. Each project is
made on the server that the settings name, and removed again. Run it on an idle machine.
"""

import argparse
import tempfile
import time
import uuid
from collections.abc import Callable
from pathlib import Path

from hard_shapes import SHAPES, Shape

from codehop import CodeGraph, CodehopError
from codehop.settings import load_settings

WARM_UP = "python: a value through overrides and callers"  # It has every step.
WARM_UP_SIZE = 20
PLAN = "callers of `Top`, then their callers"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the inputs whose names hold one of these")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each N; default: 1")
    arguments = parser.parse_args()
    names = [name for name in SHAPES if any(word in name for word in arguments.words or [""])]
    if not names:
        parser.error(f"the inputs are: {'; '.join(SHAPES)}")

    with (
        tempfile.TemporaryDirectory() as temporary,
        CodeGraph(load_settings(embed=False)) as graph,
    ):
        columns = measure(graph, Path(temporary), SHAPES[WARM_UP], WARM_UP_SIZE)
        print(f"| input | N | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 2)}")
        for name in names:
            size = max(round(SHAPES[name].size * arguments.scale), 1)
            once, twice = (
                measure(graph, Path(temporary), SHAPES[name], n) for n in (size, 2 * size)
            )
            cells = (f"{once.get(step, '-')} / {twice.get(step, '-')}" for step in columns)
            print(f"| {name} | {size:,} | {' | '.join(cells)} |", flush=True)


def measure(graph: CodeGraph, parent: Path, shape: Shape, size: int) -> dict[str, str]:
    """The seconds of each step, or its error."""
    project = f"hard-{uuid.uuid4().hex[:12]}"
    folder = parent / project
    folder.mkdir()
    for path, text in shape.make(size).items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text)

    def index() -> None:
        if skipped := graph.index(folder, project)["skipped"]:
            raise CodehopError(skipped[0]["reason"])

    steps: dict[str, Callable[[], object]] = {
        "index": index,
        "trace": lambda: graph.trace_path("Top", project, "inbound", 15),
        "symbol": lambda: graph.symbol("Top", project),
        "path": lambda: graph.shortest_path("F0", "Top", project),
        "weighted path": lambda: graph.shortest_path("F0", "Top", project, algorithm="astar"),
        "three paths": lambda: graph.shortest_path("F0", "Top", project, k=3),
        "plan": lambda: graph.intelligent_code_search(PLAN, project),
        "parameter": lambda: graph.trace_path(
            "Top", project, "inbound", parameter_name=shape.parameter
        ),
        "rank": lambda: graph.rank("F0", project),
        "impact": lambda: graph.impact("Top", project),
        "dead-code": lambda: graph.dead_code(project),
        "cycles": lambda: graph.cycles(project),
        "overview": lambda: graph.overview(project),
        "search": lambda: graph.search("Run", project, mode="words"),
    }
    if shape.parameter is None:
        del steps["parameter"]
    seconds = {}
    try:
        for name, step in steps.items():
            started = time.perf_counter()
            try:
                step()
            except CodehopError as error:
                seconds[name] = " ".join(str(error).split())[:80]
                if step is index:
                    break
            else:
                seconds[name] = f"{time.perf_counter() - started:.2f}"
    finally:
        if project in (each["name"] for each in graph.projects()["projects"]):
            graph.remove(project)
    return seconds


if __name__ == "__main__":
    main()
