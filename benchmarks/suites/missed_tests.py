"""Does `impact` miss a test? Compares its tests with those that really run a function.

It indexes each corpus under a passing name in the Neo4j that the settings give, and removes it.
The exit status is 1 if certain and possible tests together hold less than 99.5% of the real ones.
"""

import argparse
import random
import statistics
import sys
import uuid
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from recording import SUITES, Function, Recording, add_arguments, read_recording, record

from codehop import CodeGraph

TARGET = 0.995
COLUMNS = (
    "corpus",
    "tests",
    "really run it",
    "found",
    "selected",
    "functions with no miss",
    "found, certain",
    "selected, certain",
)
_FUNCTIONS = """
MATCH (n:Function|Method {project: $project})
RETURN n.file, coalesce(n.first_line, n.line), n.name, n.id
"""


class Trial(NamedTuple):
    """One function, with the recorded tests that run it and those that `impact` chose."""

    id: str
    real: set[str]
    certain: set[str]
    chosen: set[str]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--functions", type=int, default=100, help="how many to draw")
    parser.add_argument("--show", action="store_true", help="list the functions with a miss")
    parser.add_argument(
        "--project",
        nargs=3,
        metavar=("FOLDER", "RECORDING", "SOURCE"),
        help="score another project, given what record_calls.py wrote and its source's subfolder",
    )
    arguments = parser.parse_args()

    rows, passed = [COLUMNS, ("---", *["---:"] * (len(COLUMNS) - 1))], True
    for name, recording, source in recordings(arguments):
        trials = list(run(source, recording, arguments.seed, arguments.functions))
        for trial in trials if arguments.show else ():
            if missed := trial.real - trial.chosen:
                print(f"{trial.id}: missed {len(missed)} of {len(trial.real)}, as {min(missed)}")
        rows.append((name, *cells(trials, len(recording.by_test))))
        passed &= found(trials, "chosen") >= TARGET
    for row in rows:
        print("|", " | ".join(row), "|")
    return int(not passed)


def recordings(arguments: argparse.Namespace) -> Iterator[tuple[str, Recording, str]]:
    """Each project's name, its recording and the folder of its own source."""
    if arguments.project:
        folder, stored, source = arguments.project
        yield Path(folder).name, read_recording(Path(folder), Path(stored)), source
    for name in () if arguments.project else arguments.names:
        yield name, record(name, arguments.work, arguments.corpora), SUITES[name].source


def run(source: str, recording: Recording, seed: int, size: int) -> Iterator[Trial]:
    runners: dict[Function, set[str]] = defaultdict(set)
    for test, functions in recording.by_test.items():
        for function in functions:
            runners[function].add(test)
    project = f"missed-tests-{uuid.uuid4().hex[:8]}"
    with CodeGraph(embed=False, history_commits=0) as graph:
        graph.index(recording.root, project)
        try:
            table = graph.cypher(_FUNCTIONS, project=project, limit=1_000_000)
            ids = {Function(*row[:3]): row[3] for row in table["rows"]}
            own = sorted(f for f in runners if f in ids and f.file.startswith(source))
            own = [each for each in own if "/tests/" not in each.file]
            for function in random.Random(seed).sample(own, size):
                impact = graph.impact(ids[function], project, limit=1)
                certain, possible = (
                    {each for test in tests for each in test["runner_ids"]} & {*recording.by_test}
                    for tests in (impact["tests"], impact["possible_tests"])
                )
                yield Trial(ids[function], runners[function], certain, certain | possible)
        finally:
            graph.remove(project)


def found(trials: list[Trial], which: str) -> float:
    """The share of all pairs of a function and a test that runs it."""
    hits = sum(len(trial.real & getattr(trial, which)) for trial in trials)
    return hits / sum(len(trial.real) for trial in trials)


def cells(trials: list[Trial], suite_size: int) -> list[str]:
    def share(which: str) -> float:
        return statistics.mean(len(getattr(trial, which)) for trial in trials) / suite_size

    whole = sum(trial.real <= trial.chosen for trial in trials)
    return [
        f"{suite_size:,}",
        *(f"{each:.1%}" for each in (share("real"), found(trials, "chosen"), share("chosen"))),
        f"{whole} of {len(trials)}",
        *(f"{each:.1%}" for each in (found(trials, "certain"), share("certain"))),
    ]


if __name__ == "__main__":
    sys.exit(main())
