"""Scores `impact --depth 1` on renames of fields, beside `grep -rnw`.

    python benchmarks/renames.py PROJECT FOLDER LIST

PROJECT is FOLDER as indexed. LIST names fields, each followed by the files that its rename must
edit, indented. A row is noise if its file needs no edit.
"""

import argparse
import subprocess
from pathlib import Path
from typing import NamedTuple

from codehop import CodeGraph

EVERY_ROW = 10_000


class Score(NamedTuple):
    files: int
    by_edges: int
    shown: int
    """By edges, certain or possible, or as mentions."""
    by_grep: int
    rows: int
    noise: int
    grep_rows: int
    grep_noise: int


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("folder", type=Path)
    parser.add_argument("list", type=Path)
    parser.add_argument("--show", action="store_true", help="list the files that edges miss")
    arguments = parser.parse_args()
    print("| field | files | by edges | with mentions | by grep | noise | grep's noise |")
    print("| --- |" + " ---: |" * 6)
    scores = []
    with CodeGraph() as graph:
        for field, wanted in renames(arguments.list):
            answer = graph.impact(field, arguments.project, depth=1, limit=EVERY_ROW)
            certain = [*answer["changed"], *answer["nodes"], *answer["tests"]]
            others = [*answer["possible_nodes"], *answer["possible_tests"], *answer["mentions"]]
            reached = {row["file"] for row in certain}
            rows = [row["file"] for row in (*certain, *others)]
            found = grep(arguments.folder, field.rpartition(".")[2])
            score = Score(
                len(wanted),
                len(wanted & reached),
                len(wanted.intersection(rows)),
                len(wanted.intersection(found)),
                *(n for each in (rows, found) for n in (len(each), noise(each, wanted))),
            )
            scores.append(score)
            print_row(f"`{field}`", score)
            for path in sorted(wanted - reached) if arguments.show else ():
                print(f"    {'no edge' if path in rows else 'NOT SHOWN'}: {path}")
    print_row("all", Score(*map(sum, zip(*scores, strict=True))))


def renames(path: Path) -> list[tuple[str, set[str]]]:
    fields: list[tuple[str, set[str]]] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            fields[-1][1].add(line.strip())
        elif line and not line.startswith("#"):
            fields.append((line, set()))
    return fields


def grep(folder: Path, word: str) -> list[str]:
    """The file of each line that has a word."""
    command = ["grep", "-rnwFIZ", "--exclude-dir=.git", "--", word, "."]
    run = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if run.returncode > 1:
        raise SystemExit(run.stderr.decode(errors="replace"))
    paths = (line.partition(b"\0")[0] for line in run.stdout.split(b"\n") if line)
    return [path.decode().removeprefix("./") for path in paths]


def noise(rows: list[str], wanted: set[str]) -> int:
    return sum(path not in wanted for path in rows)


def print_row(title: str, score: Score) -> None:
    cells = (
        title,
        score.files,
        f"{score.by_edges} ({score.by_edges / score.files:.0%})",
        score.shown,
        score.by_grep,
        f"{score.noise} of {score.rows}",
        f"{score.grep_noise} of {score.grep_rows}",
    )
    print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
