"""Indexes each repository in a folder and asks it a new user's first questions.

    python benchmarks/applications.py FOLDER --reference DJANGO

A repository fails if a command crashes or hangs, or if its index takes over three times the
reference's time for each line, beyond a fixed allowance. The status is 1 if any fails.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from codehop import CodeGraph

FIXED_SECONDS = 5
TIMES_THE_REFERENCE = 3
HANG_SECONDS = 900
FILES = """
MATCH (file:File {project: $project})
RETURN file.language, sum(file.end_line)
"""


class Failed(Exception):
    """A command crashed or did not end."""


class Measured(NamedTuple):
    language: str
    lines: int
    index_seconds: float
    slowest_question: float
    routes: int
    dead: int
    masked: int
    cuts: int


def codehop(project: str, *arguments: str, cache: str | None = None) -> tuple[Any, float]:
    """A command's JSON answer and its seconds."""
    command = [sys.executable, "-P", "-m", "codehop", *arguments, "--project", project, "--json"]
    environment = os.environ | ({"CODEHOP_CACHE": cache} if cache else {})
    started = time.perf_counter()
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, timeout=HANG_SECONDS, env=environment
        )
    except subprocess.TimeoutExpired:
        raise Failed(f"{arguments[0]} did not end in {HANG_SECONDS} s") from None
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise Failed(f"{arguments[0]} ended with status {done.returncode}: {cause}")
    return json.loads(done.stdout), time.perf_counter() - started


def measure(graph: CodeGraph, folder: Path, *, asks: bool = True) -> Measured:
    """A first index, with an empty cache, and then the questions. The project is removed."""
    project = f"benchmark-{folder.name}"
    try:
        with tempfile.TemporaryDirectory() as cache:
            indexed, seconds = codehop(project, "index", str(folder), "--no-embed", cache=cache)
        lines = Counter(dict(graph.cypher(FILES, project=project)["rows"]))
        questions = [["overview"], ["routes"], ["dead-code"], ["impact", indexed["most_called"]]]
        answers = {each[0]: codehop(project, *each) for each in questions if asks and all(each)}
    finally:
        if any(each["name"] == project for each in graph.projects()["projects"]):
            graph.remove(project)
    return Measured(
        language=lines.most_common(1)[0][0],
        lines=lines.total(),
        index_seconds=seconds,
        slowest_question=max((taken for _, taken in answers.values()), default=0),
        routes=answers["routes"][0]["total"] if asks else 0,
        dead=answers["dead-code"][0]["total"] if asks else 0,
        masked=indexed["masked_secrets"],
        cuts=len(indexed["cuts"]),
    )


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="holds one repository in each subfolder")
    parser.add_argument("--reference", type=Path, required=True, help="a checkout of Django")
    given = parser.parse_args()
    folders = sorted(filter(Path.is_dir, given.folder.iterdir()), key=lambda f: f.name.lower())

    failures = 0
    with CodeGraph() as graph:
        graph.projects()  # The server's start is no part of any time.
        reference = measure(graph, given.reference, asks=False)
        per_line = reference.index_seconds / reference.lines
        print(f"Reference: {reference.lines:,} lines in {reference.index_seconds:.1f} s.\n")
        header = "repository language lines index allowed question routes dead masked cuts result"
        print_row(*header.split())
        print_row(*["---"] * len(header.split()))
        for folder in folders:
            try:
                found = measure(graph, folder)
            except Failed as failure:
                failures += 1
                print_row(folder.name, *[""] * 9, failure)
                continue
            allowed = FIXED_SECONDS + TIMES_THE_REFERENCE * per_line * found.lines
            failures += found.index_seconds > allowed
            times = (found.index_seconds, allowed, found.slowest_question)
            print_row(
                *(folder.name, found.language, f"{found.lines:,}"),
                *(f"{each:.1f} s" for each in times),
                *(found.routes, found.dead, found.masked, found.cuts),
                "too slow" if found.index_seconds > allowed else "passed",
            )
    print(f"\n{len(folders) - failures} passed, {failures} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
